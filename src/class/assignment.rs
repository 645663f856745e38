//! Grades a student: chooses among their files, and checks the one that counts.

use std::str::FromStr;
use std::sync::Arc;

use glob::{MatchOptions, Pattern};

use super::files::{self, Entry};
use super::origin::Origin;
use super::roster::is_a_download;
use super::{Exercises, Outcome, Row, Student, Verdict};
use crate::check::Code;
use crate::document::CodeKind;
use crate::formats::Format;
use crate::keys::Patch;
use crate::mesh::Analysis;
use crate::pipeline::review::{Review, review};
use crate::pipeline::{Reference, Snapshot};
use crate::platform::guarded;
use crate::platform::parallel::*;
use crate::scene::settings::Compare;
use crate::words::{grouped, some_of};

/// These keep one student from taking the time or the memory of the rest.
const MOST_MESHES: usize = 50;
/// With those that are passed over as given.
const MOST_LISTED: usize = 1000;

/// A pattern for the files that count, such as `*ball*.obj`.
#[derive(Clone, Debug, PartialEq)]
pub struct Only(Pattern);

impl FromStr for Only {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unfit = |error: glob::PatternError| format!("{}; write it as *ball*.obj", error.msg);
        Pattern::new(text.trim_start_matches("./")).map(Self).map_err(unfit)
    }
}

impl Only {
    /// Whether the file counts: there is no pattern, or one fits its name or an ending of its path.
    pub fn admit(patterns: &[Self], file: &Entry) -> bool {
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            require_literal_leading_dot: false,
        };
        let inner = file.path.match_indices('/').map(|(at, _)| &file.path[at + 1..]);
        let mut names = file.aliases.iter().chain([&file.path]).map(String::as_str).chain(inner);
        patterns.is_empty()
            || names.any(|name| patterns.iter().any(|only| only.0.matches_with(name, options)))
    }

    /// Whether it counts as code that makes a mesh. A pattern that ends as a loop's or a vertex
    /// shader's name does vouches for what it fits.
    pub fn admit_loop(patterns: &[Self], file: &Entry) -> bool {
        let kind = CodeKind::of_path(file.path.as_ref()).filter(|&kind| kind != CodeKind::Fragment);
        let vouches = |only: &Self| CodeKind::of_path(only.0.as_str().as_ref()) == kind;
        let is_vouched_for = kind.is_some() && !file.is_folder() && patterns.iter().any(vouches);
        Self::admit(patterns, file) && (file.is_loop() || is_vouched_for)
    }

    fn names_a_folder(&self) -> bool {
        self.0.as_str().trim_start_matches("**/").contains('/')
    }
}

/// What every student is judged by.
#[derive(Clone, Default)]
pub struct Assignment {
    pub reference: Option<Arc<Reference>>,
    pub rules: Compare,
    pub ignored: Vec<Code>,
    pub only: Vec<Only>,
    /// Applied to each file, as to say how printed buffers are arranged.
    pub settings: Patch,
    /// With these, students hand in answers and not meshes.
    pub exercises: Option<Arc<Exercises>>,
}

impl PartialEq for Assignment {
    fn eq(&self, other: &Self) -> bool {
        let reference = |it: &Self| {
            (it.reference.as_ref().map(Arc::as_ptr), it.exercises.as_ref().map(Arc::as_ptr))
        };
        (reference(self), &self.rules, &self.ignored, &self.only, &self.settings)
            == (reference(other), &other.rules, &other.ignored, &other.only, &other.settings)
    }
}

impl Assignment {
    pub fn review(&self, snapshot: &Snapshot) -> Review {
        let analysis = Analysis::of(&snapshot.world_mesh());
        let mut review =
            review(&analysis, self.reference.as_deref(), &self.rules).with_repairs(snapshot);
        review.ignore(&self.ignored);
        review
    }

    /// On every core, and in order.
    pub fn grade(&self, students: &[Student]) -> Vec<Arc<Row>> {
        let grade = |student: &Student| {
            let choose = || {
                let all = files::unzip(&student.files);
                let mut row = self.choose(student, &all);
                if is_a_download(&all) {
                    let doubt = "its files are named as several students' are; if it is a whole \
                                 download, check it by itself";
                    row.warnings.push(doubt.to_owned());
                }
                row
            };
            let mut row = guarded(choose).unwrap_or_else(|cause| {
                let cause = format!("a fault in Chalkmesh stopped this check ({cause})");
                Row::new(student.clone(), Outcome::Unreadable(cause), Vec::new())
            });
            if !student.replaced.is_empty() {
                let replaced = some_of(&student.replaced, 5);
                row.warnings.push(format!("a later upload replaces {replaced}"));
            }
            if !student.starters.is_empty() && self.only.is_empty() {
                let starters = some_of(&student.starters, 5);
                row.warnings.push(format!(
                    "passed over as given, since most of the class handed in the same: {starters}"
                ));
            }
            Arc::new(row)
        };
        students.par_iter().map(grade).collect()
    }

