//! A mesh as it was authored, and everything that is derived from one.

mod analysis;
mod authored;
mod bounds;
pub(crate) mod colors;
pub(crate) mod creases;
pub mod curvature;
mod draw;
pub mod edge_edits;
pub mod editable_mesh;
mod half_edges;
mod lines;
pub(crate) mod lists;
pub(crate) mod merge;
mod normals;
pub(crate) mod one_ring;
pub mod operations;
mod partition;
pub(crate) mod polygon;
mod recut;
pub(crate) mod sets;
mod statistics;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod topology;
mod transform;
pub mod tree;
pub(crate) mod triangles;
mod uv_stretch;
mod valences;
pub(crate) mod weld;
pub(crate) mod welded_triangles;

pub use analysis::{Analysis, Analyzer};
pub use authored::{
    Attribute, Color, Faces, GridSize, Joins, Material, MaterialTexture, Mesh, NO_INDEX, Positions,
    Provenance, Shared, line_place,
};
pub use bounds::bounds;
pub use draw::{DrawBuffers, draw_buffers, projected_from_the_front};
pub use half_edges::{Defect, HalfEdges, Sector, Split};
pub use lines::{edge_pairs, polygon_sides};
pub(crate) use lists::marked;
pub use merge::merge;
pub use normals::{Weighting, summed_normals};
pub use partition::reach_of;
pub(crate) use sets::Sets;
pub use statistics::{Statistics, index_bits};
pub use topology::{Topology, topology};
pub(crate) use transform::{cofactors, fits_single};
pub use triangles::{Triangles, triangulate};
pub use uv_stretch::uv_stretch;
pub use valences::{Irregularity, Valences};
pub use weld::{Points, weld};
pub use welded_triangles::Triangle;
