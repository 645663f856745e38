//! A spline's controls: its basis, its net, the chosen point, and the lists behind them.

use egui::Ui;

use super::declared::{field_width, number};
use super::formula_field::{COORDINATES, field, mistake};
use crate::keys::{Kind, NumberKind, Setting, Slot};
use crate::shape::Extent;
use crate::shape::parametric::{Form, Parametric};
use crate::shape::spline::{Net, NetOverlay, Spline};
use crate::ui::editor::Editor;
use crate::ui::viewport::move_point;
use crate::ui::widgets::number_field::NumberField;
use crate::ui::widgets::{column, small_print};

pub fn applies(editor: &Editor) -> bool {
    editor.object().on_grid().is_some_and(Parametric::is_spline)
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let source = &editor.object().sources.parametric;
    let (overlay, patches) = (&source.net_overlay, source.patch_count());
    editor.control(ui, Spline::BASIS);
    editor.control(ui, NetOverlay::NET);
    if overlay.net {
        chosen_point(ui, editor);
    }
    editor.control(ui, NetOverlay::CASTELJAU);
    if overlay.casteljau {
        editor.control(ui, NetOverlay::U);
        if source.grid.form == Form::Patch {
            editor.control(ui, NetOverlay::V);
        }
        if patches > 1 {
            index(ui, editor, NetOverlay::PATCH, patches);
        }
    }
    super::formulas::edit_as_code(ui, editor);
}

/// A slider that runs through this spline's own points or patches.
fn index(ui: &mut Ui, editor: &mut Editor, setting: &'static Setting, count: usize) {
    let Kind::Number(kind) = setting.kind else { return };
    let kind = NumberKind { slider: [0.0, count.saturating_sub(1) as f64], ..kind };
    let value = editor.get(setting).and_then(|value| value.as_number());
    editor.row(ui, &setting.into(), setting.label, setting, |editor, ui| {
        if let Some(index) = number(ui, setting.label, setting, kind, value.ok_or("–")) {
            editor.set(setting, index);
        }
    });
}

/// Which point is chosen, and its coordinates.
pub fn chosen_point(ui: &mut Ui, editor: &mut Editor) {
    let Some(net) = editor.body().and_then(|body| body.geometry.net()) else { return };
    index(ui, editor, NetOverlay::POINT, net.points.len());
    let chosen = editor.object().sources.parametric.net_overlay.point.map(|point| point as usize);
    match chosen.filter(|&point| point < net.points.len()) {
        Some(point) => drop(ui.horizontal(|ui| coordinates(ui, editor, &net, point))),
        None => {
            drop(ui.label(small_print("Drag a point in the view, or click it for its arrows.")))
        }
    }
}

fn coordinates(ui: &mut Ui, editor: &mut Editor, net: &Net, point: usize) {
    let names = if net.is_lathe() { &["radius", "height"][..] } else { &COORDINATES };
    let gap = ui.spacing().item_spacing.x;
    let width = (field_width(ui) + gap) / names.len() as f32 - gap;
    let pace = Extent::of_points(&net.points).map_or(1.0, |extent| extent.reach.max(1e-6)) / 150.0;
    for (axis, name) in names.iter().enumerate() {
        let (prefix, label) = (format!("{name} "), format!("Point {name}"));
        let mut place = net.points[point];
        let field =
            NumberField { affixes: [&prefix, ""], ..NumberField::new(place[axis], pace, width) };
        let (response, entry) =
            ui.add_enabled_ui(net.free[point].test(axis), |ui| field.show(ui)).inner;
        response.accessible_name(&label).on_disabled_hover_text("A formula gives it.");
        if let Some(number) = entry.and_then(|entry| entry.number(&label, editor.intents)) {
            place[axis] = number;
            move_point(editor, point, net.allowed(place));
        }
    }
}

pub fn lists(ui: &mut Ui, editor: &mut Editor) {
    let source = &editor.object().sources.parametric;
    list(ui, editor, Spline::POINTS);
    if source.grid.form == Form::Patch {
        editor.control(ui, Spline::COLUMNS);
        list(ui, editor, Spline::PATCHES);
    }
}

/// A long text, which is cut short until it is typed in.
pub fn list(ui: &mut Ui, editor: &mut Editor, setting: &'static Setting) {
    let key = &Slot::from(setting);
    ui.label(setting.label).on_hover_text(setting.help);
    ui.horizontal_top(|ui| {
        let width = field_width(ui);
        column(ui, egui::vec2(width, ui.spacing().interact_size.y), |ui| {
            editor.marked(ui, key, |editor, ui| field(ui, editor, key, setting.label, width));
        });
        editor.reset_button(ui, key, setting.label);
    });
    mistake(ui, editor, key);
}
