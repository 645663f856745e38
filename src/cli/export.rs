//! `chalkmesh export`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::arguments::Source;
use super::warn;
use crate::document::file;
use crate::document::link::page;
use crate::gl::Headless;
use crate::output::{self, Inputs};
use crate::pipeline::{Body, Snapshot};
use crate::platform::disk;
use crate::render::Renderer;
use crate::shape::Purpose;

pub fn run(source: &Source, path: &Path, from_gpu: bool) -> Result<()> {
    if page::is_page(path) {
        return super::link::export_page(source, path);
    }
    let document = source.tuning.open(&source.source)?;
    let inputs =
        Inputs::default().with_document(document.path.as_deref(), document.lesson.as_ref());
    inputs.with_code(&document.code_files).protect(path)?;
    if let Some(lesson) = document.lesson.as_ref().filter(|_| disk::has_extension(path, "toml")) {
        if source.tuning.step.is_none()
            && !source.tuning.solution
            && source.tuning.patch.is_empty()
            && source.tuning.code.is_empty()
        {
            file::save(&document.scene, Some(lesson), document.text.as_deref(), path)?;
            return Ok(());
        }
        warn(format!(
            "only the scene of step {} is written; with no --step or --set, the whole lesson is",
            lesson.place + 1
        ));
    }
    let purpose = if from_gpu { Purpose::ReadBack } else { Purpose::Measure };
    let mut snapshot = source.tuning.snapshot_of(&document, purpose)?;
    if disk::has_extension(path, "toml") {
        Inputs::of(&snapshot).protect(path)?;
        file::save(&document.scene, None, document.text.as_deref(), path)?;
        return Ok(());
    }
    if from_gpu {
        take_meshes_from_the_gpu(&mut snapshot)?;
    }
    output::export(&snapshot, path)?.iter().for_each(warn);
    Ok(())
}

fn take_meshes_from_the_gpu(snapshot: &mut Snapshot) -> Result<()> {
    let is_read_back = |body: &Body| body.shaded.as_ref().is_some_and(|it| it.inputs.is_some());
    if snapshot.bodies.iter().all(|body| body.geometry.on_gpu.is_none() && !is_read_back(body)) {
        let mut surfaces = snapshot.bodies.iter().filter_map(|body| body.compiled());
        let reason = surfaces.find_map(|compiled| compiled.surface.why_no_shader());
        let reason = reason.unwrap_or("no shader makes a listed, a solid or a refined mesh");
        bail!("--from-gpu: {reason}; export it without --from-gpu");
    }
    let headless = Headless::new()?;
    let mut renderer = Renderer::new(headless.gpu())?;
    for body in &mut snapshot.bodies {
        if let Some(mesh) = output::read_back(&body.geometry, &mut renderer)? {
            let mut geometry = crate::shape::Geometry::from(mesh);
            geometry.recipe = body.geometry.recipe.clone();
            body.geometry = Arc::new(geometry);
        }
    }
    Ok(())
}
