//! Files of code in the window: opening them, saving them, and following changes made elsewhere.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::App;
use crate::document::{Action, Checkpoint, CodeFile, CodeKind, Document, OpenError};
use crate::keys::{Key, Side};
use crate::output;
use crate::platform::{IS_BROWSER, Instant, Watched, Watcher, disk};
use crate::scene::{Object, Scene};
use crate::ui::files::task::FileTask;
use crate::ui::panels::notices::Tone;

/// A file that has only grown within this time was seen half written.
const ONE_SAVE: Duration = Duration::from_secs(2);

pub(super) struct CodeWatch {
    watcher: Watcher,
    changes_seen: u64,
    /// The view whose files are watched.
    view: Option<usize>,
    followed: Vec<Followed>,
}

struct Followed {
    /// As it was last read or written.
    file: CodeFile,
    /// The session's view, and the setting there that has its text.
    view: usize,
    key: Key,
    last_reload: Option<Reload>,
}

struct Reload {
    before: Checkpoint,
    after: Arc<Scene>,
    when: Instant,
}

impl CodeWatch {
    /// The files are those of the session's first document.
    pub fn new(ctx: &egui::Context, document: &Document) -> Self {
        let watcher = Watcher::spawn(ctx);
        let mut watch = Self { watcher, changes_seen: 0, view: None, followed: Vec::new() };
        for file in &document.code_files {
            watch.follow(file.clone(), 0, document.scene.key_of(0, file.kind.setting()));
        }
        watch
    }

    fn follow(&mut self, file: CodeFile, view: usize, key: Key) {
        self.followed.retain(|other| (other.view, &other.key) != (view, &key));
        self.followed.push(Followed { file, view, key, last_reload: None });
        self.view = None;
    }
}

impl App {
    /// A shader goes to the chosen object, and so does a loop if that has one. Any other loop is a
    /// scene of its own.
    pub(super) fn open_code(&mut self, path: &Path) -> Result<()> {
        let file = CodeFile::read(path)?;
        let mut has_a_loop = false;
        self.edit(|editor| has_a_loop = CodeKind::Loop.of_object(editor.object()).is_some())?;
        if file.kind == CodeKind::Loop && !has_a_loop {
            self.try_to_apply(Action::Open(Box::new(Document::open(path)?)))?;
        }
        self.notices.forget_errors(&path.display().to_string());
        self.take_up(file)
    }

    /// Gives the chosen object a file's code, and follows the file.
    fn take_up(&mut self, file: CodeFile) -> Result<()> {
        let mut key = Key::from(file.kind.setting());
        self.apply(Action::EndGesture);
        self.edit(|editor| {
            key = editor.key_in_session(file.kind.setting());
            editor.set_all(file.changes_to(editor.object()));
        })?;
        self.preferences.remember(&file.path);
        self.code_watch.follow(file, self.session.view(), key);
        Ok(())
    }

    /// The chosen object's code, which then follows that file.
    pub(super) fn save_code(&mut self, path: PathBuf) -> Result<()> {
        let unfit =
            || format!("{}: use {}", path.display(), FileTask::Code(CodeKind::Loop).kinds());
        let kind = CodeKind::of_path(&path).with_context(unfit)?;
        let mut object = Object::default();
        self.edit(|editor| object = editor.object().clone())?;
        let warnings = output::export_code(&object, self.session.clock().time, kind, &path)?;
        if kind.of_object(&object).is_some() && !IS_BROWSER {
            self.take_up(CodeFile::read(&path)?)?;
        }
        self.notices.report(&path, Ok(warnings));
        Ok(())
    }

    /// Offers the first kind of code that the chosen object has, and its file if it has one.
    pub(super) fn ask_where_to_save_code(&mut self) {
        let mut chosen = None;
        let choose = |editor: &mut crate::ui::editor::Editor| {
            let own = CodeKind::ALL.into_iter().find(|it| it.of_object(editor.object()).is_some());
            let kind = own.unwrap_or(CodeKind::Loop);
            chosen = Some((kind, editor.key_in_session(kind.setting())));
        };
        let Some((kind, key)) = self.edit(choose).ok().and(chosen) else { return };
        self.start_dialog(FileTask::Code(kind));
        let mut followed = self.code_watch.followed.iter().filter(|_| !IS_BROWSER);
        let own = followed.find(|it| it.view == self.session.view() && it.key == key);
        if let Some((dialog, own)) = self.files.dialog.as_mut().zip(own) {
            dialog.propose(&disk::resolved(&own.file.path));
        }
    }

    pub(super) fn follow_code_files(&mut self) {
        let (view, watch) = (self.session.view(), &mut self.code_watch);
        let changes = watch.watcher.changes();
        let is_news = std::mem::replace(&mut watch.changes_seen, changes) != changes;
        if watch.view.replace(view) != Some(view) {
            let in_view = watch.followed.iter().filter(|it| it.view == view);
            return watch.watcher.watch(Watched::of(in_view.map(|it| it.file.path.clone())));
        }
        if is_news {
            let mut followed = std::mem::take(&mut watch.followed);
            followed.iter_mut().filter(|it| it.view == view).for_each(|it| self.reload_code(it));
            self.code_watch.followed = followed;
        }
    }

    fn reload_code(&mut self, followed: &mut Followed) {
        let Followed { file: old, key, last_reload, .. } = followed;
        // Once the code has been taken away, the file is no longer the object's.
        let in_window = self.session.scene().get(&*key).map(|it| it.to_string());
        let Some(in_window) = in_window.filter(|text| !text.is_empty()) else { return };
        let new = match CodeFile::read(&old.path) {
            Ok(new) => CodeFile { kind: old.kind, ..new },
            // Editors empty a file, or take it away, before they write it.
            Err(OpenError::Unreadable { .. }) if !disk::exists(&old.path) => return,
            Err(error) => return self.notices.push(Tone::Error, error),
        };
        self.notices.forget_errors(&old.path.display().to_string());
        if new.text.trim().is_empty() || new == *old {
            return;
        }
        let is_continued = |last: &Reload| {
            Arc::ptr_eq(&last.after, self.session.scene())
                && last.when.elapsed() < ONE_SAVE
                && new.text.starts_with(&old.text)
        };
        if let Some(last) = last_reload.take().filter(is_continued) {
            self.apply(Action::TakeBack(last.before));
        }
        self.apply(Action::EndGesture);
        let (before, scene) = (self.session.checkpoint(), self.session.scene().clone());
        let Some(object) = object_of(&scene, key) else { return };
        let bare = new.changes_to(&object).into_iter();
        let changes = bare.map(|(it, value)| (Key { slot: it.slot, ..key.clone() }, value));
        self.apply(Action::Follow(changes.collect()));
        if in_window != old.text && in_window != new.text {
            let name = new.name();
            let warning =
                format!("{name} has replaced what was typed here. Undo brings that back.");
            self.notices.push(Tone::Warning, warning);
        }
        let after = self.session.scene().clone();
        (*old, *last_reload) = (new, Some(Reload { before, after, when: Instant::now() }));
    }
}

fn object_of(scene: &Scene, key: &Key) -> Option<Object> {
    let right = scene.right_side().and_then(Result::ok).filter(|_| key.side == Side::Right);
    let scene = right.as_ref().unwrap_or(scene);
    Some(scene.objects[scene.find(key.object())?].clone())
}
