//! A student's answers, and which exercise each belongs to once its lesson has been edited.

use std::cmp::Reverse;
use std::fmt;

use sha2::{Digest, Sha256};

use super::{Exercise, Lesson, Step};
use crate::keys::{Key, Patch, Value};
use crate::order::Order;
use crate::scene::Scene;

/// A hash each of an exercise's title, its task, its start and its solution. An edit leaves some as
/// they were, and a step's number is no part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint([u32; 4]);

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub to: Fingerprint,
    /// The exercise's, for whoever reads the file.
    pub title: String,
    /// What differs from the start. It is empty after starting again.
    pub settings: Patch,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HandIn {
    pub student: String,
    pub lesson_title: String,
    pub answers: Vec<Answer>,
}

/// What is known of the lesson that some answers were given to.
#[derive(Clone, Copy, PartialEq)]
pub enum Kinship {
    /// It is this one, perhaps before an edit.
    Same,
    /// It has this one's title.
    Namesake,
}

/// It is 0 only for no text.
pub fn short_hash(text: &str) -> u32 {
    let hash = Sha256::digest(text);
    let number = u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]);
    if text.is_empty() { 0 } else { number.max(1) }
}

impl Fingerprint {
    /// `namesakes` counts the earlier exercises that have its title.
    pub(super) fn of(step: &Step, start: &Scene, namesakes: usize) -> Self {
        let mut solution: Vec<_> = step.solution.iter().collect();
        solution.order_by_key(|(key, _)| key.slot.to_string());
        let line = |key, value: String| format!("{key}={value}\n");
        // A path depends on where the lesson lies.
        let text = |value: &Value| match value {
            Value::Path(_) => String::new(),
            value => value.to_string(),
        };
        let (mut before, mut after) = (String::new(), String::new());
        for (key, value) in solution {
            before += &line(&key.slot, start.get(key).as_ref().map(text).unwrap_or_default());
            after += &line(&key.slot, text(value));
        }
        let title = format!("{namesakes} {}", step.script.title);
        Self([&title, &step.script.text, &before, &after].map(|it| short_hash(it)))
    }

    pub fn read(text: &str) -> Option<Self> {
        let parts = text.split('-').map(|part| u32::from_str_radix(part, 16).ok());
        parts.collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }

    /// Higher for a likelier match. `None` if the two are taken for different exercises.
    fn likeness(self, other: Self, kinship: Kinship) -> Option<usize> {
        let agree = [0, 1, 2, 3].map(|part| self.0[part] == other.0[part] && self.0[part] != 0);
        let count = agree.iter().filter(|&&it| it).count();
        let is_enough = match kinship {
            Kinship::Same => count > 0,
            Kinship::Namesake => agree[0] && agree[1] || agree[2] && agree[3],
        };
        is_enough.then(|| 2 * count + usize::from(agree[0]) + 10 * usize::from(self == other))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.map(|part| format!("{part:08x}")).join("-"))
    }
}

/// For each exercise, the place of its answer. Of two that are as likely, the earlier is taken.
pub fn pair(exercises: &[Fingerprint], answers: &[Answer], kinship: Kinship) -> Vec<Option<usize>> {
    let mut candidates = Vec::new();
    for (exercise, fingerprint) in exercises.iter().enumerate() {
        candidates.extend(answers.iter().enumerate().filter_map(|(answer, given)| {
            Some((Reverse(fingerprint.likeness(given.to, kinship)?), answer, exercise))
        }));
    }
    candidates.sort_unstable();
    let (mut paired, mut is_taken) = (vec![None; exercises.len()], vec![false; answers.len()]);
    for (_, answer, exercise) in candidates {
        if paired[exercise].is_none() && !std::mem::replace(&mut is_taken[answer], true) {
            paired[exercise] = Some(answer);
        }
    }
    paired
}

impl Lesson {
    /// Those that belong to its exercises, as answers to them as they now are.
    pub fn own_answers(&self, answers: &[Answer], kinship: Kinship) -> Vec<Answer> {
        let places: Vec<_> = self.exercises().filter(|_| !answers.is_empty()).collect();
        let exercises = places.iter().filter_map(|&place| self.exercise(place));
        let fingerprints: Vec<_> = exercises.map(|it| it.fingerprint).collect();
        let paired = pair(&fingerprints, answers, kinship).into_iter().enumerate();
        let own = |(exercise, answer): (usize, Option<usize>)| {
            let title = self.steps[places[exercise]].script.plain_title();
            Some(Answer { to: fingerprints[exercise], title, ..answers[answer?].clone() })
        };
        paired.filter_map(own).collect()
    }
}

impl Exercise {
    /// Empty if it has none.
    pub fn answer_among<'a>(&self, answers: &'a [Answer]) -> &'a [(Key, Value)] {
        answers.iter().find(|it| it.to == self.fingerprint).map_or(&[], |it| &it.settings)
    }
}
