//! The names that a shader is given, and what to say about any other.

use glam::{DMat3, DMat4, DVec3};

use super::declarations::{Declaration, Storage};
use super::{Mistake, Stage, Uniforms};
use crate::words::nearest;

/// A name and its type, and the names that other programs have for it, as [`plain`] writes them.
type Entry = (&'static str, &'static str, &'static str);

pub const TIME: &str = "t";
pub const PICTURE: &str = "picture";

/// They have the locations from [`FIRST_ATTRIBUTE`] on, after those of the built-in shaders.
pub const ATTRIBUTES: [&str; 4] = ["position", "normal", "uv", "vertex_color"];
pub const FIRST_ATTRIBUTE: u32 = 9;

const INPUTS: [Entry; 4] = [
    (ATTRIBUTES[0], "vec3", "pos vertex vert"),
    (ATTRIBUTES[1], "vec3", "nor norm"),
    (ATTRIBUTES[2], "vec2", "tex texcoord texcoords texturecoord st"),
    (ATTRIBUTES[3], "vec4", "color col colour"),
];

pub const VARYINGS: [Entry; 3] = [
    ("world_position", "vec3", "position pos fragpos worldpos"),
    ("world_normal", "vec3", "normal nor norm fragnormal"),
    ("texture_uv", "vec2", "uv tex texcoord texcoords texturecoord st"),
];

const UNIFORMS: [Entry; 8] = [
    ("model", "mat4", "m modelmatrix world"),
    ("view", "mat4", "v viewmatrix"),
    ("projection", "mat4", "p proj projectionmatrix"),
    ("normal_matrix", "mat3", "n nmatrix"),
    ("eye", "vec3", "viewpos camerapos cameraposition eyepos"),
    ("light", "vec3", "lightpos lightposition"),
    (TIME, "float", "time"),
    (PICTURE, "sampler2D", "texture tex texture0 texture1 ourtexture map sampler channel0"),
];

/// What people write for a product of matrices, or for a name that GLSL has dropped.
const STAND_INS: [(&str, &str); 8] = [
    ("mvp modelviewprojection modelviewprojectionmatrix", "projection * view * model"),
    ("mv modelview modelviewmatrix", "view * model"),
    ("vp viewprojection viewproj", "projection * view"),
    ("gl_Vertex", "vec4(position, 1.0)"),
    ("gl_Normal", "normal"),
    ("gl_MultiTexCoord0", "uv"),
    ("gl_ModelViewProjectionMatrix", "projection * view * model"),
    ("ftransform", "projection * view * model * vec4(position, 1.0)"),
];

/// The values of the uniforms that every shader may declare. All are of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Given {
    pub model: DMat4,
    pub normal_matrix: DMat3,
    pub view: DMat4,
    pub projection: DMat4,
    pub eye: DVec3,
    pub light: DVec3,
}

