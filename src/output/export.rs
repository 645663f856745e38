//! Writes what is drawn as a mesh file, a vertex shader or a scene file.

use std::f64::consts::FRAC_PI_2;
use std::path::Path;

use anyhow::{Context, Result, bail};
use glam::{DMat4, DVec3};

use crate::mesh::formats::{self, Output, Part};
use crate::mesh::{self, Analysis, Mesh};
use crate::scene::compose::Textures;
use crate::scene::file;
use crate::scene::pipeline::Snapshot;
use crate::scene::settings::{Printing, TextureChoice, Wrap};
use crate::words::counted;
use crate::{disk, picture};

pub fn export_extensions() -> Vec<&'static str> {
    [Output::EXTENSIONS, &["vert", "toml"]].concat()
}

/// Writes the kind of file that the path's extension names, and gives any warnings.
pub fn export(snapshot: &Snapshot, path: &Path) -> Result<Vec<String>> {
    if let Some(output) = Output::of_path(path) {
        return export_meshes(snapshot, output, path);
    }
    if disk::has_extension(path, "toml") {
        file::save(&snapshot.scene, None, path)?;
    } else if disk::has_extension(path, "vert") {
        let shader =
            vertex_shader(snapshot).context("this mesh is listed, so no shader makes it")?;
        disk::replace(path, |out| out.write_all(shader.as_bytes()))?;
        return Ok(left_out_of_the_shader(snapshot));
    } else {
        let known = export_extensions().join(", .");
        bail!("{}: this kind of file cannot be exported; use .{known}", path.display());
    }
    Ok(Vec::new())
}

fn vertex_shader(snapshot: &Snapshot) -> Option<String> {
    let recipe = snapshot.bodies.first()?.geometry.recipe.as_ref()?;
    Some(recipe.compiled.0.surface.vertex_shader(&recipe.moment))
}

fn left_out_of_the_shader(snapshot: &Snapshot) -> Vec<String> {
    let object = &snapshot.scene.objects[0];
    let omissions = [
        (snapshot.scene.objects.len() > 1, "every object but the first"),
        (object.faults.iter().next().is_some(), "the faults"),
        (
            !object.suits_a_shader(),
            "caps, walls, unrolling and summed normals, which the CPU makes",
        ),
    ];
    omissions
        .into_iter()
        .filter(|omission| omission.0)
        .map(|(_, what)| format!("the shader leaves out {what}"))
        .collect()
}

fn export_meshes(snapshot: &Snapshot, output: Output, path: &Path) -> Result<Vec<String>> {
    let mut meshes: Vec<_> = snapshot.bodies.iter().map(|body| body.world_mesh()).collect();
    if meshes.iter().all(|mesh| mesh.faces.is_empty()) {
        bail!("there are no triangles to export to {}", path.display());
    }
    let looks = snapshot.bodies.iter().map(|body| &snapshot.object(body).look);
    let mut warnings = super::losses::warnings(output, &looks.zip(&meshes).collect::<Vec<_>>());
    if matches!(output, Output::Stl) {
        let whole = mesh::merge(&meshes);
        warnings.extend(leak_warning(&whole));
        let bed_from_world = on_the_print_bed(&whole, &snapshot.scene.printing)?;
        meshes = meshes.iter().map(|mesh| mesh.transformed(bed_from_world)).collect();
    }

    let mut textures = Textures::default();
    let mut pngs = Vec::new();
    for (body, mesh) in snapshot.bodies.iter().zip(&meshes) {
        pngs.push(match output {
            Output::Glb => {
                Pngs::of(&snapshot.object(body).look.texture, mesh, &mut textures, &mut warnings)?
            }
            _ => Pngs::default(),
        });
    }
    let mut parts = Vec::new();
    for ((body, mesh), pngs) in snapshot.bodies.iter().zip(&meshes).zip(&pngs) {
        let object = snapshot.object(body);
        parts.push(Part {
            name: &object.name,
            mesh,
            color: object.look.color,
            material_pngs: &pngs.of_materials,
            png: pngs.chosen.as_deref(),
            texture_from_uv: object.mapping.texture_from_uv(),
            repeat: object.mapping.wrap == Wrap::Repeat,
        });
    }
    disk::replace(path, |out| formats::write(output, &parts, out))?;
    Ok(warnings)
}

/// One object's textures, encoded for a GLB file.
#[derive(Default)]
struct Pngs {
    chosen: Option<Vec<u8>>,
    of_materials: Vec<Option<Vec<u8>>>,
}

impl Pngs {
    fn of(
        choice: &TextureChoice,
        mesh: &Mesh,
        textures: &mut Textures,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let chosen = textures.chosen(choice).map_err(anyhow::Error::msg)?;
        let materials = mesh.materials.iter().filter(|_| *choice == TextureChoice::Material);
        let of_materials = materials.map(|material| {
            let loaded = textures.file(material.texture.as_ref()?);
            loaded.map(|loaded| picture::png(&loaded)).map_err(|cause| warnings.push(cause)).ok()
        });
        Ok(Self {
            of_materials: of_materials.collect(),
            chosen: chosen.map(|chosen| picture::png(&chosen)),
        })
    }
}

fn leak_warning(mesh: &Mesh) -> Option<String> {
    let open = Analysis::of(mesh).statistics.boundary_edges;
    (open > 0).then(|| {
        let edges = counted(open, "boundary edge", "boundary edges");
        format!("the mesh is open ({edges}), so it may not print; caps or a wall (solid.caps, solid.wall) close a surface of revolution")
    })
}

fn on_the_print_bed(mesh: &Mesh, printing: &Printing) -> Result<DMat4> {
    let [min, max] = mesh::bounds(mesh).unwrap_or_default();
    let mut bed_from_world = DMat4::IDENTITY;
    if printing.z_up {
        let foot = min.midpoint(max).with_y(min.y);
        bed_from_world = DMat4::from_rotation_x(FRAC_PI_2) * DMat4::from_translation(-foot);
    }
    if let Some(height) = printing.height {
        if max.y == min.y {
            bail!("print.height: the mesh is flat, so it cannot be scaled to a height");
        }
        bed_from_world = DMat4::from_scale(DVec3::splat(height / (max.y - min.y))) * bed_from_world;
    }
    Ok(bed_from_world)
}
