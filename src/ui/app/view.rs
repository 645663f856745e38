//! The 3D view, and what is laid over it.

use by_address::ByAddress;
use egui::{Rect, Role, Sense, Ui, WidgetInfo};

use super::App;
use super::engine::{Drawn, Request, Situation};
use crate::document::Action;
use crate::shape::Purpose;
use crate::ui::editor::{Editor, Intents};
use crate::ui::panels::ways_in;
use crate::ui::viewport;

impl App {
    pub(super) fn show_picture(&mut self, ui: &mut Ui, rect: Rect) {
        let ui =
            &mut ui.new_child(egui::UiBuilder::new().id_salt("over the picture").max_rect(rect));
        ui.set_clip_rect(rect);
        let is_hardware = self.screen.as_ref().is_some_and(|screen| !screen.gpu.is_software());
        let highlighted = self
            .focus
            .highlighted
            .and_then(|code| self.engine.finding(self.focus.object.side, code));
        let now = self.engine.shown.as_ref().map(|shown| shown.snapshot.triangle_count());
        let checked = self.engine.reviewed.as_ref().map(|reviewed| &reviewed.measured.snapshot);
        let when_checked = checked.map(|snapshot| snapshot.triangle_count());
        let highlighted = highlighted.filter(|_| now == when_checked);
        let request = Request {
            scene: ByAddress(self.easing.scene(ui.ctx(), self.session.scene())),
            time: self.session.clock().time,
            canvas: viewport::canvas(ui, rect),
            purpose: Purpose::Draw { shaders_pay: is_hardware && !ui.ctx().text_edit_focused() },
            highlighted: highlighted
                .map(|finding| (self.focus.object.side as usize, finding.clone())),
            lists_buffers: self.focus.shows_parts(),
        };
        self.engine.update(request, self.situation(ui));
        if let Some(screen) = &self.screen {
            self.viewport.paint(ui, rect, &self.engine, screen);
        }
        viewport::paint_hovered(ui, rect, &self.engine, &self.focus);
        self.pointer.net.paint(ui, rect, &self.engine);
        self.show_progress(ui, rect);
        let is_drawing = self.status().drawing.is_some();
        self.viewport.say_if_coarse(ui, rect, self.engine.is_coarse(), is_drawing);
        if let Some(clearing) = viewport::fault_badges(ui, rect, self.session.scene()) {
            let actions = vec![Action::Set(clearing)];
            self.carry_out(ui.ctx(), Intents { actions, ..Intents::default() });
        }
        self.show_fly_button(ui, rect);
        if ways_in::are_offered(&self.session) && !self.presenter.is_on() && !self.is_embedded {
            let commands = ways_in::show(ui, rect).into_iter().collect();
            self.carry_out(ui.ctx(), Intents { commands, ..Intents::default() });
        }
    }

    fn situation(&self, ui: &Ui) -> Situation {
        let (status, pressed_at) = (self.status(), ui.input(|input| input.pointer.press_origin()));
        let cost = status.cost.unwrap_or_default();
        // Such a tab makes way for a coarse mesh, and would take its own control along.
        let is_in_tab = !self.focus.are_tabs_folded
            && self.focus.tab.needs_the_mesh()
            && self.tabs.rect.zip(pressed_at).is_some_and(|(tab, at)| tab.contains(at));
        Situation {
            drawn: Drawn { share: status.drawing, time: cost.time, compiling: cost.compiling },
            is_dragging: ui.input(|input| input.pointer.any_down()) && !is_in_tab,
            is_playing: self.session.clock().playing,
        }
    }

    fn show_progress(&self, ui: &Ui, rect: Rect) {
        if self.engine.is_building() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        if let Some(share) = self.engine.loading.share() {
            viewport::progress(ui, rect, "Reading…", share);
        } else if let Some(share) = self.status().drawing {
            viewport::progress(ui, rect, "Drawing…", share);
        } else if let Some((image_export, _)) = &self.pictures.image_export {
            viewport::progress(ui, rect, "Saving the picture…", image_export.share_done());
        } else if let Some((report, _)) = &self.pictures.report {
            viewport::progress(ui, rect, "Writing the report…", report.share_done());
        } else if !self.files.writing.is_empty() {
            viewport::progress(ui, rect, "Writing…", 0.0);
        }
    }
}

/// Takes the rest of the window for the 3D view, and handles the pointer there.
pub(super) fn sense_viewport(
    ui: &mut Ui,
    editor: &mut Editor,
    pointer: &mut viewport::Pointer,
) -> Rect {
    let (rect, response) = ui
        .allocate_exact_size(ui.available_size().max(egui::Vec2::ZERO), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
    if !pointer.update(ui, &response, editor)
        && let Some(pane) = editor.pane()
    {
        let moves = viewport::gestures(ui, &response, editor.session.scene(), &pane.lens);
        editor.intents.actions.extend((!moves.is_empty()).then_some(Action::Set(moves)));
    }
    rect
}
