//! Makes a mesh of what a vertex shader wrote.

use std::collections::HashMap;

use glam::{DVec3, Vec3};

use super::vertices::Outputs;
use crate::mesh::colors::color_at;
use crate::mesh::weld::weld_within;
use crate::mesh::{self, Attribute, Joins, Mesh, Points, Positions, Shared, Triangle, Weighting};
use crate::shape::Geometry;

/// A GPU's sine is good to about five digits, so a seam is closed over this share of the diagonal.
const SEAM_TOLERANCE: f64 = 2e-5;
/// No rounding excuses a wider gap.
const WIDEST_SEAM: f64 = 1e-3;

pub fn shaded(unshaded: &Geometry, Outputs { positions, normals, uvs, noise }: Outputs) -> Mesh {
    let mut mesh = as_drawn(unshaded);
    let points = positions.map(|positions| place(&mut mesh, unshaded, positions, noise));
    let normals = normals.or_else(|| Some(following_normals(&mesh, &points?, unshaded)));
    mesh.normals = normals.map(|all| Attribute::by_vertex(all.into())).or(mesh.normals);
    mesh.uvs = uvs.map(|all| Attribute::by_vertex(all.into())).or(mesh.uvs);
    mesh
}

/// With the vertices of its draw buffers: the shader may send each copy of one to another place.
fn as_drawn(geometry: &Geometry) -> Mesh {
    let (mut mesh, buffers) = (geometry.mesh().clone(), geometry.draw_buffers());
    let Some(sources) = &buffers.source_vertex else {
        mesh.normals.get_or_insert_with(|| Attribute::by_vertex(buffers.normals.clone()));
        return mesh;
    };
    let count = mesh.positions.len() as u32;
    // An index that was out of range must stay so.
    let past_the_copies = |&vertex: &u32| match vertex < count {
        true => vertex,
        false => vertex.saturating_add(sources.len() as u32 - count),
    };
    let mut corners = Vec::from_iter(mesh.faces.corners.iter().map(past_the_copies));
    for (triangle, vertices) in buffers.triangles.chunks(3).enumerate() {
        for (corner, &vertex) in geometry.triangles().corners(triangle).into_iter().zip(vertices) {
            corners[corner] = vertex;
        }
    }
    let positions = sources.iter().map(|&vertex| mesh.positions.get(vertex)).collect();
    let color = |&vertex: &u32| color_at(&mesh.vertex_colors, vertex as usize);
    let colors =
        mesh.vertex_colors.as_ref().map(|_| Shared::new(sources.iter().map(color).collect()));
    if let Joins::Listed(_) = mesh.joins {
        mesh.joins = listed(sources.iter().map(|&vertex| geometry.points().of_vertex(vertex)));
    }
    Mesh {
        positions: mesh.positions.with_values(positions),
        faces: mesh::Faces { corners: corners.into(), ..mesh.faces },
        normals: Some(Attribute::by_vertex(buffers.normals.clone())),
        uvs: buffers.uvs.clone().map(Attribute::by_vertex),
        vertex_colors: colors,
        ..mesh
    }
}

/// From each vertex's point.
fn listed(points: impl Iterator<Item = u32>) -> Joins {
    let pairs = (0..).zip(points).filter(|(vertex, point)| vertex != point);
    Joins::Listed(Shared::new(pairs.map(<[u32; 2]>::from).collect()))
}

/// Moves the vertices, and puts those that all but touch along a seam in the very same place.
fn place(mesh: &mut Mesh, unshaded: &Geometry, mut places: Vec<DVec3>, noise: f64) -> Points {
    for (place, given) in places.iter_mut().zip(mesh.positions.iter()) {
        // The shader was given a stand-in.
        *place = if given.is_finite() { *place } else { given };
    }
    let given = std::mem::replace(&mut mesh.positions, Positions::Double(places.clone().into()));
    let diagonal = mesh::bounds(mesh).map_or(1.0, |[low, high]| low.distance(high));
    let tolerance = SEAM_TOLERANCE.max(noise / diagonal).min(WIDEST_SEAM);
    let holds = |&[vertex, earlier]: &[u32; 2]| {
        places[vertex as usize].distance(places[earlier as usize]) <= tolerance * diagonal
    };
    // A closed surface that passes through itself keeps its topology.
    let is_whole = matches!(&mesh.joins, Joins::Listed(pairs) if pairs.iter().all(holds))
        && unshaded.boundary_edges().is_empty();
    if !is_whole {
        mesh.joins = Joins::ByPosition;
    }
    let points = weld_within(mesh, tolerance);
    let joined = (0..places.len() as u32).map(|vertex| places[points.of_vertex(vertex) as usize]);
    let joined = Vec::from_iter(joined);
    mesh.positions = match joined.iter().all(|place| place.is_finite()) {
        true => given.with_values(joined),
        false => Positions::Double(joined.into()),
    };
    points
}

/// For a shader that moves the vertices and says nothing of normals. Vertices in one place share
/// theirs if they did before, so that a seam stays smooth and a crease sharp.
fn following_normals(mesh: &Mesh, points: &Points, unshaded: &Geometry) -> Vec<Vec3> {
    let buffers = unshaded.draw_buffers();
    let mut groups = HashMap::new();
    let group_of = |(vertex, normal): (usize, &Vec3)| {
        let point = points.of_vertex(vertex as u32) as usize;
        match normal.distance(buffers.normals[point]) < 1e-3 {
            true => point,
            false => *groups.entry((point, (*normal * 1e3).round().as_ivec3())).or_insert(vertex),
        }
    };
    let group = Vec::from_iter(buffers.normals.iter().enumerate().map(group_of));
    let mut sums = vec![DVec3::ZERO; group.len()];
    for &corners in buffers.triangles.as_chunks::<3>().0 {
        let triangle = Triangle::of(&mesh.positions, corners);
        for (corner, vertex) in corners.into_iter().enumerate() {
            sums[group[vertex as usize]] += Weighting::Angle.term(triangle, corner);
        }
    }
    let normal = |(&group, &before): (&usize, &Vec3)| {
        sums[group].try_normalize().map_or(before, |unit| unit.as_vec3())
    };
    group.iter().zip(buffers.normals.iter()).map(normal).collect()
}
