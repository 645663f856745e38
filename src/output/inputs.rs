//! The files that a scene is made from, which nothing made from the scene may replace.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::document::CodeFile;
use crate::document::lesson::Lesson;
use crate::mesh::Mesh;
use crate::pipeline::Snapshot;
use crate::platform::disk;
use crate::scene::Scene;

#[derive(Clone, Default)]
pub struct Inputs(BTreeSet<PathBuf>);

impl Inputs {
    /// Its mesh files with their materials, its textures and its reference.
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut inputs = Self(snapshot.watched.paths().map(Path::to_owned).collect());
        for side in snapshot.sides() {
            inputs.add_scene(&side.scene);
            let listed = side.bodies.iter().filter(|body| body.geometry.recipe.is_none());
            listed.for_each(|body| inputs.add_textures(body.geometry.mesh()));
            side.reference.iter().for_each(|it| inputs.add_textures(it.geometry.mesh()));
        }
        inputs
    }

    /// Adds the scene file, and what the other steps of its lesson name.
    pub fn with_document(mut self, path: Option<&Path>, lesson: Option<&Lesson>) -> Self {
        self.0.extend(path.map(Path::to_owned));
        lesson.inspect(|lesson| lesson.for_each_scene(|scene| self.add_scene(scene)));
        self
    }

    pub fn with_code(mut self, files: &[CodeFile]) -> Self {
        self.0.extend(files.iter().map(|file| file.path.clone()));
        self
    }

    pub fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub fn add_textures(&mut self, mesh: &Mesh) {
        let textures = mesh.materials.iter().flat_map(|material| &material.texture);
        self.0.extend(textures.filter_map(|texture| texture.source.path().map(Path::to_owned)));
    }

    fn add_scene(&mut self, scene: &Scene) {
        for object in &scene.objects {
            self.0.extend(object.source().file().map(Path::to_owned));
            let texture = object.look.texture.source();
            self.0.extend(texture.and_then(|it| it.path().map(Path::to_owned)));
        }
        self.0.extend(scene.compare.is_on().then(|| scene.compare.against.to_path()));
    }

    pub fn contains(&self, path: &Path) -> bool {
        disk::is_taken(path) && self.0.iter().any(|input| disk::is_same_file(input, path))
    }

    /// Fails if writing to `output` would replace one of them.
    pub fn protect(&self, output: &Path) -> Result<()> {
        ensure!(
            !self.contains(output),
            "cannot write {}: it is one of the files that this is made from; name another file",
            output.display()
        );
        Ok(())
    }
}
