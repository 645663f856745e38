//! Opens a class, shows a student's work, and saves the report or the marks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::App;
use super::focus::Sheet;
use crate::check::Severity;
use crate::class::{Assignment, Class, ReportExport, Row, files, marks};
use crate::document::{Action, Document, hand_in};
use crate::formats::Format;
use crate::pipeline::Snapshot;
use crate::platform::{Stored, disk};
use crate::ui::class::{ClassTable, Search};
use crate::ui::files::task::FileTask;
use crate::ui::panels::notices::Tone;

/// How many students undo can go back through, with their files still readable.
const MOST_MOUNTS: usize = 16;

impl App {
    /// Whether they were chosen as one, or there is a folder or a zip file among them.
    pub fn is_a_class(&self, paths: &[PathBuf], were_chosen: bool) -> bool {
        match self.files.awaited.filter(|_| were_chosen) {
            Some(FileTask::Class) => !paths.is_empty(),
            None | Some(FileTask::Open) => paths.iter().any(|path| files::holds_files(path)),
            Some(_) => false,
        }
    }

    /// Whether the contents of a file in a dropped folder can matter, and not only its name.
    pub fn reads_in_a_class(path: &Path) -> bool {
        let kinds = [
            Format::EXTENSIONS,
            crate::texture::EXTENSIONS,
            &["zip", "mtl", "bin", "yml", "js"],
            hand_in::EXTENSIONS,
        ];
        kinds.concat().iter().any(|kind| disk::has_extension(path, kind))
    }

    pub fn open_class(&mut self, ctx: &egui::Context, paths: Vec<PathBuf>) {
        let search = move || Class::open(&Vec::from_iter(paths.iter().map(PathBuf::as_path)));
        self.search_for_students(ctx, Box::new(search));
    }

    /// For files that a browser has read. The path of a folder ends in `/`. Students' work is kept
    /// for no later visit.
    pub fn receive_class(&mut self, ctx: &egui::Context, given: Vec<(String, Arc<[u8]>)>) {
        let stored = |(path, bytes): (String, _)| {
            let stored = if path.ends_with('/') { Stored::Folder } else { Stored::InMemory(bytes) };
            (path, stored)
        };
        let listed = given.into_iter().map(stored).collect();
        self.search_for_students(ctx, Box::new(|| Class::of(files::entries_of("", listed))));
    }

    fn search_for_students(&mut self, ctx: &egui::Context, search: Search) {
        // A student's copy of the lesson must not judge the class.
        let graded_by =
            self.class.as_ref().and_then(|it| it.assignment.as_ref()?.exercises.as_ref());
        let lesson = match self.session.handed_in_by() {
            Some(_) => graded_by.map(|exercises| &exercises.lesson),
            None => self.session.lesson().map(|lesson| &**lesson),
        };
        let lesson = lesson.filter(|it| it.exercises().next().is_some()).cloned();
        self.class = Some(ClassTable::open(ctx, search, lesson));
        self.focus.sheet = Sheet::Controls;
    }

    pub(super) fn follow_class(&mut self, ctx: &egui::Context) {
        if self.focus.awaits_findings {
            self.light_first_mistake(ctx);
        }
        let Some(table) = &mut self.class else { return };
        let (before, shown) = (table.progress(), self.engine.shown.as_ref());
        let outcome = table.update(&self.session.scene().compare, shown.map(|it| &*it.snapshot));
        let chosen = table.take_chosen().zip(table.assignment.clone());
        let is_over = table.is_closed || outcome.is_err();
        if is_over || chosen.is_some() || table.progress() != before {
            // The panels have already been laid out.
            ctx.request_repaint();
        }
        self.class.take_if(|_| is_over);
        outcome.unwrap_or_else(|error| self.notices.push(Tone::Error, error));
        if let Some((row, assignment)) = chosen {
            self.show_work(&row, &assignment);
        }
    }

    /// Under the same rules. With no file to read, only the origin shows.
    fn show_work(&mut self, row: &Row, assignment: &Assignment) {
        if let Some(exercises) = &assignment.exercises {
            return self.open_beside_the_class(exercises.as_answered_in(row));
        }
        let mut scene = match assignment.reopen(row) {
            Ok((scene, mount)) => {
                self.mounts.truncate(MOST_MOUNTS - 1);
                self.mounts.insert(0, mount);
                scene
            }
            Err(_) => Document::of_pasted("v 0 0 0").scene,
        };
        scene.about.title.clone_from(&row.student.label);
        scene.compare = assignment.rules.clone();
        self.open_beside_the_class(scene.into());
        self.focus.awaits_findings = true;
    }

    fn open_beside_the_class(&mut self, document: Document) {
        let (sheet, page) = (self.focus.sheet, self.focus.page);
        let table = self.class.take();
        self.apply(Action::Open(Box::new(document)));
        self.class = table;
        (self.focus.sheet, self.focus.page) = (sheet, page);
    }

    /// Once the work that was just shown has been checked.
    fn light_first_mistake(&mut self, ctx: &egui::Context) {
        let (Some(reviewed), Some(shown)) = (&self.engine.reviewed, &self.engine.shown) else {
            return;
        };
        let is_current =
            |snapshot: &Snapshot| snapshot.scene.objects == self.session.scene().objects;
        if !is_current(&reviewed.measured.snapshot) || !is_current(&shown.snapshot) {
            return;
        }
        self.focus.awaits_findings = false;
        let first = reviewed.sides[0].report.findings.first();
        if let Some(mistake) = first.filter(|finding| finding.severity() == Severity::Error) {
            self.focus.highlighted = Some(mistake.code);
            let toward = shown.composition.panes[0].camera_toward(mistake);
            [Action::Set(toward), Action::EndGesture].into_iter().for_each(|it| self.apply(it));
            ctx.request_repaint();
        }
    }

    pub(super) fn ask_where_to_save_class(&mut self, task: FileTask) {
        match graded(self.class.as_ref()) {
            Ok(_) => self.start_dialog(task),
            Err(error) => self.notices.push(Tone::Warning, error),
        }
    }

    pub(super) fn start_report(&mut self, path: PathBuf) -> Result<()> {
        anyhow::ensure!(self.pictures.report.is_none(), "another report is still being written");
        let (class, assignment, rows) = graded(self.class.as_ref())?;
        let gpu = self.screen.as_ref().map(|screen| &screen.gpu);
        let report = ReportExport::start(class, assignment.clone(), rows.to_vec(), gpu, &path)?;
        self.pictures.report = Some((report, path));
        Ok(())
    }

    pub(super) fn save_marks(&mut self, path: &Path) -> Result<()> {
        let (_, assignment, rows) = graded(self.class.as_ref())?;
        let spreadsheet = marks::spreadsheet(rows, assignment.exercises.as_deref());
        disk::replace(path, |out| out.write_all(&spreadsheet))?;
        self.notices.report(path, Ok(Vec::new()));
        Ok(())
    }
}

type Graded<'a> = (&'a Class, &'a Arc<Assignment>, &'a [Arc<Row>]);

fn graded(table: Option<&ClassTable>) -> Result<Graded<'_>> {
    let table =
        table.context("No class is open. Drop its folder or its zip file on the window.")?;
    let both = table.class.as_deref().zip(table.assignment.as_ref()).filter(|_| table.is_graded());
    let (class, assignment) = both.context("The class is still being checked.")?;
    Ok((class, assignment, &table.rows))
}
