//! Overlays, the normals lab, polygon cuts, and the two ways to compare.

use egui::{RichText, Ui};

use crate::scene::patch;
use crate::scene::settings::{ColorBy, Cut, NormalsFrom};
use crate::scene::sketch::Sketch;
use crate::ui::commands::Command;
use crate::ui::editor::Editor;
use crate::words::degrees;

pub fn overlays(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| editor.controls(ui, &["show.points", "show.normals", "show.boundary"]));
    ui.horizontal(|ui| editor.controls(ui, &["show.vertex_numbers", "show.triangle_numbers"]));
    editor.controls(ui, &["show.explode", "view.color_by"]);
}

pub fn normals(ui: &mut Ui, editor: &mut Editor) {
    editor.control(ui, "normals.from");
    let object = editor.object();
    if !matches!(object.normals.from, NormalsFrom::Exact | NormalsFrom::Face) {
        editor.control(ui, "normals.across_seams");
    }
    let mut is_colored = object.look.color_by == ColorBy::NormalError;
    if ui.checkbox(&mut is_colored, "Colour by the angle from exact").changed() {
        editor.set("view.color_by", if is_colored { "normal-error" } else { "object" });
    }
    if let Some([mean, largest]) = editor.measures().and_then(|measures| measures.normal_error) {
        ui.label(format!("{} off on average, {} at most", degrees(mean), degrees(largest)));
    }
}

/// How polygons are cut, for a mesh that has any.
pub fn cut(ui: &mut Ui, editor: &mut Editor) {
    let listed = editor.body().filter(|body| body.compiled().is_none());
    if listed.is_some_and(|body| body.geometry.unedited().mesh().faces.offsets.is_some()) {
        editor.control(ui, "mesh.cut");
        if editor.object().bench.cut == Cut::Fan {
            editor.control(ui, "mesh.fan_corner");
        }
    }
}

/// Order matters where nothing else decides between two triangles.
pub fn swap_button(ui: &mut Ui, editor: &mut Editor) {
    let object = editor.object();
    let body = editor.body().filter(|_| object.bench.handles && !object.look.depth_test);
    let sketch = body.and_then(|body| Sketch::of(body.geometry.unedited().mesh()));
    if let Some(mut sketch) = sketch.filter(|sketch| sketch.faces.len() > 1)
        && ui.button("Swap the first two triangles").clicked()
    {
        sketch.faces.swap(0, 1);
        editor.set("mesh.text", sketch.to_string());
    }
}

pub fn compare(ui: &mut Ui, editor: &mut Editor) {
    editor.control(ui, "view.split");
    let compare = &editor.scene().compare;
    ui.horizontal(|ui| {
        if ui
            .button("Choose a reference…")
            .on_hover_text("A built-in shape or a file that this mesh should match.")
            .clicked()
        {
            editor.command(Command::OpenReference);
        }
        if compare.is_on() && ui.button("Stop comparing").clicked() {
            editor
                .set_all([patch("compare.against", ""), patch("view.color_by", "object")].concat());
        }
    });
    if compare.is_on() {
        ui.add(
            egui::Label::new(
                RichText::new(format!("The ghost is {}", compare.against)).small().weak(),
            )
            .truncate(),
        );
        editor.control(ui, "compare.tolerance");
    }
}

/// While the view is split, the controls change one side or both.
pub fn side_chooser(ui: &mut Ui, editor: &mut Editor) {
    if editor.session.scene().stage.split {
        ui.horizontal(|ui| {
            ui.label("Change");
            ui.selectable_value(&mut editor.focus.side, 0, "Both sides")
                .on_hover_text("The right side keeps what you have changed there.");
            ui.selectable_value(&mut editor.focus.side, 1, "The right side");
        });
    }
}
