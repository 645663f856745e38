//! The Lighting tab: the textbook's equation, with the picked point's numbers.

use egui::{Color32, Sense, StrokeKind, Ui, Vec2};
use glam::DVec3;

use super::halves::scrolling;
use super::matrix::{Matrix, equation};
use crate::compose::{LitPoint, Pane};
use crate::frame::{LightModel, Shading};
use crate::keys::Stored;
use crate::scene::reflection::{Reflection, as_pixel, thousandths};
use crate::scene::settings::Light;
use crate::typeset::Prose;
use crate::ui::editor::Editor;
use crate::ui::viewport::set_lit_point;
use crate::ui::widgets::{column, cross, rich_text, small_print};
use crate::words::compact;

/// What one side's lines need, in sizes of their type.
const ROOM: Vec2 = egui::vec2(21.5, 10.5);
const SIZES: [f32; 2] = [12.0, 20.0];
/// The five vectors stand beside the equation where this much is left.
const VECTORS_WIDTH: f32 = 290.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(shown) = editor.shown else { return };
    let lights = shown.snapshot.sides().map(|side| &side.scene.light);
    let sides: Vec<_> = lights.zip(&shown.composition.panes).collect();
    let (rect, gap) = (ui.available_rect_before_wrap(), ui.spacing().item_spacing.x);
    let is_wide = rect.width() >= 2.0 * ROOM.x * SIZES[0];
    let width = match sides.len() {
        1 if is_wide => (rect.width() - VECTORS_WIDTH).min(ROOM.x * SIZES[1]),
        _ if is_wide => rect.width() / 2.0 - gap,
        _ => rect.width() - gap,
    };
    let height = if is_wide { rect.height() } else { f32::INFINITY };
    let size = (egui::vec2(width, height) / ROOM).min_elem().floor().clamp(SIZES[0], SIZES[1]);
    let parts = |ui: &mut Ui| {
        for (&(light, pane), name) in sides.iter().zip(["On the left", "On the right"]) {
            if !is_wide && sides.len() > 1 {
                ui.label(small_print(name));
            }
            column(ui, egui::vec2(width, 0.0), |ui| {
                ui.set_width(width);
                worked_out(ui, light, pane, size);
            });
        }
        if let [(_, pane)] = sides[..]
            && let Some(point) = pane.lit_point()
        {
            // The cross has the corner.
            let room = egui::vec2(ui.available_width() - 12.0, 0.0);
            column(ui, room, |ui| vectors(ui, &point.reflection));
        }
    };
    scrolling(ui, |ui| if is_wide { drop(ui.horizontal_top(parts)) } else { parts(ui) });
    if sides.iter().any(|(_, pane)| pane.lighting.is_some()) {
        let corner = egui::UiBuilder::new()
            .max_rect(rect)
            .layout(egui::Layout::right_to_left(egui::Align::Min));
        if cross(&mut ui.new_child(corner), "Clear the point")
            .on_hover_text("Clear the point.")
            .clicked()
        {
            set_lit_point(editor, None);
        }
    }
}

fn typeset(ui: &mut Ui, text: &str, size: f32) {
    rich_text(ui, &Prose::read(text, &|_| None), size, false);
}

fn worked_out(ui: &mut Ui, light: &Light, pane: &Pane, size: f32) {
    if !light.model.is_textbook() {
        return drop(ui.weak("The studio's lighting has no equation to show."));
    }
    ui.spacing_mut().item_spacing.y = 0.15 * size;
    ui.spacing_mut().interact_size.y = 0.0;
    let cosine = if light.model == LightModel::Blinn { r"N \cdot H" } else { r"R \cdot V" };
    typeset(ui, &format!(r"$c\,(k_a + k_d \max(N \cdot L, 0)) + k_s \max({cosine}, 0)^n$"), size);
    let point = match &pane.lighting {
        Some(Ok(point)) => point,
        Some(Err(reason)) => return drop(ui.weak(*reason)),
        None => return drop(ui.weak("Click the mesh, to see the arrows and the numbers there.")),
    };
    let reflection = &point.reflection;
    let cosines = [reflection.n_dot_l(), reflection.highlight_cosine()];
    let ([facing, aligned], [lit, glossy]) =
        (cosines.map(thousandths), cosines.map(|it| thousandths(it.max(0.0))));
    typeset(ui, &format!(r"$N \cdot L = {{{facing}}} \qquad {cosine} = {{{aligned}}}$"), size);
    let [ambient, diffuse, specular] = reflection.terms();
    let [k_d, k_s, n] = [light.diffuse, light.specular, light.shininess].map(compact);
    let workings = [
        ("Ambient", format!(r"{}\,c", thousandths(ambient))),
        ("Diffuse", format!(r"{k_d} \times {lit}\,c = {}\,c", thousandths(diffuse))),
        ("Specular", format!(r"{k_s} \times {glossy}^{{{n}}} = {}", thousandths(specular))),
    ];
    row(ui, reflection.color, "Surface", &format!("$c = {}$", channels(reflection.color)), size);
    for (((name, working), color), counts) in
        workings.into_iter().zip(reflection.term_colors()).zip(light.terms())
    {
        row(ui, color, name, &if counts { format!("${working}$") } else { "off".to_owned() }, size);
    }
    let (sum, pixel) = (reflection.result(), as_pixel(reflection.result()).to_value());
    row(ui, sum, "**Sum**", &format!(r"${}$ → **{pixel}**", channels(sum)), size);
    remarks(point).for_each(|remark| drop(ui.label(small_print(remark))));
}

fn channels(color: DVec3) -> String {
    format!("({:.2}, {:.2}, {:.2})", color.x, color.y, color.z)
}

/// A patch of a colour, its name, and how it comes about.
fn row(ui: &mut Ui, color: DVec3, name: &str, working: &str, size: f32) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.4 * size;
        let (patch, _) = ui.allocate_exact_size(Vec2::splat(1.2 * size), Sense::hover());
        let ([red, green, blue, _], rim) = (as_pixel(color), (1.0, ui.visuals().weak_text_color()));
        ui.painter().rect(patch, 3.0, Color32::from_rgb(red, green, blue), rim, StrokeKind::Inside);
        column(ui, egui::vec2(4.6 * size, 0.0), |ui| {
            ui.set_width(4.6 * size);
            typeset(ui, name, size);
        });
        typeset(ui, working, size);
    });
}

fn remarks(point: &LitPoint) -> impl Iterator<Item = &'static str> {
    let all = [
        (point.is_hidden, "The point is out of sight, so no pixel has this colour."),
        (point.shading == Shading::Flat, "Flat shading lights only the triangle's middle."),
        (point.shading == Shading::Gouraud, "Gouraud shading lights only the vertices."),
        (point.is_on_the_back, "This is the face's back, so N is turned over."),
        (point.is_see_through, "The pixel blends this with what lies behind it."),
        (point.reflection.result().max_element() > 1.0, "A pixel shows anything above 1 as 1."),
    ];
    all.into_iter().filter(|(applies, _)| *applies).map(|(_, remark)| remark)
}

fn vectors(ui: &mut Ui, reflection: &Reflection) {
    let columns = reflection.vectors().map(|(name, it)| Matrix::of_vector(name, it, 5e-4));
    let spaced =
        columns.into_iter().enumerate().map(|(at, it)| it.after(if at == 0 { "" } else { " " }));
    equation(ui, 80.0, spaced);
    ui.add_space(4.0);
    typeset(ui, r"$R = 2\,(N \cdot L)\,N - L$", 14.0);
    typeset(ui, r"$H = (L + V) / |L + V|$", 14.0);
}
