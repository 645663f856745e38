//! Files that come into the window, and files that go out of it.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result, bail, ensure};

use super::App;
use super::engine::in_background;
use crate::class::files::holds_files;
use crate::compose::Composition;
use crate::document::{Action, Checkpoint, CodeFile, Document};
use crate::formats::Format;
use crate::keys::{Stored, Value, patch};
use crate::output;
use crate::pipeline::Pipeline;
use crate::platform::{IS_BROWSER, disk, folders, guarded, spawn};
use crate::scene::patch::models::Model;
use crate::scene::settings::{Compare, Look, Printing};
use crate::shape::Purpose;
use crate::ui::editor::{Editor, Intents};
use crate::ui::files::autosave::Autosave;
use crate::ui::files::dialog::{Answer, FileDialog};
use crate::ui::files::kept_answers::KeptAnswers;
use crate::ui::files::naming::proposed_name;
use crate::ui::files::task::FileTask;
use crate::ui::panels::notices::Tone;

#[derive(Default)]
pub(super) struct Files {
    pub dialog: Option<FileDialog>,
    /// What cancelling the dialog goes back to.
    before_dialog: Checkpoint,
    /// The files that have been written, the latest last.
    pub written: Vec<PathBuf>,
    /// The files that other threads are writing, each with the channel for its outcome.
    pub writing: Vec<(PathBuf, mpsc::Receiver<Result<Vec<String>>>)>,
    pub autosave: Option<Autosave>,
    pub answers: Option<KeptAnswers>,
    /// What a browser's file chooser was last opened for.
    pub awaited: Option<FileTask>,
}

impl App {
    pub(super) fn start_dialog(&mut self, task: FileTask) {
        self.files.awaited = Some(task).filter(|task| !task.writes());
        // A browser has no paths to type, but a reference may be a built-in's name.
        if IS_BROWSER && !task.writes() && task != FileTask::Reference {
            folders::choose_file(task.words()[0], &task.shown_extensions(), None);
            return;
        }
        let name = proposed_name(&self.session, task);
        self.files.dialog = Some(FileDialog::new(task, &name, &self.files.written));
        self.apply(Action::EndGesture);
        self.files.before_dialog = self.session.checkpoint();
        self.focus.refusal = None;
    }

    pub(super) fn answer_dialog(&mut self, ctx: &egui::Context, answer: Answer) {
        let Some(mut dialog) = self.files.dialog.take() else {
            return;
        };
        match answer {
            Answer::Waiting => self.files.dialog = Some(dialog),
            Answer::Cancelled => {
                self.apply(Action::TakeBack(self.files.before_dialog));
                self.focus.refusal = None;
                ctx.request_repaint();
            }
            Answer::Chosen(path) => {
                self.files.written.extend(dialog.task.writes().then(|| path.clone()));
                let outcome = match dialog.printing() {
                    Some(printing) => self.print(ctx, path, printing),
                    None => self.run_file_task(ctx, dialog.task, path),
                };
                if let Err(error) = outcome {
                    dialog.refusal = Some(format!("{error:#}"));
                    self.files.dialog = Some(dialog);
                }
                ctx.request_repaint();
            }
        }
    }

    pub(super) fn hear_from_writers(&mut self) {
        self.files.writing.retain(|(path, writer)| match writer.try_recv() {
            Ok(outcome) => {
                self.notices.report(path, outcome);
                false
            }
            Err(cause) => cause == mpsc::TryRecvError::Empty,
        });
    }

    /// The way for another thread to say how the writing of a file ended.
    pub(super) fn expect_report(
        &mut self,
        ctx: &egui::Context,
        path: PathBuf,
    ) -> impl FnOnce(Result<Vec<String>>) + use<> {
        let ((sender, receiver), ctx) = (mpsc::channel(), ctx.clone());
        self.files.writing.push((path, receiver));
        move |outcome| {
            sender.send(outcome).ok();
            ctx.request_repaint();
        }
    }

    /// A draft's file is not the user's own, so saving it asks for a name.
    pub(super) fn open(&mut self, path: &Path, is_draft: bool) -> Result<()> {
        if let Some(autosave) = self.files.autosave.as_mut().filter(|_| is_draft) {
            autosave.flush(&self.session);
            if autosave.is_open(path, &self.session) {
                self.notices.push(Tone::Done, "That work is the one on screen");
                return Ok(());
            }
        }
        if CodeFile::is_one(path) && disk::exists(path) {
            return self.open_code(path);
        }
        let mut document =
            if is_draft { Document::open_draft(path) } else { Document::open(path) }?;
        if is_draft {
            if self.session.lesson().is_some() {
                self.apply(Action::SetLesson(None));
            }
            (document.path, document.is_stored) = (None, false);
        }
        self.apply(Action::Open(Box::new(document)));
        if let Some(autosave) = self.files.autosave.as_mut().filter(|_| is_draft) {
            autosave.take_over(path, &self.session);
        }
        Ok(())
    }

