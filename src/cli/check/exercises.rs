//! `check` of a lesson's exercise, and of what is handed in to its exercises.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::print::Printer;
use super::{folders, pictures};
use crate::class::{Assignment, Class, Exercises, Row, Student};
use crate::cli::arguments::Check;
use crate::cli::{report, warn};
use crate::document::lesson::{Exercise, HandIn, Lesson};
use crate::document::{Document, link};
use crate::keys::Patch;
use crate::pipeline::exercise::Judge;
use crate::pipeline::review::Review;
use crate::platform::guarded;
use crate::platform::mounts::as_shown;
use crate::words::some_of;

/// The lesson that hand-ins are graded by, if that is what is asked for.
pub fn lesson_to_grade_by(order: &Check) -> Result<Option<Assignment>> {
    let has_exercises = |lesson: &Lesson| lesson.exercises().next().is_some();
    let lesson = match (&order.against, &order.sources[..]) {
        (Some(against), _) => {
            let document = Document::open(against).context("--against")?;
            let is_own = document.handed_in_by.is_none();
            ensure!(is_own, "--against: that is a hand-in; give your own copy of the lesson");
            document.lesson.filter(has_exercises)
        }
        (None, [source]) if !order.tuning.solution && HandIn::at(source).is_some() => {
            let lesson = Document::open(source)?.lesson;
            warn(
                "it is graded by the lesson that came with it, which its sender can change; give your own with --against",
            );
            lesson
        }
        (None, sources) => {
            let is_hand_in =
                |source: &&std::path::PathBuf| matches!(HandIn::at(source), Some(Ok(_)));
            ensure!(
                order.tuning.solution || !sources.iter().any(|it| is_hand_in(&it)),
                "give the lesson that these were handed in for, with --against"
            );
            None
        }
    };
    let Some(lesson) = lesson else {
        let step = order.tuning.step.filter(|_| order.class);
        ensure!(
            step.is_none(),
            "--step goes with --class only if --against is a lesson with exercises"
        );
        return Ok(None);
    };
    ensure!(order.sheet.is_none(), "--sheet shows meshes, and not exercises; use --report");
    ensure!(!order.tuning.solution, "--solution does not go with hand-ins");
    ensure!(order.tuning.step != Some(0), "--step: steps are counted from 1");
    let step = order.tuning.step.map(|step| step - 1);
    let exercises = Exercises::of(lesson, step, &order.ignore, &|it| with_options(order, it));
    let exercises = Some(Arc::new(exercises.map_err(anyhow::Error::msg)?));
    Ok(Some(Assignment { exercises, only: order.only.clone(), ..Assignment::default() }))
}

/// What is typed on the command line is the marker's own, so it may change the rules.
fn with_options(order: &Check, exercise: &mut Exercise) -> Result<(), String> {
    let given = order.tuning.patch.iter().filter(|(key, _)| !exercise.is_answered_in(key));
    let mut start =
        exercise.start.with(&Patch::from_iter(given.cloned())).map_err(|it| it.message)?;
    start.compare = super::rules(order, start.compare);
    (exercise.start, exercise.time) = (Arc::new(start), order.tuning.time.or(exercise.time));
    Ok(())
}

/// The verdict that the window gives, if the document is at an exercise.
pub fn review(order: &Check, document: &Document) -> Result<Option<Review>> {
    let lesson = document.lesson.as_ref().filter(|_| order.against.is_none());
    let Some(mut exercise) = lesson.and_then(|it| it.exercise(it.place)) else { return Ok(None) };
    let answer = exercise.answer_in(&document.scene);
    // A mistake is named by the file that `--code` gave.
    let objects = Arc::make_mut(&mut exercise.start).objects.iter_mut();
    for (start, answered) in objects.zip(&document.scene.objects) {
        start.sources.script.name.clone_from(&answered.sources.script.name);
    }
    with_options(order, &mut exercise).map_err(anyhow::Error::msg)?;
    match Judge::new(exercise, &order.ignore)?.judge(&answer).outcome {
        Ok((review, _)) => Ok(Some(review)),
        Err(problem) => bail!(document.locate(&problem)),
    }
}

/// A row for each hand-in.
pub fn check(order: &Check, assignment: Assignment, out: &mut dyn Write) -> Result<Vec<Arc<Row>>> {
    let exercises = assignment.exercises.clone().context("there is no lesson to grade by")?;
    let sources = folders::expand(&order.sources, &order.only, folders::Wanted::HandIns);
    let label = |(number, path): (usize, &std::path::PathBuf)| label_of(number, path);
    let students: Vec<_> =
        (1..).zip(&sources.paths).map(|it| Student::called(&label(it))).collect();
    let mut printer = Printer::start(order, &students, Some(&exercises), out)?;
    let mut rows = Vec::new();
    for (source, student) in sources.paths.iter().zip(students.clone()) {
        let row =
            guarded(|| exercises.grade_source(student.clone(), source)).unwrap_or_else(|cause| {
                exercises.grade(
                    student,
                    Err(format!("a fault in Chalkmesh stopped this check ({cause})")),
                )
            });
        row.warnings.iter().for_each(|warning| warn(format!("{}: {warning}", row.student.label)));
        row.refusal().into_iter().for_each(|cause| report("error", cause));
        printer.print(&row)?;
        rows.push(Arc::new(row));
    }
    printer.finish(&rows)?;
    if let Some(path) = &order.report {
        let title: Vec<_> = (1..).zip(&order.sources).map(label).collect();
        let class = Class { title: some_of(&title, 3), students, strays: Vec::new() };
        pictures::report(&class, assignment, &rows, path)?;
    }
    Ok(rows)
}

/// A link is too long to be a name.
fn label_of(number: usize, source: &Path) -> String {
    let name = source.display().to_string();
    if link::is_link(&name) && !source.exists() {
        format!("link {number}")
    } else {
        as_shown(&name)
    }
}
