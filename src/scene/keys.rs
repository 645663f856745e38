//! Reads and changes a scene by key, which is how the window, `--set` and files all do it.

use std::path::Path;

use strum::VariantNames;

use super::settings::{Group, NAME, Parameter, SHAPE, SPACING, Setting, Value};
use super::split::RIGHT_SIDE;
use super::{Object, Problem, Scene, catalogue, family, spacing};
use crate::formula::{canonical_name, check_name};
use crate::mesh::check::Code;
use crate::words::{excerpt, nearest};

/// Keys and their new values. The order does not matter, except that a repeated key's last wins.
pub type Patch = Vec<(String, Value)>;

pub fn patch(key: impl Into<String>, value: impl Into<Value>) -> Patch {
    vec![(key.into(), value.into())]
}

/// The value that takes an object, a term, a parameter or an expected finding away.
pub const REMOVED: &str = "none";

/// The name of an object that has only ever been set by bare keys.
pub(super) const FIRST_OBJECT: &str = "main";

/// The objects' names, for a step in which their order changes.
pub(super) const OBJECT_ORDER: &str = "object_order";

/// What an object's key refers to.
enum Slot<'key> {
    Shape,
    Name,
    Spacing,
    Formula(&'key str),
    Term(String),
    /// A parameter's name, and one of [`Parameter`]'s keys.
    Parameter(String, &'key str),
    Expected(&'key str),
    Declared,
}

impl<'key> Slot<'key> {
    fn of(key: &'key str) -> Self {
        let name = |typed| canonical_name(typed).into_owned();
        match key.split_once('.') {
            _ if key == SHAPE.key => Self::Shape,
            _ if key == NAME.key => Self::Name,
            _ if key == SPACING.key => Self::Spacing,
            Some(("formula", rest)) => Self::Formula(rest),
            Some(("term", rest)) => Self::Term(name(rest)),
            Some(("param", rest)) => Self::Parameter(name(rest), "value"),
            Some(("slider", rest)) => match rest.split_once('.') {
                Some((parameter, part)) => Self::Parameter(name(parameter), part),
                None => Self::Declared,
            },
            Some(("expect", rest)) => Self::Expected(rest),
            _ => Self::Declared,
        }
    }

    /// Later turns need what earlier ones set: a shape's variables, a parameter, the bounds.
    /// An object keeps its old name for the rest of a patch that renames or removes it.
    fn turn(&self, value: &Value) -> u8 {
        match self {
            Self::Name => 4,
            Self::Shape if *value == REMOVED.into() => 5,
            Self::Shape => 0,
            Self::Declared | Self::Parameter(_, "value") => 1,
            Self::Spacing => 3,
            _ => 2,
        }
    }
}

/// The object that a key names, if it does, and the rest of the key.
pub fn split_object(key: &str) -> (Option<&str>, &str) {
    match key.strip_prefix("object.").and_then(|rest| rest.split_once('.')) {
        Some((name, rest)) => (Some(name), rest),
        None => (None, key),
    }
}

fn group_entries<'a>(groups: impl IntoIterator<Item = &'a dyn Group>) -> Patch {
    let of_group = |group: &'a dyn Group| {
        let entry =
            move |setting: &Setting| Some((setting.key.to_owned(), group.get(setting.key)?));
        group.settings().iter().filter_map(entry)
    };
    groups.into_iter().flat_map(of_group).collect()
}

/// `None` where none of the groups has the key.
fn set_in<'a>(
    groups: impl IntoIterator<Item = &'a mut dyn Group>,
    key: &str,
    value: &Value,
    folder: &Path,
) -> Option<Result<(), String>> {
    groups.into_iter().find_map(|group| {
        let setting = group.setting(key)?;
        let unfit = || format!("`{}` will not do. {}", excerpt(&value.to_string()), setting.help);
        let admitted = setting.admit(value, folder);
        Some(admitted.and_then(|admitted| group.set(key, &admitted).ok_or_else(unfit)))
    })
}

impl Object {
    /// Every stored setting but the shape, under its bare key.
    pub fn entries(&self) -> Patch {
        let mut entries = group_entries(self.groups());
        // A variable that was renamed leaves bounds that no key reaches.
        let (mut formulas, names) = (self.formulas.clone(), self.formula_names());
        formulas.retain(|name, _| names.contains(name));
        let texts = [("formula", &formulas), ("term", &self.terms), ("expect", &self.expected)];
        for (table, texts) in texts {
            let entry =
                |(name, text): (_, &String)| (format!("{table}.{name}"), text.clone().into());
            entries.extend(texts.iter().map(entry));
        }
        for (name, parameter) in &self.parameters {
            for (part, value) in group_entries([parameter as &dyn Group]) {
                entries.push(match part.as_str() {
                    "value" => (format!("param.{name}"), value),
                    _ => (format!("slider.{name}.{part}"), value),
                });
            }
        }
        entries
    }

