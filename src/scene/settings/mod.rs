//! Every setting, declared once. Controls, `--set`, scene files and messages all read these.

mod choices;
mod list;
mod of_inspection;
mod of_object;
mod of_refinement;
mod of_scene;
mod of_shader;
mod of_staging;
mod parse;

pub use choices::{BackColor, HeightLimit, LIKE_THE_FRONT, NO_LIMIT, TextureChoice};
pub use list::Several;
pub use of_inspection::*;
pub use of_object::*;
pub use of_refinement::*;
pub use of_scene::*;
pub use of_shader::*;
pub use of_staging::*;

pub use crate::shape::build_progress::Build;
