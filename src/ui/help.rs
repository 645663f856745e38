//! The sheets of help: the keys, the functions, and how to print buffers.

use egui::{Grid, ScrollArea, Ui, Window};
use strum::IntoEnumIterator;

use super::commands::Command;
use crate::formula;

const PRINT_BUFFERS: &str = include_str!("../../assets/print-buffers.cpp");

const GESTURES: [(&str, &str); 6] = [
    ("Click", "Select a vertex or a triangle"),
    ("Drag", "Orbit"),
    ("Right drag, or Shift + drag", "Pan"),
    ("Scroll, or pinch", "Zoom"),
    ("Shift + scroll", "Pan"),
    ("Alt + drag", "Move the light"),
];

#[derive(Default)]
pub struct Help {
    pub keys: bool,
    pub functions: bool,
    pub print_buffers: bool,
}

impl Help {
    pub fn show(&mut self, ctx: &egui::Context) {
        sheet(ctx, Command::Keys, &mut self.keys, |ui| {
            for command in Command::iter() {
                if let Some(keys) = command.shortcut_in_words(ctx) {
                    line(ui, &keys, command.label());
                }
            }
            GESTURES.iter().for_each(|(gesture, effect)| line(ui, gesture, effect));
        });
        sheet(ctx, Command::PrintBuffers, &mut self.print_buffers, |ui| {
            ui.vertical(|ui| {
                ui.label("Call this in your program, copy what it prints, and paste it into this window.");
                super::widgets::code_frame(ui, |ui| drop(ui.add(egui::Label::new(egui::RichText::new(PRINT_BUFFERS.trim_end()).monospace()).extend())));
                if ui.button("Copy the code").clicked() {
                    ctx.copy_text(PRINT_BUFFERS.to_owned());
                }
            });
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

fn sheet(ctx: &egui::Context, command: Command, is_open: &mut bool, lines: impl FnOnce(&mut Ui)) {
    if *is_open && ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
        *is_open = false;
    }
    let window =
        Window::new(command.label()).open(is_open).collapsible(false).default_pos([340.0, 44.0]);
    window.default_height(600.0).show(ctx, |ui| {
        ScrollArea::vertical()
            .show(ui, |ui| Grid::new("lines").striped(true).spacing([16.0, 2.0]).show(ui, lines));
    });
}

fn line(ui: &mut Ui, what: &str, meaning: &str) {
    ui.monospace(what);
    ui.label(meaning);
    ui.end_row();
}
