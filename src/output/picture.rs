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
    pipeline: Pipeline,
    composer: Composer,
    renderer: Renderer,
    purpose: Purpose,
    /// From the last picture.
    pub warnings: Vec<String>,
}

impl Photographer {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            pipeline: Pipeline::default(),
            composer: Composer::default(),
            renderer: Renderer::new(gpu)?,
            purpose: Purpose::Draw { shaders_pay: !gpu.is_software() },
            warnings: Vec::new(),
        })
    }

    pub fn snapshot(&mut self, scene: &Arc<Scene>, time: f64) -> Snapshot {
        self.pipeline.snapshot(scene, time, self.purpose)
    }

    /// Fails with the first [`Problem`](crate::scene::Problem) that there is.
    pub fn frame(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<Frame> {
        let composition = self.composer.compose(snapshot, canvas, None);
        if let Some(problem) = snapshot.problems.iter().chain(&composition.problems).next() {
            return Err(problem.clone().into());
        }
        self.warnings = composition.warnings;
        Ok(composition.frame)
    }

    pub fn develop(&mut self, frame: &Frame) -> Result<RgbaImage> {
        Ok(self.renderer.picture(frame)?)
    }

    pub fn picture(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<RgbaImage> {
        let background = snapshot.scene.picture_background(canvas.dark);
        let frame = Frame { background, ..self.frame(snapshot, canvas)? };
        self.develop(&frame)
    }
}

pub fn save_png(image: &RgbaImage, path: &Path) -> Result<()> {
    Ok(disk::replace(path, |out| out.write_all(&picture::png(image)))?)
}
