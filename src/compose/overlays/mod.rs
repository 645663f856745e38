//! Points, normals, boundaries, handles and the build's progress, drawn over a body.

pub mod caption;
mod control_net;
pub mod decorations;
pub mod finding_highlight;
mod half_edges;
pub mod light_vectors;
mod marching;
pub mod mipmap_legend;
mod normal_sum;
pub mod numbers;
pub mod pen;
pub mod selection;
mod subdivision;
pub mod surroundings;
mod tube_frame;
mod variables;

use glam::DVec3;

use super::palette::{Palette, with_alpha};
use super::pane::PlacedBody;
use crate::frame::{Depth, Strokes};
use crate::mesh::{self, Triangle};
use crate::scene::Object;
use crate::shape::Part;
use pen::{Pen, sides};
use surroundings::segment;

/// More than these would only be a blur, so an even sample of them is drawn.
const MOST_DOTS: usize = 40_000;
const MOST_NORMALS: usize = 3_000;
const MOST_OUTLINED: usize = 20_000;

pub(super) fn sample(count: usize, most: usize) -> impl Iterator<Item = u32> {
    (0..count as u32).step_by(count.div_ceil(most).max(1))
}

pub(super) fn draw(pen: &mut Pen, object: &Object, body: &PlacedBody) {
    let (shown, made) = (&object.overlays, body.made);
    let has_only_points = body.geometry.has_only_points();
    if shown.points || has_only_points || made.is_some() {
        let count = made.map_or(body.geometry.mesh().positions.len(), |made| made.vertices);
        let width = (160.0 / (body.geometry.counts().vertices as f32).sqrt()).clamp(2.0, 8.0);
        let colors = body.displayed.mesh().vertex_colors.as_ref();
        let colors = colors.filter(|colors| has_only_points && colors.len() >= count);
        let color = |vertex| colors.map_or(pen.palette.ink, |colors| colors[vertex as usize]);
        let dot = |vertex| body.vertex(vertex).map(|spot| segment(spot, spot, color(vertex)));
        let segments: Vec<_> = sample(count, MOST_DOTS).filter_map(dot).collect();
        if !segments.is_empty() {
            pen.view.strokes.push(Strokes { segments, width, depth: Depth::Decal });
        }
    }
    subdivision::cage(pen, object, body);
    if shown.normals {
        normals(pen, body);
    }
    if shown.boundary {
        let edges = body.geometry.boundary_edges();
        let lines = edges.iter().take(MOST_DOTS).filter_map(|&edge| body.edge(edge));
        pen.lines(lines, pen.palette.alert, 4.0, Depth::Decal);
    }
    if let Some(original) = body.geometry.original.as_ref().filter(|original| {
        object.on_grid().is_none() && original.mesh().faces.len() < body.geometry.mesh().faces.len()
    }) {
        spills(pen, body, original.mesh());
    }
    if object.has_handles(&body.geometry) {
        handles(pen, object, body);
    }
    marching::draw(pen, body);
    control_net::draw(pen, object, body);
    tube_frame::draw(pen, object, body);
    match body.newest {
        Some(Part::Vertex(vertex)) => {
            pen.dots(body.vertex(vertex), pen.palette.chosen, 12.0, Depth::Ignored)
        }
        Some(Part::Triangle(triangle)) => {
            let newest = body.triangle(triangle).map(sides);
            pen.bold_lines(newest.as_ref().map_or(&[], |lines| lines), pen.palette.chosen, 3.0);
        }
        _ => {}
    }
}

fn handles(pen: &mut Pen, object: &Object, body: &PlacedBody) {
    let spots = || body.handles().map(|(_, spot)| spot);
    let Palette { ink, background, .. } = *pen.palette;
    if object.bench.handles {
        return pen.bold_lines(&Vec::from_iter(spots().map(|spot| [spot; 2])), ink, 10.0);
    }
    // A cage's far points would seem to lie on the surface that hides them.
    pen.dots(spots(), with_alpha(ink, 0x50), 7.0, Depth::Ignored);
    pen.dots(spots(), background, 12.0, Depth::Decal);
    pen.dots(spots(), ink, 10.0, Depth::Decal);
}

