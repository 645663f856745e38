//! The Shader tab: the GLSL that runs, and what it costs beside the CPU.

use std::sync::Arc;
use std::time::Duration;

use egui::{Grid, RichText, Ui, vec2};

use super::halves;
use crate::output::{largest_difference, read_back};
use crate::render::attribute_locations;
use crate::scene::settings::Look;
use crate::shape::Geometry;
use crate::shape::parametric::{Recipe, Sampling};
use crate::ui::code;
use crate::ui::editor::Editor;
use crate::ui::panels::statistics::milliseconds;
use crate::ui::viewport::screen::Screen;
use crate::ui::widgets::small_print;
use crate::words::{bytes, significant};

const SIDE_SIZE: egui::Vec2 = vec2(244.0, 124.0);
const SECONDS_BETWEEN_READINGS: f64 = 0.5;
/// Up to here, reading the vertices back is too quick to be noticed.
const MOST_VERTICES_UNASKED: usize = 70_000;

/// What the last new picture cost on one of the two paths.
#[derive(Clone, Copy)]
struct PathCost {
    build: Duration,
    draw: Duration,
}

#[derive(Default)]
pub struct ShaderTab {
    /// The shader and resolution that the figures below are for.
    subject: Option<(String, Sampling)>,
    /// On the CPU, and on the GPU.
    costs: [Option<PathCost>; 2],
    difference: Option<Result<f64, String>>,
    last_read: Option<(Recipe, f64)>,
    attributes: Option<String>,
    /// The desk and the presenter each scroll a listing of their own.
    listed_in: Option<egui::Id>,
    /// The bytes of the uniforms, and of the table of seam and pole vertices.
    sent_to_shader: Option<[usize; 2]>,
}

