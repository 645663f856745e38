//! The window, with the parts of it that are the page's: the address, the title, the full screen
//! and the clipboard.

use egui::{OutputCommand, ViewportCommand};

use super::address_bar::AddressBar;
use crate::document::{Clock, Document, catalogue};
use crate::gl::Gpu;
use crate::pipeline::shaders::quarantine;
use crate::platform::browser::host;
use crate::platform::folders;
use crate::ui::{App, Preferences};

pub struct Shell {
    pub app: App,
    pub ctx: egui::Context,
    address_bar: AddressBar,
}

impl Shell {
    pub fn new(creation: &eframe::CreationContext, offers_a_draft: bool) -> anyhow::Result<Self> {
        let ctx = creation.egui_ctx.clone();
        let gl = creation.gl.clone().ok_or_else(|| anyhow::anyhow!("there is no WebGL 2"))?;
        let (document, clock) =
            (Document::open(catalogue::DEFAULT.as_ref())?, Clock::starting(None, 0.0));
        let mut app = App::new(&ctx, document, clock, Preferences::load());
        let gpu = Gpu::new(gl)?;
        app.draw_with(&gpu)?;
        crate::render::run_trials_on(&gpu);
        folders::of_running_shaders().into_iter().for_each(|it| quarantine::start(&it));
        folders::of_answers().into_iter().for_each(|it| app.keep_answers_in(it));
        folders::of_unsaved_work().into_iter().for_each(|it| app.keep_unsaved_work_in(&ctx, it));
        if !offers_a_draft {
            app.put_off_the_offer();
        }
        Ok(Self { address_bar: AddressBar::showing(app.session()), app, ctx })
    }

    pub fn leave_the_address(&mut self) {
        self.address_bar = AddressBar::showing(self.app.session());
    }

    pub fn keep_work(&mut self) {
        self.app.write_drafts();
        self.address_bar.update(&self.app);
    }
}

impl eframe::App for Shell {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
        self.address_bar.follow(ui.ctx(), &self.app);
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else { return true };
            host::copy_text(text);
            false
        });
        for viewport in output.viewport_output.values_mut() {
            viewport.commands.retain(|command| {
                match command {
                    ViewportCommand::Title(title) => host::show_title(title),
                    ViewportCommand::Fullscreen(is_on) => host::fill_screen(*is_on),
                    _ => return true,
                }
                false
            });
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
