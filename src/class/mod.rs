//! A class as it is handed in: who the students are, what each one's verdict is, and the report.
//! The window and the command line both come here. `docs/submissions.md` gives the rules.

mod assignment;
mod download_names;
mod examination;
mod exercises;
pub mod files;
mod gradescope;
pub mod marks;
mod origin;
mod report;
mod roster;
mod row;
mod starters;

pub use assignment::{Assignment, Only};
pub use exercises::{Exercises, Mark, Marks};
pub use report::ReportExport;
pub use roster::{Class, Student};
pub use row::{Outcome, Row, Tally, Verdict};
