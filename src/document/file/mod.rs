//! Scene and lesson files: keys as TOML, with paths relative to the file.

mod bare;
pub mod hand_in;
mod keys;
mod read;
mod section;
mod steps;
mod write;

pub(super) use bare::{file_named, to_bare_text};
pub use keys::Lines;
pub use read::{Error, parse, parse_received};
pub(super) use read::{confine, parse_confined};
pub(super) use steps::StepInFile;
pub use write::{save, to_text, to_text_keeping};

pub const VERSION: u32 = 1;

/// The array of tables that holds a lesson's steps, and each step's table of changes.
const STEPS: &str = "step";
const CHANGES: &str = "set";
/// An exercise's table of the changes that solve it.
const SOLUTION: &str = "solution";
