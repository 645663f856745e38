//! One shader of the user's, in what GLSL 3.30 and GLSL ES 3.00 share.

use std::collections::HashMap;

use super::declarations::{self, Declaration, Storage};
use super::tokens::{self, Token, erase, find_outside_brackets};
use super::{Mistake, Stage, directives, interface, loops, size};
use crate::formula::canonical_name;
use crate::keys::Parameters;
use crate::words::grouped;

pub const MOST_LETTERS: usize = 100_000;

/// What stands for the user's `main` and `gl_FragColor`.
pub(super) const MAIN: &str = "cm_main";
pub(super) const OLD_COLOR: &str = "cm_frag_color";

#[derive(Debug)]
pub struct Source {
    pub stage: Stage,
    /// Its lines have the numbers of the user's.
    pub(super) code: String,
    pub(super) declarations: Vec<Declaration>,
    /// How often each name occurs, and the first line that has it.
    pub(super) names: HashMap<String, (usize, u32)>,
    /// The line of the innermost `{` that has no `}`.
    pub(super) unclosed: Option<u32>,
    pub(super) has_loops: bool,
}

impl Source {
    /// `None` for a blank text.
    pub fn parse(stage: Stage, text: &str) -> Result<Option<Self>, Mistake> {
        let Some(source) = Self::unchecked(stage, text)? else { return Ok(None) };
        if !source.mentions(MAIN) {
            let from_elsewhere = match source.mentions("mainImage") {
                true => {
                    ". In place of `mainImage`, declare `in vec2 texture_uv` and `out vec4 color`"
                }
                false => "",
            };
            return Err(stage.mistake(format!("it has no `void main()`{from_elsewhere}")));
        }
        source.used().try_for_each(|declaration| declaration.check(stage))?;
        if stage == Stage::Fragment && source.color().is_none() {
            return Err(stage.mistake("it has no colour; declare `out vec4 color`, and set that"));
        }
        Ok(Some(source))
    }

    fn unchecked(stage: Stage, text: &str) -> Result<Option<Self>, Mistake> {
        if text.chars().count() > MOST_LETTERS {
            let most = grouped(MOST_LETTERS);
            return Err(stage.mistake(format!("it is past the limit of {most} characters")));
        }
        let mut tokens = tokens::split(stage, text)?;
        if tokens.is_empty() {
            return Ok(None);
        }
        directives::follow(&mut tokens);
        modernize(stage, &mut tokens)?;
        let mut declarations = declarations::find(stage, &mut tokens)?;
        if size::written_out(&tokens, MAIN) > size::LARGEST {
            let most = grouped(size::LARGEST);
            return Err(stage.mistake(format!("with its calls and macros written out, it is past the limit of {most} words and signs")));
        }
        let are_mixed = |pair: &&[Declaration]| {
            pair[0].keyword == pair[1].keyword && pair[0].is_constant() != pair[1].is_constant()
        };
        if let Some([_, second]) = declarations.windows(2).find(are_mixed) {
            return Err(stage.at(second.line, format!("declare `{}` by itself", second.name)));
        }
        let mut names = HashMap::new();
        let mut open = Vec::new();
        for token in &tokens {
            match token.text.as_str() {
                "{" => open.push(token.line),
                "}" => drop(open.pop()),
                name if token.is_name() => {
                    names.entry(name.to_owned()).or_insert((0, token.line)).0 += 1
                }
                _ => {}
            }
        }
        declarations.retain(|it| settle(stage, it, &mut tokens));
        loops::count_turns(&mut tokens);
        Ok(Some(Self {
            stage,
            code: tokens::join(&tokens),
            declarations,
            has_loops: names.contains_key("for") || names.contains_key("while"),
            names,
            unclosed: open.pop(),
        }))
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    /// Those whose names occur again.
    pub(super) fn used(&self) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(|it| self.names.get(&it.name).is_some_and(|it| it.0 > 1))
    }

    /// Whether it declares an input, an output or a uniform, and does something with it.
    pub fn uses(&self, name: &str) -> bool {
        self.used().any(|declaration| declaration.name == name)
    }

    pub fn uses_picture(&self) -> bool {
        self.uses(interface::PICTURE)
    }

    pub(super) fn declared(&self, storage: Storage, name: &str) -> Option<&Declaration> {
        self.declarations.iter().find(|it| it.storage == storage && it.name == name)
    }

