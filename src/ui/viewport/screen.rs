//! The window's renderer, and the paint callback that puts its picture on the screen.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use crate::frame::Frame;
use crate::gl::{self, Gpu};
use crate::render::{Cost, DrawState, Renderer};

/// How much of a slow draw is done in one frame of the window.
const BUDGET: Duration = Duration::from_millis(25);

#[derive(Clone, Default)]
pub struct Status {
    /// How much of a slow draw is done.
    pub drawing: Option<f32>,
    pub error: Option<String>,
    pub cost: Option<Cost>,
}

struct Drawing {
    renderer: Renderer,
    status: Status,
}

thread_local! {
    // A paint callback must be `Send`, and OpenGL objects belong to one thread.
    static DRAWING: RefCell<Option<Drawing>> = const { RefCell::new(None) };
}

/// Owns this thread's renderer, and frees it when dropped.
pub struct Screen {
    pub gpu: Gpu,
}

impl Screen {
    pub fn new(gpu: &Gpu) -> Result<Self, gl::Error> {
        DRAWING.set(Some(Drawing { renderer: Renderer::new(gpu)?, status: Status::default() }));
        Ok(Self { gpu: gpu.clone() })
    }

    pub fn status(&self) -> Status {
        DRAWING
            .with_borrow(|drawing| drawing.as_ref().map(|drawing| drawing.status.clone()))
            .unwrap_or_default()
    }

    /// The last frame that was asked for has been drawn, or has failed.
    pub fn is_up_to_date(&self) -> bool {
        self.with_renderer(|renderer| renderer.is_idle()).unwrap_or(true)
    }

    pub fn with_renderer<T>(&self, job: impl FnOnce(&mut Renderer) -> T) -> Option<T> {
        DRAWING
            .with_borrow_mut(|drawing| drawing.as_mut().map(|drawing| job(&mut drawing.renderer)))
    }

    pub fn paint(&self, ui: &egui::Ui, rect: egui::Rect, frame: Frame) {
        self.with_renderer(|renderer| renderer.submit(frame));
        let ctx = ui.ctx().clone();
        let callback = egui_glow::CallbackFn::new(move |info, painter| {
            DRAWING.with_borrow_mut(|drawing| {
                let Some(drawing) = drawing else { return };
                if drawing.advance() {
                    ctx.request_repaint();
                }
                let place = info.viewport_in_pixels();
                let viewport =
                    [place.left_px, place.from_bottom_px, place.width_px, place.height_px];
                drawing.renderer.present(viewport, painter.intermediate_fbo());
            });
        });
        ui.painter().add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }
}

impl Drawing {
    /// True if there is more to draw, or news for the panels to show.
    fn advance(&mut self) -> bool {
        let progress = self.renderer.advance(BUDGET);
        let status = Status {
            drawing: match progress {
                Ok(DrawState::Drawing(share)) => Some(share),
                _ => None,
            },
            error: progress.err().or(self.renderer.rejection()).map(|error| error.to_string()),
            cost: Some(self.renderer.last_draw()),
        };
        let before = std::mem::replace(&mut self.status, status);
        let time = |status: &Status| status.cost.as_ref().map(|cost| cost.time);
        self.status.drawing.is_some()
            || before.drawing.is_some()
            || before.error != self.status.error
            || time(&before) != time(&self.status)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        DRAWING.set(None);
    }
}
