//! A step with a solution, and the settings in which it is answered.

use std::path::Path;
use std::sync::Arc;

use super::{Fingerprint, Lesson, Step};
use crate::check::Likeness;
use crate::document::file::file_named;
use crate::keys::{Key, Kind, Patch, Problem, Side, Slot, Traits, Value};
use crate::scene::Scene;
use crate::shape::parametric::{Grid, SPACING};

/// All that decides whether an answer is right.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub start: Arc<Scene>,
    pub solution: Patch,
    pub controls: Vec<Key>,
    /// Where the step holds the clock.
    pub time: Option<f64>,
    pub takes_any_shape: bool,
    pub alike: Vec<Likeness>,
    pub fingerprint: Fingerprint,
    /// Each with the place of its object.
    answerable: Vec<(usize, Slot)>,
}

impl Step {
    pub fn is_exercise(&self) -> bool {
        !self.solution.is_empty()
    }
}

impl Lesson {
    /// The places of the steps that are exercises.
    pub fn exercises(&self) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&place| self.steps[place].is_exercise())
    }

    /// The present step is one, or its solution is being written.
    pub fn is_at_an_exercise(&self) -> bool {
        self.shows_solution || self.step().is_exercise()
    }

    pub fn exercise(&self, place: usize) -> Option<Exercise> {
        let step = self.steps.get(place).filter(|step| step.is_exercise())?;
        let (start, title) = (step.scene(), &step.script.title);
        let is_namesake = |other: &&Step| other.is_exercise() && other.script.title == *title;
        let namesakes = self.steps[..place].iter().filter(is_namesake).count();
        Some(Exercise {
            fingerprint: Fingerprint::of(step, &start, namesakes),
            answerable: answerable(step, &start),
            solution: step.solution.clone(),
            controls: step.controls.clone(),
            time: step.script.time,
            takes_any_shape: step.script.any_shape,
            alike: step.script.alike.0.clone(),
            start,
        })
    }

    /// The present step's scene, or its solution while that shows.
    pub fn scene(&self) -> Arc<Scene> {
        let start = self.step().scene();
        let solved = self.shows_solution.then(|| start.with(&self.step().solution).ok());
        solved.flatten().map_or(start, Arc::new)
    }

    /// With its present step's code as that step's solution, which then shows.
    pub fn with_exercise(&self) -> Self {
        let (mut lesson, scene) = (Self { shows_solution: true, ..self.clone() }, self.scene());
        let written = (0..scene.objects.len()).flat_map(|index| {
            let entries = scene.objects[index].entries().into_iter();
            let entries = entries.filter(|(_, value)| !is_blank(value));
            entries.map(|(key, value)| (scene.key_of(index, key.slot), value)).collect::<Vec<_>>()
        });
        lesson.steps[self.place].solution = written.filter(|(key, _)| is_code(&key.slot)).collect();
        lesson
    }
}

impl Step {
    /// Takes what a student could change into the solution. Gives the start, with the rest.
    pub(super) fn solve_as(&mut self, solved: &Scene) -> Arc<Scene> {
        let start = self.scene();
        let (mut solution, rest): (Patch, Patch) =
            start.changes_to(solved).into_iter().partition(|(key, _)| can_be_answered(key));
        // Code that is the same in both stays, for a teacher who writes the solution first.
        for (key, _) in self.solution.iter().filter(|(key, _)| is_code(&key.slot)) {
            if solution.iter().all(|(other, _)| place(&start, other) != place(&start, key)) {
                solution.extend(solved.get(key).map(|value| (key.clone(), value)));
            }
        }
        self.solution = solution;
        start.with(&rest).map_or(start, Arc::new)
    }

    /// Drops the parts of the solution that a new start has no place for.
    pub(super) fn fit_solution_to(&mut self, start: &Scene) {
        if start.with(&self.solution).is_err() {
            self.solution.retain(|entry| start.with(std::slice::from_ref(entry)).is_ok());
        }
    }
}

pub fn is_code(slot: &Slot) -> bool {
    slot.setting().is_some_and(|setting| matches!(setting.kind, Kind::Code(_)))
}

fn is_formula(slot: &Slot) -> bool {
    matches!(slot, Slot::Formula(_) | Slot::Term(_))
}

fn is_written(slot: &Slot) -> bool {
    is_code(slot) || slot.has(Traits::AUTHORED)
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Text(text) if text.trim().is_empty())
}

