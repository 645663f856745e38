//! A lesson: a list of scenes, each with a few sentences and the controls that it invites.

mod answers;
mod controls;
mod exercise;
mod words;

use std::path::Path;
use std::sync::Arc;

use strum::VariantNames;

use super::file::{Lines, StepInFile};
use super::statistics::statistic_keys;
use crate::check::Likeness;
use crate::keys::{
    Declared, Group, Key, Kind, Patch, Setting, Value, set_in, settings, stored_by_name,
};
use crate::scene::Scene;
use crate::scene::settings::{About, Several, Tab};
use crate::words::{grouped, nearest};
pub use answers::{Answer, Fingerprint, HandIn, Kinship, pair, short_hash};
use controls::{control, names};
pub use exercise::{Exercise, is_code};
pub use words::Words;

/// Among a step's controls, the clock's. Among its statistics, the list of findings.
pub const CLOCK: &Setting = Script::TIME;
pub const FINDINGS: &str = "findings";

pub const MOST_STEPS: usize = 2000;

stored_by_name!(Tab);

settings! {
    pub struct Script {
        /// A few words for the step.
        "title" => title: String = String::new(), Setting::new("Step title", Kind::Text);
        /// A few sentences, with Markdown and TeX. A name in braces, such as {triangles}, shows its live value.
        "text" => text: String = String::new(), Setting::new("Step text", Kind::Text);
        /// Something to ask the class.
        "question" => question: String = String::new(), Setting::new("Question", Kind::Text);
        /// It stays hidden until the next click.
        "answer" => answer: String = String::new(), Setting::new("Answer", Kind::Text);
        /// For the speaker. Presenter mode and saved pictures leave it out.
        "note" => note: String = String::new(), Setting::new("Speaker's note", Kind::Text);
        /// The tab that the step shows. `auto` shows none to an audience.
        "tab" => tab: Option<Tab> = None, Setting::new("Tab", Kind::Choice(Tab::VARIANTS)).optional();
        /// The time at which the step holds the clock. `auto` lets it run.
        "time" => time: Option<f64> = None, Setting::number("Hold at", 0.0, 10.0).unit(" s").optional();
        /// An answer to the exercise may have any shape. Only the checks and the requirements count.
        "any_shape" => any_shape: bool = false, Setting::new("Any shape will do", Kind::Switch);
        /// What an answer must have as the solution has it: any of vertices, strip, normals and colors.
        "alike" => alike: Several<Likeness> = Several(Vec::new()), Setting::new("As in the solution", Kind::Text);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub script: Script,
    /// The keys of the settings to try.
    pub controls: Vec<Key>,
    pub statistics: Vec<String>,
    /// The settings that solve it. A step that has any is an exercise.
    pub solution: Patch,
    view: View,
}

/// A step's scene does not depend on its place, so that steps can be reordered.
#[derive(Clone, Debug)]
enum View {
    AsRead(StepInFile),
    /// With where the step was read from, if it was.
    Whole(Arc<Scene>, Option<StepInFile>),
}

impl View {
    fn scene(&self) -> Arc<Scene> {
        match self {
            Self::AsRead(step) => step.scene(),
            Self::Whole(scene, _) => scene.clone(),
        }
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        if matches!((self, other), (Self::AsRead(a), Self::AsRead(b)) if a == b) {
            return true;
        }
        let scenes = [self.scene(), other.scene()];
        Arc::ptr_eq(&scenes[0], &scenes[1]) || scenes[0] == scenes[1]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub about: About,
    /// At least one.
    pub steps: Vec<Step>,
    /// The step that is showing, counted from 0.
    pub place: usize,
    /// That step's solution shows in place of its start.
    pub shows_solution: bool,
}

impl Lesson {
    pub fn step(&self) -> &Step {
        &self.steps[self.place]
    }

    pub fn has_the_content_of(&self, other: &Self) -> bool {
        self.about == other.about && self.steps == other.steps
    }

    /// In order. Where it can, it changes one scene from step to step, and copies none.
    pub fn for_each_scene(&self, mut visit: impl FnMut(&Scene)) {
        let (mut scene, mut previous) = (Arc::default(), None);
        for step in &self.steps {
            let source = step.unchanged_source();
            match source.zip(previous) {
                Some((source, previous)) if source.follows(previous) => source.change(&mut scene),
                _ => scene = step.scene(),
            }
            visit(&scene);
            previous = source;
        }
    }

    /// With this scene in the present step, less the controls that the scene lacks.
    pub fn with_view(&self, scene: Arc<Scene>) -> Self {
        let mut lesson = self.clone();
        let step = &mut lesson.steps[self.place];
        let scene = if self.shows_solution { step.solve_as(&scene) } else { scene };
        step.fit_solution_to(&scene);
        step.controls.retain(|key| scene.has_control(key));
        step.show(scene);
        lesson
    }

    /// With a step at another place. The present step stays the present one.
    pub fn with_step_moved(&self, from: usize, to: usize) -> Self {
        let mut order: Vec<_> = (0..self.steps.len()).filter(|&place| place != from).collect();
        order.insert(to, from);
        Self {
            about: self.about.clone(),
            steps: order.iter().map(|&place| self.steps[place].clone()).collect(),
            place: order.iter().take_while(|&&place| place != self.place).count(),
            shows_solution: self.shows_solution,
        }
    }

    /// With one more step after the present one, which it is then at.
    pub fn with_step(&self, step: Step) -> Self {
        let mut lesson = Self { place: self.place + 1, shows_solution: false, ..self.clone() };
        lesson.steps.insert(lesson.place, step);
        lesson
    }
}

pub(super) fn past_the_limit_of_steps() -> String {
    format!("this is past the limit of {} steps in a lesson", grouped(MOST_STEPS))
}

impl Step {
    pub fn showing(scene: Arc<Scene>) -> Self {
        Self::of(View::Whole(scene, None))
    }

    pub(super) fn read(source: StepInFile) -> Self {
        Self::of(View::AsRead(source))
    }

    fn of(view: View) -> Self {
        let (script, controls, statistics, solution) = Default::default();
        Self { script, controls, statistics, solution, view }
    }

    pub fn scene(&self) -> Arc<Scene> {
        self.view.scene()
    }

    pub(super) fn show(&mut self, scene: Arc<Scene>) {
        self.view = View::Whole(scene, self.source().cloned());
    }

    /// Where it was read from.
    pub(super) fn source(&self) -> Option<&StepInFile> {
        match &self.view {
            View::AsRead(step) => Some(step),
            View::Whole(_, step) => step.as_ref(),
        }
    }

    /// As [`Self::source`], while its scene is still the file's.
    pub(super) fn unchanged_source(&self) -> Option<&StepInFile> {
        self.source().filter(|_| matches!(self.view, View::AsRead(_)))
    }

    pub(super) fn lines(&self) -> Lines {
        self.unchanged_source().map(StepInFile::lines).unwrap_or_default()
    }

    /// `scene` is the step's own.
    pub(super) fn set(&mut self, key: &str, value: &Value, scene: &Scene) -> Result<(), String> {
        let statistics = || statistic_keys().chain([FINDINGS]).map(String::from).collect();
        match (key, Script::ALL.iter().find(|setting| setting.key == key)) {
            ("controls", _) => {
                let known = || scene.controls().iter().map(Key::to_string).collect();
                let names = names(value, |name| scene.has_control(&control(name)), known)?;
                self.controls = names.iter().map(|name| control(name)).collect();
            }
            ("statistics", _) => {
                let known: Vec<_> = statistics();
                self.statistics = names(value, |name| known.contains(&name.into()), statistics)?
            }
            (_, Some(setting)) => {
                set_in([&mut self.script as &mut dyn Group], setting, value, Path::new(""))
                    .transpose()?;
            }
            (_, None) => {
                let known = self.script.settings().iter().map(|setting| setting.key).chain([
                    "controls",
                    "statistics",
                    "set",
                    "solution",
                ]);
                let known = nearest(key, known).unwrap_or_default();
                return Err(format!(
                    "a step has no such part; the nearest is `{known}`, and settings go under [step.set]"
                ));
            }
        }
        Ok(())
    }
}
