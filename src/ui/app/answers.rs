//! A student's answers: keeping them, and saving them to hand in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::App;
use crate::document::Action;
use crate::platform::disk;
use crate::ui::files::kept_answers::KeptAnswers;
use crate::ui::panels::notices::Tone;

impl App {
    /// For before the first frame. The lesson that is open gets its answers back.
    pub fn keep_answers_in(&mut self, folder: PathBuf) {
        let mut kept = KeptAnswers::new(folder);
        self.session.take_up_answers(&kept.of_lesson(&self.session.about().title));
        kept.note(&self.session);
        self.files.answers = Some(kept);
    }

    pub(super) fn with_kept_answers(&self, action: Action) -> Action {
        match (action, &self.files.answers) {
            (Action::Open(document), Some(kept)) => Action::Open(Box::new(kept.restore(*document))),
            (action, _) => action,
        }
    }

    pub(super) fn follow_answers(&mut self, ctx: &egui::Context) {
        let shown = self.engine.shown.as_ref().map(|shown| &*shown.snapshot);
        let shown = shown.filter(|snapshot| !snapshot.is_coarse());
        self.engine.verdicts.follow(ctx, &self.session, shown);
        if let Some(Err(error)) = self.files.answers.as_mut().map(|it| it.write_when_due(ctx)) {
            let warning = format!(
                "Your answers are not being kept, so hand them in before you leave: {error}"
            );
            self.notices.push(Tone::Warning, warning);
        }
    }

    pub(super) fn start_handing_in(&mut self) {
        if !super::commands::Command::HandIn.is_possible(&self.session) {
            return self.notices.push(Tone::Warning, "Open a lesson that has exercises first.");
        }
        self.student = self.session.handed_in_by().unwrap_or(&self.student).to_owned();
        self.hand_in = Some(Default::default());
    }

    pub(super) fn save_hand_in(&mut self, path: &Path) -> Result<()> {
        let is_lesson = self.session.path().is_some_and(|own| disk::is_same_file(own, path));
        ensure!(!is_lesson, "{}: that is the lesson itself; name another file", path.display());
        let shared = self.session.shared_as_hand_in(&self.student);
        let text = shared.context("no lesson with exercises is open")?.hand_in_file()?;
        disk::replace(path, |out| out.write_all(text.as_bytes()))?;
        self.notices.report(path, Ok(Vec::new()));
        Ok(())
    }
}
