//! What is said under the code: what it printed, and in one steady place whether it is right.

use egui::{Button, Label, RichText, ScrollArea, Ui};

use super::lines::line_height;
use super::origins::Origin;
use crate::keys::{Printed, Problem, Setting};
use crate::shape::script::Script;
use crate::ui::editor::Editor;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{bold, with_code};
use crate::words::counted;

const GAP: f32 = 5.0;
const MOST_CONSOLE_ROWS: usize = 5;

/// Whatever it says, so that the code never moves while it is typed.
pub fn message_height(ui: &Ui, size: f32) -> f32 {
    let rows = if ui.available_height() > 28.0 * size { 3.0 } else { 2.0 };
    GAP + rows * line_height(size)
}

pub fn message(
    ui: &mut Ui,
    editor: &mut Editor,
    kind: &'static Setting,
    mistake: Option<&Problem>,
    origin: &Option<Origin>,
    size: f32,
) {
    ui.add_space(GAP);
    let (visuals, size) = (ui.visuals(), size.min(15.0));
    let (text, color) = match (mistake, origin) {
        (Some(problem), _) => (format!("✗ {}", worded(problem)), visuals.error_fg_color),
        (None, Some(origin)) => (format!("→ {}", origin.words), visuals.text_color()),
        (None, None) if kind == Script::CODE => ("✓ It runs.".to_owned(), accents(visuals).good),
        (None, None) => ("✓ It compiles.".to_owned(), accents(visuals).good),
    };
    let words = with_code(&text, size, [color, visuals.text_color()]);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        let line = mistake.and_then(|problem| problem.line);
        let sense = if line.is_some() { egui::Sense::click() } else { egui::Sense::hover() };
        let label = ui.add(Label::new(words).wrap().sense(sense));
        if line.is_some() && label.on_hover_text("Click to go to the line.").clicked() {
            editor.show_code(kind, line);
            editor.focus.code.wants_keyboard = true;
        }
    });
}

/// The place that a message starts with is the code on show, so only its line is said.
fn worded(problem: &Problem) -> String {
    let place = |line| problem.message.split_once(&format!("{line}: ")).map(|it| (line, it.1));
    match problem.line.and_then(place) {
        Some((line, cause)) => format!("Line {line}: {cause}"),
        None => crate::ui::wording::cause(problem),
    }
}

/// While the loop is half typed, what its last good run printed stays, as its mesh does.
pub fn printed<'a>(
    editor: &Editor<'a>,
    kind: &Setting,
    mistake: Option<&'a Problem>,
) -> &'a [Printed] {
    let of_failure = mistake.and_then(|it| it.printed.as_deref()).filter(|it| !it.is_empty());
    let of_last = || editor.body().map(|body| &body.geometry.authored().report.printed);
    of_failure.or_else(of_last).filter(|_| kind == Script::CODE).map_or(&[], |it| it)
}

pub fn console_height(ui: &Ui, entries: usize, size: f32) -> f32 {
    let fitting = (0.25 * ui.available_height() / line_height(size)) as usize;
    match entries.min(fitting.clamp(1, MOST_CONSOLE_ROWS)) {
        0 => 0.0,
        rows => GAP + (1 + rows) as f32 * line_height(size),
    }
}

pub fn console(ui: &mut Ui, editor: &mut Editor, printed: &[Printed], size: f32) {
    if printed.is_empty() {
        return;
    }
    let height = line_height(size);
    ui.add_space(GAP);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.interact_size.y) = (0.0, height);
    spacing.button_padding = egui::vec2(2.0, 0.0);
    ui.horizontal(|ui| {
        ui.label(bold("Console"));
        ui.weak(counted(printed.len(), "entry", "entries"));
    });
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.show_rows(ui, height, printed.len(), |ui, rows| {
        for Printed { line, text } in &printed[rows] {
            ui.horizontal(|ui| {
                let place = RichText::new(format!("line {line}")).size(size - 2.0).weak();
                if ui.add(Button::new(place).frame_when_inactive(false)).clicked() {
                    editor.show_code(Script::CODE, Some(*line));
                }
                let text = RichText::new(text.replace('\n', " ")).monospace().size(size - 1.0);
                ui.add(Label::new(text).truncate().selectable(true));
            });
        }
    });
}
