//! Edges as pairs of indices, for `GL_LINES`.

use super::one_ring::OneRings;
use super::{DrawBuffers, Mesh, Triangles};
use crate::platform::parallel::*;

/// Each edge once. Every index in `triangles` is below `vertices`.
pub fn edge_pairs(triangles: &[u32], vertices: usize) -> Vec<u32> {
    let rings = OneRings::new(triangles.as_chunks::<3>().0, vertices);
    let parts = rings.fold(|(pairs, ends): &mut (Vec<u32>, Vec<u32>), vertex, ring| {
        ends.clear();
        let neighbors = ring.iter().flat_map(|wedge| [wedge.next, wedge.previous]);
        neighbors.filter(|&end| end > vertex).for_each(|end| ends.push(end));
        ends.sort_unstable();
        ends.dedup();
        pairs.extend(ends.iter().flat_map(|&end| [vertex, end]));
    });
    let parts: Vec<_> = parts.into_iter().map(|(pairs, _)| pairs).collect();
    parts.concat()
}

/// The sides that were authored, and the diagonals that cut them into triangles, as indices into
/// `buffers`. `None` when every face is a triangle.
pub fn polygon_sides(
    mesh: &Mesh,
    triangles: &Triangles,
    buffers: &DrawBuffers,
    is_shown: impl Fn(&[u32; 3]) -> bool,
) -> Option<[Vec<u32>; 2]> {
    let offsets = mesh.faces.offsets.as_ref()?;
    offsets.windows(2).find(|span| span[1] - span[0] > 3)?;
    let mut lines = [Vec::new(), Vec::new()];
    let all = buffers.triangles.as_chunks::<3>().0.iter().enumerate();
    for (triangle, drawn) in all.filter(|(_, drawn)| is_shown(drawn)) {
        let around = mesh.faces.span(triangles.face(triangle)).len();
        let corners = triangles.corners(triangle);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let apart = corners[from].abs_diff(corners[to]);
            let is_diagonal = apart != 1 && apart != around - 1;
            let (a, b) = (drawn[from], drawn[to]);
            lines[usize::from(is_diagonal)].push([a.min(b), a.max(b)]);
        }
    }
    Some(lines.map(|mut pairs| {
        pairs.par_sort_unstable();
        pairs.dedup();
        pairs.into_flattened()
    }))
}
