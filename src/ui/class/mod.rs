//! The class that is open: its students are found and graded beside the window's thread.

mod table;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::class::{Assignment, Class, Exercises, Only, Row};
use crate::document::lesson::Lesson;
use crate::pipeline::Snapshot;
use crate::platform::{IS_BROWSER, Instant, Pool, Worker, parallel};
use crate::scene::settings::Compare;

/// How long students are graded before their rows are shown. In a browser the page waits meanwhile.
const SPELL: Duration = Duration::from_millis(if IS_BROWSER { 30 } else { 250 });

pub type Search = Box<dyn FnOnce() -> Result<Class> + Send>;

/// The students from this one on.
type Job = (Arc<Class>, Arc<Assignment>, usize);

pub struct ClassTable {
    finder: Worker<Search, Result<(Class, Option<Exercises>)>>,
    /// Where the class handed in answers to the lesson that was open.
    exercises: Option<Arc<Exercises>>,
    grader: Worker<Job, (Job, Vec<Arc<Row>>)>,
    pub class: Option<Arc<Class>>,
    /// `None` until the reference has been read.
    pub assignment: Option<Arc<Assignment>>,
    /// Of the first students, as far as they have been graded by it.
    pub rows: Vec<Arc<Row>>,
    /// The pattern for the files that count, as it is typed.
    only: String,
    hides_passes: bool,
    /// It shares its place with the controls.
    pub is_in_front: bool,
    /// Another scene has been opened, whose having no rules must not change the marks.
    is_set_aside: bool,
    selected: Option<usize>,
    /// The selected student's work is to be shown, once it has been graded.
    is_awaited: bool,
    scrolls_to_selected: bool,
    pub is_closed: bool,
}

impl ClassTable {
    pub fn open(ctx: &egui::Context, search: Search, lesson: Option<Lesson>) -> Self {
        let find = move |search: Search| {
            let class = search()?;
            let answered = lesson.clone().filter(|_| class.has_hand_ins());
            let exercises = answered.map(|lesson| Exercises::of(lesson, None, &[], &|_| Ok(())));
            Ok((class, exercises.transpose().map_err(anyhow::Error::msg)?))
        };
        let finder = Worker::spawn(ctx, find).behind_the_picture();
        finder.request(search);
        // A core is left for the window.
        let pool = Pool::of(parallel::current_num_threads() - 1);
        let grade = move |job| pool.run(|| grade_for_a_spell(job));
        Self {
            finder,
            exercises: None,
            grader: Worker::spawn(ctx, grade).behind_the_picture(),
            class: None,
            assignment: None,
            rows: Vec::new(),
            only: String::new(),
            hides_passes: false,
            is_in_front: true,
            is_set_aside: false,
            selected: None,
            is_awaited: false,
            scrolls_to_selected: false,
            is_closed: false,
        }
    }

    /// Takes what is ready, and starts again if the rules have changed. `shown` has the reference.
    pub fn update(&mut self, rules: &Compare, shown: Option<&Snapshot>) -> Result<()> {
        if let Some((class, exercises)) = self.finder.take(Duration::ZERO).transpose()? {
            self.exercises = exercises.map(Arc::new);
            // Someone who drops their own work wants to see it.
            if class.students.len() == 1 {
                self.select(0);
            }
            self.class = Some(Arc::new(class));
        }
        anyhow::ensure!(
            self.class.is_some() || self.finder.failure().is_none(),
            "a fault in Chalkmesh stopped the reading of this class"
        );
        self.is_set_aside &= *rules == Compare::default();
        if self.is_set_aside && self.is_in_front {
            // A student's work brings the class's rules back with it.
            self.select(self.selected.unwrap_or(0));
        }
        let shown = shown.filter(|shown| !self.is_set_aside && shown.scene.compare == *rules);
        if let Some(exercises) = self.exercises.clone() {
            let (exercises, only) = (Some(exercises), self.patterns().unwrap_or_default());
            self.grade_by(Some(Assignment { exercises, only, ..Assignment::default() }));
        } else if let Some(shown) = shown {
            let is_readable = shown.reference.is_some() == rules.is_on();
            let assignment = self.patterns().ok().filter(|_| is_readable).map(|only| Assignment {
                reference: shown.reference.clone(),
                rules: rules.clone(),
                only,
                ..Assignment::default()
            });
            self.grade_by(assignment);
        }
        if let Some(((_, assignment, first), rows)) = self.grader.take(Duration::ZERO)
            && self.assignment.as_ref() == Some(&assignment)
            && first == self.rows.len()
        {
            self.rows.extend(rows);
        }
        if let Some((class, assignment)) = self.class.clone().zip(self.assignment.clone())
            && self.rows.len() < class.students.len()
            && self.grader.is_idle()
        {
            self.grader.request((class, assignment, self.rows.len()));
        }
        Ok(())
    }

    fn grade_by(&mut self, assignment: Option<Assignment>) {
        if assignment.as_ref() != self.assignment.as_deref() {
            (self.assignment, self.rows) = (assignment.map(Arc::new), Vec::new());
        }
    }

    /// For when a scene is opened that has no rules, and is no student's work.
    pub fn set_aside(&mut self) {
        let has_rules = self.assignment.as_ref().is_some_and(|it| it.rules != Compare::default());
        (self.is_set_aside, self.is_in_front) = (has_rules, false);
    }

    fn patterns(&self) -> Result<Vec<Only>, String> {
        self.only.split(',').map(str::trim).filter(|it| !it.is_empty()).map(str::parse).collect()
    }

    fn select(&mut self, student: usize) {
        (self.selected, self.is_awaited) = (Some(student), true);
    }

    /// The row whose work has been asked for.
    pub fn take_chosen(&mut self) -> Option<Arc<Row>> {
        let row = self.rows.get(self.selected.filter(|_| self.is_awaited)?)?.clone();
        self.is_awaited = false;
        Some(row)
    }

    /// How many students have been graded, and how many there are.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some((self.rows.len(), self.class.as_ref()?.students.len()))
    }

    pub fn is_graded(&self) -> bool {
        self.progress().is_some_and(|(done, all)| done == all)
    }

    pub fn is_idle(&self) -> bool {
        self.finder.is_idle() && self.grader.is_idle()
    }
}

fn grade_for_a_spell(job: Job) -> (Job, Vec<Arc<Row>>) {
    let (start, mut rows, (class, assignment, first)) = (Instant::now(), Vec::new(), &job);
    for batch in class.students[*first..].chunks(parallel::current_num_threads()) {
        rows.extend(assignment.grade(batch));
        if start.elapsed() > SPELL {
            break;
        }
    }
    (job, rows)
}
