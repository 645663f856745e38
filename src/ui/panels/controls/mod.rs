//! The pages of controls.

pub mod compare;
mod declared;
mod faces;
mod faults;
mod formula_field;
mod formulas;
pub mod implicit;
mod inspection;
mod light;
mod look;
mod marks;
mod measures;
mod motion;
mod named;
mod objects;
mod parameters;
pub mod repair;
mod resolution;
mod sections;
mod seeking;
mod smoothing;
mod spline;
mod subdivision;
mod tube;
pub mod wall;

use egui::Ui;
use strum::IntoEnumIterator;

use super::menu;
use crate::ui::editor::Editor;
use crate::ui::widgets::{scrolling, segments};

pub use compare::side_chooser;
pub use declared::number;
pub use faces::cut;
pub use faults::stories;
pub use formulas::TYPED_SHAPES;
pub use named::named;
pub use sections::{Page, SECTIONS};
pub use seeking::{Home, Homes};

/// The page scrolls under its head.
pub fn show(ui: &mut Ui, editor: &mut Editor) {
    menu::shape_button(ui, editor);
    without_title(ui, editor);
}

pub fn without_title(ui: &mut Ui, editor: &mut Editor) {
    choosers(ui, editor);
    let has_foot = ui.available_height() > 22.0 * ui.spacing().interact_size.y;
    if has_foot {
        let foot = egui::Panel::bottom("shared controls").frame(egui::Frame::NONE).resizable(false);
        foot.show(ui, |ui| sections::show_shared(ui, editor));
    }
    let sections = if has_foot { Page::show_its_own } else { Page::show };
    ui.push_id(editor.focus.page as usize, |ui| scrolling(ui, |ui| page(ui, editor, sections)));
}

/// For a column that already scrolls.
pub fn inline(ui: &mut Ui, editor: &mut Editor) {
    menu::shape_button(ui, editor);
    choosers(ui, editor);
    page(ui, editor, Page::show);
}

/// Which page is open, and which side and object it changes.
fn choosers(ui: &mut Ui, editor: &mut Editor) {
    let pages = Page::iter().map(|page| (page, page.name(), page.help()));
    segments(ui, &mut editor.focus.page, pages);
    compare::side_chooser(ui, editor);
}

fn page(ui: &mut Ui, editor: &mut Editor, sections: fn(Page, &mut Ui, &mut Editor)) {
    objects::chips(ui, editor);
    seeking::stray(ui, editor);
    let note = &editor.scene().about.note;
    if editor.focus.page == Page::Shape && !note.is_empty() && !editor.focus.code.is_open {
        ui.label(egui::RichText::new(note).size(13.0).weak());
    }
    sections(editor.focus.page, ui, editor);
}
