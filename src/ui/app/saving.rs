//! The scene's or the lesson's own file: saving it, and following changes made to it elsewhere.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Result;

use super::App;
use super::commands::Command;
use super::questions::Question;
use crate::document::{Action, Document, file};
use crate::platform::{Watched, Watcher, disk};
use crate::ui::files::mistakes;
use crate::ui::files::task::FileTask;
use crate::ui::panels::notices::Tone;

pub(super) struct FileWatch {
    watcher: Watcher,
    /// The document whose file is watched.
    document: Option<usize>,
    changes_seen: u64,
    /// The file had changes that the window lacks, when it was last looked at.
    is_behind: bool,
}

impl FileWatch {
    pub fn new(ctx: &egui::Context) -> Self {
        Self { watcher: Watcher::spawn(ctx), document: None, changes_seen: 0, is_behind: false }
    }
}

impl App {
    /// `command` is Save or Save as.
    pub(super) fn save(&mut self, command: Command) {
        if self.has_view_apart_from_its_step() {
            self.question = Some(Question::ViewApartFromStep(command));
        } else {
            self.save_lesson_or_scene(command);
        }
    }

    pub(super) fn save_lesson_or_scene(&mut self, command: Command) {
        if command == Command::SaveAs || self.session.path().is_none() {
            self.start_dialog(FileTask::Save);
        } else if self.file_has_changed() {
            self.question = Some(Question::FileHasChanged);
        } else {
            self.save_over_own_file();
        }
    }

    pub(super) fn save_over_own_file(&mut self) {
        if let Some(path) = self.session.path().map(ToOwned::to_owned) {
            self.save_to(path).unwrap_or_else(|error| self.notices.failed_to_write(error));
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf) -> Result<()> {
        let is_left_out = self.has_view_apart_from_its_step();
        if !is_left_out {
            self.apply(Action::KeepView);
        }
        let (lesson, original) = (self.session.lesson(), self.session.original());
        let (lesson, original) = (lesson.map(|it| &**it), original.map(|it| &**it));
        let text = file::save(self.session.scene(), lesson, original, &path)?;
        let warning = "The lesson is saved without your changes to this view.";
        if is_left_out {
            self.notices.push(Tone::Warning, warning);
        }
        let saved = format!("Saved {}", path.display());
        // A path to another computer is written with this start.
        let refusal = text.contains("\"//").then(|| file::parse_received(&path, &text).err());
        let refusal = refusal.flatten().map(|error| format!("it will not open: {error}"));
        match refusal.or_else(|| mistakes::in_words(self.session.scene(), lesson)) {
            Some(mistakes) => self.notices.push(Tone::Warning, format!("{saved}, but {mistakes}")),
            None => self.notices.push(Tone::Done, saved),
        }
        self.preferences.remember(&path);
        self.apply(Action::Saved(path, text.into()));
        self.files.autosave.iter_mut().for_each(|autosave| autosave.forget());
        self.watch_own_file();
        Ok(())
    }

    /// Outside Edit, a changed view may be a trial that should not replace its step.
    fn has_view_apart_from_its_step(&self) -> bool {
        let step = self.session.step_strayed_from().filter(|_| !self.session.is_editing_lesson());
        step.is_some_and(|step| self.session.scene().is_changed_from(step))
    }

    /// By its text, since undo can bring back a document whose file was not being watched.
    fn file_has_changed(&self) -> bool {
        let Some((path, text)) = self.session.file() else { return false };
        match disk::read(path) {
            Ok(bytes) => disk::decode(&bytes) != text,
            Err(cause) => cause.kind() != ErrorKind::NotFound,
        }
    }

    fn watch_own_file(&mut self) {
        self.file_watch.document = Some(self.session.document());
        self.file_watch.watcher.watch(Watched::of(self.session.path().map(ToOwned::to_owned)));
        self.file_watch.is_behind = self.file_has_changed();
    }

    pub(super) fn changed_file_warning(&self) -> Option<String> {
        let path = self.session.path().filter(|_| self.file_watch.is_behind)?.display();
        Some(format!("{path} has changed outside this window. Open it again to see that version."))
    }

    pub(super) fn reload_if_changed(&mut self) {
        let changes = self.file_watch.watcher.changes();
        let is_news = std::mem::replace(&mut self.file_watch.changes_seen, changes) != changes;
        if self.file_watch.document != Some(self.session.document()) {
            return self.watch_own_file();
        }
        let Some((path, text)) = self.session.file().filter(|_| is_news) else { return };
        let document = match Document::open(path) {
            Ok(document) => document,
            Err(error) => return self.notices.push(Tone::Error, error),
        };
        self.notices.forget_errors(&path.display().to_string());
        self.file_watch.is_behind = document.text.as_deref() != Some(text);
        if self.file_watch.is_behind && !self.session.has_unsaved_work() {
            self.apply(Action::Reload(Box::new(document)));
            self.watch_own_file();
        }
    }
}
