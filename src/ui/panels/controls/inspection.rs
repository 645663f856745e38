//! Overlays, and where the normals come from.

use egui::Ui;

use crate::scene::settings::{ColorBy, Look, Normals, NormalsFrom, Overlays};
use crate::ui::editor::Editor;
use crate::ui::widgets::side_by_side;
use crate::words::degrees;

pub fn overlays(ui: &mut Ui, editor: &mut Editor) {
    side_by_side(ui, |ui| {
        editor.controls(ui, &[Overlays::POINTS, Overlays::NORMALS, Overlays::BOUNDARY])
    });
    side_by_side(ui, |ui| {
        editor.controls(ui, &[Overlays::VERTEX_NUMBERS, Overlays::TRIANGLE_NUMBERS]);
        editor.control(ui, Overlays::HALF_EDGES);
        if editor.body().is_some_and(|body| body.geometry.exact_surface().is_some()) {
            editor.control(ui, Overlays::VARIABLES);
        }
    });
    editor.control(ui, Overlays::EXPLODE);
}

pub fn normals(ui: &mut Ui, editor: &mut Editor) {
    editor.control(ui, Normals::FROM);
    let object = editor.object();
    if object.normals.from.weighting().is_some() {
        editor.control(ui, Normals::ACROSS_SEAMS);
        if object.selection.vertex.is_some() {
            editor.control(ui, Overlays::ARROWS_ADDED);
        }
    }
    angle_from_own(ui, editor);
}

/// A mesh with no exact normals is measured against its own, once others are in use.
fn angle_from_own(ui: &mut Ui, editor: &mut Editor) {
    let (object, geometry) = (editor.object(), editor.body().map(|body| &body.geometry));
    let is_sphere = geometry.and_then(|it| it.subdivision()).is_some_and(|it| it.sphere == 1.0);
    let is_exact = is_sphere || object.formulas().is_some() && !object.is_refined();
    let has_two_kinds = || {
        object.normals.from != NormalsFrom::Exact
            && geometry.is_some_and(|it| it.unedited().mesh().normals.is_some())
    };
    let mut is_colored = object.look.color_by == ColorBy::NormalError;
    let label = match object.is_refined() {
        _ if is_exact => "Colour by the angle from exact",
        _ if !is_colored && !has_two_kinds() => return,
        true => "Colour by the angle from its own",
        false => "Colour by the angle from the file",
    };
    if ui.checkbox(&mut is_colored, label).changed() {
        editor.set(Look::COLOR_BY, if is_colored { "normal-error" } else { "object" });
    }
    if let Some([mean, largest]) = editor.measures().and_then(|measures| measures.normal_error) {
        ui.label(format!("{} off on average, {} at most", degrees(mean), degrees(largest)));
        crate::ui::panels::statistics::say_if_behind(ui, editor);
    }
}
