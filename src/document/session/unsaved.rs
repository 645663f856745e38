//! Tells work that would be lost from looking around.

use std::sync::Arc;

use crate::document::Session;
use crate::document::lesson::{Lesson, MOST_STEPS, Step};
use crate::keys::{Slot, Traits};
use crate::scene::Scene;

/// A scene, or the lesson that it is a view of.
#[derive(Clone, PartialEq)]
pub struct Work {
    pub scene: Arc<Scene>,
    pub lesson: Option<Arc<Lesson>>,
    /// The text that it was read from.
    pub original: Option<Arc<str>>,
}

/// Tells one piece of a session's work from the others, through edits and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WorkId {
    Lesson(usize),
    Scene(usize),
}

impl Scene {
    /// Whether it differs from another in more than the camera, the selection and how it is drawn.
    pub fn is_changed_from(&self, other: &Self) -> bool {
        self.has_a_change_from(other, |slot| !slot.has(Traits::VIEW_ONLY))
    }

    fn has_a_change_from(&self, other: &Self, counts: impl Fn(&Slot) -> bool) -> bool {
        !std::ptr::eq(self, other)
            && other.changes_to(self).iter().any(|(key, _)| counts(&key.slot))
    }
}

impl Session {
    pub fn has_unsaved_work(&self) -> bool {
        self.unsaved_lesson().is_some() || self.unsaved_scene().is_some()
    }

    pub fn work_ids(&self) -> [WorkId; 2] {
        [WorkId::Lesson(self.document()), WorkId::Scene(self.view())]
    }

    /// For each of [`Self::work_ids`], what would be lost if the program ended now.
    pub fn unsaved_work(&self) -> [Option<Work>; 2] {
        [self.unsaved_lesson(), self.unsaved_scene()]
    }

    fn unsaved_scene(&self) -> Option<Work> {
        let (scene, stored) = (self.scene(), &self.stored(self.view()).scene);
        if self.lesson().is_none() {
            let original = self.original().cloned();
            let work = Work { scene: scene.clone(), lesson: None, original };
            return scene.is_changed_from(stored).then_some(work);
        }
        // Moving a step's sliders is what a lesson invites; typing a shape of one's own is more.
        let is_own =
            |other: &Scene| scene.has_a_change_from(other, |slot| slot.has(Traits::AUTHORED));
        // An answer to an exercise is kept by itself.
        let answered = self.answered(self.lesson()?, self.step_strayed_from()?);
        let is_unsaved = is_own(&answered) && is_own(stored);
        is_unsaved.then(|| Work { scene: scene.clone(), lesson: None, original: None })
    }

    fn unsaved_lesson(&self) -> Option<Work> {
        let (lesson, scene) = (self.lesson()?, self.scene().clone());
        let lesson = match self.step_strayed_from().filter(|_| self.is_editing_lesson()) {
            None => lesson.clone(),
            // Another shape may be meant for the next step, so the draft keeps both.
            Some(step) if step != self.opened() && lesson.steps.len() < MOST_STEPS => {
                let mut step = Step::showing(scene.clone());
                step.script.title = "The view that was not yet a step".to_owned();
                Arc::new(lesson.with_step(step))
            }
            Some(_) => Arc::new(lesson.with_view(scene.clone())),
        };
        let stored = self.stored(self.document()).lesson.as_ref();
        let is_stored = stored.is_some_and(|stored| stored.has_the_content_of(&lesson));
        (!is_stored).then(|| Work {
            scene,
            lesson: Some(lesson),
            original: self.original().cloned(),
        })
    }
}
