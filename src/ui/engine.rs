//! Keeps the slow work off the window's thread: building and composing, then measuring.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::watcher::Watcher;
use super::worker::Worker;
use crate::frame::ByAddress;
use crate::mesh::Analyzer;
use crate::scene::compose::{Canvas, Composer, Composition};
use crate::scene::measure::{Measures, measure};
use crate::scene::pipeline::{Pipeline, Progress, Purpose, Snapshot};
use crate::scene::{Problem, Scene};

/// How long a frame waits for its mesh, so that a quick change shows in the frame that made it.
const PATIENCE: Duration = Duration::from_millis(25);

/// Apart from the global pool, so that measuring a large mesh never delays building the next.
static ANALYSIS_POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let threads = (rayon::current_num_threads() / 2).max(1);
    ThreadPoolBuilder::new().num_threads(threads).build().ok()
});

pub fn in_background<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    match &*ANALYSIS_POOL {
        Some(pool) => pool.install(job),
        None => job(),
    }
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub scene: ByAddress<Scene>,
    pub time: f64,
    pub canvas: Canvas,
    pub purpose: Purpose,
}

/// What is on the screen.
pub struct Shown {
    pub snapshot: Arc<Snapshot>,
    pub composition: Composition,
    took: Duration,
}

impl Shown {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.snapshot
            .problems
            .iter()
            .chain(&self.composition.problems)
    }
}

/// Statistics, and the meshes that they describe.
pub struct Measured {
    pub snapshot: Arc<Snapshot>,
    pub measures: Measures,
    pub took: Duration,
}

pub struct Engine {
    /// With each request goes the number of times that files have changed.
    builder: Worker<(Request, u64), Shown>,
    last_request: Option<(Request, u64)>,
    measurer: Worker<Arc<Snapshot>, Measured>,
    watcher: Watcher,
    pub loading: Progress,
    pub shown: Option<Shown>,
    pub measured: Option<Measured>,
}

impl Engine {
    pub fn new(ctx: &egui::Context) -> Self {
        let (mut pipeline, mut composer) = (Pipeline::default(), Composer::default());
        let loading = pipeline.progress.clone();
        let mut changes_seen = 0;
        let build = move |(request, changes): (Request, u64)| {
            let start = Instant::now();
            if std::mem::replace(&mut changes_seen, changes) != changes {
                pipeline.expire_changed_files();
                composer.expire_changed_files();
            }
            let snapshot =
                Arc::new(pipeline.snapshot(&request.scene.0, request.time, request.purpose));
            let composition = composer.compose(&snapshot, request.canvas);
            Shown {
                snapshot,
                composition,
                took: start.elapsed(),
            }
        };
        let mut analyzer = Analyzer::default();
        let take_measures = move |snapshot: Arc<Snapshot>| {
            let start = Instant::now();
            let measures = in_background(|| measure(&snapshot, &mut analyzer));
            Measured {
                snapshot,
                measures,
                took: start.elapsed(),
            }
        };
        Self {
            builder: Worker::spawn(ctx, build),
            last_request: None,
            measurer: Worker::spawn(ctx, take_measures),
            watcher: Watcher::spawn(ctx),
            loading,
            shown: None,
            measured: None,
        }
    }

    /// Asks for a picture, and takes whatever is ready.
    pub fn update(&mut self, request: Request) {
        let request = (request, self.watcher.changes());
        let mut patience = Duration::ZERO;
        if self.last_request.as_ref() != Some(&request) {
            let was_quick = self
                .shown
                .as_ref()
                .is_none_or(|shown| shown.took < PATIENCE);
            if was_quick && self.builder.is_idle() {
                patience = PATIENCE;
            }
            self.builder.request(request.clone());
            self.last_request = Some(request);
        }
        if let Some(shown) = self.builder.take(patience) {
            if self
                .shown
                .as_ref()
                .is_none_or(|old| !old.snapshot.has_same_meshes(&shown.snapshot))
            {
                self.measurer.request(shown.snapshot.clone());
            }
            let mut watched = shown.snapshot.watched.clone();
            watched.extend(shown.composition.watched.clone());
            self.watcher.watch(watched);
            self.shown = Some(shown);
        }
        if let Some(measured) = self.measurer.take(Duration::ZERO) {
            self.measured = Some(measured);
        }
    }

    pub fn is_building(&self) -> bool {
        !self.builder.is_idle()
    }

    pub fn is_idle(&self) -> bool {
        self.builder.is_idle() && self.measurer.is_idle()
    }
}
