//! Holes that lie between the vertices, where no vertex's distance shows them.

use super::surface::{Surface, Tolerance};
use super::tuple;
use crate::check::{Code, Finding};
use crate::mesh::Analysis;
use crate::mesh::lists::{all_where, members};

pub fn find(mine: &Surface, reference: &Surface, tolerance: Tolerance) -> Option<Finding> {
    let rim = &mine.analysis.topology.boundary_edges;
    rim.first()?;
    let message = between_triangles(&mine.analysis, &reference.analysis)
        .or_else(|| in_a_closed_shape(mine, reference, tolerance))?;
    let finding = Finding::new(Code::DiffersFromReference, rim.len(), message);
    Some(finding.with_vertices(members(rim.iter().copied())))
}

fn between_triangles(mine: &Analysis, reference: &Analysis) -> Option<String> {
    let is_loose = |mesh: &Analysis| mesh.statistics.boundary_edges > 2 * mesh.triangles.len();
    let share = mine.statistics.area / reference.statistics.area;
    (share < 0.7 && is_loose(mine) && !is_loose(reference)).then(|| {
        format!(
            "The vertices lie on the reference, but the triangles cover only {:.0}% of it, and few \
             of them share a side. List two triangles for each cell of the grid.",
            100.0 * share
        )
    })
}

fn in_a_closed_shape(mine: &Surface, reference: &Surface, tolerance: Tolerance) -> Option<String> {
    if reference.analysis.statistics.boundary_edges > 0 {
        return None;
    }
    Some(format!(
        "The vertices lie on the reference, but it is closed, and this mesh has a hole at {}. Add \
         the triangles that are missing there.",
        first_bare_place(mine, reference, tolerance)?
    ))
}

/// A triangle that is missing at a flat shape's rim changes no topology, and may leave every vertex.
pub fn notch(mine: &Surface, reference: &Surface, tolerance: Tolerance) -> Option<String> {
    if !reference.is_flat() {
        return None;
    }
    // Either rim may be a coarse curve.
    let distance = mine.reach(tolerance) + reference.reach(tolerance);
    Some(format!(
        "The vertices lie on the reference, but no triangle covers it at {}. Add the triangles \
         that are missing there.",
        first_bare_place(mine, reference, Tolerance { distance, ..tolerance })?
    ))
}

fn first_bare_place(mine: &Surface, reference: &Surface, tolerance: Tolerance) -> Option<String> {
    let is_bare = |index| {
        let triangle = reference.triangle(index);
        triangle.has_area()
            && mine.ends_short_of(triangle.middle(), triangle.cross().normalize(), tolerance)
    };
    let first = *all_where(reference.analysis.triangles.len(), is_bare).first()?;
    Some(tuple(&reference.triangle(first as usize).middle().to_array()))
}
