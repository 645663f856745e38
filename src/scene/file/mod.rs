//! Scene and lesson files: keys as TOML, with paths relative to the file.

mod read;
mod write;

pub use read::{Error, Lines, parse};
pub use write::{save, to_text};

pub const VERSION: u32 = 1;

/// The array of tables that holds a lesson's steps, and each step's table of changes.
const STEPS: &str = "step";
const CHANGES: &str = "set";
