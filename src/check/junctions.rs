//! Finds T-junctions that rounding hides from the exact tests.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::DVec3;

use super::edges::{sides_of, triangles_along};
use super::places::{edge_place, tally, vertex_place};
use super::predicates::are_collinear;
use super::{Code, Finding};
use crate::mesh::lists::members;
use crate::mesh::tree::{BoxTree, nearest_on_segment};
use crate::mesh::weld::SEAM_TOLERANCE;
use crate::mesh::{Analysis, NO_INDEX};
use crate::platform::parallel::*;

/// Each boundary point that almost lies on a boundary edge, with the first such edge.
fn junctions(analysis: &Analysis, tolerance: f64) -> Vec<(u32, [u32; 2])> {
    let (geometry, edges) = (analysis.geometry(), &analysis.topology.boundary_edges);
    let points = members(edges.iter().copied());
    let tree = BoxTree::new(points.len(), |index| {
        let at = geometry.position(points[index]);
        Some([at - tolerance, at + tolerance])
    });
    // A thin triangle's own corner is no junction.
    let mut own_corners = Vec::new();
    for triangle in triangles_along(analysis, edges) {
        let [a, b, c] = geometry.points(triangle as usize);
        if geometry.spanned_by([a, b, c]).is_flatter_than(tolerance) {
            own_corners.extend(sides_of([a, b, c]).into_iter().zip([c, a, b]));
        }
    }
    own_corners.par_sort_unstable();
    let found: Vec<_> = points.iter().map(|_| AtomicU32::new(NO_INDEX)).collect();
    edges.par_iter().enumerate().for_each(|(number, &edge)| {
        let [from, to] = edge.map(|point| geometry.position(point));
        tree.along_segment([from, to], |index| {
            let point = points[index as usize];
            let at = geometry.position(point);
            let is_near = |place: DVec3| place.distance(at) < tolerance;
            // One that is exactly on the edge is a bad pair already.
            if !is_near(from)
                && !is_near(to)
                && is_near(from.lerp(to, nearest_on_segment([from, to], at)))
                && !are_collinear([from, to, at])
                && own_corners.binary_search(&(edge, point)).is_err()
            {
                found[index as usize].fetch_min(number as u32, Relaxed);
            }
        });
    });
    let with_edge =
        |(point, edge): (u32, AtomicU32)| Some((point, *edges.get(edge.into_inner() as usize)?));
    points.into_iter().zip(found).filter_map(with_edge).collect()
}

pub fn near_t_junctions(analysis: &Analysis) -> Option<Finding> {
    let [low, high] = analysis.bounds()?.map(|corner| corner * analysis.geometry().scale);
    let junctions = junctions(analysis, SEAM_TOLERANCE * low.distance(high));
    let &(point, edge) = junctions.first()?;
    let mesh = &analysis.mesh;
    let place =
        format!("at {}, beside the edge {}", vertex_place(mesh, point), edge_place(mesh, edge));
    let wording = ["corner almost lies on an open edge", "corners almost lie on open edges"];
    let message = format!(
        "{}. That is a T-junction but for rounding, and cracks can show along it. Split the edge \
         there, so that the faces on both sides use that vertex.",
        tally(junctions.len(), wording, &place)
    );
    let (points, mut edges): (Vec<_>, Vec<_>) = junctions.into_iter().unzip();
    edges.sort_unstable();
    let finding = Finding::new(Code::NearTJunction, points.len(), message);
    Some(finding.with_triangles(triangles_along(analysis, &edges)).with_vertices(points))
}
