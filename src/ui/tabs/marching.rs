//! The Build tab of an implicit surface: one cube, beside the slice of the field that it stands on.

use std::sync::Arc;

use by_address::ByAddress;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::{DVec2, DVec3, UVec3, Vec3Swizzles};

use crate::mesh::Triangle;
use crate::order::Order;
use crate::shape::implicit::cases::{self, Edge};
use crate::shape::implicit::{Cube, Recipe};
use crate::shape::{Geometry, Memo, Part};
use crate::ui::editor::Editor;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{bold, small_print};
use crate::words::{counted, significant};

/// The most samples a side of a slice, and the most operations for all of them.
const SLICE_SIDE: usize = 72;
const SLICE_WORK: usize = 2_000_000;
/// With more points a side than this, a slice does not mark each.
const MOST_DOTTED: u32 = 20;

type Made = ByAddress<Arc<Geometry>>;

#[derive(Default)]
pub struct Marching {
    slice: Memo<(Made, u32), Slice>,
    triangles: Memo<(Made, UVec3), Vec<Triangle>>,
}

/// One plane of the lattice. Places in it are shares of the box.
struct Slice {
    side: usize,
    /// From −1 to 1, or NaN.
    values: Vec<f32>,
    contour: Vec<[DVec2; 2]>,
    /// Each point, and whether it is inside.
    dots: Vec<(DVec2, bool)>,
}

impl Slice {
    fn of(geometry: &Geometry, recipe: &Recipe, plane: u32) -> Self {
        let ([low, high], points) = (recipe.lattice.corners, recipe.lattice.points);
        let z = recipe.lattice.coordinate(2, plane);
        let share = |position: DVec3| ((position - low) / (high - low)).xy();
        let side = (SLICE_WORK / recipe.equation.size()).isqrt().clamp(2, SLICE_SIDE);
        let value = |sample: usize| {
            let share =
                DVec2::new((sample % side) as f64, (sample / side) as f64) / (side - 1) as f64;
            recipe.at((low.xy() + share * (high - low).xy()).extend(z)).0 as f32
        };
        let values: Vec<f32> = (0..side * side).map(value).collect();
        let mut sizes: Vec<f32> =
            values.iter().map(|it| it.abs()).filter(|it| it.is_normal()).collect();
        sizes.order_by(f32::total_cmp);
        let usual = sizes.get(sizes.len() / 3).copied().unwrap_or(1.0);
        let is_in_plane = |end: &DVec3| (end.z - z).abs() < 1e-4 * recipe.lattice.step().z;
        let sides = triangles(geometry).flat_map(|Triangle([a, b, c])| [[a, b], [b, c], [c, a]]);
        let dot = |point: u32| {
            let position =
                recipe.lattice.position(UVec3::new(point % points, point / points, plane));
            (share(position), recipe.at(position).0 < 0.0)
        };
        let is_cap = recipe.has_caps && plane == 0;
        Self {
            side,
            values: values
                .into_iter()
                .map(|value| (value / usual).atan() / std::f32::consts::FRAC_PI_2)
                .collect(),
            contour: sides
                .filter(|ends| !is_cap && ends.iter().all(is_in_plane))
                .map(|ends| ends.map(share))
                .collect(),
            dots: (0..if points > MOST_DOTTED { 0 } else { points * points }).map(dot).collect(),
        }
    }

    fn paint(&self, ui: &Ui, rect: Rect, recipe: &Recipe, cube: &Cube) {
        let (painter, accents, paper) =
            (ui.painter(), accents(ui.visuals()), ui.visuals().extreme_bg_color);
        let spot = |share: DVec2| rect.lerp_inside([share.x as f32, 1.0 - share.y as f32]);
        let (mut field, side) = (egui::Mesh::default(), self.side as u32);
        for (sample, &value) in (0..).zip(&self.values) {
            let (column, row) = (sample % side, sample / side);
            let hue = if value < 0.0 { accents.blue } else { accents.red };
            let color = if value.is_nan() {
                paper
            } else {
                paper.lerp_to_gamma(hue, 0.1 + 0.55 * value.abs())
            };
            field.colored_vertex(
                spot(DVec2::new(column.into(), row.into()) / f64::from(side - 1)),
                color,
            );
            if column > 0 && row > 0 {
                field.add_triangle(sample - side - 1, sample - side, sample);
                field.add_triangle(sample - side - 1, sample, sample - 1);
            }
        }
        painter.add(field);
        let ink = Stroke::new(1.5, ui.visuals().strong_text_color());
        painter.extend(self.contour.iter().map(|ends| Shape::line_segment(ends.map(spot), ink)));
        let cubes = f64::from(recipe.lattice.points - 1);
        let radius = (0.2 * rect.width() / cubes as f32).clamp(1.5, 4.0);
        self.dots.iter().for_each(|&(share, is_inside)| corner(ui, spot(share), radius, is_inside));
        let [from, to] = [0, 1].map(|step| spot((cube.point + step).xy().as_dvec2() / cubes));
        let square = Rect::from_two_pos(from, to);
        let square = Rect::from_center_size(square.center(), square.size().max(vec2(5.0, 5.0)));
        painter.rect_stroke(square, 0.0, Stroke::new(2.0, accents.chosen), StrokeKind::Outside);
    }
}

