//! Code laid out in lines. One that is too long wraps, and goes on under its own indentation.

use std::sync::Arc;

use egui::text::{ByteIndex, LayoutJob, LayoutSection};
use egui::{FontId, Galley, TextFormat, Ui};

use super::draft::indentation;
use crate::typeset::code::tokens;
use crate::ui::widgets::MONOSPACE_WIDTH;

/// In letters.
const HANGING_INDENT: usize = 4;
const MOST_INDENT: usize = 16;

pub fn line_height(size: f32) -> f32 {
    (1.3 * size).round()
}

/// The colours of the last text, with the size and the theme that they are for.
#[derive(Clone, Default)]
pub struct Lines(Arc<LayoutJob>, (f32, bool));

impl Lines {
    pub fn lay_out(&mut self, ui: &Ui, text: &str, size: f32, width: f32) -> Arc<Galley> {
        let style = (size, ui.visuals().dark_mode);
        if self.0.text != text || self.1 != style {
            *self = Self(Arc::new(colored(text, style)), style);
        }
        let mut job = LayoutJob::clone(&self.0);
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    }
}

fn colored(text: &str, (size, dark): (f32, bool)) -> LayoutJob {
    let plain = TextFormat {
        line_height: Some(line_height(size)),
        valign: egui::Align::Center,
        ..TextFormat::simple(FontId::monospace(size), Default::default())
    };
    let mut job = LayoutJob::single_section(text.to_owned(), plain.clone());
    job.keep_trailing_whitespace = true;
    if !text.is_empty() {
        job.sections.clear();
    }
    let pieces = tokens(text)
        .flat_map(|(text, token)| text.split_inclusive('\n').map(move |piece| (piece, token)));
    let (mut start, mut wrap_indent) = (0, 0.0);
    for (piece, token) in pieces {
        let (end, color) = (ByteIndex(start + piece.len()), token.color(dark));
        let starts_line = start == 0 || text[..start].ends_with('\n');
        if starts_line {
            let letters = indentation(&text[start..]).replace('\t', "    ").len().min(MOST_INDENT);
            wrap_indent = (letters + HANGING_INDENT) as f32 * MONOSPACE_WIDTH * size;
        }
        match job.sections.last_mut().filter(|_| !starts_line) {
            Some(last) if last.format.color == color || piece.trim().is_empty() => {
                last.byte_range.end = end
            }
            _ => {
                let format = TextFormat { color, ..plain.clone() };
                let section = LayoutSection::new(ByteIndex(start)..end, format);
                job.sections.push(LayoutSection { wrap_indent, ..section });
            }
        }
        start = end.0;
    }
    job
}
