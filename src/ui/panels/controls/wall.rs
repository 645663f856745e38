//! The caps and the wall that make a surface printable.

use egui::Ui;

use super::subdivision::notes;
use crate::shape::parametric::Solid;
use crate::ui::editor::Editor;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    // An implicit surface has its caps beside its resolution.
    if has_caps(editor) && editor.object().on_grid().is_some() {
        editor.control(ui, Solid::CAPS);
    }
    editor.control(ui, Solid::WALL);
    let problem = editor.problem(&Solid::WALL.into());
    if let Some(&proposal) = problem.and_then(|problem| problem.proposal.as_deref())
        && ui.button(format!("Use {proposal}")).clicked()
    {
        editor.set(Solid::WALL, proposal);
    }
    notes(ui, editor, Solid::WALL);
}

/// Whether the object can have caps, or has been told to.
pub fn has_caps(editor: &Editor) -> bool {
    let object = editor.object();
    object.is_turned()
        || object.implicit().is_some()
        || object.on_grid().is_some_and(|source| source.solid.caps)
}

/// Whether the wall was made though it crosses itself, since no thickness was found that would do.
pub fn overlaps(editor: &Editor) -> bool {
    editor.object().wall().is_some() && has_note(editor)
}

/// Whether the wall of a surface of revolution closes its neck or its mouth.
pub fn closes_a_neck(editor: &Editor) -> bool {
    editor.object().wall().is_none() && has_note(editor)
}

fn has_note(editor: &Editor) -> bool {
    let mut notes = editor.exact_body().into_iter().flat_map(|body| &body.geometry.report.notes);
    notes.any(|(key, _)| key.slot.is(Solid::WALL))
}
