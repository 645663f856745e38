//! Reads a driver's log, and puts its first error at the user's own line.

use super::source::{MAIN, OLD_COLOR};
use super::{Mistake, Program, Source};
use crate::platform::IS_BROWSER;

const MOST_LETTERS: usize = 300;

/// The first error's line, and what it says. Drivers write the place as `0:12(5): error:` (Mesa),
/// `0(12) : error C1008:` (NVIDIA) or `ERROR: 0:12:` (AMD, Intel, Apple and ANGLE).
pub(super) fn first_error(log: &str) -> (Option<u32>, String) {
    let lines =
        || log.lines().map(|line| line.trim_matches([' ', '\0'])).filter(|it| !it.is_empty());
    let errors = || lines().filter(|line| line.to_lowercase().contains("error"));
    let not_warnings = errors().filter(|line| !line.to_lowercase().contains("warning"));
    let placed = not_warnings.chain(errors()).find_map(|line| place(unlabelled(line)));
    let (line, text) = match placed {
        Some((line, rest)) => (Some(line), rest),
        None => (None, errors().chain(lines()).next().unwrap_or("the driver refused it")),
    };
    (line, unlabelled(text).chars().take(MOST_LETTERS).collect())
}

/// Without a leading `error:`, `error C1008:` or `error(#143)`.
fn unlabelled(text: &str) -> &str {
    let text = text.trim_start_matches([':', ' ']);
    let mut labels = ["error", "ERROR", "preprocessor error"].into_iter();
    let Some(rest) = labels.find_map(|label| text.strip_prefix(label)) else { return text };
    let end = rest.find([':', ')']).filter(|&end| end < 8);
    end.map_or(text, |end| rest[end + 1..].trim_start())
}

fn place(text: &str) -> Option<(u32, &str)> {
    let rest = text.strip_prefix('0')?.strip_prefix([':', '('])?;
    let digits = rest.find(|it: char| !it.is_ascii_digit())?;
    Some((rest[..digits].parse().ok()?, rest[digits..].split_once(':')?.1))
}

fn in_the_users_words(text: &str) -> String {
    let text = text.replace(MAIN, "main").replace(OLD_COLOR, "gl_FragColor").replace('\'', "`");
    let mixes_kinds = text.contains(" int`") && (text.contains("float") || text.contains("vec"));
    match IS_BROWSER && mixes_kinds {
        true => format!("{text}. A browser turns no int into a float: write `2.0`, or `float(i)`"),
        false => text,
    }
}

impl Source {
    /// `lead` lines came before the user's first.
    pub(super) fn explain(&self, log: &str, lead: u32) -> Mistake {
        let (line, text) = first_error(log);
        let last = self.code.matches('\n').count() as u32 + 1;
        match (line.and_then(|line| line.checked_sub(lead)), self.unclosed) {
            (Some(line), _) if (1..=last).contains(&line) => {
                self.stage.at(line, in_the_users_words(&text))
            }
            (Some(_), Some(line)) => self.stage.at(line, "this `{` has no `}` to close it"),
            (Some(1..), None) if !text.contains("redeclar") && !text.contains("redefin") => {
                self.stage.at(last, in_the_users_words(&text))
            }
            _ => self.at_a_name(&text).unwrap_or(self.stage.mistake(in_the_users_words(&text))),
        }
    }

    /// At the first line with a name that the text quotes.
    fn at_a_name(&self, text: &str) -> Option<Mistake> {
        let quoted = text.split(['`', '\'', '"']).skip(1).step_by(2);
        let mut names = quoted.filter_map(|it| self.names.get(it.split('(').next()?));
        Some(self.stage.at(names.next()?.1, in_the_users_words(text)))
    }
}

impl Program {
    /// For shaders that compile, but do not link.
    pub(super) fn explain(&self, log: &str) -> Mistake {
        let (_, text) = first_error(log);
        let placed = self.fragment.iter().chain(&self.vertex).find_map(|it| it.at_a_name(&text));
        placed.unwrap_or_else(|| self.mistake(in_the_users_words(&text)))
    }

    /// One that is not of either shader alone.
    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        let stage = self.sources().next().map_or(super::Stage::Vertex, |source| source.stage);
        stage.mistake(message)
    }
}
