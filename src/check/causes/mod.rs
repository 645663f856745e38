//! Mistakes that several checks see, each as something else. One error then names the cause.

mod degrees;
mod offset;
mod overrun;
mod ranges;
mod sectors;
mod stride;
mod vertex_grid;

pub use stride::wrong_stride;

use super::{Code, Finding, bad_pairs, rounding};
use crate::mesh::{Analysis, Faces, Mesh};

/// What a surface that lies over itself may be found to have.
const OVERLAPS: [Code; 3] =
    [Code::DuplicateTriangles, Code::NonManifoldEdge, Code::IntersectingTriangles];

/// What follows when some of its triangles also face the other way, or have another's vertices.
const ECHOES: [Code; 3] = [Code::InsideOut, Code::FlippedWinding, Code::NormalsOpposeWinding];

/// The cause and the fix.
struct Cause {
    message: String,
    /// The [`ECHOES`] are among its effects.
    turns_triangles: bool,
}

pub fn explain(analysis: &Analysis, findings: &mut Vec<Finding>) {
    let is_sign = |it: &Finding| OVERLAPS.contains(&it.code) || it.code == Code::FlippedWinding;
    let first = findings.iter().position(|finding| OVERLAPS.contains(&finding.code));
    let Some(first) = first.or_else(|| findings.iter().position(is_sign)) else { return };
    let searches =
        [ranges::find, overrun::find, offset::find, sectors::find, degrees::find, stride::find];
    let Some(cause) = searches.iter().find_map(|find| find(analysis)) else { return };
    (findings[first].message, findings[first].names_cause) = (cause.message, true);
    let kept = findings[first].code;
    let is_effect = |code: Code| {
        OVERLAPS.contains(&code)
            || (cause.turns_triangles && ECHOES.contains(&code))
            // Such a rim closes no loop, and nothing is missing there.
            || (code == Code::OpenBoundary && analysis.topology.boundary_loops == 0)
    };
    findings.retain(|finding| finding.code == kept || !is_effect(finding.code));
}

/// Whether these triangles, on the mesh's vertices, make a surface that nowhere lies over itself.
fn is_sound(analysis: &Analysis, triangles: impl Iterator<Item = [u32; 3]>) -> bool {
    let part = Analysis::of(&Mesh {
        positions: analysis.mesh.positions.clone(),
        faces: Faces::triangles(triangles.flatten().collect::<Vec<_>>().into()),
        ..Mesh::default()
    });
    let part = rounding::close(&part).map_or(part, |closed| closed.analysis);
    part.statistics.nonmanifold_edges == 0 && bad_pairs(&part).is_empty()
}
