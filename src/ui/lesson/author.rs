//! The editor of a lesson's step: its words with their preview, and what it shows beside them.

use egui::{Button, RichText, TextEdit, Ui};

use super::checklist::checklist;
use super::{BACK_TO_THE_STEP, exercise, offered};
use crate::document::lesson::{CLOCK, Lesson, Step};
use crate::document::{Action, Session};
use crate::keys::{Declared, Key, Kind, Side};
use crate::scene::settings::{About, Camera, Selection, Tab};
use crate::ui::app::commands::Command;
use crate::ui::app::focus::Focus;
use crate::ui::editor::Editor;
use crate::ui::tabs::{full_name, offered_tabs};
use crate::ui::widgets::{caution, heading, inset, menu_button, small_print};
use crate::ui::wording;
use crate::words::capitalized;

/// How many controls a new step starts with, at most.
const FIRST_CONTROLS: usize = 3;

const MARKUP: &str = "**bold**  *italic*  `code`  - list  $\\frac{a}{b}$\n\
    {triangles} or {grid.rows} shows a live value.";

/// The session's lesson, or a new one, with the present view as the step after the present one.
pub fn with_view_added(session: &Session, focus: &Focus) -> Lesson {
    let scene = session.scene();
    let mut step = Step::showing(scene.clone());
    step.script.tab = Some(focus.tab).filter(|_| !focus.are_tabs_folded);
    step.script.tab = focus.code.is_open.then_some(Tab::Code).or(step.script.tab);
    // What was changed to get here is most likely what the step is about.
    let is_worth_trying = |key: &Key| {
        let is_simple = key.slot.setting().is_some_and(|setting| {
            matches!(setting.kind, Kind::Number(_) | Kind::Choice(_) | Kind::Switch)
        });
        let is_looking = key.slot.is_among(Camera::ALL) || key.slot.is_among(Selection::ALL);
        is_simple
            && key.side == Side::Left
            && scene.has_control(key)
            && !is_looking
            && !key.slot.is_among(About::ALL)
    };
    let changed = session.opened().changes_to(scene).into_iter().map(|(key, _)| key);
    step.controls = changed.filter(is_worth_trying).take(FIRST_CONTROLS).collect();
    let Some(lesson) = session.lesson() else {
        let about = About { title: "My lesson".to_owned(), ..About::default() };
        return Lesson { about, steps: vec![step], place: 0, shows_solution: false };
    };
    if session.step_strayed_from().is_none() {
        // It goes on from the same view, so the same things are worth showing.
        step.controls.clone_from(&lesson.step().controls);
        step.statistics.clone_from(&lesson.step().statistics);
        step.script.time = lesson.step().script.time;
    }
    lesson.with_step(step)
}

pub fn show(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson) {
    if std::mem::take(&mut editor.focus.scrolls_to_lesson) {
        ui.scroll_to_cursor(Some(egui::Align::TOP));
    }
    let mut edited = lesson.clone();
    super::with_close_button(ui, editor, |ui| {
        field(ui, &mut edited.about.title, "Lesson title", "The lesson's title", 1)
    });
    super::toolbar(ui, editor, lesson);
    let step = &mut edited.steps[lesson.place];
    // Whether the start or the solution is being changed must stay in view.
    let is_exercise = lesson.is_at_an_exercise();
    ui.scope(|ui| {
        is_exercise.then(|| exercise::author::show(ui, editor, lesson, &mut step.script))
    });
    // A field's own undo must not bring back the text of another step.
    ui.push_id((lesson.place, lesson.steps.len()), |ui| words(ui, editor, step));
    ui.scope(|ui| {
        (!is_exercise).then(|| exercise::author::show(ui, editor, lesson, &mut step.script))
    });
    heading(ui, "Shown with the words");
    choices(ui, editor, step);
    heading(ui, "This step");
    ui.horizontal_wrapped(|ui| {
        let (place, count) = (lesson.place, lesson.steps.len());
        let later = Some(place + 1).filter(|&later| later < count);
        for (name, target) in [("Move earlier", place.checked_sub(1)), ("Move later", later)] {
            let button = ui.add_enabled(target.is_some(), Button::new(name));
            if let Some(target) = target.filter(|_| button.clicked()) {
                edited = edited.with_step_moved(place, target);
            }
        }
        let delete = ui.add_enabled(count > 1, Button::new("Delete"));
        if delete.accessible_name("Delete the step").clicked() {
            editor.act(Action::RemoveStep);
        }
    });
    view_buttons(ui, editor);
    if edited.step().controls != lesson.step().controls {
        // A control that was just ticked may be one that only the changed view has.
        editor.act(Action::KeepView);
    }
    if edited != *lesson {
        // It is a copy of the lesson as the frame began, so it must not follow other changes.
        editor.intents.actions.insert(0, Action::SetLesson(Some(edited)));
    }
}

