//! The 3D view: the mouse moves its camera, and it shows the engine's latest frame.

mod badges;
mod control_net;
pub mod flight;
mod handles;
mod lit_point;
mod pointer;
pub mod screen;

use egui::{PointerButton, Rect, Response, Ui};
use glam::Vec2;

use super::app::engine::Engine;
use crate::compose::{Canvas, Lens};
use crate::frame::Frame;
use crate::keys::{Patch, Setting, Stored, patch};
use crate::scene::Scene;
use crate::scene::settings::{Camera, Light};
use screen::Screen;

pub use badges::fault_badges;
pub use control_net::{choose_point, move_point};
pub use lit_point::set_lit_point;
pub use pointer::{Pointer, paint_hovered, paint_part};

const DEGREES_PER_POINT: f64 = 0.4;
/// Points of scrolling that zoom by a factor of e.
const SCROLL_PER_E: f32 = 400.0;
const SECONDS_TO_BE_STILL: f64 = 0.2;
/// Past this many, a second, smoother drawing in software would keep the next one waiting.
const MOST_TRIANGLES_TO_SMOOTH: usize = 300_000;

pub fn canvas(ui: &Ui, rect: Rect) -> Canvas {
    let pixels_per_point = ui.pixels_per_point();
    let pixels = |edge: f32| (edge * pixels_per_point).round();
    let width = pixels(rect.right()) - pixels(rect.left());
    let height = pixels(rect.bottom()) - pixels(rect.top());
    let size = Vec2::new(width, height).as_uvec2();
    Canvas { size, pixels_per_point, dark: ui.visuals().dark_mode }
}

/// What this frame's mouse, trackpad and fingers do to the camera or the light.
pub fn gestures(ui: &Ui, response: &Response, scene: &Scene, lens: &Lens) -> Patch {
    let as_vec2 = |delta: egui::Vec2| Vec2::new(delta.x, delta.y);
    let (modifiers, scroll, pinch) =
        ui.input(|input| (input.modifiers, as_vec2(input.smooth_scroll_delta), input.zoom_delta()));
    let (camera, drag) = (&scene.camera, as_vec2(response.drag_delta()));
    let turned = |keys: [&'static Setting; 2], yaw: f64, pitch: f64, by: Vec2| {
        let by = by.as_dvec2() * DEGREES_PER_POINT;
        let tenths = |degrees: f64| (degrees * 10.0).round() / 10.0;
        let yaw = tenths((yaw + by.x + 180.0).rem_euclid(360.0) - 180.0);
        [patch(keys[0], yaw), patch(keys[1], tenths(pitch - by.y).clamp(-90.0, 90.0))].concat()
    };
    let panned = |by: Vec2| patch(Camera::PAN, (camera.pan - lens.slide(by)).to_value());
    let (is_scrolled, zoom) =
        (response.hovered() && scroll != Vec2::ZERO, pinch * (scroll.y / SCROLL_PER_E).exp());
    let zoomed = |by: f32| patch(Camera::ZOOM, (camera.zoom * f64::from(by)).clamp(0.05, 1000.0));
    if let Some(fingers) = ui.ctx().multi_touch().filter(|it| response.rect.contains(it.start_pos))
    {
        [panned(as_vec2(fingers.translation_delta)), zoomed(fingers.zoom_delta)].concat()
    } else if drag != Vec2::ZERO {
        if modifiers.shift || !response.dragged_by(PointerButton::Primary) {
            panned(drag)
        } else if modifiers.alt {
            turned([Light::YAW, Light::PITCH], scene.light.yaw, scene.light.pitch, drag)
        } else {
            turned([Camera::YAW, Camera::PITCH], camera.yaw, camera.pitch, -drag)
        }
    } else if is_scrolled && (modifiers.shift || scroll.x.abs() > scroll.y.abs()) {
        panned(scroll)
    } else if response.hovered() && zoom != 1.0 {
        zoomed(zoom)
    } else {
        Patch::new()
    }
}

#[derive(Default)]
pub struct Viewport {
    /// The last frame as it was composed, and when it first was.
    latest: Option<(Frame, f64)>,
    /// A smoother drawing of it is still to come.
    pub is_rough: bool,
    /// In the last frame: whether the newest picture was coarse, and whether the one on screen was.
    was_coarse: bool,
    showed_coarse: bool,
}

impl Viewport {
    pub fn paint(&mut self, ui: &Ui, rect: Rect, engine: &Engine, screen: &Screen) {
        let Some(shown) = &engine.shown else { return };
        let (mut frame, now) = (shown.composition.frame.clone(), ui.input(|input| input.time));
        // The clock waits for a slow draw, which is not the same as standing still.
        let is_waiting = self.is_rough && screen.status().drawing.is_some();
        let since = match &self.latest {
            Some((latest, since)) if *latest == frame && !is_waiting => *since,
            _ => self.latest.insert((frame.clone(), now)).1,
        };
        // In software, multisampling triples the cost of a frame.
        self.is_rough = false;
        if screen.gpu.is_software() && frame.samples > 1 {
            let draws = frame.views.iter().flat_map(|view| &view.draws);
            let fills = draws.filter_map(|draw| draw.fill.as_ref());
            let is_huge =
                fills.map(|fill| fill.range.len() / 3).sum::<usize>() > MOST_TRIANGLES_TO_SMOOTH;
            self.is_rough = !is_huge && now < since + SECONDS_TO_BE_STILL;
            if self.is_rough {
                ui.ctx()
                    .request_repaint_after_secs((since + SECONDS_TO_BE_STILL - now) as f32 + 0.02);
            }
            if is_huge || self.is_rough {
                frame.samples = 1;
            }
        }
        screen.paint(ui, rect, frame);
    }

    /// A coarse picture stays on the screen until the exact one has been drawn.
    pub fn say_if_coarse(&mut self, ui: &mut Ui, over: Rect, is_coarse: bool, is_drawing: bool) {
        let was_coarse = std::mem::replace(&mut self.was_coarse, is_coarse);
        self.showed_coarse = is_coarse || was_coarse || self.showed_coarse && is_drawing;
        if was_coarse != is_coarse {
            ui.ctx().request_repaint();
        }
        if self.showed_coarse {
            badges::coarse_note(ui, over);
        }
    }
}

/// A thin bar along the viewport's foot, with a word for what is taking time.
pub fn progress(ui: &Ui, rect: Rect, what: &str, share: f32) {
    let corner = rect.left_bottom() - egui::vec2(0.0, 4.0);
    let bar = Rect::from_min_size(corner, egui::vec2(rect.width() * share, 4.0));
    ui.painter().rect_filled(bar, 0.0, super::widgets::theme::accents(ui.visuals()).blue);
    let (at, font) =
        (rect.right_bottom() - egui::vec2(10.0, 10.0), egui::FontId::proportional(13.0));
    ui.painter().text(at, egui::Align2::RIGHT_BOTTOM, what, font, ui.visuals().text_color());
}
