//! The built-in sources: scene files that are embedded in the program.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use serde::Serialize;

use super::{Object, Scene, file};
use crate::words::{excerpt, nearest};

static FOLDERS: [(Kind, Dir); 2] = [
    (Kind::Shape, include_dir!("$CARGO_MANIFEST_DIR/assets/shapes")),
    (Kind::Scene, include_dir!("$CARGO_MANIFEST_DIR/assets/scenes")),
];

/// What the window opens when it is given nothing.
pub const DEFAULT: &str = "bounce";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Shape,
    Scene,
}

pub struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    pub scene: Scene,
}

impl Entry {
    /// What the gallery lists it under.
    pub fn heading(&self) -> &'static str {
        match self.kind {
            Kind::Shape => self.scene.about.section.title(),
            Kind::Scene => "Scenes",
        }
    }
}

fn files() -> impl Iterator<Item = (&'static str, Kind, &'static File<'static>)> {
    let files = FOLDERS.iter().flat_map(|(kind, folder)| folder.files().map(|file| (*kind, file)));
    files.filter_map(|(kind, file)| Some((file.path().file_stem()?.to_str()?, kind, file)))
}

/// Every built-in source, in the gallery's order.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries: Vec<_> = names().filter_map(entry).collect();
        entries.sort_by_key(|entry| (entry.kind, entry.scene.about.section, entry.name));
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
    let (mut scene, _) = parsed.unwrap_or_else(|error| panic!("a built-in file is wrong: {error}"));
    if kind == Kind::Shape {
        scene.objects[0].shape = name.to_owned();
    }
    Some(Entry { name, kind, scene })
}

/// The object of a built-in shape.
pub fn shape(name: &str) -> Result<Object, String> {
    match entry(name).filter(|entry| entry.kind == Kind::Shape) {
        Some(mut entry) => Ok(entry.scene.objects.swap_remove(0)),
        None => {
            let shapes = files().filter(|(_, kind, _)| *kind == Kind::Shape);
            let known = nearest(name, shapes.map(|(name, ..)| name)).unwrap_or_default();
            Err(format!("there is no shape `{}`; the nearest is `{known}`", excerpt(name)))
        }
    }
}
