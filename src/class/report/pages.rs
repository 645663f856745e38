//! The words of the report: a page for the marker, and one for each student.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::figures::{Figure, Picture};
use super::html::{Html, document, of_class, prose, tag, tag_with, text};
use super::{MARKS, STUDENTS, exercises};
use crate::check::{Code, Severity};
use crate::class::{Assignment, Class, Row, Tally, Verdict};
use crate::order::Order;
use crate::texture;
use crate::words::{capitalized, counted, grouped, some_of};

/// `pages` has the name of each row's page.
pub fn index(
    class: &Class,
    assignment: &Assignment,
    rows: &[Arc<Row>],
    pages: &[String],
) -> Vec<u8> {
    let tally = Tally::of(rows.iter().map(|row| &**row));
    let summary = format!("{}: {tally}", counted(rows.len(), "student", "students"));
    let marks = tag_with("a", &[("href", MARKS)], [text(MARKS)]);
    let strays = (!class.strays.is_empty()).then(|| {
        let names = some_of(&class.strays, 50);
        of_class("p", "warning", [text(&format!("⚠ Passed over, as no student's: {names}"))])
    });
    let head = ["Student", "Verdict", "Why"].map(|name| tag("th", [text(name)]));
    let lines = rows.iter().zip(pages).map(|(row, page)| line(row, page));
    let body = [
        tag("h1", [text(&class.title)]),
        of_class("p", "verdict", [text(&summary)]),
        of_class("p", "weak", [text(&rules(assignment)), text(" For a spreadsheet: "), marks]),
        strays.unwrap_or_default(),
        commonest(rows),
        section("Exercises", exercises::tallies(rows)),
        tag("table", [tag("thead", [tag("tr", head)]), tag("tbody", lines)]),
    ];
    document(&class.title, of_class("main", "wide", body))
}

fn line(row: &Row, page: &str) -> Html {
    let address = format!("{STUDENTS}/{}", utf8_percent_encode(page, NON_ALPHANUMERIC));
    let link = tag_with("a", &[("href", &address)], [text(&row.student.label)]);
    let late = row.student.is_late.then(|| of_class("span", "weak", [text(" late")]));
    let verdict = row.verdict();
    let errors = row.findings(Severity::Error).map(|finding| {
        let summary = tag("summary", [text(finding.code.title())]);
        tag("details", [summary, tag("p", [prose(&finding.message)])])
    });
    let refusal = row.refusal().map(|cause| tag("p", [prose(cause)]));
    let warnings = row.warnings.iter().map(|it| of_class("p", "warning", [text("⚠ "), prose(it)]));
    let cells = [
        tag("td", [link].into_iter().chain(late)),
        of_class("td", &verdict.to_string(), [text(&format!("{} {verdict}", verdict.sign()))]),
        tag(
            "td",
            errors.chain(row.marks().map(exercises::in_brief)).chain(refusal).chain(warnings),
        ),
    ];
    tag("tr", cells)
}

