//! A mesh as it was authored, and everything that is derived from one.

mod authored;

pub use authored::{
    Attribute, Color, Faces, GridSize, Joins, Material, Mesh, NO_INDEX, Positions, Provenance,
    Shared,
};
