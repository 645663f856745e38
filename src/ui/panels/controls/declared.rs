//! The control for any declared setting.

use egui::{Button, ComboBox, Slider, SliderClamping, Ui, vec2};

use super::formula_field::mistake;
use crate::keys::{AUTO, Kind, NumberKind, Setting, Slot, Stored, Value};
use crate::mesh::Color;
use crate::scene::settings::{Normals, NormalsFrom, Subdivide};
use crate::shape::parametric::Surface;
use crate::ui::editor::Editor;
use crate::ui::widgets::number_field::{Entry, NumberField};
use crate::ui::widgets::{self, append_symbols, symbols};

const VALUE_WIDTH: f32 = 58.0;
pub const RESET_WIDTH: f32 = 18.0;

impl Editor<'_> {
    /// The last good formulas of the object that is being edited.
    pub fn surface(&self) -> Option<&Surface> {
        Some(&self.body()?.compiled()?.surface)
    }

    /// An automatic scheme names its choice. Only a formula has exact normals: a listed mesh has
    /// those that it came with, or none.
    fn choice_label(&self, setting: &'static Setting, name: &str) -> String {
        if setting == Subdivide::SCHEME
            && name == AUTO
            && self.object().subdivide.scheme.is_none()
            && let Some(trace) = self.body().and_then(|body| body.geometry.subdivision())
        {
            return format!("Auto: {}", setting.label_of(&trace.scheme.to_string()));
        }
        let is_own = setting == Normals::FROM && NormalsFrom::Exact.to_value() == name.into();
        let trace = self.body().filter(|_| is_own).and_then(|body| body.geometry.subdivision());
        if let Some(trace) = trace {
            return if trace.sphere == 1.0 { "Exact" } else { "From the subdivision" }.to_owned();
        }
        if is_own && self.object().is_refined() {
            return "From the new surface".to_owned();
        }
        let listed = self.body().filter(|_| is_own && self.object().formulas().is_none());
        match listed.map(|body| body.geometry.unedited().mesh().normals.is_some()) {
            Some(true) if self.object().script().is_some() => "From the loop".to_owned(),
            Some(false) if self.object().script().is_some() => "None in the loop".to_owned(),
            Some(true) => "From the file".to_owned(),
            Some(false) => "None in the file".to_owned(),
            None => setting.label_of(name),
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, settings: &[&'static Setting]) {
        settings.iter().for_each(|&key| self.control(ui, key));
    }

    pub fn control(&mut self, ui: &mut Ui, key: impl Into<Slot>) {
        let key = &key.into();
        let (Some(setting), Some(value)) = (key.setting(), self.get(key)) else { return };
        if matches!(setting.kind, Kind::Switch) {
            let mut on = value == Value::Switch(true);
            self.marked(ui, key, |editor, ui| {
                let switch = ui.checkbox(&mut on, setting.label).on_hover_text(setting.help);
                if switch.changed() {
                    editor.set(key, on);
                }
                switch.rect
            });
            return mistake(ui, self, key);
        }
        self.row(ui, key, setting.label, setting, |editor, ui| {
            let changed = match setting.kind {
                Kind::Number(kind) => {
                    let word = value.to_string();
                    number(ui, setting.label, setting, kind, value.as_number().ok_or(&word))
                }
                Kind::Choice(names) => {
                    let (names, chosen) = (names.iter().copied(), value.to_string());
                    choice(ui, setting, names, &chosen, |name| editor.choice_label(setting, name))
                        .map(Value::from)
                }
                Kind::Color => {
                    let blank = ui.visuals().extreme_bg_color.to_array();
                    let changed = color(ui, setting, Color::from_value(&value).unwrap_or(blank));
                    ui.weak(value.to_string());
                    changed
                }
                _ => text(ui, setting, &value),
            };
            changed.into_iter().for_each(|value| editor.set(key, value));
        });
    }

    /// A setting's name and symbol, its controls, and the way back to its default.
    pub fn row(
        &mut self,
        ui: &mut Ui,
        key: &Slot,
        name: &str,
        setting: &Setting,
        controls: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let mut label = egui::text::LayoutJob::default();
        let (ink, faint) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
        label.append(name, 0.0, egui::TextFormat::simple(egui::FontId::proportional(14.0), ink));
        append_symbols(&mut label, &format!(" {}", setting.symbol), 14.0, faint);
        // Not by its place, or a note that appears above it would end a drag.
        let repeats = self.intents.controls.iter().filter(|it| *it == key).count();
        let id = ui.scope_id().with((key, repeats));
        ui.scope_builder(egui::UiBuilder::new().scope_id(id), |ui| {
            widgets::row(ui, label, setting.help, |ui| {
                let width = field_width(ui);
                let size = vec2(width, ui.spacing().interact_size.y);
                self.marked(ui, key, |editor, ui| {
                    let filling = |ui: &mut Ui| {
                        ui.set_min_width(width);
                        controls(editor, ui);
                    };
                    ui.allocate_ui(size, filling).response.rect
                });
                self.reset_button(ui, key, name);
            });
            mistake(ui, self, key);
        });
    }

    /// Shows only while there is something to go back to.
    pub fn reset_button(&mut self, ui: &mut Ui, key: &Slot, name: &str) {
        let Some(default) =
            self.default(key).filter(|default| self.get(key).as_ref() != Some(default))
        else {
            return;
        };
        ui.spacing_mut().button_padding.x = 1.0;
        let glyph = symbols("↺", 14.0, ui.visuals().weak_text_color());
        let button =
            ui.add(Button::new(glyph).frame_when_inactive(false).min_size(vec2(RESET_WIDTH, 0.0)));
        let help = {
            let value = crate::words::excerpt(&default.to_string());
            let choice = key.setting().filter(|setting| matches!(setting.kind, Kind::Choice(_)));
            format!("Back to {}", choice.map_or(value.clone(), |setting| setting.label_of(&value)))
        };
        if button.accessible_name(format!("Reset {name}")).on_hover_text(help).clicked() {
            self.set(key, default);
        }
    }
}

/// The rest of the row, less the room for its reset button.
pub fn field_width(ui: &Ui) -> f32 {
    ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x
}

/// A slider for the useful range, and a field that takes any value.
/// A word may stand in for the number.
pub fn number(
    ui: &mut Ui,
    name: &str,
    setting: &Setting,
    kind: NumberKind,
    value: Result<f64, &str>,
) -> Option<Value> {
    let [low, high] = kind.slider;
    let mut number = value.unwrap_or(low);
    ui.spacing_mut().slider_width =
        ui.available_width() - VALUE_WIDTH - ui.spacing().item_spacing.x;
    let mut slider = Slider::new(&mut number, low..=high)
        .show_value(false)
        .clamping(SliderClamping::Never)
        .logarithmic(kind.logarithmic);
    if kind.whole {
        slider = slider.integer();
    }
    if value.is_err() {
        // A word is at no place on the scale, and a full handle would read as the least value.
        slider = slider.handle_shape(egui::style::HandleShape::Rect { aspect_ratio: 0.0 });
    }
    let slider = ui.add(slider).accessible_name(name).on_hover_text(setting.help);
    if value.is_err() && slider.has_focus() {
        widgets::focus_ring(ui, slider.rect);
    }
    let slid = slider.changed();
    let pace = if kind.logarithmic { number.abs() / 100.0 } else { (high - low).abs() / 300.0 };
    let field = NumberField {
        stand_in: value.err(),
        whole: kind.whole,
        affixes: ["", setting.unit],
        ..NumberField::new(number, pace, VALUE_WIDTH)
    };
    let (field, entry) = field.show(ui);
    field.accessible_name(format!("{name} value")).on_hover_text(setting.help);
    entry.or(slid.then_some(Entry::Nudged(number))).map(|entry| entry.value(kind.legal))
}

/// A list of names to choose from. `label` gives the text for each.
pub fn choice<'a>(
    ui: &mut Ui,
    setting: &Setting,
    names: impl IntoIterator<Item = &'a str>,
    chosen: &str,
    label: impl Fn(&str) -> String,
) -> Option<&'a str> {
    let mut picked = None;
    let combo =
        ComboBox::from_id_salt(setting.key).width(ui.available_width()).height(400.0).truncate();
    let shown = combo.selected_text(label(chosen)).show_ui(ui, |ui| {
        for name in names {
            if ui.selectable_label(name == chosen, label(name)).clicked() {
                picked = Some(name);
            }
        }
    });
    shown.response.accessible_name(setting.label).on_hover_text(setting.help);
    picked
}

/// A swatch that opens a picker.
pub fn color(ui: &mut Ui, setting: &Setting, [red, green, blue, _]: Color) -> Option<Value> {
    let mut rgb = [red, green, blue];
    let button = ui.color_edit_button_srgb(&mut rgb);
    let button = button.accessible_name(setting.label).on_hover_text(setting.help);
    button.changed().then(|| [rgb[0], rgb[1], rgb[2], 0xff].to_value())
}

fn text(ui: &mut Ui, setting: &Setting, value: &Value) -> Option<Value> {
    let mut text = value.to_string();
    let field = ui.add(widgets::line_edit(&mut text).desired_width(ui.available_width()));
    field.accessible_name(setting.label).on_hover_text(setting.help).changed().then(|| text.into())
}
