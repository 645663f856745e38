//! The one steady place under the code that says whether it is right.

use egui::{Label, ScrollArea, Sense, Ui};

use super::lines::line_height;
use super::origins::Origin;
use super::text_of;
use crate::keys::{AUTO, Problem, Setting, Slot};
use crate::scene::settings::Camera;
use crate::shader::missing_parameters;
use crate::shape::script::Script;
use crate::ui::app::focus::Sought;
use crate::ui::editor::Editor;
use crate::ui::panels::controls::Page;
use crate::ui::widgets::with_code;
use crate::ui::wording;
use crate::words::excerpt;

pub const GAP: f32 = 5.0;
const LARGEST_TYPE: f32 = 16.0;

/// What is wrong with the code, or else doubtful.
pub struct Remark {
    pub line: Option<u32>,
    pub is_error: bool,
    text: String,
}

impl Remark {
    pub fn of(editor: &Editor, kind: &Setting, mistake: Option<&Problem>) -> Option<Self> {
        let (line, cause) = match mistake {
            // Its message starts with its place. That is the code on show, so the line is enough.
            Some(it) => (it.line(), it.message.split_once(": ").map_or(&*it.message, |it| it.1)),
            None => {
                let recipe = editor.body()?.geometry.script().filter(|_| kind == Script::CODE)?;
                recipe.warnings.first().map(|it| (it.line, &*it.text))?
            }
        };
        let text = line.map_or_else(|| cause.to_owned(), |line| format!("Line {line}: {cause}"));
        Some(Self { line, is_error: mistake.is_some(), text: wording::in_labels(&text) })
    }

    pub fn sign(&self, ui: &Ui) -> (&'static str, egui::Color32) {
        match self.is_error {
            true => ("✗", ui.visuals().error_fg_color),
            false => ("⚠", ui.visuals().warn_fg_color),
        }
    }
}

/// Whatever is said, so that the code never moves while it is typed.
pub fn height(ui: &Ui, size: f32) -> f32 {
    let rows = if ui.available_height() > 18.0 * size { 3.0 } else { 2.0 };
    GAP + rows * line_height(size.min(LARGEST_TYPE))
}

pub fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    kind: &'static Setting,
    (remark, origin): (Option<&Remark>, Option<&Origin>),
    size: f32,
) {
    ui.add_space(GAP);
    let (ink, faint) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
    let ((sign, color), text, line) = match (remark, origin) {
        (Some(remark), _) => (remark.sign(ui), &*remark.text, remark.line),
        (None, Some(origin)) => (("→", ink), &*origin.words, Some(origin.line)),
        // A tick would seem to say that the mesh is right.
        (None, None) if kind == Script::CODE => (("", faint), "It runs.", None),
        (None, None) => (("", faint), "It compiles.", None),
    };
    let words =
        with_code(format!("{sign} {text}").trim_start(), size.min(LARGEST_TYPE), [color, ink]);
    let say = |ui: &mut Ui, editor: &mut Editor| {
        let sense = if line.is_some() { Sense::click() } else { Sense::hover() };
        let label = ui.add(Label::new(words).wrap().sense(sense));
        if line.is_some() && label.on_hover_text("Click to go to the line.").clicked() {
            editor.show_code(kind, line);
            editor.focus.code.wants_keyboard = true;
        }
    };
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        ui.scope(|ui| super::offer_to_run(ui, editor, text));
        ui.scope(|ui| offer_slider(ui, editor, kind));
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        ui.vertical(|ui| area.show(ui, |ui| say(ui, editor)));
    });
}

/// For the first name in the code that lacks only a parameter.
fn offer_slider(ui: &mut Ui, editor: &mut Editor, kind: &'static Setting) {
    let object = editor.object();
    let lacking = if kind == Script::CODE {
        let name = editor.problem(&kind.into()).and_then(Problem::lacking_parameter);
        name.map(|name| (name.to_owned(), None))
    } else {
        let uniforms = missing_parameters(text_of(object, kind), &object.parameters);
        uniforms.into_iter().next().map(|(name, _, declared)| (name, declared))
    };
    let Some((name, value)) = lacking else { return };
    let offer = ui.button(format!("Add a slider for {}", excerpt(&name)));
    if offer.on_hover_text("Make it a parameter, among the Shape page's controls.").clicked() {
        let slot = Slot::Parameter(name);
        editor.set(&slot, value.unwrap_or(1.0));
        editor.set(Camera::FRAME, AUTO);
        editor.focus.show_controls();
        (editor.focus.page, editor.focus.sought) = (Page::Shape, Some(Sought::new(slot)));
    }
}
