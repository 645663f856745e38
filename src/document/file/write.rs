//! Writes a scene or a lesson as short TOML that a person can edit, or changes what a person wrote
//! no more than it must.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::section::{self, Section};
use super::{CHANGES, SOLUTION, VERSION, read};
use crate::document::lesson::{Lesson, Script, Step};
use crate::keys::{Declared, Group, Key, Patch, SAME, Side, Value};
use crate::platform::{IS_BROWSER, disk};
use crate::scene::settings::{About, NAME};
use crate::scene::table::VERSION_NAME;
use crate::scene::{Object, Scene};
use crate::shape::parametric::Grid;

/// Writes the lesson if there is one, and otherwise the scene. `original` is the text that it was
/// read from. Gives the text that it wrote.
pub fn save(
    scene: &Scene,
    lesson: Option<&Lesson>,
    original: Option<&str>,
    path: &Path,
) -> io::Result<String> {
    let folder = disk::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    let entries = scene.objects.iter().flat_map(Object::entries).chain(scene.own_entries());
    for (_, value) in entries {
        if let Value::Path(file) = value
            && relative(&file, &folder).to_str().is_none()
        {
            let file = file.display();
            let cause = format!("a scene file cannot name {file}, which is not UTF-8; rename it");
            return Err(io::Error::other(cause));
        }
    }
    let text = to_text_keeping(original.unwrap_or_default(), scene, lesson, &folder);
    disk::replace(path, |out| out.write_all(text.as_bytes()))?;
    Ok(text)
}

/// The text of a file in `folder`.
pub fn to_text(scene: &Scene, lesson: Option<&Lesson>, folder: &Path) -> String {
    to_text_keeping("", scene, lesson, folder)
}

/// As [`to_text`], with the comments, the order and the spellings of the text that it was read from.
pub fn to_text_keeping(
    original: &str,
    scene: &Scene,
    lesson: Option<&Lesson>,
    folder: &Path,
) -> String {
    let (section, old_steps, end) = section::split(original);
    let mut writer = Writer { section, prefix: String::new(), folder };
    writer.section.set(VERSION_NAME, i64::from(VERSION).into());
    let steps = lesson.map_or(&[][..], |lesson| &lesson.steps);
    let old_top = steps.iter().find_map(Step::source).filter(|_| !old_steps.is_empty());
    let mut top = match (old_top, steps.first()) {
        (Some(source), _) => source.top().clone(),
        (None, Some(first)) => Arc::unwrap_or_clone(first.scene()),
        (None, None) => scene.clone(),
    };
    // A lesson has one title, whichever shapes its steps were made from.
    top.about = lesson.map_or(top.about, |lesson| lesson.about.clone());
    writer.bring_up_to_date(&Scene::default(), &top);
    let mut text = writer.section.to_string();

    writer.prefix = format!("{CHANGES}.");
    // The last scene that was made is held, so that the next is made from it.
    let (top, mut _held) = (Arc::new(top), None);
    for (place, step) in steps.iter().enumerate() {
        let previous = place.checked_sub(1).map(|place| &steps[place]);
        let old = step.source().and_then(|source| old_steps.get(source.place));
        writer.section = old.cloned().unwrap_or_else(Section::step);
        writer.write_script(step);
        if old.is_none() || !is_as_read(step, previous) || writer.may_mean_otherwise() {
            let before = previous.map_or_else(|| top.clone(), Step::scene);
            let wanted = _held.insert(step.scene());
            writer.bring_up_to_date(&without_unused_bounds(before), wanted);
        }
        writer.write_solution(&step.solution);
        text += &writer.section.to_string();
    }
    text += &end;
    match original.contains("\r\n") {
        true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => text,
    }
}

fn without_unused_bounds(scene: Arc<Scene>) -> Scene {
    let mut scene = Arc::unwrap_or_clone(scene);
    for object in &mut scene.objects {
        object.sources.parametric.drop_unused_formulas();
    }
    scene
}

/// Whether a step's scene, and the one before it, are still those of its file.
fn is_as_read(step: &Step, previous: Option<&Step>) -> bool {
    step.unchanged_source().is_some_and(|source| match previous {
        Some(previous) => previous.unchanged_source().is_some_and(|it| source.follows(it)),
        None => source.place == 0,
    })
}

struct Writer<'a> {
    section: Section,
    /// What goes before a setting's key in this section.
    prefix: String,
    folder: &'a Path,
}

