//! The head of the Code panel: which code is on show, and the ways to start or remove some.

use egui::{Align, Layout, Ui};

use super::{CodeStyle, kinds_of};
use crate::keys::{Setting, Slot, patch};
use crate::shape::script::Script;
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::panels::controls::side_chooser;
use crate::ui::widgets::{bold, cross, menu_button};

pub fn show(ui: &mut Ui, editor: &mut Editor, open: Option<&'static Setting>, style: CodeStyle) {
    let row = |ui: &mut Ui| {
        if style.has_buttons {
            ui.scope(|ui| close_button(ui, editor));
            open.into_iter().for_each(|open| menu(ui, editor, open));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| names(ui, editor, open));
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
    side_chooser(ui, editor);
}

fn close_button(ui: &mut Ui, editor: &mut Editor) {
    let close = cross(ui, "Close the editor");
    if close.on_hover_text("Close the editor. The code stays.").clicked() {
        editor.focus.code.is_open = false;
        ui.ctx().request_repaint();
    }
}

fn names(ui: &mut Ui, editor: &mut Editor, open: Option<&'static Setting>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    if open.is_none() {
        ui.label(bold("Code"));
    }
    let is_narrow = ui.available_width() < 110.0 * kinds_of(editor.object()).count() as f32;
    for kind in kinds_of(editor.object()) {
        let name = if is_narrow { kind.label.trim_end_matches(" shader") } else { kind.label };
        let is_wrong = open != Some(kind) && editor.mistake_in(&Slot::from(kind)).is_some();
        let text = if is_wrong { format!("{name} ✗") } else { name.to_owned() };
        let button = ui.selectable_label(open == Some(kind), text);
        let spoken = format!("{}{}", kind.label, if is_wrong { " ✗" } else { "" });
        if button.accessible_name(spoken).on_hover_text(kind.help).clicked() {
            editor.show_code(kind, None);
            ui.ctx().request_repaint();
        }
    }
    if editor.scene().objects.len() > 1 {
        ui.add_space(6.0);
        let owner = egui::RichText::new(format!("of {}", editor.object().name)).weak();
        ui.add(egui::Label::new(owner).truncate());
    }
}

fn menu(ui: &mut Ui, editor: &mut Editor, open: &'static Setting) {
    let menu = menu_button(ui, "…", |ui| {
        starters(ui, editor);
        let remove = ui.button(format!("Remove the {}", open.label.to_lowercase()));
        if remove.on_hover_text("Undo brings it back.").clicked() {
            let name = if open == Script::CODE { patch(Script::NAME, "") } else { Vec::new() };
            editor.set_all([patch(open, ""), name].concat());
        }
    });
    menu.accessible_name("More code").on_hover_text("Start other code, or remove this.");
}

/// In place of the editor, for an object with no code.
pub fn ways_to_start(ui: &mut Ui, editor: &mut Editor) {
    ui.label("This object has no code of its own yet.");
    starters(ui, editor);
}

fn starters(ui: &mut Ui, editor: &mut Editor) {
    let object = editor.object();
    let lacks_shader = object.shader.vertex.is_empty() || object.shader.fragment.is_empty();
    let commands =
        [(Command::EditAsCode, object.on_grid().is_some()), (Command::EditShader, lacks_shader)];
    for (command, _) in commands.into_iter().filter(|(_, applies)| *applies) {
        if ui.button(command.label()).on_hover_text(command.help()).clicked() {
            editor.command(command);
        }
    }
}
