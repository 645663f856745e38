//! The line of the loop that made what is selected or just built, or what a finding is about.

use crate::check::Code;
use crate::shape::Part;
use crate::shape::script::Script;
use crate::ui::editor::Editor;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Part(Part),
    Finding(Code),
}

/// What was selected and highlighted in the last frame. The later of the two is marked.
#[derive(Clone, Default)]
pub struct Followed {
    part: Option<Part>,
    finding: Option<Code>,
    is_finding_later: bool,
    scrolled_to: Option<Subject>,
}

pub struct Origin {
    pub line: u32,
    pub words: String,
    /// It has just been chosen, and is to be brought into view.
    pub is_new: bool,
}

pub fn follow(editor: &mut Editor) -> Option<Origin> {
    let progress = editor.object().build.progress;
    let replayed = editor.body().filter(|_| progress < 1.0 && editor.object().script().is_some());
    let newest = replayed.and_then(|body| body.geometry.made_at(progress).1);
    let (part, finding) = (newest.or(editor.selected()), editor.focus.highlighted);
    let last = &mut editor.focus.code.followed;
    last.is_finding_later = finding != last.finding || last.is_finding_later && part == last.part;
    (last.part, last.finding) = (part, finding);
    let mut subjects = [part.map(Subject::Part), finding.map(Subject::Finding)];
    subjects.rotate_left(last.is_finding_later.into());
    let found = subjects.into_iter().flatten().find_map(|it| Some((it, line_of(editor, it)?)));
    let scrolled_to = &mut editor.focus.code.followed.scrolled_to;
    let last = std::mem::replace(scrolled_to, found.map(|(subject, _)| subject));
    let (subject, line) = found?;
    let is_new = last != Some(subject);
    let words = match subject {
        Subject::Part(Part::Vertex(index)) => format!("Line {line} made vertex {index}."),
        Subject::Part(Part::Triangle(index)) => format!("Line {line} made triangle {index}."),
        Subject::Part(Part::Face(index)) => format!("Line {line} made face {index}."),
        Subject::Finding(code) => format!("Line {line}: {}.", code.title()),
    };
    // One who inspects a vertex while writing a shader stays with the shader.
    if is_new && matches!(subject, Subject::Finding(_)) {
        editor.focus.code.chosen = Some(Script::CODE);
    }
    Some(Origin { line, words, is_new })
}

fn line_of(editor: &Editor, subject: Subject) -> Option<u32> {
    let geometry = &editor.body().filter(|_| editor.object().script().is_some())?.geometry;
    match subject {
        Subject::Part(part) => geometry.line_of(part),
        Subject::Finding(code) => {
            let source = editor.engine.finding(editor.side(), code)?.source.clone()?;
            let is_alone = editor.scene().objects.len() == 1;
            let is_its = source.object.map_or(is_alone, |name| name == editor.object().name);
            is_its.then_some(source.line)
        }
    }
}