impl Given {
    /// The defaults of omitted outputs come from a mesh that `placing` carries into the world, and
    /// whose `cm_place` is measured from `origin`.
    pub fn uniforms(&self, placing: DMat4, origin: DVec3) -> Uniforms {
        let matrix = |matrix: DMat4| matrix.as_mat4().to_cols_array().to_vec();
        let normal_matrix = self.normal_matrix.as_mat3().to_cols_array().to_vec();
        let values = [
            matrix(self.model),
            matrix(self.view),
            matrix(self.projection),
            normal_matrix.clone(),
            self.eye.as_vec3().to_array().to_vec(),
            self.light.as_vec3().to_array().to_vec(),
        ];
        let for_defaults = [
            ("cm_world_from_place", matrix(placing * DMat4::from_translation(origin))),
            ("cm_world_from_normal", normal_matrix),
        ];
        let named = UNIFORMS.iter().map(|entry| entry.0).zip(values).chain(for_defaults);
        named.map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

/// Without a prefix such as the `a` of `aPos` or of `a_pos`, underscores or capitals.
fn plain(name: &str) -> String {
    let is_break = |rest: &&str| rest.starts_with(|next: char| next == '_' || next.is_uppercase());
    let mut rests =
        ["a", "u", "v", "i", "in", "vert"].iter().filter_map(|it| name.strip_prefix(it));
    rests.find(is_break).unwrap_or(name).replace('_', "").to_lowercase()
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

fn stand_in(name: &str) -> Option<&'static str> {
    STAND_INS.iter().find(|(names, _)| is_among(name, names)).map(|(_, text)| *text)
}

/// What to say about a name of old GLSL.
pub fn outdated(name: &str) -> Option<String> {
    let text = stand_in(name).filter(|_| name.starts_with("gl_") || name == "ftransform")?;
    Some(format!("`{name}` is gone from GLSL; write `{text}`, and declare those names"))
}

fn listed(entries: &[Entry]) -> String {
    Vec::from_iter(entries.iter().map(|(name, kind, _)| format!("`{kind} {name}`"))).join(", ")
}

/// Starts with `; `, unless nothing comes close.
fn advice(name: &str, entries: &[Entry]) -> String {
    let plain = plain(name);
    let is_meant = |entry: &&Entry| entry.0.replace('_', "") == plain || is_among(&plain, entry.2);
    let misspelt = nearest(name, entries.iter().map(|entry| entry.0))
        .filter(|known| known.len() > 3 && strsim::damerau_levenshtein(known, name) <= 2);
    let meant = entries.iter().find(is_meant).map(|entry| entry.0);
    let text = meant.or_else(|| stand_in(&plain)).or(misspelt);
    text.map_or_else(String::new, |text| format!("; write `{text}`"))
}

impl Declaration {
    pub fn is_parameter(&self) -> bool {
        self.storage == Storage::Uniform && self.kind == "float" && !self.is_given_uniform()
    }

    pub fn is_given_uniform(&self) -> bool {
        UNIFORMS.iter().any(|entry| entry.0 == self.name)
    }

    /// For one that the shader uses.
    pub fn check(&self, stage: Stage) -> Result<(), Mistake> {
        let Self { name, kind, line, .. } = self;
        let entries: &[Entry] = match (self.storage, stage) {
            _ if self.is_parameter() => return Ok(()),
            (Storage::Uniform, _) => &UNIFORMS,
            (Storage::In, Stage::Vertex) => &INPUTS,
            (Storage::Out, Stage::Fragment) => return Ok(()),
            (Storage::Out | Storage::In, _) => &VARYINGS,
        };
        let is_attribute = self.storage == Storage::In && stage == Stage::Vertex;
        let message = match entries.iter().find(|entry| entry.0 == name) {
            Some(entry) if entry.1 == kind => return Ok(()),
            // OpenGL fills up an attribute, or cuts it short.
            Some(_) if is_attribute && is_among(kind, "vec2 vec3 vec4") => return Ok(()),
            Some((_, wanted, _)) => format!("`{name}` is a `{wanted}`, not a `{kind}`"),
            None if is_attribute && name == "grid_point" => {
                "this shader was written for a lab's own program; Edit the shader starts one that runs here".into()
            }
            None if is_attribute => format!(
                "there is no attribute `{name}`{}. The attributes are {}",
                advice(name, entries),
                listed(entries)
            ),
            None if self.storage == Storage::Uniform => format!(
                "there is no uniform `{kind} {name}`{}. The uniforms are {}, and a `float` for each parameter; any other needs a value after `=`",
                advice(name, entries),
                listed(entries)
            ),
            None => return Ok(()),
        };
        Err(stage.at(*line, message))
    }

    /// For an input of the fragment shader.
    pub fn unwritten(&self) -> Mistake {
        let Self { name, kind, line, .. } = self;
        let message = format!(
            "no vertex shader has `out {kind} {name}`{}. Without one there are {}",
            advice(name, &VARYINGS),
            listed(&VARYINGS)
        );
        Stage::Fragment.at(*line, message)
    }

    /// For a `uniform float`, whose parameter has this key.
    pub fn without_parameter(&self, stage: Stage, key: &str) -> Mistake {
        let clock = if plain(&self.name) == "time" { ", or write `t` for the clock" } else { "" };
        stage.at(self.line, format!("there is no parameter `{key}`; add it as a slider{clock}"))
    }
}
