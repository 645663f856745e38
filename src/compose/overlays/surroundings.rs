//! What stands around the objects: the ground, the axes, the lamp and the legend.

use glam::{DVec3, Vec2, Vec3Swizzles, vec2};

use crate::compose::camera::lens::Lens;
use crate::compose::draws::scalar_field::Legend;
use crate::compose::palette::{Palette, with_alpha};
use crate::frame::{Color, Depth, Ground, Mark, Segment, Strokes, View};
use crate::shape::Extent;
use crate::words::rounded;

const LABEL_SIZE: f32 = 15.0;

/// A round number, 1, 2 or 5 times a power of ten, of about this size.
pub fn round_step(about: f64) -> f64 {
    let decade = 10f64.powf(about.log10().floor());
    let multiple = [5.0, 2.0].into_iter().find(|multiple| multiple * decade <= about);
    decade * multiple.unwrap_or(1.0)
}

pub fn segment(from: DVec3, to: DVec3, color: Color) -> Segment {
    Segment { ends: [from.as_vec3(), to.as_vec3()], colors: [color; 2] }
}

pub fn ground(lens: &Lens, palette: &Palette) -> Ground {
    let framing = lens.framing;
    let cell = round_step(framing.radius / 2.5);
    let crossing = lens.to_unit((framing.center / cell).round() * cell);
    // Slightly lower, so that a flat underside does not flicker against it.
    let height = (framing.floor - framing.center.y) / framing.radius - 0.003;
    Ground {
        center: (height * DVec3::Y).as_vec3(),
        radius: 1.7,
        cell: (cell / framing.radius) as f32,
        crossing: crossing.xz().as_vec2(),
        line_color: palette.ground_line,
        floor_color: palette.floor,
    }
}

/// Where the axes cross in the world, and that in words unless it is the origin. If the origin is
/// far off, only the coordinates in which it is far move, to round numbers at the box's low side.
fn axes_crossing(lens: &Lens, extent: &Extent) -> (DVec3, Option<String>) {
    let origin = lens.to_unit(DVec3::ZERO);
    if origin.length() < 1.5 {
        return (DVec3::ZERO, None);
    }
    let steps =
        [1.0, lens.flattening, 1.0].map(|scale| round_step(scale * lens.framing.radius / 8.0));
    let crossing = [0, 1, 2].map(|axis| {
        let is_near = origin[axis].abs() <= 1.0;
        if is_near { 0.0 } else { (extent.bounds[0][axis] / steps[axis]).round() * steps[axis] }
    });
    let [x, y, z] = [0, 1, 2].map(|axis| match crossing[axis] {
        0.0 => "0".to_owned(),
        at => {
            let text = rounded(at, 100.0 * steps[axis]);
            text.strip_suffix(".0").unwrap_or(&text).replace('-', "−")
        }
    });
    let words = match crossing {
        [0.0, 0.0, 0.0] => None,
        [0.0, _, 0.0] => Some(format!("Axes cross at height {y}")),
        _ => Some(format!("Axes cross at X = {x}, Y = {y}, Z = {z}")),
    };
    (crossing.into(), words)
}

/// From their crossing to just past the objects. It returns a note if that is not the origin.
pub fn add_axes(
    view: &mut View,
    lens: &Lens,
    extent: &Extent,
    palette: &Palette,
) -> Option<String> {
    let [min, max] = extent.bounds.map(|corner| lens.to_unit(corner));
    let (crossing, note) = axes_crossing(lens, extent);
    let origin = lens.to_unit(crossing);
    let may_cover_objects = |at: Vec2| {
        let from_middle = lens.project(min.midpoint(max)).map(|middle| lens.slide(at - middle));
        from_middle.is_some_and(|way| way.length() < extent.reach / lens.framing.radius)
    };
    let mut segments = Vec::new();
    for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
        let length = (max[axis] - origin[axis] + if axis == 1 { 0.06 } else { 0.16 }).max(0.25);
        let along = |length: f64| origin + length * DVec3::AXES[axis];
        segments.push(segment(origin, along(length), palette.axes[axis]));
        let (Some(root), Some(tip)) = (lens.project(origin), lens.project(along(length))) else {
            continue;
        };
        // An axis that points at the camera has no room for its name.
        if root.distance(tip) > LABEL_SIZE {
            let beyond = tip + (tip - root).normalize() * 0.7 * LABEL_SIZE;
            // A name that would just miss the picture is kept at its edge.
            let within =
                beyond.min(lens.size - 0.7 * LABEL_SIZE).max(Vec2::splat(0.7 * LABEL_SIZE));
            let at = if within.distance(beyond) < 2.0 * LABEL_SIZE { within } else { beyond };
            view.marks.push(Mark::Text {
                text: name.to_owned(),
                at,
                anchor: Vec2::splat(0.5),
                size: LABEL_SIZE,
                color: palette.axes[axis],
                backdrop: may_cover_objects(at).then_some(with_alpha(palette.background, 0xc0)),
            });
        }
    }
    view.strokes.push(Strokes { segments, width: 2.0, depth: Depth::Tested });
    note
}

