//! The length of a GIF's loop, which the dialog shows once it has been found.

use std::sync::Arc;

use crate::pipeline::period::Search;
use crate::platform::Instant;
use crate::scene::Scene;

#[derive(Default)]
pub struct LoopLength {
    search: Option<Search>,
    found: Option<f64>,
    /// Whether the last frame was without an answer.
    pub is_awaited: bool,
}

impl LoopLength {
    /// In seconds. Of the scene's motion, a dialog can change only `time.loop`.
    pub fn get(&mut self, ctx: &egui::Context, scene: &Arc<Scene>) -> Option<f64> {
        if scene.timing.repeat.or(self.found).is_none() {
            let search = self.search.get_or_insert_with(|| Search::start(scene.clone()));
            // If the search has failed, saving says so.
            let Ok(found) = search.result_by(Instant::now()) else { return None };
            self.found = found.map(|it| it.seconds);
            self.search.take_if(|_| self.found.is_some());
            self.is_awaited = self.found.is_none();
            ctx.request_repaint();
        }
        scene.timing.repeat.or(self.found)
    }
}
