//! Small pictures of a lesson's steps.

use std::sync::Arc;
use std::task::Poll;

use egui::{TextureHandle, TextureOptions, Ui, Vec2};

use crate::compose::Canvas;
use crate::platform::Instant;
use crate::scene::Scene;
use crate::ui::thumbnail::{BUDGET, ThumbnailDrawer};
use crate::ui::viewport::screen::Screen;

/// More than fit across a screen.
const MOST_KEPT: usize = 64;

#[derive(Clone)]
struct Subject {
    scene: Arc<Scene>,
    time: f64,
    canvas: Canvas,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.scene, &other.scene)
            && (self.time, self.canvas) == (other.time, other.canvas)
    }
}

#[derive(Default)]
pub struct StepThumbnails {
    /// The most recently used is last. `None` for one that could not be drawn.
    drawn: Vec<(Subject, Option<TextureHandle>)>,
    /// The first that was asked for in this frame, and is missing.
    wanted: Option<Subject>,
    drawing: Option<Subject>,
    drawer: ThumbnailDrawer,
    /// The present step, and its last picture, which stands in while its view is being changed.
    of_present: Option<(usize, TextureHandle)>,
}

impl StepThumbnails {
    /// `None` until it has been drawn. `present` is the step's place, if it is the one on screen.
    pub(super) fn get(
        &mut self,
        ui: &Ui,
        (scene, time): (Arc<Scene>, f64),
        size: Vec2,
        present: Option<usize>,
    ) -> Option<TextureHandle> {
        // At twice the size, so that the lines of a wireframe do not fill it.
        let scale = 2.0 * ui.pixels_per_point();
        let size = (glam::vec2(size.x, size.y) * scale).round().as_uvec2();
        let (pixels_per_point, dark) = (0.3 * scale, ui.visuals().dark_mode);
        let subject = Subject { scene, time, canvas: Canvas { size, pixels_per_point, dark } };
        let Some(found) = self.drawn.iter().position(|(drawn, _)| *drawn == subject) else {
            self.wanted.get_or_insert(subject);
            return self.of_present.clone().filter(|last| Some(last.0) == present).map(|it| it.1);
        };
        self.drawn[found..].rotate_left(1);
        let texture = self.drawn.last()?.1.clone();
        if let Some(place) = present {
            self.of_present = texture.clone().map(|texture| (place, texture));
        }
        texture
    }

    /// Draws a little of what has been asked for.
    pub(super) fn advance(&mut self, ui: &Ui, screen: &Screen) {
        // During a drag, the view itself needs the time.
        let wanted = self.wanted.take().filter(|_| !ui.input(|input| input.pointer.any_down()));
        if let Some(subject) = wanted.filter(|_| self.drawing.is_none()) {
            self.drawer.start(screen, Scene::clone(&subject.scene), subject.time, subject.canvas);
            self.drawing = Some(subject);
        }
        let Some(subject) = self.drawing.take() else { return };
        ui.ctx().request_repaint();
        let Poll::Ready(image) = self.drawer.draw_until(Instant::now() + BUDGET) else {
            return self.drawing = Some(subject);
        };
        let texture = image.map(|it| ui.ctx().load_texture("step", it, TextureOptions::LINEAR));
        self.drawn.push((subject, texture));
        self.drawn.drain(..self.drawn.len().saturating_sub(MOST_KEPT));
    }
}
