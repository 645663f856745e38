//! Scene files: a scene's keys as TOML, with paths relative to the file.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf, absolute};

use toml::de::{DeTable, DeValue};

use super::keys::REMOVED;
use super::settings::SHAPE;
use super::{Object, Patch, Problem, Scene, Value, catalogue};
use crate::disk;

pub const VERSION: u32 = 1;

/// The line, counted from 1, on which a file sets each of its keys.
pub type Lines = HashMap<String, usize>;

#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct Error {
    pub file: String,
    pub line: usize,
    pub cause: String,
}

/// The keys of one file, as they are met.
struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    patch: Patch,
    lines: Lines,
}

impl Reader<'_> {
    fn line_at(&self, byte: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..byte]).count() + 1
    }

    fn error(&self, line: usize, cause: impl ToString) -> Error {
        Error { file: self.path.display().to_string(), line, cause: cause.to_string() }
    }

    fn flatten(&mut self, prefix: &str, table: &DeTable) -> Result<(), Error> {
        for (name, value) in table {
            let key = format!("{prefix}{name}");
            if let DeValue::Table(inner) = value.get_ref() {
                self.flatten(&format!("{key}."), inner)?;
                continue;
            }
            let line = self.line_at(name.span().start);
            let unfit =
                || self.error(line, format!("{key}: use a number, true, false or quoted text"));
            self.patch.push((key.clone(), plain(value.get_ref()).ok_or_else(unfit)?));
            self.lines.insert(key, line);
        }
        Ok(())
    }

    fn take_version(&mut self) -> Result<(), Error> {
        let place = self.patch.iter().position(|(key, _)| key == "version");
        match place.map(|place| self.patch.remove(place).1) {
            Some(version) if version == Value::Number(VERSION.into()) => Ok(()),
            Some(version) => Err(self.error(
                self.lines["version"],
                format!("this is version {version}, and this Chalkmesh reads version {VERSION}"),
            )),
            None => Err(self.error(1, format!("a scene file starts with `version = {VERSION}`"))),
        }
    }
}

fn plain(value: &DeValue) -> Option<Value> {
    Some(match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Boolean(on) => Value::Switch(*on),
        DeValue::Float(number) => Value::Number(number.as_str().parse().ok()?),
        DeValue::Integer(number) => {
            Value::Number(i64::from_str_radix(number.as_str(), number.radix()).ok()? as f64)
        }
        // `[0, 1, 0]` is how many people would write `"0; 1; 0"`.
        DeValue::Array(items) => {
            let words = items.iter().map(|item| Some(plain(item.get_ref())?.to_string()));
            Value::Text(words.collect::<Option<Vec<_>>>()?.join("; "))
        }
        DeValue::Datetime(_) | DeValue::Table(_) => return None,
    })
}

/// The scene in the text of the file at `path`.
pub fn parse(path: &Path, text: &str) -> Result<(Scene, Lines), Error> {
    let mut reader = Reader { path, text, patch: Patch::new(), lines: Lines::new() };
    let table = DeTable::parse(text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start.min(text.len()));
        reader.error(reader.line_at(start), error.message())
    })?;
    reader.flatten("", table.get_ref())?;
    reader.take_version()?;
    let folder = path.parent().unwrap_or(path);
    let at_its_line = |problem: Problem| {
        reader.error(reader.lines.get(&problem.key).copied().unwrap_or(1), problem)
    };
    let scene = Scene::default().with_from(&reader.patch, folder).map_err(at_its_line)?;
    if scene.objects.is_empty() {
        return Err(reader.error(1, "there is no object; give a `shape` or a `mesh.file`"));
    }
    Ok((scene, reader.lines))
}

pub fn save(scene: &Scene, path: &Path) -> io::Result<()> {
    let folder = absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    disk::replace(path, |out| out.write_all(to_text(scene, &folder).as_bytes()))
}

/// A scene as the text of a file in `folder`.
pub fn to_text(scene: &Scene, folder: &Path) -> String {
    let mut entries = super::patch("version", f64::from(VERSION));
    entries.extend(differences(scene.own_entries(), &Scene::default().own_entries()));
    for object in &scene.objects {
        let is_alone = scene.objects.len() == 1 && object.name == super::keys::FIRST_OBJECT;
        let prefix = if is_alone { String::new() } else { format!("object.{}.", object.name) };
        let prefixed = |(key, value)| (format!("{prefix}{key}"), value);
        entries.extend(object_entries(object).into_iter().map(prefixed));
    }
    let mut root = toml::Table::new();
    for (key, value) in entries {
        insert(&mut root, &key, to_toml(value, folder));
    }
    root.to_string()
}

fn differences(mut entries: Patch, from: &Patch) -> Patch {
    entries.retain(|entry| !from.contains(entry));
    entries
}

/// What turns an object's built-in shape into the object. Its formulas, parameters and counts are
/// always there, since they are what a person opens the file to edit.
fn object_entries(object: &Object) -> Patch {
    let base = catalogue::shape(&object.shape).ok();
    let mut entries =
        Patch::from_iter(base.as_ref().map(|_| (SHAPE.key.into(), object.shape.clone().into())));
    let mut base = base.unwrap_or_default();
    base.parameters.retain(|name, _| {
        let kept = object.parameters.contains_key(name);
        entries.extend((!kept).then(|| (format!("param.{name}"), REMOVED.into())));
        kept
    });
    for name in object.parameters.keys() {
        base.parameters.entry(name.clone()).or_default();
    }
    let (own, mut implied) = (object.entries(), base.entries());
    let is_gone = |key: &String| own.iter().all(|(other, _)| other != key);
    let gone = implied.iter().filter(|(key, _)| is_gone(key));
    entries.extend(gone.map(|(key, _)| (key.clone(), REMOVED.into())));
    implied.retain(|(key, _)| {
        let is_count =
            object.has_formulas() && ["grid.rows", "grid.columns"].contains(&key.as_str());
        !is_count && !["formula.", "term.", "param."].iter().any(|table| key.starts_with(table))
    });
    entries.extend(differences(own, &implied));
    entries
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
        Value::Path(path) => {
            let path = relative(&path, folder).display().to_string();
            path.replace(std::path::MAIN_SEPARATOR, "/").into()
        }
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
