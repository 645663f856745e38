//! The sources that meshes come from, one folder for each kind, and what they all make.

pub mod build_progress;
mod color_formula;
mod exact_curvature;
mod formulas;
mod geometry;
pub mod implicit;
pub mod listed;
mod memo;
pub mod parametric;
mod parts;
mod progress;
mod ring;
pub mod script;
mod source;
pub mod spline;
pub mod tube;
mod variables;
mod vertex_values;

pub use color_formula::{ColorFormula, ColorSpec};
pub use formulas::{Formulas, Spec};
pub use geometry::{Extent, Geometry, OnGpu, Report};
pub use memo::Memo;
pub use parts::{Part, VERTEX_REACH};
pub use progress::Progress;
pub use ring::MOST_TRIANGLES_TO_WALK;
pub use source::{Builder, Builders, Purpose, Request, Source, Sources};
