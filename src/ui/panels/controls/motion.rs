//! The bounce and the transform.

use egui::{Button, Ui};

use super::formula_field::field;
use crate::keys::{Setting, Slot};
use crate::scene::settings::{Bounce, Transform};
use crate::ui::editor::Editor;
use crate::ui::widgets::bold;
use crate::ui::widgets::number_field::{Entry, NumberField};

pub fn bounce(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    let mut enabled = editor.object().bounce.enabled;
    let help = Bounce::ENABLED.help;
    editor.marked(ui, &Bounce::ENABLED.into(), |editor, ui| {
        let switch = ui.checkbox(&mut enabled, bold("Bounce")).on_hover_text(help);
        if switch.changed() {
            editor.set(Bounce::ENABLED, enabled);
        }
        switch.rect
    });
    if editor.object().bounce.enabled {
        editor.controls(ui, &[Bounce::HEIGHT, Bounce::SQUASH, Bounce::PERIOD, Bounce::PHASE]);
    }
}

pub fn transform(ui: &mut Ui, editor: &mut Editor) {
    for setting in [Transform::POSITION, Transform::ROTATION, Transform::SCALE] {
        triple(ui, editor, setting);
    }
    editor.controls(ui, &[Transform::ORDER, Transform::SPIN, Transform::FIT]);
}

/// Three numbers to drag, or three formulas to type.
pub fn triple(ui: &mut Ui, editor: &mut Editor, setting: &'static Setting) {
    let (key, Some(value)) = (&Slot::from(setting), editor.get(setting)) else { return };
    let pace = if setting.unit == "°" { 1.0 } else { 0.01 };
    let id = ui.scope_id().with((editor.full_key(key), "as formulas"));
    let numbers = value.as_list().filter(|numbers| numbers.len() == 3);
    // Once it is a text field it stays one, even while what is typed happens to be three numbers.
    let mut as_formulas = ui.data(|data| data.get_temp(id)).unwrap_or(false) || numbers.is_none();
    editor.row(ui, key, setting.label, setting, |editor, ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        // A row that is too long would widen its panel in every frame.
        let label = egui::WidgetText::from("f(t)");
        let label = label.into_galley(ui, None, f32::INFINITY, egui::TextStyle::Button);
        let width = ui.available_width() - label.size().x.ceil() - 9.0;
        match numbers.clone().filter(|_| !as_formulas) {
            None => drop(field(ui, editor, key, setting.label, width)),
            Some(numbers) => {
                for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
                    let field = NumberField::new(numbers[axis], pace, (width - 6.0) / 3.0);
                    let (field, entry) =
                        NumberField { affixes: ["", setting.unit], ..field }.show(ui);
                    field.accessible_name(format!("{} {name}", setting.label)).on_hover_text(name);
                    entry
                        .into_iter()
                        .for_each(|entry| editor.set(key, with_entry(&numbers, axis, entry)));
                }
            }
        }
        ui.spacing_mut().button_padding.x = 2.0;
        let toggle = ui.add(Button::selectable(as_formulas, label).small());
        let toggle = toggle.accessible_name(format!("{} as formulas", setting.label));
        as_formulas ^=
            toggle.on_hover_text("Type three formulas of t, such as cos t; 0; sin t").clicked();
    });
    ui.data_mut(|data| data.insert_temp(id, as_formulas));
}

/// Text that is no number, such as `sin t`, turns the three into formulas.
fn with_entry(numbers: &[f64], axis: usize, entry: Entry) -> String {
    let mut parts: Vec<_> = numbers.iter().map(f64::to_string).collect();
    parts[axis] = entry.value([f64::MIN, f64::MAX]).to_string();
    parts.join("; ")
}
