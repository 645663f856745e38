//! Opens what a user names: a built-in, a scene file or a mesh file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::file::{self, Lines};
use super::settings::TextureChoice;
use super::{Object, Problem, Scene, catalogue};
use crate::disk;
use crate::mesh::formats::Format;
use crate::words::nearest;

/// Far above any scene that a person or the program writes, pasted meshes included.
const LARGEST_SCENE_FILE: u64 = 256 << 20;

/// A scene, and the scene file that it came from, if any.
#[derive(Clone, Debug)]
pub struct Document {
    pub scene: Scene,
    pub path: Option<PathBuf>,
    lines: Lines,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("`{name}` is neither a file nor a built-in name; the nearest is `{known}`")]
    UnknownName { name: String, known: String },
    #[error("{}: this kind of file cannot be opened; use .toml or .{}", .0.display(), Format::EXTENSIONS.join(", ."))]
    UnknownKind(PathBuf),
    #[error("{}: it is past the limit of 256 MiB for a scene file", .0.display())]
    TooLarge(PathBuf),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Mistake(#[from] file::Error),
}

impl From<Scene> for Document {
    fn from(scene: Scene) -> Self {
        Self { scene, path: None, lines: Lines::new() }
    }
}

impl Document {
    /// A mesh file is only named here. The pipeline reads it, which the window does on a worker.
    pub fn open(source: &Path) -> Result<Self, OpenError> {
        let name = source.to_string_lossy();
        if let Some(entry) = catalogue::entry(&name) {
            return Ok(entry.scene.into());
        }
        let unreadable = |cause| OpenError::Unreadable { path: source.to_owned(), cause };
        let length = match fs::metadata(source) {
            Ok(metadata) => metadata.len(),
            Err(_) if source.extension().is_none() => {
                let known = nearest(&name, catalogue::names()).unwrap_or_default().to_owned();
                return Err(OpenError::UnknownName { name: name.into_owned(), known });
            }
            Err(cause) => return Err(unreadable(cause)),
        };
        if Format::of_path(source).is_some() {
            let title = source.file_name().unwrap_or_default().to_string_lossy();
            return Ok(Self::of_mesh(&title, |object| object.listed.file = source.to_owned()));
        }
        if !disk::has_extension(source, "toml") {
            return Err(OpenError::UnknownKind(source.to_owned()));
        }
        if length > LARGEST_SCENE_FILE {
            return Err(OpenError::TooLarge(source.to_owned()));
        }
        let bytes = fs::read(source).map_err(unreadable)?;
        let (scene, lines) = file::parse(source, &disk::decode(&bytes))?;
        Ok(Self { scene, path: Some(source.to_owned()), lines })
    }

    /// Printed buffers, or `v` and `f` lines.
    pub fn of_pasted(text: &str) -> Self {
        Self::of_mesh("Pasted mesh", |object| object.listed.text = text.to_owned())
    }

    fn of_mesh(title: &str, give_origin: impl FnOnce(&mut Object)) -> Self {
        let name = super::keys::FIRST_OBJECT.to_owned();
        let mut object = Object { name, ..Object::default() };
        object.look.texture = TextureChoice::Material;
        give_origin(&mut object);
        let mut scene = Scene { objects: vec![object], ..Scene::default() };
        scene.about.title = title.to_owned();
        scene.into()
    }

    /// Applies `--set`. The file's lines no longer speak for the keys that it changes.
    pub fn set(&mut self, patch: &[(String, super::Value)]) -> Result<(), Problem> {
        self.scene = self.scene.with(patch)?;
        self.lines.retain(|key, _| patch.iter().all(|(changed, _)| changed != key));
        Ok(())
    }

    /// A problem's message, after the file and line of its key where those are known.
    pub fn locate(&self, problem: &Problem) -> String {
        let in_full = format!("object.{}.{}", self.scene.objects[0].name, problem.key);
        match (&self.path, self.lines.get(&problem.key).or(self.lines.get(&in_full))) {
            (Some(path), Some(line)) => format!("{}:{line}: {problem}", path.display()),
            _ => problem.to_string(),
        }
    }
}
