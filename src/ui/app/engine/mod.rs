//! Keeps the slow work off the window's thread: building and composing, measuring, checking.

mod costs;
mod drag;
mod jobs;
mod lag;

use std::sync::{Arc, Weak};
use std::time::Duration;

use by_address::ByAddress;

use crate::check::{Code, Finding};
use crate::compose::{Canvas, Composition};
use crate::document::statistics::Measures;
use crate::keys::{Problem, Side};
use crate::mesh::{Analysis, Mesh};
use crate::pipeline::review::Review;
use crate::pipeline::{Body, Pipeline, Snapshot};
use crate::platform::{IS_BROWSER, Watcher, Worker};
use crate::scene::{Object, Scene};
use crate::shape::{Progress, Purpose};
use crate::ui::lesson::exercise::Verdicts;
use costs::{Costs, Sample};
use drag::{Change, Drag};
use jobs::{building, checking, measuring};
use lag::Trail;

pub use costs::Drawn;
pub use jobs::in_background;
pub use lag::Lag;

/// How long a frame waits for its mesh, so that a quick change shows in the frame that made it.
const PATIENCE: Duration = Duration::from_millis(25);
pub const MOST_TRIANGLES_UNASKED: usize = if IS_BROWSER { 300_000 } else { 4_000_000 };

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

/// What the window is doing in this frame.
#[derive(Clone, Copy)]
pub struct Situation {
    pub drawn: Drawn,
    /// A button is down, and the picture may be coarse until it is let go.
    pub is_dragging: bool,
    pub is_playing: bool,
}

#[derive(Clone, PartialEq)]
struct Order {
    request: Request,
    /// The number of times that files have changed.
    changes: u64,
    /// During a drag: what it changes, and the triangles that there is time for.
    haste: Option<(Change, f64)>,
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
}

impl Measured {
    pub fn is_huge(&self) -> bool {
        self.sides.iter().any(|side| side.analysis.statistics.triangles > MOST_TRIANGLES_UNASKED)
    }

    /// Only the numbers.
    fn without_meshes(&self) -> Self {
        let snapshot =
            Snapshot { bodies: Vec::new(), right_side: None, ..(*self.snapshot).clone() };
        let of_side = |side: &Measures| {
            let statistics = side.analysis.statistics.clone();
            Measures {
                analysis: Analysis { statistics, ..Analysis::of(&Mesh::default()) },
                ..*side
            }
        };
        Self { snapshot: snapshot.into(), sides: self.sides.iter().map(of_side).collect() }
    }
}

pub struct Reviewed {
    pub measured: Arc<Measured>,
    pub sides: Vec<Review>,
}

pub struct Engine {
    ctx: egui::Context,
    builder: Worker<Order, BuiltView>,
    last_order: Option<Order>,
    drag: Drag,
    costs: Costs,
    measurer: Worker<Arc<Snapshot>, Measured>,
    /// The last that the measurer was given.
    being_measured: Weak<Snapshot>,
    statistics: Trail,
    findings: Trail,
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
            ctx: ctx.clone(),
            last_order: None,
            drag: Drag::default(),
            costs: Costs::default(),
            being_measured: Weak::new(),
            statistics: Trail::default(),
            findings: Trail::default(),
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
    pub fn update(&mut self, request: Request, situation: Situation) {
        let patience = self.order(request, situation);
        let (built, now) = (self.builder.take(patience), self.ctx.input(|input| input.time));
        self.costs.follow(situation.drawn, now, built.is_some());
        built.into_iter().for_each(|built| self.show(built, now));
        if !situation.is_playing {
            self.measurer.hurry();
            self.checker.hurry();
        }
        self.follow_lags();
    }

    /// Gives how long this frame should wait for the picture.
    fn order(&mut self, mut request: Request, situation: Situation) -> Duration {
        let Situation { drawn, is_dragging, is_playing } = situation;
        self.drag.follow(&request.scene.0, request.time, is_dragging, is_playing);
        let last = self.last_order.as_ref();
        // Until a slow draw ends, the meshes of later times would be built only to be dropped.
        if let Some(last) = last.filter(|_| drawn.share.is_some() && is_playing)
            && last.request.scene == request.scene
        {
            request.time = last.request.time;
        }
        // While the hand rests, so does the picture.
        let kept = last.filter(|last| last.request == request).and_then(|last| last.haste);
        let haste = self.drag.change.map(|change| {
            let Costs { rebuilding, redrawing, .. } = &self.costs;
            let allowance = if change == Change::Mesh { rebuilding } else { redrawing };
            kept.unwrap_or((change, allowance.triangles()))
        });
        let order = Order { request, changes: self.watcher.changes(), haste };
        if last == Some(&order) {
            return Duration::ZERO;
        }
        let is_quick = |shown: &BuiltView| match haste {
            Some(_) => shown.took < PATIENCE || last.is_some_and(|last| last.haste.is_none()),
            None => shown.took < PATIENCE && !shown.snapshot.is_coarse(),
        };
        let waits = self.shown.as_ref().is_none_or(is_quick) && self.builder.is_idle();
        // The worker clears this as it starts, so it must be set before the request.
        if last.is_some_and(|last| has_other_loops(&last.request.scene, &order.request.scene)) {
            self.loading.set_superseded(true);
        }
        self.builder.request(order.clone());
        self.last_order = Some(order);
        if waits { PATIENCE } else { Duration::ZERO }
    }

