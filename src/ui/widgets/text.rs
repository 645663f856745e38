//! Text with the weights and subscripts that the panels use.

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, RichText, TextFormat};

use crate::fonts;

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(fonts::bold())
}

pub fn small_print(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// Text in which `_` lowers the next letter, as in `A_y`.
pub fn symbols(text: &str, size: f32, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    append_symbols(&mut job, text, size, color);
    job
}

pub fn append_symbols(job: &mut LayoutJob, text: &str, size: f32, color: Color32) {
    let level = TextFormat::simple(FontId::proportional(size), color);
    let lowered = TextFormat {
        valign: Align::BOTTOM,
        line_height: Some(0.68 * size),
        ..TextFormat::simple(FontId::proportional(0.75 * size), color)
    };
    let mut pieces = text.split('_');
    job.append(pieces.next().unwrap_or_default(), 0.0, level.clone());
    for piece in pieces {
        let (subscript, rest) = piece.split_at(piece.ceil_char_boundary(1));
        job.append(subscript, 0.0, lowered.clone());
        job.append(rest, 0.0, level.clone());
    }
}

/// Sentences to read, in which what is between backticks is code.
pub fn prose(ui: &mut egui::Ui, text: &str, size: f32) {
    ui.label(with_code(text, size, [ui.visuals().text_color(), ui.visuals().hyperlink_color]));
}

/// Says beside a control why what was typed will not do.
pub fn complaint(ui: &mut egui::Ui, text: &str) {
    alert(ui, text, ui.visuals().error_fg_color);
}

/// Says beside a control why what was typed may not be what was meant.
pub fn caution(ui: &mut egui::Ui, text: &str) {
    alert(ui, text, ui.visuals().warn_fg_color);
}

fn alert(ui: &mut egui::Ui, text: &str, color: Color32) {
    ui.label(with_code(&format!("⚠ {text}"), 13.0, [color, ui.visuals().text_color()]));
}

pub fn with_code(text: &str, size: f32, [plain, code]: [Color32; 2]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (place, piece) in text.split('`').enumerate() {
        let format = match place % 2 {
            0 => TextFormat::simple(FontId::proportional(size), plain),
            _ => TextFormat::simple(FontId::monospace(0.9 * size), code),
        };
        // Short code stays on one line.
        let is_kept_whole = place % 2 == 1 && piece.chars().count() <= 24;
        let piece = if is_kept_whole { &piece.replace(' ', "\u{a0}") } else { piece };
        job.append(piece, 0.0, TextFormat { valign: Align::Center, ..format });
    }
    job
}
