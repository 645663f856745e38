//! The tabs under the viewport. Only the open one does any work.

mod curves;
mod matrices;
mod shader;

use egui::Ui;
use strum::{Display, EnumIter, IntoEnumIterator};

use super::controls::Editor;
use super::screen::Screen;

#[derive(Clone, Copy, Default, PartialEq, Display, EnumIter)]
enum Tab {
    #[default]
    Curves,
    Shader,
}

#[derive(Default)]
pub struct Tabs {
    open: Tab,
    shader: shader::ShaderTab,
}

impl Tabs {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, screen: Option<&Screen>) {
        ui.horizontal(|ui| {
            for tab in Tab::iter() {
                ui.selectable_value(&mut self.open, tab, tab.to_string());
            }
        });
        // A tab fills the panel, and never makes it grow.
        let rect = ui.available_rect_before_wrap();
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        inside.shrink_clip_rect(rect.expand(2.0));
        match self.open {
            Tab::Curves => curves::show(&mut inside, editor),
            Tab::Shader => self.shader.show(&mut inside, editor, screen),
        }
        ui.advance_cursor_after_rect(rect);
    }
}
