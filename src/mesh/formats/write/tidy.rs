//! Makes a mesh fit for a file, sharing every buffer that already is.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};
use rayon::prelude::*;

use crate::mesh::formats::offsets_of;
use crate::mesh::{Attribute, Faces, Mesh, NO_INDEX, Positions, Shared};

/// The mesh with every number finite, every normal of unit length, and every index in range, or
/// else [`NO_INDEX`] for a corner with no normal or UV. Its vertices keep their order.
pub fn tidy(mesh: &Mesh) -> Mesh {
    let mut mesh = mesh.clone();
    let vertices = mesh.positions.len() as u32;
    let is_sound = |vertex: u32| vertex < vertices && mesh.positions.get(vertex).is_finite();
    let largest_index = mesh.faces.corners.iter().copied().max();
    if largest_index >= Some(vertices) || !(0..vertices).all(is_sound) {
        let faces = 0..mesh.faces.len();
        let kept: Vec<_> = faces
            .filter(|&face| mesh.faces.get(face).iter().all(|&v| is_sound(v)))
            .collect();
        keep_faces(&mut mesh, &kept);
        if let Positions::Double(positions) = &mut mesh.positions {
            // A stand-in among the others leaves the bounds as they are.
            let stand_in = positions
                .iter()
                .copied()
                .find(|position| position.is_finite());
            replace(
                positions,
                |position| !position.is_finite(),
                |_| stand_in.unwrap_or(DVec3::ZERO),
            );
        }
    }
    mesh.uvs = mesh.uvs.take().map(|mut uvs| {
        mark_missing(&mut uvs, &mesh, |uv| uv.is_finite());
        replace(&mut uvs.values, |uv| !uv.is_finite(), |_| Vec2::ZERO);
        uvs
    });
    mesh.normals = mesh.normals.take().map(|mut normals| {
        let unit = |normal: Vec3| normal.as_dvec3().try_normalize().map(DVec3::as_vec3);
        mark_missing(&mut normals, &mesh, |normal| {
            normal.is_finite() && normal != Vec3::ZERO
        });
        let is_unit = |normal: Vec3| (normal.length_squared() - 1.0).abs() < 1e-6;
        replace(
            &mut normals.values,
            |normal| !is_unit(normal),
            |normal| unit(normal).unwrap_or(Vec3::Y),
        );
        normals
    });
    mesh
}

fn replace<T: Copy + Send + Sync>(
    values: &mut Shared<T>,
    is_bad: impl Fn(T) -> bool + Sync,
    better: impl Fn(T) -> T + Sync,
) {
    if values.par_iter().any(|&value| is_bad(value)) {
        *values = Arc::new(
            values
                .par_iter()
                .map(|&value| if is_bad(value) { better(value) } else { value })
                .collect(),
        );
    }
}

/// Gives [`NO_INDEX`] to the corners whose value is absent or of no use.
fn mark_missing<T: Copy + Send + Sync>(
    attribute: &mut Attribute<T>,
    mesh: &Mesh,
    is_usable: impl Fn(T) -> bool + Sync,
) {
    let Attribute { values, corners } = attribute;
    let covers_vertices = corners.is_none() && values.len() == mesh.positions.len();
    if !(covers_vertices && values.par_iter().all(|&value| is_usable(value))) {
        let corners = corners.get_or_insert_with(|| mesh.faces.corners.clone());
        let is_missing = |index: u32| {
            !values
                .get(index as usize)
                .is_some_and(|&value| is_usable(value))
        };
        replace(corners, is_missing, |_| NO_INDEX);
    }
}

fn keep_faces(mesh: &mut Mesh, kept: &[usize]) {
    fn by_face<T: Copy>(values: &mut Option<Shared<T>>, kept: &[usize]) {
        *values = values
            .as_ref()
            .map(|values| Arc::new(kept.iter().map(|&face| values[face]).collect()));
    }
    let old = mesh.faces.clone();
    let by_corner = |indices: &Shared<u32>| -> Shared<u32> {
        Arc::new(
            kept.iter()
                .flat_map(|&face| &indices[old.span(face)])
                .copied()
                .collect(),
        )
    };
    let normal_corners = mesh
        .normals
        .as_mut()
        .and_then(|normals| normals.corners.as_mut());
    let uv_corners = mesh.uvs.as_mut().and_then(|uvs| uvs.corners.as_mut());
    for indices in [normal_corners, uv_corners].into_iter().flatten() {
        *indices = by_corner(indices);
    }
    by_face(&mut mesh.face_colors, kept);
    by_face(&mut mesh.face_materials, kept);
    by_face(&mut mesh.provenance.face_lines, kept);
    let sizes = kept.iter().map(|&face| old.span(face).len() as u32);
    mesh.faces = Faces {
        corners: by_corner(&old.corners),
        offsets: old.offsets.is_some().then(|| offsets_of(sizes)),
    };
}
