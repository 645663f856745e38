//! A lesson in the window: its pane, its editor, and the easing between its steps.

pub mod author;
mod checklist;
mod easing;
pub mod exercise;
mod offered;
mod outline;
pub mod presenter;
mod thumbnails;

use egui::{Align, Button, Layout, RichText, ScrollArea, Sides, Ui};

pub use author::with_view_added;
pub use easing::Easing;
pub use outline::outline;
pub use thumbnails::StepThumbnails;

use super::app::commands::Command;
use super::code;
use super::editor::Editor;
use super::panels::{controls, statistics};
use super::widgets::{cross, inset, rich_text, small_print, text_style};
use crate::document::Action;
use crate::document::lesson::{FINDINGS, Lesson, Step, Words};
use crate::document::statistics::Measures;
use crate::scene::settings::Tab;
use crate::ui::widgets::menu_button;

const BACK_TO_THE_STEP: &str = "↺ Back to the step";

/// Of a step's text at the desk.
const DESK_SIZE: f32 = 15.0;
/// How much larger a step's title is than its text, and its question.
const TITLE_STEP: f32 = 3.0;
const QUESTION_STEP: f32 = -1.0;

/// A lesson that is being read.
pub fn pane(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    if std::mem::take(&mut editor.focus.scrolls_to_lesson) {
        ui.scroll_to_cursor(Some(egui::Align::TOP));
    }
    with_close_button(ui, editor, |ui| {
        ui.add(egui::Label::new(RichText::new(&lesson.about.title).size(13.0).weak()).truncate());
    });
    toolbar(ui, editor, lesson);
    body(ui, editor, lesson);
    ui.separator();
}

/// All of the lesson's buttons in one row, for where its title is on show already.
pub fn short_head(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    let head = |ui: &mut Ui| {
        buttons(ui, editor, lesson);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| close_button(ui, editor));
    };
    ui.horizontal(head);
}

pub fn body(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    step(ui, editor, lesson.step(), DESK_SIZE);
    note(ui, &words(editor, lesson.step()), DESK_SIZE - 1.5);
}

/// In place of the step, while another shape is on screen.
pub fn waiting(ui: &mut Ui, editor: &mut Editor) {
    let Some(lesson) = editor.session.lesson().filter(|_| editor.session.is_lesson_waiting())
    else {
        return;
    };
    let words = |ui: &mut Ui| ui.label(RichText::new("The lesson is waiting.").size(13.0));
    let buttons = |ui: &mut Ui| {
        ui.scope(|ui| close_button(ui, editor));
        if ui.button(BACK_TO_THE_STEP).clicked() {
            editor.act(Action::GoToStep(lesson.place));
        }
    };
    inset(ui, |ui| drop(Sides::new().shrink_left().wrap().show(ui, words, buttons)));
}

fn with_close_button(ui: &mut Ui, editor: &mut Editor, title: impl FnOnce(&mut Ui)) {
    Sides::new().shrink_left().show(ui, title, |ui| close_button(ui, editor));
}

fn close_button(ui: &mut Ui, editor: &mut Editor) {
    let close = cross(ui, "Close the lesson");
    if close.on_hover_text("Close the lesson, and keep this view.").clicked() {
        editor.act(Action::SetLesson(None));
    }
}

fn toolbar(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    ui.horizontal_wrapped(|ui| buttons(ui, editor, lesson));
}

fn buttons(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    navigation(ui, editor, lesson);
    if ui.button("Present").on_hover_text("Full screen, with large type (F5).").clicked() {
        editor.command(Command::Present);
    }
    let is_editing = editor.session.is_editing_lesson();
    let (word, help) = match is_editing {
        true => ("Done", "Stop editing, and see the lesson as a reader does."),
        false => ("Edit", "Write, add and reorder steps, and change their views."),
    };
    let edit = ui.add(Button::new(word).selected(is_editing));
    if edit.accessible_name("Edit the lesson").on_hover_text(help).clicked() {
        editor.act(Action::EditLesson(!is_editing));
    }
}

