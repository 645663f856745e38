//! Files that hold a loop or a shader. Their text is copied into the scene.

use std::path::{Path, PathBuf};

use super::OpenError;
use crate::formula::{canonical_name, check_name};
use crate::keys::{Key, NumberKind, Patch, Setting, Slot, Value, patch};
use crate::platform::disk;
use crate::scene::Object;
use crate::scene::settings::Shader;
use crate::shape::Source;
use crate::shape::parametric::Grid;
use crate::shape::script::Script;

pub const LARGEST_CODE_FILE: u64 = crate::shape::script::LONGEST_CODE as u64;

/// Starts the comment that holds the numbers which the code sees. It is the file's last line, so
/// that taking it off changes no line's number.
const SLIDERS: &str = "// Sliders:";

const COUNTS: [(&str, &Setting); 2] = [("rows", Grid::ROWS), ("columns", Grid::COLUMNS)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeKind {
    Loop,
    Vertex,
    Fragment,
}

impl CodeKind {
    pub const ALL: [Self; 3] = [Self::Loop, Self::Vertex, Self::Fragment];
    /// The usual one of each kind.
    pub const EXTENSIONS: &[&str] = &["js", "vert", "frag"];

    /// The usual one is first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Loop => &["js", "mjs"],
            Self::Vertex => &["vert", "vs", "vsh", "glslv"],
            Self::Fragment => &["frag", "fs", "fsh", "glslf"],
        }
    }

    pub fn all_extensions() -> Vec<&'static str> {
        Self::ALL.iter().flat_map(|kind| kind.extensions()).copied().chain(["glsl"]).collect()
    }

    /// Where its name tells, as `a.vert`, `a.vert.glsl` and `vertex_shader.glsl` do.
    pub fn of_path(path: &Path) -> Option<Self> {
        if !disk::has_extension(path, "glsl") {
            let is_its =
                |kind: &Self| kind.extensions().iter().any(|it| disk::has_extension(path, it));
            return Self::ALL.into_iter().find(is_its);
        }
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        stem.rsplit(|letter: char| !letter.is_alphabetic()).find_map(|word| match word {
            "vs" | "vert" | "vertex" => Some(Self::Vertex),
            "fs" | "frag" | "fragment" => Some(Self::Fragment),
            _ => None,
        })
    }

    pub fn setting(self) -> &'static Setting<'static> {
        match self {
            Self::Loop => Script::CODE,
            Self::Vertex => Shader::VERTEX,
            Self::Fragment => Shader::FRAGMENT,
        }
    }

    /// An object's code of this kind, if it has any.
    pub fn of_object(self, object: &Object) -> Option<&str> {
        let text = match self {
            Self::Loop => &object.sources.script.code,
            Self::Vertex => &object.shader.vertex,
            Self::Fragment => &object.shader.fragment,
        };
        (!text.is_empty()).then_some(text)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CodeFile {
    pub path: PathBuf,
    pub kind: CodeKind,
    /// Never empty, since an empty setting is one that is not given. Its lines end in `\n`.
    pub text: String,
    /// Rows, columns and parameters, by the names that the code has for them.
    pub sliders: Vec<(String, f64)>,
}

impl CodeFile {
    pub fn is_one(path: &Path) -> bool {
        CodeKind::all_extensions().iter().any(|extension| disk::has_extension(path, extension))
    }

    pub fn read(path: &Path) -> Result<Self, OpenError> {
        let unreadable = |cause| OpenError::Unreadable { path: path.to_owned(), cause };
        let length = disk::length(path).map_err(unreadable)?;
        if !Self::is_one(path) {
            return Err(OpenError::NoCode(path.to_owned()));
        } else if length > LARGEST_CODE_FILE {
            return Err(OpenError::TooMuchCode(path.to_owned()));
        }
        let whole = disk::decode(&disk::read(path).map_err(unreadable)?).replace("\r\n", "\n");
        let whole = whole.replace('\r', "\n");
        if whole.contains('\0') {
            return Err(OpenError::NoText(path.to_owned()));
        }
        let (text, sliders) = split(&whole).unwrap_or((&whole, Vec::new()));
        let kind = CodeKind::of_path(path).unwrap_or(match text.contains("gl_Position") {
            true => CodeKind::Vertex,
            false => CodeKind::Fragment,
        });
        let text = if text.is_empty() { "\n" } else { text }.to_owned();
        Ok(Self { path: path.to_owned(), kind, text, sliders })
    }

    /// What a file holds for this code of an object.
    pub fn contents(code: &str, object: &Object) -> String {
        let words: Vec<_> = code.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let (grid, is_loop) = (&object.sources.parametric.grid, object.sources.script.is_given());
        let has_counts = |(name, _): &(&str, f64)| {
            if is_loop { words.contains(name) } else { object.on_grid().is_some() }
        };
        let counts = [("rows", grid.rows.into()), ("columns", grid.columns.into())];
        let parameters = object.parameters.iter().map(|(name, it)| (name.as_str(), it.value));
        let used =
            parameters.filter(|(name, _)| words.iter().any(|it| canonical_name(it) == *name));
        let all = counts.into_iter().filter(has_counts).chain(used);
        let listed: Vec<_> = all.map(|(name, value)| format!("{name} = {value}")).collect();
        match listed.is_empty() {
            true => code.to_owned(),
            false => format!("{code}\n{SLIDERS} {}\n", listed.join(", ")),
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The bare keys that give an object this code. Sliders that it has keep their values.
    pub fn changes_to(&self, object: &Object) -> Patch {
        let mut changes = patch(self.kind.setting(), self.text.as_str());
        if self.kind == CodeKind::Loop {
            changes.extend(patch(Script::NAME, self.name()));
        }
        let is_new = |(name, _): &&(String, f64)| {
            COUNTS.iter().all(|count| count.0 != name) && !object.parameters.contains_key(name)
        };
        let given = |(name, value): &(String, f64)| -> (Key, Value) {
            (Slot::Parameter(name.clone()).into(), (*value).into())
        };
        changes.extend(self.sliders.iter().filter(is_new).map(given));
        changes
    }

    /// The rows and columns that it names.
    pub(super) fn counts(&self) -> Patch {
        let given = |(name, value): &(String, f64)| {
            COUNTS.iter().find(|count| count.0 == name).map(|count| patch(count.1, *value))
        };
        self.sliders.iter().filter_map(given).flatten().collect()
    }
}

/// The code and its sliders. A last line that only starts like theirs is a comment like any other.
fn split(whole: &str) -> Option<(&str, Vec<(String, f64)>)> {
    let (code, last) = whole.trim_end().rsplit_once('\n')?;
    let slider = |entry: &str| {
        let (name, value) = entry.split_once('=')?;
        let name = canonical_name(name.trim());
        check_name(name).ok().and(NumberKind::read(value.trim())).map(|it| (name.to_owned(), it))
    };
    Some((code, last.strip_prefix(SLIDERS)?.split(',').map(slider).collect::<Option<_>>()?))
}
