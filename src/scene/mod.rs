//! What is shown, as plain data: its objects and settings, and the patches that change it.

mod as_code;
pub mod built_in;
mod contents;
pub mod faults;
mod hierarchy;
mod object;
pub mod patch;
pub mod reflection;
pub mod settings;
pub mod table;

pub use contents::Scene;
pub use hierarchy::Hierarchy;
pub use object::Object;
pub use patch::MOST_OBJECTS;
