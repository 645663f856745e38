//! Text to an expression graph, and from that graph derivatives, CPU values and GLSL.
//!
//! Text becomes tokens, then a syntax tree, then nodes of a [`Graph`]. Trees and graphs are
//! arenas in which operands come first, so only the parser recurses.

mod code;
mod definitions;
mod derivative;
mod equation;
mod error;
mod foreign;
mod functions;
pub(crate) mod glsl;
mod graph;
mod graph_bounds;
mod interval;
mod javascript;
mod lower;
mod math;
mod names;
mod node;
mod noise;
mod ops;
mod parser;
mod phase;
mod plain_text;
mod scalar;
mod separation;
mod signature;
mod sum;
mod syntax;
mod tape;
#[cfg(test)]
pub(crate) mod tests;
mod tokens;
mod tuple;
mod vectors;
mod warning;
mod written;

pub(crate) use code::Code;
pub(crate) use definitions::Definitions;
pub use equation::{AXES, is_equation, may_mention};
pub use error::Error;
pub use functions::{Function, functions};
pub(crate) use graph::{Graph, Uses};
pub(crate) use interval::Interval;
pub(crate) use javascript::JavaScript;
pub(crate) use lower::Value;
pub(crate) use math::atan2;
pub use names::{canonical_name, check_name};
pub(crate) use node::{Id, Node};
pub(crate) use ops::{Binary, Unary, fits_f32};
pub(crate) use parser::{Meaning, Vocabulary, mentions, parse};
pub use scalar::Scalar;
pub use signature::Signature;
pub(crate) use syntax::{Infix, Syntax};
pub(crate) use tape::{LANES, Lanes, Role, Tape};
pub(crate) use tokens::may_have_sum;
pub use tuple::coordinates;
pub use warning::Warning;

/// The most characters in a formula.
pub const MAX_LENGTH: usize = 10_000;

/// The most levels of brackets, calls or powers in a formula.
pub const MAX_DEPTH: usize = 200;

/// The most arguments of a function of the user's.
pub const MAX_ARGUMENTS: usize = 64;

/// The most terms in a sum.
pub const MAX_TERMS: usize = 10_000;

/// The most operations that the calls and sums in one surface's formulas expand to.
pub const MAX_EXPANDED: usize = 100_000;
