//! The measure that an object is coloured by, and what goes with each.

use egui::Ui;

use super::{formulas, look};
use crate::scene::settings::{ColorBy, CurvatureFrom, Look};
use crate::shape::ColorSpec;
use crate::shape::parametric::Field;
use crate::ui::editor::Editor;
use crate::ui::panels::statistics;
use crate::ui::widgets::small_print;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    editor.control(ui, Look::COLOR_BY);
    let look = &editor.object().look;
    match look.color_by {
        ColorBy::GaussianCurvature | ColorBy::MeanCurvature => {
            let has_exact = editor.body().is_some_and(|body| body.geometry.has_exact_curvature());
            if has_exact || look.curvature != CurvatureFrom::Mesh {
                editor.control(ui, Look::CURVATURE);
            }
            let total = (look.color_by == ColorBy::GaussianCurvature).then_some("total_curvature");
            for key in total.into_iter().chain(has_exact.then_some("curvature_error")) {
                statistics::small(ui, editor.measures(), key);
            }
            if total.is_some() || has_exact {
                statistics::say_if_behind(ui, editor);
            }
        }
        ColorBy::Valence => {
            ui.label(small_print(
                "The edges at a point: 6 among regular triangles, 4 among quads.",
            ));
        }
        ColorBy::UvStretch => {
            ui.label(small_print("At 1 a texel covers twice its average area, and at −1 half."));
        }
        ColorBy::Formula => formula(ui, editor),
        _ => {}
    }
    look::palette(ui, editor);
}

pub fn formula(ui: &mut Ui, editor: &mut Editor) {
    let field = Field { key: Look::FORMULA.into(), text: String::new() };
    let parameters = &editor.object().parameters;
    let spec = ColorSpec::new(field, editor.scene().spec(editor.index()), parameters);
    let names = spec.varying_names();
    let left = format!("Colour({}, t)", names.join(", "));
    formulas::equation(ui, editor, &Look::FORMULA.into(), &left).show(ui, editor);
    if editor.object().look.formula.trim().is_empty() {
        let name = spec.first_name(editor.body().map(|body| &*body.geometry));
        ui.label(small_print(format!("While it is empty, the colour is {name}.")));
    }
}
