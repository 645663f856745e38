//! Writes a scene or a lesson as short TOML that a person can edit.

use std::io;
use std::path::{Path, PathBuf, absolute};

use super::{CHANGES, STEPS, VERSION};
use crate::disk;
use crate::scene::lesson::{Lesson, Step};
use crate::scene::{Patch, Scene, Value, patch};

/// Writes the lesson if there is one, and otherwise the scene.
pub fn save(scene: &Scene, lesson: Option<&Lesson>, path: &Path) -> io::Result<()> {
    let folder = absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    disk::replace(path, |out| out.write_all(to_text(scene, lesson, &folder).as_bytes()))
}

/// The text of a file in `folder`.
pub fn to_text(scene: &Scene, lesson: Option<&Lesson>, folder: &Path) -> String {
    // A lesson has one title, whichever shapes its steps were made from.
    let titled = |step: &Step| Scene {
        about: lesson.map(|lesson| lesson.about.clone()).unwrap_or_default(),
        ..Scene::clone(&step.scene)
    };
    let steps = lesson.map_or(&[][..], |lesson| &lesson.steps);
    let mut before = steps.first().map_or_else(|| scene.clone(), titled);
    let mut root = table(
        [patch("version", f64::from(VERSION)), Scene::default().changes_to(&before)].concat(),
        folder,
    );
    let mut tables = Vec::new();
    for step in steps {
        let scene = titled(step);
        let changes = before
            .changes_to(&scene)
            .into_iter()
            .map(|(key, value)| (format!("{CHANGES}.{key}"), value));
        let mut written = table(step.entries().into_iter().chain(changes).collect(), folder);
        for (key, names) in [("controls", &step.controls), ("statistics", &step.statistics)] {
            written.extend((!names.is_empty()).then(|| (key.to_owned(), names.clone().into())));
        }
        tables.push(written);
        before = scene;
    }
    root.extend((!tables.is_empty()).then(|| (STEPS.to_owned(), tables.into())));
    root.to_string()
}

fn table(entries: Patch, folder: &Path) -> toml::Table {
    let mut table = toml::Table::new();
    entries.into_iter().for_each(|(key, value)| insert(&mut table, &key, to_toml(value, folder)));
    table
}

fn insert(table: &mut toml::Table, key: &str, value: toml::Value) {
    let Some((name, rest)) = key.split_once('.') else {
        table.insert(key.to_owned(), value);
        return;
    };
    if let toml::Value::Table(inner) = table.entry(name).or_insert(toml::Table::new().into()) {
        insert(inner, rest, value);
    }
}

fn to_toml(value: Value, folder: &Path) -> toml::Value {
    match value {
        Value::Switch(on) => on.into(),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).into()
        }
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        // Forward slashes work on every system.
        Value::Path(path) => relative(&path, folder)
            .display()
            .to_string()
            .replace(std::path::MAIN_SEPARATOR, "/")
            .into(),
    }
}

fn relative(path: &Path, folder: &Path) -> PathBuf {
    if path.as_os_str().is_empty() {
        return PathBuf::new();
    }
    let real = |path: &Path| dunce::canonicalize(path).or_else(|_| absolute(path)).ok();
    let path = real(path).unwrap_or_else(|| path.to_owned());
    real(folder).and_then(|folder| pathdiff::diff_paths(&path, folder)).unwrap_or(path)
}
