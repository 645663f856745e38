//! Keeps the slow work off the window's thread: building and composing, measuring, checking.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use by_address::ByAddress;

use crate::check::{Code, Finding};
use crate::compose::{Canvas, Composer, Composition};
use crate::document::statistics::Measures;
use crate::keys::{Problem, Side};
use crate::mesh::Analyzer;
use crate::pipeline::measure::measure;
use crate::pipeline::review::{Review, review};
use crate::pipeline::{Pipeline, Snapshot};
use crate::platform::{IS_BROWSER, Instant, Pool, Watcher, Worker, parallel, unless_slow};
use crate::scene::{Object, Scene};
use crate::shape::{Progress, Purpose};
use crate::ui::lesson::exercise::Verdicts;

/// How long a frame waits for its mesh, so that a quick change shows in the frame that made it.
const PATIENCE: Duration = Duration::from_millis(25);
pub const MOST_TRIANGLES_UNASKED: usize = if IS_BROWSER { 300_000 } else { 4_000_000 };

static BUILDING: LazyLock<Pool> = LazyLock::new(|| Pool::of(parallel::current_num_threads()));
static MEASURING: LazyLock<Pool> = LazyLock::new(|| Pool::of(parallel::current_num_threads() / 2));
static BACKGROUND: LazyLock<Pool> = LazyLock::new(|| Pool::of(parallel::current_num_threads() / 2));

pub fn in_background<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    BACKGROUND.run(job)
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub scene: ByAddress<Arc<Scene>>,
    pub time: f64,
    pub canvas: Canvas,
    pub purpose: Purpose,
    /// A finding to light up, and the side that it is on.
    pub highlighted: Option<(usize, Finding)>,
    /// A tab lists the buffers, so the CPU must make them even where a shader draws.
    pub lists_buffers: bool,
}

/// What is on the screen.
pub struct BuiltView {
    pub snapshot: Arc<Snapshot>,
    pub composition: Composition,
    took: Duration,
}

impl BuiltView {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.snapshot.problems.iter().chain(&self.composition.problems)
    }
}

/// Statistics for each side, and the meshes that they describe.
pub struct Measured {
    pub snapshot: Arc<Snapshot>,
    pub sides: Vec<Measures>,
    pub took: Duration,
}

impl Measured {
    pub fn is_huge(&self) -> bool {
        self.sides.iter().any(|side| side.analysis.statistics.triangles > MOST_TRIANGLES_UNASKED)
    }
}

pub struct Reviewed {
    pub measured: Arc<Measured>,
    pub sides: Vec<Review>,
}

pub struct Engine {
    /// With each request goes the number of times that files have changed.
    builder: Worker<(Request, u64), BuiltView>,
    last_request: Option<(Request, u64)>,
    measurer: Worker<Arc<Snapshot>, Measured>,
    /// With each request goes whether the user asked. It gives back what it gave up on.
    checker: Worker<(Arc<Measured>, bool), Result<Reviewed, Arc<Measured>>>,
    /// The scene whose check was too slow to make unasked.
    too_slow: Option<Arc<Scene>>,
    watcher: Watcher,
    pub loading: Progress,
    pub shown: Option<BuiltView>,
    pub measured: Option<Arc<Measured>>,
    pub reviewed: Option<Reviewed>,
    pub verdicts: Verdicts,
}

impl Engine {
    pub fn new(ctx: &egui::Context) -> Self {
        let pipeline = Pipeline::default();
        Self {
            loading: pipeline.progress.clone(),
            builder: Worker::spawn(ctx, building(pipeline)),
            last_request: None,
            measurer: Worker::spawn(ctx, measuring()).behind_the_picture(),
            checker: Worker::spawn(ctx, checking).behind_the_picture(),
            too_slow: None,
            watcher: Watcher::spawn(ctx),
            shown: None,
            measured: None,
            reviewed: None,
            verdicts: Verdicts::new(ctx),
        }
    }

    /// Asks for a picture, and takes whatever is ready.
    pub fn update(&mut self, mut request: Request, is_drawing: bool) {
        // Until a slow draw ends, the meshes of later times would be built only to be dropped.
        if let Some((last, _)) = self.last_request.as_ref().filter(|_| is_drawing)
            && last.scene == request.scene
        {
            request.time = last.time;
        }
        let request = (request, self.watcher.changes());
        let mut patience = Duration::ZERO;
        if self.last_request.as_ref() != Some(&request) {
            let was_quick = self.shown.as_ref().is_none_or(|shown| shown.took < PATIENCE);
            if was_quick && self.builder.is_idle() {
                patience = PATIENCE;
            }
            // The worker clears this as it starts, so it must be set before the request.
            let last = self.last_request.as_ref();
            if last.is_some_and(|(last, _)| has_other_loops(&last.scene, &request.0.scene)) {
                self.loading.set_superseded(true);
            }
            self.builder.request(request.clone());
            self.last_request = Some(request);
        }
        if let Some(shown) = self.builder.take(patience) {
            match self.shown.as_ref().map(|old| &old.snapshot) {
                Some(old) if old.has_same_meshes(&shown.snapshot) => {}
                Some(old) if only_time_differs(old, &shown.snapshot) => {
                    self.measurer.request_after_a_rest(shown.snapshot.clone());
                }
                _ => self.measurer.request(shown.snapshot.clone()),
            }
            let mut watched = shown.snapshot.watched.clone();
            watched.extend(shown.composition.watched.clone());
            self.watcher.watch(watched);
            self.shown = Some(shown);
        }
    }

