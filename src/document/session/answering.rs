//! A student's answers, which last from step to step, and the solution that is shown in their place.

use std::sync::Arc;

use super::{State, Stored, with_its_scene};
use crate::document::lesson::{Answer, Exercise, HandIn, Kinship, Lesson};
use crate::document::{Document, Session};
use crate::scene::Scene;

impl State {
    /// With what its scene answers to its step's exercise among its answers.
    pub(super) fn noting_the_answer(mut self) -> Self {
        let Some((lesson, start)) = &self.lesson else { return self };
        let is_answering = !lesson.shows_solution && *start == self.opened;
        let Some(exercise) = lesson.exercise(lesson.place).filter(|_| is_answering) else {
            return self;
        };
        let settings = exercise.answer_in(&self.scene);
        if settings != exercise.answer_among(&self.answers) {
            let (answers, to) = (Arc::make_mut(&mut self.answers), exercise.fingerprint);
            answers.retain(|answer| answer.to != to);
            answers.push(Answer { to, title: lesson.step().script.plain_title(), settings });
        }
        self
    }
}

impl Session {
    /// To the exercises of its lesson.
    pub fn answers(&self) -> &Arc<Vec<Answer>> {
        &self.state.answers
    }

    /// For a session that has just begun, and so has nothing to undo. A hand-in has only its own.
    pub fn take_up_answers(&mut self, kept: &[Answer]) {
        let Some(lesson) = self.lesson().filter(|_| self.handed_in_by().is_none()) else { return };
        let mut document = Document::from(Lesson::clone(lesson));
        document.scene = Scene::clone(self.scene());
        let Document { scene, answers, .. } = document.with_answers(kept, Kinship::Namesake);
        if !answers.is_empty() {
            let (scene, answers) = (Arc::new(scene), Arc::new(answers));
            self.state = State { scene, answers, ..self.state.clone() }.noting_the_answer();
        }
    }

    /// The student whose hand-in this is, if it was opened as one.
    pub fn handed_in_by(&self) -> Option<&str> {
        self.state.handed_in_by.as_deref()
    }

    /// The step on screen is an exercise, and its lesson is being read.
    pub fn is_at_an_exercise(&self) -> bool {
        !self.is_editing_lesson() && self.lesson_in_view().is_some_and(|it| it.step().is_exercise())
    }

    /// That exercise, unless its solution shows.
    pub fn exercise(&self) -> Option<Exercise> {
        let lesson = self.lesson().filter(|it| self.is_at_an_exercise() && !it.shows_solution)?;
        lesson.exercise(lesson.place)
    }

    /// The answers that there are, in the lesson's order.
    pub fn hand_in(&self, student: &str) -> Option<HandIn> {
        let lesson = self.lesson()?;
        let mut answers = lesson.own_answers(self.answers(), Kinship::Same);
        answers.retain(|answer| !answer.settings.is_empty());
        let (student, lesson_title) = (student.trim().to_owned(), lesson.about.title.clone());
        Some(HandIn { student, lesson_title, answers })
    }

    /// A step's scene, with the student's answer unless the lesson is being edited.
    pub(super) fn answered(&self, lesson: &Lesson, scene: &Arc<Scene>) -> Arc<Scene> {
        let is_answering = !self.is_editing_lesson() && !lesson.shows_solution;
        let answered =
            lesson.exercise(lesson.place).filter(|_| is_answering).and_then(|exercise| {
                let answer =
                    Some(exercise.answer_among(self.answers())).filter(|it| !it.is_empty())?;
                exercise.answered(answer).ok()
            });
        answered.map_or_else(|| scene.clone(), Arc::new)
    }

    /// The camera and the clock stay, so that the two can be compared.
    pub(super) fn show_solution(&mut self, shows_solution: bool) {
        if self.is_editing_lesson() {
            self.keep_view();
        }
        let Some(lesson) = self.lesson() else { return };
        let (lesson, opened) = with_its_scene(Lesson { shows_solution, ..Lesson::clone(lesson) });
        let mut scene = self.answered(&lesson, &opened);
        if !self.is_editing_lesson() && scene.camera != self.scene().camera {
            Arc::make_mut(&mut scene).camera = self.scene().camera.clone();
        }
        self.stored.push(Stored { scene: scene.clone(), ..Stored::default() });
        let (lesson, view) = (Some((lesson, opened.clone())), self.stored.len() - 1);
        self.step_to(State { scene, opened, lesson, view, ..self.state.clone() });
    }

    /// The editor shows an exercise's start, and a reader's answer must not become that.
    pub(super) fn edit_lesson(&mut self, is_on: bool) {
        let was_on = self.is_editing_lesson();
        if was_on {
            self.keep_view();
        }
        let changes_scene =
            was_on != is_on && self.lesson_in_view().is_some_and(|it| it.is_at_an_exercise());
        let lesson = self.lesson().filter(|_| changes_scene).map(|it| Lesson::clone(it));
        self.edited = is_on.then_some(self.state.document);
        lesson.into_iter().for_each(|lesson| self.go_to_step(lesson));
    }
}
