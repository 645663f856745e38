//! The words under each side of a split view.

use std::path::Path;

use strum::IntoEnumIterator;

use crate::formats::read_text;
use crate::keys::{Declared, Key, Kind, Patch, Slot, Value};
use crate::mesh::Mesh;
use crate::scene::Scene;
use crate::scene::faults::Fault;
use crate::scene::settings::{SHAPE, Selection};
use crate::shape::listed::Listed;
use crate::shape::parametric::Grid;
use crate::words::{compact, counted, excerpt};

const MOST_LINES: usize = 4;
/// A longer text is too slow to read for each frame.
const LONGEST_MESH_TEXT: usize = 100_000;

impl Scene {
    /// A caption for this side, with a line such as `Shading: Flat` for each key of a patch.
    pub fn values_in_words(&self, patch: &Patch, other_side: &Self) -> String {
        let in_words = |(key, _): &(Key, Value)| self.value_in_words(key, other_side);
        let (shapes, mut others): (Vec<_>, Vec<_>) =
            patch.iter().partition(|it| it.0.slot.is(SHAPE));
        // Another shape has its settings spelled out, even those that match or mean nothing here.
        others.retain(|(key, _)| shapes.is_empty() || self.differs_in(key, other_side));
        let all = shapes.into_iter().chain(others);
        let mut lines: Vec<_> = all.filter_map(in_words).take(MOST_LINES).collect();
        lines.dedup();
        lines.join("\n")
    }

    fn differs_in(&self, key: &Key, other_side: &Self) -> bool {
        let is_listed = self.find(key.object()).is_some_and(|it| {
            let object = &self.objects[it];
            object.formulas().is_none() && object.script().is_none()
        });
        !(is_listed && key.slot.is_among(Grid::ALL)) && self.get(key) != other_side.get(key)
    }

    fn value_in_words(&self, key: &Key, other_side: &Self) -> Option<String> {
        let name = match &key.slot {
            slot if slot.is_among(Selection::ALL) => return None,
            Slot::Declared(setting) | Slot::Slider(_, setting) => setting.label,
            Slot::Formula(name)
            | Slot::Term(name)
            | Slot::Parameter(name)
            | Slot::Expected(name)
            | Slot::Unknown(name) => name,
        };
        let (setting, is_fault) =
            (key.slot.setting(), Fault::iter().any(|it| key.slot.is(&it.story().setting)));
        Some(match self.get(key)? {
            Value::Switch(on) if is_fault => (if on { name } else { "Correct" }).to_owned(),
            Value::Switch(on) => format!("{name}: {}", if on { "on" } else { "off" }),
            Value::Number(number) => format!("{name}: {}{}", compact(number), setting?.unit),
            value if setting.is_some_and(|setting| matches!(setting.kind, Kind::Choice(_))) => {
                format!("{name}: {}", setting?.label_of(&value.to_string()))
            }
            value if key.slot.is(Listed::TEXT) => {
                first_difference(&value.to_string(), &other_side.get(key)?.to_string())?
            }
            Value::Path(path) if path.file_name().is_some() => {
                format!("{name}: {}", file_in_words(&path, other_side.get(key)))
            }
            value => {
                let text = value.to_string();
                let other = other_side.get(key).map(|other| other.to_string()).unwrap_or_default();
                let differing = text.lines().zip(other.lines()).find(|(own, other)| own != other);
                let line = differing.map(|(own, _)| own).or(text.lines().next())?;
                let sign = if matches!(key.slot, Slot::Formula(_)) { " =" } else { ":" };
                format!("{name}{sign} {}", excerpt(line))
            }
        })
    }
}

/// A file's name, with its folder's if the other side's file has the same name.
fn file_in_words(path: &Path, other: Option<Value>) -> String {
    let is_namesake = other.is_some_and(|other| other.to_path().file_name() == path.file_name());
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    excerpt(&names[names.len().saturating_sub(1 + usize::from(is_namesake))..].join("/"))
}

/// Where a listed mesh first differs from another. The text may count from 1, and the labels in the
/// picture do not, so it is never quoted.
fn first_difference(text: &str, other: &str) -> Option<String> {
    let read = |text: &str| {
        let text = Some(text).filter(|text| text.len() <= LONGEST_MESH_TEXT)?;
        Some(read_text(Listed::TEXT.key, text).ok()?.mesh)
    };
    let (mesh, other): (Mesh, Mesh) = (read(text)?, read(other).unwrap_or_default());
    let mut faces = mesh.faces.iter().zip(other.faces.iter()).enumerate();
    if let Some((face, (corners, _))) = faces.find(|(_, (own, other))| own != other) {
        let name = if mesh.faces.offsets.is_none() { "Triangle" } else { "Face" };
        let corners: Vec<_> = corners.iter().map(u32::to_string).collect();
        return Some(excerpt(&format!("{name} {face}: {}", corners.join(" → "))));
    }
    let mut vertices = mesh.positions.iter().zip(other.positions.iter()).enumerate();
    if let Some((vertex, (position, _))) = vertices.find(|(_, (own, other))| own != other) {
        return Some(format!("Vertex {vertex}: ({})", position.to_array().map(compact).join(", ")));
    }
    let vertices = counted(mesh.positions.len(), "vertex", "vertices");
    Some(format!("{vertices}, {}", counted(mesh.faces.len(), "face", "faces")))
}
