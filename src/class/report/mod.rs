//! Writes a class's report a little at a time, so that a window can go on meanwhile. One thread
//! composes the pictures, the calling one draws them, and a third writes the pages.

mod destination;
mod exercises;
mod figures;
mod html;
mod pages;
mod painter;
mod uv_layout;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{Assignment, Class, Row, marks};
use crate::formats::linked::plain_name;
use crate::gl::Gpu;
use crate::platform::{Consumer, Instant, Producer, guarded, rest};
use crate::render::{Renderer, TiledRender};
use destination::Destination;
use figures::{Figure, Picture};

const INDEX: &str = "index.html";
const MARKS: &str = "marks.csv";
/// The folder of the students' pages.
const STUDENTS: &str = "students";

pub struct ReportExport {
    rows: Vec<Arc<Row>>,
    renderer: Option<Renderer>,
    composed: Producer<Result<Vec<Figure>>>,
    /// Of the student whose turn it is.
    figures: Option<Vec<Figure>>,
    tiled: Option<TiledRender>,
    writer: Consumer<Vec<Figure>>,
    sent: usize,
    warnings: Vec<String>,
}

impl ReportExport {
    /// `path` is a folder, or ends in `.zip`. With no `gpu`, the pictures are plainer.
    pub fn start(
        class: &Class,
        assignment: Arc<Assignment>,
        rows: Vec<Arc<Row>>,
        gpu: Option<&Gpu>,
        path: &Path,
    ) -> Result<Self> {
        let renderer = gpu.map(Renderer::new).transpose()?;
        let (mut destination, names) = (Destination::open(path)?, page_names(&rows));
        destination.write(INDEX, &pages::index(class, &assignment, &rows, &names))?;
        destination.write(MARKS, &marks::spreadsheet(&rows, assignment.exercises.as_deref()))?;
        let (has_gl, rules) = (renderer.is_some(), assignment.clone());
        let compose = move |row: Arc<Row>| guarded(|| figures::of(&row, &rules, has_gl)).flatten();
        let composed = Producer::start(rows.clone().into_iter().map(compose));
        let mut unwritten = rows.clone().into_iter().zip(names);
        let writer = Consumer::start(move |figures: Vec<Figure>| {
            if let Some((row, name)) = unwritten.next() {
                let page = pages::of_student(&row, &assignment, &figures);
                destination.write(&format!("{STUDENTS}/{name}"), &page)?;
            }
            if unwritten.len() == 0 { destination.finish() } else { Ok(()) }
        });
        let (figures, tiled, sent, warnings) = Default::default();
        Ok(Self { rows, renderer, composed, figures, tiled, writer, sent, warnings })
    }

    pub fn pages_done(&self) -> usize {
        self.sent
    }

    pub fn share_done(&self) -> f32 {
        self.sent as f32 / self.rows.len() as f32
    }

    /// Draws for about `budget`. False once there is no more to draw.
    pub fn advance(&mut self, budget: Duration) -> Result<bool> {
        let deadline = Instant::now() + budget;
        // A writer that has failed is closed, and `finish` will say why.
        while self.writer.is_open() && self.sent < self.rows.len() {
            let composed = match self.figures.take() {
                Some(figures) => Ok(figures),
                None => match self.composed.next_by(deadline)? {
                    Some(composed) => composed,
                    None => return Ok(true),
                },
            };
            let drawn = composed.and_then(|mut it| Ok((self.draw(&mut it, deadline)?, it)));
            let (is_drawn, figures) = drawn.unwrap_or_else(|cause| {
                let label = &self.rows[self.sent].student.label;
                self.warnings.push(format!("{label}: the page has no pictures: {cause:#}"));
                (true, Vec::new())
            });
            self.figures = if is_drawn { self.writer.offer(figures) } else { Some(figures) };
            match self.figures {
                None => self.sent += 1,
                Some(_) if is_drawn && rest(Duration::from_millis(1)) => {}
                Some(_) => return Ok(true),
            }
            if Instant::now() >= deadline {
                return Ok(true);
            }
        }
        self.writer.close();
        Ok(false)
    }

    /// True once all are drawn.
    fn draw(&mut self, figures: &mut [Figure], deadline: Instant) -> Result<bool> {
        let Some(renderer) = &mut self.renderer else { return Ok(true) };
        for (_, picture) in figures.iter_mut().flat_map(|figure| &mut figure.pictures) {
            let Picture::ToDraw(frame) = picture else { continue };
            let started = self.tiled.take().map_or_else(|| renderer.start_tiles(frame.clone()), Ok);
            let mut tiled = started?;
            if !renderer.draw_tiles(&mut tiled, Some(deadline))? {
                self.tiled = Some(tiled);
                return Ok(false);
            }
            *picture = Picture::Drawn(tiled.into_picture());
        }
        Ok(true)
    }

    pub fn is_written(&self) -> bool {
        self.writer.is_finished()
    }

    /// Waits for the files, and gives the warnings.
    pub fn finish(mut self) -> Result<Vec<String>> {
        self.writer.join()?;
        Ok(self.warnings)
    }
}

/// A different one for each row, on any system.
fn page_names(rows: &[Arc<Row>]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |row: &Arc<Row>| {
        let stem = plain_name(row.student.label.trim_start_matches('.'));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let free = [stem.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone()));
        format!("{}.html", free.unwrap_or_default())
    };
    rows.iter().map(name).collect()
}
