//! Keeps unsaved work in files of its own, so that a quit or a crash loses nothing.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use by_address::ByAddress;

use crate::document::lesson::Lesson;
use crate::document::{Session, Work, WorkId, file};
use crate::order::Order;
use crate::platform::{SystemTime, Worker, disk};
use crate::scene::Scene;

const SECONDS_BETWEEN_WRITES: f64 = 1.0;
/// A draft is removed only once it is this old, and this many are newer.
const KEPT_FOR: Duration = Duration::from_secs(180 * 24 * 60 * 60);
const ALWAYS_KEPT: usize = 12;

/// Cheap to compare in every frame.
#[derive(PartialEq)]
struct Seen(ByAddress<Arc<Scene>>, Option<ByAddress<Arc<Lesson>>>, [WorkId; 2], bool);

impl Seen {
    fn of(session: &Session) -> Self {
        Self(
            ByAddress(session.scene().clone()),
            session.lesson().cloned().map(ByAddress),
            session.work_ids(),
            session.is_editing_lesson(),
        )
    }
}

/// Work that this run or an earlier one has left unsaved.
#[derive(Clone)]
pub struct Draft {
    pub path: PathBuf,
    pub title: String,
    /// Counted from 1970.
    written: Duration,
}

impl Draft {
    fn at(path: PathBuf) -> Option<Self> {
        let title = path.file_stem()?.to_str()?.split_once(' ')?.1.to_owned();
        let (written, _) = disk::stamp(&path).filter(|_| disk::has_extension(&path, "toml"))?;
        Some(Self { path, title, written })
    }

    pub fn age(&self) -> Duration {
        now().saturating_sub(self.written)
    }
}

/// What each file is to hold. With no work, the file is removed.
type Jobs = HashMap<PathBuf, Option<ByAddress<Arc<Work>>>>;

pub struct Autosave {
    folder: PathBuf,
    /// It answers with the jobs that it did, and why it did no others.
    writer: Worker<Jobs, (Jobs, Option<io::Error>)>,
    /// The file of each piece of this run's unsaved work, and the latest of that work.
    kept: HashMap<WorkId, (PathBuf, Arc<Work>)>,
    /// A job stays here until it has succeeded.
    pending: Jobs,
    failure: Option<io::Error>,
    last_write: f64,
    /// What was on show when its work was last noted.
    seen: Option<Seen>,
    /// The newest first.
    pub drafts: Vec<Draft>,
}

impl Autosave {
    pub fn new(ctx: &egui::Context, folder: PathBuf) -> Self {
        let mut drafts: Vec<_> =
            disk::list(&folder).filter_map(|name| Draft::at(folder.join(name))).collect();
        drafts.order_by(|a, b| (b.written, &b.path).cmp(&(a.written, &a.path)));
        let stale =
            drafts.extract_if(ALWAYS_KEPT.min(drafts.len()).., |draft| draft.age() > KEPT_FOR);
        stale.for_each(|draft| drop(disk::remove_file(draft.path)));
        Self {
            drafts,
            folder,
            writer: Worker::spawn(ctx, carry_out),
            kept: HashMap::new(),
            pending: Jobs::new(),
            failure: None,
            last_write: f64::MIN,
            seen: None,
        }
    }

    /// For every frame.
    pub fn keep(&mut self, ctx: &egui::Context, session: &Session) {
        self.listen(Duration::ZERO);
        if self.seen == Some(Seen::of(session)) && self.pending.is_empty() {
            return;
        }
        let now = ctx.input(|input| input.time);
        let wait = self.last_write + SECONDS_BETWEEN_WRITES - now;
        if wait > 0.0 || !self.writer.is_idle() {
            ctx.request_repaint_after_secs(wait.max(0.1) as f32);
        } else {
            self.last_write = now;
            self.note(session);
            self.send();
        }
    }

