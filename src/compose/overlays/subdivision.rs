//! The cage over a subdivided mesh, and the old points that a selected vertex is made from.

use glam::{DVec3, Vec2};

use super::pen::{Pen, half_size_of_tag};
use crate::compose::palette::with_alpha;
use crate::compose::pane::PlacedBody;
use crate::frame::Depth;
use crate::order::Order;
use crate::scene::Object;
use crate::words::fraction;

/// More weights than these would cover each other.
const MOST_WEIGHTS_NAMED: usize = 25;

pub fn cage(pen: &mut Pen, object: &Object, body: &PlacedBody) -> Option<()> {
    let trace =
        body.geometry.subdivision().filter(|it| object.subdivide.cage && it.has_a_cage())?;
    let edges: Vec<_> = trace.cage_edges().filter_map(|ends| body.line(ends)).collect();
    let (ink, width) = (pen.palette.ink, if edges.len() > 200 { 1.0 } else { 1.8 });
    // Where the surface is hollow, the cage lies inside it.
    let faint = with_alpha(ink, if edges.len() > 200 { 0x18 } else { 0x48 });
    pen.lines(edges.iter().copied(), faint, width, Depth::Ignored);
    pen.lines(edges, ink, width, Depth::Decal);
    Some(())
}

/// `None` for a vertex that subdivision did not make.
pub fn stencil(pen: &mut Pen, body: &PlacedBody, vertex: u32) -> Option<()> {
    let (spot, stencil) = (body.vertex(vertex)?, body.geometry.stencil(vertex)?);
    let color = pen.palette.axes[1];
    let edges: Vec<_> = stencil.edges.iter().filter_map(|&ends| body.line(ends)).collect();
    pen.bold_lines(&edges, color, 2.0);
    let placed =
        stencil.terms.iter().filter_map(|it| Some((body.line([it.position; 2])?[0], it.weight)));
    let terms: Vec<(DVec3, f64)> = placed.collect();
    pen.lines(terms.iter().map(|&(at, _)| [at, spot]), pen.palette.chosen, 1.2, Depth::Ignored);
    if terms.len() > MOST_WEIGHTS_NAMED {
        return Some(());
    }
    let center = pen.lens.project(spot)?;
    let mut terms: Vec<_> = terms
        .into_iter()
        .filter_map(|(at, weight)| Some((at, pen.lens.project(at)?, weight)))
        .collect();
    terms.order_by(|a, b| b.2.total_cmp(&a.2));
    let spread = terms.iter().map(|term| term.1.distance(center)).fold(0.0, f32::max);
    let mut tags: Vec<[Vec2; 2]> = Vec::new();
    for (in_space, at, weight) in terms {
        // A dot's area grows with its weight.
        let width = 5.0 + (spread / 8.0).min(12.0) * weight.abs().sqrt() as f32;
        pen.bold_lines(&[[in_space; 2]], color, width);
        let (text, away) = (fraction(weight), (at - center).normalize_or(Vec2::NEG_Y));
        let half = half_size_of_tag(&text);
        let at = at + away * (width / 2.0 + 4.0 + (half / away.abs()).min_element());
        // Where there is no room for all, the largest are named. The card lists the rest.
        if tags.iter().all(|&[other, its_half]| (at - other).abs().cmpge(half + its_half).any()) {
            tags.push([at, half]);
            pen.tag(text, at, pen.palette.ink);
        }
    }
    Some(())
}
