//! Finds a shader's inputs, outputs and uniforms.

use std::ops::Range;

use super::tokens::{self, Token, erase, find_outside_brackets};
use super::{Mistake, Stage};

const INTERPOLATIONS: [&str; 5] = ["flat", "smooth", "noperspective", "centroid", "invariant"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    In,
    Out,
    Uniform,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub storage: Storage,
    /// Such as `flat `.
    pub interpolation: String,
    /// With `[]` for an array.
    pub kind: String,
    pub name: String,
    pub line: u32,
    /// What follows its `=`.
    pub initial: Option<String>,
    /// The places of its storage's word, and of its `=` and what follows.
    pub keyword: usize,
    pub initializer: Range<usize>,
}

/// Erases each `layout(…)`, since inputs and outputs are matched by name.
pub fn find(stage: Stage, tokens: &mut [Token]) -> Result<Vec<Declaration>, Mistake> {
    let (mut found, mut interpolation) = (Vec::new(), String::new());
    let (mut place, mut depth) = (0, 0usize);
    while let Some(token) = tokens.get(place) {
        let next = tokens.get(place + 1).map_or("", |next| next.text.as_str());
        match token.text.as_str() {
            _ if token.directive.is_some() => {}
            "(" | "{" => depth += 1,
            ")" | "}" => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            ";" => interpolation.clear(),
            word if INTERPOLATIONS.contains(&word) => interpolation += &format!("{word} "),
            "layout" if next == "(" => {
                if let Some(end) = find_outside_brackets(tokens, place + 2, &[")"]) {
                    erase(&mut tokens[place..=end]);
                }
            }
            "in" | "out" | "uniform" => {
                place = statement(stage, tokens, place, &interpolation, &mut found)?;
                continue;
            }
            _ => {}
        }
        place += 1;
    }
    Ok(found)
}

/// Reads from a storage's word on, and gives the place where it stopped.
fn statement(
    stage: Stage,
    tokens: &[Token],
    keyword: usize,
    interpolation: &str,
    found: &mut Vec<Declaration>,
) -> Result<usize, Mistake> {
    let text = |place: usize| tokens.get(place).map_or("", |token| token.text.as_str());
    let is_name = |place: usize| tokens.get(place).is_some_and(Token::is_name);
    let storage = match text(keyword) {
        "in" => Storage::In,
        "out" => Storage::Out,
        _ => Storage::Uniform,
    };
    let line = tokens[keyword].line;
    let mut place = keyword + 1;
    while text(place) == " " || INTERPOLATIONS.contains(&text(place)) {
        place += 1;
    }
    let kind = text(place);
    place += 1;
    match text(place) {
        "{" if storage == Storage::Uniform => {
            return Err(
                stage.at(line, "a block of uniforms gets no values; declare each by itself")
            );
        }
        "{" | "[" => return Ok(place),
        _ => {}
    }
    loop {
        if !is_name(place) {
            let example = format!("{} vec3 name;", text(keyword));
            return Err(stage.at(line, format!("give a type and a name, as in `{example}`")));
        }
        let Token { text: name, line, .. } = &tokens[place];
        let unended = || stage.at(*line, format!("a `;` is missing after `{name}`"));
        let mut kind = kind.to_owned();
        place += 1;
        if text(place) == "[" {
            kind += "[]";
            place = find_outside_brackets(tokens, place + 1, &["]"]).ok_or_else(unended)? + 1;
        }
        let mut initializer = place..place;
        if text(place) == "=" {
            let ends = [",", ";", "uniform", "in", "out", "void"];
            place = find_outside_brackets(tokens, place, &ends).ok_or_else(unended)?;
            initializer.end = place;
        }
        let initial = tokens.get(initializer.start + 1..initializer.end).map(tokens::join);
        found.push(Declaration {
            storage,
            interpolation: interpolation.to_owned(),
            kind,
            name: name.clone(),
            line: *line,
            initial,
            keyword,
            initializer,
        });
        match text(place) {
            "," => place += 1,
            ";" => return Ok(place),
            _ => return Err(unended()),
        }
    }
}
