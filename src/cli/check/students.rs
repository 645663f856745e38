//! `check --class`: a row for each student.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::pictures::{self, Sheet};
use super::print::Printer;
use crate::class::files::{Entry, holds_files};
use crate::class::{Assignment, Class, Only, Row, Student};
use crate::cli::arguments::Check;
use crate::cli::{report, warn};
use crate::pipeline::Pipeline;
use crate::platform::{Stored, disk, parallel};
use crate::shape::Purpose;
use crate::words::some_of;

/// For each core. Rows are printed after each batch.
const BATCH: usize = 8;

pub fn check(order: &Check, assignment: Assignment, out: &mut dyn Write) -> Result<Vec<Arc<Row>>> {
    let (class, exercises) = (find(order)?, assignment.exercises.clone());
    if !class.strays.is_empty() {
        warn(format!("passed over, as no student's: {}", some_of(&class.strays, 1000)));
    }
    let mut sheet = Sheet::start(order, class.students.len(), assignment.reference.as_ref())?;
    let (mut printer, mut rows) =
        (Printer::start(order, &class.students, exercises.as_deref(), out)?, Vec::new());
    let bar = super::progress_bar("Checking", class.students.len());
    let is_said_twice = !order.csv && !order.json && std::io::stdout().is_terminal();
    for batch in class.students.chunks(BATCH * parallel::current_num_threads()) {
        for row in assignment.grade(batch) {
            bar.suspend(|| {
                if !is_said_twice {
                    let label = &row.student.label;
                    row.warnings.iter().for_each(|warning| warn(format!("{label}: {warning}")));
                    row.refusal().iter().for_each(|it| report("error", format!("{label}: {it}")));
                }
                printer.print(&row)
            })?;
            sheet.iter_mut().try_for_each(|sheet| add_to_sheet(sheet, &assignment, &row))?;
            bar.inc(1);
            rows.push(row);
        }
    }
    drop(bar);
    printer.finish(&rows)?;
    sheet.map(Sheet::save).transpose()?;
    if let Some(path) = &order.report {
        pictures::report(&class, assignment, &rows, path)?;
    }
    Ok(rows)
}

fn add_to_sheet(sheet: &mut Sheet, assignment: &Assignment, row: &Row) -> Result<()> {
    let Some(Ok((scene, _mount))) = row.review().map(|_| assignment.reopen(row)) else {
        return sheet.add(row, None);
    };
    sheet.add(row, Some(&Pipeline::default().snapshot(&Arc::new(scene), 0.0, Purpose::Measure)))
}

/// Each folder or zip file is a download. If any source is neither, all are students' own.
fn find(order: &Check) -> Result<Class> {
    let paths: Vec<&Path> = order.sources.iter().map(|path| &**path).collect();
    for path in &paths {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let are_downloads = paths.iter().all(|path| holds_files(path));
    let mut class = Class { title: String::new(), students: Vec::new(), strays: Vec::new() };
    let mut titles = Vec::new();
    for download in paths.chunks(if are_downloads { 1 } else { paths.len() }) {
        let mut part = Class::open(download)?;
        pass_over_the_markers_files(order, &mut part);
        if are_downloads && paths.len() > 1 {
            for student in &mut part.students {
                student.label = download[0].join(&student.label).display().to_string();
            }
        }
        titles.push(part.title);
        class.students.extend(part.students);
        class.strays.extend(part.strays);
    }
    class.title = some_of(&titles, 3);
    ensure!(!class.students.is_empty(), "{}: there is no student in it", class.title);
    Ok(class)
}

/// The reference, an earlier report, and beside real students a mesh that `--only` leaves out.
fn pass_over_the_markers_files(order: &Check, class: &mut Class) {
    let has_others = class.students.iter().any(|student| !student.is_loose);
    let is_among = |file: &Entry, given: &Path| matches!(&file.stored, Stored::OnDisk(path) if disk::is_under(path, given));
    let is_markers = |student: &mut Student| {
        let mut files = student.files.iter().filter(|file| !file.is_folder()).peekable();
        if student.is_loose {
            let is_reference = |file| order.against.iter().any(|path| is_among(file, path));
            let is_left_out =
                has_others && !student.files.iter().any(|it| Only::admit(&order.only, it));
            return is_left_out || files.any(is_reference);
        }
        let is_named = |path: &&Path| path.file_stem().is_some_and(|it| it == &*student.label);
        let report = order.report.as_deref().filter(is_named);
        report.is_some_and(|path| files.peek().is_some() && files.all(|it| is_among(it, path)))
    };
    let dropped: Vec<_> = class.students.extract_if(.., is_markers).collect();
    let loose = dropped.iter().filter(|student| student.is_loose);
    class.strays.extend(loose.flat_map(|it| it.files.iter().map(|file| file.path.clone())));
}
