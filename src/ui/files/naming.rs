//! The name that a dialog proposes for a new file.

use super::task::FileTask;
use crate::document::{CodeFile, Session, catalogue};

const MOST_WORDS: usize = 6;

/// The document's own file, or else its built-in name, or else its title.
pub fn proposed_name(session: &Session, task: FileTask) -> String {
    match task {
        FileTask::Report => return "report".to_owned(),
        FileTask::Marks => return "marks".to_owned(),
        FileTask::HandIn => return hyphenated(&format!("answers {}", session.about().title)),
        _ => {}
    }
    // A picture or a mesh is of what is on screen, which a waiting lesson is not about.
    let is_of_view =
        session.is_lesson_waiting() && !matches!(task, FileTask::Save | FileTask::Page);
    if let Some(path) = session.path().filter(|_| !is_of_view).and_then(|path| path.to_str()) {
        return path.to_owned();
    }
    let (scene, lesson) = (session.scene(), session.lesson().filter(|_| !is_of_view));
    let (title, first) = (&lesson.map_or(&scene.about, |it| &it.about).title, &scene.objects[0]);
    // A mesh file's title is its name, and an export must not offer to replace it.
    let is_mesh_file = lesson.is_none() && first.source().file().is_some();
    if CodeFile::is_one(title.as_ref()) && !title.contains(['/', '\\']) {
        return title.clone();
    }
    let built_in = catalogue::entries().iter().find(|it| it.document.about().title == *title);
    let of_title = built_in.map_or_else(|| hyphenated(title), |entry| entry.name.to_owned());
    let names = [if is_mesh_file { "" } else { &of_title }, &first.shape];
    names.into_iter().find(|name| !name.is_empty()).unwrap_or("mesh").to_owned()
}

fn hyphenated(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    words.take(MOST_WORDS).collect::<Vec<_>>().join("-")
}
