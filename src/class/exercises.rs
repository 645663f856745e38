//! Grades what a student handed in to a lesson's exercises, by the marker's own copy of the lesson.

use std::path::Path;

use super::files::Entry;
use super::{Only, Outcome, Row, Student, Verdict};
use crate::check::{Code, Finding};
use crate::document::lesson::{Exercise, HandIn, Kinship, Lesson, pair};
use crate::document::{Document, link};
use crate::keys::Patch;
use crate::order::Order;
use crate::pipeline::exercise::Judge;
use crate::platform::{Mount, disk};
use crate::words::{excerpt, some_of};

/// Of one student's files that may hold a hand-in.
const MOST_LOOKED_IN: usize = 200;
const MOST_GRADED: usize = 10;

pub struct Exercises {
    pub lesson: Lesson,
    /// Of every exercise, with its place. One that is not graded has no judge.
    all: Vec<(usize, Exercise, Option<Judge>)>,
}

/// What became of one exercise.
pub struct Mark {
    /// Counted from 1.
    pub step: usize,
    pub title: String,
    /// It is `Unreadable` where the answer makes no mesh, and `Missing` where there is none.
    pub verdict: Verdict,
    pub mistake: Option<Finding>,
    pub message: String,
    /// Only what was taken.
    pub answer: Patch,
}

pub struct Marks {
    pub hand_in: HandIn,
    pub each: Vec<Mark>,
}

impl Mark {
    pub fn name(&self) -> String {
        format!("Step {}, {}", self.step, self.title).trim_end_matches(", ").to_owned()
    }
}

impl Marks {
    pub fn solved(&self) -> usize {
        self.each.iter().filter(|mark| mark.verdict == Verdict::Pass).count()
    }

    pub fn in_short(&self) -> String {
        format!("{} of {} solved", self.solved(), self.each.len())
    }
}

impl Exercises {
    /// `step` is the place of the only one to grade. `adjust` may change each before it is used.
    pub fn of(
        lesson: Lesson,
        step: Option<usize>,
        ignored: &[Code],
        adjust: &dyn Fn(&mut Exercise) -> Result<(), String>,
    ) -> Result<Self, String> {
        if !lesson.exercises().any(|place| step.is_none_or(|step| step == place)) {
            return Err(lesson.no_exercise_at(step.unwrap_or(0)));
        }
        let mut all = Vec::new();
        for place in lesson.exercises() {
            let Some(mut exercise) = lesson.exercise(place) else { continue };
            let mut prepare = || {
                adjust(&mut exercise)?;
                Judge::new(exercise.clone(), ignored).map_err(|problem| problem.message)
            };
            let judge = step.is_none_or(|step| step == place).then(&mut prepare).transpose();
            all.push((
                place,
                exercise,
                judge.map_err(|cause| format!("step {}: {cause}", place + 1))?,
            ));
        }
        Ok(Self { lesson, all })
    }

    /// The numbers of those that are graded.
    pub fn steps(&self) -> impl Iterator<Item = usize> {
        self.all.iter().filter(|(.., judge)| judge.is_some()).map(|(place, ..)| place + 1)
    }

    /// `found` is what was found in the student's file or link.
    pub fn grade(&self, mut student: Student, found: Result<HandIn, String>) -> Row {
        let hand_in = match found {
            Ok(hand_in) => hand_in,
            Err(cause) => return Row::new(student, Outcome::Unreadable(cause), Vec::new()),
        };
        let fingerprints: Vec<_> = self.all.iter().map(|(_, it, _)| it.fingerprint).collect();
        let paired = pair(&fingerprints, &hand_in.answers, Kinship::Same);
        let (mut each, mut warnings) = (Vec::new(), Vec::new());
        if hand_in.lesson_title != self.lesson.about.title {
            let title = excerpt(&hand_in.lesson_title);
            warnings.push(format!("it was handed in for a lesson called “{title}”"));
        }
        for ((place, _, judge), answer) in self.all.iter().zip(&paired) {
            let Some(judge) = judge else { continue };
            let given = answer.map_or(&[][..], |answer| &hand_in.answers[answer].settings);
            let (answer, left): (Patch, Patch) =
                given.iter().cloned().partition(|it| judge.exercise.takes(it));
            let left = Vec::from_iter(left.iter().map(|(key, _)| excerpt(&key.to_string())));
            if !left.is_empty() {
                let (step, left) = (place + 1, some_of(&left, 5));
                warnings.push(format!("step {step} is not answered in {left}, which is ignored"));
            }
            each.push(self.mark(*place, judge, answer));
        }
        let spare =
            hand_in.answers.iter().enumerate().filter(|(at, _)| !paired.contains(&Some(*at)));
        let spare: Vec<_> =
            spare.map(|(_, answer)| format!("“{}”", excerpt(&answer.title))).collect();
        if !spare.is_empty() {
            warnings.push(format!("the lesson has no exercise for {}", some_of(&spare, 5)));
        }
        if student.id.is_empty() && !hand_in.student.is_empty() {
            student.name.clone_from(&hand_in.student);
        }
        Row::new(student, Outcome::Marked(Marks { hand_in, each }), warnings)
    }