impl Writer<'_> {
    fn is_step(&self) -> bool {
        !self.prefix.is_empty()
    }

    /// The section's settings and a step's other parts, as they would now be read.
    fn read_back(&self) -> (Patch, Vec<super::keys::Part>) {
        let (top, mut steps) = read::keys(&self.section.to_string()).unwrap_or_default();
        steps.pop().map_or((top.patch, Vec::new()), |step| (step.changes.patch, step.parts))
    }

    fn set(&mut self, key: &Key, value: Value) {
        self.section.set(&format!("{}{key}", self.prefix), to_toml(value, self.folder));
    }

    fn remove(&mut self, key: &Key) {
        self.section.remove(&format!("{}{key}", self.prefix));
    }

    /// A path depends on the folder. A variable's name brings back the bounds that it once had,
    /// which a file that was rewritten may lack.
    fn may_mean_otherwise(&self) -> bool {
        let is_doubtful = |(key, value): &(Key, Value)| {
            key.slot.is_among(&[Grid::ROW_VARIABLE, Grid::COLUMN_VARIABLE])
                || matches!(self.admitted(key, value), Value::Path(_))
        };
        self.read_back().0.iter().any(is_doubtful)
    }

    fn admitted(&self, key: &Key, value: &Value) -> Value {
        let setting =
            key.slot.setting().filter(|_| key.side == Side::Left || *value != SAME.into());
        setting.and_then(|setting| setting.admit(value, self.folder).ok()).unwrap_or(value.clone())
    }

    fn write_script(&mut self, step: &Step) {
        let (written, usual) = (self.read_back().1, Script::default());
        let old =
            |key: &str| written.iter().find(|(old, ..)| old == key).map(|(_, value, _)| value);
        for setting in Script::ALL {
            let said = old(setting.key).and_then(|value| setting.admit(value, self.folder).ok());
            match step.script.get(setting) {
                now if said == now => {}
                Some(now) if usual.get(setting).as_ref() != Some(&now) => {
                    self.section.set(setting.key, to_toml(now, self.folder))
                }
                _ => self.section.remove(setting.key),
            }
        }
        let controls: Vec<_> = step.controls.iter().map(Key::to_string).collect();
        for (key, names) in [("controls", &controls), ("statistics", &step.statistics)] {
            match names.as_slice() {
                _ if old(key) == Some(&names.join("; ").into()) => {}
                [] => self.section.remove(key),
                names => self.section.set(key, names.iter().collect()),
            }
        }
    }

    fn write_solution(&mut self, solution: &Patch) {
        let (_, mut steps) = read::keys(&self.section.to_string()).unwrap_or_default();
        let written = steps.pop().map(|step| step.solution.patch).unwrap_or_default();
        let written = read::from_folder(written, self.folder);
        let value_in = |patch: &Patch, key: &Key| {
            patch.iter().find(|(own, _)| own == key).map(|(_, value)| value.clone())
        };
        for (key, _) in written.iter().filter(|(key, _)| value_in(solution, key).is_none()) {
            self.section.remove(&format!("{SOLUTION}.{key}"));
            self.section.prune();
        }
        for (key, value) in solution {
            if !value_in(&written, key).is_some_and(|old| says_the_same(&old, value)) {
                self.section.set(&format!("{SOLUTION}.{key}"), to_toml(value.clone(), self.folder));
            }
        }
    }

    /// Makes the section's settings turn `before` into `wanted`.
    fn bring_up_to_date(&mut self, before: &Scene, wanted: &Scene) {
        if self.lacking(before, wanted).is_some_and(|lacking| lacking.is_empty()) {
            return;
        }
        self.correct_values(before, wanted);
        if !self.complete(before, wanted) {
            self.read_back().0.iter().for_each(|(key, _)| self.remove(key));
            self.section.prune();
            self.complete(before, wanted);
        }
        self.section.prune();
    }

    /// What the section has yet to say. `None` if it would not open.
    fn lacking(&self, before: &Scene, wanted: &Scene) -> Option<Patch> {
        // One file has many paths, and the scene's own is the one to compare.
        let spelled_as_wanted = |(key, value): (Key, Value)| match self.admitted(&key, &value) {
            path @ Value::Path(_) => {
                let same = stored(wanted, &key).filter(|now| says_the_same(&path, now));
                (key, same.unwrap_or(path))
            }
            _ => (key, value),
        };
        let written: Patch = self.read_back().0.into_iter().map(spelled_as_wanted).collect();
        let mut lacking = before.with(&written).ok()?.changes_to(wanted);
        lacking.retain(|(key, _)| {
            !self.is_step() || key.side == Side::Right || !key.slot.is_among(About::ALL)
        });
        Some(lacking)
    }

    /// Gives each key that is there its present value, or takes it out.
    fn correct_values(&mut self, before: &Scene, wanted: &Scene) {
        let written = self.read_back().0;
        let mut reached = before.clone();
        reached.change(&written, self.folder).ok();
        let first = |scene: &Scene| scene.objects.first().map(|first| first.name.clone());
        let has_same_first = first(&reached) == first(wanted);
        for (key, value) in &written {
            let is_sure = key.object.is_some() || has_same_first || key.is_of_scene();
            match stored(wanted, key).filter(|_| is_sure && !key.slot.is(NAME)) {
                Some(now) if says_the_same(&self.admitted(key, value), &now) => {}
                Some(now) => self.set(key, now),
                None => self.remove(key),
            }
        }
    }

    /// Adds what is lacking, and reads the section back to see that it is right. Keys that are
    /// added to old tables can bring objects in another order, which a second round mends.
    fn complete(&mut self, before: &Scene, wanted: &Scene) -> bool {
        for _ in 0..3 {
            match self.lacking(before, wanted) {
                None => return false,
                Some(lacking) if lacking.is_empty() => return true,
                Some(lacking) => lacking.into_iter().for_each(|(key, value)| self.set(&key, value)),
            }
        }
        false
    }
}

/// A key's value, where the scene has one. The right side has only those that it differs in.
fn stored(scene: &Scene, key: &Key) -> Option<Value> {
    match key.side {
        Side::Right => scene.difference(key).cloned(),
        Side::Left => scene.get(key),
    }
}

fn says_the_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Path(a), Value::Path(b)) => real(a) == real(b),
        _ => a.to_string() == b.to_string(),
    }
}

pub(super) fn to_toml(value: Value, folder: &Path) -> toml_edit::Value {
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

/// With no links and no `..`, as far as it exists.
fn real(path: &Path) -> PathBuf {
    disk::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(&Path::new(".").join(folder)).join(name),
        _ => path.to_owned(),
    })
}

fn relative(path: &Path, folder: &Path) -> PathBuf {
    if path.as_os_str().is_empty() {
        return PathBuf::new();
    }
    let path = real(path);
    // A browser's folders are its own, and it takes them out of what is downloaded.
    pathdiff::diff_paths(&path, real(folder)).filter(|_| !IS_BROWSER).unwrap_or(path)
}
