//! Says what is wrong with a mesh, where, why, and how to fix it. `docs/checks.md` lists it all.

mod bundles;
pub mod compare;
mod data;
mod finding;
mod hubs;
mod intersections;
mod junctions;
mod large_stars;
mod normals;
mod overlaps;
mod places;
mod predicates;
mod seam;
mod shape;
mod sheets;
#[cfg(test)]
mod tests;
mod triangle_tree;
mod winding;

pub use finding::{Code, Finding, Report, Severity};
pub use intersections::{MOST_BAD_PAIRS, bad_pairs};

use super::Analysis;
use winding::Winding;

pub fn check(analysis: &Analysis) -> Report {
    let pairs = bad_pairs(analysis);
    let repeats = if pairs.is_empty() { Vec::new() } else { overlaps::repeats(analysis) };
    let [flipped_edges, nonmanifold_edges] = faulty_edges(analysis, &repeats);
    let winding = Winding::of(analysis);
    let [flipped_winding, non_orientable] = winding.flipped_and_one_sided(&flipped_edges);
    let findings = [
        data::zero_based_indices(&analysis.mesh),
        data::index_out_of_range(analysis),
        data::not_finite(analysis),
        overlaps::duplicate_triangles(analysis, &repeats),
        winding.inside_out(),
        flipped_winding,
        shape::non_manifold_edges(analysis, &nonmanifold_edges),
        overlaps::intersecting_triangles(analysis, &pairs),
        normals::oppose_winding(analysis, &winding),
        normals::not_unit(analysis),
        seam::uv_seam(analysis),
        data::undefined_vertices(analysis),
        shape::open_boundary(analysis),
        junctions::near_t_junctions(analysis),
        non_orientable,
        shape::non_manifold_vertices(analysis),
        shape::degenerate_triangles(analysis),
        shape::slivers(analysis),
        data::unused_vertices(analysis),
        normals::missing(analysis),
    ];
    Report {
        valid_triangulation: pairs.is_empty(),
        bad_pairs: pairs.len(),
        findings: findings.into_iter().flatten().collect(),
    }
}

/// The flipped and the non-manifold edges, less those that only echo a repeated triangle or one
/// with no area.
fn faulty_edges(analysis: &Analysis, repeats: &[[u32; 2]]) -> [Vec<[u32; 2]>; 2] {
    let (geometry, topology) = (analysis.geometry(), &analysis.topology);
    [(&topology.flipped_edges, 2), (&topology.nonmanifold_edges, 3)].map(|(edges, faulty_from)| {
        let mut idle = vec![0; edges.len()];
        let mut sides = vec![0; edges.len()];
        for triangle in places::triangles_along(analysis, edges) {
            let points = geometry.points(triangle as usize);
            let [a, b, c] = points;
            if a == b || b == c || c == a {
                continue;
            }
            let is_idle = repeats.binary_search_by_key(&triangle, |pair| pair[0]).is_ok()
                || !geometry.spanned_by(points).has_area();
            for edge in
                places::sides_of(points).iter().filter_map(|side| edges.binary_search(side).ok())
            {
                sides[edge] += 1;
                idle[edge] += usize::from(is_idle);
            }
        }
        let stands = |&edge: &usize| idle[edge] == 0 || sides[edge] - idle[edge] >= faulty_from;
        (0..edges.len()).filter(stands).map(|edge| edges[edge]).collect()
    })
}
