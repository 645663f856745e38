//! Pictures of a scene, made from start to finish on the calling thread.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use image::RgbaImage;

use crate::frame::Frame;
use crate::gl::Gpu;
use crate::render::Renderer;
use crate::scene::Scene;
use crate::scene::compose::{Canvas, Composer};
use crate::scene::pipeline::{Pipeline, Purpose, Snapshot};
use crate::{disk, picture};

/// Keeps its caches from one picture to the next.
pub struct Photographer {
    pub(super) set: Set,
    pub(super) renderer: Renderer,
}

/// The part of the work that needs no OpenGL, and so can be done on any thread.
pub(super) struct Set {
    pipeline: Pipeline,
    composer: Composer,
    purpose: Purpose,
    /// From the last frame.
    pub warnings: Vec<String>,
}

impl Set {
    pub fn snapshot(&mut self, scene: &Arc<Scene>, time: f64) -> Snapshot {
        self.pipeline.snapshot(scene, time, self.purpose)
    }

    fn frame(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<Frame> {
        let composition = self.composer.compose(snapshot, canvas, None);
        if let Some(problem) = snapshot.problems.iter().chain(&composition.problems).next() {
            return Err(problem.clone().into());
        }
        self.warnings = composition.warnings;
        Ok(composition.frame)
    }

    /// On the background of a saved picture.
    pub fn frame_to_save(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<Frame> {
        let background = snapshot.scene.picture_background(canvas.dark);
        Ok(Frame { background, ..self.frame(snapshot, canvas)? })
    }
}

impl Photographer {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let set = Set {
            pipeline: Pipeline::default(),
            composer: Composer::default(),
            purpose: Purpose::Draw { shaders_pay: !gpu.is_software() },
            warnings: Vec::new(),
        };
        Ok(Self { set, renderer: Renderer::new(gpu)? })
    }

    pub fn snapshot(&mut self, scene: &Arc<Scene>, time: f64) -> Snapshot {
        self.set.snapshot(scene, time)
    }

    /// Fails with the first [`Problem`](crate::scene::Problem) that there is.
    pub fn frame(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<Frame> {
        self.set.frame(snapshot, canvas)
    }

    pub fn develop(&mut self, frame: &Frame) -> Result<RgbaImage> {
        Ok(self.renderer.picture(frame)?)
    }

    pub fn picture(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<RgbaImage> {
        let frame = self.set.frame_to_save(snapshot, canvas)?;
        self.develop(&frame)
    }
}

pub fn save_png(image: &RgbaImage, path: &Path) -> Result<()> {
    Ok(disk::replace(path, |out| out.write_all(&picture::png(image)))?)
}
