//! What a line of a program brings with it: a left-hand side, a cast, a semicolon, a comment.

use super::{Error, Kind, Lexer, continues_word, run, starts_word};

/// Every number is already real. The last two follow the `pi` of `glm::pi<float>()`.
const CASTS: [&str; 4] = ["(float)", "(double)", "<float>()", "<double>()"];

impl Lexer<'_> {
    /// Such as `y =`, `f(x, t) =` or `float r =`.
    pub(super) fn refuse_a_left_side(&self) -> Result<(), Error> {
        let Some((left, right)) = self.text.split_once('=') else { return Ok(()) };
        let left = left.trim();
        let is_plain = left.starts_with(starts_word)
            && left.chars().all(|c| continues_word(c) || " (),\\".contains(c))
            && left.matches('(').count() == left.matches(')').count();
        let is_test = right.starts_with('=')
            || left.split(' ').any(|word| word == "if")
            || right.contains('?') && matches!(self.names.whole(left), Some(Kind::Name(_)));
        if is_test || !is_plain {
            return Ok(());
        }
        let span = 0..self.text.len() - right.trim_start().len();
        Err(Error::new("type only the right-hand side, or `==` to compare", span).with_fix(""))
    }

    /// Moves past a comment, a cast, or a semicolon that only comments follow.
    pub(super) fn skip_remark(&mut self) -> bool {
        let rest = self.rest();
        let is_idle = |line: &str| {
            let line = line.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
            line.is_empty() || line.starts_with('#') || line.starts_with("//")
        };
        let length = match rest.chars().next() {
            Some('#') => run(rest, |c| c != '\n'),
            Some(';') if rest.lines().all(is_idle) => rest.len(),
            _ => CASTS.iter().find(|cast| rest.starts_with(**cast)).map_or(0, |cast| cast.len()),
        };
        self.at += length;
        length > 0
    }
}
