//! Writes a scene as a mesh file, a loop, a shader or a scene file.

use std::f64::consts::FRAC_PI_2;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use glam::{DMat4, DVec3};
use indexmap::{IndexMap, IndexSet};

use super::Inputs;
use super::companions::Companions;
use crate::compose::{Textures, meshes_as_drawn};
use crate::document::{CodeKind, file};
use crate::formats::{Contents, Head, Output, Part, Png};
use crate::mesh::{self, Analysis, Mesh};
use crate::pipeline::Snapshot;
use crate::platform::disk::{self, Replacement};
use crate::scene::Object;
use crate::scene::settings::{HeightLimit, Look, Printing};
use crate::texture::{self, Source};
use crate::words::counted;

pub fn export_extensions() -> Vec<&'static str> {
    [Output::EXTENSIONS, CodeKind::EXTENSIONS, &["toml"]].concat()
}

/// Writes the kind of file that the path's extension names, and gives any warnings.
pub fn export(snapshot: &Snapshot, path: &Path) -> Result<Vec<String>> {
    export_at(snapshot, &snapshot.scene.printing, path)
}

/// The same, with a height and an up axis in place of the scene's.
pub fn export_at(snapshot: &Snapshot, printing: &Printing, path: &Path) -> Result<Vec<String>> {
    let inputs = Inputs::of(snapshot);
    inputs.protect(path)?;
    if let Some(output) = Output::of_path(path) {
        return export_meshes(snapshot, printing, output, path, &inputs);
    }
    if disk::has_extension(path, "toml") {
        file::save(&snapshot.scene, None, None, path)?;
    } else if let Some(kind) = CodeKind::of_path(path) {
        return super::code::of_scene(snapshot, kind, path);
    } else {
        let known = export_extensions().join(", .");
        bail!("{}: this kind of file cannot be exported; use .{known}", path.display());
    }
    Ok(Vec::new())
}

fn export_meshes(
    snapshot: &Snapshot,
    printing: &Printing,
    output: Output,
    path: &Path,
    inputs: &Inputs,
) -> Result<Vec<String>> {
    let (mut meshes, qualities): (Vec<_>, Vec<_>) = match output {
        Output::Stl => snapshot.bodies.iter().map(|body| (body.world_mesh(), None)).unzip(),
        _ => meshes_as_drawn(&without_height_limits(snapshot)).into_iter().unzip(),
    };
    let is_cloud = matches!(output, Output::Obj | Output::Ply)
        && snapshot.bodies.iter().any(|body| body.geometry.has_only_points());
    if meshes.iter().all(|mesh| mesh.faces.is_empty()) && !is_cloud {
        bail!("there are no triangles to export to {}", path.display());
    }
    let mut warnings = Vec::new();
    if output != Output::Stl {
        warnings.extend(snapshot.bodies.iter().filter_map(|body| snapshot.unmet_color_need(body)));
    }
    let fate = if output == Output::Ply { "pink, with a `quality` of 0" } else { "pink" };
    let gaps = qualities.iter().flatten().filter_map(|quality| quality.gaps.as_ref());
    warnings.extend(gaps.map(|gaps| format!("the measure has no value at {gaps}; that is {fate}")));
    if matches!(output, Output::Stl | Output::ThreeMf) {
        warnings.extend(leak_warning(&mesh::merge(&meshes)));
    }
    let bed_from_world = on_the_print_bed(&meshes, printing, output)?;
    meshes.iter_mut().for_each(|mesh| *mesh = mesh.transformed(bed_from_world));
    let pictures = match output {
        Output::Stl => IndexMap::new(),
        _ => encode_textures(snapshot, &meshes, &mut warnings)?,
    };
    let parts = snapshot.bodies.iter().zip(meshes).zip(qualities).map(|((body, mesh), quality)| {
        let quality = quality.map(|quality| quality.values);
        let object = snapshot.object(body);
        let (name, color) = (object.name.clone(), object.look.color);
        let (is_color_chosen, finish) = (color != Look::default().color, object.look.material);
        Part {
            name,
            mesh,
            color,
            is_color_chosen,
            finish,
            filter: object.filtering.filter,
            quality,
        }
        .with_opacity(object.look.opacity)
    });
    let contents = Contents::new(parts.collect(), pictures);
    warnings.extend(super::losses::warnings(output, contents.parts()));
    write_with_companions(contents, output, path, inputs)?;
    Ok(warnings)
}

