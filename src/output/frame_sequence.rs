//! Pictures of a scene at some times. Another thread makes their meshes, and the calling one draws
//! them a little at a time.

use std::sync::Arc;

use anyhow::Result;
use image::RgbaImage;

use super::PictureMaker;
use super::picture::FrameMaker;
use super::slide::{Division, Slide};
use crate::compose::Canvas;
use crate::frame::Frame;
use crate::platform::{Instant, Producer};
use crate::render::{Renderer, TiledRender};
use crate::scene::Scene;
use crate::shape::Purpose;

/// What one picture is drawn from.
struct Made {
    mesh: Frame,
    words: Option<Frame>,
    warnings: Vec<String>,
}

pub struct FrameSequence {
    renderer: Renderer,
    purpose: Purpose,
    frames: Producer<Result<Made>>,
    tiled: Option<TiledRender>,
    division: Option<Division>,
    /// The latest words, and their picture.
    words: Option<(Frame, RgbaImage)>,
    /// From the last picture.
    pub warnings: Vec<String>,
}

impl FrameSequence {
    pub fn start(
        PictureMaker { frames: mut maker, renderer, script }: PictureMaker,
        scene: Arc<Scene>,
        times: Vec<f64>,
        canvas: Canvas,
    ) -> Self {
        let asked = scene.picture.words.then(|| Slide::new(script, canvas.size));
        let left_out = asked.as_ref().and_then(|slide| slide.as_ref().err()).cloned();
        let mut slide = asked.and_then(Result::ok);
        let (purpose, division) = (maker.purpose, slide.as_ref().map(|slide| slide.division));
        let canvas = division.map_or(canvas, |it| Canvas::for_picture(it.mesh, canvas.dark));
        let frames = Producer::start(times.into_iter().map(move |time| {
            let snapshot = maker.snapshot(&scene, time);
            let mesh = maker.frame_to_save(&snapshot, canvas)?;
            let words =
                slide.as_mut().map(|slide| slide.frame(&snapshot, &mesh, &maker.reflections));
            let mut warnings = maker.warnings.clone();
            warnings.extend(slide.as_ref().map_or(left_out.clone(), Slide::warning));
            Ok(Made { mesh, words, warnings })
        }));
        Self { renderer, purpose, frames, tiled: None, division, words: None, warnings: Vec::new() }
    }

    /// For another sequence, which then has no shaders to compile.
    pub fn into_picture_maker(self) -> PictureMaker {
        let frames = FrameMaker::new(self.purpose);
        PictureMaker { frames, renderer: self.renderer, script: None }
    }

    /// The next picture, if it can be finished by about the deadline.
    pub fn next_by(&mut self, deadline: Instant) -> Result<Option<RgbaImage>> {
        let mut tiled = match self.tiled.take() {
            Some(tiled) => tiled,
            None => {
                let Some(made) = self.frames.next_by(deadline)? else { return Ok(None) };
                let Made { mesh, words, warnings } = made?;
                self.warnings = warnings;
                let drawn = self.words.as_ref().map(|(frame, _)| frame);
                if let Some(frame) = words.filter(|frame| Some(frame) != drawn) {
                    let picture = self.renderer.picture(&frame)?;
                    self.words = Some((frame, picture));
                }
                self.renderer.start_tiles(mesh)?
            }
        };
        if self.renderer.draw_tiles(&mut tiled, Some(deadline))? {
            let mesh = tiled.into_picture();
            return Ok(Some(match self.division.zip(self.words.as_ref()) {
                Some((division, (_, words))) => division.join(words, &mesh),
                None => mesh,
            }));
        }
        self.tiled = Some(tiled);
        Ok(None)
    }
}
