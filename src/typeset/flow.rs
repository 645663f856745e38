//! Breaks paragraphs, lists and code into lines of a given width.

use egui::epaint::FontsView;
use egui::{Color32, Rect, pos2, vec2};

use super::code::{Token, tokens};
use super::page::{Boxed, Piece};
use super::{Block, Body, Face, Page, Prose, Span, Style, math};

/// Code of up to this many letters stays on one line.
const SHORT_CODE: usize = 24;
/// So does a formula of up to this many times the type's size.
const SHORT_MATH: f32 = 10.0;
const CODE_SCALE: f32 = 0.9;
/// Deeper lists are indented no further.
const MOST_DEPTH: usize = 4;

/// Fills lines from the top, each with as many words as fit.
struct Lines<'a, 'f> {
    fonts: &'a mut FontsView<'f>,
    style: Style,
    width: f32,
    /// Of every line but the first, until a line break.
    hanging: f32,
    column: Boxed,
    first_baseline: Option<f32>,
    line: Boxed,
    /// The space before the word, which a line does not end with.
    gap: f32,
    /// Boxes with no place to break between them.
    word: Vec<Boxed>,
}

impl<'a, 'f> Lines<'a, 'f> {
    fn new(fonts: &'a mut FontsView<'f>, style: Style, width: f32) -> Self {
        let (column, line, word) = Default::default();
        Self {
            fonts,
            style,
            width,
            hanging: 0.0,
            column,
            first_baseline: None,
            line,
            gap: 0.0,
            word,
        }
    }

    fn add_text(&mut self, text: &str, face: Face, color: Color32) {
        let size = self.style.size * if face.code { CODE_SCALE } else { 1.0 };
        for piece in text.split_inclusive([' ', '\t', '\n']) {
            let word = piece.trim_end_matches([' ', '\t', '\n']);
            let mut boxed = |text: &str| Boxed::text(self.fonts, text, size, face, color);
            let (whole, space) = (boxed(word), boxed("\u{a0}").width.max(0.28 * size));
            if whole.width > self.width {
                let letters = word.split_inclusive(|_| true).map(boxed);
                self.word.extend(letters);
            } else if !word.is_empty() {
                self.word.push(whole);
            }
            match &piece[word.len()..] {
                "" => {}
                "\n" => self.end_line(),
                "\t" => self.allow_break(4.0 * space),
                _ => self.allow_break(space),
            }
        }
    }

    fn add_math(&mut self, parts: Vec<Boxed>) {
        let width: f32 = parts.iter().map(|part| part.width).sum();
        for (place, part) in parts.into_iter().enumerate() {
            if place > 0 && width > SHORT_MATH * self.style.size {
                self.allow_break(0.0);
            }
            self.word.push(part);
        }
    }

    fn allow_break(&mut self, gap: f32) {
        let word = std::mem::take(&mut self.word);
        let width: f32 = word.iter().map(|part| part.width).sum();
        // A word that is longer than a line breaks between its parts.
        let parts = match width > self.width - self.hanging {
            _ if word.is_empty() => word,
            true => word,
            false => vec![word.into_iter().collect()],
        };
        for part in parts {
            let mut gap = std::mem::take(&mut self.gap);
            if self.line.width + gap + part.width > self.width && !self.line.pieces.is_empty() {
                self.start_line();
                gap = self.hanging;
            }
            self.line.place(part, vec2(self.line.width + gap, 0.0));
        }
        self.gap += gap;
    }

    fn start_line(&mut self) {
        let (line, size) = (std::mem::take(&mut self.line), self.style.size);
        let baseline = self.column.below + line.above.max(0.9 * size) + 0.08 * size;
        let bottom = baseline + line.below.max(0.22 * size) + 0.08 * size;
        self.first_baseline.get_or_insert(baseline);
        self.column.place(line, vec2(0.0, baseline));
        self.column.below = bottom;
    }

    fn end_line(&mut self) {
        self.allow_break(0.0);
        self.start_line();
        self.gap = 0.0;
    }

    fn add_body(&mut self, body: &Body) {
        let Style { size, bold, dark } = self.style;
        let (ink, inline_code) = (Token::Plain.color(dark), Token::Call.color(dark));
        match body {
            Body::Paragraph(spans) => spans.iter().for_each(|span| match span {
                Span::Text(text, face) if face.code && text.chars().count() <= SHORT_CODE => {
                    self.add_text(&text.replace(' ', "\u{a0}"), *face, inline_code)
                }
                Span::Text(text, face) if face.code => self.add_text(text, *face, inline_code),
                Span::Text(text, face) => {
                    self.add_text(text, Face { bold: bold || face.bold, ..*face }, ink)
                }
                Span::Math(nodes) => {
                    let parts = math::lay_out(self.fonts, nodes, self.style, self.width, false);
                    self.add_math(parts);
                }
            }),
            Body::Equation(nodes) => {
                let parts = math::lay_out(self.fonts, nodes, self.style, self.width, true);
                let width: f32 = parts.iter().map(|part| part.width).sum();
                self.gap = ((self.width - width) / 2.0).max(0.0);
                self.add_math(parts);
            }
            Body::Code(code) => {
                self.hanging = 2.0 * size;
                let face = Face { code: true, ..Face::default() };
                tokens(code).for_each(|(text, token)| self.add_text(text, face, token.color(dark)));
            }
        }
        self.end_line();
    }
}

impl Block {
    /// Its origin is its top left corner.
    fn lay_out(&self, fonts: &mut FontsView, style: Style, width: f32) -> Boxed {
        let Style { size, bold, dark } = style;
        let face = Face { bold, ..Face::default() };
        let marker = self.marker.as_ref();
        let marker = marker.map(|it| Boxed::text(fonts, it, size, face, Token::Plain.color(dark)));
        let marker_width = marker.as_ref().map_or(0.0, |marker| marker.width + 0.4 * size);
        let indent = (1.35 * size * self.depth.min(MOST_DEPTH) as f32).max(marker_width);
        let is_code = matches!(self.body, Body::Code(_));
        let padding = if is_code { 0.4 * size } else { 0.0 };
        let mut lines = Lines::new(fonts, style, (width - indent - 2.0 * padding).max(size));
        lines.add_body(&self.body);
        let mut block = Boxed { below: lines.column.below + 2.0 * padding, ..Boxed::default() };
        if is_code {
            let rect = Rect::from_min_max(pos2(indent, 0.0), pos2(width, block.below));
            block
                .pieces
                .push(Piece::Backdrop(rect, Color32::from_black_alpha(if dark { 90 } else { 14 })));
        }
        if let Some((marker, baseline)) = marker.zip(lines.first_baseline) {
            block.place(marker, vec2(indent - marker_width, padding + baseline));
        }
        block.place(lines.column, vec2(indent + padding, padding));
        block
    }
}

impl Prose {
    pub fn lay_out(&self, fonts: &mut FontsView, style: Style, width: f32) -> Page {
        let (mut column, mut previous) = (Boxed::default(), None::<&Block>);
        for block in &self.blocks {
            let gap = previous.replace(block).map_or(0.0, |previous| match block.depth {
                0 => 0.45,
                _ if previous.depth == 0 => 0.25,
                _ => 0.15,
            });
            let top = column.below + gap * style.size;
            column.place(block.lay_out(fonts, style, width), vec2(0.0, top));
        }
        Page::of(column)
    }
}
