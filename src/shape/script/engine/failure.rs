//! Finds the cause and the line of what the engine throws.

use rquickjs::{Coerced, Ctx, Error, Exception, Value};

use super::super::job::{Cause, Failure};
use super::FILE;
use super::instrument::PREFIX;
use super::tokens::{Kind, Tokens};

pub const TOO_LONG: &str = "past the limit on length";

/// What is refused before anything runs.
pub fn refused_unseen(tokens: &Tokens) -> Option<Failure> {
    if let Some((before, _)) = tokens.code.split_once('\0') {
        let line = before.split('\n').count() as u32;
        return Some(Cause::Syntax("unexpected character".to_owned()).at(line));
    }
    let is_big = |text: &str| {
        let digits = text.strip_suffix('n').map(|it| it.trim_start_matches("0x"));
        digits
            .is_some_and(|it| it.bytes().all(|it| it.is_ascii_hexdigit() || b"_oOX".contains(&it)))
    };
    let big = tokens.all.iter().find(|token| token.kind == Kind::Number && is_big(token.text));
    // An error in an `async` function would pass unseen.
    let waits = tokens
        .all
        .windows(2)
        .find(|it| it[0].text == "async" && (it[1].kind != Kind::Mark || it[1].text == "("));
    big.map(|token| Cause::BigInt.at(token.line)).or(waits.map(|it| Cause::Waits.at(it[0].line)))
}

/// The line and the column, in bytes from 1, of the innermost call that is in the user's code.
pub fn place_of(exception: &Exception) -> Option<(u32, usize)> {
    let stack = exception.stack()?;
    let mut numbers = stack.split_once(FILE)?.1.split([':', ')', '\n']).skip(1);
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// Only then does a stack trace start with no function.
pub fn is_from_compiling(thrown: &Value) -> bool {
    let stack = thrown.as_exception().and_then(Exception::stack);
    stack.is_some_and(|stack| stack.starts_with(&format!("    at {FILE}:")))
}

/// `tokens` are those of the code that was run.
pub fn of_error(ctx: &Ctx, error: Error, tokens: &Tokens) -> Failure {
    let thrown = ctx.catch();
    let place = thrown.as_exception().and_then(place_of);
    let mut throws = tokens.all.iter().filter(|token| token.text == "throw");
    let (first_throw, other_throw) = (throws.next(), throws.next());
    let line = place.map(|(line, _)| line);
    let message = match (error, thrown.as_exception()) {
        (Error::Exception, Some(exception)) => exception.message().unwrap_or_default(),
        // With no memory for an error, the engine throws `null`.
        (Error::Exception, None) if thrown.is_null() && first_throw.is_none() => {
            return Cause::Memory.at(None);
        }
        (Error::Exception, None) => {
            let text = thrown.get::<Coerced<String>>().map(|it| it.0).unwrap_or_default();
            let only = first_throw.filter(|_| other_throw.is_none());
            return Cause::Thrown(start_of(&text)).at(only.map(|token| token.line));
        }
        (Error::Allocation, _) => return Cause::Memory.at(None),
        (error, _) => error.to_string(),
    };
    match message.as_str() {
        "out of memory" | "string too long" | "invalid string length" => Cause::Memory.at(line),
        "Maximum call stack size exceeded" | "stack overflow" => Cause::Recursion.at(line),
        TOO_LONG => Cause::Length.at(line),
        "not a function" | "not a constructor" => {
            Cause::NotAFunction(place.and_then(|place| callee(ctx, tokens, place))).at(line)
        }
        _ if is_from_compiling(&thrown) => {
            // A bracket that is wrong further on is not what stopped the engine.
            let bracket = tokens.unmatched.clone().filter(|it| it.line <= line);
            let is_of_text = message.contains("end of string") || message.contains("character");
            bracket.filter(|_| !is_of_text).unwrap_or(Cause::Syntax(start_of(&message)).at(line))
        }
        _ => Cause::Thrown(start_of(&message)).at(line),
    }
}

fn start_of(text: &str) -> String {
    text.chars().take(300).collect()
}

/// The engine gives only the place of the last name that it read, which is in the call that failed.
/// Of the calls around that place, this finds the one that cannot be shown to be sound.
fn callee(ctx: &Ctx, tokens: &Tokens, (line, column): (u32, usize)) -> Option<String> {
    let lines_before = tokens.code.split_inclusive('\n').take(line.saturating_sub(1) as usize);
    let at = lines_before.map(str::len).sum::<usize>() + column.saturating_sub(1);
    let opens = (0..tokens.all.len()).rev().filter(|&place| tokens.text(place) == "(");
    let around = opens.filter_map(|open| {
        let close = tokens.all[open].partner;
        let start = tokens.path_before(open).filter(|_| tokens.text(close + 1) != "{")?;
        let is_around = (tokens.all[start].start..tokens.all[close].end()).contains(&at);
        is_around.then(|| tokens.joined(start..open)).filter(|path| !path.starts_with(PREFIX))
    });
    let mut doubtful = Vec::new();
    for path in around.take(8) {
        // A local name cannot be looked up now, but a method of arrays is likely to be there.
        let (root, last) = (path.split('.').next()?, path.rsplit('.').next()?);
        let holds = |test: String| ctx.eval(test).unwrap_or(false);
        if holds(format!("typeof {root} !== 'undefined'")) {
            if !holds(format!("typeof {path} === 'function'")) {
                return Some(path);
            }
        } else {
            let is_declared = |place: usize| {
                tokens.text(place) == last
                    && (tokens.before(place) == "function" || tokens.text(place + 1) == "=")
            };
            let is_likely_sound =
                holds(format!("'{last}' in []")) || (0..tokens.all.len()).any(is_declared);
            doubtful.push((is_likely_sound, path));
        }
    }
    let is_alone = doubtful.len() == 1;
    doubtful.into_iter().find(|(is_likely_sound, _)| is_alone || !is_likely_sound).map(|it| it.1)
}
