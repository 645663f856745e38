//! Code with a selection in it, and the edits that keys make.

use std::borrow::Cow;
use std::ops::Range;

use crate::typeset::code::{Token, matching_bracket, tokens};

const COMMENT: &str = "//";

/// Places are counted in bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub text: String,
    /// The end of the selection that stays while the cursor moves.
    pub anchor: usize,
    pub cursor: usize,
}

/// Without what other editors and web pages leave in copied code, and compilers stumble over.
pub fn cleaned(text: &str) -> Cow<'_, str> {
    let plain = |letter: char| match letter {
        '\n' | '\t' => Some(letter),
        '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter).filter(|letter| !letter.is_control()),
    };
    if text.chars().all(|letter| plain(letter) == Some(letter)) {
        return text.into();
    }
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The place in `new` where its difference from `old` ends.
pub fn end_of_change(old: &str, new: &str) -> usize {
    let same = |(a, b): &(u8, u8)| a == b;
    let head = old.bytes().zip(new.bytes()).take_while(same).count();
    let tail = old.bytes().rev().zip(new.bytes().rev()).take_while(same).count();
    new.ceil_char_boundary(new.len() - tail.min(old.len().min(new.len()) - head))
}

impl Draft {
    fn selection(&self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    fn line_start(&self, place: usize) -> usize {
        self.text[..place].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_from(&self, start: usize) -> &str {
        self.text[start..].split('\n').next().unwrap_or_default()
    }

    /// The line up to the selection.
    fn before(&self) -> &str {
        let start = self.selection().start;
        &self.text[self.line_start(start)..start]
    }

    /// One level of indentation, as the code's first indented line has it.
    fn level(&self) -> &'static str {
        match self.text.lines().map(indentation).find(|it| !matches!(*it, "" | " ")) {
            Some(first) if first.starts_with('\t') => "\t",
            Some("    ") => "    ",
            _ => "  ",
        }
    }

    pub fn move_to(&mut self, place: usize) {
        (self.anchor, self.cursor) = (place, place);
    }

    /// To the first letter of a line, counted from 1.
    pub fn move_to_line(&mut self, line: u32) {
        let earlier = self.text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
        let start = earlier.map(str::len).sum();
        self.move_to(start + indentation(self.line_from(start)).len());
    }

    /// The selection stays with the text that it was in.
    fn replace(&mut self, range: Range<usize>, with: &str) {
        for place in [&mut self.anchor, &mut self.cursor] {
            if *place >= range.start {
                *place = range.start + with.len() + place.saturating_sub(range.end);
            }
        }
        self.text.replace_range(range, with);
    }

    pub fn paste(&mut self, text: &str) {
        self.replace(self.selection(), &cleaned(text));
    }

    /// A bracket that closes at the start of a line goes under the line that opened it.
    pub fn type_text(&mut self, text: &str) {
        let is_first = self.before().trim().is_empty();
        self.paste(text);
        if is_first && matches!(text, "}" | "]" | ")") {
            let bracket = self.cursor - 1;
            let Some(opener) = matching_bracket(&self.text, bracket) else { return };
            let indent = indentation(self.line_from(self.line_start(opener))).to_owned();
            self.replace(self.line_start(bracket)..bracket, &indent);
        }
    }

    /// It keeps the indentation, and deepens it after a bracket that opens.
    pub fn break_line(&mut self) {
        self.paste("");
        let (before, after) = (self.before(), self.line_from(self.cursor));
        let indent = indentation(before);
        let code = tokens(before).filter(|it| it.1 != Token::Comment && !it.0.trim().is_empty());
        let opens = code.last().is_some_and(|(last, _)| matches!(last, "{" | "[" | "("));
        let head = format!("\n{indent}{}", if opens { self.level() } else { "" });
        let is_between = opens && after.trim_start().starts_with(['}', ']', ')']);
        let tail = if is_between { format!("\n{indent}") } else { String::new() };
        let start = self.cursor - (before.len() - before.trim_end().len());
        let end = self.cursor + if before.trim().is_empty() { 0 } else { indentation(after).len() };
        self.replace(start..end, &format!("{head}{tail}"));
        self.move_to(start + head.len());
    }

    /// In the indentation, it takes back a whole level.
    pub fn backspace(&mut self) {
        if self.anchor == self.cursor {
            let before = self.before();
            self.anchor = match !before.is_empty() && before.bytes().all(|it| it == b' ') {
                true => self.cursor - 1 - (before.len() - 1) % self.level().len(),
                false => self.text.floor_char_boundary(self.cursor.saturating_sub(1)),
            };
        }
        self.paste("");
    }

    /// To the line's first letter, or from there to its very start.
    pub fn home(&mut self, selects: bool) {
        let start = self.line_start(self.cursor);
        let first = start + indentation(self.line_from(start)).len();
        self.cursor = if self.cursor == first { start } else { first };
        self.anchor = if selects { self.anchor } else { self.cursor };
    }

    /// The starts of the lines that the selection touches, last first. Empty ones among others are left out.
    fn selected_lines(&self) -> Vec<usize> {
        let Range { start, end } = self.selection();
        let breaks = self.text[start..end].match_indices('\n').map(|(at, _)| start + at + 1);
        let mut starts = vec![self.line_start(start)];
        starts.extend(breaks.filter(|&next| next < end));
        if starts.len() > 1 {
            starts.retain(|&start| !self.line_from(start).trim().is_empty());
        }
        starts.reverse();
        starts
    }

    pub fn indent(&mut self) {
        let level = self.level();
        if self.anchor == self.cursor {
            return self.paste(&level[self.before().chars().count() % level.len()..]);
        }
        self.selected_lines().into_iter().for_each(|start| self.replace(start..start, level));
    }

    pub fn dedent(&mut self) {
        let level = self.level().len();
        for start in self.selected_lines() {
            let indent = indentation(self.line_from(start));
            let length = if indent.starts_with('\t') { 1 } else { indent.len().min(level) };
            self.replace(start..start + length, "");
        }
    }

    /// Makes comments of the selected lines, or code again if they all are comments.
    pub fn toggle_comments(&mut self) {
        let starts = self.selected_lines();
        let lines = || starts.iter().map(|&start| self.line_from(start));
        let are_comments = lines().all(|line| line[indentation(line).len()..].starts_with(COMMENT));
        let least = lines().map(|line| indentation(line).len()).min().unwrap_or(0);
        for start in starts {
            if are_comments {
                let mark = start + indentation(self.line_from(start)).len();
                let space = usize::from(self.text[mark + COMMENT.len()..].starts_with(' '));
                self.replace(mark..mark + COMMENT.len() + space, "");
            } else {
                self.replace(start + least..start + least, &format!("{COMMENT} "));
            }
        }
    }
}
