//! The row of the tabs' names. The tables share one, and those that do not fit go in a menu.

use egui::{Align, Button, Layout, TextStyle, Ui};

use crate::scene::settings::Tab;
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::widgets::menu_button;

const TABLES: &str = "Buffers";
const MORE: &str = "More";

fn name(tab: Tab) -> &'static str {
    if tab.is_table() { TABLES } else { tab.label() }
}

/// With the name that it is found under: `Buffers: Vertices`.
pub fn in_full(tab: Tab) -> String {
    if tab.is_table() { format!("{TABLES}: {}", tab.label()) } else { tab.label().to_owned() }
}

/// For a screen reader, where a menu or a control has the same name.
fn spoken(tab: Tab, name: &'static str) -> &'static str {
    match tab {
        Tab::Bench => "Edit by hand",
        Tab::Normals => "Normals worked out",
        Tab::Lighting => "Lighting worked out",
        Tab::Faces if name != TABLES => "Faces as a table",
        _ => name,
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, offered: &[Tab], can_fold: bool) {
    let open = Some(editor.focus.tab).filter(|_| !editor.focus.are_tabs_folded);
    let mut tabs = offered.to_vec();
    tabs.dedup_by_key(|tab| name(*tab));
    // The tables' name stands for the one that was last open.
    for tab in &mut tabs {
        if name(*tab) == name(editor.focus.tab) && offered.contains(&editor.focus.tab) {
            *tab = editor.focus.tab;
        }
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        let hidden = take_overflow(ui, &mut tabs, open);
        for tab in tabs {
            entry(ui, editor, tab, open == Some(tab), can_fold);
        }
        if !hidden.is_empty() {
            let menu = menu_button(ui, MORE, |ui| {
                hidden.into_iter().for_each(|tab| entry(ui, editor, tab, false, can_fold));
            });
            menu.accessible_name("More tabs");
        }
        let is_drawing = matches!(
            open,
            Some(Tab::Curves | Tab::Matrices | Tab::Normals | Tab::Lighting | Tab::Uv)
        );
        if is_drawing && ui.available_width() > 70.0 {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let save = ui.add(Button::new("Save…").frame_when_inactive(false));
                if save.on_hover_text(Command::SaveTab.label()).clicked() {
                    editor.command(Command::SaveTab);
                }
            });
        }
    });
}

/// Beside a table's own controls, the way to the other tables.
pub fn tables(ui: &mut Ui, editor: &mut Editor, offered: &[Tab]) {
    for &tab in offered.iter().filter(|tab| tab.is_table()) {
        let button = ui.selectable_label(editor.focus.tab == tab, tab.label());
        if button.accessible_name(spoken(tab, tab.label())).clicked() {
            editor.choose_tab(Some(tab));
            ui.ctx().request_repaint();
        }
    }
}

fn entry(ui: &mut Ui, editor: &mut Editor, tab: Tab, is_open: bool, can_fold: bool) {
    let folds = is_open && can_fold;
    let button = ui.selectable_label(is_open, name(tab));
    let button = if folds { button.on_hover_text("Click to fold it away.") } else { button };
    if button.accessible_name(spoken(tab, name(tab))).clicked() {
        editor.choose_tab(Some(tab).filter(|_| !folds));
        ui.ctx().request_repaint();
    }
}

/// Takes tabs from the end, but never the open one, until the rest and the menu fit.
fn take_overflow(ui: &Ui, tabs: &mut Vec<Tab>, open: Option<Tab>) -> Vec<Tab> {
    let around = 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x;
    let width = |name: &str| {
        let font = TextStyle::Button.resolve(ui.style());
        ui.painter().layout_no_wrap(name.to_owned(), font, Default::default()).size().x + around
    };
    let mut hidden = Vec::new();
    loop {
        let names = tabs.iter().map(|&tab| name(tab)).chain((!hidden.is_empty()).then_some(MORE));
        let is_too_wide = names.map(width).sum::<f32>() > ui.available_width();
        match tabs.iter().rposition(|&tab| Some(tab) != open).filter(|_| is_too_wide) {
            Some(last) => hidden.insert(0, tabs.remove(last)),
            None => return hidden,
        }
    }
}
