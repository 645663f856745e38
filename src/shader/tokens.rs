//! GLSL as words and signs that can be changed one by one, while every line keeps its number.

use super::{Mistake, Stage};

pub struct Token {
    /// The white space before it, which also stands for any comment there.
    pub gap: String,
    pub text: String,
    pub line: u32,
    /// The place of the `#` that starts its line.
    pub directive: Option<usize>,
}

impl Token {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub fn split(stage: Stage, text: &str) -> Result<Vec<Token>, Mistake> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut tokens, mut rest) = (Vec::<Token>::new(), text.as_str());
    let (mut gap, mut line, mut directive) = (String::new(), 1, None);
    // GLSL 3.30 has no `\` at the end of a line, so such lines are joined, and their breaks put off.
    let mut breaks_owed = 0;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if first == '\n' {
            gap.extend(std::iter::repeat_n('\n', 1 + std::mem::take(&mut breaks_owed)));
            (line, directive) = (line + 1, None);
        } else if rest.starts_with("//") {
            length = rest.find('\n').unwrap_or(rest.len());
        } else if rest.starts_with("/*") || rest.starts_with("\\\n") {
            let unclosed = || stage.at(line, "this comment has no `*/` to end it");
            length = if first == '/' { rest[2..].find("*/").ok_or_else(unclosed)? + 4 } else { 2 };
            let breaks = rest[..length].matches('\n').count();
            line += breaks as u32;
            gap.push(' ');
            match directive {
                Some(_) => breaks_owed += breaks,
                None => gap.extend(std::iter::repeat_n('\n', breaks)),
            }
        } else if first.is_whitespace() || ['\u{feff}', '\u{200b}'].contains(&first) {
            gap.push(' ');
        } else if !first.is_ascii_graphic() {
            let letter = first.escape_debug();
            return Err(stage.at(line, format!("GLSL allows `{letter}` only in a comment")));
        } else {
            if is_in_word(first) {
                length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len());
            }
            if first == '#' && (tokens.is_empty() || gap.contains('\n')) {
                directive.get_or_insert(tokens.len());
            }
            let (gap, text) = (std::mem::take(&mut gap), rest[..length].to_owned());
            tokens.push(Token { gap, text, line, directive });
        }
        rest = &rest[length..];
    }
    Ok(tokens)
}

pub fn join(tokens: &[Token]) -> String {
    tokens.iter().flat_map(|token| [token.gap.as_str(), token.text.as_str()]).collect()
}

pub fn erase(tokens: &mut [Token]) {
    tokens.iter_mut().for_each(|token| token.text = " ".to_owned());
}

/// The place of the first of `signs` from `start` on that lies within no brackets opened there.
pub fn find_outside_brackets(tokens: &[Token], start: usize, signs: &[&str]) -> Option<usize> {
    let mut depth = 0;
    for (place, token) in tokens.iter().enumerate().skip(start) {
        match token.text.as_str() {
            sign if depth == 0 && signs.contains(&sign) => return Some(place),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => return None,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    None
}
