//! Rows, columns and the spacing that is another view of them.

use egui::{Event, Key, Ui};

use super::declared::number;
use crate::keys::Kind;
use crate::scene::Object;
use crate::shape::parametric::{Grid, SPACING, Surface, spacing};
use crate::ui::editor::Editor;
use crate::ui::widgets::small_print;
use crate::words::significant;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    editor.controls(ui, &[Grid::ROWS, Grid::COLUMNS]);
    if editor.object().on_grid().is_none() {
        return;
    }
    spacing(ui, editor);
    let may_break = editor.surface().is_some_and(Surface::may_break);
    if may_break || !editor.object().sources.parametric.grid.trim {
        editor.control(ui, Grid::TRIM);
    }
}

pub fn spacing(ui: &mut Ui, editor: &mut Editor) {
    let Object { sources, parameters, .. } = editor.object();
    let source = &sources.parametric;
    let (degrees, angles) =
        (spacing::of(source, parameters), spacing::angular_spans(source, parameters));
    if let (Kind::Number(kind), true) = (SPACING.kind, angles.iter().any(Option::is_some)) {
        editor.row(ui, &SPACING.into(), SPACING.label, SPACING, |editor, ui| {
            if let Some(wanted) = number(ui, SPACING.label, SPACING, kind, degrees.ok_or("–")) {
                let snap = |wanted: f64| match degrees.filter(|_| has_arrow_press(ui)) {
                    Some(now) => spacing::next(source, parameters, now, wanted),
                    None => spacing::nearest(source, parameters, wanted),
                };
                // The nearest to 0 or less is the finest of all, which nobody means by it.
                let snapped = wanted.as_number().filter(|&wanted| wanted > 0.0).map(snap);
                editor.set(SPACING, snapped.map_or(wanted, Into::into));
            }
        });
    }
    if degrees.is_none() {
        let (spans, counts) =
            (spacing::spans(source, parameters), [source.grid.rows, source.grid.columns]);
        let steps = [0, 1].map(|axis| {
            let (span, unit) = angles[axis].map_or((spans[axis], ""), |angle| (Some(angle), "°"));
            let step = Some(span? / f64::from(counts[axis] - 1)).filter(|step| step.is_finite())?;
            Some(format!("{}{unit} in {}", significant(step, 3), source.variables()[axis]))
        });
        if let [Some(down), Some(across)] = steps {
            ui.label(small_print(format!("Steps of {down} and {across}")));
        }
    }
}

/// The widget has taken the press from the other events.
fn has_arrow_press(ui: &Ui) -> bool {
    const ARROWS: [Key; 4] = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    let is_arrow = |event: &Event| matches!(event, Event::Key { key, pressed: true, .. } if ARROWS.contains(key));
    ui.input(|input| input.raw.events.iter().any(is_arrow))
}