    fn show(&mut self, built: BuiltView, now: f64) {
        let (old, snapshot) = (self.shown.as_ref(), &built.snapshot);
        if old.is_some_and(|old| old.snapshot.scene.about != snapshot.scene.about) {
            self.costs = Costs { assumed: self.costs.assumed, ..Costs::default() };
        }
        if old.is_none_or(|old| old.composition.frame != built.composition.frame) {
            self.costs.sample = Some(Sample {
                triangles: snapshot.rough_triangle_count(),
                building: built.took,
                // An exact mesh that comes back after a drag of its looks was kept meanwhile.
                has_new_meshes: old.is_none_or(|old| has_new_meshes(&old.snapshot, snapshot))
                    && self.being_measured.upgrade().is_none_or(|it| has_new_meshes(&it, snapshot)),
                since: now,
                is_spread: false,
            });
        }
        if !snapshot.is_coarse() {
            self.measure(snapshot);
        }
        let mut watched = snapshot.watched.clone();
        watched.extend(built.composition.watched.clone());
        self.watcher.watch(watched);
        self.shown = Some(built);
    }

    fn measure(&mut self, snapshot: &Arc<Snapshot>) {
        match self.being_measured.upgrade() {
            Some(old) if old.has_same_meshes(snapshot) => return,
            Some(old) if only_time_differs(&old, snapshot) => {
                self.measurer.request_after_a_rest(snapshot.clone());
            }
            _ => self.measurer.request(snapshot.clone()),
        }
        self.being_measured = Arc::downgrade(snapshot);
    }

    fn follow_lags(&mut self) {
        let (Some(shown), Some(measured)) = (&self.shown, &mut self.measured) else { return };
        self.statistics.follow(&self.ctx, &measured.snapshot, &shown.snapshot);
        if let Some(reviewed) = &self.reviewed {
            self.findings.follow(&self.ctx, &reviewed.measured.snapshot, &shown.snapshot);
        }
        // Two huge meshes need not be in memory at once.
        let is_held = measured.is_huge() && !measured.snapshot.bodies.is_empty();
        if is_held && self.statistics.lag == Some(Lag::Outdated) {
            if self.being_measured.ptr_eq(&Arc::downgrade(&measured.snapshot)) {
                self.being_measured = Weak::new();
            }
            (*measured, self.reviewed) = (measured.without_meshes().into(), None);
        }
    }

    /// What must be said of the statistics, where they are not of the meshes in the picture.
    pub fn statistics_lag(&self) -> Option<Lag> {
        self.statistics.lag
    }

    pub fn findings_lag(&self) -> Option<Lag> {
        self.findings.lag
    }

    /// The picture is a stand-in, whose vertices and triangles are not the mesh's.
    pub fn is_coarse(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.snapshot.is_coarse())
    }

    pub fn assume_cost(&mut self, of_a_triangle: Duration) {
        self.costs = Costs { assumed: Some(of_a_triangle), ..Costs::default() };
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
            self.reviewed.take_if(|_| measured.is_huge());
            self.measured = Some(measured);
            self.statistics.take_new_result();
        }
        match self.checker.take(Duration::ZERO) {
            Some(Ok(reviewed)) => {
                self.reviewed = Some(reviewed);
                self.findings.take_new_result();
            }
            Some(Err(measured)) => self.too_slow = Some(measured.snapshot.scene.clone()),
            None => {}
        }
        self.follow_lags();
    }

    fn waits_to_be_asked(&self, measured: &Measured) -> bool {
        let objects = &measured.snapshot.scene.objects;
        measured.is_huge() || self.too_slow.as_ref().is_some_and(|slow| slow.objects == *objects)
    }

    /// For when the same request would now give another picture.
    pub fn build_again(&mut self) {
        self.last_order = None;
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
        let reviewed = self.reviewed.as_ref().filter(|_| self.findings.lag != Some(Lag::Outdated));
        let review = reviewed?.sides.get(side as usize)?;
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

fn has_new_meshes(old: &Snapshot, new: &Snapshot) -> bool {
    let meshes = |snapshot: &Snapshot| -> Vec<_> {
        let bodies = snapshot.sides().flat_map(|side| &side.bodies);
        bodies.map(|Body { geometry, .. }| Arc::as_ptr(geometry)).collect()
    };
    meshes(old) != meshes(new)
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
