//! The cube that marching has reached.

use super::pen::Pen;
use crate::compose::pane::PlacedBody;
use crate::frame::Depth;
use crate::shape::implicit::cases::Edge;

pub(super) fn draw(pen: &mut Pen, body: &PlacedBody) {
    let Some(cube) = body.newest.and_then(|part| body.geometry.cube_of(part)) else { return };
    let corners = cube.corners.map(|corner| body.unit_from_model.transform_point3(corner));
    let edges: Vec<_> =
        Edge::all().map(|edge| edge.ends().map(|end| corners[usize::from(end)])).collect();
    pen.bold_lines(&edges, pen.palette.ink, 1.5);
    // Inside corners are full, and the others are rings.
    let outside = (0..8).filter(|&corner| !cube.is_inside(corner)).map(|corner| corners[corner]);
    pen.dots(corners, pen.palette.ink, 10.0, Depth::Ignored);
    pen.dots(outside, pen.palette.background, 6.5, Depth::Ignored);
}