/// What is worth going over with the whole class.
fn commonest(rows: &[Arc<Row>]) -> Html {
    let mut counts = BTreeMap::<Code, usize>::new();
    for finding in rows.iter().flat_map(|row| row.findings(Severity::Error)) {
        *counts.entry(finding.code).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().filter(|(_, count)| *count > 1).collect();
    counts.order_by_key(|(_, count)| std::cmp::Reverse(*count));
    let item = |(code, count): &(Code, usize)| {
        tag("li", [text(&format!("{}: {} students", code.title(), grouped(*count)))])
    };
    section("Common mistakes", counts.iter().take(5).map(item).collect())
}

fn section(title: &str, items: Vec<Html>) -> Html {
    if items.is_empty() {
        return Html::default();
    }
    [tag("h2", [text(title)]), tag("ul", items)].into_iter().collect()
}

fn rules(Assignment { reference, rules, ignored, exercises, .. }: &Assignment) -> String {
    if let Some(exercises) = exercises {
        return format!("Graded by the marker's own copy of “{}”.", exercises.lesson.about.title);
    }
    fn listed<T: ToString>(lead: &str, items: &[T]) -> Option<String> {
        let names: Vec<_> = items.iter().map(|it| it.to_string().replace("uvs", "UVs")).collect();
        (!names.is_empty()).then(|| format!("{lead}: {}.", names.join(", ")))
    }
    // The folders of the marker's computer are not for students.
    let path = rules.against.to_path();
    let name = path.file_name().unwrap_or_default().display();
    let least = counted(rules.min_triangles as usize, "triangle", "triangles");
    let sentences = [
        Some(match reference {
            Some(_) => format!("Compared with the reference, {name}."),
            None => "Checked by itself, with no reference.".to_owned(),
        }),
        listed("May differ", &rules.free.0).filter(|_| reference.is_some()),
        listed("Required", &rules.require.0),
        (rules.min_triangles > 0).then(|| format!("It needs at least {least}.")),
        listed("Ignored", ignored),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// It needs no other file, and says nothing of any other student.
pub fn of_student(row: &Row, assignment: &Assignment, figures: &[Figure]) -> Vec<u8> {
    let (student, verdict) = (&row.student, row.verdict());
    let solved = row.marks().map(|marks| marks.in_short() + ".");
    let headline = match verdict {
        _ if solved.is_some() => solved.as_deref().unwrap_or_default(),
        Verdict::Missing if assignment.exercises.is_some() => "No answers were found.",
        Verdict::Pass => "Your mesh passes.",
        Verdict::Fail => "Your mesh does not pass.",
        Verdict::Unreadable => "Your file could not be read.",
        Verdict::Missing => "No mesh was found.",
    };
    let facts = [
        (!student.id.is_empty()).then(|| format!("ID {}", student.id)),
        row.file.clone(),
        student.is_late.then(|| "handed in late".to_owned()),
    ];
    let figures_of = |code| figures.iter().filter(|it| it.code == code).map(figure).collect();
    let errors = row.findings(Severity::Error).map(|finding| {
        let title = tag("h2", [text(finding.code.title())]);
        tag("section", [title, tag("p", [prose(&finding.message)]), figures_of(Some(finding.code))])
    });
    let notes = row.findings(Severity::Note).filter(|it| it.severity() == Severity::Note);
    let notes = notes.map(|note| {
        tag("li", [tag("b", [text(note.code.title()), text(". ")]), prose(&note.message)])
    });
    let sentence = |cause: &str| match verdict {
        // The others start with a file's name.
        Verdict::Missing => format!("{}{}.", capitalized(&cause[..1]), &cause[1..]),
        _ => format!("{cause}."),
    };
    let warnings = row.warnings.iter().map(|warning| tag("li", [prose(warning), text(".")]));
    // Beside a mistake, a note may be another sign of it.
    let of_notes = match verdict {
        Verdict::Pass => "Notes, which do not count against you",
        _ => "Also noticed",
    };
    let advice =
        "To see your mesh from every side, or to check it again, open its file in Chalkmesh.";
    let name = if student.name.is_empty() { &student.label } else { &student.name };
    let body = [
        tag("h1", [text(name)]),
        of_class("p", "weak", [text(&facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))]),
        of_class(
            "p",
            &format!("verdict {verdict}"),
            [text(&format!("{} {headline}", verdict.sign()))],
        ),
        row.refusal().map(|cause| tag("p", [prose(&sentence(cause))])).unwrap_or_default(),
        figures_of(None),
        errors.collect(),
        row.marks().map(exercises::in_full).unwrap_or_default(),
        section("How your files were read", warnings.collect()),
        section(of_notes, notes.collect()),
        tag("h2", [text("How it was checked")]),
        tag("p", [text(&rules(assignment)), text(" "), text(advice)]),
    ];
    document(&format!("{name}: {verdict}"), tag("main", body))
}

fn figure(figure: &Figure) -> Html {
    let captioned = |(caption, picture): &(&str, Picture)| {
        let picture = match picture {
            Picture::ToDraw(_) => return None,
            Picture::Vector(svg) => svg.clone(),
            Picture::Drawn(pixels) => {
                let source =
                    format!("data:image/png;base64,{}", STANDARD.encode(texture::png(pixels)));
                tag_with("img", &[("alt", caption), ("src", &source)], [])
            }
        };
        Some(tag("figure", [picture, tag("figcaption", [text(caption)])]))
    };
    let pair = of_class("div", "pair", figure.pictures.iter().filter_map(captioned));
    [pair, of_class("p", "weak", [text(&figure.key)])].into_iter().collect()
}
