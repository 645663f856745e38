//! Trees of boxes, to find what lies near a point, along a ray, or near something else.

mod boxes;
mod build;
mod pairs;
mod surface;

pub(super) use boxes::{BoxTree, LEAF};
pub use surface::{Hit, SurfaceTree, cast_once};
pub(super) use surface::{Ray, nearest_on_segment};
