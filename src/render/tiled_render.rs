//! Draws a frame into memory, tile by tile, and can stop and go on.

use glam::UVec2;
use image::RgbaImage;

use super::job::Job;
use super::{Renderer, check_size, color};
use crate::frame::{Frame, MAX_PICTURE_SIDE};
use crate::gl::{Blend, Error, Region};
use crate::platform::Instant;

/// A picture that is being drawn. Its renderer must draw nothing else until it is finished.
pub struct TiledRender {
    frame: Frame,
    picture: RgbaImage,
    /// Those that remain, the last first.
    tiles: Vec<Region>,
    running: Option<Job>,
}

impl TiledRender {
    /// The top row is first, and alpha is straight.
    pub fn into_picture(mut self) -> RgbaImage {
        turn_over(&mut self.picture);
        if color::blend_for(self.frame.background) == Blend::Over {
            color::straighten(&mut self.picture);
        }
        self.picture
    }
}

impl Renderer {
    /// Draws a frame to its end.
    pub fn picture(&mut self, frame: &Frame) -> Result<RgbaImage, Error> {
        let (start, sent_before) = (Instant::now(), self.resources.gpu.bytes_sent());
        let mut tiled = self.start_tiles(frame.clone())?;
        self.draw_tiles(&mut tiled, None)?;
        self.cost.time = start.elapsed();
        self.cost.bytes_sent = self.resources.gpu.bytes_sent().wrapping_sub(sent_before);
        Ok(tiled.into_picture())
    }

    pub fn start_tiles(&mut self, frame: Frame) -> Result<TiledRender, Error> {
        let gpu = &self.resources.gpu;
        check_size(frame.size, MAX_PICTURE_SIDE.min(gpu.max_viewport_side()))?;
        // The picture takes over the buffers, so a frame that is half drawn must start again.
        let interrupted = self.running.take().map(|(frame, _)| frame);
        self.waiting = self.waiting.take().or(interrupted);

        let counts = frame.size.map(|side| side.div_ceil(self.tile_side));
        // Even sides keep together the blocks of 2 × 2 pixels that shaders take slopes from.
        let size = ((frame.size + counts - 1) / counts).map(|side| side.next_multiple_of(2));
        gpu.as_guest(|| self.off_screen.fit(gpu, size, &frame))?;
        let tile = |index| {
            let corner = UVec2::new(index % counts.x, index / counts.x) * size;
            Region::new(corner.as_ivec2(), size.as_ivec2()).intersection(Region::whole(frame.size))
        };
        Ok(TiledRender {
            picture: RgbaImage::new(frame.size.x, frame.size.y),
            tiles: (0..counts.element_product()).rev().map(tile).collect(),
            running: None,
            frame,
        })
    }

    /// Draws until about the deadline. True once the picture is finished.
    pub fn draw_tiles(
        &mut self,
        TiledRender { frame, picture, tiles, running }: &mut TiledRender,
        deadline: Option<Instant>,
    ) -> Result<bool, Error> {
        let gpu = self.resources.gpu.clone();
        gpu.as_guest(|| {
            while let Some(&tile) = tiles.last() {
                let job = running.get_or_insert_with(|| {
                    Job::new(frame, tile, &mut self.resources, &self.off_screen)
                });
                if job.run(&mut self.resources, &self.off_screen, deadline)? {
                    self.off_screen.finished().read(picture, tile);
                    self.cost = job.cost;
                    *running = None;
                    tiles.pop();
                }
                if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
            }
            gpu.check()?;
            self.rejection().map_or(Ok(tiles.is_empty()), Err)
        })
    }
}

/// Reverses the rows. `imageops` does it a pixel at a time, which would show in a frame's time.
pub(super) fn turn_over(picture: &mut RgbaImage) {
    let row_bytes = 4 * picture.width() as usize;
    let mut rows = picture.chunks_exact_mut(row_bytes);
    while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
        top.swap_with_slice(bottom);
    }
}
