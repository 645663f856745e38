//! `chalkmesh list`.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use crate::scene::catalogue::{self, Entry};

pub fn run(as_json: bool, out: &mut dyn Write) -> Result<()> {
    let entries = catalogue::entries();
    if as_json {
        let describe = |entry: &Entry| json!({"name": entry.name, "kind": entry.kind, "title": entry.scene.about.title});
        writeln!(out, "{}", entries.iter().map(describe).collect::<Value>())?;
        return Ok(());
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    for Entry { name, kind, scene } in entries {
        writeln!(out, "{name:width$}  {kind:6}  {}", scene.about.title)?;
    }
    Ok(())
}
