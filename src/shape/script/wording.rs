//! Says what went wrong in a loop, in words for someone who is new to JavaScript.

use std::time::Duration;

use super::job::{Cause, Failure, LISTS, List};
use super::{Inputs, limits, syntax_errors};
use crate::keys::Key;
use crate::mesh::line_place;
use crate::platform::IS_BROWSER;
use crate::words::{compact, excerpt, grouped, nearest, printable};

const MATH: &str = "PI E SQRT2 abs acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp \
                    floor hypot log log10 log2 max min pow random round sign sin sinh sqrt tan tanh trunc";
const OUT_OF_REACH: &str = "BigInt Date Function Proxy THREE WebSocket XMLHttpRequest document eval \
                            fetch gl glm module performance process require setInterval setTimeout \
                            structuredClone window";

/// An error or a warning.
pub struct Remark {
    pub line: Option<u32>,
    pub text: String,
    /// A name in the code that a parameter would give a value.
    pub lacking: Option<String>,
}

impl Remark {
    pub fn new(line: impl Into<Option<u32>>, text: impl Into<String>) -> Self {
        Self { line: line.into(), text: printable(&text.into()), lacking: None }
    }

    /// `loop.js:3: …`, or for a loop with no name, `mesh.script, line 3: …`.
    pub fn placed_in(&self, name: Option<&str>, key: &Key) -> String {
        let place = match (name, self.line) {
            (Some(_), Some(line)) => line_place(name, line),
            (None, Some(line)) => format!("{key}, {}", line_place(None, line)),
            (_, None) => name.map_or_else(|| key.to_string(), str::to_owned),
        };
        format!("{place}: {}", self.text)
    }
}

pub fn of_failure(Failure { line, cause }: Failure, inputs: &Inputs, allowed: Duration) -> Remark {
    let whose = if IS_BROWSER { "the browser's" } else { "the" };
    let code = line.and_then(|line| inputs.code.split('\n').nth(line.checked_sub(1)? as usize));
    let code = code.unwrap_or_default();
    let endless = "look for a loop that never ends, or use fewer rows and columns";
    let text = match cause {
        Cause::Syntax(message) => syntax_errors::explained(&message, code, inputs),
        Cause::Unclosed(bracket) => format!("this `{bracket}` is never closed"),
        Cause::Unopened(bracket) => format!("this `{bracket}` closes nothing"),
        Cause::NotAFunction(callee) => of_call(callee.as_deref()),
        Cause::Thrown(message) => match message.strip_suffix(" is not defined") {
            Some(name) => return of_unknown(name, line, inputs),
            None => of_thrown(&message),
        },
        Cause::Unsupported => {
            "this is valid JavaScript, but a loop cannot run it; write it more plainly".to_owned()
        }
        Cause::NotNumbers { list, what, is_whole: true } => {
            format!("`{list}` must be an array, but it is {}", excerpt(&what))
        }
        Cause::NotNumbers { list, what, .. } => {
            format!("`{list}` is given {}, which is not a number", excerpt(&what))
        }
        Cause::BigInt => "a loop has no BigInt; take the `n` off the number".to_owned(),
        Cause::Waits => "a loop cannot wait; take out `async`, `await`, promises and `import`".to_owned(),
        Cause::Overdue if allowed < limits::TIME => format!(
            "the scene's loops are past {whose} limit of {} s in all; use fewer objects, or quicker loops",
            compact(limits::TIME_FOR_SCENE.as_secs_f64())
        ),
        Cause::Overdue => {
            format!("stopped at {whose} time limit of {} s; {endless}", compact(allowed.as_secs_f64()))
        }
        Cause::Memory => format!(
            "stopped at {whose} memory limit of {} MiB; {endless}",
            limits::ENGINE.memory_bytes >> 20
        ),
        Cause::Length => format!(
            "an array or a text is past {whose} limit of {} items; {endless}",
            grouped(limits::ENGINE.length as usize)
        ),
        Cause::Recursion => {
            "calls are nested past the limit; a function that calls itself needs a case in which it does not".to_owned()
        }
    };
    Remark::new(line, text)
}

pub fn of_slip((line, slip): &(u32, String)) -> Remark {
    let text = match slip.strip_prefix("Math.") {
        Some(name) => format!("{} has no value{}", excerpt(slip), in_math(name)),
        None => "`^` is not a power in JavaScript; write `**`".to_owned(),
    };
    Remark::new(*line, text)
}

