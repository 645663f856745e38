//! Marching cubes: a vertex on each edge that changes sign, and each cube's triangles from its case.

use std::sync::Arc;

use glam::Vec3;

use super::cases::{self, Edge};
use super::crossings::Finder;
use super::lattice::{Boundary, Vertex};
use super::samples::Samples;
use super::signs::Signs;
use super::{caps, trim};
use crate::mesh::lists::{CHUNK, runs_of};
use crate::mesh::{self, Attribute, Faces, Joins, Mesh, Positions, Weighting};
use crate::platform::parallel::*;

/// Fails with the count of its vertices, if that is more than `most_vertices`.
pub(super) fn march(
    samples: &Samples,
    has_caps: bool,
    most_vertices: usize,
) -> Result<Mesh, usize> {
    let signs = Signs::of(samples);
    let counts: Vec<_> = (0..signs.points).into_par_iter().map(|z| signs.crossings(z)).collect();
    let total = counts.as_flattened().iter().sum();
    if total > most_vertices {
        return Err(total);
    }
    let mut vertices: Vec<_> = repeat_n(Vertex::default(), total).with_min_len(CHUNK).collect();
    let runs = runs_of(&mut vertices, counts.as_flattened().iter().copied());
    runs.into_par_iter().enumerate().for_each_init(Finder::default, |finder, (place, run)| {
        if !run.is_empty() {
            finder.find(samples, &signs, [place % 3, place / 3], run);
        }
    });
    let (mut corners, mut joins) = (triangles(&signs, &vertices), Vec::new());
    let is_smooth =
        vertices.par_iter().with_min_len(CHUNK).all(|it| it.boundary == Boundary::Smooth);
    if has_caps {
        joins = caps::add(&signs, &mut vertices, &mut corners);
    } else if !is_smooth {
        trim::at_breaks(&mut vertices, &mut corners);
    }

    let all = || vertices.par_iter().with_min_len(CHUNK);
    let mut mesh = Mesh {
        positions: match samples.lattice.fits_single() {
            true => Positions::Single(Arc::new(
                all().map(|it| samples.position(it).as_vec3()).collect(),
            )),
            false => Positions::Double(Arc::new(all().map(|it| samples.position(it)).collect())),
        },
        faces: Faces::triangles(corners.into()),
        joins: Joins::Listed(joins.into()),
        ..Mesh::default()
    };
    let mut normals: Vec<Vec3> = all().map(|vertex| vertex.normal).collect();
    if !is_smooth {
        let summed = mesh::summed_normals(&mesh, &mesh::triangulate(&mesh), Weighting::Area);
        let abrupt = (0..vertices.len()).filter(|&it| vertices[it].boundary != Boundary::Smooth);
        abrupt.for_each(|vertex| normals[vertex] = summed[vertex]);
    }
    mesh.normals = Some(Attribute::by_vertex(normals.into()));
    Ok(mesh)
}

/// Cube by cube: along x, then y, then z.
fn triangles(signs: &Signs, vertices: &[Vertex]) -> Vec<u32> {
    let (side, table) = (signs.points, cases::table());
    // An edge's place among those that start in two planes, the first of which holds its cube.
    let place = |x: usize, y: usize, z: usize, axis: u8| {
        ((z * side + y) * side + x) * 3 + usize::from(axis)
    };
    let of_edge = |edge: &Edge| {
        let [x, y, z] = cases::offset(edge.corner).to_array().map(|it| it as usize);
        place(x, y, z, edge.axis) as u32
    };
    let places: [Vec<u32>; 256] =
        table.each_ref().map(|triangles| triangles.as_flattened().iter().map(of_edge).collect());
    let cubes_of = |z: usize| {
        let mut cubes = Vec::new();
        for y in 0..side - 1 {
            signs.mixed_cubes(y, z, |x, case| cubes.push((place(x, y, 0, 0) as u32, case)));
        }
        let count = cubes.iter().map(|&(_, case)| places[usize::from(case)].len()).sum::<usize>();
        (cubes, count)
    };
    let layers: Vec<_> = (0..side - 1).into_par_iter().map(cubes_of).collect();
    let mut corners = vec![0; layers.iter().map(|layer| layer.1).sum()];
    let runs = runs_of(&mut corners, layers.iter().map(|layer| layer.1));
    let work = runs.into_par_iter().zip(&layers).enumerate();
    let work = work.with_min_len(side.div_ceil(4 * current_num_threads()));
    work.for_each_init(
        || vec![0u32; 6 * side * side],
        |vertex_at, (z, (mut run, (cubes, _)))| {
            let [start, end] =
                [z, z + 2].map(|z| vertices.partition_point(|it| usize::from(it.point.z) < z));
            for (index, Vertex { point, axis, .. }) in (start as u32..).zip(&vertices[start..end]) {
                vertex_at[place(point.x.into(), point.y.into(), usize::from(point.z) - z, *axis)] =
                    index;
            }
            for &(cube, case) in cubes {
                let places = &places[usize::from(case)];
                let own = run.split_off_mut(..places.len()).unwrap_or_default();
                own.iter_mut()
                    .zip(places)
                    .for_each(|(it, edge)| *it = vertex_at[(cube + edge) as usize]);
            }
        },
    );
    corners
}
