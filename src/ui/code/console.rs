//! What a loop printed with `console.log`, each entry with its line.

use egui::{Button, Label, Panel, RichText, ScrollArea, Ui};

use super::lines::line_height;
use super::remarks::GAP;
use crate::keys::{Printed, Problem};
use crate::shape::script::Script;
use crate::ui::editor::Editor;
use crate::ui::widgets::bold;
use crate::words::counted;

/// While the loop is half typed, what its last good run printed stays, as its mesh does.
pub fn printed<'a>(editor: &Editor<'a>, mistake: Option<&'a Problem>) -> &'a [Printed] {
    let of_failure = mistake.and_then(|it| it.printed()).filter(|it| !it.is_empty());
    let of_last = || editor.body().map(|body| &body.geometry.authored().report.printed);
    of_failure.or_else(of_last).map_or(&[], |it| it)
}

/// Its height does not follow the number of entries, which changes as one types.
pub fn sized(panel: Panel, room: f32, size: f32) -> Panel {
    let height = |rows: f32| GAP + (1.0 + rows) * line_height(size);
    let usual = (0.11 * room / line_height(size)).floor().max(1.0);
    let range = height(1.0)..=height(usual).max(0.6 * room);
    panel.resizable(true).default_size(height(usual)).size_range(range)
}

pub fn show(ui: &mut Ui, editor: &mut Editor, printed: &[Printed], size: f32) {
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
                let place = ui.add(Button::new(place).frame_when_inactive(false));
                if place.on_hover_text("Go to the line that printed this.").clicked() {
                    editor.show_code(Script::CODE, Some(*line));
                    editor.focus.code.wants_keyboard = true;
                }
                let text = RichText::new(text.replace('\n', " ")).monospace().size(size - 1.0);
                ui.add(Label::new(text).truncate().selectable(true));
            });
        }
    });
}