    fn choose(&self, student: &Student, all: &[Entry]) -> Row {
        let mount = files::mount(all, String::new());
        if let Some(exercises) = &self.exercises {
            return exercises.choose(student, all, &self.only, &mount);
        }
        let is_placed = self.only.iter().any(Only::names_a_folder);
        let counts =
            |file: &&Entry| file.is_closed() || Only::admit(&self.only, file) && file.is_mesh();
        let refused = |outcome| Row::new(student.clone(), outcome, Vec::new());
        let too_many = |count: usize, most: usize| {
            refused(Outcome::Unreadable(format!(
                "there are {} mesh files, past the limit of {} for a student; say which one counts",
                grouped(count),
                grouped(most)
            )))
        };
        let mut meshes: Vec<_> = all.iter().filter(counts).collect();
        // Beside a mesh of the student's own, a script is what wrote it or what shows it.
        let is_given = |file: &&Entry| {
            student.starters.contains(&file.path) || Origin::of(file, all) == Origin::Given
        };
        if meshes.len() <= MOST_LISTED && meshes.iter().all(is_given) {
            meshes.extend(all.iter().filter(|file| Only::admit_loop(&self.only, file)));
        }
        if meshes.len() > MOST_LISTED {
            return too_many(meshes.len(), MOST_LISTED);
        }
        // A pattern may name a starter file that the assignment is to write over.
        let of_starters = if self.only.is_empty() { Origin::Given } else { Origin::Resource };
        let origin = |file: &Entry| match student.starters.contains(&file.path) {
            _ if is_placed => Origin::Own,
            true => Origin::of(file, all).max(of_starters),
            false => Origin::of(file, all),
        };
        let meshes: Vec<_> = meshes.into_iter().map(|file| (origin(file), file)).collect();
        let (mut rows, mut reached) = (Vec::new(), Origin::Own);
        for origin in [Origin::Own, Origin::Built, Origin::Resource] {
            let alike: Vec<_> = meshes.iter().filter(|it| it.0 == origin).map(|it| it.1).collect();
            if alike.len() > MOST_MESHES {
                return too_many(alike.len(), MOST_MESHES);
            }
            rows.extend(alike.into_iter().map(|file| self.examine(student, &mount, file)));
            reached = origin;
            if rows.iter().any(is_surely_a_mesh) {
                break;
            }
        }
        let Some(place) = self.deciding(&rows) else {
            return refused(Outcome::Missing(self.why_missing(all, !meshes.is_empty())));
        };
        let mut row = rows.remove(place);
        let file = row.file.clone().unwrap_or_default();
        if reached == Origin::Resource && is_surely_a_mesh(&row) {
            row.warnings
                .push(format!("{file} was graded, but it may have come with the assignment"));
        }
        let described = |other: &Row| {
            let (file, verdict) = (other.file.as_deref().unwrap_or_default(), other.verdict());
            format!("{file} ({})", other.refusal().map_or(verdict.to_string(), str::to_owned))
        };
        let unopened = meshes.iter().filter(|it| it.0 > reached && row.verdict() != Verdict::Pass);
        // Those have a warning of their own.
        let unopened = unopened.filter(|it| !student.starters.contains(&it.1.path));
        let others: Vec<_> =
            rows.iter().map(described).chain(unopened.map(|it| it.1.path.clone())).collect();
        if !others.is_empty() {
            row.warnings
                .push(format!("the verdict is that of {file}, and not of {}", some_of(&others, 5)));
        }
        row
    }

    /// Of several meshes the worst decides. Unless a pattern chose them, a mesh that is not of the
    /// reference's shape is taken for a starter file, where another is nearer to it.
    fn deciding(&self, rows: &[Row]) -> Option<usize> {
        let rank = |row: &Row| {
            let Some(review) = row.review() else {
                return (2 + u8::from(!is_surely_a_mesh(row)), 0.0);
            };
            match self.only.is_empty() && review.report.has(Code::DiffersFromReference) {
                true => (1, review.max_distance.unwrap_or(0.0)),
                false => (0, f64::from(u8::from(row.verdict() == Verdict::Pass))),
            }
        };
        let ranks = rows.iter().map(rank).enumerate();
        ranks.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|it| it.0)
    }

    fn why_missing(&self, all: &[Entry], has_given_meshes: bool) -> String {
        let names: Vec<_> = all.iter().map(|file| file.path.clone()).collect();
        let patterns: Vec<_> = self.only.iter().map(|only| only.0.to_string()).collect();
        let wanted = match &patterns[..] {
            _ if names.is_empty() => return "no file was handed in".to_owned(),
            _ if has_given_meshes => "outside the starter files and libraries".to_owned(),
            [] => format!("(.{})", Format::EXTENSIONS.join(", .")),
            _ => format!("called `{}`", patterns.join("` or `")),
        };
        let has_archive = all.iter().any(Entry::is_other_archive);
        let advice = if has_archive { "; of archives, only zip files are opened" } else { "" };
        let advice = match all.iter().any(Entry::is_hand_in) {
            true => {
                "; to grade answers, give their lesson with --against, or open it before the class"
            }
            false => advice,
        };
        let names = some_of(&names, 8);
        format!("there is no mesh file {wanted} in what was handed in: {names}{advice}")
    }
}

/// A `.txt` or a `.json` that cannot be read may be only a log.
fn is_surely_a_mesh(row: &Row) -> bool {
    let is_text = |file: &String| Format::of_path(file.as_ref()) == Some(Format::Text);
    row.review().is_some() || !row.file.as_ref().is_some_and(is_text)
}
