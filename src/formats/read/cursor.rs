//! Walks through the words and numbers of a text format, and cuts it into blocks for threads.

use glam::DVec3;

use super::report::Defect;
use super::spelling::{decimal_comma, leading_number, quoted};
use crate::platform::parallel::*;

/// Small enough to stay in a core's cache. Tests cut often, so that small files cross the cuts.
pub const BLOCK_BYTES: usize = if cfg!(test) { 64 } else { 256 << 10 };

/// A place in a text in which `#` starts a comment, and a `\` at the end of a line continues it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    /// Counted from 1.
    pub line: u32,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::of_bytes(text.as_bytes())
    }

    pub fn of_bytes(text: &'a [u8]) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn problem(&self, cause: impl Into<String>) -> Defect {
        Defect::on(self.line, cause)
    }

    /// The rest of the text in blocks, each ending with a whole line that `may_end` accepts.
    pub fn blocks(self, may_end: impl Fn(&[u8]) -> bool) -> Vec<Self> {
        let mut blocks = Vec::new();
        let mut ahead = self;
        while !ahead.rest.is_empty() {
            let start = ahead.rest;
            ahead.advance(BLOCK_BYTES.min(start.len()));
            ahead.take_line();
            while !ahead.rest.is_empty() {
                let line = ahead.take_line().trim_ascii();
                if !line.ends_with(b"\\") && may_end(line) {
                    break;
                }
            }
            blocks.push(&start[..start.len() - ahead.rest.len()]);
        }
        let counts: Vec<_> = blocks.par_iter().map(|block| count_line_ends(block)).collect();
        let mut next_line = self.line;
        let numbered = blocks.into_iter().zip(counts).map(|(rest, count)| {
            next_line += count;
            Self { rest, line: next_line - count }
        });
        numbered.collect()
    }

    #[inline]
    fn advance(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// Moves past `prefix`, which holds no line break, if the text goes on with it.
    #[inline]
    pub fn eat<const N: usize>(&mut self, prefix: &[u8; N]) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Moves to the start of the next line, and gives what it passed over.
    #[inline]
    pub fn take_line(&mut self) -> &'a [u8] {
        let length = match self.rest.first() {
            Some(b'\n' | b'\r') => 0,
            _ => memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()),
        };
        let line = &self.rest[..length];
        self.advance(length);
        if self.eat(b"\r") | self.eat(b"\n") {
            self.line += 1;
        }
        line
    }

    /// Moves to the next word of the line. False if it has no more.
    #[inline(always)]
    pub fn has_word(&mut self) -> bool {
        loop {
            match self.rest.first() {
                Some(b' ' | b'\t') => self.advance(1),
                None | Some(b'\n' | b'\r' | b'#') => return false,
                Some(b'$'..=b'[' | b'a'..=b'z') => return true,
                Some(_) if self.skip_rare_blank() => {}
                Some(_) => return true,
            }
        }
    }

    #[cold]
    fn skip_rare_blank(&mut self) -> bool {
        let blank = blank_length(self.rest);
        self.advance(blank);
        let continues = continues_line(self.rest);
        if continues {
            self.take_line();
        }
        blank > 0 || continues
    }

    /// Moves to the next word, on whichever line. False at the end of the text.
    #[inline]
    pub fn seek_word(&mut self) -> bool {
        while !self.has_word() {
            if self.rest.is_empty() {
                return false;
            }
            self.take_line();
        }
        true
    }

    /// The next word of the line; empty if it has no more.
    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        self.has_word();
        let start = self.rest;
        while !self.is_after_word() {
            self.advance(1);
        }
        &start[..start.len() - self.rest.len()]
    }

    #[inline(always)]
    pub fn is_after_word(&self) -> bool {
        match self.rest.first() {
            None | Some(b' ' | b'\n' | b'\r' | b'#') => true,
            Some(b'$'..=b'[' | b'a'..=b'z') => false,
            Some(_) => blank_length(self.rest) > 0 || continues_line(self.rest),
        }
    }

    /// The rest of the line, up to any comment: a name, which may hold spaces.
    pub fn name(&mut self) -> String {
        String::from_utf8_lossy(self.raw_name()).into_owned()
    }

    pub fn raw_name(&mut self) -> &'a [u8] {
        let line = self.rest;
        let mut ahead = *self;
        let line = &line[..ahead.take_line().len()];
        self.advance(line.len());
        let comment = line.windows(2).position(|pair| matches!(pair, [b' ' | b'\t', b'#']));
        let name = line[..comment.unwrap_or(line.len())].trim_ascii();
        // A name may itself start with `#`, as those that give a colour do.
        if name.is_empty() { line.trim_ascii() } else { name }
    }

    /// Digits, if they come next, as a number that stops growing at `u32::MAX`.
    #[inline(always)]
    pub fn digits(&mut self) -> Option<u32> {
        if let Some(&bytes) = self.rest.first_chunk() {
            // Eight characters at once, as in Lemire, "Number Parsing at a Gigabyte per Second".
            const ONES: u64 = u64::MAX / 255;
            let digits = u64::from_le_bytes(bytes) ^ (ONES * u64::from(b'0'));
            let others = (digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80);
            let length = others.trailing_zeros() / 8;
            if (1..8).contains(&length) {
                let digits = digits << (64 - 8 * length);
                let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
                let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
                self.advance(length as usize);
                return Some((fours.wrapping_mul((10_000 << 32) + 1) >> 32) as u32);
            }
        }
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let value = self.rest[..length].iter().fold(0u32, |value, digit| {
            value.saturating_mul(10).saturating_add(u32::from(digit - b'0'))
        });
        self.advance(length);
        (length > 0).then_some(value)
    }

    /// The next word of the line as a number. `expected` says what the line should hold.
    #[inline(always)]
    pub fn number(&mut self, expected: &str) -> Result<f64, Defect> {
        self.has_word();
        if let Ok((value, length)) = fast_float2::parse_partial(self.rest)
            && let None | Some(b' ' | b'\t' | b'\n' | b'\r') = self.rest.get(length)
        {
            self.advance(length);
            return Ok(value);
        }
        self.rare_number(expected)
    }

    /// Like [`Self::number`], but quicker for one that is likely to be whole.
    #[inline(always)]
    pub fn likely_whole(&mut self, expected: &str) -> Result<f64, Defect> {
        self.has_word();
        let mut ahead = *self;
        match ahead.digits() {
            Some(value) if ahead.is_after_word() => {
                *self = ahead;
                Ok(value.into())
            }
            _ => self.number(expected),
        }
    }

    #[cold]
    fn rare_number(&mut self, expected: &str) -> Result<f64, Defect> {
        let mut ahead = *self;
        if let Some((value, length)) = leading_number(self.rest) {
            ahead.advance(length);
            if ahead.is_after_word() {
                *self = ahead;
                return Ok(value);
            }
        }
        let word = self.word();
        let commas = word.iter().filter(|&&byte| byte == b',').count();
        Err(self.problem(match word {
            [] => format!("the line ends too soon; expected {expected}"),
            [.., b'0'..=b'9'] if commas == 1 && !word.contains(&b'.') => decimal_comma(word),
            _ if commas > 0 => {
                format!("{} is not a number; put only spaces between numbers, and a point before decimals", quoted(word))
            }
            _ => format!("{} is not a number; expected {expected}", quoted(word)),
        }))
    }

    #[inline(always)]
    pub fn vector(&mut self, expected: &str) -> Result<DVec3, Defect> {
        Ok(DVec3::new(self.number(expected)?, self.number(expected)?, self.number(expected)?))
    }

    /// Reads the line's remaining numbers into `room`, and gives those that it read.
    #[inline]
    pub fn last_numbers<'room>(
        &mut self,
        room: &'room mut [f64],
        expected: &str,
    ) -> Result<&'room [f64], Defect> {
        let mut count = 0;
        while count < room.len() && self.has_word() {
            room[count] = self.number(expected)?;
            count += 1;
        }
        self.expect_line_end(expected)?;
        Ok(&room[..count])
    }

    #[inline]
    pub fn expect_line_end(&mut self, expected: &str) -> Result<(), Defect> {
        if !self.has_word() {
            return Ok(());
        }
        let extra = quoted(self.word());
        Err(self.problem(format!("the line goes on with {extra}; expected only {expected}")))
    }
}

/// Besides the usual blanks: the no-break space of pasted text, the byte-order mark inside joined
/// files, and the end-of-file mark of DOS.
fn blank_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t' | 0x0b | 0x0c | 0x1a, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

fn continues_line(text: &[u8]) -> bool {
    text.strip_prefix(b"\\").is_some_and(|rest| {
        let next = rest.iter().find(|byte| !matches!(byte, b' ' | b'\t'));
        matches!(next, None | Some(b'\n' | b'\r'))
    })
}

fn count_line_ends(text: &[u8]) -> u32 {
    let returns = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + returns.count()) as u32
}
