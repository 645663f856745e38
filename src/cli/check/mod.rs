//! `chalkmesh check`. It goes on past a broken file, and exits with the worst status.

mod exercises;
mod folders;
mod left_out;
mod pictures;
mod print;
mod students;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::arguments::Check;
use crate::class::{Assignment, Class, Outcome, Row, Student, Verdict};
use crate::document::Document;
use crate::keys::{Declared, Key, Side, Value};
use crate::pipeline::{Body, Pipeline, Reference, Snapshot};
use crate::platform::mounts::as_shown;
use crate::platform::{disk, guarded};
use crate::scene::settings::{Compare, Repair};
use crate::scene::{Object, Scene};
use crate::shape::Purpose;
use crate::words::some_of;
pub use folders::{is_folder, matching};
use pictures::Sheet;
use print::Printer;

pub fn run(order: &Check, out: &mut dyn Write) -> Result<ExitCode> {
    let of_exercises = exercises::lesson_to_grade_by(order)?;
    let against = order.against.as_deref().filter(|_| of_exercises.is_none());
    let against = against.map(Reference::open).transpose();
    let against = against.map_err(anyhow::Error::msg).context("--against")?;
    let against = against.map(|(reference, _)| Arc::new(reference));
    if let Some(path) = &order.sheet {
        ensure!(disk::has_extension(path, "png"), "{}: a sheet is a .png file", path.display());
    }
    if let Some(path) = &order.report {
        let is_a_source = order.sources.iter().any(|source| disk::is_same_file(source, path));
        ensure!(!is_a_source, "--report: {} is being checked; name another", path.display());
    }
    let rows = match (of_exercises, against.as_ref()) {
        (Some(assignment), _) if order.class => students::check(order, assignment, out)?,
        (Some(assignment), _) => exercises::check(order, assignment, out)?,
        (None, against) if order.class => {
            students::check(order, for_mesh_files(order, against)?, out)?
        }
        (None, against) => check_sources(order, against, out)?,
    };
    left_out::warnings(&rows).for_each(super::warn);
    Ok(ExitCode::from(match rows.iter().map(|it| it.verdict()).max() {
        None | Some(Verdict::Pass) => 0,
        Some(Verdict::Fail) => 1,
        Some(Verdict::Unreadable | Verdict::Missing) => super::REFUSED,
    }))
}

/// A row for each file.
fn check_sources(
    order: &Check,
    against: Option<&Arc<Reference>>,
    out: &mut dyn Write,
) -> Result<Vec<Arc<Row>>> {
    let sources = folders::expand(&order.sources, &order.only, folders::Wanted::Meshes);
    let label = |path: &Path| as_shown(&path.display().to_string());
    let students: Vec<_> = sources.paths.iter().map(|path| Student::called(&label(path))).collect();
    let mut sheet = Sheet::start(order, students.len(), against)?;
    let (mut printer, mut rows) = (Printer::start(order, &students, None, out)?, Vec::new());
    for (source, student) in sources.paths.iter().zip(students.clone()) {
        let mut doubts = Vec::new();
        let examined = guarded(|| examine(order, source, against, &mut doubts));
        doubts.iter().for_each(|doubt| super::warn(format!("{}: {doubt}", student.label)));
        let (snapshot, outcome) =
            match examined.context("a fault in Chalkmesh stopped this check").flatten() {
                Ok((snapshot, outcome)) => (Some(snapshot), outcome),
                Err(error) => (None, Outcome::Unreadable(format!("{error:#}"))),
            };
        let warnings =
            snapshot.iter().flat_map(Snapshot::warnings).cloned().chain(doubts).collect();
        let scene = snapshot.as_ref().filter(|_| order.report.is_some()).map(|it| it.scene.clone());
        let row = Row { scene, ..Row::new(student, outcome, warnings) };
        row.refusal().into_iter().for_each(|cause| super::report("error", cause));
        printer.print(&row)?;
        sheet.iter_mut().try_for_each(|sheet| sheet.add(&row, snapshot.as_ref()))?;
        rows.push(Arc::new(row));
    }
    printer.finish(&rows)?;
    sheet.map(Sheet::save).transpose()?;
    if let Some(path) = &order.report {
        let title = order.sources.iter().map(|it| it.display().to_string()).collect::<Vec<_>>();
        let class = Class { title: some_of(&title, 3), students, strays: Vec::new() };
        pictures::report(&class, for_mesh_files(order, against)?, &rows, path)?;
    }
    Ok(rows)
}

