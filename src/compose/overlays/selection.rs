//! The arrows at a selected vertex, and the winding of a selected triangle or face.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2};

use super::pen::{Pen, half_size_of_tag};
use super::{half_edges, normal_sum, subdivision, variables};
use crate::compose::palette::{HIGHLIGHT, with_alpha};
use crate::compose::pane::PlacedBody;
use crate::frame::Depth;
use crate::mesh::Triangle;
use crate::order::Order;
use crate::pipeline::normal_sum::NormalSum;
use crate::scene::Object;
use crate::shape::Part;

/// In points.
const ARROW_LENGTH: f32 = 70.0;
const MOST_NUMBERED_CORNERS: usize = 32;

pub fn draw(pen: &mut Pen, object: &Object, body: &PlacedBody) {
    let selection = &object.selection;
    half_edges::draw(pen, object, body);
    let polygons = [selection.face.map(Part::Face), selection.triangle.map(Part::Triangle)];
    for part in polygons.into_iter().flatten() {
        polygon(pen, object, body, part);
    }
    // The variables take the place of the arrows, which would cover them.
    if !object.overlays.variables || variables::draw(pen, body, selection.vertex).is_none() {
        selection.vertex.and_then(|selected| vertex(pen, object, body, selected));
    }
}

fn vertex(pen: &mut Pen, object: &Object, body: &PlacedBody, vertex: u32) -> Option<()> {
    let spot = body.vertex(vertex)?;
    match NormalSum::at(vertex, object, &body.geometry).ok() {
        Some(sum) => normal_sum::draw(pen, body, spot, &sum),
        None if subdivision::stencil(pen, body, vertex).is_some() => {}
        None => {
            half_edges::ring(pen, object, body, vertex);
            if !object.overlays.half_edges {
                tangents_and_normal(pen, object, body, vertex)?;
            }
        }
    }
    pen.bold_lines(&[[spot; 2]], pen.palette.chosen, 11.0);
    Some(())
}

fn tangents_and_normal(
    pen: &mut Pen,
    object: &Object,
    body: &PlacedBody,
    vertex: u32,
) -> Option<()> {
    let (spot, length) = (body.vertex(vertex)?, pen.length(ARROW_LENGTH));
    if let Some((_, point)) = body.geometry.surface_at(vertex) {
        let tangents = [point.along_rows, point.along_columns]
            .map(|tangent| body.unit_from_model.transform_vector3(tangent));
        // One scale for both, so that one sees ∂p/∂φ shrink toward a pole.
        let lengths = tangents.iter().map(|tangent| tangent.length());
        let longest = lengths.filter(|size| size.is_finite()).fold(0.0, f64::max);
        let colors = [pen.palette.axes[0], pen.palette.axes[1]];
        let variables = object.sources.parametric.variables();
        for ((tangent, variable), color) in tangents.into_iter().zip(variables).zip(colors) {
            if tangent.is_finite() && tangent.length() > 1e-6 * longest {
                let tip = spot + tangent * length / longest;
                pen.arrow(&[spot, tip], color, &format!("∂p/∂{variable}"));
            }
        }
    }
    let normal = body.normal(body.geometry.draw_buffers().normals.get(vertex as usize)?.as_dvec3());
    pen.arrow(&[spot, spot + normal * length], pen.palette.chosen, "n");
    Some(())
}

fn polygon(pen: &mut Pen, object: &Object, body: &PlacedBody, part: Part) -> Option<()> {
    let (corners, chosen) = (body.corners(part)?, pen.palette.chosen);
    let pieces = body.geometry.triangles_at(part).into_iter();
    let pieces: Vec<_> = pieces.filter_map(|triangle| body.triangle(triangle)).collect();
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let sides: Vec<_> = ends.map(|(&from, &to)| [from, to]).collect();
    pen.patches(&pieces, with_alpha(HIGHLIGHT, 0x80), Depth::Decal);
    pen.bold_lines(&sides, chosen, 2.5);
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let cross: DVec3 = pieces.iter().map(Triangle::cross).sum();
    let front = cross.try_normalize().filter(|_| pieces.iter().any(Triangle::has_area));
    let thumb = front.map(|front| front * body.unit_from_model.determinant().signum());
    if !object.overlays.vertex_numbers && corners.len() <= MOST_NUMBERED_CORNERS {
        let name = thumb
            .and_then(|thumb| pen.beyond(middle + thumb * pen.length(ARROW_LENGTH), thumb, "n"));
        number_corners(
            pen,
            middle,
            corners.iter().copied().zip(body.geometry.vertices_of(part)),
            name,
        );
    }
    let (front, thumb) = front.zip(thumb)?;
    let perimeter: f64 = sides.iter().map(|[from, to]| from.distance(*to)).sum();
    // Inside it where there is room, and around it where there is not.
    let radius = Some(0.75 * cross.length() / perimeter)
        .filter(|&radius| radius > pen.length(13.0))
        .unwrap_or(pen.length(24.0));
    let start = (corners[0] - middle).reject_from(front).try_normalize()?;
    let on_circle = |step: u32| {
        let (sin, cos) = (0.8 * TAU * f64::from(step) / 24.0).sin_cos();
        middle + radius * (cos * start + sin * front.cross(start))
    };
    pen.arrow(&(0..=24).map(on_circle).collect::<Vec<DVec3>>(), pen.palette.ink, "");
    pen.arrow(&[middle, middle + thumb * pen.length(ARROW_LENGTH)], chosen, "n");
    Some(())
}

/// Each number stands beyond its corner, and moves down if another, or the normal's name, is there.
fn number_corners(
    pen: &mut Pen,
    middle: DVec3,
    corners: impl Iterator<Item = (DVec3, u32)>,
    normal_name: Option<Vec2>,
) -> Option<()> {
    let center = pen.lens.project(middle)?;
    let beyond = |(corner, vertex): (DVec3, u32)| {
        let away = pen.lens.project(corner)? - center;
        let at = center + away.normalize_or(Vec2::X) * (away.length() + 16.0).max(42.0);
        Some((at, vertex.to_string()))
    };
    let mut tags: Vec<_> = corners.filter_map(beyond).collect();
    tags.order_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut placed = Vec::from_iter(normal_name.map(|at| (at, half_size_of_tag("n"))));
    for (mut at, text) in tags {
        let half = half_size_of_tag(&text);
        placed.order_by(|a, b| a.0.y.total_cmp(&b.0.y));
        for &(other, its_half) in &placed {
            if (at - other).abs().cmplt(half + its_half).all() {
                at.y = other.y + half.y + its_half.y;
            }
        }
        placed.push((at, half));
        pen.tag(text, at, pen.palette.ink);
    }
    Some(())
}
