//! Draws a small picture of a scene, a little in each frame. Its meshes are built on another thread.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use egui::ColorImage;

use super::viewport::screen::Screen;
use crate::compose::Canvas;
use crate::output::{FrameSequence, PictureMaker};
use crate::platform::Instant;
use crate::scene::Scene;

/// For all the thumbnails of one panel, in one frame.
pub const BUDGET: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct ThumbnailDrawer {
    /// The last one is kept for its compiled programs.
    sequence: Option<FrameSequence>,
}

impl ThumbnailDrawer {
    pub fn start(&mut self, screen: &Screen, mut scene: Scene, time: f64, canvas: Canvas) {
        (scene.view.shown, scene.picture.words) = (false, false);
        let reused = self.sequence.take().map(FrameSequence::into_picture_maker);
        let maker = reused.or_else(|| PictureMaker::new(&screen.gpu).ok());
        self.sequence =
            maker.map(|it| FrameSequence::start(it, Arc::new(scene), vec![time], canvas));
    }

    /// `None` if it cannot be drawn.
    pub fn draw_until(&mut self, deadline: Instant) -> Poll<Option<ColorImage>> {
        match self.sequence.as_mut().map(|sequence| sequence.next_by(deadline)) {
            Some(Ok(None)) => Poll::Pending,
            Some(Ok(Some(picture))) => {
                let size = [picture.width(), picture.height()].map(|side| side as usize);
                Poll::Ready(Some(ColorImage::from_rgba_unmultiplied(size, &picture)))
            }
            _ => Poll::Ready(None),
        }
    }
}
