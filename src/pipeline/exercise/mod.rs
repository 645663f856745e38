//! Judges an answer to an exercise. The window and the command line both come here.

mod advice;
mod course;
mod motion;
mod trials;

use std::sync::Arc;

use super::review::{Review, review};
use super::{Pipeline, Snapshot};
use crate::check::{self, Code, Finding, Severity};
use crate::document::lesson::Exercise;
use crate::keys::{Key, Patch, Problem, Value};
use crate::mesh::Analysis;
use crate::platform::effort;
use crate::scene::Scene;
use crate::shape::Purpose;
use crate::words::grouped;
pub use trials::Conditions;
use trials::Trial;

/// An answer is built and checked several times, and in a class so is everyone's.
const MOST_TRIANGLES: usize = 500_000;
const MOST_STEPS_OF_SEARCH: u64 = 200_000_000;

pub struct Judge {
    pub exercise: Exercise,
    /// The first is as the step has it.
    trials: Vec<Trial>,
    ignored: Vec<Code>,
}

/// Of the first trial that an answer fails, or else of the first of all.
pub struct Judgement {
    pub conditions: Conditions,
    /// The findings, and the mesh that they are about; or why there is none.
    pub outcome: Result<(Review, Analysis), Problem>,
}

impl Judgement {
    pub fn is_solved(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|(review, _)| !review.report.has_errors())
    }

    /// The error that the others may follow from.
    pub fn mistake(&self) -> Option<&Finding> {
        let findings = &self.outcome.as_ref().ok()?.0.report.findings;
        findings.iter().find(|finding| finding.severity() == Severity::Error)
    }

    /// `None` once it is solved.
    pub fn hint(&self) -> Option<&str> {
        match &self.outcome {
            Ok(_) => self.mistake().map(|finding| &*finding.message),
            Err(problem) => Some(&problem.message),
        }
    }
}

impl From<Problem> for Judgement {
    fn from(problem: Problem) -> Self {
        Self { conditions: Conditions::default(), outcome: Err(problem) }
    }
}

