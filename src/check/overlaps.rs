//! Findings about triangles that meet where they should not.

use glam::DVec3;

use super::data::narrow_indices;
use super::edges::triangles_at;
use super::intersections::MOST_BAD_PAIRS;
use super::places::{triangle_place, triangle_tally};
use super::predicates::{are_collinear, are_coplanar, common_corners};
use super::{Code, Finding};
use crate::mesh::Analysis;
use crate::mesh::lists::members;
use crate::mesh::weld::position_hash;
use crate::mesh::welded_triangles::Triangle;
use crate::platform::parallel::*;
use crate::words::counted;

/// Each triangle with area that repeats an earlier one, and that one, sorted.
pub fn repeats(analysis: &Analysis) -> Vec<[u32; 2]> {
    let geometry = analysis.geometry();
    let keyed = |index: usize| {
        let triangle = geometry.triangle(index);
        let hash = triangle.0.map(position_hash).into_iter().fold(0, u64::wrapping_add);
        triangle.has_area().then_some((hash, index as u32))
    };
    let mut keys: Vec<_> =
        (0..analysis.triangles.len()).into_par_iter().filter_map(keyed).collect();
    keys.par_sort_unstable();
    let mut repeats = Vec::new();
    for run in keys.chunk_by(|a, b| a.0 == b.0) {
        for (place, &(_, later)) in run.iter().enumerate().skip(1) {
            let original =
                run[..place].iter().find(|earlier| is_repeat(analysis, [earlier.1, later]));
            repeats.extend(original.map(|earlier| [later, earlier.1]));
        }
    }
    repeats.sort_unstable();
    repeats
}

fn is_repeat(analysis: &Analysis, pair: [u32; 2]) -> bool {
    let geometry = analysis.geometry();
    let [first, second] = pair.map(|triangle| geometry.triangle(triangle as usize));
    common_corners(&first, &second) == 3
}

pub fn duplicate_triangles(analysis: &Analysis, repeats: &[[u32; 2]]) -> Option<Finding> {
    let copies: Vec<_> = repeats.iter().map(|&[copy, _]| copy).collect();
    let wording = ["triangle repeats an earlier one", "triangles repeat earlier ones"];
    let what = triangle_tally(analysis, &copies, wording)?;
    let [copy, original] = repeats[0].map(|triangle| triangle_place(analysis, triangle));
    let which =
        if copy == original { String::new() } else { format!(", which repeats {original}") };
    let cause = narrow_indices(&analysis.mesh).map(str::to_owned);
    let cause = cause.or_else(|| two_sided(analysis, repeats));
    let advice = cause.as_deref().unwrap_or(
        "Copies flicker and waste time. A loop may go over the same ground twice, such as a full \
         turn where half is enough, or a buffer was not cleared. List each triangle once.",
    );
    let message = format!("{what}{which}. {advice}");
    let finding = Finding::of_triangles(Code::DuplicateTriangles, copies, message);
    Some(Finding { names_cause: cause.is_some(), ..finding })
}

/// Every triangle is there twice, back to back.
fn two_sided(analysis: &Analysis, repeats: &[[u32; 2]]) -> Option<String> {
    let facing = |triangle: u32| analysis.geometry().triangle(triangle as usize).cross();
    let with_area = analysis.triangles.len() - analysis.statistics.degenerate_triangles;
    let advice = "Each triangle is listed again the other way round, as for a two-sided surface. \
                  List each once, and turn off back-face culling to see both sides.";
    (2 * repeats.len() == with_area && repeats.iter().all(|&[a, b]| facing(a).dot(facing(b)) < 0.0))
        .then(|| advice.to_owned())
}

pub fn intersecting_triangles(analysis: &Analysis, bad_pairs: &[[u32; 2]]) -> Option<Finding> {
    let pairs: Vec<_> =
        bad_pairs.iter().copied().filter(|&pair| !is_repeat(analysis, pair)).collect();
    let first = *pairs.first()?;
    let [a, b] = first.map(|triangle| analysis.geometry().triangle(triangle as usize));
    let (verb, advice) = if has_corner_on_side(&a, &b) || has_corner_on_side(&b, &a) {
        (
            "form a T-junction",
            "A corner of one lies on a side of the other, where cracks can show. Split that side \
             at the corner, so that both use it.",
        )
    } else if are_coplanar(&a, &b) {
        (
            "overlap in one plane",
            "The picture there depends on which is drawn last. Check their indices: the two \
             triangles of a four-sided cell must share one diagonal, and a fan can leave a \
             concave polygon.",
        )
    } else if runs_past_a_seam(analysis, &pairs) {
        (
            "pass through each other",
            "Every such pair is at an open edge, so the surface may run a little past its seam. \
             If a loop over an angle made it, end that at 2π exactly, with every digit of π.",
        )
    } else {
        (
            "pass through each other",
            "The surface crosses itself there. If code made it as a grid, an angle may run twice as \
             far as it needs to, or an index may not be row * columns + column.",
        )
    };

    let at_least = if bad_pairs.len() >= MOST_BAD_PAIRS { "At least " } else { "" };
    let [here, there] = first.map(|triangle| triangle_place(analysis, triangle));
    let message = format!(
        "{at_least}{} in more than a common corner or side. Those at {here} and {there} {verb}. {}",
        counted(pairs.len(), "pair of triangles meets", "pairs of triangles meet"),
        narrow_indices(&analysis.mesh).unwrap_or(advice),
    );
    let finding = Finding::new(Code::IntersectingTriangles, pairs.len(), message);
    Some(finding.with_triangles(members(pairs)))
}

fn runs_past_a_seam(analysis: &Analysis, pairs: &[[u32; 2]]) -> bool {
    let rim = &analysis.topology.boundary_edges;
    let at_rim = triangles_at(analysis, rim.iter().flatten().copied());
    let touches_rim = |triangle| at_rim.binary_search(triangle).is_ok();
    // In a mesh that is mostly rim, that says nothing.
    2 * rim.len() < analysis.triangles.len() && pairs.iter().flatten().all(touches_rim)
}

/// And the rest of `one` stays clear, as far as its middle shows.
fn has_corner_on_side(one: &Triangle, other: &Triangle) -> bool {
    let middle = one.middle();
    (0..3).any(|k| {
        let [from, to, apex] = [0, 1, 2].map(|step| other.0[(k + step) % 3]);
        let same_side = (to - from).cross(middle - from).dot((to - from).cross(apex - from)) > 0.0;
        let is_on = |&corner: &DVec3| {
            (corner - from).dot(corner - to) < 0.0 && are_collinear([from, to, corner])
        };
        one.0.iter().any(is_on) && !(same_side && are_coplanar(one, other))
    })
}
