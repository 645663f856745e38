//! The light, and the equation that it is put into.

use egui::Ui;

use super::objects::chooser;
use crate::scene::settings::{Light, Tab};
use crate::ui::editor::Editor;
use crate::ui::widgets::{side_by_side, small_print, theme};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (light, asked) = (&editor.scene().light, editor.intents.actions.len());
    editor.control(ui, Light::MODEL);
    // Whoever turns to a textbook's equation is shown it.
    if editor.intents.actions.len() > asked && !editor.has_textbook_light() {
        editor.choose_tab(Some(Tab::Lighting));
    }
    if light.model.is_textbook() {
        editor.controls(ui, &[Light::AMBIENT, Light::DIFFUSE, Light::SPECULAR, Light::SHININESS]);
        side_by_side(ui, |ui| {
            editor.controls(ui, &[Light::AMBIENT_TERM, Light::DIFFUSE_TERM, Light::SPECULAR_TERM]);
        });
    } else {
        editor.controls(ui, &[Light::AMBIENT, Light::SPECULAR]);
    }
    if editor.scene().objects.len() > 1 || !light.at.is_empty() {
        chooser(ui, editor, Light::AT, |_| true);
    }
    if light.at.is_empty() {
        editor.controls(ui, &[Light::YAW, Light::PITCH, Light::DISTANCE]);
        if !theme::is_for_fingers(ui) {
            ui.label(small_print("Alt + drag in the view moves the light."));
        }
    }
    editor.control(ui, Light::FOLLOW);
}
