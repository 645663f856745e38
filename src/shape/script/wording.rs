//! Says what went wrong in a loop, in words for someone who is new to JavaScript.

use std::time::Duration;

use super::job::{Cause, Failure, LISTS, List};
use super::{Inputs, limits};
use crate::keys::Problem;
use crate::platform::IS_BROWSER;
use crate::words::{compact, excerpt, grouped, nearest, printable};

const MATH: &str = "PI E SQRT2 abs acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp \
                    floor hypot log log10 log2 max min pow random round sign sin sinh sqrt tan tanh trunc";
/// Those of C, C++, Java and GLSL.
const TYPES: &str = "int float double unsigned size_t auto bool void vec2 vec3 GLfloat GLuint";
const RESERVED: &str = "break case catch class const continue debugger default delete do else enum \
                        export extends false finally for function if import in instanceof new null \
                        return super switch this throw true try typeof var void while with";
const OUT_OF_REACH: &str = "BigInt Date Function Proxy THREE WebSocket XMLHttpRequest document eval \
                            fetch gl glm module performance process require setInterval setTimeout window";

const DECLARE_IT: &str = "; declare it with `const` or `let`, or make it a parameter";

/// The name that a loop's problem is about, where a parameter of that name would mend it.
pub fn lacking_parameter(problem: &Problem) -> Option<&str> {
    let start = problem.message.strip_suffix(DECLARE_IT)?.strip_suffix(" is not defined")?;
    start.rsplit(' ').next().filter(|name| !name.contains('…'))
}

/// An error or a warning.
pub struct Remark {
    pub line: Option<u32>,
    text: String,
}

impl Remark {
    pub fn new(line: impl Into<Option<u32>>, text: impl Into<String>) -> Self {
        Self { line: line.into(), text: text.into() }
    }

    pub fn placed_in(&self, name: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{name}{line}: {}", printable(&self.text))
    }
}

pub fn of_failure(Failure { line, cause }: Failure, inputs: &Inputs, allowed: Duration) -> Remark {
    let whose = if IS_BROWSER { "the browser's" } else { "the" };
    let code = line.and_then(|line| inputs.code.split('\n').nth(line.checked_sub(1)? as usize));
    let code = code.unwrap_or_default();
    let endless = "look for a loop that never ends, or use fewer rows and columns";
    let text = match cause {
        Cause::Syntax(message) => of_syntax(&message, code, inputs),
        Cause::Unclosed(bracket) => format!("this `{bracket}` is never closed"),
        Cause::Unopened(bracket) => format!("this `{bracket}` closes nothing"),
        Cause::NotAFunction(callee) => of_call(callee.as_deref()),
        Cause::Thrown(message) => of_thrown(&message, inputs),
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

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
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

fn of_thrown(message: &str, inputs: &Inputs) -> String {
    if let Some(name) = message.strip_suffix(" is not defined") {
        return format!("{} is not defined{}", excerpt(name), for_unknown(name, inputs));
    }
    let advice = if message.ends_with(" is not initialized") {
        "it is used before its `let` or `const` has given it a value"
    } else if message.ends_with(" is read-only") {
        "declare it with `let`, not `const`"
    } else if message.starts_with("cannot ") && message.ends_with(" of undefined") {
        "what is before the `.` or `[` has no value, as when an array is read past its end"
    } else {
        return if message.is_empty() { "it throws an error" } else { message }.to_owned();
    };
    format!("{message}; {advice}")
}

fn for_unknown(name: &str, inputs: &Inputs) -> String {
    let all: Vec<_> = words(&inputs.code).collect();
    let declared = all.windows(2).filter(|pair| is_among(pair[0], "const let var function"));
    let declared = declared.map(|pair| pair[1]);
    let given = inputs.names().iter().map(String::as_str).chain(LISTS).chain(["Math", "console"]);
    let meant = match name {
        "pi" | "π" | "M_PI" => Some("Math.PI".to_owned()),
        "print" | "printf" | "alert" => Some("console.log".to_owned()),
        _ if is_among(name, MATH) => Some(format!("Math.{name}")),
        _ if is_among(name, OUT_OF_REACH) => {
            return "; a loop has no page, library, file, network or clock, and the time is `t`"
                .to_owned();
        }
        _ if declared.clone().any(|it| it == name) => {
            return " here; a `let` or `const` lasts only to the end of its `{ }`".to_owned();
        }
        "cols" => Some("columns".to_owned()),
        "time" => Some("t".to_owned()),
        "vertices" => Some("positions".to_owned()),
        _ => close_to(name, given.chain(declared.filter(|it| it.len() < 60).take(1000)))
            .map(String::from),
    };
    match meant {
        Some(meant) => format!(": write {meant}"),
        None => DECLARE_IT.to_owned(),
    }
}

/// `code` is the line that it is on.
fn of_syntax(message: &str, code: &str, inputs: &Inputs) -> String {
    let code = code.split("//").next().unwrap_or_default();
    let is_parameter =
        |word: &&str| is_among(word, RESERVED) && inputs.names().iter().any(|it| it == word);
    let foreign =
        code.chars().find(|it| !it.is_ascii() && !it.is_alphabetic() && !it.is_whitespace());
    let declares = |kind: &&str| {
        let rest = code.split_once(&format!("{kind} ")).map_or("", |(_, rest)| rest);
        is_among(kind, code) && rest.starts_with(char::is_alphabetic)
    };
    let first = words(code).next().unwrap_or_default();
    let (mut said, mut advice) = (message.replacen("Unexpected", "unexpected", 1), None);
    if let Some(name) = words(code).find(is_parameter) {
        advice = Some(format!(
            "`{name}` is a word of JavaScript, so write that parameter as `globalThis.{name}`"
        ));
    } else if let Some(kind) = words(TYPES).find(declares) {
        advice = Some(format!(
            "JavaScript has no `{kind}`: declare a number with `let` or `const`, and a function with `function`"
        ));
    } else if is_among(first, "import export") {
        said = format!("a loop stands alone, and has no `{first}`");
    } else if let Some(letter) = foreign.filter(|_| message == "unexpected character") {
        said = format!("`{letter}` is not JavaScript; type that sign again on the keyboard");
    } else {
        match message {
            "invalid number literal" => {
                said = "a letter follows a number; write `2 * a` for `2a`, and `1.0` for `1.0f`"
                    .to_owned()
            }
            "unexpected end of string" => said = "a quote is never closed".to_owned(),
            _ if message.contains("for control") => {
                said = "the three parts of a `for` have `;` between them".to_owned()
            }
            _ if message.contains("'**'") => {
                said = "a sign before a power needs brackets: write `-(x ** 2)`".to_owned()
            }
            _ if message.contains("redefinition") => {
                said = "a name is declared twice; leave out the second `let` or `const`".to_owned()
            }
            _ if message.contains("''") => said = "the code ends too soon".to_owned(),
            _ if code.trim_start().starts_with('#') => {
                advice = Some("a comment starts with `//`".to_owned())
            }
            _ if message.contains("identifier") => {
                advice = Some("a `*`, `,` or `;` may be missing before it".to_owned())
            }
            _ => {}
        }
    }
    [said].into_iter().chain(advice).collect::<Vec<_>>().join("; ")
}
