//! Finds which of the many triangles at one point are near enough to be compared.

use glam::DVec3;

use super::shared_vertices::SharedVertices;
use crate::mesh::NO_INDEX;
use crate::mesh::one_ring::{Wedge, edges_of};
use crate::mesh::tree::{BoxTree, LEAF};
use crate::mesh::welded_triangles::WeldedTriangles;

/// An edge with more triangles than this is crowded, and they are compared by their normals.
const MOST_ON_EDGE: usize = 256;

/// Visits once, until `is_done`, each two wedges that may meet in more than the point and an edge.
/// It may leave out those that also share a lower point.
pub fn near_wedges(
    geometry: &WeldedTriangles,
    point: u32,
    ring: &[Wedge],
    is_done: impl Fn() -> bool,
    visit: impl Fn(Wedge, Wedge),
) {
    let from_point = |end| geometry.position(end) - geometry.position(point);
    let mut spokes = Vec::new();
    let crowded_edges: Vec<_> = match ring.len() > MOST_ON_EDGE {
        true => edges_of(ring, &mut spokes).filter(|sides| sides.len() > MOST_ON_EDGE).collect(),
        false => Vec::new(),
    };
    let crowded_ends = |wedge: Wedge| {
        let edge_end =
            |end| match crowded_edges.binary_search_by_key(&end, |sides| sides[0].far_end) {
                Ok(_) => end,
                Err(_) => NO_INDEX,
            };
        [edge_end(wedge.next), edge_end(wedge.previous), NO_INDEX]
    };
    let lowest_common_end = |a: Wedge, b: Wedge| {
        crowded_ends(a).into_iter().filter(|&end| b.ends_at(end)).min().unwrap_or(NO_INDEX)
    };
    let search =
        |wedges: &[Wedge], tree: &BoxTree, shared: Option<SharedVertices>, edge_end: u32| {
            let skip =
                |nodes| is_done() || shared.as_ref().is_some_and(|shared| shared.are_shared(nodes));
            tree.node_pairs([0, 0], LEAF, skip, |leaves| {
                tree.slot_pairs(leaves, |[a, b]| {
                    let (a, b) = (wedges[tree.items[a] as usize], wedges[tree.items[b] as usize]);
                    if crowded_edges.is_empty() || lowest_common_end(a, b) == edge_end {
                        visit(a, b);
                    }
                });
            });
        };

    // Seen from their point, triangles are arcs on a sphere, and these have small boxes.
    let arcs = BoxTree::new(ring.len(), |wedge| {
        Some(arc_bounds(from_point(ring[wedge].next), from_point(ring[wedge].previous)))
    });
    let crowded_ends_of_slot = |slot: usize| crowded_ends(ring[arcs.items[slot] as usize]);
    let shared =
        (!crowded_edges.is_empty()).then(|| SharedVertices::new(&arcs, crowded_ends_of_slot));
    search(ring, &arcs, shared, NO_INDEX);

    // The arcs of triangles on one edge all touch there, but two overlap only if they face one way.
    for sides in crowded_edges.iter().filter(|sides| sides[0].far_end > point) {
        let edge_end = sides[0].far_end;
        let on_edge: Vec<_> = sides.iter().map(|side| ring[side.wedge as usize]).collect();
        let facings = BoxTree::new(on_edge.len(), |place| {
            let Wedge { next, previous, .. } = on_edge[place];
            let tip = if next == edge_end { previous } else { next };
            Some(facing_bounds(from_point(edge_end), from_point(tip)))
        });
        search(&on_edge, &facings, None, edge_end);
    }
}

fn arc_bounds(from: DVec3, to: DVec3) -> [DVec3; 2] {
    let (from, to) = (from.normalize(), to.normalize());
    let bulge = from.distance_squared(to) / 4.0 + 1e-12;
    [from.min(to) - bulge, from.max(to) + bulge]
}

/// A box around a triangle's true unit normal, which is larger the thinner the triangle is.
fn facing_bounds(edge_end: DVec3, tip: DVec3) -> [DVec3; 2] {
    let cross = edge_end.normalize().cross(tip.normalize());
    let (normal, doubt) = (cross.normalize_or_zero(), (1e-14 / cross.length()).min(2.0));
    [normal - doubt, normal + doubt]
}
