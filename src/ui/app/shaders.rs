//! Tells the quarantine what has become of the user's shaders.

use super::App;
use crate::pipeline::shaders::quarantine;

/// A browser draws, and loses its graphics, some time after it was asked to.
const SECONDS_OF_PROOF: f64 = 0.5;

impl App {
    /// Takes the marks away from shaders that have been drawn, since the window still answers.
    pub(super) fn pass_drawn_shaders(&mut self, ctx: &egui::Context) {
        let Some(count) = quarantine::count_if_on_trial() else { return };
        ctx.request_repaint_after_secs(SECONDS_OF_PROOF as f32);
        let now = ctx.input(|input| input.time);
        let is_shown = |shown: &super::engine::BuiltView| {
            let objects = shown.snapshot.scene.objects.iter().map(|it| &it.shader);
            objects.eq(self.session.scene().objects.iter().map(|it| &it.shader))
        };
        match self.shaders_drawn {
            Some((tried, then)) if tried == count => {
                if now - then >= SECONDS_OF_PROOF {
                    quarantine::pass_all();
                }
            }
            _ if self.engine.shown.as_ref().is_some_and(is_shown)
                && self.status().drawing.is_none() =>
            {
                self.shaders_drawn = Some((count, now));
            }
            _ => {}
        }
    }

    /// For when the driver has given up.
    pub fn blame_shaders(&self) {
        let sides = self.engine.shown.iter().flat_map(|shown| shown.snapshot.sides());
        let shaded = sides.flat_map(|side| &side.bodies).filter_map(|body| body.shaded.as_ref());
        shaded.for_each(|shaded| quarantine::accuse(&shaded.program));
    }
}
