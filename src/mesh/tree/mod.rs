//! Trees of boxes, to find what lies near a point, along a ray, or near something else.

mod boxes;
mod build;
mod pairs;
mod segment;
mod surface;

pub(crate) use boxes::{BoxTree, Hierarchy, LEAF};
pub(crate) use pairs::{LanePairs, LeafBoxes};
pub use surface::{Hit, SurfaceTree, cast_once};
pub(crate) use surface::{nearest_on_segment, nearest_weights};
