//! Side by side: the right side is the scene with a patch of its own.

use std::path::Path;

use super::keys::split_object;
use super::settings::Kind;
use super::{Patch, Problem, Scene, Value};
use crate::words::{capitalized, compact, excerpt};

/// Before a key that is for the right side alone.
pub const RIGHT_SIDE: &str = "split.";
/// The value that makes the right side follow the left again.
pub const SAME: &str = "same";

const SHARED: [&str; 8] = [
    "camera.",
    "picture.",
    "print.",
    "view.samples",
    "time.",
    RIGHT_SIDE,
    "view.split",
    "view.background",
];
const COUNTS: [&str; 2] = ["grid.rows", "grid.columns"];

impl Scene {
    /// Whether the two sides can differ in this key.
    pub fn can_differ(key: &str) -> bool {
        !SHARED.iter().any(|shared| key.starts_with(shared))
    }

    /// `None` unless the view is split.
    pub fn right_side(&self) -> Option<Result<Self, Problem>> {
        self.stage.split.then(|| {
            let mut left = self.clone();
            left.stage.split = false;
            let patch = std::mem::take(&mut left.differences);
            left.with(&patch).map_err(|problem| problem.on_the_right())
        })
    }

    /// Two sides with the same faults show nothing, so a first split leaves them on the right alone.
    pub fn faults_moved_right(&self) -> Patch {
        if self.stage.split || !self.differences.is_empty() {
            return Patch::new();
        }
        let mut moves = Patch::new();
        for (index, object) in self.objects.iter().enumerate() {
            for fault in object.faults.iter() {
                let key = self.key_of(index, fault.story().setting.key);
                moves.extend([(format!("{RIGHT_SIDE}{key}"), true.into()), (key, false.into())]);
            }
        }
        moves
    }

    /// The keys are checked later, together, by making the right side.
    pub(super) fn set_on_the_right(
        &mut self,
        key: &str,
        value: &Value,
        folder: &Path,
    ) -> Result<(), String> {
        if !Self::can_differ(key) {
            return Err("both sides share one camera, one clock and one picture".to_owned());
        }
        let (object, bare_key) = split_object(key);
        let rivals: &[&str] = match bare_key {
            "grid.spacing" => &COUNTS,
            _ if COUNTS.contains(&bare_key) => &["grid.spacing"],
            _ => &[],
        };
        let is_rival =
            |other: &str| rivals.iter().any(|&rival| split_object(other) == (object, rival));
        self.differences.retain(|(other, _)| other != key && !is_rival(other));
        if *value != SAME.into() {
            let admitted = self.setting(key).and_then(|setting| setting.admit(value, folder).ok());
            self.differences.push((key.to_owned(), admitted.unwrap_or_else(|| value.clone())));
            // Sorted, so that a scene does not depend on the order in which it was set.
            self.differences.sort_by(|a, b| a.0.cmp(&b.0));
            self.stage.split = true;
        }
        Ok(())
    }

    /// A caption for this side, with a line such as `Shading: Flat` for each key of a patch.
    pub fn values_in_words(&self, patch: &Patch, other_side: &Self) -> String {
        let in_words = |(key, _): &(String, Value)| {
            let name =
                self.setting(key).filter(|_| !key.contains("param.")).map(|setting| setting.label);
            let name = name.or(key.rsplit('.').next())?;
            Some(match self.get(key)? {
                Value::Switch(on) if key.contains("fault.") => {
                    (if on { name } else { "Correct" }).to_owned()
                }
                Value::Switch(on) => format!("{name}: {}", if on { "on" } else { "off" }),
                Value::Number(number) => {
                    format!("{name}: {}{}", compact(number), self.setting(key)?.unit)
                }
                value if self.setting(key).is_some_and(|it| matches!(it.kind, Kind::Choice(_))) => {
                    format!("{name}: {}", capitalized(&value.to_string()))
                }
                value => {
                    let (text, other) = (
                        value.to_string(),
                        other_side.get(key).map(|other| other.to_string()).unwrap_or_default(),
                    );
                    let differing = text
                        .lines()
                        .zip(other.lines())
                        .find(|(own, other)| own != other)
                        .map(|(own, _)| own);
                    let joint = if key.contains("formula.") { " =" } else { ":" };
                    format!("{name}{joint} {}", excerpt(differing.or(text.lines().next())?))
                }
            })
        };
        let shown = patch.iter().filter(|(key, _)| !key.contains("select."));
        let mut lines: Vec<_> = shown.filter_map(in_words).take(4).collect();
        lines.dedup();
        lines.join("\n")
    }

    pub(super) fn split_entries(&self) -> Patch {
        let prefixed =
            |(key, value): &(String, Value)| (format!("{RIGHT_SIDE}{key}"), value.clone());
        self.differences.iter().map(prefixed).collect()
    }
}

impl Problem {
    pub(super) fn on_the_right(self) -> Self {
        Self {
            key: format!("{RIGHT_SIDE}{}", self.key),
            message: format!("on the right side, {}", self.message),
            ..self
        }
    }
}
