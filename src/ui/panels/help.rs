//! The sheets of help: the keys, the functions, and how to print buffers.

use egui::{Key, KeyboardShortcut, Label, Modifiers, ScrollArea, Ui, Window};
use strum::IntoEnumIterator;

use crate::formula;
use crate::ui::app::commands::Command;
use crate::ui::widgets::{code_frame, code_size, colored_code, fit_width, segments};

/// By language.
const PRINT_BUFFERS: [(&str, &str); 4] = [
    ("C++", include_str!("../../../assets/print-buffers.cpp")),
    ("JavaScript", include_str!("../../../assets/print-buffers.js")),
    ("Python", include_str!("../../../assets/print-buffers.py")),
    ("C#", include_str!("../../../assets/print-buffers.cs")),
];

const GESTURES: [(&str, &str); 8] = [
    ("Click", "Select a vertex or a triangle"),
    ("Drag", "Orbit"),
    ("Drag a control point, or its arrow", "Move it in a plane, or along an axis"),
    ("Right drag, or Shift + drag", "Pan"),
    ("Scroll, or pinch", "Zoom"),
    ("Shift + scroll", "Pan"),
    ("Two fingers", "Pan and zoom"),
    ("Alt + drag", "Move the light"),
];

#[derive(Default)]
pub struct Help {
    pub keys: bool,
    pub functions: bool,
    pub print_buffers: bool,
    /// A place in [`PRINT_BUFFERS`].
    language: usize,
}

impl Help {
    pub fn show(&mut self, ctx: &egui::Context) {
        let paste = ctx.format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::V));
        sheet(ctx, Command::Keys, &mut self.keys, |ui| {
            GESTURES.iter().for_each(|(gesture, effect)| line(ui, gesture, effect));
            for command in Command::iter() {
                if let Some(keys) = command.shortcut_in_words(ctx) {
                    line(ui, &keys, command.label());
                }
            }
            line(ui, &paste, "Open the buffers on the clipboard");
            let comment = KeyboardShortcut::new(Modifiers::COMMAND, Key::Slash);
            line(ui, &ctx.format_shortcut(&comment).replace("Slash", "/"), "In code: comment out");
            line(ui, "Tab, Shift+Tab", "In code: indent, dedent");
            line(ui, "Escape", "In code: leave the editor");
        });
        sheet(ctx, Command::PrintBuffers, &mut self.print_buffers, |ui| {
            print_buffers(ui, &paste, &mut self.language)
        });
        sheet(ctx, Command::Functions, &mut self.functions, |ui| {
            line(ui, "2u   sin 2u   u^2   |u|", "Write as you would by hand.");
            line(ui, "pi   tau   e   t", "Constants, and the time in seconds.");
            for function in formula::functions() {
                line(ui, function.usage, function.help);
            }
        });
    }
}

fn print_buffers(ui: &mut Ui, paste: &str, language: &mut usize) {
    ui.label(format!("Call this in your program, copy what it prints, and press {paste} here."));
    let names = PRINT_BUFFERS.iter().enumerate().map(|(place, it)| (place, it.0.to_owned(), ""));
    segments(ui, language, names);
    let snippet = PRINT_BUFFERS[*language].1;
    let code = Label::new(colored_code(ui, snippet.trim_end(), code_size(ui))).extend();
    code_frame(ui, |ui| drop(ScrollArea::horizontal().show(ui, |ui| ui.add(code))));
    if ui.button("Copy the code").clicked() {
        ui.ctx().copy_text(snippet.to_owned());
    }
}

fn sheet(ctx: &egui::Context, command: Command, is_open: &mut bool, lines: impl FnOnce(&mut Ui)) {
    if *is_open && ctx.input(|input| input.key_pressed(Key::Escape)) {
        *is_open = false;
    }
    let room = ctx.content_rect().size() - egui::vec2(24.0, 100.0);
    let window = Window::new(command.label()).open(is_open).collapsible(false).resizable(false);
    window.default_pos([340.0, 44.0]).show(ctx, |ui| {
        fit_width(ui, 600.0);
        let height = room.y.min(600.0);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, lines);
    });
}

fn line(ui: &mut Ui, what: &str, meaning: &str) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let width = 0.4 * ui.available_width();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.monospace(what);
        });
        ui.add(Label::new(meaning).wrap());
    });
    ui.add(egui::Separator::default().spacing(2.0));
}
