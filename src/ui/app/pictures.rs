//! Pictures that go out of the window: a PNG, a GIF, the clipboard, and the open tab.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui::ColorImage;

use super::App;
use crate::output::{self, Photographer, Reel, Shoot};
use crate::scene::compose::Canvas;
use crate::ui::notices::Tone;
use crate::ui::screenshot::to_picture;

/// A dialog fades for a few frames after it closes.
const FRAMES_FOR_A_CLEAR_VIEW: u32 = 4;
/// How much of a picture is drawn in one frame of the window.
const BUDGET: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Pictures {
    pub shoot: Option<(Shoot, PathBuf)>,
    pub for_clipboard: Option<Reel>,
    /// Where the open tab is to be saved, and in how many frames.
    pub of_tab: Option<(PathBuf, u32)>,
}

impl App {
    fn photographer(&self) -> Result<Photographer> {
        Photographer::new(&self.screen.as_ref().context("there is no OpenGL to draw with")?.gpu)
    }

    pub(super) fn start_shoot(&mut self, ctx: &egui::Context, path: PathBuf) -> Result<()> {
        anyhow::ensure!(self.pictures.shoot.is_none(), "another picture is still being drawn");
        let (scene, time, dark) = (
            self.session.scene().clone(),
            self.session.clock().time,
            ctx.global_style().visuals.dark_mode,
        );
        self.pictures.shoot =
            Some((Shoot::start(self.photographer()?, scene, time, dark, path.clone())?, path));
        Ok(())
    }

    pub(super) fn start_tab_picture(&mut self, path: PathBuf) -> Result<()> {
        anyhow::ensure!(crate::disk::has_extension(&path, "png"), "a tab is saved as a .png file");
        self.pictures.of_tab = Some((path, FRAMES_FOR_A_CLEAR_VIEW));
        Ok(())
    }

    pub(super) fn copy_picture(&mut self, ctx: &egui::Context) -> Result<()> {
        let (scene, dark) = (self.session.scene(), ctx.global_style().visuals.dark_mode);
        let canvas = Canvas::for_picture(scene.picture.size(false), dark);
        let times = vec![self.session.clock().time];
        let reel = Reel::start(self.photographer()?, scene.clone(), times, canvas);
        self.pictures.for_clipboard = Some(reel);
        Ok(())
    }

    fn advance_copy(&mut self, ctx: &egui::Context) -> Result<()> {
        let Some(mut reel) = self.pictures.for_clipboard.take() else { return Ok(()) };
        ctx.request_repaint();
        let Some(picture) = reel.next_by(Instant::now() + BUDGET)? else {
            self.pictures.for_clipboard = Some(reel);
            return Ok(());
        };
        ctx.copy_image(ColorImage::from_rgba_unmultiplied(
            [picture.width() as usize, picture.height() as usize],
            &picture,
        ));
        self.notices.push(
            Tone::Done,
            format!("Copied a picture of {} × {}", picture.width(), picture.height()),
        );
        Ok(())
    }

    pub(super) fn advance_pictures(&mut self, ctx: &egui::Context) {
        self.advance_copy(ctx).unwrap_or_else(|error| self.notices.push(Tone::Error, error));
        if let Some((mut shoot, path)) = self.pictures.shoot.take() {
            ctx.request_repaint();
            match shoot.advance(BUDGET) {
                Ok(is_drawing) if is_drawing || !shoot.is_written() => {
                    self.pictures.shoot = Some((shoot, path))
                }
                drawn => self.notices.report(&path, drawn.and_then(|_| shoot.finish())),
            }
        }
        if let Some((_, frames)) = &mut self.pictures.of_tab {
            ctx.request_repaint();
            *frames -= 1;
        }
        if let Some((path, _)) = self.pictures.of_tab.take_if(|(_, frames)| *frames == 0) {
            let (rect, scale, report) = (
                self.tabs.rect.expand(4.0),
                ctx.pixels_per_point(),
                self.expect_report(ctx, path.clone()),
            );
            ctx.request_screenshot(move |window| {
                report(
                    output::save_png(&to_picture(&window, rect * scale), &path)
                        .map(|()| Vec::new()),
                )
            });
        }
    }
}
