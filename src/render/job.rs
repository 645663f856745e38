//! Works through a frame's steps in slices, so that it can stop between any two.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::time::Duration;

use super::Cost;
use super::layers::Surface;
use super::marks::Lettering;
use super::plan::{self, Step, Task};
use super::resources::Resources;
use super::shadow::Shadow;
use super::targets::Targets;
use crate::frame::Frame;
use crate::gl::{Error, Fence, Region};
use crate::platform::{Instant, rest};

/// The work, in triangles, that is never worth putting off or waiting for on software OpenGL.
const LITTLE_WORK: usize = 1 << 14;

/// How many times more a graphics card takes on.
const HARDWARE_SPEEDUP: usize = 256;

/// Slices grow or shrink until they take about this long.
const SLICE_TIME: Duration = Duration::from_millis(5);

/// Nothing says that the next triangles are as cheap as the last, so slices grow no further.
const MAX_GROWTH: usize = 16;

impl Resources {
    fn perform(
        &mut self,
        Task { step, layer, .. }: &mut Task,
        part: Range<usize>,
        targets: &Targets,
    ) -> Result<(), Error> {
        let surface = targets.surface(*layer);
        match step {
            Step::Send(source) => self.store.send(&self.gpu, source, part)?,
            Step::ClearShadow(view) => match self.shadows.entry(*view) {
                Entry::Occupied(entry) => entry.into_mut().clear(),
                Entry::Vacant(entry) => entry.insert(Shadow::new(&self.gpu)?).clear(),
            },
            Step::Silhouette(view, pass) => {
                if let Some(shadow) = self.shadows.remove(view) {
                    pass.draw(self, Surface::whole(&shadow.target), part)?;
                    self.shadows.insert(*view, shadow);
                }
            }
            Step::BlurShadow(view, casters) => {
                if let Some(shadow) = self.shadows.get_mut(view) {
                    shadow.blur(&self.gpu, &mut self.programs)?;
                    shadow.casters = casters.take();
                }
            }
            Step::Clear(color) => targets.scene().clear(*color),
            Step::Mesh(pass) => pass.draw(self, surface, part)?,
            Step::Floor(floor) => floor.draw(self, surface)?,
            Step::Strokes(pen) => pen.draw(self, surface, part)?,
            Step::StartLayer(layer) => targets.layers().start(*layer),
            Step::AddLayer(layer, scissor) => {
                targets.layers().add(&self.gpu, &mut self.programs, *layer, *scissor)?
            }
            Step::ShowLayers(scissor) => {
                targets.layers().show(&self.gpu, &mut self.programs, targets.scene(), *scissor)?
            }
            Step::Resolve => targets.resolve(),
            Step::Marks(overlay) => {
                let lettering = match &mut self.lettering {
                    Some(lettering) => lettering,
                    none => none.insert(Lettering::new(&self.gpu)?),
                };
                lettering.paint(overlay, targets.finished());
            }
        }
        Ok(())
    }
}

pub struct Job {
    tasks: VecDeque<Task>,
    /// Work is counted in triangles.
    total: usize,
    pub remaining: usize,
    little: usize,
    slice: usize,
    /// The work asked of the driver since the last fence.
    unfenced: usize,
    fence: Option<Fence>,
    pub cost: Cost,
}

impl Job {
    pub fn new(frame: &Frame, tile: Region, resources: &mut Resources, targets: &Targets) -> Self {
        let tasks = plan::tasks(frame, tile, resources, targets);
        let total = tasks.iter().map(Task::work).sum();
        let little = LITTLE_WORK * if resources.gpu.is_software() { 1 } else { HARDWARE_SPEEDUP };
        Self {
            tasks: tasks.into(),
            total,
            remaining: total,
            little,
            slice: little,
            unfenced: 0,
            fence: None,
            cost: Cost::default(),
        }
    }

    pub fn share_done(&self) -> f32 {
        1.0 - self.remaining as f32 / self.total as f32
    }

    /// Gets some work done, however near the deadline is. True when the frame is finished.
    pub fn run(
        &mut self,
        resources: &mut Resources,
        targets: &Targets,
        deadline: Option<Instant>,
    ) -> Result<bool, Error> {
        let gpu = resources.gpu.clone();
        let (start, sent_before) = (Instant::now(), gpu.bytes_sent());
        while !self.tasks.is_empty() {
            let has_caught_up = self.run_slice(resources, targets)?;
            let is_due = |deadline| !has_caught_up || Instant::now() >= deadline;
            if self.remaining > self.little && deadline.is_some_and(is_due) {
                break;
            }
        }
        // Software would finish anyway before the window is shown, and this counts its time.
        if gpu.is_software() {
            gpu.finish();
        }
        gpu.check()?;
        self.cost.time += start.elapsed();
        self.cost.bytes_sent += gpu.bytes_sent().wrapping_sub(sent_before);
        self.cost.programs_compiled = resources.programs.compiled;
        Ok(self.tasks.is_empty())
    }

    /// False if the driver is more than a slice behind, and this thread cannot rest until it is not.
    fn run_slice(&mut self, resources: &mut Resources, targets: &Targets) -> Result<bool, Error> {
        let start = Instant::now();
        let Some(mut task) = self.tasks.pop_front() else { return Ok(true) };
        let before = task.work();
        let part = task.take(self.slice);
        let programs = resources.programs.compiled;
        resources.perform(&mut task, part, targets)?;
        if resources.programs.compiled != programs {
            self.cost.compiling += start.elapsed();
        }
        let done = before - task.work();
        self.remaining -= done;
        self.unfenced += done;
        // The driver may be one slice behind, which keeps it busy and keeps the timing true.
        let mut has_caught_up = true;
        if self.unfenced >= self.slice && self.remaining > self.little {
            self.unfenced = 0;
            if let Some(previous) = self.fence.replace(resources.gpu.fence()?) {
                while has_caught_up && !previous.is_reached() {
                    has_caught_up = rest(SLICE_TIME / 100);
                }
            }
        }
        if task.items.is_empty() {
            self.slice = self.little;
        } else {
            let change = SLICE_TIME.div_duration_f64(start.elapsed()).clamp(0.25, 2.0);
            let slice = (self.slice as f64 * change) as usize;
            self.slice = slice.clamp(self.little / MAX_GROWTH, self.little * MAX_GROWTH);
            self.tasks.push_front(task);
        }
        Ok(has_caught_up)
    }
}