    pub(super) fn run_file_task(
        &mut self,
        ctx: &egui::Context,
        task: FileTask,
        path: PathBuf,
    ) -> Result<()> {
        match task {
            FileTask::Open | FileTask::Class if holds_files(&path) && disk::exists(&path) => {
                self.open_class(ctx, vec![path])
            }
            FileTask::Class => bail!("{}: there is no such folder or zip file", path.display()),
            FileTask::Report => self.start_report(path)?,
            FileTask::HandIn => self.save_hand_in(&path)?,
            FileTask::Marks => self.save_marks(&path)?,
            FileTask::Open => self.open(&path, false)?,
            FileTask::Picture => self.start_shoot(ctx, path)?,
            FileTask::Page => self.save_page(ctx, path),
            FileTask::Tab => self.start_tab_picture(path)?,
            FileTask::Texture => {
                check_file(&path, task, path.extension().is_some())?;
                self.edit(|editor| editor.set(Look::TEXTURE, Value::Path(path)))?;
            }
            FileTask::Mesh { is_new } => {
                check_file(&path, task, Format::of_path(&path).is_some())?;
                self.edit(|editor| editor.use_model(Model::File(&path), is_new))?;
            }
            FileTask::Reference => {
                let rules = Document::open(&path)?.scene.compare;
                let against = patch(Compare::AGAINST, Value::Path(path));
                let mut changes = [against, patch(Look::COLOR_BY, "distance")].concat();
                // A scene file that has rules of its own is an assignment.
                if !rules.free.0.is_empty()
                    || !rules.require.0.is_empty()
                    || rules.min_triangles > 0
                {
                    changes.extend(patch(Compare::FREE, rules.free.to_value()));
                    changes.extend(patch(Compare::REQUIRE, rules.require.to_value()));
                    changes.extend(patch(Compare::MIN_TRIANGLES, rules.min_triangles.to_value()));
                }
                self.try_to_apply(Action::Set(changes))?;
            }
            FileTask::Code(_) => self.save_code(path)?,
            FileTask::Save => self.save_to(path)?,
            FileTask::Export if disk::has_extension(&path, "toml") => self.save_to(path)?,
            FileTask::Export | FileTask::Print => {
                self.export(ctx, path, self.session.scene().printing.clone())?
            }
        }
        Ok(())
    }

    /// Makes one change to the side and the object that the panels show.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Editor)) -> Result<()> {
        let mut intents = Intents::default();
        let (session, focus) = (&self.session, &mut self.focus);
        let right_side = session.scene().right_side().and_then(Result::ok);
        change(&mut Editor::new(session, right_side.as_ref(), &self.engine, focus, &mut intents));
        for action in intents.actions.into_iter().chain([Action::EndGesture]) {
            self.try_to_apply(action)?;
        }
        Ok(())
    }

    fn print(&mut self, ctx: &egui::Context, path: PathBuf, printing: Printing) -> Result<()> {
        let task = FileTask::Print;
        let is_for_printers = task.extensions().iter().any(|it| disk::has_extension(&path, it));
        ensure!(is_for_printers, "{}: use {}", path.display(), task.kinds());
        self.export(ctx, path, printing)
    }

    fn export(&mut self, ctx: &egui::Context, path: PathBuf, printing: Printing) -> Result<()> {
        let shown = self.engine.shown.as_ref().context("the mesh is not ready yet")?;
        let (snapshot, note) = (shown.snapshot.clone(), height_limit_note(&shown.composition));
        let report = self.expect_report(ctx, path.clone());
        let job = move || {
            let warnings = in_background(|| {
                if !snapshot.is_coarse() {
                    return output::export_at(&snapshot, &printing, &path);
                }
                let exact =
                    Pipeline::default().snapshot(&snapshot.scene, snapshot.time, Purpose::Measure);
                if let Some(problem) = exact.problems.first() {
                    return Err(problem.clone().into());
                }
                output::export_at(&exact, &printing, &path)
            });
            warnings.map(|warnings| note.into_iter().chain(warnings).collect())
        };
        spawn(|| report(guarded(job).context("a fault in Chalkmesh stopped the export").flatten()));
        Ok(())
    }
}

/// Fails if the file cannot be read, or else if it is not of a kind that the task takes.
fn check_file(path: &Path, task: FileTask, is_of_its_kind: bool) -> Result<()> {
    disk::length(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(is_of_its_kind, "{}: use {}", path.display(), task.kinds());
    Ok(())
}

/// How an export differs from the view. Of a split view, only the left side is exported.
fn height_limit_note(composition: &Composition) -> Option<String> {
    let is_cut = composition.frame.views.first()?.draws.iter().any(|it| it.shown_heights.is_some());
    let effect = match (is_cut, composition.panes.first()?.lens.flattening != 1.0) {
        (true, true) => "cuts and flattens",
        (true, false) => "cuts",
        (false, true) => "flattens",
        (false, false) => return None,
    };
    Some(format!(
        "The file holds the whole graph, at true scale; the height limit only {effect} the view."
    ))
}
