//! What has been opened: a scene or a lesson, and where it came from.

use std::path::PathBuf;
use std::sync::Arc;

use super::CodeFile;
use super::file::Lines;
use super::lesson::{Answer, Lesson};
use crate::scene::Scene;

/// A scene, and the scene file that it came from, if any.
#[derive(Clone, Debug)]
pub struct Document {
    pub scene: Scene,
    /// `scene` is then its present step's.
    pub lesson: Option<Lesson>,
    pub path: Option<PathBuf>,
    /// The file's text, whose comments and layout are kept when it is saved.
    pub text: Option<Arc<str>>,
    /// False for what could not be opened again, such as a pasted mesh.
    pub is_stored: bool,
    /// It came in a link, so it opens just as its sender saw it.
    pub is_linked: bool,
    /// The time at which its link holds the clock.
    pub time: Option<f64>,
    /// The files that the first object's code was copied from.
    pub code_files: Vec<CodeFile>,
    /// To its lesson's exercises.
    pub answers: Vec<Answer>,
    /// The student's name, perhaps empty, where it was opened as a hand-in.
    pub handed_in_by: Option<String>,
    pub(super) lines: Lines,
}

impl From<Scene> for Document {
    fn from(scene: Scene) -> Self {
        Self {
            scene,
            lesson: None,
            path: None,
            text: None,
            is_stored: true,
            is_linked: false,
            time: None,
            code_files: Vec::new(),
            answers: Vec::new(),
            handed_in_by: None,
            lines: Lines::new(),
        }
    }
}

impl From<Lesson> for Document {
    fn from(lesson: Lesson) -> Self {
        let (scene, lines) = (Arc::unwrap_or_clone(lesson.scene()), lesson.step().lines());
        Self { lines, lesson: Some(lesson), ..scene.into() }
    }
}
