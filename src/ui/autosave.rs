//! Keeps unsaved work in files of its own, so that a quit or a crash loses nothing.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::worker::Worker;
use crate::disk;
use crate::frame::ByAddress;
use crate::scene::lesson::Lesson;
use crate::scene::{Scene, Session, Work, file};

const SECONDS_BETWEEN_WRITES: f64 = 1.0;
/// A draft is removed only once it is this old, and this many are newer.
const KEPT_FOR: Duration = Duration::from_secs(180 * 24 * 60 * 60);
const ALWAYS_KEPT: usize = 12;

/// Cheap to compare in every frame.
#[derive(PartialEq)]
struct Seen(ByAddress<Scene>, Option<ByAddress<Lesson>>, usize);

impl Seen {
    fn of(session: &Session) -> Self {
        Self(
            ByAddress(session.scene().clone()),
            session.lesson().cloned().map(ByAddress),
            session.document(),
        )
    }
}

/// Work that an earlier run left unsaved.
#[derive(Clone)]
pub struct Draft {
    pub path: PathBuf,
    pub title: String,
    /// Since it was last written.
    pub age: Duration,
}

impl Draft {
    fn at(path: PathBuf) -> Option<Self> {
        let title = path.file_stem()?.to_str()?.split_once(' ')?.1.to_owned();
        let (written, _) = disk::stamp(&path).filter(|_| disk::has_extension(&path, "toml"))?;
        Some(Self { path, title, age: written.elapsed().unwrap_or_default() })
    }
}

pub struct Autosave {
    folder: PathBuf,
    /// With no work, the file is removed.
    writer: Worker<(PathBuf, Option<Work>), Option<String>>,
    /// For each of the session's documents, its file and what that holds.
    written: HashMap<usize, (PathBuf, Work)>,
    last_write: f64,
    /// What was on show when the files were last brought up to date.
    seen: Option<Seen>,
    /// The newest first.
    pub drafts: Vec<Draft>,
}

impl Autosave {
    pub fn new(ctx: &egui::Context, folder: PathBuf) -> Self {
        let files = fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut drafts: Vec<_> = files.filter_map(|file| Draft::at(file.path())).collect();
        drafts.sort_by(|a, b| a.age.cmp(&b.age).then(b.path.cmp(&a.path)));
        let stale =
            drafts.extract_if(ALWAYS_KEPT.min(drafts.len()).., |draft| draft.age > KEPT_FOR);
        stale.for_each(|draft| drop(fs::remove_file(draft.path)));
        Self {
            drafts,
            folder,
            writer: Worker::spawn(ctx, write),
            written: HashMap::new(),
            last_write: f64::MIN,
            seen: None,
        }
    }

    /// Gives the cause if a write has failed.
    pub fn keep(&mut self, ctx: &egui::Context, session: &Session) -> Option<String> {
        let now = ctx.input(|input| input.time);
        let wait = self.last_write + SECONDS_BETWEEN_WRITES - now;
        if self.is_stale(session) {
            if wait > 0.0 || !self.writer.is_idle() {
                ctx.request_repaint_after_secs(wait.max(0.1) as f32);
            } else {
                self.last_write = now;
                self.request(session);
            }
        }
        self.writer.take(Duration::ZERO).flatten()
    }

    /// For when the document is about to go: its work is written before this returns.
    pub fn flush(&mut self, session: &Session) {
        const PATIENCE: Duration = Duration::from_secs(10);
        if self.is_stale(session) {
            self.writer.take(PATIENCE);
            self.request(session);
        }
        self.writer.take(PATIENCE);
    }

    /// A draft that has been restored goes on under this run's name, and is no longer listed.
    pub fn take_over(&mut self, draft: &Path, session: &Session) {
        self.flush(session);
        if self.written.get(&session.document()).is_some_and(|(path, _)| path.exists()) {
            self.drafts.retain(|other| other.path != draft);
            fs::remove_file(draft).ok();
        }
    }

    /// Makes the next call look again, as it must after a save.
    pub fn forget(&mut self) {
        self.seen = None;
    }

    fn is_stale(&self, session: &Session) -> bool {
        self.seen != Some(Seen::of(session))
    }

    fn request(&mut self, session: &Session) {
        self.seen = Some(Seen::of(session));
        let (work, written) = (session.unsaved_work(), self.written.get(&session.document()));
        if work.as_ref() == written.map(|(_, work)| work) {
            return;
        }
        let known = self.written.remove(&session.document()).map(|(path, _)| path);
        let path = known.unwrap_or_else(|| self.folder.join(file_name(&session.about().title)));
        self.written.extend(work.clone().map(|work| (session.document(), (path.clone(), work))));
        self.writer.request((path, work));
    }
}

/// The time tells apart drafts of one title.
fn file_name(title: &str) -> String {
    let title: String = title
        .chars()
        .map(|letter| if letter.is_alphanumeric() { letter } else { ' ' })
        .take(40)
        .collect();
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or("Untitled");
    format!(
        "{:020} {title}.toml",
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros()
    )
}

fn write((path, work): (PathBuf, Option<Work>)) -> Option<String> {
    let Some(Work { scene, lesson }) = work else {
        fs::remove_file(path).ok();
        return None;
    };
    let outcome = fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| file::save(&scene, lesson.as_deref(), &path));
    outcome.err().map(|cause| format!("unsaved work cannot be kept safe: {cause}"))
}
