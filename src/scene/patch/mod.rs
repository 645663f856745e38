//! Reads and changes a scene by key, which is how the window, `--set` and files all do it.

mod changes;
pub mod models;
mod of_object;
mod split;

use std::collections::HashMap;
use std::path::Path;

use strum::VariantNames;

use super::hierarchy::names;
use super::settings::{NAME, OBJECT_ORDER, SHAPE};
use super::{Object, Scene};
use crate::check::Code;
use crate::keys::{
    Key, Patch, Problem, REMOVED, SAME, Side, Slot, Traits, Turn, Value, entries_of, set_in,
};
use crate::order::Order;
use crate::shape::parametric::{Grid, SPACING, spacing};
use crate::words::{excerpt, grouped, nearest};

/// The name of an object that has only ever been set by bare keys.
pub(crate) const FIRST_OBJECT: &str = "main";

pub const MOST_OBJECTS: usize = 2000;

/// The two settings that spacing sets.
const COUNTS: [&crate::keys::Setting; 2] = [Grid::ROWS, Grid::COLUMNS];

impl Scene {
    /// Every setting that belongs to no object.
    pub fn own_entries(&self) -> Patch {
        [entries_of(self.groups()), self.split_entries()].concat()
    }

    pub fn get(&self, key: impl Into<Key>) -> Option<Value> {
        let key = key.into();
        match key.side {
            Side::Right => self.right_side()?.ok()?.get(key.on(Side::Left)),
            Side::Left if key.is_of_scene() => {
                self.groups().find_map(|group| group.get(key.slot.setting()?))
            }
            Side::Left => self.objects[self.find(key.object())?].get(&key.slot),
        }
    }

    /// This scene with a patch applied, whose paths start from the current folder.
    pub fn with(&self, patch: &[(Key, Value)]) -> Result<Self, Problem> {
        self.with_from(patch, Path::new(""))
    }

    pub fn with_from(&self, patch: &[(Key, Value)], folder: &Path) -> Result<Self, Problem> {
        let mut scene = self.clone();
        scene.change(patch, folder)?;
        scene.right_side().transpose()?;
        Ok(scene)
    }

    /// Does not check the right side. A refusal leaves the scene partly changed.
    pub(crate) fn change(&mut self, patch: &[(Key, Value)], folder: &Path) -> Result<(), Problem> {
        self.add_objects(patch)?;
        let on_the_right = patch.iter().filter(|(key, _)| key.side == Side::Right);
        let finally: HashMap<_, _> = on_the_right.map(|(key, value)| (key, value)).collect();
        let turn = |(key, value): &&(Key, Value)| match key.side {
            Side::Right if *finally[key] == SAME.into() => Turn::FollowTheLeft,
            Side::Right => Turn::RightSide,
            Side::Left if key.slot.is(SHAPE) && *value == REMOVED.into() => Turn::Remove,
            Side::Left => key.slot.turn(),
        };
        let mut in_turn: Vec<_> = patch.iter().collect();
        in_turn.order_by_key(turn);
        let renaming = in_turn.partition_point(|entry| turn(entry) < Turn::Rename);
        let set_all = |scene: &mut Self, entries: &[&(Key, Value)]| {
            entries.iter().try_for_each(|(key, value)| {
                let outcome = scene.set(key, value, folder).and_then(|()| scene.agrees(key, patch));
                let place = || excerpt(&key.to_string()).to_string();
                outcome.map_err(|cause| Problem::worded(key, format!("{}: {cause}", place())))
            })
        };
        set_all(self, &in_turn[..renaming])?;
        self.resolve_names(patch)?;
        set_all(self, &in_turn[renaming..])?;
        if !self.view.split {
            self.differences.clear();
        }
        Ok(())
    }

    /// The place of the object that a key names, or else of the first.
    pub fn find(&self, name: Option<&str>) -> Option<usize> {
        name.map_or((!self.objects.is_empty()).then_some(0), |name| self.named(name))
    }

