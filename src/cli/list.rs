//! `chalkmesh list`.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use crate::document::catalogue::{self, Entry};

pub fn run(as_json: bool, out: &mut dyn Write) -> Result<()> {
    let entries = catalogue::entries();
    if as_json {
        let describe = |Entry { name, kind, document }: &Entry| {
            let mut described =
                json!({"name": name, "kind": kind, "title": document.about().title});
            if let Some(lesson) = &document.lesson {
                described["steps"] = lesson.steps.len().into();
                described["exercises"] = lesson.exercises().map(|place| place + 1).collect();
            }
            described
        };
        writeln!(out, "{}", entries.iter().map(describe).collect::<Value>())?;
        return Ok(());
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    for Entry { name, kind, document } in entries {
        writeln!(out, "{name:width$}  {kind:6}  {}", document.about().title)?;
    }
    Ok(())
}
