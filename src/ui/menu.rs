//! The menu bar.

use egui::{Button, MenuBar, Ui};

use super::commands::Command;
use super::editor::Editor;
use super::preferences::Theme;

use crate::scene::catalogue;

pub fn bar(ui: &mut Ui, editor: &mut Editor, theme: &mut Theme) {
    use Command::*;
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            items(
                ui,
                editor,
                &[&[Open, OpenTexture, OpenReference], &[Save, SaveAs, Export], &[Quit]],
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
                    &[ToggleSplit, Present],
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
        ui.menu_button("Help", |ui| {
            items(ui, editor, &[&[Keys, Functions], &[PrintBuffers, FaultGallery]])
        });
    });
}

fn items(ui: &mut Ui, editor: &mut Editor, groups: &[&[Command]]) {
    for (place, group) in groups.iter().enumerate() {
        if place > 0 {
            ui.separator();
        }
        for &command in *group {
            let keys =
                command.shortcut().map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
            let is_possible = match command {
                Command::Undo => editor.session.can_undo(),
                Command::Redo => editor.session.can_redo(),
                _ => true,
            };
            if ui
                .add_enabled(is_possible, Button::new(command.label()).shortcut_text(keys))
                .clicked()
            {
                editor.command(command);
            }
        }
    }
}

/// The gallery, the first section's shapes, and a submenu for each of the other sections.
pub fn shapes(ui: &mut Ui, editor: &mut Editor) {
    items(ui, editor, &[&[Command::Gallery], &[]]);
    for (place, entries) in
        catalogue::entries().chunk_by(|a, b| a.heading() == b.heading()).enumerate()
    {
        let mut list = |ui: &mut Ui| {
            for entry in entries {
                if ui
                    .button(&entry.scene.about.title)
                    .on_hover_text(&entry.scene.about.note)
                    .clicked()
                {
                    editor.open_built_in(entry.name);
                }
            }
        };
        if place == 0 {
            list(ui);
            ui.separator();
        } else {
            ui.menu_button(entries[0].heading(), list);
        }
    }
}
