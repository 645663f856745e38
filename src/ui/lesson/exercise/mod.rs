//! An exercise as its reader has it: the verdict, the hint, the solution and the way to hand in.

pub mod author;
pub mod hand_in;
mod verdicts;

use egui::{Button, RichText, Ui};

pub use verdicts::Verdicts;
use verdicts::{Subject, Verdict};

use crate::check::Finding;
use crate::document::Action;
use crate::document::lesson::Lesson;
use crate::pipeline::exercise::Conditions;
use crate::ui::app::commands::Command;
use crate::ui::code;
use crate::ui::editor::Editor;
use crate::ui::panels::notices::without_folders;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{bold, inset, prose, small_print};
use crate::ui::wording::in_labels;
use crate::words::printable;

/// About how many rows of controls it is as high as, without its hint.
pub const ROWS: usize = 3;

pub fn show(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    inset(ui, |ui| {
        if lesson.shows_solution {
            ui.label(bold("This is the solution."));
            let back = ui.button("Back to my answer");
            if back.on_hover_text("Your answer is as you left it.").clicked() {
                editor.act(Action::ShowSolution(false));
            }
            return;
        }
        let engine = editor.engine;
        let verdict = engine.verdicts.of(Subject::Answer(lesson.place));
        let showed_hint = editor.focus.shows_hint;
        headline(ui, editor, verdict);
        ui.horizontal_wrapped(|ui| buttons(ui, editor, lesson));
        let mistake = verdict.and_then(|it| it.judgement.mistake());
        if verdict.is_some() {
            editor.focus.highlighted.take_if(|code| mistake.is_none_or(|it| it.code != *code));
        }
        if editor.focus.shows_hint {
            // The last hint's room is kept while checking, or the controls would jump at each key.
            let id = ui.scope_id().with("hint's height");
            let shown = ui.scope(|ui| match verdict {
                Some(verdict) => hint(ui, editor, verdict),
                None => ui.add_space(ui.data(|data| data.get_temp(id)).unwrap_or(0.0)),
            });
            ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
            if !showed_hint {
                shown.response.scroll_to_me(None);
            }
        }
    });
}

fn headline(ui: &mut Ui, editor: &mut Editor, verdict: Option<&Verdict>) {
    let visuals = ui.visuals();
    let (words, color) = match verdict.map(|it| &it.judgement) {
        None => ("Checking…", visuals.weak_text_color()),
        Some(it) if it.is_solved() => ("✓ Solved", accents(visuals).good),
        Some(it) if it.outcome.is_err() => ("✗ It does not run", visuals.error_fg_color),
        Some(_) => ("✗ Not solved yet", visuals.error_fg_color),
    };
    let size = 1.15 * egui::TextStyle::Body.resolve(ui.style()).size;
    let left = |ui: &mut Ui| {
        let label = ui.label(bold(words).size(size).color(color));
        if let Some(verdict) = verdict.filter(|it| !it.tried.is_empty()) {
            label.on_hover_text(how_it_is_judged(&verdict.tried));
        }
    };
    let right =
        |ui: &mut Ui| ui.button(Command::HandIn.label()).on_hover_text(Command::HandIn.help());
    if egui::Sides::new().show(ui, left, right).1.clicked() {
        editor.command(Command::HandIn);
    }
    if let Some(student) = editor.session.handed_in_by().filter(|name| !name.is_empty()) {
        ui.label(small_print(format!("Handed in by {}", printable(student))));
    }
}

fn how_it_is_judged(tried: &[Conditions]) -> String {
    let others = tried.iter().filter(|it| !it.words.is_empty());
    let others: Vec<_> = others.map(|it| it.words[..1].to_lowercase() + &it.words[1..]).collect();
    match others.is_empty() {
        true => "An answer is tried as the step has it.".to_owned(),
        false => format!("An answer is tried as the step has it, and {}.", others.join("; ")),
    }
}

fn progress(editor: &Editor, lesson: &Lesson) -> String {
    let solved = lesson.exercises().filter(|&place| editor.engine.verdicts.is_solved(place));
    format!("{} of {} solved", solved.count(), lesson.exercises().count())
}

fn buttons(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    let verdicts = &editor.engine.verdicts;
    let (is_solved, is_answered) =
        (verdicts.is_solved(lesson.place), verdicts.is_answered(lesson.place));
    let hint = ui.add_enabled(
        !is_solved,
        Button::new("Hint").selected(editor.focus.shows_hint && !is_solved),
    );
    if hint.on_hover_text("Say what is wrong, and go on saying it as you type.").clicked() {
        editor.focus.shows_hint ^= true;
        editor.focus.highlighted = None;
    }
    let solution = ui.button("Solution");
    if solution.on_hover_text("Show the solution. Your answer is kept.").clicked() {
        editor.act(Action::ShowSolution(true));
    }
    let again = ui.add_enabled(
        is_answered || editor.session.step_strayed_from().is_some(),
        Button::new("Start again"),
    );
    if again.on_hover_text("Go back to the start. Undo brings your answer back.").clicked() {
        editor.command(Command::Reset);
    }
    ui.add(egui::Label::new(small_print(progress(editor, lesson))).extend());
}

