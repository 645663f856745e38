//! From the edges that a topology lists to the triangles along them.

use crate::mesh::Analysis;
use crate::mesh::lists::{all_where, marked};

/// A triangle's sides as [`Topology`](crate::mesh::Topology) lists edges.
#[inline]
pub fn sides_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a.min(b), a.max(b)], [b.min(c), b.max(c)], [c.min(a), c.max(a)]]
}

/// The triangles with a side among these sorted edges.
pub fn triangles_along(analysis: &Analysis, edges: &[[u32; 2]]) -> Vec<u32> {
    if edges.is_empty() {
        return Vec::new();
    }
    let (geometry, ends) =
        (analysis.geometry(), marked(analysis.mesh.positions.len(), edges.iter().map(|e| e[0])));
    let is_listed = |edge: &[u32; 2]| ends[edge[0] as usize] && edges.binary_search(edge).is_ok();
    all_where(analysis.triangles.len(), |t| sides_of(geometry.points(t)).iter().any(is_listed))
}

/// The flipped and the non-manifold edges, less those that only echo a repeated triangle or one
/// with no area.
pub fn faulty_edges(analysis: &Analysis, repeats: &[[u32; 2]]) -> [Vec<[u32; 2]>; 2] {
    let (geometry, topology) = (analysis.geometry(), &analysis.topology);
    [(&topology.flipped_edges, 2), (&topology.nonmanifold_edges, 3)].map(|(edges, faulty_from)| {
        let mut idle = vec![0; edges.len()];
        let mut sides = vec![0; edges.len()];
        for triangle in triangles_along(analysis, edges) {
            let points = geometry.points(triangle as usize);
            let [a, b, c] = points;
            if a == b || b == c || c == a {
                continue;
            }
            let is_idle = repeats.binary_search_by_key(&triangle, |pair| pair[0]).is_ok()
                || !geometry.spanned_by(points).has_area();
            for edge in sides_of(points).iter().filter_map(|side| edges.binary_search(side).ok()) {
                sides[edge] += 1;
                idle[edge] += usize::from(is_idle);
            }
        }
        let stands = |&edge: &usize| idle[edge] == 0 || sides[edge] - idle[edge] >= faulty_from;
        (0..edges.len()).filter(stands).map(|edge| edges[edge]).collect()
    })
}
