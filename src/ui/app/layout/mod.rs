//! Where the panels and the viewport go.

mod columns;
mod embedded;
mod sheet;
mod with_code;

use egui::{CentralPanel, Margin, Ui, Vec2, vec2};

use super::App;
use super::preferences::Preferences;
use super::view::sense_viewport;
use crate::ui::class::ClassTable;
use crate::ui::editor::{Editor, Intents};
use crate::ui::files::autosave::Draft;
use crate::ui::lesson::StepThumbnails;
use crate::ui::panels::notices::Notices;
use crate::ui::panels::ways_in;
use crate::ui::tabs::Tabs;
use crate::ui::viewport::screen::Screen;
use crate::ui::widgets::theme;

/// In less, one sheet holds the panels in turn.
const ROOM_FOR_COLUMNS: Vec2 = vec2(860.0, 480.0);
/// In less, even a sheet would leave no picture, and would stay squeezed when the window grew again.
const ROOM_FOR_A_SHEET: Vec2 = vec2(300.0, 200.0);

/// What the panels need besides an editor.
struct Panels<'a> {
    tabs: &'a mut Tabs,
    class: Option<&'a mut ClassTable>,
    thumbnails: &'a mut StepThumbnails,
    notices: &'a mut Notices,
    preferences: &'a Preferences,
    drafts: &'a [Draft],
    screen: Option<&'a Screen>,
    frame: egui::Frame,
}

impl App {
    /// Type may grow only while the panels still fit.
    pub(super) fn limit_zoom(&self, ctx: &egui::Context) {
        let zoom = ctx.zoom_factor();
        let room = ctx.content_rect().size() * zoom;
        let most = ((room.min_elem() / 360.0) * 10.0).floor().max(10.0) / 10.0;
        if zoom > most && !self.presenter.is_on() && fits(ROOM_FOR_A_SHEET, room) {
            ctx.set_zoom_factor(most);
        }
    }

    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        // A phone's keyboard takes room, and another layout would take the keyboard away again.
        let is_typing = ctx.text_edit_focused() && self.room.x == ui.available_width();
        self.room = if is_typing { self.room } else { ui.available_size() };
        let room = self.room;
        let is_projected = self.presenter.is_on() && room.x >= room.y;
        let is_compact = is_projected || self.is_embedded && embedded::has_room_beside(room);
        theme::size_controls(ui, !fits(ROOM_FOR_COLUMNS, room) && !is_compact);
        theme::fit_popups(ui);
        let mut intents = Intents::default();
        let right_side = self.session.scene().right_side().and_then(Result::ok);
        let editor = &mut Editor::new(
            &self.session,
            right_side.as_ref(),
            &self.engine,
            &mut self.focus,
            &mut intents,
        );
        let mut panels = Panels {
            tabs: &mut self.tabs,
            class: self.class.as_mut(),
            thumbnails: &mut self.pictures.of_steps,
            notices: &mut self.notices,
            preferences: &self.preferences,
            drafts: self.files.autosave.as_ref().map_or(&[][..], |autosave| &autosave.drafts),
            screen: self.screen.as_ref(),
            frame: egui::Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 8)),
        };
        if self.is_embedded {
            if fits(ROOM_FOR_A_SHEET, room) {
                panels.embedded(ui, editor);
            }
        } else if self.presenter.is_on() {
            self.presenter.show(ui, editor, panels.tabs, panels.screen);
            // The offer is not for an audience, so it waits.
            let offered = panels.notices.offered.take();
            panels.notices.show(ui, editor, panels.frame);
            panels.notices.offered = offered;
        } else if fits(ROOM_FOR_COLUMNS, room) {
            panels.in_columns(ui, editor);
        } else if fits(ROOM_FOR_A_SHEET, room) {
            panels.in_a_sheet(ui, editor, room.x >= 600.0 && room.x > room.y);
        }
        let rect = CentralPanel::no_frame()
            .show(ui, |ui| sense_viewport(ui, editor, &mut self.pointer))
            .inner;
        self.gallery.show(ctx, editor, self.screen.as_ref());
        self.readings.show(ctx, editor, self.screen.as_ref());
        self.search.show(ctx, editor);
        if editor.focus.asks_for_a_mesh {
            editor.focus.asks_for_a_mesh = ways_in::check_my_mesh(ctx, editor);
        }
        let answer = self.files.dialog.as_mut().map(|dialog| dialog.show(ctx, editor));
        editor.finish_seeking(ctx);
        self.hand_in.take_if(|it| !it.show(ctx, editor, &mut self.student, &self.preferences.site));
        self.share.take_if(|it| !it.show(ctx, &mut self.preferences.site, &mut intents.commands));

        // The picture is asked for last, so that it shows this frame's changes in this frame.
        self.update_notices(ctx, &intents.marked);
        self.carry_out(ctx, intents);
        answer.into_iter().for_each(|answer| self.answer_dialog(ctx, answer));
        self.show_picture(ui, rect);
    }
}

impl Panels<'_> {
    /// True if it has taken the place of the controls.
    fn class(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let Some(class) = &mut self.class else { return false };
        // A control that was searched for must come into view.
        class.is_in_front &= editor.focus.sought.is_none();
        class.show(ui, editor);
        class.is_in_front
    }
}

fn fits(size: Vec2, room: Vec2) -> bool {
    (room - size).min_elem() >= 0.0
}