/// A file holds every height, so its colours must span them all.
fn without_height_limits(snapshot: &Snapshot) -> Snapshot {
    let mut scene = snapshot.scene.clone();
    for object in &mut Arc::make_mut(&mut scene).objects {
        object.look.height_limit = HeightLimit::None;
    }
    Snapshot {
        scene,
        time: snapshot.time,
        bodies: snapshot.bodies.clone(),
        hierarchy: snapshot.hierarchy.clone(),
        motions: snapshot.motions.clone(),
        problems: Vec::new(),
        watched: Default::default(),
        reference: snapshot.reference.clone(),
        right_side: snapshot.right_side.as_deref().map(without_height_limits).map(Arc::new),
    }
}

/// A texture that the user chose must be there. A material's may be missing, as in the picture.
fn encode_textures(
    snapshot: &Snapshot,
    meshes: &[Mesh],
    warnings: &mut Vec<String>,
) -> Result<IndexMap<Source, Png>> {
    let (mut textures, mut pictures) = (Textures::default(), IndexMap::new());
    let mut outside = IndexSet::new();
    textures.prepare(snapshot)?;
    for (body, mesh) in snapshot.bodies.iter().zip(meshes) {
        for source in mesh.materials.iter().filter_map(|it| Some(&it.texture.as_ref()?.source)) {
            match textures.get(source) {
                Ok(Some(picture)) if !pictures.contains_key(source) => {
                    let has_alpha = picture.pixels().any(|pixel| pixel[3] < u8::MAX);
                    let png =
                        Png { bytes: texture::png(&picture), has_alpha, file_name: String::new() };
                    pictures.insert(source.clone(), png);
                }
                Ok(_) => {}
                Err(cause) if snapshot.object(body).look.texture.source().is_some() => bail!(cause),
                Err(cause) => warnings.push(cause),
            }
            if pictures.contains_key(source) {
                outside.extend(outside_warning(snapshot.object(body), source));
            }
        }
    }
    warnings.extend(outside);
    Ok(pictures)
}

/// A stranger's mesh file can name any picture on the disk, which the export would pass on.
fn outside_warning(object: &Object, texture: &Source) -> Option<String> {
    let mesh_file = object.source().file()?;
    let is_chosen = object.look.texture.source().as_ref() == Some(texture);
    let path = texture.path().filter(|_| !is_chosen)?;
    (!disk::is_under(path, mesh_file.parent()?)).then(|| {
        let warning = format!(
            "the export holds a copy of {}, a texture from outside the folder of {}",
            disk::resolved(path).display(),
            mesh_file.display()
        );
        warning.replace(char::is_control, "\u{fffd}")
    })
}

fn write_with_companions(
    mut contents: Contents,
    output: Output,
    path: &Path,
    inputs: &Inputs,
) -> Result<()> {
    let (mut companions, mut head) = (Companions::of(path, inputs), Head::default());
    if matches!(output, Output::Obj | Output::Ply) {
        // An OBJ and a PLY of one name must not share a picture that either may replace.
        let suffix = if output == Output::Ply { "-ply" } else { "" };
        for png in contents.pictures() {
            png.file_name = companions.add(suffix, "png", &png.bytes)?;
        }
    }
    if let Some(text) = (output == Output::Obj).then(|| contents.material_library()).flatten() {
        head.library = Some(companions.add("", "mtl", text.as_bytes())?);
    }
    head.comments = std::mem::take(&mut companions.checksums);
    let mesh_file = Replacement::prepare(path, |out| contents.write(output, &head, out))?;
    Ok(companions.commit_with(mesh_file)?)
}

fn leak_warning(mesh: &Mesh) -> Option<String> {
    let open = Analysis::of(mesh).statistics.boundary_edges;
    (open > 0).then(|| {
        let edges = counted(open, "boundary edge", "boundary edges");
        format!("the mesh is open ({edges}), so it may not print; give it a wall (solid.wall), or fill its holes (solid.caps, mesh.repair)")
    })
}

/// glTF says that Y is up, and that its unit is the metre.
fn on_the_print_bed(meshes: &[Mesh], printing: &Printing, output: Output) -> Result<DMat4> {
    let boxes = meshes.iter().filter_map(mesh::bounds);
    let [min, max] = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    let mut bed_from_world = DMat4::IDENTITY;
    if printing.z_up && output != Output::Glb {
        let foot = min.midpoint(max).with_y(min.y);
        bed_from_world = DMat4::from_rotation_x(FRAC_PI_2) * DMat4::from_translation(-foot);
    }
    if let Some(height) = printing.height {
        if max.y == min.y {
            bail!("print.height: the mesh is flat, so it cannot be scaled to a height");
        }
        let height = if output == Output::Glb { height / 1000.0 } else { height };
        bed_from_world = DMat4::from_scale(DVec3::splat(height / (max.y - min.y))) * bed_from_world;
    }
    Ok(bed_from_world)
}