fn hint(ui: &mut Ui, editor: &mut Editor, Verdict { judgement, .. }: &Verdict) {
    let Some(message) = judgement.hint() else { return };
    let help = "Click to show the place.";
    match (&judgement.outcome, judgement.mistake()) {
        (_, Some(finding)) => {
            let is_lit = editor.focus.highlighted == Some(finding.code);
            let button =
                Button::selectable(is_lit, RichText::new(finding.code.title()).underline()).wrap();
            if ui.add(button).on_hover_text(help).clicked() {
                editor.focus.highlighted = (!is_lit).then_some(finding.code);
                if !is_lit {
                    show_place(editor, finding, &judgement.conditions);
                }
            }
        }
        (Err(problem), _) => {
            let kind = code::KINDS.into_iter().find(|kind| problem.key.slot.is(kind));
            if let Some((kind, line)) = kind.zip(problem.line()) {
                let button = Button::selectable(
                    false,
                    RichText::new(format!("Line {line} has a mistake")).underline(),
                );
                if ui.add(button).on_hover_text(help).clicked() {
                    go_to(editor, &judgement.conditions);
                    editor.show_code(kind, Some(line));
                }
            }
        }
        _ => {}
    }
    let size = egui::TextStyle::Body.resolve(ui.style()).size.max(13.0);
    let message = without_folders(editor.scene(), message);
    prose(ui, &if judgement.outcome.is_ok() { message } else { in_labels(&message) }, size);
}

fn show_place(editor: &mut Editor, finding: &Finding, conditions: &Conditions) {
    if let Some(pane) = editor.pane().filter(|_| conditions.words.is_empty()) {
        editor.act(Action::Set(pane.camera_toward(finding)));
    }
    go_to(editor, conditions);
    if editor.focus.code.is_open {
        editor.focus.open_code();
    }
}

/// Brings the size, the sliders and the time at which an answer failed to the screen.
fn go_to(editor: &mut Editor, conditions: &Conditions) {
    let (scene, start) = (editor.session.scene(), editor.session.opened());
    let exercise = editor.session.exercise();
    let given =
        exercise.iter().flat_map(|it| it.controls.iter().filter(|key| !it.is_answered_in(key)));
    let moved = given.filter_map(|key| Some((key.clone(), start.get(key)?)));
    let is_moved = |(key, value): &_| scene.get(key).as_ref() != Some(value);
    editor.act(Action::Set(moved.filter(is_moved).chain(conditions.settings.clone()).collect()));
    if editor.shown.is_some_and(|shown| shown.snapshot.moves()) {
        editor.act(Action::Play(false));
        editor.act(Action::Seek(conditions.time));
    }
}

/// After a step's title in a list: whether it is an exercise, and how far it has got.
pub fn mark(editor: &Editor, lesson: &Lesson, place: usize) -> &'static str {
    let verdicts = &editor.engine.verdicts;
    match verdicts.of(Subject::Answer(place)).map(|it| it.judgement.is_solved()) {
        _ if !lesson.steps[place].is_exercise() => "",
        _ if editor.session.is_editing_lesson() => " (exercise)",
        Some(true) => "  ✓ solved",
        _ if verdicts.is_answered(place) => "  • begun",
        _ => "  ○ to do",
    }
}

/// A tick or a cross, once the answer on screen has been judged.
pub fn sign(editor: &Editor) -> Option<&'static str> {
    let lesson = being_answered(editor)?;
    let verdict = editor.engine.verdicts.of(Subject::Answer(lesson.place))?;
    Some(if verdict.judgement.is_solved() { "✓" } else { "✗" })
}

/// The list of findings would give the hint away, and knows nothing of the solution.
pub fn in_place_of_findings(editor: &Editor) -> Option<&'static str> {
    let lesson = being_answered(editor)?;
    Some(match editor.engine.verdicts.is_solved(lesson.place) {
        true => "The exercise is solved.",
        false => "In an exercise, Hint says what is wrong.",
    })
}

fn being_answered<'a>(editor: &Editor<'a>) -> Option<&'a Lesson> {
    let lesson: &Lesson = editor.session.lesson()?;
    (editor.session.is_at_an_exercise() && !lesson.shows_solution).then_some(lesson)
}