impl ShaderTab {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, screen: Option<&Screen>) {
        if editor.object().shader.is_given() {
            ui.label("This object is drawn by shaders of its own, which are in the editor.");
            return code::edit_shader_button(ui, editor);
        }
        let geometry = editor.body().map(|body| &body.geometry);
        let Some((geometry, recipe)) =
            geometry.and_then(|geometry| Some((geometry, geometry.recipe.as_ref()?)))
        else {
            ui.centered_and_justified(|ui| {
                ui.weak("This mesh is a list of vertices, so no shader computes it.")
            });
            return;
        };
        let surface = &recipe.compiled.0.surface;
        if let Some(reason) = surface.why_no_shader() {
            ui.centered_and_justified(|ui| ui.weak(format!("The CPU computes it: {reason}.")));
            return;
        }
        let glsl = geometry.on_gpu.as_ref().map_or(surface.glsl(), |on_gpu| &on_gpu.program.glsl);
        let has_moved = self.listed_in != Some(ui.scope_id());
        let is_new = has_moved || self.subject.as_ref().is_none_or(|(text, _)| text != glsl);
        let subject = self.subject.as_ref();
        if subject.is_none_or(|(text, sampling)| text != glsl || *sampling != recipe.sampling) {
            *self = Self { subject: Some((glsl.to_owned(), recipe.sampling)), ..Self::default() };
        }
        self.listed_in = Some(ui.scope_id());
        if let Some(cost) = screen.and_then(|screen| screen.status().cost) {
            self.costs[usize::from(geometry.on_gpu.is_some())] =
                Some(PathCost { build: geometry.report.build_time, draw: cost.time });
        }
        let [main, aside] = &mut halves::aside_last(ui, SIDE_SIZE);
        super::listing::show(main, glsl, is_new);
        halves::scrolling(aside, |ui| {
            buttons(ui, editor, geometry, recipe);
            code::edit_shader_button(ui, editor);
            ui.spacing_mut().item_spacing.y = 1.0;
            self.figures(ui, geometry, recipe, screen);
        });
    }

    fn figures(
        &mut self,
        ui: &mut Ui,
        geometry: &Arc<Geometry>,
        recipe: &Recipe,
        screen: Option<&Screen>,
    ) {
        if let Some(program) = geometry.on_gpu.as_ref().map(|on_gpu| &on_gpu.program) {
            let uniforms = size_of::<f32>() * program.uniforms.len();
            self.sent_to_shader = Some([uniforms, size_of_val(program.pins.as_slice())]);
        }
        self.cost_table(ui, 2 * size_of::<glam::Vec3>() * geometry.counts().vertices);
        self.difference(ui, geometry, recipe, screen);
        if let Some(screen) = screen.filter(|_| geometry.on_gpu.is_some()) {
            let text = self.attributes.get_or_insert_with(|| attributes(recipe, screen));
            ui.label(RichText::new(text.as_str()).size(13.0)).on_hover_text(
                "From glGetAttribLocation. The compiler drops an attribute that is never read.",
            );
        }
    }

    fn cost_table(&self, ui: &mut Ui, sent_by_cpu: usize) {
        let times = |part: fn(PathCost) -> Duration| {
            self.costs.map(|cost| cost.map(part).map(milliseconds))
        };
        let to_shader = |part: usize| self.sent_to_shader.map(|sent| bytes(sent[part]));
        let rows = [
            (
                "Sent",
                [Some(bytes(sent_by_cpu)), to_shader(0)],
                "Every position and normal, or only the shader's uniforms.",
            ),
            (
                "Seams",
                [None, to_shader(1)],
                "The CPU places the vertices of seams and poles, so that they meet exactly.",
            ),
            ("Evaluate", times(|cost| cost.build), "The CPU's part of the work."),
            ("Draw", times(|cost| cost.draw), "To send and draw the picture."),
        ];
        let grid = Grid::new("costs").min_col_width(74.0).min_row_height(15.0);
        grid.spacing([4.0, 0.0]).show(ui, |ui| {
            for title in ["Each frame", "on the CPU", "on the GPU"] {
                ui.label(small_print(title));
            }
            for (name, cells, help) in rows {
                ui.end_row();
                for text in [Some(name.to_owned())].into_iter().chain(cells) {
                    ui.label(RichText::new(text.as_deref().unwrap_or("–")).size(13.0))
                        .on_hover_text(help);
                }
            }
        });
    }

    fn difference(
        &mut self,
        ui: &mut Ui,
        geometry: &Arc<Geometry>,
        recipe: &Recipe,
        screen: Option<&Screen>,
    ) {
        if let (Some(on_gpu), Some(screen)) = (&geometry.on_gpu, screen)
            && self.last_read.as_ref().is_none_or(|(read, _)| read != recipe)
        {
            let now = ui.input(|input| input.time);
            let last_read = self.last_read.as_ref();
            let wait = last_read.map_or(0.0, |(_, then)| then + SECONDS_BETWEEN_READINGS - now);
            let is_due = if on_gpu.uvs.len() > MOST_VERTICES_UNASKED {
                ui.button("Read the vertices back").clicked()
            } else {
                ui.ctx().request_repaint_after_secs(wait.max(0.0) as f32);
                wait <= 0.0
            };
            if is_due {
                let shaded = screen
                    .with_renderer(|renderer| read_back(geometry, renderer).transpose())
                    .flatten();
                self.difference = shaded.map(|mesh| {
                    mesh.map(|mesh| largest_difference(geometry.mesh(), &mesh))
                        .map_err(|error| error.to_string())
                });
                self.last_read = Some((recipe.clone(), now));
            }
        }
        let text = match &self.difference {
            Some(Ok(difference)) => format!("Largest difference: {}", significant(*difference, 2)),
            Some(Err(cause)) => cause.clone(),
            None if recipe.is_reshaped => "The CPU makes this mesh, since it is reshaped.".into(),
            None if recipe.compiled.surface.is_too_long_for_a_shader() => {
                "The CPU makes this mesh, since its shader is too long.".into()
            }
            None => "Run on the GPU to compare the two.".to_owned(),
        };
        ui.label(RichText::new(text).size(13.0)).on_hover_text(
            "The farthest that a vertex read back from the shader lies from the CPU's.",
        );
    }
}

fn buttons(ui: &mut Ui, editor: &mut Editor, geometry: &Geometry, recipe: &Recipe) {
    ui.horizontal(|ui| {
        ui.label("Run on");
        for (name, on_gpu) in [("cpu", false), ("gpu", true)] {
            let is_chosen = geometry.on_gpu.is_some() == on_gpu;
            if ui.selectable_label(is_chosen, name.to_uppercase()).clicked() {
                editor.set(Look::EVALUATE, name);
            }
        }
        ui.separator();
        let copy =
            ui.button("Copy").on_hover_text("Copy a complete vertex shader, ready for a lab.");
        if copy.clicked() {
            ui.ctx().copy_text(recipe.compiled.0.surface.vertex_shader(&recipe.moment));
        }
    });
}

/// Whether the compiler keeps the attribute that the shader reads, and one that it only declares.
fn attributes(recipe: &Recipe, screen: &Screen) -> String {
    let shader =
        recipe.compiled.0.surface.vertex_shader(&recipe.moment) + "\nin vec3 cm_unused_normal;\n";
    let place = |location: Option<u32>| {
        location.map_or_else(|| "−1".to_owned(), |location| location.to_string())
    };
    match attribute_locations(&screen.gpu, &shader, ["grid_point", "cm_unused_normal"]) {
        Ok(locations) => {
            let [read, unread] = locations.map(place);
            let [u, v] = recipe.compiled.0.spec.variables.each_ref().map(|it| &it.name);
            format!("Attribute ({u}, {v}) has location {read}; an unused normal gets {unread}")
        }
        Err(error) => error.to_string(),
    }
}
