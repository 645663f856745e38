//! With the editor open: the code is a tall column over the tabs, and what would have been on either
//! side of the view is under it.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::Panels;
use crate::ui::app::focus::Sheet;
use crate::ui::code::{self, CodeStyle};
use crate::ui::editor::Editor;
use crate::ui::panels::{controls, statistics};
use crate::ui::widgets::segments;

const CONTROLS_WIDTH: f32 = 316.0;
/// From this width, whatever the zoom, code is set larger.
const LARGE_WINDOW: f32 = 1600.0;
/// In less, the controls and the statistics take turns.
const ROOM_FOR_BOTH: f32 = 540.0;

impl Panels<'_> {
    pub(super) fn with_code(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (session, width) = (editor.session, ui.available_width());
        let written = session.lesson().filter(|_| session.is_editing_lesson());
        let has_column = written.is_none() && (self.class.is_some() || session.lesson().is_some());
        if let Some(lesson) = written {
            self.words_to_write(ui, editor, lesson);
        } else if has_column {
            let column = Panel::left("beside the code").frame(self.frame);
            let column = column.default_size((0.2 * width).clamp(CONTROLS_WIDTH, 400.0));
            column.size_range(300.0..=0.4 * width).show(ui, |ui| self.left_column(ui, editor));
        }
        let room = ui.available_width();
        let is_large = width * ui.ctx().zoom_factor() >= LARGE_WINDOW;
        let style = CodeStyle { size: if is_large { 17.0 } else { 14.0 }, has_buttons: true };
        // It keeps the width that it was dragged to, for as long as the room is the same.
        let column = Panel::left(("code", room as u32)).frame(Frame::NONE);
        let share = if room < width { 0.58 } else { 0.5 };
        column.default_size(share * room).size_range(0.3 * room..=room - 240.0).show(ui, |ui| {
            self.below_the_view(ui, editor);
            CentralPanel::no_frame().frame(self.frame).show(ui, |ui| code::show(ui, editor, style));
        });
        if written.is_some() {
            self.outline(ui, editor);
        }
        let height = ui.available_height();
        let below = Panel::bottom(("under the view", height as u32)).resizable(true);
        let below =
            below.default_size((0.4 * height).min(340.0)).size_range(0.15 * height..=0.7 * height);
        below.frame(self.frame.inner_margin(Margin::ZERO)).show(ui, |ui| {
            self.under_the_view(ui, editor, !has_column, written.is_none());
        });
    }

    fn under_the_view(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        has_controls: bool,
        has_notices: bool,
    ) {
        let takes_turns = has_controls && ui.available_width() < ROOM_FOR_BOTH;
        if has_controls && !takes_turns {
            let width = (0.5 * ui.available_width()).max(CONTROLS_WIDTH);
            let column = Panel::left("controls under the view").frame(self.frame).resizable(false);
            column.exact_size(width).show(ui, |ui| controls::without_title(ui, editor));
        }
        CentralPanel::no_frame().frame(self.frame).show(ui, |ui| {
            let is_controls = takes_turns && editor.focus.sheet == Sheet::Controls;
            if takes_turns {
                let mut sheet = if is_controls { Sheet::Controls } else { Sheet::Statistics };
                let sheets = [Sheet::Controls, Sheet::Statistics].into_iter();
                segments(ui, &mut sheet, sheets.map(|sheet| (sheet, sheet.to_string(), "")));
                if is_controls != (sheet == Sheet::Controls) {
                    editor.focus.sheet = sheet;
                }
            }
            if has_notices {
                self.notices.show(ui, editor, Frame::NONE);
            }
            match is_controls {
                true => controls::without_title(ui, editor),
                false => statistics::findings_first(ui, editor, self.screen),
            }
        });
    }
}
