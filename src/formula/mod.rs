//! Text to an expression graph, and from that graph derivatives, CPU values and GLSL.
//!
//! Text becomes tokens, then a [`Syntax`] tree, then nodes of a [`Graph`]. Trees and graphs are
//! arenas in which operands come first, so only the parser recurses.

mod derivative;
mod error;
mod functions;
pub(crate) mod glsl;
mod graph;
mod lower;
mod math;
mod names;
mod ops;
mod parser;
mod phase;
mod scalar;
mod syntax;
mod tape;
#[cfg(test)]
pub(crate) mod tests;
mod tokens;

pub use error::Error;
pub use functions::{Function, functions};
pub(crate) use graph::{Graph, Id, Node};
pub(crate) use lower::Value;
pub use names::{canonical_name, check_name};
pub(crate) use ops::fits_f32;
pub(crate) use parser::parse;
pub use scalar::Scalar;
pub(crate) use syntax::Syntax;
pub(crate) use tape::{LANES, Lanes, Role, Tape};

/// The most characters in a formula.
pub const MAX_LENGTH: usize = 10_000;

/// The most levels of brackets, calls or powers in a formula.
pub const MAX_DEPTH: usize = 200;
