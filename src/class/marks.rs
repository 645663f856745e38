//! Rows as CSV, in which no cell is a formula.

use std::sync::Arc;

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::{Exercises, Row};
use crate::check::Severity;
use crate::words::printable;

/// Excel breaks the row at a cell of 32,767.
const LONGEST_CELL: usize = 16_000;
const STARTS_A_FORMULA: [char; 4] = ['=', '+', '-', '@'];

pub fn short_header(exercises: Option<&Exercises>) -> String {
    format!("source,verdict,codes,message{}", header_of(exercises))
}

/// The columns that follow the others, where exercises are graded.
fn header_of(exercises: Option<&Exercises>) -> String {
    let of_steps = |all: &Exercises| String::from_iter(all.steps().map(|it| format!(",step {it}")));
    exercises.map(|all| format!(",signed,solved{}", of_steps(all))).unwrap_or_default()
}

/// The name that the student typed, how many they solved, and 1 or 0 for each.
fn cells_of(row: &Row, exercises: Option<&Exercises>) -> Vec<String> {
    let (Some(exercises), marks) = (exercises, row.marks()) else { return Vec::new() };
    let is_solved = |step| marks.is_some() && row.unsolved().all(|mark| mark.step != step);
    let each = exercises.steps().map(|step| u8::from(is_solved(step)).to_string());
    let signed = marks.map(|it| text(&it.hand_in.student)).unwrap_or_default();
    [signed, marks.map_or(0, |it| it.solved()).to_string()].into_iter().chain(each).collect()
}

/// A line under [`short_header`].
pub fn short_line(row: &Row, exercises: Option<&Exercises>) -> Vec<u8> {
    // `./` keeps it the same path.
    let source = inert(&row.student.label, "./");
    // Quoted for a semicolon too, at which some spreadsheets split cells.
    let style = if source.contains(';') { QuoteStyle::Always } else { QuoteStyle::Necessary };
    let codes = row.codes(Severity::Note).join(" ");
    let cells = [source, row.verdict().to_string(), codes, text(&row.message())];
    line(
        WriterBuilder::new().quote_style(style),
        &[cells.to_vec(), cells_of(row, exercises)].concat(),
    )
}

/// A whole file. Without its byte-order mark, Excel would take it for a local code page.
pub fn spreadsheet(rows: &[Arc<Row>], exercises: Option<&Exercises>) -> Vec<u8> {
    let header = "\u{feff}source,name,id,late,verdict,file,codes,message";
    let mut file = format!("{header}{}\r\n", header_of(exercises)).into_bytes();
    for row in rows {
        let student = &row.student;
        let cells: [&str; _] = [
            &student.label,
            &student.name,
            &student.id,
            if student.is_late { "late" } else { "" },
            &row.verdict().to_string(),
            row.file.as_deref().unwrap_or_default(),
            &row.codes(Severity::Note).join(" "),
            &row.message(),
        ];
        let cells = [cells.map(text).to_vec(), cells_of(row, exercises)].concat();
        file.extend(line(WriterBuilder::new().terminator(Terminator::CRLF), &cells));
    }
    file
}

fn line(format: &WriterBuilder, cells: &[String]) -> Vec<u8> {
    let mut writer = format.from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any bytes");
    writer.into_inner().expect("memory takes any bytes")
}

/// It stays text even in a spreadsheet that splits cells at semicolons.
fn text(cell: &str) -> String {
    let cell = &cell[..cell.floor_char_boundary(LONGEST_CELL)];
    let starts_one =
        |piece: &str| piece.trim_start_matches([' ', '"']).starts_with(STARTS_A_FORMULA);
    let piece = |piece: &str| format!("{}{piece}", if starts_one(piece) { "'" } else { "" });
    inert(&cell.split(';').map(piece).collect::<Vec<_>>().join(";"), "'")
}

fn inert(cell: &str, prefix: &str) -> String {
    let is_formula = cell.starts_with(STARTS_A_FORMULA) || cell.starts_with(char::is_whitespace);
    format!("{}{}", if is_formula { prefix } else { "" }, printable(cell))
}
