//! The Code panel: the editor of an object's loop, vertex shader and fragment shader.

mod chooser;
mod console;
mod draft;
mod field;
mod keyboard;
mod lines;
mod marks;
mod origins;
mod remarks;
#[cfg(test)]
mod tests;

use egui::{Frame, Panel, Ui};

pub use field::has_keyboard;

use super::app::commands::Command;
use super::app::focus::{Focus, Sheet};
use super::editor::Editor;
use crate::document::CodeKind;
use crate::keys::{Setting, Side, Slot};
use crate::pipeline::shaders::quarantine;
use crate::scene::settings::Shader;
use crate::scene::{Object, Scene};
use crate::shape::script::Script;

/// The settings that hold code.
pub const KINDS: [&Setting; 3] = [Script::CODE, Shader::VERTEX, Shader::FRAGMENT];

/// In less height, as above a phone's keyboard, the chooser gives way while one types.
const ROOMY: f32 = 260.0;

#[derive(Clone, Default)]
pub struct CodeFocus {
    pub is_open: bool,
    /// One of [`KINDS`]. If the object lacks it, the first that it has is shown.
    chosen: Option<&'static Setting<'static>>,
    /// A line to put the cursor on, counted from 1.
    sought_line: Option<u32>,
    pub wants_keyboard: bool,
    /// Tells this arrival at a scene or a step from earlier ones, whose cursors are forgotten.
    arrival: Option<usize>,
    followed: origins::Followed,
    /// The last of egui's passes in which the editor had the loop in it.
    loop_pass: Option<u64>,
}

impl CodeFocus {
    pub fn shows_loop(&self, ctx: &egui::Context) -> bool {
        self.is_open && self.loop_pass.is_some_and(|pass| pass + 1 >= ctx.cumulative_pass_nr())
    }
}

/// How a layout wants the panel.
#[derive(Clone, Copy)]
pub struct CodeStyle {
    /// Of the type.
    pub size: f32,
    /// The ways to start code, to remove it and to close the panel are offered.
    pub has_buttons: bool,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, style: CodeStyle) {
    // A panel is only as tall as what is in it.
    let rect = ui.available_rect_before_wrap();
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), editor, style);
    ui.advance_cursor_after_rect(rect);
}

fn contents(ui: &mut Ui, editor: &mut Editor, style: CodeStyle) {
    let origin = origins::follow(editor);
    let chosen = editor.focus.code.chosen.filter(|kind| !text_of(editor.object(), kind).is_empty());
    let kind = chosen.or(kinds_of(editor.object()).next());
    editor.focus.code.loop_pass =
        (kind == Some(Script::CODE)).then(|| ui.ctx().cumulative_pass_nr());
    let is_cramped = ui.available_height() < ROOMY && has_keyboard(ui.ctx());
    ui.scope(|ui| (!is_cramped).then(|| chooser::show(ui, editor, kind, style)));
    let Some(kind) = kind else {
        (editor.focus.code.sought_line, editor.focus.code.wants_keyboard) = (None, false);
        return chooser::ways_to_start(ui, editor);
    };
    // A mistake in the code that is not on show is marked in the chooser.
    for kind in KINDS {
        let keys = [editor.full_key(kind).on(editor.side()), editor.key_in_session(kind)];
        editor.intents.marked.extend(keys);
    }
    let mistake = editor.mistake_in(&Slot::from(kind));
    // Under a mistake the mesh is of earlier code, whose lines may have moved.
    let origin = origin.filter(|_| kind == Script::CODE && mistake.is_none());
    let foot =
        |name| Panel::bottom(name).frame(Frame::NONE).resizable(false).show_separator_line(false);
    let remark = remarks::Remark::of(editor, kind, mistake.as_ref());
    let said = (remark.as_ref(), origin.as_ref());
    foot("code's message")
        .exact_size(remarks::height(ui, style.size))
        .show(ui, |ui| remarks::show(ui, editor, kind, said, style.size));
    let has_console = kind == Script::CODE && !is_cramped;
    let printed = if has_console { console::printed(editor, mistake.as_ref()) } else { &[] };
    // The panel stays while it is empty, or the field would lose its identity.
    let panel = match printed.is_empty() {
        true => foot("no console").exact_size(0.0),
        false => console::sized(foot("code's console"), ui.available_height(), style.size),
    };
    panel.show(ui, |ui| console::show(ui, editor, printed, style.size));
    field::show(ui, editor, kind, marks::Marked::of(ui, said), style.size);
}

