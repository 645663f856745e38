//! Scene files, lessons, the catalogue of built-ins, and the session that edits one with undo.

pub mod catalogue;
mod code_file;
mod contents;
pub mod file;
pub mod hand_in;
pub mod lesson;
pub mod link;
mod open;
mod session;
pub mod statistics;
#[cfg(test)]
mod tests;

pub use code_file::{CodeFile, CodeKind, LARGEST_CODE_FILE};
pub use contents::Document;
pub use open::OpenError;
pub use session::{Action, Checkpoint, Clock, Session, Work, WorkId};
