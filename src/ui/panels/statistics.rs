//! The panel on the right: statistics, and under them the findings and the selection.

use std::time::Duration;

use egui::{RichText, Sides, Ui};

use crate::document::statistics::{Measures, Row};
use crate::keys::Side;
use crate::ui::app::engine::Lag;
use crate::ui::editor::Editor;
use crate::ui::viewport::screen::{Screen, Status};
use crate::ui::widgets::{bold, fold, scrolling, small_print};
use crate::words::{counted, significant};

/// In a panel lower than this, the counts close up to leave room for the findings.
const ROOMY: f32 = 400.0;
/// The vertices and the triangles.
const COUNTS_IN_BRIEF: usize = 2;

pub fn show(ui: &mut Ui, editor: &mut Editor, screen: Option<&Screen>) {
    let status = &screen.map(Screen::status).unwrap_or_default();
    let is_roomy = ui.available_height() >= ROOMY;
    scrolling(ui, |ui| {
        side_chooser(ui, editor);
        if is_roomy && !editor.session.scene().view.split {
            ui.heading("Statistics");
        }
        counts(ui, editor, status, is_roomy, 0);
        crate::ui::widgets::heading(ui, "Findings");
        super::findings::show(ui, editor);
        super::controls::stories(ui, editor);
        super::card::show(ui, editor);
        ui.add_space(6.0);
        super::controls::Page::Statistics.show(ui, editor);
    });
}

/// For a low panel, in which the findings must be in view. Most counts come after them.
pub fn findings_first(ui: &mut Ui, editor: &mut Editor, screen: Option<&Screen>) {
    let status = &screen.map(Screen::status).unwrap_or_default();
    scrolling(ui, |ui| {
        side_chooser(ui, editor);
        brief(ui, editor);
        super::controls::stories(ui, editor);
        super::card::show(ui, editor);
        ui.separator();
        counts(ui, editor, status, false, COUNTS_IN_BRIEF);
        super::controls::Page::Statistics.show(ui, editor);
    });
}

/// The size of the mesh in one line, and the findings.
pub fn brief(ui: &mut Ui, editor: &mut Editor) {
    let counts = editor.measures().map(|measures| &measures.analysis.statistics);
    ui.label(bold(counts.map_or_else(String::new, |it| {
        [counted(it.vertices, "vertex", "vertices"), counted(it.triangles, "triangle", "triangles")]
            .join(", ")
    })));
    say_if_behind(ui, editor);
    super::findings::show(ui, editor);
}

/// For under any statistics, which may be of another mesh than the picture's.
pub fn say_if_behind(ui: &mut Ui, editor: &Editor) {
    let note = editor.engine.statistics_lag().map(|lag| match lag {
        Lag::Earlier(time) => small_print(format!("Measured at t = {time:.2} s")),
        Lag::Outdated => {
            RichText::new("From before the last change").small().color(ui.visuals().warn_fg_color)
        }
    });
    match note {
        Some(note) => drop(ui.label(note)),
        // So that a slider below keeps its id, and its drag, when the note appears.
        None => ui.skip_ahead_auto_ids(1),
    }
}

fn side_chooser(ui: &mut Ui, editor: &mut Editor) {
    if editor.session.scene().view.split {
        ui.horizontal(|ui| {
            for (side, name) in Side::BOTH.into_iter().zip(["Left side", "Right side"]) {
                ui.selectable_value(
                    &mut editor.focus.object.side,
                    side,
                    crate::ui::widgets::bold(name),
                );
            }
        });
    }
}

fn counts(ui: &mut Ui, editor: &mut Editor, status: &Status, is_roomy: bool, skipped: usize) {
    let (Some(shown), Some(measures)) = (editor.shown, editor.measures()) else {
        ui.weak("Measuring…");
        return;
    };
    let rows = measures.rows();
    let (headlines, rest) = rows.split_at(Measures::HEADLINES);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y *= f32::from(is_roomy);
        headlines[skipped..]
            .iter()
            .for_each(|row| line(ui, row, if is_roomy { 16.0 } else { 14.0 }));
    });
    say_if_behind(ui, editor);
    ui.add_space(2.0);
    fold(ui, "More statistics", false, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let build = shown.snapshot.bodies.iter().map(|body| body.geometry.report.build_time).sum();
        let drawing = status.cost.as_ref().map_or(Duration::ZERO, |cost| cost.time);
        let build = if shown.snapshot.is_coarse() { "–".to_owned() } else { milliseconds(build) };
        let timed = |label, value, help| Row { label, value, beside: None, help };
        let times = [
            timed("Build time", build, "To make or read the mesh, when it last changed."),
            timed("Frame time", milliseconds(drawing), "To send and draw the last picture."),
        ];
        rest.iter().chain(&times).for_each(|row| line(ui, row, 13.0));
    });
}

pub fn milliseconds(time: Duration) -> String {
    let milliseconds = 1e3 * time.as_secs_f64();
    format!("{} ms", significant(milliseconds, if milliseconds < 10.0 { 2 } else { 3 }))
}

fn line(ui: &mut Ui, row: &Row, size: f32) {
    Sides::new().height(size + 6.0).show(
        ui,
        |ui| ui.label(RichText::new(row.label).size(size.min(14.0))).on_hover_text(row.help),
        |ui| ui.label(bold(row.value.replace('-', "−")).size(size)).on_hover_text(row.help),
    );
    if let Some(beside) = &row.beside {
        ui.add_space(-1.0 - ui.spacing().item_spacing.y);
        Sides::new().height(14.0).show(ui, |_| (), |ui| ui.label(small_print(beside)));
    }
}

/// One statistic among controls.
pub fn small(ui: &mut Ui, measures: Option<&Measures>, key: &str) {
    measures.and_then(|it| it.row(key)).iter().for_each(|row| line(ui, row, 13.0));
}

/// One statistic by its key, with the right side's value after the left's.
pub fn named(ui: &mut Ui, sides: &[Measures], key: &str) {
    let rows = sides.iter().filter_map(|measures| measures.row(key));
    let both = rows.reduce(|left, right| Row {
        value: format!("{}  |  {}", left.value, right.value),
        beside: None,
        ..left
    });
    both.iter().for_each(|row| line(ui, row, 16.0));
}