fn words(ui: &mut Ui, editor: &Editor, step: &mut Step) {
    let script = &mut step.script;
    heading(ui, "Words");
    field(ui, &mut script.title, "Step title", "The step's title", 1);
    field(ui, &mut script.text, "Step text", "What to notice, and what to try", 4);
    ui.label(small_print(MARKUP));
    named_field(ui, &mut script.question, "Question", "Something to ask the class", 1);
    if !script.question.is_empty() {
        named_field(ui, &mut script.answer, "Answer", "Hidden until the next click", 1);
    }
    named_field(ui, &mut script.note, "Speaker's note", "Hidden while you present", 2);
    if let Some(warning) = step.unknown_live_value() {
        caution(ui, &warning);
    }
    let words = super::words(editor, step);
    if [&words.title, &words.text, &words.question].iter().any(|part| !part.is_empty()) {
        heading(ui, "Preview");
        let frame = egui::Frame::group(ui.style()).corner_radius(5);
        frame.show(ui, |ui| {
            ui.take_available_width();
            super::show_words(ui, &words, super::DESK_SIZE, false);
        });
    }
}

fn choices(ui: &mut Ui, editor: &mut Editor, step: &mut Step) {
    let ctx = &ui.ctx().clone();
    checklist(ui, "Controls", &mut step.controls, || offered::controls(ctx, editor), control_label);
    checklist(ui, "Statistics", &mut step.statistics, offered::statistics, |key| {
        capitalized(&key.replace('_', " "))
    });
    tab_menu(ui, editor, step.script.tab);
    let time = step.script.time.unwrap_or(editor.session.clock().time);
    let label = format!("Hold the clock at {time:.2} s");
    let mut is_held = step.script.time.is_some();
    if ui.checkbox(&mut is_held, label).changed() {
        step.script.time = is_held.then_some((time * 100.0).round() / 100.0);
    }
}

fn control_label(key: &Key) -> String {
    if key.slot.is(CLOCK) { "Clock".to_owned() } else { wording::place(key) }
}

fn tab_menu(ui: &mut Ui, editor: &mut Editor, chosen: Option<Tab>) {
    let name = chosen.map_or_else(|| "none".to_owned(), full_name);
    menu_button(ui, format!("Tab: {name}"), |ui| {
        for tab in offered_tabs(editor).into_iter().chain([Tab::Code]).map(Some).chain([None]) {
            let name = tab.map_or_else(|| "None".to_owned(), full_name);
            if ui.selectable_label(tab == chosen, name).clicked() {
                editor.choose_tab(tab);
            }
        }
    });
}

/// What can be done with a view that is no longer its step's.
fn view_buttons(ui: &mut Ui, editor: &mut Editor) {
    if editor.session.step_strayed_from().is_none() {
        return;
    }
    inset(ui, |ui| {
        ui.label(small_print("The view has changed. The step keeps it when you save or move on."));
        if ui.button(BACK_TO_THE_STEP).clicked() {
            editor.command(Command::Reset);
        }
        let add = ui.button(Command::AddStep.label());
        if add.on_hover_text("This step keeps the view that it had.").clicked() {
            editor.command(Command::AddStep);
        }
    });
}

fn named_field(ui: &mut Ui, text: &mut String, name: &'static str, hint: &str, rows: usize) {
    ui.label(RichText::new(name).size(13.0));
    ui.add_space(-3.0);
    field(ui, text, name, hint, rows);
}

fn field(ui: &mut Ui, text: &mut String, name: &'static str, hint: &str, rows: usize) {
    let edit = TextEdit::multiline(text).id_salt(name).hint_text(hint);
    let edit = edit.desired_rows(rows).desired_width(f32::INFINITY);
    let edit =
        if rows == 1 { edit.return_key(None).align(egui::Align2::LEFT_CENTER) } else { edit };
    ui.add(edit).accessible_name(name);
}
