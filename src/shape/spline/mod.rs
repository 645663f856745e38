//! Surfaces from control points: patches, and profiles turned on a lathe.
//!
//! A spline is written into the same graph as any formula, so it has the same grid, exact normals,
//! joins and shader.

mod basis;
mod casteljau;
mod net;
mod patches;
pub mod points;
mod settings;
mod spec;
mod surface;

pub use basis::Basis;
pub use casteljau::{Casteljau, Levels};
pub use net::Net;
pub(super) use net::NetNodes;
pub(super) use patches::joined;
pub use settings::{NetOverlay, Spline};
pub(super) use spec::{Coordinate, ParsedNet};
pub use spec::{MOST_POINTS, SplineSpec};