    fn mark(&self, place: usize, judge: &Judge, answer: Patch) -> Mark {
        let judgement = (!answer.is_empty()).then(|| judge.judge(&answer));
        let verdict = match &judgement {
            None => Verdict::Missing,
            Some(judgement) if judgement.is_solved() => Verdict::Pass,
            Some(judgement) if judgement.outcome.is_ok() => Verdict::Fail,
            Some(_) => Verdict::Unreadable,
        };
        let message = judgement.as_ref().map_or(Some("It is not answered."), |it| it.hint());
        Mark {
            step: place + 1,
            title: self.lesson.steps[place].script.plain_title(),
            verdict,
            message: message.unwrap_or_default().to_owned(),
            mistake: judgement.as_ref().and_then(|it| it.mistake()).cloned(),
            answer,
        }
    }

    /// Of a student's hand-ins, the best one counts: some may be for other lessons, or earlier tries.
    pub(super) fn choose(
        &self,
        student: &Student,
        all: &[Entry],
        only: &[Only],
        mount: &Mount,
    ) -> Row {
        let looked_in = all.iter().filter(|file| Only::admit(only, file) && file.may_be_hand_in());
        let graded = looked_in.take(MOST_LOOKED_IN).filter_map(|file| {
            let found = HandIn::at(&mount.path_of(&file.path))?;
            let found = found.map_err(|cause| format!("{}: {cause}", file.path));
            Some(Row { file: Some(file.path.clone()), ..self.grade(student.clone(), found) })
        });
        let mut rows: Vec<_> = graded.take(MOST_GRADED).collect();
        rows.order_by_key(|row| row.marks().map(Marks::solved));
        let Some(mut row) = rows.pop() else {
            let names: Vec<_> = all.iter().map(|file| file.path.clone()).collect();
            let cause = match names.is_empty() {
                true => "no file was handed in".to_owned(),
                false => not_a_hand_in(&some_of(&names, 8)),
            };
            return Row::new(student.clone(), Outcome::Missing(cause), Vec::new());
        };
        let others: Vec<_> = rows.into_iter().filter_map(|row| row.file).collect();
        if let Some(file) = row.file.as_ref().filter(|_| !others.is_empty()) {
            row.warnings
                .push(format!("the marks are those of {file}, and not of {}", some_of(&others, 5)));
        }
        row
    }

    /// The marker's lesson with a student's answers, at the first that is wrong.
    pub fn as_answered_in(&self, row: &Row) -> Document {
        let wrong = row.unsolved().min_by_key(|mark| mark.verdict == Verdict::Missing);
        let place = wrong.map(|mark| mark.step).or(self.steps().next()).unwrap_or(1) - 1;
        let mut hand_in = row.marks().map(|marks| marks.hand_in.clone()).unwrap_or_default();
        hand_in.student.clone_from(&row.student.name);
        Document::from(Lesson { place, shows_solution: false, ..self.lesson.clone() })
            .handed_in(hand_in)
    }

    /// A file or a link by itself.
    pub fn grade_source(&self, student: Student, source: &Path) -> Row {
        let absent = || match disk::length(source) {
            Err(cause) if !link::is_link(&source.to_string_lossy()) => {
                format!("cannot read {}: {cause}", student.label)
            }
            _ => not_a_hand_in(&student.label),
        };
        let named = |cause| format!("{}: {cause}", student.label);
        let found = HandIn::at(source).map_or_else(|| Err(absent()), |found| found.map_err(named));
        self.grade(student, found)
    }
}

fn not_a_hand_in(names: &str) -> String {
    format!(
        "there are no answers in {names}; choose Hand in at an exercise, and give the file or the link that it makes"
    )
}

impl Entry {
    fn may_be_hand_in(&self) -> bool {
        !self.is_folder()
            && self.stored.length().is_ok_and(|it| HandIn::may_be_in(self.path.as_ref(), it))
    }

    /// A damaged one is one.
    pub fn is_hand_in(&self) -> bool {
        let start = self.may_be_hand_in().then(|| self.stored.read_start(1 << 18).ok()).flatten();
        start.is_some_and(|start| HandIn::in_text(&disk::decode(&start)).is_some())
    }
}
