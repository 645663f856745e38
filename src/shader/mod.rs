//! Shaders that users write: what they declare, and their text made ready for any driver.

mod declarations;
mod directives;
mod interface;
mod log;
mod loops;
mod program;
mod size;
mod source;
#[cfg(test)]
mod tests;
mod tokens;
pub mod trial;

pub use interface::{ATTRIBUTES, FIRST_ATTRIBUTE, Given, PICTURE, TIME};
pub use program::{Assembled, Program};
pub use source::{MOST_LETTERS, Source, missing_parameters};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub stage: Stage,
    /// Of the user's text, counted from 1.
    pub line: Option<u32>,
    pub message: String,
}

impl Stage {
    pub const BOTH: [Self; 2] = [Self::Vertex, Self::Fragment];

    fn at(self, line: u32, message: impl Into<String>) -> Mistake {
        Mistake { stage: self, line: Some(line), message: message.into() }
    }

    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { stage: self, line: None, message: message.into() }
    }
}

/// Each has 1, 3, 9 or 16 numbers: a `float`, a `vec3`, a `mat3` or a `mat4`.
pub type Uniforms = Vec<(String, Vec<f32>)>;
