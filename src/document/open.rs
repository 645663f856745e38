//! Opens what a user names: a built-in, a link, a web page, a scene file, a mesh file or code.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lesson::Lesson;
use super::{CodeFile, CodeKind, Document, catalogue, file, link};
use crate::formats::{Format, linked};
use crate::keys::{Key, Problem, Value};
use crate::platform::disk;
use crate::scene::settings::{About, TextureChoice};
use crate::scene::{Object, Scene};
use crate::words::nearest;

/// Far above any scene that a person or the program writes, pasted meshes included.
const LARGEST_SCENE_FILE: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("`{name}` is neither a file nor a built-in name; the nearest is `{known}`")]
    UnknownName { name: String, known: String },
    #[error("{}: this kind of file cannot be opened; use .toml, .html, .js, .vert, .frag or .{}", .0.display(), Format::EXTENSIONS.join(", ."))]
    UnknownKind(PathBuf),
    #[error("{}: it is past the limit of 256 MiB for a scene file", .0.display())]
    TooLarge(PathBuf),
    #[error("{}: this is no loop or shader; use a .js, .vert or .frag file", .0.display())]
    NoCode(PathBuf),
    #[error("{}: it is past the limit of 1 MB for a loop or a shader", .0.display())]
    TooMuchCode(PathBuf),
    #[error("{}: this is not text; save the code as UTF-8", .0.display())]
    NoText(PathBuf),
    #[error("{}: {}", .0.display(), .1)]
    Sliders(PathBuf, String),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Mistake(#[from] file::Error),
    #[error("{}: {cause}", path.display())]
    HandIn { path: PathBuf, cause: String },
    #[error(transparent)]
    Link(#[from] link::Error),
    #[error("{}: {cause}", path.display())]
    Page { path: PathBuf, cause: link::Error },
    #[error(
        "{0}: a link has its scene after a `#`, and Chalkmesh downloads nothing; save the file, and open that"
    )]
    NoFragment(String),
}

impl Document {
    /// A mesh file is only named here. The pipeline reads it, which the window does on a worker.
    pub fn open(source: &Path) -> Result<Self, OpenError> {
        Self::open_with(source, file::parse_received)
    }

    /// A draft is the user's own work, so it may name any file.
    pub fn open_draft(path: &Path) -> Result<Self, OpenError> {
        Self::open_with(path, file::parse)
    }

    fn open_with(
        source: &Path,
        parse: fn(&Path, &str) -> Result<Self, file::Error>,
    ) -> Result<Self, OpenError> {
        let name = source.to_string_lossy();
        if let Some(entry) = catalogue::entry(&name) {
            return Ok(entry.document);
        }
        if link::is_link(&name) && !disk::exists(source) {
            if name.contains("://") && !name.contains('#') && !name.contains("%23") {
                return Err(OpenError::NoFragment(name.into_owned()));
            }
            return Ok(link::open(&name)?.document);
        }
        let unreadable = |cause| OpenError::Unreadable { path: source.to_owned(), cause };
        let length = match disk::length(source) {
            Ok(length) => length,
            Err(_) if source.extension().is_none() && !disk::exists(source) => {
                let known = nearest(&name, catalogue::names()).unwrap_or_default().to_owned();
                return Err(OpenError::UnknownName { name: name.into_owned(), known });
            }
            Err(cause) => return Err(unreadable(cause)),
        };
        if !disk::has_extension(source, "toml")
            && let Some(opened) = Self::of_link_in(source)
        {
            return opened.map_err(|cause| OpenError::Page { path: source.to_owned(), cause });
        }
        if Format::of_path(source).is_some() {
            let title = source.file_name().unwrap_or_default().to_string_lossy();
            return Ok(Self::of_mesh(&title, |object| {
                object.sources.listed.file = source.to_owned()
            }));
        }
        if CodeFile::is_one(source) {
            return Self::of_code(CodeFile::read(source)?);
        }
        if link::page::is_page(source) {
            let opened = link::page::read(source).map(|opened| opened.document);
            return opened.map_err(|cause| OpenError::Page { path: source.to_owned(), cause });
        }
        if !disk::has_extension(source, "toml") {
            return Err(OpenError::UnknownKind(source.to_owned()));
        }
        if length > LARGEST_SCENE_FILE {
            return Err(OpenError::TooLarge(source.to_owned()));
        }
        let text: Arc<str> = disk::decode(&disk::read(source).map_err(unreadable)?).into();
        if file::hand_in::is_hand_in(&text) {
            let opened = Self::of_hand_in(&text);
            return opened.map_err(|cause| OpenError::HandIn { path: source.to_owned(), cause });
        }
        let parsed = match linked::pack_around(source) {
            Some(_) => file::parse_confined(source, &text, &linked::is_plain_path)?,
            None => parse(source, &text)?,
        };
        Ok(Self { path: Some(source.to_owned()), text: Some(text), ..parsed })
    }

