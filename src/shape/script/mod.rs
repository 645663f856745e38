//! A mesh that a loop in JavaScript makes.

use std::sync::Arc;

use super::{Builder, Geometry, Request, Source};
use crate::keys::{Group, Kind, Language, Problem, Setting, Slot, settings};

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
}

#[derive(Default)]
pub struct Runner;

impl Builder for Runner {
    fn build(&mut self, request: &Request, problems: &mut Vec<Problem>) -> Option<Arc<Geometry>> {
        problems.push(Problem::new(request.key(Script::CODE), "loops do not run yet").at_line(1));
        None
    }

    fn last(&self) -> Option<Arc<Geometry>> {
        None
    }
}
