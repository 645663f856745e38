//! Prints rows as a table, as JSON lines or as CSV.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use crate::check::Severity;
use crate::class::{Exercises, Mark, Row, Student, Tally, Verdict, marks};
use crate::cli::arguments::Check;
use crate::words::{printable, significant};

pub struct Printer<'a> {
    order: &'a Check,
    out: &'a mut dyn Write,
    /// Of the table's column of names.
    width: usize,
    /// A note gets its whole message only where there is one source.
    is_alone: bool,
    exercises: Option<&'a Exercises>,
}

impl<'a> Printer<'a> {
    pub fn start(
        order: &'a Check,
        students: &[Student],
        exercises: Option<&'a Exercises>,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        let width = students.iter().map(|student| student.label.chars().count()).max();
        if order.csv {
            writeln!(out, "{}", marks::short_header(exercises))?;
        }
        Ok(Self {
            order,
            out,
            width: width.unwrap_or(0).min(50),
            is_alone: students.len() == 1,
            exercises,
        })
    }

    pub fn print(&mut self, row: &Row) -> Result<()> {
        if self.order.json {
            self.json_line(row)
        } else if self.order.csv {
            Ok(self.out.write_all(&marks::short_line(row, self.exercises))?)
        } else {
            self.table_rows(row)
        }
    }

    pub fn finish(self, rows: &[Arc<Row>]) -> Result<()> {
        if !self.order.json && !self.order.csv && !self.is_alone {
            writeln!(self.out, "\n{}", Tally::of(rows.iter().map(|row| &**row)))?;
        }
        Ok(())
    }

    fn json_line(&mut self, row: &Row) -> Result<()> {
        let Student { label, name, id, is_late, .. } = &row.student;
        let verdict = row.verdict().to_string();
        let parts = [
            Some(json!({ "source": label })),
            self.order.class.then(|| {
                json!({ "name": name, "id": id, "late": is_late, "file": row.file, "verdict": verdict })
            }),
            row.review().map(|review| json!(review)),
            row.marks().map(|marks| {
                let each: Vec<_> = marks.each.iter().map(mark_as_json).collect();
                let (signed, solved) = (&marks.hand_in.student, marks.solved());
                json!({ "verdict": verdict, "signed": signed, "solved": solved, "exercises": each })
            }),
            row.refusal().map(|cause| json!({ "error": cause })),
            (!row.warnings.is_empty()).then(|| json!({ "warnings": row.warnings })),
        ];
        let fields = parts.iter().flatten().filter_map(|part| part.as_object().cloned());
        let line = serde_json::Value::Object(fields.flatten().collect());
        Ok(writeln!(self.out, "{}", printable(&line.to_string()))?)
    }

    fn table_rows(&mut self, row: &Row) -> Result<()> {
        let verdict = match row.verdict() {
            Verdict::Pass => "pass".to_owned(),
            other => other.to_string().to_uppercase(),
        };
        let (source, width) = (printable(&row.student.label), self.width);
        let late = row.student.is_late.then(|| "late".to_owned());
        let said = match row.marks() {
            Some(marks) if marks.hand_in.student.is_empty() => vec![marks.in_short()],
            Some(marks) => vec![printable(&marks.hand_in.student), marks.in_short()],
            None => row.codes(Severity::Note),
        };
        let codes: Vec<_> = late.into_iter().chain(said).collect();
        let line = format!("{verdict:10}  {source:width$}  {}", codes.join(", "));
        writeln!(self.out, "{}", line.trim_end())?;
        for finding in row.findings(if self.is_alone { Severity::Note } else { Severity::Error }) {
            let (severity, code) = (finding.severity(), finding.code);
            writeln!(self.out, "    {severity} {code}: {}", printable(&finding.message))?;
        }
        for mark in row.marks().iter().flat_map(|marks| &marks.each) {
            let said = if mark.verdict == Verdict::Pass { "solved" } else { &mark.message };
            if self.is_alone || mark.verdict != Verdict::Pass {
                let line = format!("{} {}: {said}", mark.verdict.sign(), mark.name());
                writeln!(self.out, "    {}", printable(&line))?;
            }
        }
        if self.order.class {
            let refusal = row.refusal().map(|cause| ("error", cause));
            let warnings = row.warnings.iter().map(|warning| ("warning", warning.as_str()));
            for (severity, message) in refusal.into_iter().chain(warnings) {
                writeln!(self.out, "    {severity}: {}", printable(message))?;
            }
        }
        if let Some(distance) =
            row.review().and_then(|it| it.max_distance).filter(|_| self.is_alone)
        {
            let distance = significant(distance, 3);
            writeln!(self.out, "    It is at most {distance} from the reference.")?;
        }
        Ok(())
    }
}

fn mark_as_json(Mark { step, title, verdict, mistake, message, .. }: &Mark) -> serde_json::Value {
    let (verdict, code) = (verdict.to_string(), mistake.as_ref().map(|finding| finding.code));
    json!({ "step": step, "title": title, "verdict": verdict, "code": code, "message": message })
}
