//! Rewords the engine's syntax errors, from what the line holds.

use super::Inputs;
use super::wording::{is_among, words};

/// Those of C, C++, Java and GLSL.
const TYPES: &str = "int float double unsigned size_t auto bool void vec2 vec3 GLfloat GLuint";
const RESERVED: &str = "break case catch class const continue debugger default delete do else enum \
                        export extends false finally for function if import in instanceof new null \
                        return super switch this throw true try typeof var void while with";

/// `code` is the line that it is on.
pub fn explained(message: &str, code: &str, inputs: &Inputs) -> String {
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
