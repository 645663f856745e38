//! A mesh that a loop in JavaScript makes.

mod assembly;
mod colors;
#[cfg_attr(target_arch = "wasm32", path = "fetched_engine.rs")]
mod engine;
mod job;
mod limits;
mod recipe;
mod replay;
mod runner;
mod sweep;
mod syntax_errors;
#[cfg(test)]
mod tests;
mod wording;

use super::Source;
use crate::keys::{Group, Kind, Language, Setting, Slot, settings};

pub use limits::{LONGEST_CODE, TIME_FOR_SCENE};
pub use recipe::{Inputs, Recipe};
pub use runner::Runner;

settings! {
    /// A loop that fills the buffers.
    pub struct Script [GOES_WITH_MESH, AUTHORED] {
        /// JavaScript that fills `positions`, `normals`, `uvs`, `colors` and `indices`.
        "mesh.script" [MAKES_OBJECT, NO_CONTROL] => code: String = String::new(), Setting::new("Loop", Kind::Code(Language::JavaScript));
        /// What messages call the loop, such as the name of the file that it came from.
        "mesh.script_name" [NO_CONTROL] => name: String = String::new(), Setting::new("Name of the loop", Kind::Text);
    }
}

impl Source for Script {
    fn is_given(&self) -> bool {
        !self.code.is_empty()
    }

    fn groups(&self) -> Vec<&dyn Group> {
        vec![self]
    }

    fn groups_mut(&mut self) -> Vec<&mut dyn Group> {
        vec![self]
    }

    fn size(&self) -> (Slot, Option<usize>) {
        (Self::CODE.into(), None)
    }

    fn script(&self) -> Option<&Script> {
        Some(self)
    }
}
