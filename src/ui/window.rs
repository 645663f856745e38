//! Opens the window on a desktop, and explains why it could not be.

use std::panic;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};

use super::{App, Preferences, Screenshot};
use crate::document::{Clock, Document};
use crate::gl::{self, Gpu};
use crate::pipeline::shaders::quarantine;
use crate::platform::{folders, guarded};

pub struct Launch {
    pub document: Document,
    pub clock: Clock,
    pub is_embedded: bool,
    pub screenshot: Option<PathBuf>,
    /// A folder or a zip file to check.
    pub class: Option<PathBuf>,
}

/// Until it has, a panic is how winit and glutin say that the system lacks something.
static HAS_OPENED: AtomicBool = AtomicBool::new(false);

const LIBRARIES: &str = if cfg!(target_os = "linux") {
    "Install what it needs: `apt install libxkbcommon-x11-0 libxcursor1 libxi6 libgl1`"
} else {
    "Install the current driver for your graphics card"
};

/// Opens the window, and returns when it has closed.
pub fn run(launch: Launch) -> Result<()> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id("chalkmesh")
            .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?)
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([360.0, 400.0]),
        // Dithering would change the exact pixel values of the unlit shadings, and costs time.
        dithering: false,
        #[cfg(target_os = "linux")]
        event_loop_builder: Some(Box::new(prefer_x11)),
        ..Default::default()
    };
    let screenshot = launch.screenshot.map(Screenshot::new).transpose()?;
    folders::of_running_shaders()
        .filter(|_| screenshot.is_none())
        .inspect(|it| quarantine::start(it));
    let taker = screenshot.clone();
    let create = |creation: &eframe::CreationContext| {
        HAS_OPENED.store(true, Ordering::Relaxed);
        let gpu = Gpu::new(creation.gl.clone().ok_or("there is no OpenGL context")?)?;
        let mut app =
            App::new(&creation.egui_ctx, launch.document, launch.clock, Preferences::load());
        app.embed(launch.is_embedded);
        app.draw_with(&gpu)?;
        launch.class.into_iter().for_each(|path| app.open_class(&creation.egui_ctx, vec![path]));
        folders::of_answers()
            .filter(|_| taker.is_none())
            .into_iter()
            .for_each(|it| app.keep_answers_in(it));
        match (taker, folders::of_unsaved_work()) {
            (None, Some(folder)) => app.keep_unsaved_work_in(&creation.egui_ctx, folder),
            (taker, _) => app.take_screenshot(taker),
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_report(panic);
        }
    }));
    guarded(|| eframe::run_native("Chalkmesh", options, Box::new(create)))
        .map_err(explain_panic)?
        .map_err(explain)?;
    screenshot.map_or(Ok(()), Screenshot::save)
}

/// winit takes no dropped files from Wayland, but does from XWayland.
#[cfg(target_os = "linux")]
fn prefer_x11(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::x11::EventLoopBuilderExtX11;
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        builder.with_x11();
    }
}

fn explain_panic(cause: anyhow::Error) -> anyhow::Error {
    if HAS_OPENED.load(Ordering::Relaxed) {
        anyhow!("a fault in Chalkmesh closed the window ({cause})")
    } else {
        anyhow!("the window could not be opened ({cause}). {LIBRARIES}")
    }
}

fn explain(error: eframe::Error) -> anyhow::Error {
    match error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => anyhow!(
            "there is no display to open the window on, or no library to reach it. Start \
             Chalkmesh from a desktop, or use `chalkmesh render`, which needs none"
        ),
        eframe::Error::AppCreation(cause) => anyhow!(cause),
        eframe::Error::NoGlutinConfigs(_, cause) => {
            gl::Error::Missing(format!("no driver offers it for a window: {cause}")).into()
        }
        other => gl::Error::Missing(other.to_string()).into(),
    }
}