impl Judge {
    /// Fails if the solution makes no mesh. Findings that the start explains are `ignored` too.
    pub fn new(exercise: Exercise, ignored: &[Code]) -> Result<Self, Problem> {
        let expected = exercise.start.objects.iter().flat_map(|object| object.expected.keys());
        let ignored =
            expected.filter_map(|code| code.parse().ok()).chain(ignored.to_vec()).collect();
        let of_solution = |problem: Problem| Problem {
            message: format!("the exercise's solution has a mistake: {problem}"),
            in_code: None,
            ..problem
        };
        let solved = exercise.solved().map_err(of_solution)?;
        let mut trials = trials::of(&exercise, &solved, of_solution)?;
        let mut judge = Self { exercise, trials: Vec::new(), ignored };
        // Nobody is asked for what the solution cannot do.
        let (mut pipeline, others) = (Pipeline::default(), trials.split_off(1));
        let is_fair = |trial: &Trial| judge.attempt(&mut pipeline, &solved, trial).is_solved();
        trials.extend(others.into_iter().filter(is_fair));
        judge.trials = trials;
        Ok(judge)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Conditions> {
        self.trials.iter().map(|trial| &trial.conditions)
    }

    /// Only those of the settings count that the exercise is answered in.
    pub fn judge(&self, answer: &[(Key, Value)]) -> Judgement {
        let answered = self.exercise.answered(answer);
        let scene = match answered.and_then(|it| self.exercise.left_empty(&it).map_or(Ok(it), Err))
        {
            Ok(scene) => scene,
            Err(problem) => return problem.into(),
        };
        let mut pipeline = Pipeline::default();
        let first = self.attempt(&mut pipeline, &scene, &self.trials[0]);
        let others = self.trials[1..].iter().take_while(|_| first.is_solved());
        let failed =
            others.map(|it| self.attempt(&mut pipeline, &scene, it)).find(|it| !it.is_solved());
        if first.outcome.is_err() {
            return first;
        }
        let mut judgement = failed.unwrap_or(first);
        self.explain_motion(&mut judgement, &mut pipeline, &scene);
        judgement.name_its_conditions();
        judgement
    }

    fn attempt(&self, pipeline: &mut Pipeline, scene: &Scene, trial: &Trial) -> Judgement {
        let conditions = trial.conditions.clone();
        let outcome = build(pipeline, scene, &conditions).and_then(|snapshot| {
            let past = |limit: String| {
                Problem::new(
                    &self.exercise.solution[0].0,
                    format!("it is past the limit of {limit}"),
                )
            };
            if snapshot.triangle_count() > MOST_TRIANGLES {
                return Err(past(format!("{} triangles in an answer", grouped(MOST_TRIANGLES))));
            }
            let analysis = analysis_of(&snapshot);
            let review = effort::within(MOST_STEPS_OF_SEARCH, || self.review(&analysis, trial));
            let tangled =
                || past("triangles that overlap; see that each is listed once".to_owned());
            let mut review = review.ok_or_else(tangled)?;
            self.advise(&mut review, &snapshot);
            self.require_the_same_picture(&mut review, &snapshot, trial);
            Ok((review, analysis))
        });
        Judgement { conditions, outcome }
    }

    /// What was read back from a vertex shader is no answer while the picture is of another mesh.
    fn require_the_same_picture(&self, review: &mut Review, snapshot: &Snapshot, trial: &Trial) {
        let is_open = trial.is_drawn_as_measured && !review.report.has_errors();
        if let Some(warning) = snapshot.shader_warnings().next().filter(|_| is_open) {
            let finding = Finding::new(Code::UnmetRequirement, 1, format!("{warning}."));
            review.report.findings.insert(0, finding);
            review.ignore(&self.ignored);
        }
    }

    fn review(&self, mine: &Analysis, trial: &Trial) -> Review {
        let mut review = review(mine, trial.reference.as_deref(), &self.exercise.start.compare);
        review.ignore(&self.ignored);
        let is_unexplained =
            |it: &&mut Finding| it.code == Code::DiffersFromReference && !it.names_cause;
        if let Some(finding) = review.report.findings.iter_mut().find(is_unexplained)
            && let Some(sentence) = trial.first_misplaced(mine).filter(|_| trial.is_named)
        {
            finding.message = format!("{sentence} {}", finding.message);
        }
        if mine.triangles.is_empty() && !trial.solution.triangles.is_empty() {
            let findings = &mut review.report.findings;
            findings.retain(|finding| finding.code < Code::UnmetRequirement);
            findings.push(no_triangles(mine));
        } else if review.report.findings.iter().all(is_harmless_or_vague) {
            let alike = self.exercise.alike.iter();
            let unlike = alike.filter_map(|&it| check::unlike(mine, &trial.solution, it));
            if let Some(mut unmet) = trial.other_size(mine).into_iter().chain(unlike).next() {
                check::name_source_line(mine, &mut unmet);
                review.report.findings.retain(|finding| finding.code != unmet.code);
                review.report.findings.insert(0, unmet);
            }
        }
        review.ignore(&self.ignored);
        review
    }
}

impl Judgement {
    fn name_its_conditions(&mut self) {
        let words = &self.conditions.words;
        let messages = match &mut self.outcome {
            _ if words.is_empty() => return,
            Ok((review, _)) => {
                let findings = review.report.findings.iter_mut();
                findings
                    .filter(|it| it.severity() == Severity::Error)
                    .map(|it| &mut it.message)
                    .collect()
            }
            Err(problem) => vec![&mut problem.message],
        };
        for message in messages {
            *message = format!("{words}: {message}");
        }
    }
}

/// Of wrong normals with no known cause, the solution's own may tell more.
fn is_harmless_or_vague(finding: &Finding) -> bool {
    finding.severity() == Severity::Note
        || finding.code == Code::NormalsDiffer && !finding.names_cause
}

fn no_triangles(mine: &Analysis) -> Finding {
    let message = match mine.mesh.positions.len() {
        0 => "There are no vertices yet. Give each one's x, y and z.".to_owned(),
        count => format!(
            "There are {} vertices, but no triangles yet. Give each one's three indices.",
            grouped(count)
        ),
    };
    Finding::new(Code::UnmetRequirement, 1, message)
}

/// The scene alone: with no reference and no right side.
fn build(
    pipeline: &mut Pipeline,
    scene: &Scene,
    conditions: &Conditions,
) -> Result<Snapshot, Problem> {
    let mut scene = scene.with(&conditions.settings)?;
    (scene.compare, scene.view.split, scene.differences) =
        (Default::default(), false, Patch::new());
    let snapshot = pipeline.snapshot(&Arc::new(scene), conditions.time, Purpose::Measure);
    snapshot.problems.first().cloned().map_or(Ok(snapshot), Err)
}

fn analysis_of(snapshot: &Snapshot) -> Analysis {
    let mut mesh = snapshot.world_mesh();
    mesh.provenance.is_named_from_zero = true;
    Analysis::of(&mesh)
}
