//! Tells work that would be lost from looking around.

use std::sync::Arc;

use super::keys::split_object;
use super::lesson::{Lesson, Step};
use super::{Scene, Session};

/// Ways of drawing, which last from shape to shape and are not worth saving by themselves.
pub(super) const WAYS_OF_LOOKING: [&str; 8] = [
    "view.shading",
    "view.wireframe",
    "view.fill",
    "view.cull",
    "view.evaluate",
    "view.stage",
    "view.background",
    "camera.projection",
];

/// A scene, or the lesson that it is a view of.
#[derive(Clone, PartialEq)]
pub struct Work {
    pub scene: Arc<Scene>,
    pub lesson: Option<Arc<Lesson>>,
}

impl Scene {
    /// Whether it differs from another in more than the camera, the selection and how it is drawn.
    pub fn is_changed_from(&self, other: &Self) -> bool {
        let is_looking = |key: &str| {
            key.starts_with("camera.")
                || key.starts_with("select.")
                || WAYS_OF_LOOKING.contains(&key)
        };
        self.has_a_change_from(other, |key| !is_looking(key))
    }

    fn has_a_change_from(&self, other: &Self, counts: impl Fn(&str) -> bool) -> bool {
        !std::ptr::eq(self, other)
            && other.changes_to(self).iter().any(|(key, _)| counts(split_object(key).1))
    }
}

impl Session {
    /// What would be lost if the program ended now.
    pub fn unsaved_work(&self) -> Option<Work> {
        let (scene, stored) = (self.scene().clone(), self.stored());
        let Some(lesson) = self.lesson() else {
            return scene.is_changed_from(&stored.scene).then_some(Work { scene, lesson: None });
        };
        // Moving a step's sliders is what a lesson invites; typing a shape of one's own is more.
        let is_typed = |key: &str| {
            ["formula.", "term.", "mesh.", "shape"].iter().any(|start| key.starts_with(start))
        };
        let has_typed = scene.has_a_change_from(&lesson.step().scene, is_typed);
        if stored.lesson.as_ref().is_some_and(|stored| stored.has_the_content_of(lesson)) {
            return has_typed.then_some(Work { scene, lesson: None });
        }
        let mut kept = Lesson { place: 0, ..Lesson::clone(lesson) };
        if has_typed {
            let mut step = Step::showing(scene);
            step.script.title = "The view that was not yet a step".to_owned();
            kept.steps.push(step);
        }
        Some(Work { scene: kept.step().scene.clone(), lesson: Some(Arc::new(kept)) })
    }
}