fn examine(
    order: &Check,
    source: &Path,
    against: Option<&Arc<Reference>>,
    doubts: &mut Vec<String>,
) -> Result<(Snapshot, Outcome)> {
    let name = source.display();
    if folders::is_folder(source) {
        if !source.is_dir() {
            // A zip file that could not be opened says why.
            disk::length(source).with_context(|| format!("cannot read {name}"))?;
        }
        bail!("{name}: no mesh file can be read in this folder");
    }
    let mut document = order.tuning.open(source)?;
    doubts.extend(take_rules(order, &mut document, against)?);
    let snapshot = order.tuning.snapshot_of(&document, Purpose::Measure)?;
    if let Some(review) = exercises::review(order, &document)? {
        return Ok((snapshot, Outcome::Checked(review)));
    }
    if let Some((name, _)) = super::source::point_clouds(&snapshot).next() {
        bail!(super::source::no_faces(&name));
    }
    let makes_no_face =
        |body: &Body| body.geometry.script().is_some() && body.geometry.mesh().faces.is_empty();
    ensure!(
        !snapshot.bodies.iter().any(makes_no_face),
        "{name}: its loop makes vertices but no faces; fill `indices`"
    );
    let is_generated = snapshot.bodies.iter().all(|body| body.geometry.formulas().is_some());
    let is_empty = is_generated && snapshot.triangle_count() == 0;
    ensure!(!is_empty, "{name}: its formulas leave no triangle to check");
    let mut review = assignment(order, &snapshot, against).review(&snapshot);
    let is_from_a_file = document.path.is_some() || document.is_linked;
    review.explain(&snapshot.scene, is_from_a_file);
    if is_from_a_file && (against.is_some() || order.require.is_some()) {
        doubts.extend(borrowed_work(&snapshot.scene));
    }
    Ok((snapshot, Outcome::Checked(review)))
}

/// How a scene comes by a mesh that its writer did not make, which a marker must be told.
fn borrowed_work(scene: &Scene) -> Option<String> {
    let of_object = |object: &Object| {
        let source = match object.source().file() {
            Some(file) => Some(format!("reads {}", file.display())),
            None if object.shape.is_empty() => None,
            None => Some(format!("starts from the built-in shape `{}`", object.shape)),
        };
        let refines = "has an operation change its mesh before the check";
        source.into_iter().chain(object.is_refined().then(|| refines.to_owned()))
    };
    let ways = Vec::from_iter(BTreeSet::from_iter(scene.objects.iter().flat_map(of_object)));
    (!ways.is_empty()).then(|| format!("it is a scene, which {}", some_of(&ways, 5)))
}

/// With `--against`, what is checked has no say in how it is judged; `--set` still has. Gives a
/// warning if that turns off a repair.
fn take_rules(
    order: &Check,
    document: &mut Document,
    against: Option<&Arc<Reference>>,
) -> Result<Option<String>> {
    let Some(reference) = against else { return Ok(None) };
    let is_comparing =
        |(key, _): &(Key, Value)| key.side == Side::Left && key.slot.is_among(Compare::ALL);
    let Compare { free, require, min_triangles, .. } = reference.rules.clone();
    document.scene.compare = Compare { free, require, min_triangles, ..Compare::default() };
    document.scene.differences.retain(|entry| !is_comparing(entry));
    let repairs = |document: &Document| {
        document.scene.objects.iter().filter(|object| object.repair.enabled).count()
    };
    let own_repairs = repairs(document);
    document.scene.objects.iter_mut().for_each(|object| object.repair.enabled = false);
    let is_asked = |entry: &&(Key, Value)| is_comparing(entry) || entry.0.slot.is(Repair::ENABLED);
    document.set(&Vec::from_iter(order.tuning.patch.iter().filter(is_asked).cloned()))?;
    let key = Repair::ENABLED.key;
    let warning = format!("its own `{key}` is ignored, so it is judged unrepaired");
    Ok((repairs(document) < own_repairs).then_some(warning))
}

/// The options, over the scene's own settings.
fn assignment(order: &Check, snapshot: &Snapshot, against: Option<&Arc<Reference>>) -> Assignment {
    let reference = against.or(snapshot.reference.as_ref()).cloned();
    if reference.is_none() && order.tolerance.is_some() {
        super::warn("--tolerance does nothing without --against");
    }
    if reference.is_none() && order.free.is_some() {
        super::warn("--free does nothing without --against");
    }
    let mut rules = rules(order, snapshot.scene.compare.clone());
    rules.against = order.against.clone().map_or(rules.against, Value::Path);
    let (ignored, only) = (order.ignore.clone(), order.only.clone());
    Assignment {
        reference,
        rules,
        ignored,
        only,
        settings: order.tuning.patch.clone(),
        exercises: None,
    }
}

fn rules(order: &Check, own: Compare) -> Compare {
    Compare {
        tolerance: order.tolerance.or(own.tolerance),
        free: order.free.clone().unwrap_or(own.free),
        require: order.require.clone().unwrap_or(own.require),
        min_triangles: order.min_triangles.unwrap_or(own.min_triangles),
        against: own.against,
    }
}

/// What any mesh file is judged by. A mistake in `--set` is refused here, and blamed on no student.
fn for_mesh_files(order: &Check, against: Option<&Arc<Reference>>) -> Result<Assignment> {
    let mut document = Document::of_pasted("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    document.set(&order.tuning.patch)?;
    take_rules(order, &mut document, against)?;
    let scene = Arc::new(document.scene);
    let snapshot = Pipeline::default().snapshot(&scene, 0.0, Purpose::Measure);
    if let Some(problem) = snapshot.problems.first() {
        bail!("{problem}");
    }
    Ok(assignment(order, &snapshot, against))
}

/// On standard error, where that is a terminal.
fn progress_bar(what: &'static str, count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::new(count as u64).with_style(style.expect("the template is valid"));
    bar.with_message(what).with_finish(ProgressFinish::AndClear)
}
