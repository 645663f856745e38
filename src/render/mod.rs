//! Draws a [`Frame`] into a target of its own, so that the window, pictures and tests share one path.

mod attributes;
mod capture;
mod color;
mod edge_width;
mod fill;
mod ground;
mod identity;
mod job;
mod layers;
mod marks;
mod own_shaders;
mod pass;
mod plan;
mod programs;
mod resources;
mod shadow;
mod small_primitive_culling;
mod source;
mod store;
mod stream;
mod strokes;
mod targets;
#[cfg(test)]
mod tests;
mod tiled_render;
mod trial;
mod view_steps;

use std::time::Duration;

use glam::UVec2;

use self::identity::Fingerprint;
use self::job::Job;
use self::programs::{Shader, Variant};
use self::resources::Resources;
use crate::frame::{Frame, Pin, SurfaceProgram};
use crate::gl::{Blend, Error, Gpu, Program, Region, State, Target};
use crate::platform::Instant;
use targets::Targets;

pub use attributes::attribute_locations;
pub use tiled_render::TiledRender;
pub use trial::{run_trial, run_trials_on};

/// Larger pictures are drawn in tiles, which bounds the memory for depth and samples.
const TILE_SIDE: u32 = 2048;

/// A waiting frame displaces the running one if what remains of that is this many times the work.
const DISPLACING_RATIO: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DrawState {
    /// The newest frame is the kept picture.
    Done,
    /// The share of the running frame that is drawn.
    Drawing(f32),
}

/// What a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// On the calling thread. A graphics card may finish a small frame later.
    pub time: Duration,
    /// The part of that in which programs were compiled and first used.
    pub compiling: Duration,
    pub bytes_sent: usize,
    /// By this frame and all before it.
    pub programs_compiled: usize,
}

pub struct Renderer {
    resources: Resources,
    copy: Program,
    waiting: Option<Frame>,
    running: Option<(Frame, Job)>,
    kept: Option<Kept>,
    back: Targets,
    /// For [`Renderer::picture`], which leaves the window's picture alone.
    off_screen: Targets,
    tile_side: u32,
    cost: Cost,
}

/// The last finished picture.
struct Kept {
    target: Target,
    fingerprint: Fingerprint,
    blend: Blend,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            resources: gpu.as_guest(|| Resources::new(gpu))?,
            copy: Variant::of(Shader::Copy).compile(gpu)?,
            waiting: None,
            running: None,
            kept: None,
            back: Targets::default(),
            off_screen: Targets::default(),
            tile_side: TILE_SIDE.min(gpu.max_side()),
            cost: Cost::default(),
        })
    }

    /// Asks for a frame, in place of any that is waiting. One with no pixels is ignored.
    pub fn submit(&mut self, frame: Frame) {
        self.waiting = None;
        if self.kept.as_ref().is_some_and(|kept| kept.fingerprint == Fingerprint::of(&frame)) {
            self.running = None;
        } else if frame.size.min_element() > 0
            && self.running.as_ref().is_none_or(|(running, _)| *running != frame)
        {
            self.waiting = Some(frame);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_none()
    }

    /// Draws for about `budget`. A frame that fails is dropped, and the kept picture stays.
    pub fn advance(&mut self, budget: Duration) -> Result<DrawState, Error> {
        if self.is_idle() {
            return Ok(DrawState::Done);
        }
        let deadline = Instant::now().checked_add(budget);
        self.resources.gpu.clone().as_guest(|| {
            while let Some((frame, mut job)) = self.next_job()? {
                if !job.run(&mut self.resources, &self.back, deadline)? {
                    let share = job.share_done();
                    self.running = Some((frame, job));
                    return Ok(DrawState::Drawing(share));
                }
                self.keep(&frame, job.cost);
            }
            Ok(DrawState::Done)
        })
    }

    fn next_job(&mut self) -> Result<Option<(Frame, Job)>, Error> {
        let waiting_work = self.waiting.as_ref().map(plan::work);
        let running = self.running.take().filter(|(_, job)| {
            waiting_work.is_none_or(|work| job.remaining <= DISPLACING_RATIO * work)
        });
        if running.is_some() {
            return Ok(running);
        }
        let Some(frame) = self.waiting.take() else { return Ok(None) };
        let gpu = &self.resources.gpu;
        check_size(frame.size, gpu.max_side().min(gpu.max_viewport_side()))?;
        self.back.fit(gpu, frame.size, &frame)?;
        let job = Job::new(&frame, Region::whole(frame.size), &mut self.resources, &self.back);
        Ok(Some((frame, job)))
    }

    fn keep(&mut self, frame: &Frame, cost: Cost) {
        let previous = self.kept.take().map(|kept| kept.target);
        self.kept = self.back.exchange(previous).map(|target| Kept {
            target,
            fingerprint: Fingerprint::of(frame),
            blend: color::blend_for(frame.background),
        });
        self.cost = cost;
    }

    /// Stretches the last finished picture over `viewport`, within the current scissor.
    /// The viewport is x, y from the bottom, width and height, in pixels.
    pub fn present(&self, viewport: [i32; 4], target: Option<glow::Framebuffer>) {
        let (gpu, viewport) = (&self.resources.gpu, Region::from(viewport));
        let Some(kept) = self.kept.as_ref().filter(|_| !viewport.is_empty()) else {
            return;
        };
        let state =
            State { viewport, scissor: gpu.scissor(), blend: kept.blend, ..State::default() };
        gpu.as_guest(|| gpu.filter(&kept.target, &self.copy, &[], target, state));
    }

    /// Why an object of the last frame was drawn without its own shaders, though they passed their
    /// trial, which may have run on another graphics card.
    pub fn rejection(&self) -> Option<Error> {
        self.resources.programs.rejection().cloned()
    }

    /// Of the last finished frame or picture.
    pub fn last_draw(&self) -> Cost {
        self.cost
    }

    /// What the vertex shader makes of each vertex, in model space. `None` has no value.
    pub fn read_back(&mut self, program: &SurfaceProgram) -> Result<Vec<Option<Pin>>, Error> {
        let Resources { gpu, programs, .. } = &mut self.resources;
        gpu.as_guest(|| capture::vertices(gpu, programs, program))
    }
}

fn check_size(size: UVec2, limit: u32) -> Result<(), Error> {
    if size.min_element() == 0 || size.max_element() > limit {
        return Err(Error::Size { width: size.x, height: size.y, limit });
    }
    Ok(())
}