fn triangles(geometry: &Geometry) -> impl Iterator<Item = Triangle> {
    let positions = &geometry.mesh().positions;
    geometry.triangles().as_slice().iter().map(|&corners| Triangle::of(positions, corners))
}

/// Full if it is inside, and a ring if it is not.
fn corner(ui: &Ui, at: Pos2, radius: f32, is_inside: bool) {
    let ink = ui.visuals().strong_text_color();
    let fill = if is_inside { ink } else { ui.visuals().extreme_bg_color };
    ui.painter().circle(at, radius, fill, Stroke::new((radius / 3.5).max(0.8), ink));
}

/// That of what was made last, or else of what is selected.
pub fn current_cube(editor: &Editor, geometry: &Geometry) -> Option<Cube> {
    let (totals, progress) = (geometry.counts(), editor.object().build.progress);
    let usual = editor.selected().unwrap_or(Part::Triangle(totals.triangles as u32 / 2));
    let part = if progress < 1.0 { totals.made_at(progress).newest() } else { Some(usual) };
    geometry.cube_of(part.unwrap_or(Part::Vertex(0)))
}

impl Marching {
    pub fn show(&mut self, ui: &mut Ui, geometry: &Arc<Geometry>, recipe: &Recipe, cube: &Cube) {
        let made = ByAddress(geometry.clone());
        let slice = self
            .slice
            .get_or((made.clone(), cube.point.z), |_| Slice::of(geometry, recipe, cube.point.z));
        let own = self.triangles.get_or((made, cube.point), |_| {
            triangles(geometry)
                .filter(|it| recipe.lattice.cube_at(it.middle()) == cube.point)
                .collect()
        });

        let room = ui.available_rect_before_wrap();
        let side = room.height().min(room.width() / 2.55);
        let plane = Rect::from_min_size(room.min, vec2(side, side));
        let drawing = Rect::from_min_size(plane.right_top(), vec2(1.55 * side, side));
        slice.paint(ui, plane.shrink(4.0), recipe, cube);
        paint_cube(ui, drawing, cube, own);
        let z = significant(cube.corners[0].z, 3);
        ui.allocate_rect(plane, Sense::hover()).on_hover_text(format!(
            "Left − right on the plane z = {z}: blue where it is negative, and red where it is positive."
        ));
    }
}

/// Seen as the slice is, from in front of z and a little above.
fn paint_cube(ui: &Ui, rect: Rect, cube: &Cube, triangles: &[Triangle]) {
    let (painter, accents, length) = (ui.painter(), accents(ui.visuals()), 0.56 * rect.height());
    let spot = |position: DVec3| {
        let at =
            ((position - cube.corners[0]) / (cube.corners[7] - cube.corners[0])).as_vec3() - 0.5;
        rect.center() + length * vec2(at.x - 0.5 * at.z, 0.36 * at.z - at.y)
    };
    let corners = cube.corners.map(spot);
    for edge in Edge::all() {
        let color = if edge.corner == 0 {
            ui.visuals().weak_text_color().gamma_multiply(0.5)
        } else {
            ui.visuals().weak_text_color()
        };
        painter.line_segment(
            edge.ends().map(|end| corners[usize::from(end)]),
            Stroke::new(1.2, color),
        );
    }
    for triangle in triangles {
        let ([a, b, c], mut fill) = (triangle.0.map(spot), egui::Mesh::default());
        [a, b, c]
            .into_iter()
            .for_each(|at| fill.colored_vertex(at, accents.chosen.gamma_multiply(0.35)));
        fill.add_triangle(0, 1, 2);
        painter.add(fill);
        painter.extend(
            [[a, b], [b, c], [c, a]]
                .map(|ends| Shape::line_segment(ends, Stroke::new(1.5, accents.chosen))),
        );
    }
    let font = FontId::proportional((rect.height() / 13.0).clamp(10.5, 18.0));
    for (place, (at, value)) in corners.into_iter().zip(cube.values).enumerate() {
        corner(ui, at, font.size / 2.8, cube.is_inside(place));
        let color: Color32 = if cube.is_inside(place) { accents.blue } else { accents.red };
        let text = match value {
            _ if value.is_nan() => "none".to_owned(),
            _ if value.is_infinite() => if value < 0.0 { "−∞" } else { "∞" }.to_owned(),
            _ => significant(value, 2).replace('-', "−"),
        };
        let (anchor, gap) =
            if place & 1 == 0 { (Align2::RIGHT_CENTER, -0.6) } else { (Align2::LEFT_CENTER, 0.6) };
        painter.text(at + vec2(gap * font.size, 0.0), anchor, text, font.clone(), color);
    }
}

pub fn describe(ui: &mut Ui, cube: &Cube) {
    let (case, UVec3 { x, y, z }) = (cube.case(), cube.point);
    ui.spacing_mut().item_spacing.y = 2.0;
    let inside = counted(case.count_ones() as usize, "corner", "corners");
    let triangles = counted(cases::table()[usize::from(case)].len(), "triangle", "triangles");
    ui.label(bold(format!("Cube ({x}, {y}, {z}): {inside} inside")));
    ui.label(format!("Case {case:08b} = {case} gives {triangles}"));
    if cases::is_ambiguous(case) {
        ui.label(small_print("A face is ambiguous: its inside corners stay apart."));
    }
}