/// A near light is hard to place without seeing it.
pub fn add_lamp(view: &mut View, palette: &Palette) {
    if view.light.position.w == 0.0 {
        return;
    }
    let at = view.light.position.truncate().as_dvec3();
    for (width, color) in [(15.0, palette.ink), (12.0, [0xff, 0xd8, 0x4a, 0xff])] {
        let segments = vec![segment(at, at, color)];
        view.strokes.push(Strokes { segments, width, depth: Depth::Tested });
    }
}

/// A scale of colours, if there is one, with notes below it.
pub fn add_legend(
    view: &mut View,
    lens: &Lens,
    legend: Option<&Legend>,
    notes: &[String],
    palette: &Palette,
) {
    let mut bottom_left = vec2(16.0, lens.size.y - 18.0);
    for note in notes {
        view.marks.push(backed(note, bottom_left - vec2(3.0, 0.0), vec2(0.0, 0.5), palette));
        bottom_left.y -= 1.7 * LABEL_SIZE;
    }
    let Some(legend) = legend else { return };
    // In a narrow view, the objects reach over to the bar's side.
    let height = (0.4 * lens.size.y).min((0.28 * lens.size.x).clamp(60.0, 180.0));
    let min = bottom_left - vec2(0.0, height);
    let max = bottom_left + vec2(14.0, 0.0);
    view.marks.push(Mark::Bar { min, max, colors: legend.colors.to_vec() });
    view.marks.push(backed(legend.title, min - vec2(3.0, 12.0), Vec2::Y, palette));
    let span = legend.values.end - legend.values.start;
    let [below, above] = [0, 1].map(|end| if legend.is_open[end] { ["≤ ", "≥ "][end] } else { "" });
    for (share, sign) in [(0.0, below), (0.5, ""), (1.0, above)] {
        let text =
            rounded(legend.values.start + share * span, if legend.is_whole { 100.0 } else { span });
        let text = format!("{sign}{}", text.replace('-', "−"));
        let at = bottom_left + vec2(20.0, -height * share as f32);
        view.marks.push(backed(&text, at, vec2(0.0, 0.5), palette));
    }
}

/// Centred at the top of a view that is this many points wide, in type small enough to fit.
pub fn add_caption(view: &mut View, width: f32, text: &str, palette: &Palette) {
    if !text.is_empty() {
        let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let mut caption = backed(text, vec2(width / 2.0, 8.0), vec2(0.5, 0.0), palette);
        if let Mark::Text { size, .. } = &mut caption {
            *size = size.min((width - 12.0) / (0.52 * letters as f32)).max(8.0);
        }
        view.marks.push(caption);
    }
}

/// Half of the line between two views.
pub fn add_divider(view: &mut View, lens: &Lens, palette: &Palette) {
    let left = if view.columns.start == 0 { lens.size.x - 1.0 } else { 0.0 };
    let colors = vec![with_alpha(palette.ink, 0x50); 2];
    view.marks.push(Mark::Bar { min: vec2(left, 0.0), max: vec2(left + 1.0, lens.size.y), colors });
}

/// Text that can be read over anything.
pub(super) fn backed(text: &str, at: Vec2, anchor: Vec2, palette: &Palette) -> Mark {
    let backdrop = Some(with_alpha(palette.background, 0xc0));
    Mark::Text { text: text.to_owned(), at, anchor, size: LABEL_SIZE, color: palette.ink, backdrop }
}
