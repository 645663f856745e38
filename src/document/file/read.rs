//! Reads a scene or a lesson, and reports its mistakes by line.

use std::borrow::Cow;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::bare::file_named;
use super::keys::{Keys, Lines, Part};
use super::{CHANGES, SOLUTION, STEPS, StepInFile, VERSION};
use crate::document::Document;
use crate::document::lesson::{Lesson, MOST_STEPS, Step, past_the_limit_of_steps};
use crate::formats::Format;
use crate::keys::{Key, Patch, Problem, Value};
use crate::platform::{disk, network};
use crate::scene::Scene;
use crate::scene::settings::Compare;
use crate::scene::table::{Entry, VERSION_NAME, flatten};
use crate::words::excerpt;

#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct Error {
    pub file: String,
    pub line: usize,
    pub cause: String,
}

/// One `[[step]]`: the keys under its `set` and its `solution`, and its other parts.
#[derive(Default)]
pub(super) struct StepKeys {
    pub changes: Keys,
    pub solution: Keys,
    pub parts: Vec<Part>,
    line: usize,
}

struct Reader<'a> {
    path: &'a Path,
    line_ends: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(path: &'a Path, text: &str) -> Self {
        Self { path, line_ends: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(self.path)
    }

    fn line_at(&self, byte: usize) -> usize {
        self.line_ends.partition_point(|&end| end < byte) + 1
    }

    fn error(&self, line: usize, cause: impl ToString) -> Error {
        Error { file: self.path.display().to_string(), line, cause: cause.to_string() }
    }

    fn parts(&self, table: &DeTable) -> Result<Vec<Part>, Error> {
        let part = |Entry { name, value, start }| match (value, self.line_at(start)) {
            (Some(value), line) => Ok((name, value, line)),
            (None, line) => {
                Err(self.error(line, format!("{name}: use a number, true, false or quoted text")))
            }
        };
        flatten(table).into_iter().filter(|entry| entry.name != STEPS).map(part).collect()
    }

    fn check_version(&self, stated: Option<Part>) -> Result<(), Error> {
        match stated {
            Some((_, version, _)) if version.to_string() == VERSION.to_string() => Ok(()),
            Some((_, version, line)) => Err(self.error(
                line,
                format!("this is version {version}, and this Chalkmesh reads version {VERSION}"),
            )),
            None => Err(self.error(1, format!("a scene file starts with `version = {VERSION}`"))),
        }
    }

    /// `line` is blamed for a problem that is in none of the keys.
    fn change(&self, scene: &mut Scene, keys: &Keys, line: usize) -> Result<(), Error> {
        let at_its_line = |problem: Problem| {
            self.error(keys.lines.get(&problem.key).copied().unwrap_or(line), problem)
        };
        scene.change(&keys.patch, self.folder()).map_err(at_its_line)?;
        scene.check_right_side().map_err(at_its_line)?;
        if scene.objects.is_empty() {
            return Err(self.error(line, "there is no object; give a `shape` or a `mesh.file`"));
        }
        Ok(())
    }

    fn step_keys(&self, value: &toml::Spanned<DeValue>) -> Result<StepKeys, Error> {
        let line = self.line_at(value.span().start);
        let table = value
            .get_ref()
            .as_table()
            .ok_or_else(|| self.error(line, "a step starts with [[step]]"))?;
        let (mut changes, mut solution, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for (name, value, line) in self.parts(table)? {
            match name.split_once('.') {
                Some((CHANGES, key)) => changes.push((key.to_owned(), value, line)),
                Some((SOLUTION, key)) => solution.push((key.to_owned(), value, line)),
                None if name == SOLUTION => {
                    let cause = "a solution is a table of settings, under [step.solution]";
                    return Err(self.error(line, cause));
                }
                _ => parts.push((name, value, line)),
            }
        }
        let [changes, solution] = [changes, solution].map(Keys::from_iter);
        Ok(StepKeys { changes, solution, parts, line })
    }

    /// The version that a file states, the keys at its top, and those of each step.
    fn keys(&self, text: &str) -> Result<(Option<Part>, Keys, Vec<StepKeys>), Error> {
        let table = DeTable::parse(text).map_err(|error| {
            let line = self.line_at(error.span().map_or(0, |span| span.start));
            let hint = syntax_hint(text.lines().nth(line - 1).unwrap_or_default());
            self.error(line, format!("{}{hint}", error.message()))
        })?;
        let (mut version, top): (Vec<_>, Vec<_>) =
            self.parts(table.get_ref())?.into_iter().partition(|(name, ..)| name == VERSION_NAME);
        let steps = table.get_ref().get(STEPS).map_or(&[][..], |listed| {
            listed.get_ref().as_array().map_or(std::slice::from_ref(listed), |array| array)
        });
        if let Some(step) = steps.get(MOST_STEPS) {
            return Err(self.error(self.line_at(step.span().start), past_the_limit_of_steps()));
        }
        let steps = steps.iter().map(|step| self.step_keys(step)).collect::<Result<_, _>>()?;
        Ok((version.pop(), top.into_iter().collect(), steps))
    }

    /// Each step changes the scene that the one before it left.
    fn lesson(&self, top: Scene, lines: Lines, steps: Vec<StepKeys>) -> Result<Lesson, Error> {
        let mut scene = top.clone();
        let (changes, rest): (Vec<_>, Vec<_>) = steps
            .into_iter()
            .map(|step| (step.changes, (step.parts, step.solution, step.line)))
            .unzip();
        let mut lesson =
            Lesson { about: top.about.clone(), steps: Vec::new(), place: 0, shows_solution: false };
        for (source, (parts, solution, line)) in
            StepInFile::all(top, lines, self.folder(), changes).zip(rest)
        {
            self.change(&mut scene, source.changes(), line)?;
            let mut step = Step::read(source);
            for (key, value, line) in &parts {
                step.set(key, value, &scene)
                    .map_err(|cause| self.error(*line, format!("step.{key}: {cause}")))?;
            }
            if !solution.patch.is_empty() {
                self.change(&mut scene.clone(), &solution, line)?;
                step.solution = from_folder(solution.patch, self.folder());
            }
            lesson.steps.push(step);
        }
        Ok(lesson)
    }
}

/// With the files that it names found from this folder.
pub(super) fn from_folder(patch: Patch, folder: &Path) -> Patch {
    let placed = |(key, value): (Key, Value)| {
        let file = file_named(&key, &value, folder);
        (key, file.map_or(value, Value::Path))
    };
    patch.into_iter().map(placed).collect()
}

/// The likely cause of a line's not being TOML.
fn syntax_hint(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let is_comma_number = |c: char| c.is_ascii_digit() || ",-".contains(c);
    if value.starts_with(['“', '”', '„', '‘', '’']) {
        "; use straight quotes, not a word processor's curly ones"
    } else if value.starts_with('"') && value.contains('\\') {
        "; write a path with /, or put text that has a \\ in 'single quotes'"
    } else if value.contains(',') && value.chars().all(is_comma_number) {
        "; write a decimal point, not a comma"
    } else {
        ""
    }
}

/// Text that was copied from a web page or a slide has spaces that TOML does not know. Those in
/// quotes are the user's own, and stay.
pub(super) fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let is_odd =
        |letter: char| !letter.is_ascii() && (letter.is_whitespace() || letter == '\u{200b}');
    if !text.contains(is_odd) {
        return text.into();
    }
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['"', '\'', '#']) {
        plain += &rest[..start].replace(is_odd, " ");
        rest = &rest[start..];
        let marks = ["\"\"\"", "'''", "\"", "'"];
        let close = marks.into_iter().find(|mark| rest.starts_with(mark)).unwrap_or("\n");
        let mut end = close.len();
        while end < rest.len() && !rest.as_bytes()[end..].starts_with(close.as_bytes()) {
            end += if close.starts_with('"') && rest.as_bytes()[end] == b'\\' { 2 } else { 1 };
        }
        let (kept, after) = rest.split_at(rest.len().min(end + close.len()));
        plain += kept;
        rest = after;
    }
    (plain + &rest.replace(is_odd, " ")).into()
}

