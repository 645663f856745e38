//! Finds what a student handed in, and opens a lesson with answers in it.

use std::path::Path;
use std::sync::Arc;

use super::lesson::{Answer, HandIn, Kinship, Lesson};
use super::{Document, file, link};
use crate::platform::disk;

/// A hand-in's own file, and the files in which people and course sites pass on a link.
pub const EXTENSIONS: &[&str] = &["toml", "txt", "html", "htm", "url", "webloc", "md", "eml"];

/// It has room for a lesson with all the files that a link may hold.
const LARGEST: u64 = 100 << 20;

impl HandIn {
    /// In a hand-in's own text, or in a link anywhere in a text. Its lesson is not opened. `None`
    /// if the text has neither.
    pub fn in_text(text: &str) -> Option<Result<Self, String>> {
        if file::hand_in::is_hand_in(text) {
            return Some(file::hand_in::parse(text).map(|(hand_in, _)| hand_in));
        }
        Some(link::answers_in(text)?.map(|(hand_in, _)| hand_in).map_err(|it| it.to_string()))
    }

    /// `source` is a file, or a link.
    pub fn at(source: &Path) -> Option<Result<Self, String>> {
        let name = source.to_string_lossy();
        if link::is_link(&name) && !disk::exists(source) {
            return Self::in_text(&name);
        }
        Self::in_text(&text_of(source)?)
    }

    pub fn may_be_in(file: &Path, length: u64) -> bool {
        length <= LARGEST && EXTENSIONS.iter().any(|it| disk::has_extension(file, it))
    }
}

fn text_of(file: &Path) -> Option<String> {
    HandIn::may_be_in(file, disk::length(file).ok()?).then_some(())?;
    Some(disk::decode(&disk::read(file).ok()?).into_owned())
}

impl Document {
    /// From a hand-in's own text, at its first exercise.
    pub(super) fn of_hand_in(text: &str) -> Result<Self, String> {
        let (hand_in, lesson) = file::hand_in::parse(text)?;
        let lesson = lesson.ok_or("it has answers, but not their lesson")?;
        Ok(link::open(&lesson).map_err(|error| error.to_string())?.document.handed_in(hand_in))
    }

    /// From a short text that holds a hand-in's link. A longer one is a mesh, and is read only once.
    pub(super) fn of_link_in(file: &Path) -> Option<Result<Self, link::Error>> {
        disk::length(file).ok().filter(|&length| length <= 4 * link::LONGEST as u64)?;
        let found = link::answers_in(&text_of(file)?)?;
        Some(found.and_then(|(_, link)| link::open(&link)).map(|opened| opened.document))
    }

    pub fn handed_in(self, hand_in: HandIn) -> Self {
        let document = self.with_answers(&hand_in.answers, Kinship::Same);
        Self { handed_in_by: Some(hand_in.student), ..document }
    }

    /// With those of these answers that are its lesson's. One that its scene already has stays.
    pub fn with_answers(self, answers: &[Answer], kinship: Kinship) -> Self {
        let answers = self.lesson.iter().flat_map(|it| it.own_answers(answers, kinship)).collect();
        Self { answers, ..self }.showing_its_answer()
    }

    pub(super) fn showing_its_answer(mut self) -> Self {
        let lesson = self.lesson.as_ref().filter(|it| !it.shows_solution);
        if let Some(exercise) = lesson.and_then(|it| it.exercise(it.place))
            && exercise.answer_in(&self.scene).is_empty()
            && let Ok(answered) = exercise.answered(exercise.answer_among(&self.answers))
        {
            self.set(&exercise.answer_in(&answered)).ok();
        }
        self
    }

    /// With its step's solution in place of the start.
    pub fn solved(mut self) -> Result<Self, String> {
        let lesson = self.lesson.take().ok_or("this is not a lesson, so it has no exercises")?;
        if !lesson.step().is_exercise() {
            return Err(lesson.no_exercise_at(lesson.place));
        }
        let lesson = Lesson { shows_solution: true, ..lesson };
        self.lines.retain(|key, _| lesson.step().solution.iter().all(|(own, _)| own != key));
        Ok(Self { scene: Arc::unwrap_or_clone(lesson.scene()), lesson: Some(lesson), ..self })
    }
}

impl Lesson {
    /// Says that a step is no exercise, and which are.
    pub fn no_exercise_at(&self, place: usize) -> String {
        let steps: Vec<_> = self.exercises().map(|place| (place + 1).to_string()).collect();
        match steps.len() {
            0 => "this lesson has no exercises".to_owned(),
            _ => format!(
                "step {} is not an exercise; those are at {}",
                place + 1,
                crate::words::some_of(&steps, 20)
            ),
        }
    }
}
