//! N, L, V, R and H at the picked point. V points straight out of the screen there, so an inset
//! shows them from the side too.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, vec2};

use super::pen::Pen;
use crate::compose::LitPoint;
use crate::compose::palette::{Palette, ramp, with_alpha};
use crate::frame::{Color, Depth, LightModel, Mark};
use crate::scene::reflection::Reflection;

/// In points.
const NAME_SIZE: f32 = 16.0;
/// A shorter arrow is drawn as a ring, as a vector that points out of the page is.
const RING_RADIUS: f32 = 8.0;
/// In radians, from the tangent plane.
const INSET_ELEVATION: f64 = 0.3;

struct Arrow {
    name: &'static str,
    direction: DVec3,
    color: Color,
}

pub fn draw(pen: &mut Pen, point: &LitPoint) {
    let (lens, arrows) = (*pen.lens, arrows(&point.reflection, pen.palette));
    let side = lens.size.min_element();
    if let Some(root) = lens.project(point.spot) {
        let step = pen.length(1.0);
        let foreshortened = |direction: DVec3| {
            let way =
                lens.project(point.spot + step * direction).map_or(Vec2::ZERO, |at| at - root);
            way / lens.points_across(point.spot, step)
        };
        // They shrink together, so that their names stay in the view.
        let room = |arrow: &Arrow| {
            let way = foreshortened(arrow.direction);
            let to_edges = Vec2::select(way.cmplt(Vec2::ZERO), root, lens.size - root);
            ((to_edges - 2.0 * NAME_SIZE) / way.abs()).min_element()
        };
        let length = arrows.iter().map(room).fold(0.33 * side, f32::min).clamp(40.0, 170.0);
        fan(pen, root, &arrows, &|direction| length * foreshortened(direction));
        if point.is_hidden {
            pen.tag("out of sight", root + Vec2::Y * 2.6 * NAME_SIZE, pen.palette.ink);
        }
    }
    inset(pen, point, &arrows, (0.21 * side).clamp(60.0, 110.0));
}

/// With no specular term, N and L are all that count. The other model's vector is faint.
fn arrows(reflection: &Reflection, palette: &Palette) -> Vec<Arrow> {
    let [red, green, blue] = palette.axes;
    let faint = |color| ramp(&[palette.background, color], 0.65);
    let is_blinn = reflection.light.model == LightModel::Blinn;
    let [r, h] = if is_blinn { [faint(red), green] } else { [red, faint(green)] };
    let all = reflection.vectors().into_iter().zip([palette.ink, palette.chosen, blue, r, h]);
    let all = all.take(if reflection.light.specular_term { 5 } else { 2 });
    let all = all.filter(|((_, direction), _)| direction.is_finite() && *direction != DVec3::ZERO);
    all.map(|((name, direction), color)| Arrow { name, direction, color }).collect()
}

/// Arrows from one spot of the screen, with names that keep clear of each other.
fn fan(pen: &mut Pen, root: Vec2, arrows: &[Arrow], on_screen: &dyn Fn(DVec3) -> Vec2) {
    let lens = *pen.lens;
    let ways: Vec<_> = arrows.iter().map(|arrow| on_screen(arrow.direction)).collect();
    let vacant = -ways.iter().sum::<Vec2>().normalize_or(Vec2::NEG_Y);
    let mut named: Vec<Vec2> = Vec::new();
    for (&Arrow { name, color, .. }, &way) in arrows.iter().zip(&ways) {
        let tip = if way.length() > RING_RADIUS {
            pen.arrow(&[root, root + way].map(|at| lens.in_focus(at)), color, "");
            way
        } else {
            let ring = ellipse(pen, root, Vec2::splat(RING_RADIUS));
            pen.bold_lines(&ring, color, 2.0);
            vacant * RING_RADIUS
        };
        named.push(beside(tip, &ways, &named));
        let at = root + named[named.len() - 1];
        let (anchor, backdrop) = (Vec2::splat(0.5), Some(with_alpha(pen.palette.background, 0xd8)));
        let text = name.to_owned();
        pen.view.marks.push(Mark::Text { text, at, anchor, size: NAME_SIZE, color, backdrop });
    }
    pen.bold_lines(&[[lens.in_focus(root); 2]], pen.palette.ink, 5.0);
}