    fn get(&self, key: &str) -> Option<Value> {
        match Slot::of(key) {
            Slot::Shape => Some(self.shape.clone().into()),
            Slot::Name => Some(self.name.clone().into()),
            Slot::Spacing => spacing::of(self).map(Value::Number),
            Slot::Formula(name) => self.formulas.get(name).cloned().map(Value::Text),
            Slot::Term(name) => self.terms.get(&name).cloned().map(Value::Text),
            Slot::Parameter(name, part) => self.parameters.get(&name)?.get(part),
            Slot::Expected(code) => self.expected.get(code).cloned().map(Value::Text),
            Slot::Declared => self.groups().find_map(|group| group.get(key)),
        }
    }

    /// `None` where there is no such key.
    fn set(&mut self, key: &str, value: &Value, folder: &Path) -> Option<Result<(), String>> {
        let text = value.to_string();
        let removed = text == REMOVED;
        match Slot::of(key) {
            Slot::Shape => {
                return Some(catalogue::shape(&text).map(|shape| {
                    let name = std::mem::take(&mut self.name);
                    *self = Object { name, ..shape };
                }));
            }
            Slot::Declared | Slot::Name => return set_in(self.groups_mut(), key, value, folder),
            Slot::Spacing => {
                let degrees = SPACING.admit(value, folder);
                return Some(
                    degrees.and_then(|d| spacing::set(self, d.as_number().unwrap_or(0.0))),
                );
            }
            Slot::Formula(name) if removed && self.formulas.shift_remove(name).is_some() => {}
            Slot::Formula(name) if !self.formula_names().iter().any(|n| n == name) => return None,
            Slot::Formula(_) if removed => {}
            Slot::Formula(name) => drop(self.formulas.insert(name.to_owned(), text)),
            Slot::Term(name) if removed => drop(self.terms.shift_remove(&name)),
            Slot::Term(name) => {
                return Some(check_name(&name).map(|()| drop(self.terms.insert(name, text))));
            }
            Slot::Parameter(name, "value") if removed => drop(self.parameters.shift_remove(&name)),
            Slot::Parameter(name, part) => {
                if part == "value" && !self.parameters.contains_key(&name) {
                    if let Err(cause) = check_name(&name) {
                        return Some(Err(cause));
                    }
                    self.parameters.insert(name.clone(), Parameter::default());
                }
                let parameter: &mut dyn Group = self.parameters.get_mut(&name)?;
                return set_in([parameter], part, value, folder);
            }
            Slot::Expected(code) if !Code::VARIANTS.contains(&code) => return None,
            Slot::Expected(code) if removed => drop(self.expected.shift_remove(code)),
            Slot::Expected(code) => drop(self.expected.insert(code.to_owned(), text)),
        }
        Some(Ok(()))
    }
}

impl Scene {
    /// Every setting that belongs to no object.
    pub fn own_entries(&self) -> Patch {
        [group_entries(self.groups()), self.split_entries()].concat()
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        if let Some(key) = key.strip_prefix(RIGHT_SIDE) {
            return self.right_side()?.ok()?.get(key);
        }
        let own = self.groups().find_map(|group| group.get(key));
        own.or_else(|| {
            let (object, key) = self.locate(key)?;
            self.objects[object].get(key)
        })
    }

    /// The declaration behind a key. Formulas and other free text have none.
    pub fn setting(&self, key: &str) -> Option<&'static Setting<'static>> {
        let (_, key) = split_object(key);
        match Slot::of(key) {
            Slot::Shape => Some(&SHAPE),
            Slot::Name => Some(&NAME),
            Slot::Spacing => Some(&SPACING),
            Slot::Parameter(_, part) => Parameter::default().setting(part),
            _ => {
                let mut groups = self.groups().chain(self.objects.first()?.groups());
                groups.find_map(|group| group.setting(key))
            }
        }
    }

    /// This scene with a patch applied, whose paths start from the current folder.
    pub fn with(&self, patch: &[(String, Value)]) -> Result<Self, Problem> {
        self.with_from(patch, Path::new(""))
    }

