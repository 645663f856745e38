//! The patch that turns one scene into another, and the scenes that lie between the two.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use super::{FIRST_OBJECT, addressed};
use crate::keys::{
    Declared, Key, Kind, Patch, REMOVED, SAME, Side, Slot, Stored, Traits, Value, entries_of, patch,
};
use crate::mesh::Color;
use crate::scene::settings::{Camera, OBJECT_ORDER, SHAPE};
use crate::scene::{Object, Scene, built_in};
use crate::shape::parametric::Grid;

/// The entries of `to` that `from` lacks, and `gone` for each key that only `from` has.
fn differences(from: &Patch, to: Patch, gone: &str) -> Patch {
    let mut old: HashMap<_, _> = from.iter().map(|(key, value)| (key, value)).collect();
    let changed: Patch =
        to.into_iter().filter(|(key, value)| old.remove(key) != Some(value)).collect();
    let goes_with_its_parameter =
        |key: &Key| key.side == Side::Left && matches!(key.slot, Slot::Slider(..));
    let is_gone = |key: &&Key| old.contains_key(key) && !goes_with_its_parameter(key);
    let removals = from.iter().map(|(key, _)| key).filter(is_gone);
    removals.map(|key| (key.clone(), gone.into())).chain(changed).collect()
}

impl Object {
    fn changes_from(&self, mut from: Self) -> Patch {
        // A new parameter starts with the usual slider, which need not be spelled out. Its value
        // must be, and NaN equals none.
        let new: Vec<_> =
            self.parameters.keys().filter(|name| !from.parameters.contains_key(*name)).collect();
        for name in new {
            from.parameters.entry(name.clone()).or_default().value = f64::NAN;
        }
        differences(&from.entries(), self.entries(), REMOVED)
    }

    /// From its built-in shape. Its formulas, parameters and counts are always there, since they
    /// are what a person opens a file to edit.
    fn changes_from_its_shape(&self) -> Patch {
        let changes = self.changes_from(built_in::shape(&self.shape).unwrap_or_default());
        let is_wanted = |entry: &(Key, Value)| {
            let is_of_grid = entry.0.slot.is_among(Grid::ALL);
            let is_used = if is_of_grid { self.has_rows() } else { self.formulas().is_some() };
            entry.0.slot.has(Traits::ALWAYS_SAVED) && is_used || changes.contains(entry)
        };
        let removals = changes
            .iter()
            .filter(|entry| entry.1 == REMOVED.into() && !self.entries().contains(entry))
            .cloned();
        removals.chain(self.entries().into_iter().filter(is_wanted)).collect()
    }
}

impl Scene {
    pub fn changes_to(&self, to: &Self) -> Patch {
        let own = |scene: &Self| entries_of(scene.groups());
        let mut changes = differences(&own(self), own(to), SAME);
        changes.extend(self.changes_of_objects(to));
        if !to.view.split {
            return changes;
        }
        // Removing and reordering objects moves the right side's keys.
        let mut carried = Cow::Borrowed(self);
        let moves_keys = |(key, _): &(Key, Value)| key.slot.is_among(&[OBJECT_ORDER, SHAPE]);
        if !self.differences.is_empty() && changes.iter().any(moves_keys) {
            carried.to_mut().change(&changes, Path::new("")).ok();
        }
        changes.extend(differences(&carried.split_entries(), to.split_entries(), SAME));
        changes
    }

    fn by_name(&self) -> HashMap<&str, &Object> {
        self.objects.iter().map(|object| (object.name.as_str(), object)).collect()
    }

    fn changes_of_objects(&self, to: &Self) -> Patch {
        let (olds, news, mut changes) = (self.by_name(), to.by_name(), Patch::new());
        let is_alone =
            to.objects.len() == 1 && self.objects.len() <= 1 && to.objects[0].name == FIRST_OBJECT;
        let keeps_its_name = self.objects.first().is_none_or(|first| first.name == FIRST_OBJECT);
        for object in &to.objects {
            let old = olds.get(object.name.as_str()).copied();
            let entries = match old {
                Some(old) if old == object => continue,
                Some(old) if old.shape == object.shape => object.changes_from(old.clone()),
                _ => {
                    let own = object.changes_from_its_shape();
                    let goes_without_saying = old.is_none()
                        && object.shape.is_empty()
                        && own.iter().any(|(key, _)| key.slot.has(Traits::MAKES_OBJECT));
                    if goes_without_saying {
                        own
                    } else {
                        [patch(SHAPE, object.shape.as_str()), own].concat()
                    }
                }
            };
            let is_bare = is_alone && keeps_its_name;
            changes.extend(addressed((!is_bare).then_some(&object.name), entries));
        }
        let (kept, gone): (Vec<_>, Vec<_>) =
            self.objects.iter().partition(|old| news.contains_key(old.name.as_str()));
        changes.extend(gone.iter().flat_map(|old| patch(Key::of(Some(&old.name), SHAPE), REMOVED)));
        let added = to.objects.iter().filter(|new| !olds.contains_key(new.name.as_str()));
        let names: Vec<_> = to.objects.iter().map(|object| object.name.as_str()).collect();
        if !kept
            .into_iter()
            .chain(added)
            .map(|object| object.name.as_str())
            .eq(names.iter().copied())
        {
            changes.extend(patch(OBJECT_ORDER, names.join("; ")));
        }
        changes
    }

    /// This scene with its numbers only a share of the way from another's.
    pub fn eased_from(&self, from: &Self, share: f64) -> Self {
        let between = |old: f64, new: f64| old + share * (new - old);
        let eased = |(key, value): (Key, Value)| {
            let (setting, old) = (key.slot.setting()?, from.get(&key)?);
            let value = match setting.kind {
                _ if key.side == Side::Right || key.slot.has(Traits::NOT_EASED) => return None,
                Kind::Number(kind) => {
                    let (old, new) = (old.as_number()?, value.as_number()?);
                    let number = match old {
                        _ if key.slot.has(Traits::YAW) => {
                            between(new - ((new - old + 180.0).rem_euclid(360.0) - 180.0), new)
                        }
                        0.0.. if kind.logarithmic && old * new > 0.0 => {
                            between(old.ln(), new.ln()).exp().clamp(old.min(new), old.max(new))
                        }
                        _ => between(old, new),
                    };
                    Value::Number(if kind.whole { number.round() } else { number })
                }
                Kind::Color => {
                    let (old, new) = (Color::from_value(&old)?, Color::from_value(&value)?);
                    let channel = |at: usize| between(old[at].into(), new[at].into()).round() as u8;
                    Color::to_value(&std::array::from_fn(channel))
                }
                Kind::List(_) | Kind::Formulas => {
                    let pairs = old.as_list()?.into_iter().zip(value.as_list()?);
                    Value::list(&pairs.map(|(old, new)| between(old, new)).collect::<Vec<_>>())
                }
                _ => return None,
            };
            Some((key, value))
        };
        let shapes = |scene: &Self| {
            scene.objects.iter().map(|object| object.shape.clone()).collect::<Vec<_>>()
        };
        let has_same_shapes = shapes(self) == shapes(from);
        let is_comparable =
            |(key, _): &(Key, Value)| has_same_shapes || key.slot.is_among(Camera::ALL);
        let numbers: Patch =
            from.changes_to(self).into_iter().filter(is_comparable).filter_map(eased).collect();
        self.with(&numbers).unwrap_or_else(|_| self.clone())
    }
}
