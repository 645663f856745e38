//! What the report says of a lesson's exercises.

use std::sync::Arc;

use super::html::{Html, of_class, prose, tag, text};
use crate::class::{Mark, Marks, Row, Verdict};

/// A longer answer is cut short.
const MOST_LINES: usize = 400;

/// For each exercise, how many solved it.
pub fn tallies(rows: &[Arc<Row>]) -> Vec<Html> {
    let all: Vec<_> = rows.iter().filter_map(|row| row.marks()).collect();
    let tally = |(place, mark): (usize, &Mark)| {
        let solved = all.iter().filter(|it| it.each[place].verdict == Verdict::Pass).count();
        tag("li", [text(&format!("{}: solved by {solved} of {}", mark.name(), rows.len()))])
    };
    all.first().into_iter().flat_map(|first| first.each.iter().enumerate()).map(tally).collect()
}

pub fn in_brief(marks: &Marks) -> Html {
    let unsolved = marks.each.iter().filter(|mark| mark.verdict != Verdict::Pass).map(|mark| {
        tag("details", [tag("summary", [text(&mark.name())]), tag("p", [prose(&mark.message)])])
    });
    [tag("p", [text(&marks.in_short())])].into_iter().chain(unsolved).collect()
}

/// Each exercise with its hint, and the answer as it was graded.
pub fn in_full(marks: &Marks) -> Html {
    let section = |mark: &Mark| {
        let title = tag("h2", [text(&format!("{} {}", mark.verdict.sign(), mark.name()))]);
        let said = if mark.verdict == Verdict::Pass { "Solved." } else { &mark.message };
        let settings = mark.answer.iter().flat_map(|(key, value)| {
            let value = value.to_string().replace('\t', "  ");
            let lines = value.lines().take(MOST_LINES).map(|line| tag("li", [text(line)]));
            [of_class("p", "weak", [text(&key.to_string())]), of_class("ol", "code", lines)]
        });
        tag("section", [title, tag("p", [prose(said)])].into_iter().chain(settings))
    };
    marks.each.iter().map(section).collect()
}
