//! Small pieces that know nothing of scenes.

mod icon;
mod long_list;
pub mod number_field;
mod scrolling;
mod text;
pub mod theme;
mod typeset;

pub use icon::{Icon, icon_button};
pub use long_list::LongList;
pub use scrolling::{scrolling, scrolling_with_cue};
pub use text::{append_symbols, bold, caution, complaint, prose, small_print, symbols, with_code};
pub use typeset::{code_size, colored_code, rich_text, text_style};

use egui::{Align, CollapsingHeader, Layout, Ui, WidgetText, vec2};

/// The width of the names in a column of controls.
pub const LABEL_WIDTH: f32 = 85.0;

/// Of a letter of code, as a share of the type's size.
pub const MONOSPACE_WIDTH: f32 = 0.602;

/// A name in the column of names, and its controls after it.
pub fn row<T>(
    ui: &mut Ui,
    name: impl Into<WidgetText>,
    help: &str,
    controls: impl FnOnce(&mut Ui) -> T,
) -> T {
    let contents = |ui: &mut Ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            let label = ui.add(egui::Label::new(name).truncate());
            if !help.is_empty() {
                label.on_hover_text(help);
            }
        });
        controls(ui)
    };
    ui.horizontal(contents).inner
}

/// Its contents are boxed, since each copy of egui's own takes 13 KB of the browser's program.
pub fn menu_button<T>(
    ui: &mut Ui,
    name: impl Into<WidgetText>,
    contents: impl FnOnce(&mut Ui) -> T,
) -> egui::Response {
    let contents: Box<dyn FnOnce(&mut Ui)> = Box::new(|ui| _ = contents(ui));
    ui.menu_button(name.into(), contents).response
}

/// A column of this size, which fills from the top.
pub fn column(ui: &mut Ui, size: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), contents);
}

/// A `×` that has a frame only under the pointer or the keyboard's focus.
pub fn cross(ui: &mut Ui, name: &str) -> egui::Response {
    ui.spacing_mut().button_padding.x = 2.0;
    // It grows with the other controls, for a finger.
    let side = (2.0 * ui.spacing().interact_size.y - 34.0).max(0.0);
    let button = egui::Button::new("×").small().min_size(vec2(side, side));
    ui.add(button.frame_when_inactive(false)).accessible_name(name)
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(bold(title));
}

/// A section that starts folded away. `must_open` unfolds it.
pub fn fold(ui: &mut Ui, title: &str, must_open: bool, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(bold(title)).open(must_open.then_some(true));
    let shown = header.show_unindented(ui, |ui| {
        contents(ui);
        ui.add_space(4.0);
    });
    if shown.header_response.has_focus() {
        focus_ring(ui, shown.header_response.rect);
    }
}

/// Buttons across `ui`, of which one is chosen. Each has its value, label and tooltip.
pub fn segments<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: impl Iterator<Item = (T, String, &'static str)>,
) {
    const GAP: f32 = 2.0;
    let choices: Vec<_> = choices.collect();
    let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(6);
    frame.inner_margin(GAP).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 0.0;
        let font = egui::TextStyle::Button.resolve(ui.style());
        let width_of = |label: &String| {
            let laid_out =
                ui.painter().layout_no_wrap(label.clone(), font.clone(), Default::default());
            laid_out.size().x
        };
        let widths: Vec<f32> = choices.iter().map(|(_, label, _)| width_of(label)).collect();
        let room = ui.available_width() + GAP - widths.iter().sum::<f32>();
        let padding = room / choices.len() as f32 - GAP;
        ui.horizontal(|ui| {
            for ((value, label, help), width) in choices.into_iter().zip(widths) {
                let size = vec2((width + padding).floor(), ui.spacing().interact_size.y + 2.0);
                let button = ui.add_sized(size, egui::Button::selectable(*chosen == value, label));
                if (if help.is_empty() { button } else { button.on_hover_text(help) }).clicked() {
                    *chosen = value;
                    ui.ctx().request_repaint();
                }
            }
        });
    });
}

/// Gives a dialog this width, or as much as the window has.
pub fn fit_width(ui: &mut Ui, width: f32) {
    ui.set_width(width.min(ui.ctx().content_rect().width() - 32.0).max(0.0));
}

/// For a widget that does not show the keyboard's focus by itself.
pub fn focus_ring(ui: &Ui, rect: egui::Rect) {
    ui.painter().rect_stroke(rect, 4.0, ui.visuals().selection.stroke, egui::StrokeKind::Inside);
}

/// A field of one line, with its text in the middle of its height.
pub fn line_edit(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).align(egui::Align2::LEFT_CENTER)
}

/// Switches in one line, each clearly nearer to its own name than to the one before.
pub fn side_by_side(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        contents(ui);
    });
}

/// A sunken box for lines of code.
pub fn code_frame(ui: &mut Ui, lines: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color);
    frame.corner_radius(4).inner_margin(5).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        lines(ui);
    });
}

/// The most height in a [`code_frame`] that cuts no line in half.
pub fn whole_lines(ui: &Ui, line_height: f32) -> f32 {
    let gap = ui.spacing().item_spacing.y;
    ((ui.available_height() + gap) / (line_height + gap)).floor().max(1.0) * (line_height + gap)
        - gap
}

/// A box that sets a few lines apart.
pub fn inset(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(ui.visuals().faint_bg_color);
    frame.corner_radius(5).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        contents(ui);
    });
}
