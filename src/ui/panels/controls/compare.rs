//! The two ways to compare: side by side, and against a reference.

use std::fmt::Display;
use std::str::FromStr;

use egui::Ui;
use strum::IntoEnumIterator;

use super::formula_field::mistake;
use crate::check::Requirement;
use crate::keys::{Setting, Side, Stored, patch};
use crate::scene::settings::{Compare, Look, Several, ViewSettings};
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::widgets::small_print;
use crate::words::capitalized;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    editor.control(ui, ViewSettings::SPLIT);
    rules(ui, editor);
}

/// The reference, what is free and what is required.
pub fn rules(ui: &mut Ui, editor: &mut Editor) {
    let compare = &editor.scene().compare;
    ui.horizontal_wrapped(|ui| {
        editor.marked(ui, &Compare::AGAINST.into(), |editor, ui| {
            let help = "A built-in shape or a file that this mesh should match.";
            let choose = ui.button("Choose a reference…").on_hover_text(help);
            if choose.clicked() {
                editor.command(Command::OpenReference);
            }
            choose.rect
        });
        if compare.is_on() && ui.button("Stop comparing").clicked() {
            editor.set_all([patch(Compare::AGAINST, ""), patch(Look::COLOR_BY, "object")].concat());
        }
    });
    mistake(ui, editor, &Compare::AGAINST.into());
    if compare.is_on() {
        let text = small_print(format!("The ghost is {}", compare.against));
        ui.add(egui::Label::new(text).truncate());
        editor.control(ui, Compare::TOLERANCE);
        switches(ui, editor, Compare::FREE, &compare.free);
    }
    switches(ui, editor, Compare::REQUIRE, &compare.require);
    editor.control(ui, Compare::MIN_TRIANGLES);
    let asked = [Requirement::Normals, Requirement::Uvs];
    if compare.is_on() && !asked.iter().any(|it| compare.require.0.contains(it)) {
        ui.label(small_print("A mesh with no normals or UVs passes unless they are required."));
    }
}

/// A switch for each choice.
fn switches<T>(ui: &mut Ui, editor: &mut Editor, setting: &'static Setting, chosen: &Several<T>)
where
    T: IntoEnumIterator + FromStr + Display + PartialEq,
{
    editor.marked(ui, &setting.into(), |editor, ui| {
        let heading = ui.label(setting.label).on_hover_text(setting.help);
        let row = ui.horizontal_wrapped(|ui| {
            for choice in T::iter() {
                let label = capitalized(&choice.to_string()).replace("Uvs", "UVs");
                if ui.checkbox(&mut chosen.0.contains(&choice), label).changed() {
                    let is_on = |other: &T| chosen.0.contains(other) != (*other == choice);
                    editor.set(setting, Several(T::iter().filter(is_on).collect()).to_value());
                }
            }
        });
        heading.rect.union(row.response.rect)
    });
}

/// While the view is split, the controls change one side or both.
pub fn side_chooser(ui: &mut Ui, editor: &mut Editor) {
    if editor.session.scene().view.split {
        ui.horizontal(|ui| {
            ui.label("Change");
            ui.selectable_value(&mut editor.focus.object.side, Side::Left, "Both sides")
                .on_hover_text("The right side keeps what you have changed there.");
            ui.selectable_value(&mut editor.focus.object.side, Side::Right, "The right side");
        });
    }
}
