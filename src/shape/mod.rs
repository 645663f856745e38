//! Samples formulas on a grid, or as strips, to make a mesh.

mod program;

pub use program::{Pin, SurfaceProgram};
