//! Judges answers beside the window's thread. A verdict is given out only for the answer that it is of.

use std::sync::Arc;
use std::time::Duration;

use by_address::ByAddress;

use crate::check::{Code, Finding};
use crate::document::Session;
use crate::document::lesson::{Answer, Exercise, Lesson};
use crate::keys::{Patch, Problem};
use crate::order::Order;
use crate::pipeline::Snapshot;
use crate::pipeline::exercise::{Conditions, Judge, Judgement};
use crate::pipeline::shaders::quarantine;
use crate::platform::{IS_BROWSER, Worker};
use crate::scene::Scene;
use crate::ui::app::engine::in_background;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// To the exercise at this place.
    Answer(usize),
    /// Those of the step that is being edited.
    Start,
    Solution,
}

type Question = Arc<(Exercise, Patch)>;

pub struct Verdict {
    pub judgement: Judgement,
    /// All that an answer is tried under.
    pub tried: Vec<Conditions>,
}

struct Entry {
    subject: Subject,
    question: Question,
    verdict: Option<Arc<Verdict>>,
}

type Seen = (ByAddress<Arc<Lesson>>, ByAddress<Arc<Vec<Answer>>>, Option<ByAddress<Arc<Scene>>>);

pub struct Verdicts {
    worker: Worker<Question, (Question, Verdict)>,
    seen: Option<Seen>,
    /// What is on screen comes first.
    entries: Vec<Entry>,
    place: usize,
    /// Whether a shader on screen was switched off, in the last frame.
    was_held: bool,
}

impl Verdicts {
    pub fn new(ctx: &egui::Context) -> Self {
        let worker = Worker::spawn(ctx, judging()).behind_the_picture();
        Self { worker, seen: None, entries: Vec::new(), place: 0, was_held: false }
    }

    /// `None` while it is being judged, and for another step that has no answer.
    pub fn of(&self, subject: Subject) -> Option<&Verdict> {
        self.entries.iter().find(|entry| entry.subject == subject)?.verdict.as_deref()
    }

    pub fn is_solved(&self, place: usize) -> bool {
        self.of(Subject::Answer(place)).is_some_and(|it| it.judgement.is_solved())
    }

    pub fn is_answered(&self, place: usize) -> bool {
        let is_it = |entry: &Entry| entry.subject == Subject::Answer(place);
        self.entries.iter().any(|entry| is_it(entry) && !entry.question.1.is_empty())
    }

    /// The present answer's mistake, if that is in a mesh like the one that is shown.
    pub fn mistake(&self, code: Code, shown: &Snapshot) -> Option<&Finding> {
        let judgement = &self.of(Subject::Answer(self.place))?.judgement;
        let (_, analysis) = judgement.outcome.as_ref().ok()?;
        let is_shown = analysis.triangles.len() == shown.triangle_count();
        judgement.mistake().filter(|finding| finding.code == code && is_shown)
    }

    pub fn is_idle(&self) -> bool {
        self.worker.is_idle()
    }

    pub fn failure(&self) -> Option<String> {
        self.worker.failure()
    }

    /// For every frame, after its changes.
    pub fn follow(&mut self, ctx: &egui::Context, session: &Session, shown: Option<&Snapshot>) {
        self.ask_about(session);
        self.forget_if_released(shown);
        if let Some((question, verdict)) = self.worker.take(Duration::ZERO) {
            self.settle(&question, verdict);
            ctx.request_repaint();
        }
        let Some(entry) = self.entries.iter().find(|entry| entry.verdict.is_none()) else { return };
        // Code that fails, perhaps by running until it is stopped, is run only for the picture.
        let Some(shown) = shown.filter(|it| it.scene.objects == session.scene().objects) else {
            return;
        };
        let (question, is_on_screen) =
            (entry.question.clone(), entry.subject == on_screen(session));
        let is_answers =
            |problem: &&Problem| is_on_screen && question.0.is_answered_in(&problem.key);
        let is_as_judged =
            || question.0.answered(&question.1).is_ok_and(|it| has_same_sources(&it, &shown.scene));
        match shown.problems.iter().find(is_answers).filter(|_| is_as_judged()) {
            Some(problem) => {
                self.settle(
                    &question,
                    Verdict { judgement: problem.clone().into(), tried: Vec::new() },
                );
                ctx.request_repaint();
            }
            None if !self.worker.is_idle() => {}
            // There a slow verdict holds up the typing.
            None if IS_BROWSER => self.worker.request_after_a_rest(question),
            None => self.worker.request(question),
        }
    }