    /// Takes the statistics and findings that are ready.
    pub fn listen(&mut self) {
        if let Some(measured) = self.measurer.take(Duration::ZERO).map(Arc::new) {
            match &self.measured {
                _ if self.waits_to_be_asked(&measured) => {}
                Some(old) if only_time_differs(&old.snapshot, &measured.snapshot) => {
                    self.checker.request_after_a_rest((measured.clone(), false));
                }
                _ => self.checker.request((measured.clone(), false)),
            }
            self.measured = Some(measured);
        }
        match self.checker.take(Duration::ZERO) {
            Some(Ok(reviewed)) => self.reviewed = Some(reviewed),
            Some(Err(measured)) => self.too_slow = Some(measured.snapshot.scene.clone()),
            None => {}
        }
    }

    fn waits_to_be_asked(&self, measured: &Measured) -> bool {
        let objects = &measured.snapshot.scene.objects;
        measured.is_huge() || self.too_slow.as_ref().is_some_and(|slow| slow.objects == *objects)
    }

    /// For when the same request would now give another picture.
    pub fn build_again(&mut self) {
        self.last_request = None;
    }

    pub fn check_now(&self) {
        self.measured.iter().for_each(|measured| self.checker.request((measured.clone(), true)));
    }

    /// The mesh is too large to be checked unasked, and has not been.
    pub fn is_unchecked(&self) -> bool {
        let is_reviewed = |measured| {
            self.reviewed.as_ref().is_some_and(|reviewed| Arc::ptr_eq(&reviewed.measured, measured))
        };
        self.measured
            .as_ref()
            .is_some_and(|measured| self.waits_to_be_asked(measured) && !is_reviewed(measured))
    }

    pub fn finding(&self, side: Side, code: Code) -> Option<&Finding> {
        let shown = self.shown.as_ref().filter(|_| side == Side::Left);
        if let Some(hint) = shown.and_then(|it| self.verdicts.mistake(code, &it.snapshot)) {
            return Some(hint);
        }
        let review = self.reviewed.as_ref()?.sides.get(side as usize)?;
        review.report.findings.iter().find(|finding| finding.code == code)
    }

    pub fn failure(&self) -> Option<String> {
        self.builder
            .failure()
            .or(self.measurer.failure())
            .or(self.checker.failure())
            .or(self.verdicts.failure())
    }

    pub fn is_building(&self) -> bool {
        !self.builder.is_idle()
    }

    pub fn is_checking(&self) -> bool {
        !self.checker.is_idle()
    }

    pub fn is_idle(&self) -> bool {
        self.builder.is_idle()
            && self.measurer.is_idle()
            && self.checker.is_idle()
            && self.verdicts.is_idle()
    }
}

fn only_time_differs(old: &Snapshot, new: &Snapshot) -> bool {
    Arc::ptr_eq(&old.scene, &new.scene) && old.time != new.time
}

/// Whether a loop that is running for one scene may be of no use to the other.
fn has_other_loops(old: &Scene, new: &Scene) -> bool {
    let differ = |(old, new): (&Object, &Object)| {
        old.script().is_some() && (old.sources != new.sources || old.parameters != new.parameters)
    };
    old.objects.len() != new.objects.len()
        || old.differences != new.differences
        || old.objects.iter().zip(&new.objects).any(differ)
}

fn building(mut pipeline: Pipeline) -> impl FnMut((Request, u64)) -> BuiltView {
    let (mut composer, mut changes_seen) = (Composer::default(), 0);
    let mut build = move |(request, changes): (Request, u64)| {
        let start = Instant::now();
        pipeline.progress.set_superseded(false);
        if std::mem::replace(&mut changes_seen, changes) != changes {
            pipeline.expire_changed_files();
            composer.expire_changed_files();
        }
        let snapshot = Arc::new(pipeline.snapshot(&request.scene.0, request.time, request.purpose));
        if request.lists_buffers {
            for body in snapshot.sides().flat_map(|side| &side.bodies) {
                body.geometry.draw_buffers();
            }
        }
        let highlighted = request.highlighted.as_ref().map(|(side, finding)| (*side, finding));
        let composition = composer.compose(&snapshot, request.canvas, highlighted);
        BuiltView { snapshot, composition, took: start.elapsed() }
    };
    move |request| BUILDING.run(|| build(request))
}

fn measuring() -> impl FnMut(Arc<Snapshot>) -> Measured {
    let mut analyzers = [Analyzer::default(), Analyzer::default()];
    move |snapshot| {
        let start = Instant::now();
        let sides = MEASURING.run(|| {
            let pairs = snapshot.sides().zip(&mut analyzers);
            pairs.map(|(side, analyzer)| measure(side, analyzer)).collect()
        });
        Measured { snapshot, sides, took: start.elapsed() }
    }
}

fn checking((measured, is_asked): (Arc<Measured>, bool)) -> Result<Reviewed, Arc<Measured>> {
    let of_side = |(side, measures): (&Snapshot, &Measures)| {
        let mut analysis = measures.analysis.clone();
        analysis.mesh.provenance.is_named_from_zero = true;
        review(&analysis, side.reference.as_deref(), &side.scene.compare).with_repairs(side)
    };
    let check =
        || in_background(|| measured.snapshot.sides().zip(&measured.sides).map(of_side).collect());
    match if is_asked { Some(check()) } else { unless_slow(check) } {
        Some(sides) => Ok(Reviewed { measured, sides }),
        None => Err(measured),
    }
}
