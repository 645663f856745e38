//! Pictures of a scene, made from start to finish on the calling thread.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use image::RgbaImage;

use crate::compose::{Canvas, Composer};
use crate::document::lesson::{Lesson, Script};
use crate::frame::Frame;
use crate::gl::Gpu;
use crate::pipeline::{Pipeline, Snapshot};
use crate::platform::disk;
use crate::render::Renderer;
use crate::scene::Scene;
use crate::scene::reflection::Reflection;
use crate::shape::Purpose;
use crate::texture;

/// Keeps its caches from one picture to the next.
pub struct PictureMaker {
    pub(super) frames: FrameMaker,
    pub(super) renderer: Renderer,
    /// The step whose words go into a sequence of pictures, if its scene asks for them.
    pub(super) script: Option<Script>,
}

/// The part of the work that needs no OpenGL, and so can be done on any thread.
pub(super) struct FrameMaker {
    pipeline: Pipeline,
    composer: Composer,
    pub purpose: Purpose,
    /// From the last frame.
    pub warnings: Vec<String>,
    pub reflections: Vec<Option<Reflection>>,
}

impl FrameMaker {
    pub fn new(purpose: Purpose) -> Self {
        let (pipeline, composer, warnings, reflections) = Default::default();
        Self { pipeline, composer, purpose, warnings, reflections }
    }

    pub fn snapshot(&mut self, scene: &Arc<Scene>, time: f64) -> Snapshot {
        self.pipeline.snapshot(scene, time, self.purpose)
    }

    fn frame(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<Frame> {
        let composition = self.composer.compose(snapshot, canvas, None);
        if let Some(problem) = snapshot.problems.iter().chain(&composition.problems).next() {
            return Err(problem.clone().into());
        }
        self.reflections = composition.reflections();
        self.warnings = composition.warnings;
        Ok(composition.frame)
    }

    /// On the background of a saved picture.
    pub fn frame_to_save(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<Frame> {
        let background = snapshot.scene.picture_background(canvas.dark);
        Ok(Frame { background, ..self.frame(snapshot, canvas)? })
    }
}

impl PictureMaker {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let frames = FrameMaker::new(Purpose::Draw { shaders_pay: !gpu.is_software() });
        Ok(Self { frames, renderer: Renderer::new(gpu)?, script: None })
    }

    /// For pictures of this lesson's present step.
    pub fn in_lesson(self, lesson: Option<&Lesson>) -> Self {
        Self { script: lesson.map(|lesson| lesson.step().script.clone()), ..self }
    }

    pub fn snapshot(&mut self, scene: &Arc<Scene>, time: f64) -> Snapshot {
        self.frames.snapshot(scene, time)
    }

    /// Fails with the first [`Problem`](crate::keys::Problem) that there is.
    pub fn frame(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<Frame> {
        self.frames.frame(snapshot, canvas)
    }

    pub fn draw(&mut self, frame: &Frame) -> Result<RgbaImage> {
        Ok(self.renderer.picture(frame)?)
    }

    pub fn picture(&mut self, snapshot: &Snapshot, canvas: Canvas) -> Result<RgbaImage> {
        let frame = self.frames.frame_to_save(snapshot, canvas)?;
        self.draw(&frame)
    }
}

pub fn save_png(image: &RgbaImage, path: &Path) -> Result<()> {
    Ok(disk::replace(path, |out| out.write_all(&texture::png(image)))?)
}