    /// A shader that may run again is the same answer, but needs a new verdict.
    fn forget_if_released(&mut self, shown: Option<&Snapshot>) {
        let mut problems = shown.iter().flat_map(|it| &it.problems);
        let is_held = problems.any(|it| quarantine::is_cause_of(&it.message));
        if std::mem::replace(&mut self.was_held, is_held) && !is_held {
            for entry in &mut self.entries {
                entry.verdict.take_if(|it| it.judgement.outcome.is_err());
            }
        }
    }

    fn settle(&mut self, question: &Question, verdict: Verdict) {
        let verdict = Arc::new(verdict);
        for entry in self.entries.iter_mut().filter(|entry| entry.question == *question) {
            entry.verdict = Some(verdict.clone());
        }
    }

    /// For after each change, so that no frame shows the verdict of the answer before.
    pub fn ask_about(&mut self, session: &Session) {
        let seen = session.lesson().map(|lesson| {
            let edited = session.is_editing_lesson().then(|| ByAddress(session.scene().clone()));
            (ByAddress(lesson.clone()), ByAddress(session.answers().clone()), edited)
        });
        if std::mem::replace(&mut self.seen, seen) == self.seen {
            return;
        }
        let old = std::mem::take(&mut self.entries);
        let Some(lesson) = session.lesson() else { return };
        let entry = |(subject, exercise, answer): (Subject, Exercise, Patch)| {
            let question = Arc::new((exercise, answer));
            let known = old.iter().find(|entry| is_alike(&entry.question, &question));
            match known {
                Some(known) => Entry {
                    subject,
                    question: known.question.clone(),
                    verdict: known.verdict.clone(),
                },
                None => Entry { subject, question, verdict: None },
            }
        };
        self.entries = questions(session, lesson).into_iter().map(entry).collect();
        self.entries.order_by_key(|entry| entry.subject != on_screen(session));
        self.place = lesson.place;
    }
}

fn on_screen(session: &Session) -> Subject {
    match (session.is_editing_lesson(), session.lesson_in_view()) {
        (false, Some(lesson)) if !lesson.shows_solution => Subject::Answer(lesson.place),
        (true, Some(lesson)) if !lesson.shows_solution => Subject::Start,
        _ => Subject::Solution,
    }
}

/// A slider that has been moved may be the cause of a mistake that the answer does not have.
fn has_same_sources(judged: &Scene, shown: &Scene) -> bool {
    let mut pairs = judged.objects.iter().zip(&shown.objects);
    pairs.all(|(a, b)| {
        (&a.sources, &a.parameters, &a.shader) == (&b.sources, &b.parameters, &b.shader)
    })
}

/// Turning the camera, or writing the task, changes no verdict.
fn is_alike(old: &Question, new: &Question) -> bool {
    old.1 == new.1 && old.0.is_judged_as(&new.0)
}

fn questions(session: &Session, lesson: &Lesson) -> Vec<(Subject, Exercise, Patch)> {
    if session.is_editing_lesson() {
        let edited = lesson.is_at_an_exercise().then(|| lesson.with_view(session.scene().clone()));
        let Some(exercise) = edited.and_then(|it| it.exercise(it.place)) else { return Vec::new() };
        let solution = (Subject::Solution, exercise.clone(), exercise.solution.clone());
        return vec![(Subject::Start, exercise, Patch::new()), solution];
    }
    let has_answers = !session.answers().is_empty();
    let question = |place: usize| {
        let exercise = lesson.exercise(place)?;
        let answer = exercise.answer_among(session.answers()).to_vec();
        (place == lesson.place || !answer.is_empty()).then_some((
            Subject::Answer(place),
            exercise,
            answer,
        ))
    };
    lesson
        .exercises()
        .filter(|&place| has_answers || place == lesson.place)
        .filter_map(question)
        .collect()
}

/// It keeps the last exercise's solution, at each of its sizes and times.
fn judging() -> impl FnMut(Question) -> (Question, Verdict) {
    let mut last: Option<Judge> = None;
    move |question| {
        let (exercise, answer) = &*question;
        let kept = last.take().filter(|judge| judge.exercise.is_judged_as(exercise));
        let judged = in_background(|| {
            let judge = kept.map_or_else(|| Judge::new(exercise.clone(), &[]), Ok)?;
            Ok::<_, Problem>((judge.judge(answer), judge))
        });
        let judgement = judged.map_or_else(Judgement::from, |(judgement, judge)| {
            last = Some(judge);
            judgement
        });
        let tried = last.iter().flat_map(Judge::conditions).cloned().collect();
        (question, Verdict { judgement, tried })
    }
}
