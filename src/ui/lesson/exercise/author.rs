//! An exercise in the lesson's editor: its start and its solution, and whether the two will do.

use egui::Ui;
use strum::IntoEnumIterator;

use super::verdicts::Subject;
use crate::check::Likeness;
use crate::document::Action;
use crate::document::lesson::{Lesson, Script};
use crate::ui::editor::Editor;
use crate::ui::panels::controls::compare;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{caution, fold, heading, segments, side_by_side, small_print};
use crate::ui::wording;
use crate::words::some_of;

/// `script` is the step's, as it is being edited.
pub fn show(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson, script: &mut Script) {
    heading(ui, "Exercise");
    let with_view = || lesson.with_view(editor.session.scene().clone());
    if !lesson.is_at_an_exercise() {
        let make = ui.button("Make it an exercise");
        if make.on_hover_text("Give the step a solution. Its text is then the task.").clicked() {
            let lesson = with_view().with_exercise();
            editor.act(Action::SetLesson(Some(lesson)));
        }
        return;
    }
    let mut shows_solution = lesson.shows_solution;
    let choices = [
        (false, "Start", "What the student is given."),
        (true, "Solution", "What is changed here is the solution."),
    ];
    segments(
        ui,
        &mut shows_solution,
        choices.into_iter().map(|(it, name, help)| (it, name.to_owned(), help)),
    );
    let edited = with_view();
    if shows_solution != lesson.shows_solution {
        editor.act(Action::ShowSolution(shows_solution));
    }
    verdicts(ui, editor, &edited);
    fold(ui, "How it is judged", false, |ui| {
        rules(ui, editor, script);
        if ui.button("Remove the solution").on_hover_text("It is then a plain step.").clicked() {
            let mut plain = Lesson { shows_solution: false, ..edited };
            plain.steps[plain.place].solution.clear();
            editor.act(Action::SetLesson(Some(plain)));
            editor.act(Action::Reset);
        }
    });
}

fn rules(ui: &mut Ui, editor: &mut Editor, script: &mut Script) {
    ui.label(small_print("With no reference, an answer is compared with the solution."));
    compare::rules(ui, editor);
    ui.checkbox(&mut script.any_shape, Script::ANY_SHAPE.label)
        .on_hover_text(Script::ANY_SHAPE.help);
    ui.label(Script::ALIKE.label);
    side_by_side(ui, |ui| {
        let chosen = script.alike.0.clone();
        for choice in Likeness::iter() {
            let (label, help) = words(choice);
            if ui.checkbox(&mut chosen.contains(&choice), label).on_hover_text(help).changed() {
                let is_on = |other: &Likeness| chosen.contains(other) != (*other == choice);
                script.alike.0 = Likeness::iter().filter(is_on).collect();
            }
        }
    });
}

fn words(likeness: Likeness) -> (&'static str, &'static str) {
    match likeness {
        Likeness::Vertices => ("Vertices", "An answer has no more vertices than the solution."),
        Likeness::Strip => {
            ("Strip", "Its triangles follow one another as the solution's strip does.")
        }
        Likeness::Normals => {
            ("Normals", "Its normals are within 6° of the solution's. Flat ones will not do.")
        }
        Likeness::Colors => ("Colours", "Its vertices have the solution's colours."),
    }
}

fn verdicts(ui: &mut Ui, editor: &Editor, lesson: &Lesson) {
    let keys: Vec<_> = lesson.step().solution.iter().map(|(key, _)| wording::place(key)).collect();
    if keys.is_empty() {
        return caution(
            ui,
            "The solution is still the same as the start. Change the code or the settings to solve it.",
        );
    }
    ui.label(small_print(format!("It is answered in: {}.", some_of(&keys, 6))));
    let good = accents(ui.visuals()).good;
    match editor.engine.verdicts.of(Subject::Start).map(|it| it.judgement.is_solved()) {
        None => drop(ui.weak("Checking the start…")),
        Some(false) => drop(ui.colored_label(good, "✓ The start does not pass.")),
        Some(true) => {
            caution(ui, "The start already passes. Take out of it what the student is to do.")
        }
    }
    let Some(verdict) = editor.engine.verdicts.of(Subject::Solution) else {
        return drop(ui.weak("Checking the solution…"));
    };
    match verdict.judgement.hint() {
        Some(hint) => caution(ui, &format!("The solution fails. {hint}")),
        None => {
            ui.colored_label(good, "✓ The solution passes.");
            ui.label(small_print(super::how_it_is_judged(&verdict.tried)));
        }
    }
}
