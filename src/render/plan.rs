//! Lists the steps that draw a frame, in order.

use std::collections::HashSet;
use std::ops::Range;

use glam::{IVec2, Vec4};

use super::color;
use super::ground::{self, Floor};
use super::layers::{layers_of, needs_layers, scaled};
use super::marks::Overlay;
use super::pass::Pass;
use super::resources::Resources;
use super::shadow::Casters;
use super::source::Source;
use super::strokes::StrokeBatch;
use super::targets::Targets;
use super::view_steps::ViewSteps;
use crate::frame::{Draw, Frame, Ground, View};
use crate::gl::{Region, State};

/// Bytes that take about as long to send as one triangle takes to draw.
const BYTES_PER_TRIANGLE: usize = 128;

/// Triangles that take about as long to draw as one segment of a stroke.
const TRIANGLES_PER_SEGMENT: usize = 8;

/// A number is that of a view, or else of a layer. A region is a view's scissor.
pub enum Step {
    Send(Source),
    ClearShadow(usize),
    Silhouette(usize, Pass),
    BlurShadow(usize, Option<Casters>),
    Clear(Vec4),
    Mesh(Pass),
    Floor(Floor),
    Strokes(StrokeBatch),
    StartLayer(usize),
    AddLayer(usize, Region),
    ShowLayers(Region),
    Resolve,
    Marks(Overlay),
}

/// A step, with the bytes, primitives or segments that it has still to go through.
pub struct Task {
    pub step: Step,
    /// The layer that it draws into, in place of the scene.
    pub layer: Option<usize>,
    pub items: Range<usize>,
}

impl Task {
    fn whole(step: Step) -> Self {
        let count = match &step {
            Step::Silhouette(_, pass) | Step::Mesh(pass) => pass.count(),
            Step::Strokes(pen) => pen.count(),
            _ => 1,
        };
        Self { step, layer: None, items: 0..count }
    }

    /// In triangles.
    pub fn work(&self) -> usize {
        match self.step {
            Step::Send(_) => self.items.len().div_ceil(BYTES_PER_TRIANGLE),
            Step::Strokes(_) => self.items.len() * TRIANGLES_PER_SEGMENT,
            _ => self.items.len(),
        }
    }

    /// Takes off as many items as make `work`.
    pub fn take(&mut self, work: usize) -> Range<usize> {
        let share = (work as f64 / self.work() as f64).min(1.0);
        let start = self.items.start;
        self.items.start += (share * self.items.len() as f64).ceil() as usize;
        start..self.items.start
    }
}

/// Roughly the work in a frame, in triangles.
pub fn work(frame: &Frame) -> usize {
    let of_draw = |draw: &Draw| {
        let lines: usize = draw.edges.iter().map(|edges| edges.pairs.len() / 2).sum();
        let filled = draw.fill.as_ref().map_or(0, |it| it.range.len().min(it.triangles.len()));
        lines + (filled + draw.shadow.as_ref().map_or(0, |it| it.0.len())) / 3
    };
    let of_view = |view: &View| {
        let segments: usize = view.strokes.iter().map(|it| it.segments.len()).sum();
        let once = segments * TRIANGLES_PER_SEGMENT + view.draws.iter().map(of_draw).sum::<usize>();
        once * layers_of(view)
    };
    frame.views.iter().map(of_view).sum()
}

/// The tasks that draw the pixels in `tile`. Resources that the frame does not use are freed.
pub fn tasks(
    frame: &Frame,
    tile: Region,
    resources: &mut Resources,
    targets: &Targets,
) -> Vec<Task> {
    resources.shadows.retain(|&view, _| view < frame.views.len());
    resources.programs.keep_own_of(frame);
    let usable = frame.pixels_per_point.is_finite() && frame.pixels_per_point > 0.0;
    let mut plan = Plan {
        resources,
        targets,
        pixels_per_point: if usable { frame.pixels_per_point } else { 1.0 },
        shadows: Vec::new(),
        scene: vec![Task::whole(Step::Clear(color::premultiplied(frame.background)))],
        overlays: vec![Step::Resolve],
    };
    for (index, view) in frame.views.iter().enumerate() {
        let [left, right] =
            [view.columns.start, view.columns.end].map(|x| x.min(frame.size.x) as i32);
        // The viewport reaches past the tile, so that every tile clips triangles in the same places.
        let size = IVec2::new(right - left, frame.size.y as i32);
        let viewport = Region::new(IVec2::new(left, 0) - tile.corner(), size);
        let scissor = viewport.intersection(Region::new(IVec2::ZERO, tile.size()));
        if !scissor.is_empty() {
            plan.add_view(index, view, viewport, scissor);
        }
    }
    let [shadows, overlays] =
        [plan.shadows, plan.overlays].map(|steps| steps.into_iter().map(Task::whole));
    let drawing: Vec<Task> = shadows.chain(plan.scene).chain(overlays).collect();
    let mut tasks = sending(&drawing, resources);
    tasks.extend(drawing);
    tasks.retain(|task| !task.items.is_empty());
    tasks
}

