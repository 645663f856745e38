//! `chalkmesh render`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use glam::UVec2;

use super::arguments::Source;
use super::warn;
use crate::disk;
use crate::gl::Headless;
use crate::output::{Photographer, save_png};
use crate::scene::Problem;
use crate::scene::compose::Canvas;

pub fn run(Source { source, tuning }: &Source, path: &Path, size: UVec2) -> Result<()> {
    if !disk::has_extension(path, "png") {
        bail!("{}: this kind of picture cannot be drawn; use .png", path.display());
    }
    let document = tuning.open(source)?;
    let headless = Headless::new()?;
    let mut photographer = Photographer::new(headless.gpu())?;
    let snapshot = photographer.snapshot(&Arc::new(document.scene.clone()), tuning.time);
    tuning.vet(&document, &snapshot)?;
    let located = |error: anyhow::Error| match error.downcast_ref::<Problem>() {
        Some(problem) => anyhow!(document.locate(problem)),
        None => error,
    };
    let picture =
        photographer.picture(&snapshot, Canvas::for_picture(size, true)).map_err(located)?;
    photographer.warnings.iter().for_each(warn);
    save_png(&picture, path)
}