fn text_of<'a>(object: &'a Object, kind: &Setting) -> &'a str {
    let found = CodeKind::ALL.into_iter().find(|it| kind == it.setting());
    found.and_then(|it| it.of_object(object)).unwrap_or_default()
}

/// Those that the object has.
pub fn kinds_of(object: &Object) -> impl Iterator<Item = &'static Setting<'static>> {
    KINDS.into_iter().filter(|kind| !text_of(object, kind).is_empty())
}

pub fn is_put_away(editor: &Editor) -> bool {
    !editor.focus.code.is_open && kinds_of(editor.object()).next().is_some()
}

/// The way back to the editor, among the controls.
pub fn button(ui: &mut Ui, editor: &mut Editor) {
    if ui.button(Command::ShowCode.label()).on_hover_text(Command::ShowCode.help()).clicked() {
        editor.command(Command::ShowCode);
    }
}

/// Beside a message which says that a shader is switched off.
pub fn offer_to_run(ui: &mut Ui, editor: &mut Editor, message: &str) {
    if quarantine::is_cause_of(message) {
        let run = ui.button("Run the shader").on_hover_text("It may stop Chalkmesh again.");
        editor.intents.runs_held_shaders |= run.clicked();
    }
}

/// The way to the shaders, among the controls.
pub fn edit_shader_button(ui: &mut Ui, editor: &mut Editor) {
    let command = Command::EditShader;
    if ui.button(command.label()).on_hover_text(command.help()).clicked() {
        editor.command(command);
    }
}

impl Editor<'_> {
    /// Opens the editor at one of [`KINDS`], with its cursor on a line, counted from 1.
    pub fn show_code(&mut self, setting: &'static Setting, line: Option<u32>) {
        self.focus.show_code(setting, line);
    }
}

impl Focus {
    pub fn open_code(&mut self) {
        (self.code.is_open, self.sheet) = (true, Sheet::Code);
    }

    pub fn show_code(&mut self, setting: &'static Setting, line: Option<u32>) {
        self.open_code();
        (self.code.chosen, self.code.sought_line) = (Some(setting), line);
    }

    /// Turns to the first object that has code. False if there is none.
    pub fn turn_to_code(&mut self, scene: &Scene) -> bool {
        let owner = scene.objects.iter().find(|object| kinds_of(object).next().is_some());
        owner.inspect(|object| self.object.name.clone_from(&object.name)).is_some()
    }

    /// Code that has just been started opens the editor, and an open editor turns to the code that
    /// has changed, as by undo or in its file. It closes when the last code goes.
    pub fn follow_code(&mut self, before: &Scene, after: &Scene) {
        let right_sides = [before, after].map(|scene| {
            (self.object.side == Side::Right).then(|| scene.right_side()?.ok()).flatten()
        });
        let [before, after] =
            [right_sides[0].as_ref().unwrap_or(before), right_sides[1].as_ref().unwrap_or(after)];
        let objects = [before, after].map(|it| Some(&it.objects[it.named(&self.object.name)?]));
        let [Some(old), Some(new)] = objects else { return };
        let changed = kinds_of(new).filter(|kind| text_of(old, kind) != text_of(new, kind));
        match changed.last() {
            Some(kind) if text_of(old, kind).is_empty() => self.show_code(kind, None),
            Some(kind) => self.code.chosen = Some(kind),
            None if kinds_of(new).next().is_none() => {
                self.code.is_open &= kinds_of(old).count() == 0
            }
            None => {}
        }
    }
}