    /// Each `uniform float` that it uses.
    pub(super) fn parameters(&self) -> impl Iterator<Item = &Declaration> {
        self.used().filter(|it| it.is_parameter())
    }

    /// `key_of` gives a parameter's key.
    pub fn check_parameters(
        &self,
        parameters: &Parameters,
        key_of: &dyn Fn(&str) -> String,
    ) -> Result<(), Mistake> {
        let mut lacking = self.parameters().filter(|it| it.initial.is_none());
        let lacking = lacking.find(|it| !parameters.contains_key(it.parameter()));
        lacking.map_or(Ok(()), |it| Err(it.without_parameter(self.stage, &key_of(&it.name))))
    }

    /// A fragment shader's output, and its type.
    pub(super) fn color(&self) -> Option<(&str, &str)> {
        let own = self.declarations.iter().find(|it| it.storage == Storage::Out);
        let old = self.mentions(OLD_COLOR).then_some((OLD_COLOR, "vec4"));
        old.or(own.map(|it| (it.name.as_str(), it.kind.as_str())))
    }
}

/// Each `uniform float` of either kind of shader that has no parameter: its name, its line, and the
/// value that it declares.
pub fn missing_parameters(text: &str, parameters: &Parameters) -> Vec<(String, u32, Option<f64>)> {
    let Ok(Some(source)) = Source::unchecked(Stage::Vertex, text) else { return Vec::new() };
    let floats = source.declarations.iter().filter(|it| it.is_parameter());
    let missing = floats.filter(|it| !parameters.contains_key(it.parameter()));
    missing.map(|it| (it.parameter().to_owned(), it.line, it.number())).collect()
}

impl Declaration {
    /// Whether the value that it declares is the only one that it can have.
    fn is_constant(&self) -> bool {
        let is_set =
            if self.is_parameter() { self.number().is_some() } else { self.is_given_uniform() };
        self.initial.is_some() && !is_set
    }

    /// The name of its parameter: `θ` for `theta`.
    pub(super) fn parameter(&self) -> &str {
        canonical_name(&self.name)
    }

    pub(super) fn number(&self) -> Option<f64> {
        let text = self.initial.as_ref()?.replace(char::is_whitespace, "");
        text.trim_end_matches(['f', 'F']).parse().ok()
    }
}

/// Erases what WebGL or the added `main` cannot have. False if it is now a plain variable.
fn settle(stage: Stage, declaration: &Declaration, tokens: &mut [Token]) -> bool {
    let is_constant = declaration.is_constant();
    let is_color = stage == Stage::Fragment && declaration.storage == Storage::Out;
    if is_constant || is_color {
        erase(&mut tokens[declaration.keyword..=declaration.keyword]);
    } else {
        erase(&mut tokens[declaration.initializer.clone()]);
    }
    !is_constant
}

/// Rewrites old GLSL, and erases precisions: all is `highp`, so that every device agrees.
fn modernize(stage: Stage, tokens: &mut [Token]) -> Result<(), Mistake> {
    for place in 0..tokens.len() {
        let newer = match (tokens[place].text.as_str(), stage) {
            ("main", _) => MAIN,
            ("gl_FragColor", Stage::Fragment) => OLD_COLOR,
            ("attribute", Stage::Vertex) | ("varying", Stage::Fragment) => "in",
            ("varying", Stage::Vertex) => "out",
            ("texture2D", _) => "texture",
            ("texture2DLod", _) => "textureLod",
            ("lowp" | "mediump" | "highp", _) => " ",
            _ if let Some(end) = end_of_needless(tokens, place) => {
                erase(&mut tokens[place..=end]);
                continue;
            }
            (name, _) => match interface::outdated(name) {
                Some(message) => return Err(stage.at(tokens[place].line, message)),
                None => continue,
            },
        };
        tokens[place].text = newer.to_owned();
    }
    Ok(())
}

/// Of a default precision, or of a statement that declares `gl_Position` again. That would come
/// after the first use, in the shader that goes around the user's.
fn end_of_needless(tokens: &[Token], place: usize) -> Option<usize> {
    let text = |ahead: usize| tokens.get(place + ahead).map_or("", |token| token.text.as_str());
    match [0, 1, 2, 3].map(text) {
        ["precision", _, _, ";"]
        | ["invariant", "gl_Position", ..]
        | ["out", "gl_PerVertex", ..] => find_outside_brackets(tokens, place, &[";"]),
        _ => None,
    }
}
