//! The pictures on the gallery's tiles.

use std::collections::HashMap;
use std::task::Poll;

use egui::{ColorImage, TextureHandle, TextureOptions, Ui, vec2};

use crate::compose::Canvas;
use crate::platform::Instant;
use crate::scene::Scene;
use crate::ui::thumbnail::{BUDGET, ThumbnailDrawer};
use crate::ui::viewport::screen::Screen;

pub const SIZE: egui::Vec2 = vec2(150.0, 116.0);
/// Of a picture that is easy to see.
const CLEAR_SHARE: f32 = 0.12;
/// A picture this small shows no more: of an implicit surface's points a side, and of a grid's cells.
const MOST_POINTS: u32 = 48;
const MOST_CELLS: f64 = 10_000.0;

/// A name, and whether the theme is dark.
type Key = (String, bool);

struct Job {
    key: Key,
    /// Those that are still to try.
    views: std::vec::IntoIter<(Scene, f64)>,
    /// With the share of it that stands out.
    best: Option<(ColorImage, f32)>,
    is_drawing: bool,
}

#[derive(Default)]
pub struct Thumbnails {
    job: Option<Job>,
    drawer: ThumbnailDrawer,
    /// `None` for one that could not be drawn.
    drawn: HashMap<Key, Option<TextureHandle>>,
    /// The frame that drawing last went on in, and when it must end there.
    deadline: Option<(u64, Instant)>,
}

impl Thumbnails {
    /// `None` until its turn has come, and where there is no OpenGL. Of several views, it shows
    /// the first that stands out from its background, or else the one that does so most.
    pub fn get(
        &mut self,
        ui: &Ui,
        screen: Option<&Screen>,
        name: &str,
        views: impl Fn() -> Vec<(Scene, f64)>,
    ) -> Option<&TextureHandle> {
        let key = (name.to_owned(), ui.visuals().dark_mode);
        while !self.drawn.contains_key(&key) {
            let (screen, frame) = (screen?, ui.ctx().cumulative_frame_nr());
            ui.ctx().request_repaint();
            self.deadline.take_if(|(then, _)| *then != frame);
            let (_, deadline) = *self.deadline.get_or_insert((frame, Instant::now() + BUDGET));
            if Instant::now() >= deadline {
                return None;
            }
            let job = self.job.take().unwrap_or_else(|| Job {
                key: key.clone(),
                views: views().into_iter(),
                best: None,
                is_drawing: false,
            });
            self.job = self.advance(ui, screen, job, deadline);
        }
        self.drawn[&key].as_ref()
    }

    /// For when the names come to stand for other scenes.
    pub fn forget(&mut self) {
        self.drawn.clear();
        self.job = None;
    }

    /// Gives the job back unless it is finished.
    fn advance(
        &mut self,
        ui: &Ui,
        screen: &Screen,
        mut job: Job,
        deadline: Instant,
    ) -> Option<Job> {
        let most = job.best.as_ref().map_or(-1.0, |best| best.1);
        if job.is_drawing {
            let drawn = self.drawer.draw_until(deadline);
            job.is_drawing = drawn.is_pending();
            if let Poll::Ready(Some(picture)) = drawn {
                let share = share_that_stands_out(&picture);
                job.best = if share > most { Some((picture, share)) } else { job.best };
            }
        } else if let Some((mut scene, time)) = job.views.next().filter(|_| most < CLEAR_SHARE) {
            scene.camera.zoom *= 1.12;
            let size = (glam::vec2(SIZE.x, SIZE.y) * ui.pixels_per_point()).round().as_uvec2();
            let canvas =
                Canvas { size, pixels_per_point: 0.5 * ui.pixels_per_point(), dark: job.key.1 };
            self.drawer.start(screen, scene, time, canvas);
            job.is_drawing = true;
        } else {
            let load =
                |(picture, _)| ui.ctx().load_texture(&job.key.0, picture, TextureOptions::LINEAR);
            let texture = job.best.map(load);
            self.drawn.insert(job.key, texture);
            return None;
        }
        Some(job)
    }
}

/// The same scene, with no more points than a thumbnail can show.
pub fn coarser(mut scene: Scene) -> Scene {
    for object in &mut scene.objects {
        let grid = &mut object.sources.parametric.grid;
        grid.points = grid.points.min(MOST_POINTS);
        let share = (MOST_CELLS / f64::from(grid.rows * grid.columns)).sqrt().min(1.0);
        for count in [&mut grid.rows, &mut grid.columns] {
            *count = (share * f64::from(*count - 1)).ceil() as u32 + 1;
        }
    }
    scene
}

/// Of the pixels. The first is taken for the background.
fn share_that_stands_out(picture: &ColorImage) -> f32 {
    let background = picture.pixels()[0].intensity();
    let clear = picture.pixels().iter().filter(|it| (it.intensity() - background).abs() > 0.2);
    clear.count() as f32 / picture.pixels().len() as f32
}
