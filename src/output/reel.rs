//! Pictures of a scene at some times. Another thread makes their meshes, and the calling one draws
//! them a little at a time.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use anyhow::{Result, bail};
use image::RgbaImage;

use super::Photographer;
use crate::frame::Frame;
use crate::render::{Exposure, Renderer};
use crate::scene::Scene;
use crate::scene::compose::Canvas;

pub struct Reel {
    renderer: Renderer,
    /// Each with its warnings.
    frames: Receiver<Result<(Frame, Vec<String>)>>,
    exposure: Option<Exposure>,
    /// From the last picture.
    pub warnings: Vec<String>,
}

impl Reel {
    pub fn start(
        Photographer { mut set, renderer }: Photographer,
        scene: Arc<Scene>,
        times: Vec<f64>,
        canvas: Canvas,
    ) -> Self {
        let (sender, frames) = mpsc::sync_channel(0);
        thread::spawn(move || {
            times.into_iter().try_for_each(|time| {
                let snapshot = set.snapshot(&scene, time);
                let frame = set.frame_to_save(&snapshot, canvas);
                sender.send(frame.map(|frame| (frame, set.warnings.clone()))).ok()
            })
        });
        Self { renderer, frames, exposure: None, warnings: Vec::new() }
    }

    /// The next picture, if it can be finished by about the deadline.
    pub fn next_by(&mut self, deadline: Instant) -> Result<Option<RgbaImage>> {
        let mut exposure = match self.exposure.take() {
            Some(exposure) => exposure,
            None => {
                let patience = deadline.saturating_duration_since(Instant::now());
                let (frame, warnings) = match self.frames.recv_timeout(patience) {
                    Ok(composed) => composed?,
                    Err(RecvTimeoutError::Timeout) => return Ok(None),
                    Err(RecvTimeoutError::Disconnected) => bail!("the picture could not be made"),
                };
                self.warnings = warnings;
                self.renderer.start_exposure(frame)?
            }
        };
        if self.renderer.expose(&mut exposure, Some(deadline))? {
            return Ok(Some(exposure.into_picture()));
        }
        self.exposure = Some(exposure);
        Ok(None)
    }
}