/// What the text of the file at `path` holds. A lesson opens at its first step.
pub fn parse(path: &Path, text: &str) -> Result<Document, Error> {
    parse_checking(path, text, |_, _| Ok(()))
}

/// The same for a file that anyone may have written, and so may name no other computer.
pub fn parse_received(path: &Path, text: &str) -> Result<Document, Error> {
    parse_checking(path, text, |key, value| {
        let file =
            file_named(key, value, Path::new("")).filter(|it| network::host_of(it).is_some());
        // Only its resolved path shows that a scene on a drive with a letter lies on a share.
        match file.filter(|file| network::is_on_another_host(file, &disk::resolved(path))) {
            Some(file) => Err(Problem::new(
                key,
                format!(
                    "`{}` is on another computer, which opening it would sign in to; copy the \
                     file to this scene's folder, and name the copy",
                    excerpt(&file.to_string_lossy())
                ),
            )),
            None => Ok(()),
        }
    })
}

/// The same for a file that came in a link, and so may name only the files that `is_held`.
pub fn parse_confined(
    path: &Path,
    text: &str,
    is_held: &dyn Fn(&str) -> bool,
) -> Result<Document, Error> {
    parse_checking(path, text, |key, value| confine(key, value, is_held))
}

/// Refuses a value that names a file other than those that `is_held`.
pub fn confine(key: &Key, value: &Value, is_held: &dyn Fn(&str) -> bool) -> Result<(), Problem> {
    let Some(path) = file_named(key, value, Path::new("")) else { return Ok(()) };
    let name = path.to_string_lossy();
    // A reference that is a page would be unpacked in its turn, past the limits.
    let is_of_a_kind = !key.slot.is(Compare::AGAINST)
        || Format::of_path(&path).is_some()
        || disk::has_extension(&path, "toml");
    if is_of_a_kind && is_held(&name) {
        return Ok(());
    }
    let name = excerpt(&name);
    let cause = format!("a link can use only the files that it holds, and `{name}` is not one");
    Err(Problem::new(key, cause))
}

fn parse_checking(
    path: &Path,
    text: &str,
    check: impl Fn(&Key, &Value) -> Result<(), Problem>,
) -> Result<Document, Error> {
    let text = &*with_plain_spaces(text);
    let reader = Reader::new(path, text);
    let (version, keys, steps) = reader.keys(text)?;
    reader.check_version(version)?;
    for keys in
        [&keys].into_iter().chain(steps.iter().flat_map(|step| [&step.changes, &step.solution]))
    {
        for (key, value) in &keys.patch {
            check(key, value).map_err(|problem| reader.error(keys.lines[key], problem))?;
        }
    }
    let mut scene = Scene::default();
    reader.change(&mut scene, &keys, 1)?;
    if steps.is_empty() {
        return Ok(Document { lines: keys.lines, ..scene.into() });
    }
    Ok(reader.lesson(scene, keys.lines, steps)?.into())
}

/// The keys of part of a file, as [`parse`] reads them.
pub(super) fn keys(text: &str) -> Option<(Keys, Vec<StepKeys>)> {
    Reader::new(Path::new(""), text).keys(text).ok().map(|(_, top, steps)| (top, steps))
}
