//! Play, pause, step, scrub and speed.

use std::ops::Range;

use egui::{Slider, Ui};

use super::commands::Command;
use super::controls::{number_field, sized};
use super::editor::Editor;
use super::widgets::{Icon, icon_button};
use crate::scene::Action;
use crate::scene::settings::NumberKind;

/// The stretch of time that the scrubber and the plots show: the page that the clock is on.
pub fn page(editor: &Editor) -> Range<f64> {
    const SHORTEST: f64 = 6.0;
    let bounce = &editor.object().bounce;
    let length =
        if bounce.enabled { SHORTEST * (bounce.period / SHORTEST).ceil() } else { 2.0 * SHORTEST };
    let start = (editor.session.clock().time / length).floor() * length;
    start..start + length
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let clock = editor.session.clock();
    ui.horizontal(|ui| {
        let play = if clock.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        let buttons = [
            (play, Command::Play),
            ((Icon::StepBack, Command::StepBack.label()), Command::StepBack),
            ((Icon::StepForward, Command::StepForward.label()), Command::StepForward),
        ];
        for ((icon, name), command) in buttons {
            if icon_button(ui, icon, name).clicked() {
                editor.command(command);
            }
        }

        let (page, mut time) = (page(editor), clock.time);
        ui.spacing_mut().slider_width = (ui.available_width() - 200.0).max(40.0);
        // Its right end stops short of the next page, which would otherwise turn under the pointer.
        let scrubber = Slider::new(&mut time, page.start..=page.end - 0.01)
            .show_value(false)
            .clamping(egui::SliderClamping::Never);
        let scrubber =
            ui.add(scrubber).accessible_name("Time").on_hover_text("Drag to scrub through time.");
        let field = egui::DragValue::new(&mut time)
            .speed(0.01)
            .fixed_decimals(2)
            .prefix("t = ")
            .suffix(" s");
        let field =
            sized(ui, field.custom_parser(NumberKind::read).update_while_editing(false), 88.0)
                .accessible_name("Time value");
        if scrubber.changed() || scrubber.dragged() || field.changed() || field.gained_focus() {
            editor.act(Action::Play(false));
            editor.act(Action::Seek(time));
        }

        ui.label("Speed");
        let mut speed = editor.scene().timing.speed;
        let field = number_field(&mut speed, 0.01, None, "×")
            .range(0.01..=100.0)
            .clamp_existing_to_range(false);
        if sized(ui, field, 48.0)
            .accessible_name("Speed")
            .on_hover_text("How fast the clock runs. Drag, or click and type.")
            .changed()
        {
            editor.set("time.speed", speed);
        }
    });
}
