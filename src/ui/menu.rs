//! The menu bar.

use egui::{Button, MenuBar, Ui};
use strum::IntoEnumIterator;

use super::commands::Command;
use super::controls::Editor;
use super::preferences::Theme;
use crate::scene::settings::Section;
use crate::scene::{Action, catalogue};

pub fn bar(ui: &mut Ui, editor: &mut Editor, theme: &mut Theme) {
    use Command::*;
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            items(
                ui,
                editor,
                &[&[Open, OpenTexture], &[Save, SaveAs, Export], &[Quit]],
            )
        });
        ui.menu_button("Edit", |ui| items(ui, editor, &[&[Undo, Redo], &[Reset]]));
        ui.menu_button("View", |ui| {
            items(
                ui,
                editor,
                &[
                    &[CycleEdges, ToggleCulling],
                    &[Frame, ViewFront, ViewRight, ViewTop, ToggleProjection],
                    &[Present],
                ],
            );
            ui.separator();
            ui.radio_value(theme, Theme::Light, "Light theme");
            ui.radio_value(theme, Theme::Dark, "Dark theme");
            ui.radio_value(theme, Theme::System, "The system's theme");
            ui.separator();
            egui::gui_zoom::zoom_menu_buttons(ui);
        });
        ui.menu_button("Shapes", |ui| shapes(ui, editor));
        ui.menu_button("Help", |ui| items(ui, editor, &[&[Keys, Functions]]));
    });
}

fn items(ui: &mut Ui, editor: &mut Editor, groups: &[&[Command]]) {
    for (place, group) in groups.iter().enumerate() {
        if place > 0 {
            ui.separator();
        }
        for &command in *group {
            let keys = command
                .shortcut()
                .map(|keys| ui.ctx().format_shortcut(&keys))
                .unwrap_or_default();
            let is_possible = match command {
                Command::Undo => editor.session.can_undo(),
                Command::Redo => editor.session.can_redo(),
                _ => true,
            };
            if ui
                .add_enabled(
                    is_possible,
                    Button::new(command.label()).shortcut_text(keys),
                )
                .clicked()
            {
                editor.command(command);
            }
        }
    }
}

/// The first section's shapes, and a submenu for each of the others.
pub fn shapes(ui: &mut Ui, editor: &mut Editor) {
    for section in Section::iter() {
        let is_in = |entry: &&catalogue::Entry| {
            entry.kind == catalogue::Kind::Shape && entry.scene.about.section == section
        };
        let entries: Vec<_> = catalogue::entries().iter().filter(is_in).collect();
        let mut list = |ui: &mut Ui| {
            for entry in &entries {
                if ui
                    .button(&entry.scene.about.title)
                    .on_hover_text(&entry.scene.about.note)
                    .clicked()
                {
                    editor.act(Action::Open(Box::new(entry.scene.clone().into())));
                }
            }
        };
        if section == Section::Course {
            list(ui);
            ui.separator();
        } else if !entries.is_empty() {
            ui.menu_button(section.title(), list);
        }
    }
}
