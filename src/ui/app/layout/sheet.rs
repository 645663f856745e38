//! In a small window, such as a phone's: the view, and one sheet that holds the panels in turn.

use egui::{Id, Margin, Panel, Ui};
use strum::IntoEnumIterator;

use super::Panels;
use crate::document::lesson::{CLOCK, Lesson};
use crate::ui::app::focus::Sheet;
use crate::ui::code::{self, CodeStyle};
use crate::ui::editor::Editor;
use crate::ui::lesson;
use crate::ui::panels::{controls, findings, menu, statistics, timeline};
use crate::ui::widgets::{code_size, scrolling, scrolling_with_cue, segments};

/// A window that is lower than this while one types may be sharing a phone with its keyboard.
const HEIGHT_WITH_KEYBOARD: f32 = 560.0;

impl Panels<'_> {
    pub(super) fn in_a_sheet(&mut self, ui: &mut Ui, editor: &mut Editor, is_beside: bool) {
        let thin = self.frame.inner_margin(Margin::symmetric(8, 4));
        let is_code = editor.focus.sheet == Sheet::Code;
        let bar = |ui: &mut Ui| menu::short_bar(ui, editor, self.preferences, self.drafts);
        let room = ui.available_size();
        let id = Id::unique("the sheet's share");
        let (height, share) = ui.data(|data| data.get_temp(id)).unwrap_or((0.0, 0.52));
        // It keeps its share of the height when the window, or a keyboard, changes that.
        let heights = if height == room.y {
            0.3 * height..=0.8 * height
        } else {
            share * room.y..=share * room.y
        };
        let panel = match is_beside {
            true => {
                let width = if is_code { 0.6 * room.x } else { (0.5 * room.x).min(380.0) };
                Panel::left("sheet beside").resizable(false).exact_size(width)
            }
            false => Panel::bottom("sheet below").resizable(true).size_range(heights),
        };
        Panel::top("short menu").frame(thin).show(ui, bar);
        let sheet = panel.frame(thin.inner_margin(Margin::symmetric(10, 6))).show(ui, |ui| {
            let foot = Panel::bottom("sheets")
                .frame(egui::Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO }));
            // Above a phone's keyboard, the code needs its room.
            let is_hidden = is_code
                && code::has_keyboard(ui.ctx())
                && !is_beside
                && room.y < HEIGHT_WITH_KEYBOARD;
            foot.show(ui, |ui| (!is_hidden).then(|| chooser(ui, editor)));
            self.notices.show(ui, editor, egui::Frame::new().inner_margin(Margin::symmetric(0, 4)));
            ui.push_id(editor.focus.sheet as usize, |ui| self.open_sheet(ui, editor));
        });
        let is_dragged = !is_beside && height == room.y;
        let share = if is_dragged { sheet.response.rect.height() / height } else { share };
        ui.data_mut(|data| data.insert_temp(id, (room.y, share)));
    }

    fn open_sheet(&mut self, ui: &mut Ui, editor: &mut Editor) {
        match (editor.focus.sheet, editor.session.lesson_in_view()) {
            (Sheet::Lesson, Some(lesson)) if editor.session.is_editing_lesson() => {
                scrolling(ui, |ui| self.lesson_editor(ui, editor, lesson))
            }
            (Sheet::Lesson, Some(lesson)) => self.lesson(ui, editor, lesson),
            (Sheet::Lesson | Sheet::Controls, _) => {
                if self.class(ui, editor) {
                    return;
                }
                lesson::waiting(ui, editor);
                controls::without_title(ui, editor)
            }
            (Sheet::Code, _) => {
                code::show(ui, editor, CodeStyle { size: code_size(ui), has_buttons: true })
            }
            (Sheet::Statistics, _) => statistics::show(ui, editor, self.screen),
            (Sheet::Details, _) => {
                editor.focus.are_tabs_folded = false;
                if timeline::applies(editor) {
                    timeline::show(ui, editor);
                }
                self.tabs.show(ui, editor, self.screen, false);
                ui.take_available_space();
            }
        }
    }

    /// With the clock and the tab that the step names, which a wide window has below the view.
    fn lesson(&mut self, ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
        lesson::short_head(ui, editor, lesson);
        let room = ui.available_height();
        // Each visit to a step starts at its top.
        ui.push_id(editor.session.view(), |ui| {
            scrolling_with_cue(ui, |ui| {
                lesson::body(ui, editor, lesson);
                if lesson.step().controls.iter().any(|key| key.slot.is(CLOCK)) {
                    timeline::show(ui, editor);
                }
                self.tabs.show_under_words(ui, editor, self.screen, room);
            });
        });
    }

    fn lesson_editor(&mut self, ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
        if std::mem::take(&mut editor.focus.scrolls_to_lesson) {
            ui.scroll_to_cursor(Some(egui::Align::TOP));
        }
        lesson::outline(ui, editor, self.thumbnails, self.screen);
        lesson::author::show(ui, editor, lesson);
    }
}

fn chooser(ui: &mut Ui, editor: &mut Editor) {
    let has_lesson = editor.session.lesson().is_some();
    let has_code = editor.focus.code.is_open;
    let is_offered = |sheet: &Sheet| match sheet {
        Sheet::Lesson => has_lesson,
        Sheet::Code => has_code,
        _ => true,
    };
    if !is_offered(&editor.focus.sheet) {
        editor.focus.sheet = Sheet::Controls;
    }
    // The verdict shows while another sheet is open.
    let (verdict, marked) = match lesson::exercise::in_place_of_findings(editor).is_some() {
        true => (lesson::exercise::sign(editor), Sheet::Lesson),
        false => (findings::verdict(editor), Sheet::Statistics),
    };
    let sheets = Sheet::iter().filter(is_offered);
    let named = sheets.map(|sheet| match verdict.filter(|_| sheet == marked) {
        Some(mark) => (sheet, format!("{sheet} {mark}"), ""),
        None => (sheet, sheet.to_string(), ""),
    });
    segments(ui, &mut editor.focus.sheet, named);
}
