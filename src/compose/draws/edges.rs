//! A body's wireframe.

use std::sync::Arc;

use by_address::ByAddress;
use glam::{DMat3, DVec4};

use crate::compose::Setup;
use crate::compose::overlays::surroundings::segment;
use crate::compose::palette::{EDGE_OVER_SOLID, with_alpha};
use crate::compose::pane::PlacedBody;
use crate::frame::{Buffer, Depth, Draw, Edges, Strokes, edge_pixels};
use crate::mesh::{self, cofactors};
use crate::platform::parallel::*;
use crate::scene::settings::Front;
use crate::shape::{Geometry, Memo};

/// Which triangles a camera culls. OpenGL culls no lines, so their edges are left out here.
#[derive(PartialEq)]
struct Culling {
    geometry: ByAddress<Arc<Geometry>>,
    /// In the model's space, in homogeneous coordinates.
    eye: DVec4,
    clockwise_is_front: bool,
}

impl Culling {
    fn of(body: &PlacedBody, eye: DVec4) -> Self {
        // The adjugate stands in for the inverse, which a flattened body lacks.
        let linear = DMat3::from_mat4(body.unit_from_model);
        let from_origin = (eye - body.unit_from_model.w_axis * eye.w).truncate();
        let determinant = linear.determinant();
        let eye = (cofactors(linear).transpose() * from_origin).extend(determinant * eye.w);
        Self {
            geometry: ByAddress(body.displayed.clone()),
            eye: if determinant < 0.0 { -eye } else { eye },
            clockwise_is_front: body.look.front == Front::Clockwise,
        }
    }

    fn keeps(&self, corners: &[u32; 3]) -> bool {
        let buffers = self.geometry.draw_buffers();
        let [a, b, c] = corners.map(|vertex| buffers.positions[vertex as usize].as_dvec3());
        let to_eye = self.eye.truncate() - (a + buffers.origin) * self.eye.w;
        ((b - a).cross(c - a).dot(to_eye) > 0.0) != self.clockwise_is_front
    }
}

/// Triangles, less any that are culled.
type VisibleTriangles = (Buffer<u32>, Option<Culling>);

/// The sides of the faces and then, if any face is a polygon, the cuts across them.
#[derive(Default)]
pub struct EdgeSets(Memo<VisibleTriangles, Vec<Buffer<u32>>>);

impl EdgeSets {
    pub fn of(&mut self, body: &PlacedBody, setup: &Setup, triangles: &Buffer<u32>) -> Vec<Edges> {
        let culling = body.look.cull.then(|| Culling::of(body, setup.lens.eye()));
        let sets = self.0.get_or((triangles.clone(), culling), |(triangles, culling)| {
            let sets = pairs(&body.displayed, &triangles.0, culling.as_ref());
            sets.into_iter().map(|pairs| ByAddress(Arc::new(pairs))).collect()
        });
        let color = if body.look.fill { EDGE_OVER_SOLID } else { setup.palette.ink };
        let colors = [color, with_alpha(color, 0x70)];
        sets.iter().cloned().zip(colors).map(|(pairs, color)| Edges { pairs, color }).collect()
    }
}

fn pairs(geometry: &Geometry, triangles: &[u32], culling: Option<&Culling>) -> Vec<Vec<u32>> {
    let buffers = (geometry.on_gpu.is_none() || culling.is_some()).then(|| geometry.draw_buffers());
    let is_shown = |corners: &[u32; 3]| culling.is_none_or(|culling| culling.keeps(corners));
    let whole = buffers.filter(|buffers| buffers.triangles.len() == triangles.len());
    let sides = whole.and_then(|buffers| {
        mesh::polygon_sides(geometry.mesh(), geometry.triangles(), buffers, is_shown)
    });
    let count =
        buffers.map_or_else(|| geometry.counts().vertices, |buffers| buffers.positions.len());
    match (sides, culling) {
        (Some(sides), _) => sides.into(),
        (None, None) => vec![mesh::edge_pairs(triangles, count)],
        (None, Some(_)) => {
            let kept: Vec<_> =
                triangles.as_chunks().0.par_iter().copied().filter(is_shown).collect();
            vec![mesh::edge_pairs(kept.as_flattened(), count)]
        }
    }
}

/// On a dense screen or in a large picture, a coarse mesh's edges become strokes, which are smoother
/// and may be bolder.
pub fn widen(draw: &mut Draw, body: &PlacedBody, pixels_per_point: f32) -> Option<Strokes> {
    const MOST_EDGES: usize = 4000;
    let count: usize = draw.edges.iter().map(|edges| edges.pairs.len() / 2).sum();
    if pixels_per_point < 1.25 || !(1..=MOST_EDGES).contains(&count) {
        return None;
    }
    let (buffers, mesh) = (body.displayed.draw_buffers(), body.displayed.mesh());
    let undefined = &mesh.provenance.undefined_vertices;
    let shown = |pair: &[u32; 2]| {
        let ends = pair.map(|end| buffers.origin + buffers.positions[end as usize].as_dvec3());
        Some(body.shown_heights.clip(ends)?.map(|end| body.unit_from_model.transform_point3(end)))
    };
    // A shader's indices run across the holes that it finds by itself.
    let has_ends = |pair: &&[u32; 2]| pair.iter().all(|end| undefined.binary_search(end).is_err());
    let mut segments = Vec::new();
    for Edges { pairs, color } in draw.edges.drain(..) {
        let pairs = pairs.as_chunks().0.iter().filter(has_ends);
        segments.extend(pairs.filter_map(shown).map(|[from, to]| segment(from, to, color)));
    }
    let depth = if draw.depth == Depth::Tested { Depth::Decal } else { draw.depth };
    let fine = (edge_pixels(pixels_per_point) / pixels_per_point).max(0.8);
    Some(Strokes { width: if segments.len() < 400 { 1.4 } else { fine }, segments, depth })
}