/// The nearest spot to an arrow's tip where a name covers no arrow and no other name.
fn beside(tip: Vec2, arrows: &[Vec2], names: &[Vec2]) -> Vec2 {
    let around = |distance: f32| {
        let turns = [0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5].map(Vec2::from_angle);
        turns.map(|turn| tip + distance * NAME_SIZE * turn.rotate(tip.normalize()))
    };
    let is_free = |at: &Vec2| {
        let nearest_on = |arrow: &Vec2| {
            *arrow * (at.dot(*arrow) / arrow.length_squared().max(1.0)).clamp(0.0, 1.0)
        };
        arrows.iter().all(|arrow| nearest_on(arrow).distance(*at) > 0.65 * NAME_SIZE)
            && names.iter().all(|name| name.distance(*at) > 1.15 * NAME_SIZE)
    };
    [0.85, 1.2, 1.6, 2.0, 2.5].into_iter().flat_map(around).find(is_free).unwrap_or(tip)
}

fn ellipse(pen: &Pen, center: Vec2, radii: Vec2) -> Vec<[DVec3; 2]> {
    const SIDES: u32 = 40;
    let corner = |place: u32| {
        pen.lens.in_focus(center + radii * Vec2::from_angle(TAU * place as f32 / SIDES as f32))
    };
    (0..SIDES).map(|side| [corner(side), corner(side + 1)]).collect()
}

/// The textbook's figure, in a lower corner of the view: N is up, and the light on the left.
fn inset(pen: &mut Pen, point: &LitPoint, arrows: &[Arrow], radius: f32) -> Option<()> {
    let reflection = &point.reflection;
    let (lens, Palette { background, ink, .. }) = (*pen.lens, *pen.palette);
    let normal = reflection.normal.try_normalize()?;
    let level = |vector: DVec3| vector.reject_from_normalized(normal);
    let to_eye = if reflection.light.specular_term { reflection.to_eye } else { DVec3::ZERO };
    // Half of V keeps the light on the left where V and L lie on the same side.
    let right = level(0.5 * to_eye - reflection.to_light).try_normalize();
    let right = right.unwrap_or_else(|| normal.any_orthonormal_vector());
    let (sin, cos) = INSET_ELEVATION.sin_cos();
    let up = cos * normal + sin * normal.cross(right);
    let length = 1.05 * radius - 1.7 * NAME_SIZE;
    let on_screen = |it: DVec3| vec2(it.dot(right) as f32, -it.dot(up) as f32) * length;

    let mut center = lens.size - radius - 8.0;
    if lens.project(point.spot).is_some_and(|at| at.distance(center) < 1.3 * radius) {
        center.x = radius + 8.0;
    }
    let root = center + Vec2::Y * 0.12 * radius;
    let faint = ramp(&[background, ink], 0.45);
    for (color, width) in [(faint, 2.0 * radius), (background, 2.0 * radius - 2.0)] {
        pen.dots([lens.in_focus(center)], color, width, Depth::Ignored);
    }
    // What is named behind the inset would show over it.
    pen.view
        .marks
        .retain(|it| !matches!(it, Mark::Text { at, .. } if at.distance(center) < radius));
    let tangent_plane = ellipse(pen, root, vec2(length, length * sin as f32));
    let plumb_lines = arrows.iter().map(|it| [it.direction, level(it.direction)]);
    let plumb_lines = plumb_lines.map(|ends| ends.map(|end| lens.in_focus(root + on_screen(end))));
    pen.lines(plumb_lines.chain(tangent_plane), faint, 1.0, Depth::Ignored);
    fan(pen, root, arrows, &on_screen);
    pen.tag("Side view", center + Vec2::Y * 0.72 * radius, ink);
    Some(())
}