    /// At a lesson's step, counted from 1.
    pub fn at_step(self, step: usize) -> Result<Self, String> {
        let lesson = self.lesson.ok_or("this is not a lesson, so it has no steps")?;
        if !(1..=lesson.steps.len()).contains(&step) {
            return Err(format!(
                "there is no step {step}; this lesson has steps 1 to {}",
                lesson.steps.len()
            ));
        }
        let Self { scene, lesson, lines, .. } =
            Lesson { place: step - 1, shows_solution: false, ..lesson }.into();
        Ok(Self { scene, lesson, lines, ..self }.showing_its_answer())
    }

    /// The time at which its link, or else its lesson's step, holds the clock.
    pub fn held_time(&self) -> Option<f64> {
        self.time.or_else(|| self.lesson.as_ref()?.step().script.time)
    }

    pub fn about(&self) -> &About {
        self.lesson.as_ref().map_or(&self.scene.about, |lesson| &lesson.about)
    }

    /// Printed buffers, or `v` and `f` lines.
    pub fn of_pasted(text: &str) -> Self {
        Self {
            is_stored: false,
            ..Self::of_mesh("Pasted mesh", |object| object.sources.listed.text = text.to_owned())
        }
    }

    /// A shader by itself is given the shape `grid`.
    fn of_code(code: CodeFile) -> Result<Self, OpenError> {
        let mut document = match code.kind {
            CodeKind::Loop => Self::of_mesh("", |_| ()),
            _ => Self::open(Path::new("grid"))?,
        };
        document.scene.about = About { title: code.name(), ..About::default() };
        document
            .set(&code.counts())
            .map_err(|it| OpenError::Sliders(code.path.clone(), it.message))?;
        document.add_code(code)?;
        Ok(document)
    }

    /// Gives the first object a loop or a shader, in place of any that it has.
    pub fn add_code(&mut self, code: CodeFile) -> Result<(), OpenError> {
        let changes = code.changes_to(&self.scene.objects[0]);
        self.set(&changes)
            .map_err(|problem| OpenError::Sliders(code.path.clone(), problem.message))?;
        self.code_files.retain(|other| other.kind != code.kind);
        self.code_files.push(code);
        Ok(())
    }

    fn of_mesh(title: &str, give_source: impl FnOnce(&mut Object)) -> Self {
        let name = crate::scene::patch::FIRST_OBJECT.to_owned();
        let mut object = Object { name, ..Object::default() };
        object.look.texture = TextureChoice::Material;
        give_source(&mut object);
        let mut scene = Scene { objects: vec![object], ..Scene::default() };
        scene.about.title = title.to_owned();
        scene.into()
    }

    /// Applies `--set`. The file's lines no longer speak for the keys that it changes.
    pub fn set(&mut self, patch: &[(Key, Value)]) -> Result<(), Problem> {
        self.scene = self.scene.with(patch)?;
        self.lines.retain(|key, _| patch.iter().all(|(changed, _)| changed != key));
        Ok(())
    }

    /// A problem's message, after the file and line of its key where those are known.
    pub fn locate(&self, problem: &Problem) -> String {
        let in_full = Key {
            object: problem.key.object.clone().or_else(|| Some(self.scene.objects[0].name.clone())),
            ..problem.key.clone()
        };
        // A loop's messages have its name already.
        let is_its_shader = |file: &&CodeFile| {
            file.kind != CodeKind::Loop
                && problem.key.slot.is(file.kind.setting())
                && self.scene.get(&problem.key) == Some(file.text.as_str().into())
        };
        match (&self.path, self.lines.get(&problem.key).or(self.lines.get(&in_full))) {
            (Some(path), Some(line)) => format!("{}:{line}: {problem}", path.display()),
            _ => match self.code_files.iter().find(is_its_shader) {
                Some(file) => format!("{}: {problem}", file.path.display()),
                None => problem.to_string(),
            },
        }
    }
}
