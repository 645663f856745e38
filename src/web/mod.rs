//! The browser's shell. `web/` has the page that loads it, and `window.chalkmesh`.

mod address_bar;
mod queries;
mod rehearsal;
mod shell;

use std::cell::RefMut;
use std::path::PathBuf;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use crate::document::{Action, link};
use crate::platform::browser::{host, storage};
use crate::platform::folders;
use crate::ui::App;
use shell::Shell;

/// The page rejects with this message.
fn refusal(cause: impl std::fmt::Display) -> JsError {
    JsError::new(&folders::as_shown(&format!("{cause:#}")))
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| host::crashed(&panic.to_string())));
}

/// Gives back a file that was kept on an earlier visit. `written` is in milliseconds since 1970.
#[wasm_bindgen]
pub fn restore(path: String, bytes: Vec<u8>, written: f64) {
    storage::restore(path.into(), bytes.into(), Duration::from_millis(written as u64));
}

/// Whether a link is a built-in as it comes, or work of the user's own, and so needs no rehearsal.
#[wasm_bindgen(js_name = isTrusted)]
pub fn is_trusted(address: &str) -> bool {
    link::is_built_in(address) || address_bar::kept(address).is_some()
}

#[wasm_bindgen(js_name = isReadInClass)]
pub fn is_read_in_class(path: &str) -> bool {
    App::reads_in_a_class(path.as_ref())
}

#[wasm_bindgen]
pub struct Program(eframe::WebRunner);

#[wasm_bindgen]
impl Program {
    /// With the default scene. `is_bare` says that the page has no link, and so may offer a draft.
    pub async fn start(canvas: web_sys::HtmlCanvasElement, is_bare: bool) -> Result<Self, JsValue> {
        let runner = eframe::WebRunner::new();
        let eframe_hook = std::panic::take_hook();
        report_panics();
        let own_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            own_hook(panic);
            eframe_hook(panic);
        }));
        let options = eframe::WebOptions {
            webgl_context_option: eframe::WebGlContextOption::WebGl2,
            // Dithering would change the exact pixel values of the unlit shadings.
            dithering: false,
            ..Default::default()
        };
        let create = move |creation: &eframe::CreationContext| {
            Ok(Box::new(Shell::new(creation, is_bare)?) as Box<dyn eframe::App>)
        };
        runner.start(canvas, options, Box::new(create)).await?;
        Ok(Self(runner))
    }

    fn shell(&self) -> Result<RefMut<'_, Shell>, JsError> {
        self.0.app_mut().ok_or_else(|| refusal("Chalkmesh has stopped; reload the page"))
    }

    /// For a change from outside, which the next frame shows.
    fn app(&self) -> Result<RefMut<'_, App>, JsError> {
        let shell = self.shell()?;
        shell.ctx.request_repaint();
        Ok(RefMut::map(shell, |shell| &mut shell.app))
    }

    /// `is_in_address_bar` leaves the address as it is, until the scene changes.
    pub fn open(&self, address: &str, is_in_address_bar: bool) -> Result<(), JsError> {
        address_bar::open(&mut *self.app()?, address).map_err(refusal)?;
        if is_in_address_bar {
            self.shell()?.leave_the_address();
        }
        Ok(())
    }

    /// `settings` is a JSON object.
    pub fn set(&self, settings: &str) -> Result<(), JsError> {
        let app = &mut *self.app()?;
        let patch = queries::admitted(app.session(), settings).map_err(refusal)?;
        for action in [Action::EndGesture, Action::Set(patch), Action::EndGesture] {
            app.apply(action);
        }
        Ok(())
    }

    pub fn stats(&self) -> Result<String, JsError> {
        queries::stats(self.shell()?.app.session()).map_err(refusal)
    }

    pub fn check(&self) -> Result<String, JsError> {
        let review = queries::check(self.shell()?.app.session()).map_err(refusal)?;
        Ok(folders::as_shown(&review))
    }

    pub fn bench(&self, job: &str) -> Result<String, JsError> {
        queries::bench(self.shell()?.app.session(), job).map_err(refusal)
    }

    /// The part after `#`.
    pub fn link(&self) -> Result<String, JsError> {
        self.shell()?.app.session().link().map_err(refusal)
    }

    pub fn notices(&self) -> Result<Vec<String>, JsError> {
        Ok(self.shell()?.app.errors_and_warnings())
    }

    #[wasm_bindgen(js_name = isDrawn)]
    pub fn is_drawn(&self) -> Result<bool, JsError> {
        Ok(self.shell()?.app.is_drawn())
    }

    /// `held` is a link that the user may open all the same.
    pub fn complain(&self, message: &str, held: Option<String>) -> Result<(), JsError> {
        let app = &mut *self.app()?;
        held.iter().for_each(|held| app.embed(link::is_embedded(held)));
        app.complain(message, held.map(PathBuf::from));
        Ok(())
    }

    /// Files that were chosen, or else dropped or pasted.
    pub fn receive(
        &self,
        names: Vec<String>,
        contents: Vec<js_sys::Uint8Array>,
        were_chosen: bool,
    ) -> Result<(), JsError> {
        let paths: Vec<_> = names.iter().map(PathBuf::from).collect();
        let is_a_class = self.app()?.is_a_class(&paths, were_chosen);
        if is_a_class {
            return self.receive_class(names, contents);
        }
        // A material that comes by itself belongs with the mesh that came before it.
        if names.iter().any(|name| App::opens_by_itself(name.as_ref())) {
            storage::start_folder();
        }
        let files = names.iter().zip(contents);
        let paths = files.map(|(name, bytes)| storage::receive(name, bytes.to_vec().into()));
        let ctx = self.shell()?.ctx.clone();
        self.app()?.receive_files(&ctx, paths.collect(), were_chosen);
        Ok(())
    }

    /// The path of a folder ends in `/`.
    #[wasm_bindgen(js_name = receiveClass)]
    pub fn receive_class(
        &self,
        paths: Vec<String>,
        contents: Vec<js_sys::Uint8Array>,
    ) -> Result<(), JsError> {
        let files = paths.into_iter().zip(contents);
        let files = files.map(|(path, bytes)| (path, bytes.to_vec().into())).collect();
        let ctx = self.shell()?.ctx.clone();
        self.app()?.receive_class(&ctx, files);
        Ok(())
    }

    #[wasm_bindgen(js_name = stopPresenting)]
    pub fn stop_presenting(&self) -> Result<(), JsError> {
        let ctx = self.shell()?.ctx.clone();
        self.app()?.stop_presenting(&ctx);
        Ok(())
    }

    /// Writes the drafts and the address now, as the page may be about to go.
    #[wasm_bindgen(js_name = keepWork)]
    pub fn keep_work(&self) {
        self.shell().into_iter().for_each(|mut shell| shell.keep_work());
    }

    /// The graphics have been lost, so the shaders on the screen will not run again by themselves.
    #[wasm_bindgen(js_name = blameShaders)]
    pub fn blame_shaders(&self) {
        self.shell().into_iter().for_each(|shell| shell.app.blame_shaders());
    }

    pub fn stop(&self) {
        self.0.destroy();
    }
}
