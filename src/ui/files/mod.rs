//! Choosing a file, and keeping unsaved work.

pub mod autosave;
pub mod dialog;
pub mod kept_answers;
mod loop_length;
pub mod mistakes;
pub mod naming;
mod printing;
pub mod task;
