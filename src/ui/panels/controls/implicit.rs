//! An implicit surface's equation, its box and its points.

use egui::Ui;

use super::formulas::{self, equation, range};
use crate::document::catalogue;
use crate::formula::{self, AXES, Signature};
use crate::keys::{AUTO, Patch, Slot, patch};
use crate::scene::settings::{About, Camera, SHAPE};
use crate::shape::implicit::Lattice;
use crate::shape::parametric::{Grid, PROFILE, Solid, bound_names};
use crate::ui::editor::Editor;
use crate::ui::widgets::small_print;
use crate::words::{grouped, significant};

/// The shape that is there for an equation to be typed into.
pub const TYPED: &str = "implicit";
pub const OFFER: &str = "Show it as an implicit surface";

pub fn applies(editor: &Editor) -> bool {
    editor.object().implicit().is_some()
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    formulas::heading(ui, editor);
    let mut buttons = formulas::terms(ui, editor);
    buttons.push(equation(ui, editor, &Slot::formula(PROFILE), ""));
    offer_another_box(ui, editor);
    buttons.into_iter().for_each(|button| button.show(ui, editor));
}

pub fn bounds(ui: &mut Ui, editor: &mut Editor) {
    let buttons: Vec<_> = AXES.iter().flat_map(|axis| range(ui, editor, axis)).collect();
    buttons.into_iter().for_each(|button| button.show(ui, editor));
    formulas::new_term(ui, editor);
}

pub fn resolution(ui: &mut Ui, editor: &mut Editor) {
    editor.controls(ui, &[Grid::POINTS, Solid::CAPS]);
    let cubes = (editor.object().sources.parametric.grid.points as usize - 1).pow(3);
    ui.label(small_print(format!("{} cubes to march", grouped(cubes))));
}

fn offer_another_box(ui: &mut Ui, editor: &mut Editor) {
    let geometry = editor.exact_body().map(|it| it.geometry.authored());
    let Some(geometry) = geometry.filter(|it| it.mesh().faces.is_empty()) else { return };
    let Some(recipe) = &geometry.implicit else { return };
    let is_smaller = geometry.better_box.is_some_and(|size| size < 1.0);
    if ui.button(if is_smaller { "Try a smaller box" } else { "Try a larger box" }).clicked() {
        // Where none was found there is no harm in looking, and otherwise the surface gets room.
        let size =
            geometry.better_box.map_or(2.0, |size| if is_smaller { size } else { 1.5 * size });
        editor.set_all(box_of(recipe.lattice.scaled(size)));
    }
}

fn box_of(Lattice { corners, .. }: Lattice) -> Patch {
    let of_axis = |(axis, name): (usize, &str)| {
        let ends = bound_names(name).into_iter().zip(corners);
        let entry = |(bound, corner): (String, glam::DVec3)| {
            let number = significant(corner[axis], 6).replace(',', "");
            patch(Slot::Formula(bound), number)
        };
        ends.flat_map(entry).collect::<Patch>()
    };
    AXES.into_iter().enumerate().flat_map(of_axis).collect()
}

/// Makes the object this equation's surface, with the sliders and the terms that it names.
pub fn take_up(editor: &mut Editor, text: &str) {
    let object = editor.object();
    let mut changes = [patch(SHAPE, TYPED), patch(Slot::formula(PROFILE), text)].concat();
    let is_named = |name: &str| formula::may_mention(text, name) && !AXES.contains(&name);
    for (key, value) in object.entries() {
        let is_kept = match &key.slot {
            Slot::Parameter(name) | Slot::Slider(name, _) => is_named(name),
            Slot::Term(name) => is_named(Signature::of(name).name),
            _ => false,
        };
        changes.extend(is_kept.then_some((key, value)));
    }
    if let Some(entry) = catalogue::entry(TYPED).filter(|_| editor.scene().objects.len() == 1) {
        let About { title, note, .. } = entry.document.about();
        changes.extend(
            [patch(About::TITLE, title.as_str()), patch(About::NOTE, note.as_str())].concat(),
        );
    }
    changes.extend(patch(Camera::FRAME, AUTO));
    editor.set_all(changes);
}
