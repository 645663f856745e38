//! `chalkmesh export`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::arguments::Source;
use super::warn;
use crate::disk;
use crate::gl::Headless;
use crate::output;
use crate::render::Renderer;
use crate::scene::file;
use crate::scene::pipeline::{Purpose, Snapshot};

pub fn run(source: &Source, path: &Path, from_gpu: bool) -> Result<()> {
    // A lesson is written whole, unless one step of it is asked for, or changed.
    if disk::has_extension(path, "toml")
        && source.tuning.step.is_none()
        && source.tuning.patch.is_empty()
    {
        let document = source.tuning.open(&source.source)?;
        if document.lesson.is_some() {
            return Ok(file::save(&document.scene, document.lesson.as_ref(), path)?);
        }
    }
    let mut snapshot =
        source.snapshot(if from_gpu { Purpose::ReadBack } else { Purpose::Measure })?;
    if from_gpu {
        take_meshes_from_the_gpu(&mut snapshot)?;
    }
    output::export(&snapshot, path)?.iter().for_each(warn);
    Ok(())
}

fn take_meshes_from_the_gpu(snapshot: &mut Snapshot) -> Result<()> {
    if snapshot.bodies.iter().all(|body| body.geometry.on_gpu.is_none()) {
        bail!("--from-gpu: no shader makes a listed or a solid mesh; export it without --from-gpu");
    }
    let headless = Headless::new()?;
    let mut renderer = Renderer::new(headless.gpu())?;
    for body in &mut snapshot.bodies {
        if let Some(mesh) = output::read_back(&body.geometry, &mut renderer)? {
            let mut geometry = crate::scene::pipeline::Geometry::from(mesh);
            geometry.recipe = body.geometry.recipe.clone();
            body.geometry = Arc::new(geometry);
        }
    }
    Ok(())
}
