//! A graph as GLSL.

mod helpers;
mod identifiers;
mod writer;

pub use helpers::HELPERS;
pub use identifiers::Identifiers;
pub use writer::{Writer, finite_f32};
