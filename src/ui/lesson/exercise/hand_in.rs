//! The dialog that hands in a lesson's answers, as a link or as a file.

use egui::{Context, Id, Modal, ScrollArea, Ui};

use crate::document::lesson::Lesson;
use crate::platform::site;
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{complaint, cross, fit_width, line_edit, row, small_print};

const WIDTH: f32 = 400.0;

#[derive(Default)]
pub struct HandInDialog {
    /// What came of copying the link.
    copied: Option<Result<(), String>>,
}

impl HandInDialog {
    /// `remembered` is the site that the user once named. False once it has closed.
    pub fn show(
        &mut self,
        ctx: &Context,
        editor: &mut Editor,
        student: &mut String,
        remembered: &Option<String>,
    ) -> bool {
        let Some(lesson) = editor.session.lesson() else { return false };
        let modal = Modal::new(Id::unique("hand in")).show(ctx, |ui| {
            fit_width(ui, WIDTH);
            ui.spacing_mut().item_spacing.y = 8.0;
            let (_, close) =
                egui::Sides::new().show(ui, |ui| ui.heading("Hand in"), |ui| cross(ui, "Close"));
            exercises(ui, editor, lesson);
            row(ui, "Your name", "It goes with your answers.", |ui| {
                let field = line_edit(student).char_limit(60).desired_width(f32::INFINITY);
                if ui.add(field).accessible_name("Your name").changed() {
                    self.copied = None;
                }
            });
            let is_saving = ui.horizontal_wrapped(|ui| {
                if ui.button("Copy the link").clicked() {
                    self.copied = Some(copy_link(ctx, editor, student, remembered));
                }
                ui.button("Save the file…").clicked()
            });
            if is_saving.inner {
                editor.command(Command::SaveHandIn);
            }
            match &self.copied {
                Some(Ok(())) => {
                    drop(ui.colored_label(accents(ui.visuals()).good, "✓ The link is copied."))
                }
                Some(Err(cause)) => complaint(ui, cause),
                None => drop(ui.label(small_print(
                    "Either holds your answers as they are now, and opens with them.",
                ))),
            }
            close.clicked() || is_saving.inner
        });
        !modal.should_close() && !modal.inner
    }
}

fn exercises(ui: &mut Ui, editor: &Editor, lesson: &Lesson) {
    ui.label(format!("{}: {}", lesson.about.title, super::progress(editor, lesson)));
    let most = (ui.ctx().content_rect().height() - 260.0).max(40.0);
    ScrollArea::vertical()
        .max_height(most)
        .min_scrolled_height(most)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for place in lesson.exercises() {
                let (title, mark) =
                    (lesson.steps[place].script.plain_title(), super::mark(editor, lesson, place));
                let left = |ui: &mut Ui| ui.label(format!("{}. {title}", place + 1));
                egui::Sides::new()
                    .shrink_left()
                    .truncate()
                    .show(ui, left, |ui| ui.label(mark.trim()));
            }
        });
}

/// With no site it is only the part from `#`, which Chalkmesh opens and grades all the same.
fn copy_link(
    ctx: &Context,
    editor: &Editor,
    student: &str,
    remembered: &Option<String>,
) -> Result<(), String> {
    let shared =
        editor.session.shared_as_hand_in(student).ok_or("This lesson has no exercises.")?;
    let fragment =
        shared.link().map_err(|_| "This is too much for a link. Save the file instead.")?;
    let site = site::address().or_else(|| remembered.clone()).unwrap_or_default();
    ctx.copy_text(format!("{site}#{fragment}"));
    Ok(())
}