    fn add_objects(&mut self, patch: &[(Key, Value)]) -> Result<(), Problem> {
        let (removals, others): (Vec<_>, Vec<_>) =
            on_the_left(patch).partition(|(_, value)| *value == REMOVED.into());
        let leaving = removals.iter().filter(|(key, _)| key.slot.is(SHAPE)).count();
        let most = MOST_OBJECTS + leaving.min(self.objects.len());
        for (key, _) in others {
            if key.slot.has(Traits::MAKES_OBJECT) && self.find(key.object()).is_none() {
                if self.objects.len() >= most {
                    let limit = grouped(MOST_OBJECTS);
                    let cause = format!("this is past the limit of {limit} objects in a scene");
                    return Err(Problem::new(key, cause));
                }
                let at = key.object().map_or(0, |_| self.objects.len());
                let name = key.object().unwrap_or(FIRST_OBJECT).to_owned();
                names::check_name(&name).map_err(|cause| Problem::new(key, cause))?;
                self.objects.insert(at, Object { name, ..Object::default() });
            }
        }
        Ok(())
    }

    fn set(&mut self, key: &Key, value: &Value, folder: &Path) -> Result<(), String> {
        if key.side == Side::Right {
            return self.set_on_the_right(key.on(Side::Left), value, folder);
        }
        if let Some(setting) = key.slot.setting().filter(|_| key.is_of_scene()) {
            if setting == OBJECT_ORDER {
                self.reorder(&value.to_string());
            }
            return set_in(self.groups_mut(), setting, value, folder).unwrap_or(Ok(()));
        }
        let Some(index) = self.find(key.object()) else {
            let names = self.objects.iter().map(|object| &object.name);
            return Err(match nearest(key.object().unwrap_or_default(), names) {
                Some(known) => format!("there is no such object; the nearest is `{known}`"),
                None => "there is no object yet; give a `shape` or a `mesh.file`".to_owned(),
            });
        };
        let outcome = match &key.slot {
            slot if slot.is(NAME) => Some(self.rename(index, value.to_string().trim())),
            slot if slot.is(SHAPE) && *value == REMOVED.into() => Some(self.remove(index)),
            slot => self.objects[index].set(slot, value, folder),
        };
        outcome.unwrap_or_else(|| {
            let known = nearest(&key.slot.to_string(), self.known_keys(index)).unwrap_or_default();
            Err(format!("there is no such setting; the nearest is `{known}`"))
        })
    }

    /// `names` has `;` between its names, and may have one inside a name too.
    fn reorder(&mut self, names: &str) {
        let listed: Vec<_> = names.split(';').map(str::trim).collect();
        self.objects.order_by_key(|object| {
            let name: Vec<_> = object.name.split(';').map(str::trim).collect();
            listed.windows(name.len()).position(|words| words == name).unwrap_or(usize::MAX)
        });
        let differences = std::mem::take(&mut self.differences);
        self.add_differences(differences);
    }

    /// Spacing sets counts, so a patch may not give both.
    fn agrees(&self, key: &Key, patch: &[(Key, Value)]) -> Result<(), String> {
        let is_spacing = key.side == Side::Left && key.slot.is(SPACING);
        let Some(index) = is_spacing.then(|| self.find(key.object())).flatten() else {
            return Ok(());
        };
        let Object { sources, parameters, .. } = &self.objects[index];
        let spans = spacing::angular_spans(&sources.parametric, parameters);
        for (count, span) in COUNTS.into_iter().zip(spans) {
            let sets_it = |(other, _): &(Key, Value)| {
                other.slot.is(count) && self.find(other.object()) == Some(index)
            };
            if span.is_some() && on_the_left(patch).any(sets_it) {
                return Err(format!("it sets {}, so give only one of the two", count.key));
            }
        }
        Ok(())
    }

    fn known_keys(&self, object: usize) -> Vec<String> {
        let stored = self.own_entries().into_iter().chain(self.objects[object].entries());
        let findings = Code::VARIANTS.iter().map(|&code| Slot::Expected(code.into()).into());
        let apart = [SHAPE, NAME, SPACING].map(Key::from);
        stored.map(|(key, _)| key).chain(findings).chain(apart).map(|key| key.to_string()).collect()
    }
}

pub(super) fn on_the_left(patch: &[(Key, Value)]) -> impl Iterator<Item = &(Key, Value)> {
    patch.iter().filter(|(key, _)| key.side == Side::Left)
}

/// An object's bare keys, as those of the object with this name.
fn addressed(name: Option<&str>, entries: Patch) -> Patch {
    entries.into_iter().map(|(key, value)| (Key::of(name, key.slot), value)).collect()
}