/// Leaves in the store what `drawing` needs, and gives the tasks that send the rest.
fn sending(drawing: &[Task], resources: &mut Resources) -> Vec<Task> {
    let passes = drawing.iter().filter_map(|task| match &task.step {
        Step::Silhouette(_, pass) | Step::Mesh(pass) => Some(pass),
        _ => None,
    });
    let mut seen = HashSet::new();
    let mut sources: Vec<_> = passes.clone().flat_map(Pass::sources).collect();
    sources.retain(|&source| seen.insert(&source.key));
    let texels: Vec<_> = passes.flat_map(|pass| &pass.texels).collect();
    resources.store.keep_only(&sources, &texels);
    let send = |source: &Source| Task {
        step: Step::Send(source.clone()),
        layer: None,
        items: resources.store.missing(source),
    };
    sources.into_iter().map(send).collect()
}

struct Plan<'a> {
    resources: &'a Resources,
    targets: &'a Targets,
    pixels_per_point: f32,
    shadows: Vec<Step>,
    scene: Vec<Task>,
    overlays: Vec<Step>,
}

impl Plan<'_> {
    fn add_view(&mut self, index: usize, view: &View, viewport: Region, scissor: Region) {
        let pixels_per_point = self.pixels_per_point;
        let ground = view.ground.filter(|it| it.radius > 0.0 && it.cell > 0.0);
        let floor = ground.map(|ground| (ground, self.add_shadow(index, &ground, &view.draws)));
        let scale = if needs_layers(view) { self.targets.layers().scale } else { 1 };
        let state = State {
            viewport: scaled(viewport, scale),
            scissor: Some(scaled(scissor, scale)),
            ..State::default()
        };
        let (gpu, layers) = (&self.resources.gpu, layers_of(view));
        let steps =
            ViewSteps { gpu, view, floor, state, pixels_per_point, scale: scale as f32, layers };
        if needs_layers(view) {
            for layer in 0..layers {
                let in_layer = |step| Task { layer: Some(layer), ..Task::whole(step) };
                self.scene.push(Task::whole(Step::StartLayer(layer)));
                self.scene.extend(steps.of(Some(layer)).into_iter().map(in_layer));
                self.scene.push(Task::whole(Step::AddLayer(layer, scissor)));
            }
            self.scene.push(Task::whole(Step::ShowLayers(scissor)));
        } else {
            self.scene.extend(steps.of(None).into_iter().map(Task::whole));
        }
        if !view.marks.is_empty() {
            let marks = view.marks.clone();
            self.overlays.push(Step::Marks(Overlay { marks, viewport, pixels_per_point }));
        }
    }

    /// Gives the view's number back if it has a shadow.
    fn add_shadow(&mut self, view: usize, ground: &Ground, draws: &[Draw]) -> Option<usize> {
        let casters = Some(Casters::of(ground, draws)?);
        let Resources { gpu, shadows, .. } = self.resources;
        if shadows.get(&view).is_none_or(|shadow| shadow.casters != casters) {
            let silhouettes = draws.iter().filter_map(|draw| ground::silhouette(gpu, ground, draw));
            self.shadows.push(Step::ClearShadow(view));
            self.shadows.extend(silhouettes.map(|pass| Step::Silhouette(view, pass)));
            self.shadows.push(Step::BlurShadow(view, casters));
        }
        Some(view)
    }
}
