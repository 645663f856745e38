//! What is drawn around the code: line numbers, marked lines and the pair of brackets.

use egui::epaint::text::PlacedRow;
use egui::text::CCursor;
use egui::{Align2, Color32, FontId, Galley, Pos2, Rangef, Rect, Shape, Ui, pos2, vec2};

use super::origins::Origin;
use super::remarks::Remark;
use crate::typeset::code::matching_bracket;
use crate::ui::widgets::MONOSPACE_WIDTH;
use crate::ui::widgets::theme::accents;

/// Lines, counted from 1, with the sign and the colour that each is marked in.
#[derive(Clone, Copy)]
pub struct Marked {
    remark: Option<(u32, (&'static str, Color32))>,
    origin: Option<(u32, (&'static str, Color32))>,
    pub is_origin_new: bool,
}

impl Marked {
    pub fn of(ui: &Ui, (remark, origin): (Option<&Remark>, Option<&Origin>)) -> Self {
        let remark = remark.and_then(|remark| Some((remark.line?, remark.sign(ui))));
        let elsewhere = origin.filter(|origin| remark.is_none_or(|it| it.0 != origin.line));
        Self {
            remark,
            origin: elsewhere.map(|origin| (origin.line, ("→", accents(ui.visuals()).chosen))),
            is_origin_new: origin.is_some_and(|origin| origin.is_new),
        }
    }

    pub fn origin_line(self) -> Option<u32> {
        self.origin.or(self.remark).map(|(line, _)| line)
    }
}

/// The code, where it is on the screen.
pub struct Page<'a> {
    pub galley: &'a Galley,
    pub corner: Pos2,
    /// With the gutter.
    pub across: Rangef,
    pub size: f32,
}

/// For a sign and the numbers.
pub fn gutter_width(text: &str, size: f32) -> f32 {
    let digits = (text.lines().count() + 1).ilog10().max(1) + 1;
    (digits as f32 + 2.9) * MONOSPACE_WIDTH * size
}

impl Page<'_> {
    fn lines(&self) -> impl Iterator<Item = (u32, &[PlacedRow])> {
        (1..).zip(self.galley.rows.split_inclusive(|row| row.ends_with_newline))
    }

    fn band(&self, rows: &[PlacedRow]) -> Rect {
        let down = self.corner.y + rows[0].min_y()..=self.corner.y + rows[rows.len() - 1].max_y();
        Rect::from_x_y_ranges(self.across, down)
    }

    /// A line past the end is the last one, where a missing bracket is noticed.
    fn rows_of(&self, line: u32) -> &[PlacedRow] {
        self.lines().take(line.max(1) as usize).last().map_or(&[], |(_, rows)| rows)
    }

    pub fn rect_of_line(&self, line: u32) -> Rect {
        self.band(self.rows_of(line))
    }

    /// Before the letter at this byte.
    pub fn rect_at(&self, place: usize) -> Rect {
        let cursor = CCursor::end_of_str(&self.galley.text()[..place]);
        let rect = self.galley.pos_from_cursor(CCursor { prefer_next_row: true, ..cursor });
        rect.translate(self.corner.to_vec2())
    }

    /// They go under the text. `cursor` is a byte, while the field has the keyboard.
    pub fn shapes(&self, ui: &Ui, marked: Marked, cursor: Option<usize>) -> Vec<Shape> {
        let visuals = ui.visuals();
        let typed_in = cursor.map(|at| 1 + self.galley.text()[..at].matches('\n').count() as u32);
        let signs = [marked.origin, marked.remark].into_iter().flatten();
        let tints = signs.clone().map(|(line, (_, color))| (line, color.gamma_multiply(0.16)));
        let cursor_tint = typed_in.map(|line| (line, visuals.text_color().gamma_multiply(0.06)));
        let band = |(line, tint)| Shape::rect_filled(self.rect_of_line(line), 0, tint);
        let mut shapes: Vec<_> = cursor_tint.into_iter().chain(tints).map(band).collect();
        let mut write = |text: String, x: f32, row: &PlacedRow, align, color| {
            let at = pos2(x, self.corner.y + row.rect().center().y);
            let font = FontId::monospace(self.size);
            shapes.push(ui.fonts_mut(|fonts| Shape::text(fonts, at, align, text, font, color)));
        };
        let right = self.corner.x - MONOSPACE_WIDTH * self.size;
        for (line, rows) in self.lines().filter(|(_, rows)| ui.is_rect_visible(self.band(rows))) {
            let is_noted = typed_in == Some(line) || signs.clone().any(|it| it.0 == line);
            let color = if is_noted { visuals.text_color() } else { visuals.weak_text_color() };
            write(line.to_string(), right, &rows[0], Align2::RIGHT_CENTER, color);
        }
        for (line, (sign, color)) in signs {
            let row = &self.rows_of(line)[0];
            write(sign.to_owned(), self.across.min + 3.0, row, Align2::LEFT_CENTER, color);
        }
        if let Some((line, (_, color))) = marked.remark {
            shapes.extend(self.rows_of(line).iter().filter_map(|row| self.wave(row, color)));
        }
        for bracket in cursor.and_then(|cursor| self.brackets(cursor)).into_iter().flatten() {
            let mut rect = self.rect_at(bracket);
            rect.set_width(MONOSPACE_WIDTH * self.size);
            let stroke = (1.0, visuals.text_color());
            shapes.push(Shape::rect_stroke(rect, 2, stroke, egui::StrokeKind::Middle));
        }
        shapes
    }

    /// Under the row's letters.
    fn wave(&self, row: &PlacedRow, color: Color32) -> Option<Shape> {
        let first = row.glyphs.iter().find(|glyph| !glyph.chr.is_whitespace())?;
        let (step, length) = (0.2 * self.size, row.size.x - first.pos.x);
        let start = self.corner + vec2(row.pos.x + first.pos.x, row.max_y());
        let point = |count: u32| start + step * vec2(count as f32, -0.7 * (count % 2) as f32);
        Some(Shape::line((0..=(length / step) as u32).map(point).collect(), (1.3, color)))
    }

    /// The one beside the cursor, and its partner.
    fn brackets(&self, cursor: usize) -> Option<[usize; 2]> {
        let mut beside = cursor.checked_sub(1).into_iter().chain([cursor]);
        beside.find_map(|place| Some([place, matching_bracket(self.galley.text(), place)?]))
    }
}
