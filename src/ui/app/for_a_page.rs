//! What the browser's shell asks of the window.

use std::path::PathBuf;
use std::sync::Arc;

use super::App;
use super::commands::Command;
use crate::ui::panels::notices::{Notice, Tone};

impl App {
    pub fn is_embedded(&self) -> bool {
        self.is_embedded
    }

    /// The picture on the screen is of the session's scene.
    pub fn is_drawn(&self) -> bool {
        let shown = self.engine.shown.as_ref().map(|shown| &shown.snapshot.scene);
        shown.is_some_and(|scene| Arc::ptr_eq(scene, self.session.scene()))
            && !self.engine.is_coarse()
            && self.status().drawing.is_none()
            && self.screen.as_ref().is_some_and(|screen| screen.is_up_to_date())
    }

    /// Those beside their controls too.
    pub fn errors_and_warnings(&self) -> Vec<String> {
        self.notices.errors_and_warnings(&self.standing_notices(|_| false, false))
    }

    /// `held` is a source that the user may open all the same.
    pub fn complain(&mut self, message: &str, held: Option<PathBuf>) {
        self.notices.add(Notice::new(Tone::Error, message).holding(held), false);
    }

    pub fn stop_presenting(&mut self, ctx: &egui::Context) {
        if self.presenter.is_on() {
            self.dispatch(ctx, Command::Present);
        }
    }
}
