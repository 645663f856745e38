//! How large a shader is once its calls and macros are written out, as a compiler writes them.

use std::collections::HashMap;

use super::tokens::{Token, find_outside_brackets};

/// In words and signs. A few lines that each call the last one twice would take all memory.
pub const LARGEST: usize = 2_000_000;
const DEEPEST: usize = 200;

/// The bodies of the functions and macros with each name.
type Definitions<'a> = HashMap<&'a str, Vec<&'a [Token]>>;

pub fn written_out(tokens: &[Token], entry: &str) -> usize {
    let mut definitions = Definitions::new();
    for run in tokens.chunk_by(|a, b| a.directive == b.directive) {
        if let [hash, word, name, body @ ..] = run
            && (hash.text.as_str(), word.text.as_str()) == ("#", "define")
        {
            definitions.entry(&name.text).or_default().push(body);
        }
    }
    let (mut place, mut name) = (0, "");
    while let Some(open) = find_outside_brackets(tokens, place, &["(", "{"]) {
        let is_body = tokens[open].text == "{";
        let Some(close) = find_outside_brackets(tokens, open + 1, &[")", "}"]) else { break };
        match open.checked_sub(1).map(|before| &tokens[before]) {
            Some(before) if !is_body => name = &before.text,
            Some(before) if before.text == ")" => {
                definitions.entry(name).or_default().push(&tokens[open..close])
            }
            _ => {}
        }
        place = close + 1;
    }
    size_of(entry, &definitions, &mut HashMap::new(), 0)
}

/// Of overloads, the largest counts.
fn size_of<'a>(
    name: &'a str,
    definitions: &Definitions<'a>,
    known: &mut HashMap<&'a str, usize>,
    depth: usize,
) -> usize {
    let Some(bodies) = definitions.get(name) else { return 1 };
    if let Some(&size) = known.get(name) {
        return size;
    }
    if depth == DEEPEST {
        return usize::MAX;
    }
    // One overload may call another.
    known.insert(name, 1);
    let of_body = |body: &&'a [Token]| {
        let sizes = body.iter().map(|token| size_of(&token.text, definitions, known, depth + 1));
        sizes.fold(1, usize::saturating_add)
    };
    let size = bodies.iter().map(of_body).max().unwrap_or(1);
    known.insert(name, size);
    size
}
