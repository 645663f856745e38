//! Makes a mesh fit for a file, sharing every buffer that already is.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};

use crate::formats::offsets_of;
use crate::mesh::triangles::UsableFaces;
use crate::mesh::{Attribute, Faces, Mesh, NO_INDEX, Points, Positions, Shared, bounds, weld};
use crate::platform::parallel::*;

/// The mesh with every number finite, every normal of unit length, and every index in range, or
/// else [`NO_INDEX`] for a corner with no normal or UV. Its vertices keep their order, and those
/// of one point are identical.
pub fn tidy(mesh: &Mesh) -> Mesh {
    let mut mesh = mesh.clone();
    close_seams(&mut mesh);
    let usable = UsableFaces::of(&mesh);
    if !usable.are_clean_triangles() {
        let kept: Vec<_> =
            (0..mesh.faces.len()).filter(|&face| usable.get(face).is_some()).collect();
        keep_faces(&mut mesh, &kept);
        if let Positions::Double(positions) = &mut mesh.positions {
            // A stand-in among the others leaves the bounds as they are.
            let stand_in = positions.iter().copied().find(|position| position.is_finite());
            replace(positions, |at| !at.is_finite(), |_| stand_in.unwrap_or(DVec3::ZERO));
        }
    }
    mesh.uvs = mesh.uvs.take().map(|mut uvs| {
        mark_missing(&mut uvs, &mesh, |uv| uv.is_finite());
        replace(&mut uvs.values, |uv| !uv.is_finite(), |_| Vec2::ZERO);
        uvs
    });
    mesh.normals = mesh.normals.take().map(|mut normals| {
        let unit = |normal: Vec3| normal.as_dvec3().try_normalize().map_or(Vec3::Y, DVec3::as_vec3);
        mark_missing(&mut normals, &mesh, |normal| normal.is_finite() && normal != Vec3::ZERO);
        let is_unit = |normal: Vec3| (normal.length_squared() - 1.0).abs() < 1e-6;
        replace(&mut normals.values, |normal| !is_unit(normal), unit);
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
        let mended = |&value: &T| if is_bad(value) { better(value) } else { value };
        *values = Arc::new(values.par_iter().map(mended).collect());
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
        let is_missing =
            |index: u32| !values.get(index as usize).is_some_and(|&value| is_usable(value));
        replace(corners, is_missing, |_| NO_INDEX);
    }
}

fn keep_faces(mesh: &mut Mesh, kept: &[usize]) {
    fn by_face<T: Copy>(values: &mut Option<Shared<T>>, kept: &[usize]) {
        *values =
            values.as_ref().map(|values| Arc::new(kept.iter().map(|&face| values[face]).collect()));
    }
    let old = mesh.faces.clone();
    let by_corner = |indices: &Shared<u32>| -> Shared<u32> {
        Arc::new(kept.iter().flat_map(|&face| &indices[old.span(face)]).copied().collect())
    };
    let normal_corners = mesh.normals.as_mut().and_then(|normals| normals.corners.as_mut());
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

/// Moves each vertex onto the first of its point, so that other programs join them too.
fn close_seams(mesh: &mut Mesh) {
    fn snap<T: Copy + PartialEq>(positions: &mut Shared<T>, points: &Points) {
        for vertex in 0..positions.len() {
            let first = positions[points.of_vertex(vertex as u32) as usize];
            if positions[vertex] != first {
                Arc::make_mut(positions)[vertex] = first;
            }
        }
    }
    let points = weld(mesh);
    match &mut mesh.positions {
        Positions::Single(positions) => snap(positions, &points),
        Positions::Double(positions) => snap(positions, &points),
    }
}

/// Whether rounding to 32 bits moves no vertex by more than a millionth of the mesh's size.
pub fn survives_as_f32(mesh: &Mesh) -> bool {
    let Positions::Double(positions) = &mesh.positions else {
        return true;
    };
    let size = bounds(mesh).map_or(0.0, |[low, high]| (high / 2.0 - low / 2.0).max_element() * 2.0);
    let error = |position: &DVec3| (position.as_vec3().as_dvec3() - position).abs().max_element();
    positions
        .par_iter()
        .all(|position| error(position) <= 1e-6 * size && position.as_vec3().is_finite())
}

#[inline]
pub fn triangle_normal([a, b, c]: [DVec3; 3]) -> Option<Vec3> {
    (b - a).cross(c - a).try_normalize().map(DVec3::as_vec3)
}

/// For formats in which every corner has a normal: its own, or else that of its triangle.
#[inline]
pub fn normal_at(mesh: &Mesh, corner: usize, triangle: [u32; 3]) -> Vec3 {
    let own = mesh.normal_at(corner);
    let flat = || triangle_normal(triangle.map(|vertex| mesh.positions.get(vertex)));
    own.or_else(flat).unwrap_or(Vec3::Y)
}
