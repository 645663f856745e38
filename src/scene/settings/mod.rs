//! Every setting, declared once. Controls, `--set`, scene files and messages all read these.

mod declare;
mod of_inspection;
mod of_object;
mod of_scene;
mod value;

pub(crate) use declare::groups;
pub use declare::{Group, Kind, NumberKind, Setting};
pub use of_inspection::*;
pub use of_object::*;
pub use of_scene::*;
pub use value::{AUTO, Stored, TextureChoice, Value};
