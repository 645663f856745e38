//! The Bench tab: a small mesh's faces, to add, remove, flip and reorder by hand.

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui, vec2};

use crate::scene::pipeline::{Geometry, Part};
use crate::scene::sketch::{MOST_VERTICES, Sketch};
use crate::scene::{Origin, patch};
use crate::ui::editor::Editor;

const SIDE_WIDTH: f32 = 250.0;
const STARTS: [(&str, &str); 3] = [
    ("Six triangles", "triangulation-bench"),
    ("An invalid one", "invalid-triangulation"),
    ("A concave polygon", "polygon-fan"),
];

pub fn show(ui: &mut Ui, editor: &mut Editor, geometry: &Geometry) {
    let is_written_out = matches!(editor.object().origin(), Origin::Text(_));
    let sketch = (geometry.counts().vertices <= MOST_VERTICES)
        .then(|| Sketch::of(geometry.unedited().mesh()))
        .flatten();
    let (Some(sketch), true) = (&sketch, is_written_out) else {
        return starts(ui, editor, sketch);
    };
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(
            vec2(SIDE_WIDTH, ui.available_height()),
            Layout::top_down(Align::Min),
            |ui| {
                ScrollArea::vertical()
                    .id_salt("tools")
                    .auto_shrink(false)
                    .show(ui, |ui| tools(ui, editor, sketch));
            },
        );
        ui.vertical(|ui| {
            let height = ui.spacing().interact_size.y;
            ScrollArea::both().id_salt("faces").auto_shrink(false).show_rows(
                ui,
                height,
                sketch.faces.len(),
                |ui, faces| {
                    faces.for_each(|face| {
                        drop(ui.horizontal(|ui| face_row(ui, editor, geometry, sketch, face)))
                    });
                },
            );
        });
    });
}

fn starts(ui: &mut Ui, editor: &mut Editor, sketch: Option<Sketch>) {
    ui.label("Drag the vertices of a small mesh, and add, remove, flip and reorder its triangles. Start from:");
    ui.horizontal_wrapped(|ui| {
        for (label, name) in STARTS {
            if ui.button(label).clicked() {
                editor.open_built_in(name);
            }
        }
        let button = ui.add_enabled(sketch.is_some(), Button::new("A copy of this mesh"));
        let button =
            button.on_disabled_hover_text(format!("It has more than {MOST_VERTICES} vertices."));
        if let Some(sketch) = sketch.filter(|_| button.clicked()) {
            editor.set_all(
                [
                    patch("mesh.file", ""),
                    patch("mesh.text", sketch.to_string()),
                    patch("mesh.handles", true),
                    patch("view.wireframe", true),
                ]
                .concat(),
            );
        }
    });
}

fn tools(ui: &mut Ui, editor: &mut Editor, sketch: &Sketch) {
    editor.control(ui, "mesh.handles");
    ui.horizontal(|ui| {
        if ui.button("Add a vertex").clicked() {
            let mut more = sketch.clone();
            more.add_vertex();
            editor.set_all(
                [patch("mesh.text", more.to_string()), patch("mesh.handles", true)].concat(),
            );
        }
        if ui
            .add(Button::new("Add a triangle").selected(editor.focus.new_triangle.is_some()))
            .clicked()
        {
            editor.focus.new_triangle = editor.focus.new_triangle.is_none().then(Vec::new);
        }
    });
    if let Some(corners) = &editor.focus.new_triangle {
        ui.label(format!("Click corner {} of 3, going counter-clockwise.", corners.len() + 1));
    }
    crate::ui::controls::cut(ui, editor);
}

fn face_row(ui: &mut Ui, editor: &mut Editor, geometry: &Geometry, sketch: &Sketch, face: usize) {
    let triangles = geometry.unedited().triangles();
    let first_triangle = (0..triangles.len())
        .find(|&triangle| triangles.face(triangle) == face)
        .map(|triangle| Part::Triangle(triangle as u32));
    let mut corners: Vec<_> = sketch.faces[face].iter().map(u32::to_string).collect();
    if corners.len() > 4 {
        corners.splice(3.., ["…".to_owned()]);
    }
    let text = RichText::new(format!("{face:>2}: {:<8}", corners.join(" "))).monospace();
    let label =
        ui.selectable_label(first_triangle.is_some() && editor.selected() == first_triangle, text);
    first_triangle.filter(|_| label.hovered()).into_iter().for_each(|part| editor.hover(part));
    if label.clicked() {
        editor.select(first_triangle);
    }
    let edited = |edit: &dyn Fn(&mut Vec<Vec<u32>>)| {
        let mut sketch = sketch.clone();
        edit(&mut sketch.faces);
        sketch
    };
    let last = sketch.faces.len() - 1;
    let choices = [
        ("↑", "Draw earlier", (face > 0).then(|| edited(&|faces| faces.swap(face, face - 1)))),
        ("↓", "Draw later", (face < last).then(|| edited(&|faces| faces.swap(face, face + 1)))),
        ("Flip", "Reverse the winding of", Some(edited(&|faces| faces[face][1..].reverse()))),
        ("Flip edge", "Take the other diagonal beside", sketch.with_edge_flipped(face)),
        ("×", "Remove", (last > 0).then(|| edited(&|faces| drop(faces.remove(face))))),
    ];
    for (symbol, verb, result) in choices {
        let name = format!("{verb} face {face}");
        let button = ui
            .add_enabled(result.is_some(), Button::new(symbol))
            .accessible_name(&name)
            .on_hover_text(name);
        if let Some(result) = result.filter(|_| button.clicked()) {
            editor.set("mesh.text", result.to_string());
        }
    }
}
