//! Text to tokens, with every name looked up.

mod latex;
mod statement;

use std::ops::Range;

use super::error::Error;
use super::functions::{Constant, Function};
use super::names::{Names, continues_word, starts_word};
use super::syntax::Comparison;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Number(f64),
    /// Its place among the names that the formula is parsed with.
    Name(usize),
    Constant(&'static Constant),
    Function(&'static Function),
    /// A raised exponent, as in `u²`.
    Raised(f64),
    Compare(Comparison),
    /// Holds the bracket that closes it.
    Open(char),
    Close(char),
    Plus,
    Minus,
    Times,
    Over,
    FloorOver,
    Percent,
    Caret,
    Root,
    /// `\frac`, before its two groups.
    Fraction,
    Bar,
    Comma,
    Question,
    Colon,
    And,
    Or,
    Else,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// Longer symbols come before those that they start with.
const SYMBOLS: &[(&[&str], Kind)] = &[
    (&["**", "^"], Kind::Caret),
    (&["//"], Kind::FloorOver),
    (&["<=", "≤"], Kind::Compare(Comparison::AtMost)),
    (&[">=", "≥"], Kind::Compare(Comparison::AtLeast)),
    (&["===", "=="], Kind::Compare(Comparison::Equal)),
    (&["!==", "!=", "≠"], Kind::Compare(Comparison::Unequal)),
    (&["<"], Kind::Compare(Comparison::Less)),
    (&[">"], Kind::Compare(Comparison::Greater)),
    (&["&&", "&"], Kind::And),
    (&["+"], Kind::Plus),
    (&["-", "−", "–"], Kind::Minus),
    (&["*", "×", "·", "⋅", "∙", "∗"], Kind::Times),
    (&["/", "÷", "∕", "⁄"], Kind::Over),
    (&["%"], Kind::Percent),
    (&["√"], Kind::Root),
    (&["|"], Kind::Bar),
    (&[","], Kind::Comma),
    (&["?"], Kind::Question),
    (&[":"], Kind::Colon),
    (&["("], Kind::Open(')')),
    (&["["], Kind::Open(']')),
    (&["{"], Kind::Open('}')),
    (&[")"], Kind::Close(')')),
    (&["]"], Kind::Close(']')),
    (&["}"], Kind::Close('}')),
];

const LIBRARIES: [&str; 7] = ["math.", "mathf.", "np.", "numpy.", "std::", "glm::", "glm."];

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The last token is [`Kind::End`].
pub fn tokens(text: &str, names: &[&str]) -> Result<Vec<Token>, Error> {
    let mut lexer = Lexer { text, at: 0, names: Names::new(names), tokens: Vec::new() };
    lexer.refuse_a_left_side()?;
    while let Some(c) = lexer.rest().chars().next() {
        lexer.token(c)?;
    }
    lexer.at = lexer.tokens.last().map_or(0, |last| last.span.end);
    lexer.push(Kind::End, 0);
    Ok(lexer.tokens)
}

/// How many bytes at the start of `text` pass the test.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    run(text, |c| c.is_ascii_digit())
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    names: Names<'a>,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn next_bytes(&self, length: usize) -> Range<usize> {
        self.at..self.at + length
    }

    fn push(&mut self, kind: Kind, length: usize) {
        let span = self.next_bytes(length);
        self.at = span.end;
        self.tokens.push(Token { kind, span });
    }

    fn token(&mut self, c: char) -> Result<(), Error> {
        let rest = self.rest();
        if c.is_whitespace() || c == '\u{200b}' {
            self.at += c.len_utf8();
            Ok(())
        } else if digits(rest.strip_prefix('.').unwrap_or(rest)) > 0 {
            self.number()
        } else if self.skip_remark() {
            Ok(())
        } else if c == '\\' {
            self.command()
        } else if starts_word(c) {
            self.word()
        } else if RAISED_DIGITS
            .contains(rest.strip_prefix('⁻').and_then(|r| r.chars().next()).unwrap_or(c))
        {
            self.raised()
        } else {
            self.symbol(c)
        }
    }

    fn number(&mut self) -> Result<(), Error> {
        let rest = self.rest();
        let mut length = digits(rest);
        if rest[length..].starts_with('.') {
            length += 1 + digits(&rest[length + 1..]);
        }
        if let Some(signed) = rest[length..].strip_prefix(['e', 'E']) {
            let exponent = signed.strip_prefix(['+', '-', '−']).unwrap_or(signed);
            if digits(exponent) > 0 {
                length = rest.len() - exponent.len() + digits(exponent);
            }
        }
        let value = rest[..length].replace('−', "-").parse().unwrap_or(f64::INFINITY);
        let after = &rest[length..];
        let suffix = &after[..run(after, continues_word)];
        if suffix.eq_ignore_ascii_case("f") && self.names.whole(suffix).is_none() {
            length += 1;
        }
        self.push_finite(Kind::Number, value, length)
    }

    fn raised(&mut self) -> Result<(), Error> {
        let size = self.rest().strip_prefix('⁻').unwrap_or(self.rest());
        let sign_length = self.rest().len() - size.len();
        let digits = size.chars().map_while(|c| RAISED_DIGITS.chars().position(|d| d == c));
        let value = digits.fold(0.0, |value, digit| 10.0 * value + digit as f64);
        let length = sign_length + run(size, |c| RAISED_DIGITS.contains(c));
        self.push_finite(Kind::Raised, if sign_length > 0 { -value } else { value }, length)
    }

    fn push_finite(
        &mut self,
        kind: fn(f64) -> Kind,
        value: f64,
        length: usize,
    ) -> Result<(), Error> {
        if !value.is_finite() {
            return Err(Error::new(
                "this number is too large; stay below 1e308",
                self.next_bytes(length),
            ));
        }
        self.push(kind(value), length);
        Ok(())
    }

    fn word(&mut self) -> Result<(), Error> {
        let rest = self.rest();
        let library = LIBRARIES.iter().find(|library| {
            rest.split_at_checked(library.len()).is_some_and(|(start, name)| {
                start.eq_ignore_ascii_case(library) && name.starts_with(starts_word)
            })
        });
        self.at += library.map_or(0, |library| library.len());
        let (word, after) = self.rest().split_at(run(self.rest(), continues_word));
        // LaTeX writes `r_1` as `r_{1}`.
        let subscript = after
            .strip_prefix('{')
            .filter(|_| word.ends_with('_'))
            .and_then(|rest| rest.split_once('}'));
        let subscript = subscript.filter(|(inside, _)| inside.chars().all(continues_word));
        let (inside, after) = subscript.unwrap_or(("", after));
        let word = &format!("{word}{inside}");
        let span = self.next_bytes(word.len() + 2 * usize::from(subscript.is_some()));
        let after = after.trim_start_matches('}').trim_start();
        let is_called = after.starts_with('(') || after.starts_with("\\left(");
        // `Math.E` is the constant, whatever the user has named `E`.
        let built_in = library.map(|_| Names::new(&[]));
        let names = built_in.as_ref().unwrap_or(&self.names);
        let pieces =
            names.split(word, is_called).ok_or_else(|| names.unknown(word, span.clone()))?;
        for (kind, length) in pieces {
            // With braces among them, the pieces do not lie end to end.
            let place = if subscript.is_some() { span.clone() } else { self.next_bytes(length) };
            self.at = place.end;
            self.tokens.push(Token { kind, span: place });
        }
        Ok(())
    }

    fn symbol(&mut self, c: char) -> Result<(), Error> {
        for (spellings, kind) in SYMBOLS {
            if let Some(symbol) = spellings.iter().find(|&&symbol| self.rest().starts_with(symbol))
            {
                self.push(*kind, symbol.len());
                return Ok(());
            }
        }
        let advice = match c {
            '=' => "write `==` to compare",
            '°' => "angles are in radians, so write `radians(30)`",
            '.' => "a point needs a digit beside it, and a product is written with `*`",
            _ => "use numbers, names, brackets and + - * / ^",
        };
        let message = format!("`{}` has no meaning here; {advice}", c.escape_debug());
        Err(Error::new(message, self.next_bytes(c.len_utf8())))
    }
}
