//! The built-in sources: scene files that are embedded in the program.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, File, include_dir};
use serde::Serialize;

use super::{Document, file};
use crate::order::Order;
use crate::scene::built_in;

static FOLDERS: [(Kind, &Dir); 3] = [
    (Kind::Lesson, &include_dir!("$CARGO_MANIFEST_DIR/assets/lessons")),
    (Kind::Shape, &built_in::SHAPES),
    (Kind::Scene, &include_dir!("$CARGO_MANIFEST_DIR/assets/scenes")),
];

/// What the window opens when it is given nothing.
pub const DEFAULT: &str = "bounce";
/// The heading of the lessons that have any.
pub const EXERCISES: &str = "Exercises";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Shape,
    Scene,
    Lesson,
}

pub struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    pub document: Document,
}

impl Entry {
    pub fn has_exercises(&self) -> bool {
        self.document.lesson.as_ref().is_some_and(|lesson| lesson.exercises().next().is_some())
    }

    /// What the gallery lists it under.
    pub fn heading(&self) -> &'static str {
        match self.kind {
            Kind::Shape => self.document.about().section.title(),
            Kind::Lesson if self.has_exercises() => EXERCISES,
            Kind::Lesson => "Lessons",
            Kind::Scene => "Scenes",
        }
    }
}

fn files() -> impl Iterator<Item = (&'static str, Kind, &'static File<'static>)> {
    FOLDERS.iter().flat_map(|&(kind, folder)| {
        built_in::files(folder).map(move |(name, file)| (name, kind, file))
    })
}

/// Every built-in source, in the gallery's order.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries: Vec<_> = names().filter_map(entry).collect();
        entries.order_by_key(|entry| (entry.kind, entry.document.about().section, entry.name));
        entries
    });
    &ENTRIES
}

pub fn names() -> impl Iterator<Item = &'static str> {
    files().map(|(name, ..)| name)
}

/// Reads only the file that is asked for, so that a command starts at once.
pub fn entry(name: &str) -> Option<Entry> {
    let (name, kind, file) = files().find(|(known, ..)| *known == name)?;
    let text = String::from_utf8_lossy(file.contents());
    let parsed = file::parse(file.path(), &text);
    let mut document = parsed.unwrap_or_else(|error| panic!("a built-in file is wrong: {error}"));
    built_in::embed_meshes(&mut document.scene);
    for step in document.lesson.iter_mut().flat_map(|lesson| &mut lesson.steps) {
        let mut scene = step.scene();
        built_in::embed_meshes(Arc::make_mut(&mut scene));
        step.show(scene);
    }
    if kind == Kind::Shape {
        document.scene.objects[0].shape = name.to_owned();
    }
    Some(Entry { name, kind, document })
}
