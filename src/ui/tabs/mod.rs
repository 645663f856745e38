//! The tabs under the viewport. Only the open one does any work.

mod bench;
mod build;
mod curves;
mod half_edges;
mod halves;
mod lighting;
mod listing;
mod marching;
mod matrices;
mod matrix;
mod names;
mod normals;
mod offered;
mod profile;
mod replay;
mod shader;
mod tables;
mod uv;

use egui::Ui;

use super::code::{self, CodeStyle};
use super::editor::Editor;
use super::viewport::screen::Screen;
use super::widgets::{code_size, column};
use crate::scene::settings::Tab;

pub use names::in_full as full_name;
pub use offered::{opening_tab, tabs as offered_tabs};

/// Of a tab that is below a step's words, and scrolls with them.
const HEIGHT_UNDER_WORDS: f32 = 280.0;
/// A table there takes what the words leave, so that its chosen row is in view, but at least this.
pub const LEAST_TABLE_HEIGHT: f32 = 132.0;

#[derive(Default)]
pub struct Tabs {
    /// Where the open one last was.
    pub rect: Option<egui::Rect>,
    build: build::BuildTab,
    profile: profile::ProfilePlot,
    shader: shader::ShaderTab,
    uv: uv::UvTab,
}

impl Tabs {
    /// The names of the tabs that have something to show, and under them the open one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        screen: Option<&Screen>,
        can_fold: bool,
    ) {
        let was_folded = editor.focus.are_tabs_folded;
        let offered = offered::tabs(editor);
        if !was_folded {
            offered::keep_one_open(editor.focus, &offered);
        }
        names::show(ui, editor, &offered, can_fold);
        if !was_folded {
            self.contents(ui, editor, screen, &offered);
        }
    }

    /// The open tab alone, with no way to another.
    pub fn show_open(&mut self, ui: &mut Ui, editor: &mut Editor, screen: Option<&Screen>) {
        self.contents(ui, editor, screen, &[]);
    }

    /// A step's tab, at the end of a scrolling column of which `room` points are in view.
    pub fn show_under_words(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        screen: Option<&Screen>,
        room: f32,
    ) {
        let Some(tab) = editor.session.lesson_in_view().and_then(|it| it.step().script.tab) else {
            return;
        };
        let left = (room - (ui.cursor().top() - ui.min_rect().top())).floor();
        let least = if tab.is_table() { LEAST_TABLE_HEIGHT } else { HEIGHT_UNDER_WORDS };
        let size = egui::vec2(ui.available_width(), left.max(least));
        if tab == Tab::Code {
            let style = CodeStyle { size: code_size(ui), has_buttons: false };
            return column(ui, size, |ui| code::show(ui, editor, style));
        }
        editor.focus.tab = tab;
        column(ui, size, |ui| self.show_open(ui, editor, screen));
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        screen: Option<&Screen>,
        offered: &[Tab],
    ) {
        // A tab fills the panel, and never makes it grow.
        let rect = ui.available_rect_before_wrap();
        self.rect = Some(rect);
        // Each visit to a step has a new identity, so that its table starts at the top.
        let id = (editor.focus.tab as usize, editor.session.view());
        let inside = &mut ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(rect));
        inside.shrink_clip_rect(rect.expand(2.0));
        if editor.engine.is_coarse() && editor.focus.tab.needs_the_mesh() {
            inside.weak("This waits for the exact mesh, which is made when you let go.");
        } else if let Some(geometry) = editor.body().map(|body| &body.geometry) {
            match editor.focus.tab {
                Tab::Curves if profile::applies(editor.object()) => {
                    self.profile.show(inside, editor)
                }
                Tab::Curves => curves::show(inside, editor),
                Tab::Matrices => matrices::of_model(inside, editor),
                Tab::Vertices => tables::vertices(inside, editor, geometry, offered),
                Tab::Normals => normals::show(inside, editor, geometry),
                Tab::Lighting => lighting::show(inside, editor),
                Tab::Faces => tables::faces(inside, editor, geometry, offered),
                Tab::Triangles => tables::triangles(inside, editor, geometry, offered),
                Tab::HalfEdges => half_edges::show(inside, editor, geometry, offered),
                Tab::Uv => self.uv.show(inside, editor, geometry),
                Tab::Build => self.build.show(inside, editor, geometry),
                Tab::Bench => bench::show(inside, editor, geometry),
                Tab::Shader => self.shader.show(inside, editor, screen),
                Tab::Code => {}
            }
        }
        ui.advance_cursor_after_rect(rect);
    }
}
