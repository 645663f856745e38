//! With room to spare: what the mesh is on the left, what is true of it on the right, and how it
//! was made below.

use egui::{Panel, Ui};

use super::Panels;
use crate::document::lesson::Lesson;
use crate::ui::editor::Editor;
use crate::ui::lesson;
use crate::ui::panels::{controls, menu, statistics, timeline};
use crate::ui::widgets::{fold, scrolling};

impl Panels<'_> {
    pub(super) fn in_columns(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let width = ui.available_width();
        Panel::top("menu").show(ui, |ui| menu::bar(ui, editor, self.preferences, self.drafts));
        if editor.focus.code.is_open {
            return self.with_code(ui, editor);
        }
        // Each has an identity of its own, so that it keeps the width that it was dragged to.
        let left = match editor.focus.has_wide_formulas {
            true => Panel::left("wide controls").default_size((0.45 * width).min(760.0)),
            false if self.class.is_some() => {
                Panel::left("class").default_size((0.3 * width).clamp(316.0, 460.0))
            }
            false => Panel::left("controls").default_size((0.2 * width).clamp(316.0, 380.0)),
        };
        let left = left.frame(self.frame).size_range(300.0..=(0.6 * width).min(width - 460.0));
        left.show(ui, |ui| self.left_column(ui, editor));
        if let Some(lesson) = editor.session.lesson().filter(|_| editor.session.is_editing_lesson())
        {
            return self.for_writing(ui, editor, lesson);
        }
        // In a narrow window the tabs need the width more than the statistics need the height.
        let is_narrow = ui.available_width() < 940.0;
        for is_time in [is_narrow, !is_narrow] {
            if is_time {
                self.below_the_view(ui, editor);
            } else {
                let right = Panel::right("statistics").frame(self.frame);
                let right = right.default_size((0.16 * width).clamp(248.0, 320.0));
                right.size_range(210.0..=420.0).show(ui, |ui| {
                    self.notices.show(ui, editor, egui::Frame::NONE);
                    statistics::show(ui, editor, self.screen);
                });
            }
        }
    }

    /// The step's words take the place of the statistics, and the outline is above the view.
    fn for_writing(&mut self, ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
        self.words_to_write(ui, editor, lesson);
        self.outline(ui, editor);
        self.below_the_view(ui, editor);
    }

    pub(super) fn words_to_write(&mut self, ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
        let room = ui.available_width();
        let right = Panel::right("step's words").frame(self.frame);
        let right = right.default_size((0.3 * room).clamp(300.0, 420.0));
        right.size_range(260.0..=(room - 200.0).max(260.0)).show(ui, |ui| {
            self.notices.show(ui, editor, egui::Frame::NONE);
            scrolling(ui, |ui| lesson::author::show(ui, editor, lesson));
        });
    }

    pub(super) fn outline(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let outline = Panel::top("outline").frame(self.frame).resizable(false);
        outline.show(ui, |ui| lesson::outline(ui, editor, self.thumbnails, self.screen));
    }

    pub(super) fn below_the_view(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let has_clock = timeline::applies(editor);
        let panel = time_panel(ui.available_height(), editor.focus.are_tabs_folded, has_clock);
        panel.frame(self.frame).show(ui, |ui| {
            ui.scope(|ui| has_clock.then(|| timeline::show(ui, editor)));
            self.tabs.show(ui, editor, self.screen, true);
        });
    }

    pub(super) fn left_column(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if self.class(ui, editor) {
            return;
        }
        lesson::waiting(ui, editor);
        let read = editor.session.lesson_in_view().filter(|_| !editor.session.is_editing_lesson());
        let Some(lesson) = read else { return controls::show(ui, editor) };
        scrolling(ui, |ui| {
            lesson::pane(ui, editor, lesson);
            let must_open = std::mem::take(&mut editor.focus.unfolds_controls);
            fold(ui, "All the controls", must_open, |ui| controls::inline(ui, editor));
        });
    }
}

/// For the clock and the tabs. Folded, it is another panel, so that the open one keeps its height.
fn time_panel(room: f32, is_folded: bool, has_clock: bool) -> Panel {
    const FOLDED: f32 = 64.0;
    if is_folded {
        return Panel::bottom("time alone").resizable(false).exact_size(if has_clock {
            FOLDED
        } else {
            42.0
        });
    }
    let usual = (0.28 * room).max(224.0).min(0.42 * room);
    Panel::bottom("time")
        .resizable(true)
        .default_size(usual)
        .size_range(FOLDED..=(room - 100.0).max(FOLDED))
}
