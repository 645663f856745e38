//! The window: a thin shell that shows a session, and turns input into actions.

mod app;
mod autosave;
mod card;
mod commands;
mod controls;
mod editor;
mod engine;
mod file_dialog;
mod findings;
mod focus;
mod gallery;
mod help;
mod lesson;
mod menu;
mod notices;
mod preferences;
mod presenter;
mod screen;
mod screenshot;
mod statistics;
mod tabs;
mod theme;
mod thumbnails;
mod timeline;
mod viewport;
mod watcher;
mod widgets;
mod worker;

use std::path::PathBuf;

use anyhow::{Result, anyhow};

pub use app::App;
pub use preferences::Preferences;

use crate::gl::Gpu;
use crate::scene::{Clock, Document};
use screenshot::Screenshot;

pub struct Launch {
    pub document: Document,
    pub clock: Clock,
    pub screenshot: Option<PathBuf>,
}

/// Opens the window, and returns when it has closed.
pub fn run(launch: Launch) -> Result<()> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id("chalkmesh")
            .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?)
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([800.0, 500.0]),
        // Dithering would change the exact pixel values of the unlit shadings, and costs time.
        dithering: false,
        ..Default::default()
    };
    let screenshot = launch.screenshot.map(Screenshot::new).transpose()?;
    let taker = screenshot.clone();
    let create = |creation: &eframe::CreationContext| {
        let gpu = Gpu::new(creation.gl.clone().ok_or("there is no OpenGL context")?)?;
        let mut app =
            App::new(&creation.egui_ctx, launch.document, launch.clock, Preferences::load());
        app.draw_with(&gpu)?;
        match (taker, dirs::data_dir()) {
            (None, Some(folder)) => {
                app.keep_unsaved_work_in(&creation.egui_ctx, folder.join("chalkmesh/unsaved"))
            }
            (taker, _) => app.take_screenshot(taker),
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Chalkmesh", options, Box::new(create)).map_err(explain)?;
    screenshot.map_or(Ok(()), Screenshot::save)
}

fn explain(error: eframe::Error) -> anyhow::Error {
    match error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => anyhow!(
            "there is no display to open the window on. Start Chalkmesh from a desktop, or use \
             `chalkmesh render`, which needs none"
        ),
        other => {
            anyhow!("the window needs OpenGL 3.3; install your graphics driver, or Mesa ({other})")
        }
    }
}
