//! Writes a loop or a shader: the user's own, or else one that is made from formulas.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::document::{CodeFile, CodeKind};
use crate::keys::parameter_values;
use crate::pipeline::Snapshot;
use crate::platform::disk;
use crate::scene::Object;
use crate::shape::parametric::{Moment, Surface};

/// That of the first object which has such code, or else of the first.
pub(super) fn of_scene(snapshot: &Snapshot, kind: CodeKind, path: &Path) -> Result<Vec<String>> {
    let objects = &snapshot.scene.objects;
    let object = objects.iter().find(|it| kind.of_object(it).is_some()).unwrap_or(&objects[0]);
    let only = format!("the file leaves out every object but `{}`", object.name);
    let warnings = export_code(object, snapshot.time, kind, path)?;
    Ok((objects.len() > 1).then_some(only).into_iter().chain(warnings).collect())
}

/// Gives any warnings.
pub fn export_code(object: &Object, time: f64, kind: CodeKind, path: &Path) -> Result<Vec<String>> {
    let (text, warnings) = match (kind.of_object(object), kind) {
        (Some(code), _) => (CodeFile::contents(code, object), Vec::new()),
        (None, CodeKind::Loop) => loop_of_formulas(object, time)?,
        (None, CodeKind::Vertex) => (vertex_shader(object, time)?, left_out_of_the_shader(object)),
        (None, CodeKind::Fragment) => {
            let key = kind.setting().key;
            bail!("{}: there is no fragment shader to export; give one as {key}", path.display())
        }
    };
    disk::replace(path, |out| out.write_all(text.as_bytes()))?;
    Ok(warnings)
}

fn loop_of_formulas(object: &Object, time: f64) -> Result<(String, Vec<String>)> {
    let written = object.as_code(time)?;
    let mut as_loop = object.clone();
    for (key, value) in &written.changes {
        as_loop.set(&key.slot, value, Path::new(""));
    }
    let is_changed_later = as_loop.is_refined()
        || object.faults.iter().next().is_some()
        || object.bounce.enabled
        || object.transform != Default::default()
        || CodeKind::Vertex.of_object(object).is_some();
    let later = "The loop makes the mesh before any operation, wall, fault, bounce, transform or shader; a .toml file keeps those.";
    let warnings = written.warnings.into_iter().chain(is_changed_later.then(|| later.to_owned()));
    Ok((CodeFile::contents(&written.code, &as_loop), warnings.collect()))
}

fn vertex_shader(object: &Object, time: f64) -> Result<String> {
    let source = object.on_grid().context("this mesh is listed, so no shader makes it")?;
    let spec = source.spec(None, &object.parameters);
    let surface = Surface::compile(&spec)?;
    if let Some(reason) = surface.why_no_shader() {
        bail!("no shader makes it: {reason}");
    }
    let parameters = parameter_values(&object.parameters, &spec.parameters, time);
    Ok(surface.vertex_shader(&Moment { time, parameters }))
}

fn left_out_of_the_shader(object: &Object) -> Vec<String> {
    let cpu_work = "caps, walls, operations, unrolling and summed normals: the CPU makes those";
    let omissions = [
        (object.faults.iter().next().is_some(), "the faults"),
        (!object.suits_a_shader(), cpu_work),
    ];
    let left_out = omissions.into_iter().filter(|(applies, _)| *applies);
    left_out.map(|(_, what)| format!("the shader leaves out {what}")).collect()
}
