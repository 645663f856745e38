//! Enough of JavaScript's grammar to find names and brackets outside strings and comments.

use std::ops::Range;

use super::super::job::{Cause, Failure};

/// A value may follow these, so a `/` after one starts a regular expression.
const KEYWORDS: &str = "await break case catch const continue default delete do else extends for \
                        function if in instanceof let new return static super switch throw typeof \
                        var void while yield";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Name,
    Keyword,
    Number,
    /// A string, a part of a template or a regular expression.
    Text,
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub line: u32,
    /// For a bracket, the place of the other one. For anything else, its own.
    pub partner: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub struct Tokens<'a> {
    pub code: &'a str,
    pub all: Vec<Token<'a>>,
    /// The first bracket that has no partner.
    pub unmatched: Option<Failure>,
}

impl<'a> Tokens<'a> {
    pub fn of(code: &'a str) -> Self {
        let mut tokens = Self { code, all: Vec::new(), unmatched: None };
        let (mut start, mut line, mut open) = (0, 1, Vec::new());
        while start < code.len() {
            let is_in_template = open.last().is_some_and(|&it| tokens.text(it).ends_with("${"));
            let (kind, length) = tokens.next_in(&code[start..], is_in_template);
            let (text, place) = (&code[start..start + length], tokens.all.len());
            if let Some(kind) = kind {
                tokens.all.push(Token { kind, text, start, line, partner: place });
                if text.starts_with([')', ']', '}']) {
                    tokens.close(open.pop(), place);
                }
                if matches!(text, "(" | "[" | "{") || kind == Kind::Text && text.ends_with("${") {
                    open.push(place);
                }
            }
            line += text.bytes().filter(|&byte| byte == b'\n').count() as u32;
            start += length;
        }
        if let Some(place) = open.pop() {
            tokens.blame(tokens.outdented_brace().unwrap_or(place), Cause::Unclosed);
        }
        tokens
    }

    /// Empty past the end.
    pub fn text(&self, place: usize) -> &'a str {
        self.all.get(place).map_or("", |token| token.text)
    }

    /// The text of the token before, if there is one.
    pub fn before(&self, place: usize) -> &'a str {
        self.text(place.wrapping_sub(1))
    }

    pub fn joined(&self, places: Range<usize>) -> String {
        self.all[places].iter().map(|token| token.text).collect()
    }

    /// Where a path such as `mesh.positions` starts, given the place after it.
    pub fn path_before(&self, end: usize) -> Option<usize> {
        let mut start = end.checked_sub(1)?;
        while self.all[start].kind == Kind::Name {
            match self.before(start) {
                "." => start = start.checked_sub(2)?,
                "?." => break,
                _ => return Some(start),
            }
        }
        None
    }

    /// The places of what is directly inside a bracket.
    pub fn inside(&self, open: usize) -> impl Iterator<Item = usize> {
        let next = move |&place: &usize| Some(self.all.get(place)?.partner.max(place + 1));
        std::iter::successors(Some(open + 1), next)
            .take_while(move |&place| place < self.all[open].partner)
    }

    /// The kind and the length of what `rest` starts with. A space or a comment has no kind.
    fn next_in(&self, rest: &str, is_in_template: bool) -> (Option<Kind>, usize) {
        let is_letter = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$' | '#' | '\\');
        let run =
            |is_part: &dyn Fn(char) -> bool| rest.find(|it| !is_part(it)).unwrap_or(rest.len());
        let first = rest.chars().next().unwrap_or(' ');
        let starts_value = self.all.last().is_none_or(|last| match last.kind {
            Kind::Mark if last.text == ")" => {
                matches!(self.before(last.partner), "if" | "for" | "while")
            }
            Kind::Mark => !matches!(last.text, "]" | "++" | "--"),
            Kind::Text => last.text.ends_with("${"),
            kind => kind == Kind::Keyword,
        });
        match first {
            _ if first.is_whitespace() => (None, run(&char::is_whitespace)),
            _ if rest.starts_with("//") || rest.starts_with("#!") => {
                (None, run(&|it| !matches!(it, '\n' | '\u{2028}' | '\u{2029}')))
            }
            _ if rest.starts_with("/*") => {
                (None, rest[2..].find("*/").map_or(rest.len(), |it| it + 4))
            }
            '"' | '\'' | '`' => (Some(Kind::Text), quoted(rest, first)),
            '}' if is_in_template => (Some(Kind::Text), quoted(rest, '`')),
            '/' if starts_value => (Some(Kind::Text), quoted(rest, '/')),
            '0'..='9' => (Some(Kind::Number), run(&|it| is_letter(it) || it == '.')),
            _ if is_letter(first) => {
                let word = &rest[..run(&is_letter)];
                let is_keyword = match (word, self.before(self.all.len())) {
                    (_, "." | "?.") => false,
                    // Where a value may start, it is a name like any other.
                    ("of", before) => !starts_value || before == "}",
                    _ => KEYWORDS.split(' ').any(|keyword| keyword == word),
                };
                (Some(if is_keyword { Kind::Keyword } else { Kind::Name }), word.len())
            }
            _ => {
                let mut long = ["...", "===", "==", "=>", "++", "--", "?."].into_iter();
                let long = long.find(|mark| rest.starts_with(mark));
                (Some(Kind::Mark), long.map_or(first.len_utf8(), str::len))
            }
        }
    }

    fn close(&mut self, open: Option<usize>, close: usize) {
        let closer = &self.text(close)[..1];
        let opener = match closer {
            ")" => "(",
            "]" => "[",
            _ => "{",
        };
        let count = |wanted: &str| self.code.matches(wanted).count();
        match open {
            Some(open) if self.text(open).ends_with(opener) => {
                (self.all[open].partner, self.all[close].partner) = (close, open);
            }
            _ if self.unmatched.is_some() => {}
            Some(open) if count(opener) >= count(closer) => self.blame(open, Cause::Unclosed),
            _ => self.blame(close, Cause::Unopened),
        }
    }

    fn blame(&mut self, place: usize, cause: fn(char) -> Cause) {
        let Token { text, line, .. } = self.all[place];
        let cause = cause(text.chars().last().unwrap_or('{'));
        self.unmatched.get_or_insert(Failure { line: Some(line), cause });
    }

    /// A `{` that took the `}` of an outer block, as their indentation shows.
    fn outdented_brace(&self) -> Option<usize> {
        let lines = self.code.split('\n');
        let indents: Vec<_> = lines.map(|line| line.find(|it: char| !it.is_whitespace())).collect();
        let indent = |place: usize| indents[self.all[place].line as usize - 1];
        let closers = (0..self.all.len()).filter(|&place| self.text(place) == "}");
        let mut pairs = closers.map(|close| (self.all[close].partner, close));
        pairs.find(|&(open, close)| indent(close) < indent(open)).map(|(open, _)| open)
    }
}

/// The length up to the closing `quote`, or in a template up to `${`.
fn quoted(text: &str, quote: char) -> usize {
    let (mut letters, mut is_in_class) = (text.char_indices().skip(1), false);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' if quote != '`' => return at,
            '$' if quote == '`' && text[at..].starts_with("${") => return at + 2,
            '[' | ']' if quote == '/' => is_in_class = letter == '[',
            _ if letter == quote && !is_in_class => return at + 1,
            _ => {}
        }
    }
    text.len()
}
