//! From a snapshot to a [`Frame`]: the camera, each object's look, and the stage.

mod drawable;
mod draws;
mod framing;
mod lens;
pub mod palette;
mod stage;
mod textures;

use glam::UVec2;

pub use lens::{Lens, angles, heading};
pub use stage::round_step;
pub use textures::Textures;

use super::Problem;
use super::pipeline::{Extent, Snapshot, Watched};
use super::settings::ColorBy;
use crate::frame::{Frame, View};
use palette::Palette;

/// What a picture is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    /// In pixels.
    pub size: UVec2,
    pub pixels_per_point: f32,
    /// The theme, for a scene that leaves its background to it.
    pub dark: bool,
}

impl Canvas {
    /// For a file: lines and labels grow with the picture.
    pub fn for_picture(size: UVec2, dark: bool) -> Self {
        let pixels_per_point = (size.min_element() as f32 / 540.0).max(0.75);
        Self {
            size,
            pixels_per_point,
            dark,
        }
    }
}

pub struct Composition {
    pub frame: Frame,
    pub lens: Lens,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    pub watched: Watched,
}

/// What every part of one view is made from.
struct Setup<'a> {
    snapshot: &'a Snapshot,
    lens: Lens,
    /// Of the whole motion.
    extent: Extent,
    palette: Palette,
}

#[derive(Default)]
pub struct Composer {
    framer: framing::Framer,
    /// By object.
    buffers: Vec<drawable::Buffers>,
    textures: Textures,
}

impl Composer {
    pub fn compose(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Composition {
        let scene = &snapshot.scene;
        let size = canvas.size.max(UVec2::ONE);
        let (framing, extent) = self.framer.frame(snapshot);
        let themed = if canvas.dark {
            palette::DARK_BACKGROUND
        } else {
            palette::LIGHT_BACKGROUND
        };
        let setup = Setup {
            snapshot,
            lens: Lens::new(
                &scene.camera,
                framing,
                size.as_vec2() / canvas.pixels_per_point,
            ),
            extent,
            palette: Palette::on(scene.stage.background.unwrap_or(themed)),
        };
        let mut composition = Composition {
            frame: Frame {
                size,
                pixels_per_point: canvas.pixels_per_point,
                background: setup.palette.background,
                samples: scene.stage.samples,
                views: Vec::new(),
            },
            lens: setup.lens,
            problems: Vec::new(),
            warnings: Vec::new(),
            watched: Watched::default(),
        };
        let view = self.view(&setup, &mut composition);
        composition.frame.views.push(view);
        composition.watched = self.textures.sweep();
        composition
    }

    /// Makes the next composition read again the pictures that have changed.
    pub fn expire_changed_files(&mut self) {
        self.textures.expire_changed();
    }

    fn view(&mut self, setup: &Setup, composition: &mut Composition) -> View {
        let Setup {
            snapshot,
            lens,
            extent,
            palette,
        } = setup;
        let scene = &snapshot.scene;
        let mut view = View {
            columns: 0..composition.frame.size.x,
            view_from_world: lens.view_from_stage.as_mat4(),
            clip_from_view: lens.clip_from_view.as_mat4(),
            light: lens.light(&scene.light),
            draws: Vec::new(),
            ground: None,
            strokes: Vec::new(),
            marks: Vec::new(),
        };
        self.buffers
            .resize_with(scene.objects.len(), Default::default);
        for body in &snapshot.bodies {
            let buffers = &mut self.buffers[body.object];
            view.draws.extend(draws::of_body(
                body,
                setup,
                buffers,
                &mut self.textures,
                composition,
            ));
        }
        if scene.stage.shown {
            view.ground = Some(stage::ground(lens, palette));
            stage::add_axes(&mut view, lens, extent, palette);
            stage::add_lamp(&mut view, palette);
            if scene
                .objects
                .iter()
                .any(|object| object.look.color_by == ColorBy::Height)
            {
                stage::add_legend(
                    &mut view,
                    lens,
                    "Height",
                    extent.bounds[0].y..extent.bounds[1].y,
                    palette,
                );
            }
        }
        view
    }
}