    /// Takes note of the work that is on screen, as it must before something else takes its place.
    pub fn note(&mut self, session: &Session) {
        if self.seen.replace(Seen::of(session)) == self.seen {
            return;
        }
        for (id, work) in session.work_ids().into_iter().zip(session.unsaved_work()) {
            if work.as_ref() == self.kept.get(&id).map(|(_, work)| &**work) {
                continue;
            }
            let path = match self.kept.remove(&id) {
                Some((path, _)) => path,
                None => self.folder.join(file_name(session, id)),
            };
            let work = work.map(Arc::new);
            self.kept.extend(work.clone().map(|work| (id, (path.clone(), work))));
            self.pending.insert(path, work.map(ByAddress));
        }
    }

    /// Writes all that waits. True if no work is then left unwritten.
    pub fn flush(&mut self, session: &Session) -> bool {
        const PATIENCE: Duration = Duration::from_secs(10);
        self.listen(PATIENCE);
        self.note(session);
        self.send();
        self.listen(PATIENCE);
        !self.has_unwritten_work()
    }

    /// Why some work is in no draft, for as long as that is so.
    pub fn warning(&self) -> Option<String> {
        let cause = self.failure.as_ref().map(ToString::to_string).or(self.writer.failure())?;
        self.has_unwritten_work().then(|| format!("Unsaved work cannot be kept safe: {cause}"))
    }

    /// Whether this is a draft of what is on screen.
    pub fn is_open(&self, draft: &Path, session: &Session) -> bool {
        session.work_ids().iter().filter_map(|id| self.kept.get(id)).any(|(path, _)| path == draft)
    }

    /// A draft that has been restored goes on under a new name.
    pub fn take_over(&mut self, draft: &Path, session: &Session) {
        self.kept.retain(|_, (path, _)| path != draft);
        self.pending.insert(draft.to_owned(), None);
        self.flush(session);
    }

    /// Makes the next call look again, as it must after a save.
    pub fn forget(&mut self) {
        self.seen = None;
    }

    fn has_unwritten_work(&self) -> bool {
        self.pending.values().any(Option::is_some)
    }

    fn send(&self) {
        if !self.pending.is_empty() {
            self.writer.request(self.pending.clone());
        }
    }

    fn listen(&mut self, patience: Duration) {
        let Some((done, failure)) = self.writer.take(patience) else { return };
        self.failure = failure;
        self.pending.retain(|path, job| done.get(path) != Some(job));
        self.drafts.retain(|draft| !done.contains_key(&draft.path));
        self.drafts.splice(..0, done.into_keys().filter_map(Draft::at));
    }
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The time tells apart drafts of one title.
fn file_name(session: &Session, id: WorkId) -> String {
    let letters = session.about().title.chars().take(40);
    let title: String = letters.map(|it| if it.is_alphanumeric() { it } else { ' ' }).collect();
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or("Untitled");
    let lesson = session.lesson().filter(|_| matches!(id, WorkId::Scene(_)));
    let step = lesson.map(|lesson| format!(", step {}", lesson.place + 1)).unwrap_or_default();
    let time = now().as_micros();
    format!("{time:020} {title}{step}.toml")
}

/// A draft is removed only once every write has succeeded, since its work may have moved to one.
fn carry_out(mut jobs: Jobs) -> (Jobs, Option<io::Error>) {
    let mut failure = None;
    jobs.retain(|path, work| {
        let outcome = work.as_ref().map_or(Ok(()), |work| write(path, &work.0));
        outcome.map_err(|cause| failure = Some(cause)).is_ok()
    });
    jobs.retain(|_, work| work.is_some() || failure.is_none());
    let removals = jobs.iter().filter(|(_, work)| work.is_none());
    removals.for_each(|(path, _)| drop(disk::remove_file(path)));
    (jobs, failure)
}

fn write(path: &Path, work: &Work) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    disk::create_dir_all(folder).map_err(|cause| {
        io::Error::new(cause.kind(), format!("cannot make {}: {cause}", folder.display()))
    })?;
    file::save(&work.scene, work.lesson.as_deref(), work.original.as_deref(), path).map(drop)
}