pub fn navigation(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    let arrow = |ui: &mut Ui, editor: &mut Editor, symbol: &str, command: Command, is_possible| {
        let button = ui.add_enabled(is_possible, Button::new(symbol));
        if button.accessible_name(command.label()).on_hover_text(command.label()).clicked() {
            editor.command(command);
        }
    };
    arrow(ui, editor, "←", Command::PreviousStep, lesson.place > 0);
    let steps = menu_button(ui, format!("{} of {}", lesson.place + 1, lesson.steps.len()), |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            for (place, step) in lesson.steps.iter().enumerate() {
                let title = format!(
                    "{}. {}{}",
                    place + 1,
                    step.script.plain_title(),
                    exercise::mark(editor, lesson, place)
                );
                if ui.selectable_label(place == lesson.place, title).clicked() {
                    editor.act(Action::GoToStep(place));
                }
            }
        });
    });
    steps.on_hover_text("Go to any step.");
    let has_more =
        lesson.place + 1 < lesson.steps.len() || editor.focus.hides_answer_of(lesson.step());
    arrow(ui, editor, "→", Command::NextStep, has_more);
}

fn measures<'a>(editor: &Editor<'a>) -> &'a [Measures] {
    editor.engine.measured.as_ref().map_or(&[], |measured| &measured.sides)
}

fn words(editor: &Editor, step: &Step) -> Words {
    let points = editor.shown.map(|shown| shown.composition.reflections()).unwrap_or_default();
    step.script.words(editor.session.scene(), measures(editor), &points)
}

/// With no `answer_button`, the answer shows. True if that button was clicked.
fn show_words(ui: &mut Ui, words: &Words, size: f32, answer_button: bool) -> bool {
    let mut is_clicked = false;
    ui.add_space(2.0);
    rich_text(ui, &words.title, size + TITLE_STEP, true);
    rich_text(ui, &words.text, size, false);
    if !words.question.is_empty() {
        inset(ui, |ui| {
            rich_text(ui, &words.question, size + QUESTION_STEP, true);
            match answer_button {
                true => is_clicked = ui.button("Show the answer").clicked(),
                false => rich_text(ui, &words.answer, size, false),
            }
        });
    }
    is_clicked
}

/// About what [`show_words`] takes, with the answer.
fn height_of(ui: &Ui, words: &Words, size: f32, width: f32) -> f32 {
    const INSET: f32 = 12.0;
    let parts = [
        (&words.title, TITLE_STEP, true, 0.0),
        (&words.text, 0.0, false, 0.0),
        (&words.question, QUESTION_STEP, true, INSET),
        (&words.answer, 0.0, false, INSET),
    ];
    let heights = parts.into_iter().filter(|part| !part.0.is_empty());
    let heights = heights.map(|(prose, larger, bold, inset)| {
        let style = text_style(ui, size + larger, bold);
        let page = ui.fonts_mut(|fonts| prose.lay_out(fonts, style, width - inset));
        page.size.y + ui.spacing().item_spacing.y + inset / 2.0
    });
    heights.sum()
}

fn note(ui: &mut Ui, words: &Words, size: f32) {
    if !words.note.is_empty() {
        inset(ui, |ui| {
            ui.label(small_print("Speaker's note"));
            rich_text(ui, &words.note, size, false);
        });
    }
}

/// Only what the step names, with its sentences in type of this size.
fn step(ui: &mut Ui, editor: &mut Editor, step: &Step, size: f32) {
    let hides_answer = editor.focus.hides_answer_of(step);
    editor.focus.shows_answer |= show_words(ui, &words(editor, step), size, hides_answer);
    ui.add_space(4.0);
    controls_of(ui, editor, step);
}

/// With the statistics that the step names.
pub fn controls_of(ui: &mut Ui, editor: &mut Editor, step: &Step) {
    let sides = measures(editor);
    if step.script.tab == Some(Tab::Code) && code::is_put_away(editor) {
        code::button(ui, editor);
    }
    let exercise = editor.session.lesson().filter(|_| editor.session.is_at_an_exercise());
    exercise.into_iter().for_each(|lesson| exercise::show(ui, editor, lesson));
    controls::named(ui, editor, &step.controls);
    ui.add_space(2.0);
    for key in &step.statistics {
        if key == FINDINGS {
            super::panels::findings::show(ui, editor);
        } else {
            statistics::named(ui, sides, key);
        }
    }
    if step.statistics.iter().any(|key| key != FINDINGS) || step.script.names_a_statistic() {
        statistics::say_if_behind(ui, editor);
    }
    if exercise.is_none()
        && editor.session.step_strayed_from().is_some()
        && ui.button(BACK_TO_THE_STEP).clicked()
    {
        editor.command(Command::Reset);
    }
}
