//! Opens a command's source, and refuses whatever the window would only mark.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::arguments::{Source, Tuning};
use super::warn;
use crate::document::{CodeFile, Document};
use crate::formats::Format;
use crate::pipeline::{Pipeline, Snapshot, first_mistake_in_formulas, validate_settings};

use crate::shape::Purpose;
use crate::shape::listed::Listed;

impl Tuning {
    pub fn open(&self, source: &Path) -> Result<Document> {
        let mut document = Document::open(source)?;
        if let Some(step) = self.step {
            document = document.at_step(step).map_err(anyhow::Error::msg).context("--step")?;
        }
        if self.solution {
            document = document.solved().map_err(anyhow::Error::msg).context("--solution")?;
        }
        for path in &self.code {
            document.add_code(CodeFile::read(path).context("--code")?)?;
        }
        document.set(&self.patch)?;
        Ok(document)
    }

    pub fn time(&self, document: &Document) -> f64 {
        self.time.or(document.held_time()).unwrap_or(0.0)
    }

    pub fn snapshot_of(&self, document: &Document, purpose: Purpose) -> Result<Snapshot> {
        let scene = Arc::new(document.scene.clone());
        let snapshot = Pipeline::default().snapshot(&scene, self.time(document), purpose);
        self.validate(document, &snapshot)?;
        Ok(snapshot)
    }

    /// Prints a snapshot's warnings, and fails if it is not the one that was asked for.
    pub fn validate(&self, document: &Document, snapshot: &Snapshot) -> Result<()> {
        for printed in snapshot.printed() {
            writeln!(io::stderr(), "{}", printed.text).ok();
        }
        if let Some(problem) = snapshot.problems.first() {
            bail!(document.locate(problem));
        }
        snapshot.warnings().for_each(warn);
        snapshot.notes().for_each(|(key, note)| super::report("note", format!("{key}: {note}")));
        snapshot.formula_warnings().iter().for_each(warn);
        for (name, is_printout) in point_clouds(snapshot) {
            if is_printout {
                bail!(no_faces(&name));
            }
            warn(format!("{name}: it has vertices but no faces, so it is taken as a point cloud"));
        }
        self.patch.iter().try_for_each(|(key, _)| {
            validate_settings::setting(key, snapshot).map(|warning| warning.iter().for_each(warn))
        })
    }
}

/// The name of each mesh that has no faces, and whether it is printed text, which may only lack
/// its indices.
pub fn point_clouds(snapshot: &Snapshot) -> impl Iterator<Item = (String, bool)> {
    snapshot.bodies.iter().filter_map(|body| {
        let source = snapshot.object(body).source();
        let is_unsaid = snapshot.object(body).sources.listed.primitive.is_none();
        let named = match source.file() {
            Some(path) => (
                path.display().to_string(),
                is_unsaid && Format::of_path(path) == Some(Format::Text),
            ),
            None => source.text().map(|_| (Listed::TEXT.key.to_owned(), is_unsaid))?,
        };
        body.geometry.mesh().faces.is_empty().then_some(named)
    })
}

pub fn no_faces(name: &str) -> String {
    format!(
        "{name}: it has vertices but no faces; add `f` lines or a buffer labelled `indices`, set `mesh.primitive` for buffers that have none, or open it in the window, which shows points"
    )
}

impl Source {
    pub fn snapshot(&self, purpose: Purpose) -> Result<Snapshot> {
        self.tuning.snapshot_of(&self.tuning.open(&self.source)?, purpose)
    }
}

/// For the window, which would otherwise open on a mistake in its own command line.
pub fn refuse_mistaken_formulas(document: &Document) -> Result<()> {
    if let Some(mistake) = first_mistake_in_formulas(&Vec::from_iter(document.scene.specs())) {
        bail!(document.locate(&mistake));
    }
    Ok(())
}
