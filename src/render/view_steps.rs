//! The steps that draw one view's meshes, floor and strokes: once, or once in each layer.

use glam::Mat4;

use super::edge_width::EdgeWidth;
use super::fill;
use super::ground::Floor;
use super::pass::{Camera, Pass};
use super::plan::Step;
use super::strokes::StrokeBatch;
use crate::frame::{Depth, Draw, Ground, View};
use crate::gl::{DepthTest, Gpu, Primitive, State};
use crate::order::Order;

/// How far a solid stands behind edges of one pixel, as a [`State::depth_offset`].
const BEHIND_EDGES: f32 = 1.25;

/// Of the floor's lines, in points.
const GRID_WIDTH: f32 = 1.1;

pub struct ViewSteps<'a> {
    pub gpu: &'a Gpu,
    pub view: &'a View,
    /// With the number of the view whose shadow it shows.
    pub floor: Option<(Ground, Option<usize>)>,
    pub state: State,
    pub pixels_per_point: f32,
    /// The pixels that are drawn along each side of the frame's pixel.
    pub scale: f32,
    /// How many times the view is drawn.
    pub layers: usize,
}

impl ViewSteps<'_> {
    pub fn of(&self, layer: Option<usize>) -> Vec<Step> {
        let Self { view, state, pixels_per_point, scale, .. } = *self;
        let mut camera =
            Camera { clip_from_world: view.clip_from_view * view.view_from_world, state };
        // What ignores depth is in front of everything.
        let belongs = |depth| depth != Depth::Ignored || layer.is_none_or(|layer| layer == 0);
        let is_peeled = layer.is_some_and(|layer| layer + 1 < self.layers);
        let with_edges = view.draws.iter().filter(|draw| !draw.edges.is_empty());
        let offsets = with_edges.map(|draw| BEHIND_EDGES + self.edge_width(draw).reach());
        camera.state.depth_offset = offsets.fold(0.0, f32::max);

        let draws = view.draws.iter().filter(|draw| belongs(draw.depth));
        let mut meshes: Vec<_> =
            draws.flat_map(|draw| self.passes(camera, draw, is_peeled)).collect();
        if is_peeled {
            // What is blended must wait for the layer's surface, which would replace it.
            meshes.order_by_key(|pass| !pass.state.write_depth);
        }
        let meshes = meshes.into_iter();
        let line_width = GRID_WIDTH * pixels_per_point.max(1.0) * scale;
        let floor = self.floor.map(|(ground, shadow)| Floor { ground, camera, line_width, shadow });
        let strokes = view.strokes.iter().filter(|strokes| belongs(strokes.depth));
        let pens = strokes.map(|it| StrokeBatch::new(it, view, state, pixels_per_point * scale));
        meshes
            .map(Step::Mesh)
            .chain(floor.map(Step::Floor))
            .chain(pens.map(Step::Strokes))
            .collect()
    }

    fn edge_width(&self, draw: &Draw) -> EdgeWidth {
        EdgeWidth::of(draw, self.pixels_per_point, self.scale, self.layers)
    }

    /// A draw's fill, then its edges.
    fn passes(&self, mut camera: Camera, draw: &Draw, is_peeled: bool) -> Vec<Pass> {
        match draw.depth {
            Depth::Tested => camera.state.depth_test = DepthTest::NoFarther,
            Depth::Decal => {
                camera.state.depth_test = DepthTest::NoFarther;
                camera.state.depth_offset -= 0.5;
            }
            Depth::Ignored => camera.state.depth_test = DepthTest::Always,
        }
        // Even untested triangles write their depth, or the ground would cover them.
        camera.state.write_depth = true;
        let mut passes = Vec::new();
        if let Some(fill) = &draw.fill {
            let (triangles, range) = (&fill.triangles, fill.range.clone());
            let mut pass =
                Pass::new(self.gpu, &camera, draw, Primitive::Triangles, triangles, range);
            fill::shade(&mut pass, self.view, draw, fill);
            if is_peeled && fill.is_see_through && draw.depth != Depth::Ignored {
                pass.peel();
            }
            passes.push(pass);
        }
        // Lines should ignore the offset, but Chromium's software renderer moves them too.
        camera.state.depth_offset = 0.0;
        let width = self.edge_width(draw);
        let clip_per_pixel = 2.0 / self.state.viewport.size().as_vec2();
        for edges in &draw.edges {
            for offset in width.offsets() {
                let shift = Mat4::from_translation((offset * clip_per_pixel).extend(0.0));
                let camera = Camera { clip_from_world: shift * camera.clip_from_world, ..camera };
                let (pairs, all) = (&edges.pairs, 0..usize::MAX);
                let mut pass = Pass::new(self.gpu, &camera, draw, Primitive::Lines, pairs, all);
                pass.set_color(width.color_of_a_copy(edges.color));
                passes.push(pass);
            }
        }
        passes
    }
}