fn normals(pen: &mut Pen, body: &PlacedBody) {
    let buffers = body.geometry.draw_buffers();
    let count = buffers.positions.len();
    let length = (3.0 / (count.min(MOST_NORMALS) as f64).sqrt()).clamp(0.07, 0.25);
    let lines = sample(count, MOST_NORMALS).filter_map(|drawn| {
        let vertex = buffers.source_vertex.as_ref().map_or(drawn, |all| all[drawn as usize]);
        let is_made = body.made.is_none_or(|made| (vertex as usize) < made.vertices);
        let foot = body.vertex(vertex).filter(|_| is_made)?;
        Some([foot, foot + length * body.normal(buffers.normals[drawn as usize].as_dvec3())])
    });
    pen.lines(lines, pen.palette.chosen, 1.5, Depth::Tested);
}

/// Outlines each polygon that was fanned, and lights the triangles that face against it.
fn spills(pen: &mut Pen, body: &PlacedBody, polygons: &mesh::Mesh) {
    let (mut outlines, mut spilled, mut first) = (Vec::new(), Vec::new(), 0);
    for face in (0..polygons.faces.len().min(MOST_OUTLINED)).map(|face| polygons.faces.get(face)) {
        let corners: Option<Vec<_>> = face.iter().map(|&vertex| body.vertex(vertex)).collect();
        let Some(corners) = corners else { continue };
        let count = corners.len().saturating_sub(2) as u32;
        let fan: Vec<_> =
            (first..first + count).filter_map(|triangle| body.triangle(triangle)).collect();
        let front: DVec3 = fan.iter().map(Triangle::cross).sum();
        spilled.extend(fan.into_iter().filter(|triangle| triangle.cross().dot(front) < 0.0));
        let side = |from: usize| [corners[from], corners[(from + 1) % corners.len()]];
        outlines.extend((0..corners.len()).map(side));
        first += count;
    }
    light_up(pen, &spilled, &[]);
    pen.lines(outlines, pen.palette.ink, 3.0, Depth::Decal);
}

/// Marks the edges that keep an operation from taking a body, even where something hides them.
pub(super) fn mark_edges(pen: &mut Pen, body: &PlacedBody, edges: &[[DVec3; 2]]) {
    let lines: Vec<_> = edges.iter().filter_map(|&ends| body.line(ends)).collect();
    pen.bold_lines(&lines, pen.palette.alert, if lines.len() > 200 { 1.5 } else { 4.0 });
    // One that is tiny shows by its dot.
    let middles = lines.iter().map(|[from, to]| from.midpoint(*to)).filter(|_| lines.len() <= 200);
    pen.dots(middles, pen.palette.alert, 9.0, Depth::Ignored);
}

/// Marks the place of a finding, faintly even where something hides it.
pub(super) fn light_up(pen: &mut Pen, triangles: &[Triangle], vertices: &[DVec3]) {
    let alert = pen.palette.alert;
    if !triangles.is_empty() {
        pen.patches(triangles, with_alpha(alert, 0x38), Depth::Ignored);
        pen.patches(triangles, with_alpha(alert, 0xa0), Depth::Decal);
    }
    // A triangle that is tiny, or has no area, shows by its outline.
    let outlined =
        sample(triangles.len(), MOST_OUTLINED).flat_map(|place| sides(triangles[place as usize]));
    pen.lines(outlined, alert, if triangles.len() > 200 { 1.2 } else { 3.0 }, Depth::Decal);
    let dots = sample(vertices.len(), MOST_DOTS).map(|place| vertices[place as usize]);
    pen.dots(dots, alert, if vertices.len() > 200 { 4.0 } else { 9.0 }, Depth::Ignored);
}
