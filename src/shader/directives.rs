//! Follows `#define` and `#if` as far as they are simple, so that only what counts is declared.

use std::collections::HashMap;

use super::tokens::{Token, erase};
use crate::platform::IS_BROWSER;

/// In letters. A longer one is left to the driver, like any with arithmetic.
const LONGEST_CONDITION: usize = 200;

#[derive(Clone)]
enum Macro {
    Undefined,
    /// With its body, if that is one word.
    Defined(Option<String>),
    /// Only the driver knows whether it is defined.
    Unknown,
}

struct Macros(HashMap<String, Macro>);

/// One `#if` that is open. `None` is what only the driver knows.
#[derive(Clone, Copy)]
struct Branch {
    counts: Option<bool>,
    /// This branch or an earlier one counts.
    is_settled: Option<bool>,
}

/// Erases what a condition leaves out, and writes out each macro that is another name for a word.
/// `#version`, `#line` and `#extension` go too: pasted shaders require extensions that have since
/// become part of the language.
pub fn follow(tokens: &mut [Token]) {
    let (mut macros, mut open) = (Macros::of_the_dialect(), Vec::<Branch>::new());
    for run in tokens.chunk_by_mut(|a, b| a.directive == b.directive) {
        let words = run.iter().filter(|it| it.directive.is_some()).map(|it| it.text.clone());
        let words = Vec::from_iter(words);
        let is_certain = open.iter().all(|branch| branch.counts.is_some());
        match Vec::from_iter(words.iter().map(String::as_str)).as_slice() {
            ["#", kind @ ("if" | "ifdef" | "ifndef" | "elif" | "else"), rest @ ..] => {
                let is_first = kind.starts_with("if");
                let holds = macros.holds(kind, rest);
                let before = if is_first { None } else { open.pop() };
                open.push(Branch::after(before.map_or(Some(false), |it| it.is_settled), holds));
                // The driver must come to the same answer.
                if let (Some(holds), [_, word, first, others @ ..]) = (holds, run)
                    && *kind != "else"
                {
                    word.text = if is_first { "if" } else { "elif" }.to_owned();
                    first.text = format!(" {}", u8::from(holds));
                    erase(others);
                }
            }
            ["#", "endif", ..] => drop(open.pop()),
            _ if open.iter().any(|branch| branch.counts == Some(false)) => erase(run),
            ["#", "version" | "line" | "extension", ..]
            | ["#", "define" | "undef", "lowp" | "mediump" | "highp", ..] => erase(run),
            ["#", kind @ ("define" | "undef"), name, body @ ..] => {
                let meaning = match (*kind, body) {
                    _ if !is_certain => Macro::Unknown,
                    ("undef", _) => Macro::Undefined,
                    (_, [word]) => Macro::Defined(Some((*word).to_owned())),
                    _ => Macro::Defined(None),
                };
                macros.0.insert((*name).to_owned(), meaning);
            }
            [] => run.iter_mut().for_each(|token| macros.write_out(token)),
            _ => {}
        }
    }
}

impl Branch {
    fn after(was_settled: Option<bool>, holds: Option<bool>) -> Self {
        match (was_settled, holds) {
            (Some(true), _) | (_, Some(false)) => {
                Self { counts: Some(false), is_settled: was_settled }
            }
            (Some(false), _) => Self { counts: holds, is_settled: holds },
            (None, _) => Self { counts: None, is_settled: holds },
        }
    }
}

impl Macros {
    fn of_the_dialect() -> Self {
        let number = |number: &str| Macro::Defined(Some(number.to_owned()));
        let (version, embedded) =
            if IS_BROWSER { ("300", number("1")) } else { ("330", Macro::Undefined) };
        Self([("__VERSION__".to_owned(), number(version)), ("GL_ES".to_owned(), embedded)].into())
    }

    fn get(&self, name: &str) -> &Macro {
        let is_the_drivers = name.starts_with("GL_") || name.starts_with("__");
        self.0.get(name).unwrap_or(if is_the_drivers { &Macro::Unknown } else { &Macro::Undefined })
    }

    fn is_defined(&self, name: &str) -> Option<bool> {
        match self.get(name) {
            Macro::Unknown => None,
            meaning => Some(matches!(meaning, Macro::Defined(_))),
        }
    }

    fn write_out(&self, token: &mut Token) {
        if let Macro::Defined(Some(word)) = self.get(&token.text) {
            token.text.clone_from(word);
        }
    }

    fn holds(&self, kind: &str, words: &[&str]) -> Option<bool> {
        match (kind, words) {
            ("else", _) => Some(true),
            ("ifdef" | "ifndef", [name]) => Some(self.is_defined(name)? == (kind == "ifdef")),
            ("if" | "elif", _) => Some(value(&self.in_numbers(words)?)? != 0),
            _ => None,
        }
    }

    /// A condition without its names.
    fn in_numbers(&self, mut words: &[&str]) -> Option<String> {
        let mut text = String::new();
        while text.len() <= LONGEST_CONDITION {
            words = match words {
                [] => return Some(text),
                ["defined", "(", name, ")", rest @ ..] | ["defined", name, rest @ ..] => {
                    text += if self.is_defined(name)? { "1" } else { "0" };
                    rest
                }
                [word, rest @ ..] => {
                    text += match self.get(word) {
                        Macro::Defined(body) => body.as_deref()?,
                        Macro::Undefined if word.starts_with(char::is_alphabetic) => "0",
                        _ => word,
                    };
                    rest
                }
            };
        }
        None
    }
}

/// Of whole numbers, comparisons and logic.
fn value(text: &str) -> Option<i64> {
    let is_outside =
        |&at: &usize| text[..at].matches('(').count() == text[..at].matches(')').count();
    for sign in ["||", "&&", "==", "!=", "<=", ">=", "<", ">"] {
        let Some(at) = text.rmatch_indices(sign).map(|it| it.0).find(is_outside) else { continue };
        let (left, right) = (value(&text[..at])?, value(&text[at + sign.len()..])?);
        return Some(i64::from(match sign {
            "||" => left != 0 || right != 0,
            "&&" => left != 0 && right != 0,
            "==" => left == right,
            "!=" => left != right,
            "<=" => left <= right,
            ">=" => left >= right,
            "<" => left < right,
            _ => left > right,
        }));
    }
    match (text.strip_prefix('!'), text.strip_prefix('(')) {
        (Some(rest), _) => Some(i64::from(value(rest)? == 0)),
        (_, Some(rest)) => value(rest.strip_suffix(')')?),
        _ => text.parse().ok(),
    }
}
