//! What became of one student's work, or of one file.

use std::fmt;
use std::sync::Arc;

use super::{Mark, Marks, Student};
use crate::check::{Finding, Severity};
use crate::pipeline::review::Review;
use crate::platform::mounts::as_shown;
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Unreadable,
    Missing,
}

impl Verdict {
    /// So that nothing is said by colour alone.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Pass => "✓",
            Self::Fail => "✗",
            Self::Unreadable | Self::Missing => "⚠",
        }
    }
}

pub enum Outcome {
    Checked(Review),
    /// Of a lesson's exercises.
    Marked(Marks),
    /// Each with its cause.
    Unreadable(String),
    Missing(String),
}

pub struct Row {
    pub student: Student,
    /// The one among the student's files that the outcome is of.
    pub file: Option<String>,
    /// What was checked, where that was a source by itself and not a student's file.
    pub scene: Option<Arc<Scene>>,
    pub outcome: Outcome,
    /// How the file was read, and why this one was chosen.
    pub warnings: Vec<String>,
}

impl Row {
    /// Its messages call files as the student does, so those must still be mounted.
    pub fn new(student: Student, mut outcome: Outcome, mut warnings: Vec<String>) -> Self {
        let messages: Vec<_> = match &mut outcome {
            Outcome::Checked(review) => {
                review.report.findings.iter_mut().map(|finding| &mut finding.message).collect()
            }
            Outcome::Marked(_) => Vec::new(),
            Outcome::Unreadable(cause) | Outcome::Missing(cause) => vec![cause],
        };
        for message in messages.into_iter().chain(&mut warnings) {
            *message = as_shown(message);
        }
        Self { student, file: None, scene: None, outcome, warnings }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Outcome::Checked(review) if review.report.has_errors() => Verdict::Fail,
            Outcome::Marked(marks) if marks.solved() < marks.each.len() => Verdict::Fail,
            Outcome::Checked(_) | Outcome::Marked(_) => Verdict::Pass,
            Outcome::Unreadable(_) => Verdict::Unreadable,
            Outcome::Missing(_) => Verdict::Missing,
        }
    }

    pub fn review(&self) -> Option<&Review> {
        let Outcome::Checked(review) = &self.outcome else { return None };
        Some(review)
    }

    pub fn marks(&self) -> Option<&Marks> {
        let Outcome::Marked(marks) = &self.outcome else { return None };
        Some(marks)
    }

    pub fn unsolved(&self) -> impl Iterator<Item = &Mark> {
        let all = self.marks().into_iter().flat_map(|marks| &marks.each);
        all.filter(|mark| mark.verdict != Verdict::Pass)
    }

    /// Why nothing was checked.
    pub fn refusal(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Checked(_) | Outcome::Marked(_) => None,
            Outcome::Unreadable(cause) | Outcome::Missing(cause) => Some(cause),
        }
    }

    pub fn findings(&self, up_to: Severity) -> impl Iterator<Item = &Finding> {
        let all = self.review().into_iter().flat_map(|review| &review.report.findings);
        all.filter(move |finding| finding.severity() <= up_to)
    }

    pub fn codes(&self, up_to: Severity) -> Vec<String> {
        let of_exercises = self.unsolved().filter_map(|mark| mark.mistake.as_ref());
        self.findings(up_to).chain(of_exercises).map(|finding| finding.code.to_string()).collect()
    }

    /// Its errors and its warnings, in one line.
    pub fn message(&self) -> String {
        let errors = self.findings(Severity::Error).map(|finding| finding.message.clone());
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}."));
        let refusal = self.refusal().map(|cause| format!("{cause}."));
        let unsolved = self.unsolved().map(|mark| format!("{}: {}", mark.name(), mark.message));
        refusal
            .into_iter()
            .chain(errors)
            .chain(unsolved)
            .chain(warnings)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// How many rows have each verdict.
#[derive(Clone, Copy, Default)]
pub struct Tally([usize; 4]);

impl Tally {
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Self {
        let mut tally = Self::default();
        rows.into_iter().for_each(|row| tally.0[row.verdict() as usize] += 1);
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [passed, failed, unreadable, missing] = self.0;
        write!(out, "{passed} passed, {failed} failed, {unreadable} unreadable")?;
        if missing > 0 { write!(out, ", {missing} missing") } else { Ok(()) }
    }
}
