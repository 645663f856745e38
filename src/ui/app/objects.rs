//! A mesh file that joins the scene, or takes the place of an object's mesh.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::App;
use crate::mesh::formats::Format;
use crate::scene::Action;
use crate::scene::models::Model;
use crate::ui::editor::{Editor, Intents};
use crate::ui::file_task::FileTask;

impl App {
    pub(super) fn use_mesh_file(&mut self, path: &Path, is_new: bool) -> Result<()> {
        crate::disk::length(path).with_context(|| format!("cannot read {}", path.display()))?;
        let kinds = FileTask::Mesh { is_new }.kinds();
        ensure!(Format::of_path(path).is_some(), "{}: use {kinds}", path.display());
        let mut intents = Intents::default();
        Editor::new(&self.session, None, &self.engine, &mut self.focus, &mut intents)
            .use_model(Model::File(path), is_new);
        for action in intents.actions.into_iter().chain([Action::EndGesture]) {
            self.session.apply(action)?;
        }
        Ok(())
    }
}