/// For an array that is empty while another was filled.
pub fn of_stand_in((name, list): (&&str, &List)) -> Option<Remark> {
    let (line, other) = list.stand_in.as_ref()?;
    let text = match excerpt(other) {
        other if other == *name => format!(
            "this fills a `{name}` that is not the mesh's, which stays empty; it is declared inside a function or a block, or replaced later"
        ),
        other => {
            format!("this fills `{other}`, but `{name}` stays empty; end with `{name} = {other}`")
        }
    };
    Some(Remark::new(*line, text))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

pub fn is_among(word: &str, list: &str) -> bool {
    words(list).any(|known| known == word)
}

/// The known name that `typed` is likely a slip for.
fn close_to<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let lowercase = typed.to_lowercase();
    nearest(typed, known.filter(|name| *name != typed)).filter(|name| {
        strsim::damerau_levenshtein(&name.to_lowercase(), &lowercase) <= (typed.len() / 3).min(2)
    })
}

fn in_math(name: &str) -> String {
    let meant = match name {
        "ln" => Some("log"),
        "TAU" | "tau" => Some("PI * 2"),
        "radians" | "toRadians" => return "; multiply by Math.PI / 180".to_owned(),
        _ => words(MATH)
            .find(|known| *known == name.replace("arc", "a"))
            .or_else(|| close_to(name, words(MATH))),
    };
    meant.map(|meant| format!("; write Math.{meant}")).unwrap_or_default()
}

fn of_call(callee: Option<&str>) -> String {
    let Some(callee) = callee.map(excerpt) else {
        return "something before a `(` is not a function; to multiply, write `*`".to_owned();
    };
    let advice = match callee.rsplit_once('.') {
        Some(("Math", name)) if name.starts_with(char::is_uppercase) && is_among(name, MATH) => {
            "; to multiply, write `*`".to_owned()
        }
        Some(("Math", name)) => in_math(name),
        Some((_, "push_back" | "append" | "add" | "emplace_back")) => "; write `push`".to_owned(),
        Some((_, "size" | "length" | "len")) => "; write `length`, with no brackets".to_owned(),
        Some((_, "push")) => "; only a plain array, `[]`, can be pushed to".to_owned(),
        Some(_) => String::new(),
        None => "; to multiply, write `*`".to_owned(),
    };
    format!("{callee} is not a function{advice}")
}

fn of_thrown(message: &str) -> String {
    let advice = if message.ends_with(" is not initialized") {
        "it is used before its `let` or `const` has given it a value"
    } else if message.ends_with(" is read-only") {
        "declare it with `let`, not `const`"
    } else if message.starts_with("too many arguments") {
        "`...` and `apply` cannot take so long an array, so use `concat` or a loop"
    } else if message.starts_with("cannot ") && message.ends_with(" of undefined") {
        "what is before the `.` or `[` has no value, as when an array is read past its end"
    } else {
        return if message.is_empty() { "it throws an error" } else { message }.to_owned();
    };
    format!("{message}; {advice}")
}

fn of_unknown(name: &str, line: Option<u32>, inputs: &Inputs) -> Remark {
    let advice = advice_for(name, inputs);
    let lacking = advice.is_none().then(|| name.to_owned());
    let advice =
        advice.as_deref().unwrap_or("; declare it with `const` or `let`, or make it a parameter");
    Remark { lacking, ..Remark::new(line, format!("{} is not defined{advice}", excerpt(name))) }
}

/// For a name with no value. `None` if it is like no other.
fn advice_for(name: &str, inputs: &Inputs) -> Option<String> {
    let all: Vec<_> = words(&inputs.code).collect();
    let declared = all.windows(2).filter(|pair| is_among(pair[0], "const let var function"));
    let declared = declared.map(|pair| pair[1]);
    let given = inputs.names().iter().map(String::as_str).chain(LISTS).chain(["Math", "console"]);
    let meant = match name {
        "pi" | "π" | "M_PI" => Some("Math.PI".to_owned()),
        "print" | "printf" | "alert" => Some("console.log".to_owned()),
        _ if is_among(name, MATH) => Some(format!("Math.{name}")),
        _ if is_among(name, OUT_OF_REACH) => {
            return Some(
                "; a loop has no page, library, file, network or clock, and the time is `t`"
                    .to_owned(),
            );
        }
        _ if declared.clone().any(|it| it == name) => {
            return Some(" here; a `let` or `const` lasts only to the end of its `{ }`".to_owned());
        }
        "cols" => Some("columns".to_owned()),
        "time" => Some("t".to_owned()),
        "vertices" => Some("positions".to_owned()),
        _ => close_to(name, given.chain(declared.filter(|it| it.len() < 60).take(1000)))
            .map(String::from),
    };
    meant.map(|meant| format!(": write {meant}"))
}