/// The scene's own settings say how a mesh is judged, or seen.
fn can_be_answered(key: &Key) -> bool {
    key.side == Side::Left
        && !key.is_of_scene()
        && !key.slot.has(Traits::VIEW_ONLY)
        && !matches!(key.slot, Slot::Expected(_))
}

/// One setting has two keys if its object is the first. An object that the start lacks has none.
fn place(start: &Scene, key: &Key) -> Option<(usize, Slot)> {
    Some((start.find(key.object())?, key.slot.clone()))
}

/// What the solution sets, and the step's controls. Sliders are given to code and to formulas, and
/// so are no part of such an answer.
fn answerable(step: &Step, start: &Scene) -> Vec<(usize, Slot)> {
    let changed = start.with(&step.solution).map(|solved| start.changes_to(&solved));
    let set = step.solution.iter().chain(changed.iter().flatten()).map(|(key, _)| key);
    let has = |is_wanted: fn(&Slot) -> bool| step.solution.iter().any(|it| is_wanted(&it.0.slot));
    let is_part = |key: &&Key| !has(is_code) && (is_written(&key.slot) || !has(is_written));
    let keys = set.chain(step.controls.iter().filter(is_part));
    let keys = keys.filter(|key| can_be_answered(key));
    let mut places: Vec<_> = keys.filter_map(|key| place(start, key)).collect();
    for (object, _) in places.clone().into_iter().filter(|(_, slot)| slot.is(SPACING)) {
        places.extend([Grid::ROWS, Grid::COLUMNS].map(|count| (object, count.into())));
    }
    places
}

impl Exercise {
    /// Whether a setting is part of an answer, and so no condition that one is judged under.
    pub fn is_answered_in(&self, key: &Key) -> bool {
        let has = |object: usize, is_wanted: &dyn Fn(&Slot) -> bool| {
            self.answerable.iter().any(|(own, slot)| *own == object && is_wanted(slot))
        };
        let Some((object, slot)) = place(&self.start, key) else {
            // The solution adds this object.
            return can_be_answered(key) && self.solution.iter().any(|(own, _)| own == key);
        };
        let is_new = |name: &str| !self.start.objects[object].parameters.contains_key(name);
        can_be_answered(key)
            && (has(object, &|own| *own == slot)
                || is_formula(&slot) && has(object, &is_formula)
                || slot.parameter().is_some_and(is_new) && has(object, &is_written))
    }

    /// No answer names a file, unless the solution names that one.
    pub fn takes(&self, (key, value): &(Key, Value)) -> bool {
        let file = |key, value| file_named(key, value, Path::new(""));
        let is_solutions =
            |own| self.solution.iter().any(|it| file(&it.0, &it.1).as_ref() == Some(&own));
        self.is_answered_in(key) && file(key, value).is_none_or(is_solutions)
    }

    /// What has been changed, of all that the exercise is answered in.
    pub fn answer_in(&self, scene: &Scene) -> Patch {
        self.start.changes_to(scene).into_iter().filter(|entry| self.takes(entry)).collect()
    }

    /// The start, with those of these settings that the exercise is answered in.
    pub fn answered(&self, answer: &[(Key, Value)]) -> Result<Scene, Problem> {
        self.start.with(&Vec::from_iter(answer.iter().filter(|it| self.takes(it)).cloned()))
    }

    pub fn solved(&self) -> Result<Scene, Problem> {
        self.start.with(&self.solution)
    }

    /// Code or a list that has been emptied would leave whatever shape lies under it.
    pub fn left_empty(&self, answered: &Scene) -> Option<Problem> {
        let is_source = |slot: &Slot| is_code(slot) || slot.has(Traits::MAKES_OBJECT);
        let (key, _) = self.solution.iter().find(|(key, value)| {
            is_source(&key.slot)
                && !is_blank(value)
                && answered.get(key).is_some_and(|it| is_blank(&it))
        })?;
        Some(Problem::new(key, "it is empty; the answer goes here"))
    }

    /// Whether the two give every answer the same verdict.
    pub fn is_judged_as(&self, other: &Self) -> bool {
        let (start, fingerprint) = (other.start.clone(), other.fingerprint);
        (&self.start.objects, &self.start.compare) == (&start.objects, &start.compare)
            && Self { start, fingerprint, ..self.clone() } == *other
    }

    /// The settings that an answer is mainly in.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.answerable.iter().map(|(_, slot)| slot)
    }
}
