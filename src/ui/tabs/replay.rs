//! A loop's own code in the Build tab, with the line that has just pushed marked.

use egui::{Align, Ui};

use super::build::{Line, listed, named, show_line};
use super::halves;
use crate::shape::{Geometry, Part};
use crate::ui::widgets::{code_frame, code_size};
use crate::words::excerpt;

/// Lines that are shown before the marked one, and as many after.
const REACH: usize = 150;
const LONGEST_LINE: usize = 400;

#[derive(Default)]
pub struct Replay {
    /// The line that was last brought into view.
    followed: Option<usize>,
}

/// The code, while each vertex still knows its line.
pub fn code_of(geometry: &Geometry) -> Option<&str> {
    let recipe = geometry.unedited().script.as_ref()?;
    Some(&recipe.inputs.code)
}

impl Replay {
    pub fn show(&mut self, ui: &mut Ui, geometry: &Geometry, code: &str, newest: Option<Part>) {
        let marked = newest.and_then(|part| origin(geometry, part));
        let current = marked.as_ref().map(|(line, _)| *line);
        let is_new = std::mem::replace(&mut self.followed, current) != current;
        let digits = code.lines().count().max(1).ilog10() as usize + 1;
        let numbered = |(number, text): (usize, &str)| -> (usize, Line) {
            let values = marked.as_ref().filter(|(line, _)| *line == number).map(|it| it.1.clone());
            let text = if text.len() > LONGEST_LINE { excerpt(text) } else { text.to_owned() };
            (number, (format!("{number:>digits$}  {}", text.replace('\t', "  ")), values))
        };
        let first = current.unwrap_or(0).saturating_sub(REACH);
        code_frame(ui, |ui| {
            let size = (code_size(ui) - 1.0).max(11.5);
            halves::scrolling(ui, |ui| {
                for (number, line) in
                    (1..).zip(code.lines()).skip(first).take(2 * REACH).map(numbered)
                {
                    let rect = ui.scope(|ui| show_line(ui, &line, size)).response.rect;
                    if is_new && current == Some(number) && !ui.clip_rect().contains_rect(rect) {
                        let at_once = egui::style::ScrollAnimation::none();
                        ui.scroll_to_rect_animation(rect, Some(Align::Center), at_once);
                    }
                }
            });
        });
    }
}

/// The line that made a part, and the part in words.
fn origin(geometry: &Geometry, part: Part) -> Option<(usize, String)> {
    let line = geometry.line_of(part)?;
    let words = match part {
        Part::Vertex(vertex) => named(vertex),
        Part::Triangle(index) => {
            format!("triangle {}", listed(geometry.triangles().get(index as usize)))
        }
        Part::Face(_) => return None,
    };
    Some((line as usize, words))
}
