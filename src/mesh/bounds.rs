//! The box around a mesh.

use glam::DVec3;

use super::lists::chunks;
use super::triangles::used_vertices;
use super::{Mesh, Positions};
use crate::platform::parallel::*;

const NO_BOX: [DVec3; 2] = [DVec3::INFINITY, DVec3::NEG_INFINITY];

/// The box around the faces that can be drawn or, in a mesh with none, around its real vertices.
pub fn bounds(mesh: &Mesh) -> Option<[DVec3; 2]> {
    let mut wanted = used_vertices(mesh);
    if !wanted.contains(&true) {
        wanted.fill(true);
        for &vertex in mesh.provenance.undefined_vertices.iter() {
            wanted[vertex as usize] = false;
        }
    }
    bounds_where(&mesh.positions, |vertex| wanted[vertex])
}

/// The box around the finite positions among those that are wanted.
pub(super) fn bounds_where(
    positions: &Positions,
    wanted: impl Fn(usize) -> bool + Sync,
) -> Option<[DVec3; 2]> {
    let boxes = chunks(positions.len()).map(|vertices| {
        let chosen = vertices.filter(|&v| wanted(v)).map(|v| positions.get(v as u32));
        chosen.filter(|position| position.is_finite()).map(|at| [at; 2]).fold(NO_BOX, union)
    });
    // Adding zero turns −0 into 0, whichever of the two came first.
    let found = boxes.reduce_with(union).unwrap_or(NO_BOX).map(|corner| corner + 0.0);
    found[0].is_finite().then_some(found)
}

fn union([low, high]: [DVec3; 2], other: [DVec3; 2]) -> [DVec3; 2] {
    [low.min(other[0]), high.max(other[1])]
}
