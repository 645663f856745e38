//! A mesh as it was authored, and everything that is derived from one.

mod authored;
pub mod formats;
mod polygon;
mod transform;
mod triangles;

pub use authored::{
    Attribute, Color, Faces, GridSize, Joins, Material, Mesh, NO_INDEX, Positions, Provenance,
    Shared,
};
pub use transform::bounds;
pub use triangles::{Triangles, triangulate};
