//! A scene or a lesson as the least TOML that holds it, with other names for its files.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::write::to_toml;
use super::{CHANGES, SOLUTION, STEPS, VERSION, read, to_text_keeping};
use crate::document::catalogue;
use crate::document::lesson::Lesson;
use crate::keys::{Key, Kind, SAME, Side, Value};
use crate::scene::Scene;
use crate::scene::table::VERSION_NAME;

/// The file that a key's value names, from `folder`.
pub fn file_named(key: &Key, value: &Value, folder: &Path) -> Option<PathBuf> {
    let setting = key.slot.setting().filter(|_| key.side == Side::Left || *value != SAME.into())?;
    let path = match (setting.admit(value, folder).ok()?, setting.kind) {
        (Value::Path(path), _) => path,
        // A source that is no built-in is looked for as a file, even with no extension.
        (Value::Text(name), Kind::Source) if catalogue::names().all(|it| it != name) => name.into(),
        _ => return None,
    };
    (!path.as_os_str().is_empty()).then_some(path)
}

/// It has none of the comments of `original`, which only saves working out the steps again.
pub fn to_bare_text<Error>(
    original: &str,
    scene: &Scene,
    lesson: Option<&Lesson>,
    mut rename: impl FnMut(&Key, &Path) -> Result<String, Error>,
) -> Result<String, Error> {
    let root = Path::new("/");
    let written = to_text_keeping(original, scene, lesson, root);
    let (top, steps) = read::keys(&written).unwrap_or_default();
    let of_steps =
        steps.into_iter().map(|step| (Some(step.parts), step.changes, step.solution.patch));
    let mut text = format!("{VERSION_NAME}={VERSION}\n");
    for (parts, keys, solution) in [(None, top, Vec::new())].into_iter().chain(of_steps) {
        let mut prefix = String::new();
        if parts.is_some() {
            writeln!(text, "[[{STEPS}]]").ok();
            prefix = format!("{CHANGES}.");
        }
        let mut entries: IndexMap<_, _> =
            parts.into_iter().flatten().map(|(name, value, _)| (name, value)).collect();
        let solved = solution.into_iter().map(|entry| (format!("{SOLUTION}."), entry));
        for (prefix, (key, value)) in
            keys.patch.into_iter().map(|entry| (prefix.clone(), entry)).chain(solved)
        {
            let name =
                file_named(&key, &value, root).map(|path| rename(&key, &path)).transpose()?;
            entries.insert(format!("{prefix}{key}"), name.map_or(value, Value::Text));
        }
        for (name, value) in entries {
            writeln!(text, "{}={}", toml_edit::Key::new(name), to_toml(value, root)).ok();
        }
    }
    Ok(text)
}
