//! A lesson: a list of scenes, each with a few sentences and the controls that it invites.

use std::path::Path;
use std::sync::Arc;

use strum::VariantNames;

use super::file::Lines;
use super::measure::{Measures, statistic_keys};
use super::settings::{About, Group, Kind, Setting, Tab, settings, stored_by_name};
use super::split::RIGHT_SIDE;
use super::{Patch, Scene, Value};
use crate::words::{compact, nearest};

/// Among a step's controls, the clock's. Among its statistics, the list of findings.
pub const CLOCK: &str = "time";
pub const FINDINGS: &str = "findings";

stored_by_name!(Tab);

settings! {
    pub struct Script {
        /// A few words for the step.
        "title" => title: String = String::new(), Setting::new("Step title", Kind::Text);
        /// A few sentences. A name in braces, such as {triangles}, shows its live value.
        "text" => text: String = String::new(), Setting::new("Step text", Kind::Text);
        /// Something to ask the class.
        "question" => question: String = String::new(), Setting::new("Question", Kind::Text);
        /// It stays hidden until the next click.
        "answer" => answer: String = String::new(), Setting::new("Answer", Kind::Text);
        /// The tab that the step shows. `auto` shows none to an audience.
        "tab" => tab: Option<Tab> = None, Setting::new("Tab", Kind::Choice(Tab::VARIANTS)).optional();
        /// The time at which the step holds the clock. `auto` lets it run.
        "time" => time: Option<f64> = None, Setting::number("Hold at", 0.0, 10.0).unit(" s").optional();
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub script: Script,
    /// The keys of the settings to try.
    pub controls: Vec<String>,
    pub statistics: Vec<String>,
    /// Whole, so that steps can be reordered. A file holds only what each one changes.
    pub scene: Arc<Scene>,
    pub(super) lines: Lines,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub about: About,
    /// At least one.
    pub steps: Vec<Step>,
    /// The step that is showing, counted from 0.
    pub place: usize,
}

impl Lesson {
    pub fn step(&self) -> &Step {
        &self.steps[self.place]
    }

    pub fn has_the_content_of(&self, other: &Self) -> bool {
        self.about == other.about && self.steps == other.steps
    }
}

impl Step {
    pub fn showing(scene: Arc<Scene>) -> Self {
        Self {
            script: Script::default(),
            controls: Vec::new(),
            statistics: Vec::new(),
            scene,
            lines: Lines::new(),
        }
    }

    /// The parts of its script that are not empty.
    pub(super) fn entries(&self) -> Patch {
        let usual = Script::default();
        let given = |setting: &Setting| {
            let value = self
                .script
                .get(setting.key)
                .filter(|value| usual.get(setting.key).as_ref() != Some(value))?;
            Some((setting.key.to_owned(), value))
        };
        usual.settings().iter().filter_map(given).collect()
    }

    pub(super) fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let names = |known: Vec<String>| -> Result<Vec<String>, String> {
            let text = value.to_string();
            let check = |name: &str| match known.iter().any(|known| known == name) {
                true => Ok(name.to_owned()),
                false => Err(format!(
                    "there is no `{name}` here; the nearest is `{}`",
                    nearest(name, &known).map_or("", |known| known)
                )),
            };
            text.split(';').map(str::trim).filter(|name| !name.is_empty()).map(check).collect()
        };
        match (key, self.script.setting(key)) {
            ("controls", _) => self.controls = names(self.possible_controls())?,
            ("statistics", _) => {
                self.statistics =
                    names(statistic_keys().chain([FINDINGS]).map(String::from).collect())?
            }
            (_, Some(setting)) => drop(self.script.set(key, &setting.admit(value, Path::new(""))?)),
            (_, None) => {
                let known = self.script.settings().iter().map(|setting| setting.key).chain([
                    "controls",
                    "statistics",
                    "set",
                ]);
                let known = nearest(key, known).unwrap_or_default();
                return Err(format!(
                    "a step has no such part; the nearest is `{known}`, and settings go under [step.set]"
                ));
            }
        }
        Ok(())
    }

    /// Names the first `{name}` in its words that is no statistic or setting.
    pub fn unknown_live_value(&self) -> Option<String> {
        let Script { text, question, answer, .. } = &self.script;
        let unfilled =
            [text, question, answer].map(|text| fill_in(text, &self.scene, &[])).join(" ");
        let is_name = |name: &&str| !name.is_empty() && !name.contains(char::is_whitespace);
        let name = unfilled
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0))
            .find(is_name)?;
        let known =
            nearest(name, statistic_keys().map(String::from).chain(self.possible_controls()))?;
        Some(format!("{{{name}}} is no live value; the nearest is {{{known}}}"))
    }

    /// Every key that `controls` may hold.
    pub fn possible_controls(&self) -> Vec<String> {
        let scene = &self.scene;
        let of_object = |(index, object): (usize, &super::Object)| {
            let keys =
                object.entries().into_iter().map(|(key, _)| key).chain(["grid.spacing".to_owned()]);
            let prefixes = [scene.prefix(index), format!("object.{}.", object.name)];
            keys.flat_map(move |key| prefixes.clone().map(|prefix| prefix + &key))
        };
        let own = scene.own_entries().into_iter().map(|(key, _)| key);
        let mut keys: Vec<_> =
            scene.objects.iter().enumerate().flat_map(of_object).chain(own).collect();
        let on_the_right = keys.iter().filter(|key| scene.stage.split && Scene::can_differ(key));
        keys.extend(on_the_right.map(|key| format!("{RIGHT_SIDE}{key}")).collect::<Vec<_>>());
        keys.push(CLOCK.to_owned());
        keys
    }
}

/// A text with each `{name}` replaced by the live value of that statistic or setting. `sides` are
/// the measures of the scene, and of its right side, whose names start with `split.`.
pub fn fill_in(text: &str, scene: &Scene, sides: &[Measures]) -> String {
    let value_of = |name: &str| {
        let (side, statistic) =
            name.strip_prefix(RIGHT_SIDE).map_or((0, name), |statistic| (1, statistic));
        if statistic_keys().any(|key| key == statistic) {
            let row = sides.get(side).and_then(|measures| measures.row(statistic));
            return Some(row.map_or_else(|| "…".to_owned(), |row| row.value));
        }
        match scene.get(name) {
            Some(value) => Some(value.as_number().map_or_else(|| value.to_string(), compact)),
            None => scene.setting(name).map(|_| "…".to_owned()),
        }
    };
    let mut pieces = text.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |filled, piece| {
        match piece.split_once('}').and_then(|(name, rest)| Some(value_of(name)? + rest)) {
            Some(with_value) => filled + &with_value,
            None => filled + "{" + piece,
        }
    })
}
