//! Says what is wrong with a mesh, where, why, and how to fix it. `docs/checks.md` lists it all.

mod alike;
mod assignment;
mod causes;
pub mod compare;
mod counted;
mod data;
mod edges;
mod facing;
mod finding;
mod intersections;
mod junctions;
mod large_rings;
mod leaf_cache;
mod manifold_patches;
mod normals;
mod oriented_box;
mod overlaps;
pub(crate) mod places;
mod predicates;
mod prisms;
pub mod repair;
mod ring_center;
mod rounding;
mod seam;
mod shared_vertices;
mod source_lines;
#[cfg(test)]
mod tests;
mod triangle_tree;
pub mod walls;
mod winding;

pub use alike::{Likeness, unlike};
pub use assignment::{Freedom, Requirement, unmet, uvs_left_out};
pub use finding::{Code, Finding, Report, Severity};
pub use intersections::{MOST_BAD_PAIRS, bad_pairs};
pub use source_lines::name_source_line;

use crate::mesh::{Analysis, Joins};
use crate::order::Order;
use winding::Winding;

pub fn check(analysis: &Analysis) -> Report {
    let exact = as_it_stands(analysis);
    let rim = analysis.statistics.boundary_edges;
    // A generated mesh has every digit of π, so a gap in it is meant.
    let may_be_rounded =
        matches!(analysis.mesh.joins, Joins::ByPosition) && rim + exact.bad_pairs > 0;
    let Some(closed) = may_be_rounded.then(|| rounding::close(analysis)).flatten() else {
        return exact;
    };
    let mut report = as_it_stands(&closed.analysis);
    let is_new =
        |finding: &Finding| finding.severity() == Severity::Error && !exact.has(finding.code);
    // Where crossings remain, rounding is not shown to be the cause of any.
    let is_better = report.bad_pairs == 0
        && (exact.bad_pairs > 0 || closed.analysis.statistics.boundary_edges < rim);
    if !is_better || report.findings.iter().any(is_new) {
        return exact;
    }
    report.findings.push(closed.note);
    report.findings.order_by_key(|finding| finding.code);
    report
}

fn as_it_stands(analysis: &Analysis) -> Report {
    let pairs = bad_pairs(analysis);
    let repeats = if pairs.is_empty() { Vec::new() } else { overlaps::repeats(analysis) };
    let [flipped_edges, nonmanifold_edges] = edges::faulty_edges(analysis, &repeats, &pairs);
    let winding = Winding::of(analysis);
    let [flipped_winding, non_orientable] = winding.flipped_and_one_sided(&flipped_edges);
    let [opposed, not_unit] = normals::opposed_and_not_unit(analysis, &winding);
    let findings = [
        data::zero_based_indices(&analysis.mesh),
        // Where wrapped triangles cross others, that finding names the cause.
        data::index_out_of_range(analysis)
            .or_else(|| pairs.is_empty().then(|| data::wrapped_indices(analysis))?),
        data::not_finite(analysis),
        overlaps::duplicate_triangles(analysis, &repeats),
        winding.inside_out(),
        flipped_winding,
        counted::non_manifold_edges(analysis, &nonmanifold_edges),
        overlaps::intersecting_triangles(analysis, &pairs),
        opposed,
        not_unit,
        seam::uv_seam(analysis),
        data::undefined_vertices(analysis),
        counted::open_boundary(analysis),
        // Among so many crossings it would say nothing, and take longer than all the rest.
        (pairs.len() < MOST_BAD_PAIRS).then(|| junctions::near_t_junctions(analysis)).flatten(),
        non_orientable,
        counted::non_manifold_vertices(analysis),
        counted::degenerate_triangles(analysis),
        counted::slivers(analysis),
        data::unused_vertices(analysis),
        normals::missing(analysis),
    ];
    let mut findings = findings.into_iter().flatten().collect();
    if matches!(analysis.mesh.joins, Joins::ByPosition) {
        causes::explain(analysis, &mut findings);
    }
    Report { valid_triangulation: pairs.is_empty(), bad_pairs: pairs.len(), findings }
}
