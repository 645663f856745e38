//! Where the panels and the viewport go.

use egui::{CentralPanel, Margin, Panel, ScrollArea, Sense, Ui};

use super::App;
use crate::frame::ByAddress;
use crate::scene::Action;
use crate::scene::pipeline::Purpose;
use crate::ui::controls::{self, Editor, Wishes};
use crate::ui::engine::Request;
use crate::ui::notices::Tone;
use crate::ui::{menu, statistics, theme, timeline, viewport};

impl App {
    pub(super) fn panels(&mut self, ui: &mut Ui) -> Wishes {
        let mut wishes = Wishes::default();
        let (status, mut chosen_theme) = (self.status(), self.preferences.theme);
        let editor = &mut Editor {
            session: &self.session,
            shown: self.engine.shown.as_ref(),
            index: 0,
            wishes: &mut wishes,
        };
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 8));
        if !self.presenting {
            Panel::top("menu").show(ui, |ui| menu::bar(ui, editor, &mut chosen_theme));
        }
        let left = Panel::left("controls")
            .frame(frame)
            .default_size(316.0)
            .size_range(300.0..=560.0);
        left.show(ui, |ui| controls::show(ui, editor));
        if !self.presenting {
            Panel::right("statistics")
                .frame(frame)
                .default_size(232.0)
                .size_range(210.0..=420.0)
                .show(ui, |ui| {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| statistics::show(ui, &self.engine, &status));
                });
            let tallest = (ui.available_height() - 100.0).max(66.0);
            let bottom = Panel::bottom("time")
                .frame(frame)
                .resizable(true)
                .default_size(224.0)
                .size_range(66.0..=tallest);
            bottom.show(ui, |ui| {
                timeline::show(ui, editor);
                self.tabs.show(ui, editor, self.screen.as_ref());
            });
        }
        if chosen_theme != self.preferences.theme {
            self.preferences.theme = chosen_theme;
            theme::choose(ui.ctx(), chosen_theme);
            if let Err(error) = self.preferences.save() {
                self.notices.push(Tone::Warning, error);
            }
        }
        wishes
    }

    pub(super) fn view(&mut self, ui: &mut Ui) {
        CentralPanel::no_frame().show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(
                ui.available_size().max(egui::Vec2::ZERO),
                Sense::CLICK | Sense::DRAG,
            );
            let response = response.accessible_name("3D view");
            if let Some(shown) = &self.engine.shown {
                let moves = viewport::gestures(
                    ui,
                    &response,
                    self.session.scene(),
                    &shown.composition.lens,
                );
                if !moves.is_empty() {
                    self.apply(Action::Set(moves));
                }
            }
            let is_hardware = self
                .screen
                .as_ref()
                .is_some_and(|screen| !screen.gpu.is_software());
            self.engine.update(Request {
                scene: ByAddress(self.session.scene().clone()),
                time: self.session.clock().time,
                canvas: viewport::canvas(ui, rect),
                purpose: Purpose::Draw {
                    shaders_pay: is_hardware && !ui.ctx().text_edit_focused(),
                },
            });
            if let Some(screen) = &self.screen {
                self.viewport.paint(ui, rect, &self.engine, screen);
            }
            self.show_progress(ui, rect);
            let standing = self.standing_messages(ui.ctx());
            self.notices.show(ui, rect, &standing);
        });
    }

    fn show_progress(&self, ui: &Ui, rect: egui::Rect) {
        if self.engine.is_building() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        if let Some(share) = self.engine.loading.share() {
            viewport::progress(ui, rect, "Reading…", share);
        } else if let Some(share) = self.status().drawing {
            viewport::progress(ui, rect, "Drawing…", share);
        } else if !self.writing.is_empty() {
            viewport::progress(ui, rect, "Writing…", 0.0);
        }
    }

    fn standing_messages(&self, ctx: &egui::Context) -> Vec<(Tone, String)> {
        let mut messages = Vec::from_iter(self.status().error.map(|error| (Tone::Error, error)));
        if let Some(shown) = &self.engine.shown {
            // While a formula is being typed, its field says all that is needed.
            let problems = shown
                .problems()
                .filter(|problem| problem.in_formula.is_none() || !ctx.text_edit_focused());
            messages.extend(problems.map(|problem| (Tone::Error, problem.to_string())));
            let warnings = shown.snapshot.warnings().chain(&shown.composition.warnings);
            messages.extend(
                warnings
                    .take(3)
                    .map(|warning| (Tone::Warning, warning.clone())),
            );
        }
        messages
    }
}
