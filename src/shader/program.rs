//! An object's shaders together, each set within a `main` that adds what it leaves out.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::declarations::{Declaration, Storage};
use super::interface::{TIME, VARYINGS};
use super::source::{MAIN, OLD_COLOR};
use super::{Mistake, Source, Stage, Uniforms, loops};
use crate::keys::Parameters;

/// For each of [`VARYINGS`].
const DEFAULTS: [&str; 3] = [
    "(cm_world_from_place * vec4(cm_place, 1.0)).xyz",
    "normalize(cm_world_from_normal * cm_given_normal)",
    "cm_given_uv",
];

/// It has at least one of the two.
#[derive(Debug)]
pub struct Program {
    pub vertex: Option<Source>,
    pub fragment: Option<Source>,
    /// As the user wrote them.
    texts: [String; 2],
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.texts == other.texts
    }
}

impl Eq for Program {}

impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.texts.each_ref().map(String::len).hash(state);
    }
}

/// A whole shader, less its `#version`.
pub struct Assembled {
    pub text: String,
    /// How many lines come before the user's first.
    pub lead: u32,
}

impl Assembled {
    fn new(source: Option<&Source>, before: &str, after: &str) -> Self {
        let code = source.map_or("", |it| &it.code);
        let before = format!("{before}\n{}", loops::counter());
        let lead = before.matches('\n').count() as u32;
        Self { text: format!("{before}{code}\n{after}"), lead }
    }
}

impl Program {
    /// `None` if both are blank.
    pub fn parse(vertex: &str, fragment: &str) -> Result<Option<Self>, Mistake> {
        let program = Self {
            vertex: Source::parse(Stage::Vertex, vertex)?,
            fragment: Source::parse(Stage::Fragment, fragment)?,
            texts: [vertex, fragment].map(str::to_owned),
        };
        let inputs = program.fragment.iter().flat_map(Source::used);
        for input in inputs.filter(|it| it.storage == Storage::In) {
            program.check_varying(input)?;
        }
        let has_any = program.sources().next().is_some();
        Ok(has_any.then_some(program))
    }

    fn check_varying(&self, input: &Declaration) -> Result<(), Mistake> {
        let is_flat = |it: &Declaration| it.interpolation.contains("flat");
        match self.output(&input.name) {
            Some(output) if output.kind != input.kind || is_flat(output) != is_flat(input) => {
                let Declaration { interpolation, kind, name, .. } = output;
                let message = format!(
                    "the vertex shader has `{interpolation}out {kind} {name}`, so write \
                     `{interpolation}in {kind} {name}`"
                );
                Err(Stage::Fragment.at(input.line, message))
            }
            None if VARYINGS.iter().all(|entry| entry.0 != input.name) => Err(input.unwritten()),
            _ => Ok(()),
        }
    }

    fn output(&self, name: &str) -> Option<&Declaration> {
        self.vertex.as_ref()?.declared(Storage::Out, name)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.vertex.iter().chain(&self.fragment)
    }

    /// The same for the same text, from one run of the program to the next.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.texts.hash(&mut hasher);
        hasher.finish()
    }

    /// Whether the vertex shader sets `world_position`, `world_normal` and `texture_uv`.
    pub fn writes(&self) -> [bool; 3] {
        let is_set = |name| self.vertex.as_ref().is_some_and(|source| source.uses(name));
        VARYINGS.map(|(name, ..)| self.output(name).is_some() && is_set(name))
    }

    pub fn uses_parameter(&self, name: &str) -> bool {
        self.sources().flat_map(Source::parameters).any(|it| it.parameter() == name)
    }

    /// The clock and the parameters, at a time.
    pub fn floats(&self, parameters: &Parameters, time: f64) -> Uniforms {
        let of_parameter = |uniform: &Declaration| {
            let value = parameters.get(uniform.parameter()).map(|it| it.at(time));
            let value = value.or(uniform.number());
            (uniform.name.clone(), vec![value.unwrap_or(0.0) as f32])
        };
        let uses_time = self.sources().any(|source| source.uses(TIME));
        let clock = uses_time.then(|| (TIME.to_owned(), vec![time as f32]));
        self.sources().flat_map(Source::parameters).map(of_parameter).chain(clock).collect()
    }

    /// `own` declares `cm_place`, `cm_given_normal` and `cm_given_uv`. The statements `first` come
    /// before the user's `main`, and `last` after it.
    pub fn vertex_text(&self, own: &str, first: &str, last: &str) -> Assembled {
        let (mut outputs, mut defaults) = (String::new(), String::new());
        for ((name, kind, _), default) in VARYINGS.into_iter().zip(DEFAULTS) {
            let read = self.fragment.as_ref().and_then(|it| it.declared(Storage::In, name));
            let interpolation = read.map_or("", |it| &it.interpolation);
            match self.output(name) {
                None => outputs += &format!("{interpolation}out {kind} {name};\n"),
                Some(output) if output.kind != kind => continue,
                Some(_) => {}
            }
            defaults += &format!("{name} = {default};\n");
        }
        let call = if self.vertex.is_some() { format!("{MAIN}();") } else { String::new() };
        Assembled::new(
            self.vertex.as_ref(),
            &format!(
                "{own}\nuniform mat4 cm_world_from_place;\nuniform mat3 cm_world_from_normal;"
            ),
            &format!("{outputs}void main() {{\n{first}\n{defaults}{call}\n{last}\n}}\n"),
        )
    }

    /// `own` defines `void cm_finish(vec4 color, float endless_line)`.
    pub fn fragment_text(&self, own: &str) -> Assembled {
        let color = self.fragment.as_ref().and_then(Source::color);
        let (start, color) = match color {
            Some((name, "vec4")) => (format!("{name} = vec4(0.0); {MAIN}();"), name.to_owned()),
            Some((name, _)) => (format!("{MAIN}();"), format!("vec4(vec3({name}), 1.0)")),
            None => (String::new(), OLD_COLOR.to_owned()),
        };
        Assembled::new(
            self.fragment.as_ref(),
            &format!("{own}\nvec4 {OLD_COLOR} = vec4(0.0);"),
            &format!("void main() {{\n{start}\ncm_finish({color}, cm_endless_line);\n}}\n"),
        )
    }
}

impl Source {
    /// Whether the clock changes what it makes.
    pub fn moves(&self, parameters: &Parameters) -> bool {
        let swings =
            |it: &Declaration| parameters.get(it.parameter()).is_some_and(|it| it.swings());
        self.uses(TIME) || self.parameters().any(swings)
    }
}