    pub fn with_from(&self, patch: &[(String, Value)], folder: &Path) -> Result<Self, Problem> {
        let mut scene = self.clone();
        scene.add_objects(patch)?;

        // The right side is made from the finished left, and `view.split` has the last word on it.
        let is_last =
            |key: &str| key.starts_with(RIGHT_SIDE) || key == OBJECT_ORDER || key == "view.split";
        let (mut last, mut in_turn): (Vec<_>, Vec<_>) =
            patch.iter().partition(|(key, _)| is_last(key));
        last.sort_by_key(|(key, _)| key == "view.split");
        in_turn.sort_by_key(|(key, value)| Slot::of(split_object(key).1).turn(value));
        let renaming = in_turn.partition_point(|(key, value)| {
            Slot::of(split_object(key).1).turn(value) < Slot::Name.turn(value)
        });
        let set_all = |scene: &mut Self, entries: &[&(String, Value)]| {
            entries.iter().try_for_each(|(key, value)| {
                let outcome = scene.set(key, value, folder).and_then(|()| scene.agrees(key, patch));
                outcome.map_err(|cause| Problem::worded(key, format!("{}: {cause}", excerpt(key))))
            })
        };
        set_all(&mut scene, &in_turn[..renaming])?;
        scene.resolve_names(patch)?;
        set_all(&mut scene, &in_turn[renaming..])?;
        set_all(&mut scene, &last)?;
        if !scene.stage.split {
            scene.differences.clear();
        }
        scene.right_side().transpose()?;
        Ok(scene)
    }

    /// The place of the object that a key is for, and the rest of the key.
    pub fn locate<'key>(&self, key: &'key str) -> Option<(usize, &'key str)> {
        let (name, rest) = split_object(key);
        Some((self.find(name)?, rest))
    }

    pub(super) fn find(&self, name: Option<&str>) -> Option<usize> {
        name.map_or((!self.objects.is_empty()).then_some(0), |name| self.named(name))
    }

    /// A key that says where a mesh comes from brings its object into being.
    fn add_objects(&mut self, patch: &[(String, Value)]) -> Result<(), Problem> {
        for (full_key, _) in patch.iter().filter(|(_, value)| *value != REMOVED.into()) {
            let (name, key) = split_object(full_key);
            let is_origin = ["shape", "mesh.file", "mesh.text", "formula.x"].contains(&key);
            if is_origin && self.find(name).is_none() {
                let at = name.map_or(0, |_| self.objects.len());
                let name = name.unwrap_or(FIRST_OBJECT).to_owned();
                family::check_name(&name).map_err(|cause| Problem::new(full_key, cause))?;
                self.objects.insert(at, Object { name, ..Object::default() });
            }
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Value, folder: &Path) -> Result<(), String> {
        if let Some(key) = key.strip_prefix(RIGHT_SIDE) {
            return self.set_on_the_right(key, value, folder);
        }
        if key == OBJECT_ORDER {
            let names = value.to_string();
            let place =
                |object: &Object| names.split(';').position(|name| name.trim() == object.name);
            self.objects.sort_by_key(|object| place(object).unwrap_or(usize::MAX));
            return Ok(());
        }
        if let Some(outcome) = set_in(self.groups_mut(), key, value, folder) {
            return outcome;
        }
        let (name, bare_key) = split_object(key);
        let Some(index) = self.find(name) else {
            let names = self.objects.iter().map(|object| &object.name);
            return Err(match nearest(name.unwrap_or_default(), names) {
                Some(known) => format!("there is no such object; the nearest is `{known}`"),
                None => "there is no object yet; give a `shape` or a `mesh.file`".to_owned(),
            });
        };
        let outcome = match Slot::of(bare_key) {
            Slot::Name => Some(self.rename(index, value.to_string().trim())),
            Slot::Shape if *value == REMOVED.into() => Some(self.remove(index)),
            _ => self.objects[index].set(bare_key, value, folder),
        };
        outcome.unwrap_or_else(|| {
            let known = nearest(bare_key, self.known_keys(index)).unwrap_or_default();
            Err(format!("there is no such setting; the nearest is `{known}`"))
        })
    }

    /// Spacing sets counts, so a patch may not give both.
    fn agrees(&self, key: &str, patch: &[(String, Value)]) -> Result<(), String> {
        let (name, bare_key) = split_object(key);
        let Some(index) = self.find(name).filter(|_| bare_key == SPACING.key) else {
            return Ok(());
        };
        let spans = spacing::angular_spans(&self.objects[index]);
        for (count, span) in ["grid.rows", "grid.columns"].into_iter().zip(spans) {
            let mut others = patch.iter().map(|(other, _)| split_object(other));
            if span.is_some() && others.any(|(n, key)| key == count && self.find(n) == Some(index))
            {
                return Err(format!("it sets {count}, so give only one of the two"));
            }
        }
        Ok(())
    }

    fn known_keys(&self, object: usize) -> Vec<String> {
        let object = &self.objects[object];
        let stored = self.own_entries().into_iter().chain(object.entries());
        let findings = Code::VARIANTS.iter().map(|code| format!("expect.{code}"));
        let apart = [SHAPE.key, NAME.key, SPACING.key].map(String::from);
        stored.map(|(key, _)| key).chain(findings).chain(apart).collect()
    }
}
