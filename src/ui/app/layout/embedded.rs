//! In a frame of another page: only the view, and the controls of the step or of the shape.

use egui::{Margin, Panel, ScrollArea, Ui, Vec2};

use super::Panels;
use crate::document::lesson::{CLOCK, FINDINGS, Step};
use crate::ui::code::{self, CodeStyle};
use crate::ui::editor::Editor;
use crate::ui::lesson::{self, presenter};
use crate::ui::widgets::{code_size, scrolling};

const COLUMN_WIDTH: f32 = 290.0;
/// Fewer would leave a column nearly empty, so they go below the view.
const ROWS_FOR_A_COLUMN: usize = 4;

/// Otherwise the controls are always below the view, and sized for fingers.
pub(super) fn has_room_beside(room: Vec2) -> bool {
    room.x >= 2.0 * COLUMN_WIDTH && room.x > room.y
}

impl Panels<'_> {
    pub(super) fn embedded(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (room, step) = (ui.available_size(), editor.session.lesson().map(|it| it.step()));
        let contents = |ui: &mut Ui, editor: &mut Editor| match step {
            Some(step) => lesson::controls_of(ui, editor, step),
            None => presenter::main_controls(ui, editor),
        };
        let has_code = editor.focus.code.is_open;
        if has_code {
            let panel = match has_room_beside(room) {
                true => Panel::left("embedded code beside").exact_size(0.55 * room.x),
                false => Panel::bottom("embedded code below").exact_size(0.42 * room.y),
            };
            let style = CodeStyle { size: code_size(ui), has_buttons: false };
            panel.frame(self.frame).resizable(false).show(ui, |ui| code::show(ui, editor, style));
        }
        match step.map(rows_of) {
            Some(0) => {}
            None | Some(ROWS_FOR_A_COLUMN..) if has_room_beside(room) && !has_code => {
                let panel = Panel::left("embedded beside").frame(self.frame).resizable(false);
                panel
                    .exact_size(COLUMN_WIDTH)
                    .show(ui, |ui| scrolling(ui, |ui| contents(ui, editor)));
            }
            _ => {
                let most = 0.4 * ui.available_height();
                let area = ScrollArea::vertical().min_scrolled_height(most).max_height(most);
                let panel = Panel::bottom("embedded below").frame(self.frame).resizable(false);
                panel.show(ui, |ui| {
                    ui.spacing_mut().scroll.bar_outer_margin = -6.0;
                    area.auto_shrink([false, true]).show(ui, |ui| contents(ui, editor))
                });
            }
        }
        let thin = self.frame.inner_margin(Margin::symmetric(10, 4));
        presenter::clock(ui, editor, thin);
        self.notices.show(ui, editor, thin);
    }
}

fn rows_of(step: &Step) -> usize {
    let of_statistic = |name: &String| if name == FINDINGS { ROWS_FOR_A_COLUMN } else { 1 };
    let controls = step.controls.iter().filter(|key| !key.slot.is(CLOCK));
    usize::from(step.is_exercise()) * ROWS_FOR_A_COLUMN
        + controls.count()
        + step.statistics.iter().map(of_statistic).sum::<usize>()
}
