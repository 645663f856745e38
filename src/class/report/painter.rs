//! A mesh as SVG, by the painter's algorithm, for where there is no OpenGL.

use std::fmt::Write;

use super::html::{Html, tag_with};
use crate::check::Finding;
use crate::compose::Pane;
use crate::compose::palette::{BACK_FACE, ramp};
use crate::mesh::{Color, Triangle};
use crate::order::Order;
use crate::scene::settings::Look;

/// More would make a heavy page.
const MOST_TRIANGLES: usize = 30_000;
const MOST_MARKS: usize = 2000;
/// Coordinates are whole numbers of this share of a point.
const FINENESS: f32 = 4.0;
const SHADOW: Color = [0x18, 0x20, 0x2c, 0xff];

/// `None` if there are too many triangles.
pub fn draw(pane: &Pane, marked: Option<&Finding>) -> Option<Html> {
    let lens = &pane.lens;
    let counts = || pane.bodies.iter().map(|body| (body, body.geometry.counts().triangles));
    if counts().map(|(_, count)| count).sum::<usize>() > MOST_TRIANGLES {
        return None;
    }
    let place = |point| Some((FINENESS * lens.project(point).filter(|it| it.is_finite())?).round());
    let outline = |triangle: &Triangle| {
        let [Some(a), Some(b), Some(c)] = triangle.0.map(place) else { return None };
        Some(format!("M{} {} {} {} {} {}z", a.x, a.y, b.x, b.y, c.x, c.y))
    };
    let (mut faces, front) = (Vec::new(), Look::default().color);
    for (body, count) in counts() {
        for triangle in (0..count as u32).filter_map(|number| body.triangle(number)) {
            let seen = Triangle(triangle.0.map(|it| lens.view_from_unit.transform_point3(it)));
            let facing = seen.cross().normalize_or_zero().dot(-seen.middle().normalize_or_zero());
            let color = if facing < 0.0 { BACK_FACE } else { front };
            let [red, green, blue, _] = ramp(&[SHADOW, color], 0.4 + 0.6 * facing.abs());
            let fill = format!("#{red:02x}{green:02x}{blue:02x}");
            faces.extend(outline(&triangle).map(|path| (seen.middle().z, path, fill)));
        }
    }
    faces.order_by(|a, b| a.0.total_cmp(&b.0));
    let faces =
        faces.iter().map(|(_, path, fill)| tag_with("path", &[("d", path), ("fill", fill)], []));
    let (triangles, vertices) = marked.map(|finding| pane.places(finding)).unwrap_or_default();
    let step = |count: usize| count.div_ceil(MOST_MARKS).max(1);
    let outlines: String =
        triangles.iter().step_by(step(triangles.len())).filter_map(outline).collect();
    let mut dots = String::new();
    for at in vertices.iter().step_by(step(vertices.len())).filter_map(|&vertex| place(vertex)) {
        write!(dots, "M{} {}h0", at.x, at.y).ok();
    }
    let marks = [("fault", outlines), ("dots", dots)]
        .map(|(class, path)| tag_with("path", &[("class", class), ("d", &path)], []));
    let view = format!("0 0 {} {}", FINENESS * lens.size.x, FINENESS * lens.size.y);
    let attributes = [("viewBox", &*view), ("role", "img"), ("aria-label", "A mesh")];
    Some(tag_with("svg", &attributes, faces.chain(marks)))
}
