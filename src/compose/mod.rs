//! From a snapshot to a [`Frame`]: the camera, each object's look, its overlays and the ground.

mod camera;
mod draws;
pub mod handles;
mod lit_point;
mod overlays;
pub mod palette;
mod pane;
mod ramps;
mod side;
mod starting_shaders;

use glam::{UVec2, uvec2};

use crate::check::Finding;
use crate::frame::Frame;
use crate::keys::Problem;
use crate::pipeline::Snapshot;
use crate::platform::Watched;
use crate::scene::reflection::Reflection;
use crate::shape::Extent;
use camera::height_limit::Heights;
use palette::Palette;

pub use camera::lens::{Lens, angles, heading};
pub use draws::appearance::meshes_as_drawn;
pub use draws::textures::Textures;
pub use lit_point::LitPoint;
pub use overlays::surroundings::{add_caption, round_step};
pub use pane::{Pane, Pick, PlacedBody};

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
        Self { size, pixels_per_point, dark }
    }
}

impl crate::scene::Scene {
    /// The background of a saved picture, which may be see-through.
    pub fn picture_background(&self, dark: bool) -> crate::frame::Color {
        let color = self.view.background.unwrap_or(palette::background(dark));
        palette::with_alpha(color, if self.picture.transparent { 0 } else { 0xff })
    }
}

pub struct Composition {
    pub frame: Frame,
    /// One for each of the frame's views.
    pub panes: Vec<Pane>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    pub watched: Watched,
}

impl Composition {
    /// The lighting at each side's picked point.
    pub fn reflections(&self) -> Vec<Option<Reflection>> {
        self.panes.iter().map(|pane| Some(pane.lit_point()?.reflection.clone())).collect()
    }
}

/// What every part of one view is made from.
struct Setup<'a> {
    snapshot: &'a Snapshot,
    /// Of every body on every side.
    fields: &'a [std::sync::Arc<draws::scalar_field::ScalarField>],
    /// By body.
    shown_heights: &'a [Heights],
    lens: Lens,
    /// Of the whole motion.
    extent: Extent,
    palette: Palette,
    pixels_per_point: f32,
}

#[derive(Default)]
pub struct Composer {
    framer: camera::framing::Framer,
    sides: Vec<side::Side>,
    textures: Textures,
}

impl Setup<'_> {
    fn heights(&self) -> std::ops::Range<f64> {
        height_range(&self.extent, self.lens.framing.radius)
    }
}

/// What a ramp of heights spans, in the picture and in an export. On a level mesh it must not
/// magnify rounding errors.
fn height_range(extent: &Extent, framed_radius: f64) -> std::ops::Range<f64> {
    let [low, high] = extent.bounds.map(|corner| corner.y);
    low..high.max(low + 1e-4 * framed_radius)
}

impl Composer {
    /// `highlighted` is a finding to light up, and the side that it was found on.
    pub fn compose(
        &mut self,
        snapshot: &Snapshot,
        canvas: Canvas,
        highlighted: Option<(usize, &Finding)>,
    ) -> Composition {
        let (scene, count) = (&snapshot.scene, snapshot.sides().count() as u32);
        let size = canvas.size.max(uvec2(count, 1));
        self.sides.resize_with(count as usize, Default::default);
        let (heights, flattening) = side::shown_heights(snapshot, &mut self.sides);
        let (framing, extent) = self.framer.frame(snapshot, &heights, flattening);
        let palette =
            Palette::on(scene.view.background.unwrap_or(palette::background(canvas.dark)));
        let mut legend = None;
        let mut pictures = draws::Pictures {
            problems: Vec::from_iter(self.textures.prepare(snapshot).err()),
            textures: &mut self.textures,
            warnings: Vec::new(),
        };
        let (mut views, mut panes) = (Vec::new(), Vec::new());
        let sides = snapshot.sides().zip(&mut self.sides);
        let fields: Vec<_> = sides.flat_map(|(shown, side)| side.fields(shown)).collect();
        for ((place, shown), side) in (0..).zip(snapshot.sides()).zip(&mut self.sides) {
            let columns = size.x * place / count..size.x * (place + 1) / count;
            let points = uvec2(columns.len() as u32, size.y).as_vec2() / canvas.pixels_per_point;
            let chased = shown.body_named(&scene.camera.chase);
            let setup = Setup {
                snapshot: shown,
                fields: &fields,
                shown_heights: &heights[place as usize],
                pixels_per_point: canvas.pixels_per_point,
                lens: Lens::new(&scene.camera, framing, flattening, points, chased),
                extent,
                palette,
            };
            let highlighted =
                highlighted.filter(|(side, _)| *side == place as usize).map(|(_, finding)| finding);
            let (mut view, mut pane) =
                side.compose(&setup, columns, highlighted, &mut pictures, &mut legend);
            pane.left = view.columns.start as f32 / canvas.pixels_per_point;
            if count > 1 {
                overlays::surroundings::add_divider(&mut view, &setup.lens, &palette);
                let other = snapshot.sides().nth(1 - place as usize).unwrap_or(snapshot);
                let caption = shown.scene.values_in_words(&scene.differences, &other.scene);
                add_caption(&mut view, points.x, &caption, &palette);
            }
            views.push(view);
            panes.push(pane);
        }
        let frame = Frame {
            size,
            pixels_per_point: canvas.pixels_per_point,
            background: palette.background,
            samples: scene.view.samples,
            views,
        };
        let draws::Pictures { problems, warnings, .. } = pictures;
        Composition { frame, panes, problems, warnings, watched: self.textures.watched() }
    }

    /// Makes the next composition read again the pictures that have changed.
    pub fn expire_changed_files(&mut self) {
        self.textures.expire_changed();
    }
}
