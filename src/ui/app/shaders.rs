//! Starts a user's shaders, and tells the quarantine what has become of them.

use super::App;
use crate::document::Action;
use crate::frame::Finish;
use crate::keys::{Patch, patch};
use crate::pipeline::shaders::quarantine;
use crate::scene::settings::{ColorBy, Shader};
use crate::ui::editor::Editor;
use crate::ui::panels::notices::Tone;

/// A browser draws, and loses its graphics, some time after it was asked to.
const SECONDS_OF_PROOF: f64 = 0.5;

/// The shaders that the object lacks, and what they leave out of its look.
fn starting_shaders(editor: &Editor) -> Option<(Patch, Option<&'static str>)> {
    let (object, lens) = (editor.object(), &editor.pane()?.lens);
    let light = lens.light(&editor.scene().light, None);
    let body = editor.placed(editor.side())?;
    let texts = body.starting_shaders(lens, &light, !object.shader.is_given());
    let given =
        [(Shader::VERTEX, &object.shader.vertex), (Shader::FRAGMENT, &object.shader.fragment)];
    let lacking = given.into_iter().zip(texts).filter(|((_, own), _)| own.is_empty());
    let left_out = match object.look.color_by {
        _ if !object.shader.fragment.is_empty() => None,
        ColorBy::Object | ColorBy::Height if light.model.is_textbook() => None,
        ColorBy::Object | ColorBy::Height => (object.look.material != Finish::Plastic)
            .then_some("The shader starts from plastic, since the other materials are too long."),
        _ => Some("The shader starts from the plain colour, since the CPU works out this measure."),
    };
    Some((lacking.flat_map(|((setting, _), text)| patch(setting, text)).collect(), left_out))
}

impl App {
    pub(super) fn edit_shader(&mut self) {
        let mut notice = Some((Tone::Error, "There is no mesh yet for a shader to draw."));
        self.apply(Action::EndGesture);
        let edited = self.edit(|editor| {
            let Some((changes, left_out)) = starting_shaders(editor) else { return };
            notice = left_out.map(|text| (Tone::Warning, text));
            let has_only_fragment = editor.object().shader.vertex.is_empty() && changes.len() == 1;
            if !changes.is_empty() {
                editor.set_all(changes);
            }
            editor
                .show_code(if has_only_fragment { Shader::VERTEX } else { Shader::FRAGMENT }, None);
        });
        edited.unwrap_or_else(|error| self.notices.push(Tone::Error, error));
        notice.into_iter().for_each(|(tone, text)| self.notices.push(tone, text));
    }

    /// Those of the scene, on both sides.
    pub(super) fn run_held_shaders(&mut self) {
        let (left, right) = (self.session.scene(), self.session.scene().right_side());
        let objects = left.objects.iter().chain(right.iter().flatten().flat_map(|it| &it.objects));
        objects.for_each(|object| quarantine::release(&object.shader));
        self.engine.build_again();
    }

    /// Takes the marks away from shaders that have been drawn, since the window still answers.
    pub(super) fn pass_drawn_shaders(&mut self, ctx: &egui::Context) {
        let Some(count) = quarantine::count_if_on_trial() else { return };
        ctx.request_repaint_after_secs(SECONDS_OF_PROOF as f32);
        let now = ctx.input(|input| input.time);
        let is_shown = |shown: &super::engine::BuiltView| {
            let objects = shown.snapshot.scene.objects.iter().map(|it| &it.shader);
            objects.eq(self.session.scene().objects.iter().map(|it| &it.shader))
        };
        let since = self.shaders_drawn.filter(|(tried, _)| *tried == count).map(|(_, then)| then);
        let is_drawn =
            self.engine.shown.as_ref().is_some_and(is_shown) && self.status().drawing.is_none();
        if since.is_some_and(|then| now - then >= SECONDS_OF_PROOF) {
            quarantine::pass_all();
        } else if since.is_none() && is_drawn {
            self.shaders_drawn = Some((count, now));
        }
    }

    /// For when the driver has given up.
    pub fn blame_shaders(&self) {
        let sides = self.engine.shown.iter().flat_map(|shown| shown.snapshot.sides());
        let shaded = sides.flat_map(|side| &side.bodies).filter_map(|body| body.shaded.as_ref());
        shaded.for_each(|shaded| quarantine::accuse(&shaded.program));
    }
}
