//! Names places in a mesh as its author knows them, and gathers what a finding lights up.

use glam::DVec3;
use rayon::prelude::*;

use crate::mesh::triangles::chunks;
use crate::mesh::{Analysis, Mesh};
use crate::words::counted;

/// `ball.obj:41`, `row 3, column 7` or `face 12`.
pub fn face_place(mesh: &Mesh, face: usize) -> String {
    let provenance = &mesh.provenance;
    let line = provenance.face_lines.as_ref().and_then(|lines| lines.get(face));
    let lowest = mesh.faces.get(face).iter().min();
    let number = face + provenance.first_index as usize;
    match (&provenance.file, line, lowest.and_then(|&vertex| grid_place(mesh, vertex))) {
        (Some(file), Some(line), _) => format!("{file}:{line}"),
        (None, Some(line), _) => format!("line {line}"),
        (_, None, Some(place)) => place,
        (Some(file), None, None) => format!("face {number} of {file}"),
        (None, None, None) => format!("face {number}"),
    }
}

/// With its vertices, which tell apart the triangles of one cell or one line.
pub fn triangle_place(analysis: &Analysis, triangle: u32) -> String {
    let triangles = &analysis.triangles;
    let numbers = triangles.get(triangle as usize).map(|v| vertex_number(&analysis.mesh, v));
    let [a, b, c] = numbers;
    let face = face_place(&analysis.mesh, triangles.face(triangle as usize));
    format!("{face} (vertices {a} {b} {c})")
}

/// `vertex 118 (row 3, column 7)` or `vertex 119 (0.5, 1, 0)`.
pub fn vertex_place(mesh: &Mesh, vertex: u32) -> String {
    let place = grid_place(mesh, vertex).unwrap_or_else(|| coordinates(mesh.positions.get(vertex)));
    format!("vertex {} ({place})", vertex_number(mesh, vertex))
}

pub fn edge_place(mesh: &Mesh, [from, to]: [u32; 2]) -> String {
    format!("from {} to {}", vertex_place(mesh, from), vertex_place(mesh, to))
}

pub fn vertex_number(mesh: &Mesh, vertex: u32) -> u64 {
    u64::from(vertex) + u64::from(mesh.provenance.first_index)
}

fn grid_place(mesh: &Mesh, vertex: u32) -> Option<String> {
    let grid = mesh.provenance.grid?;
    let row = vertex.checked_div(grid.columns).filter(|&row| row < grid.rows)?;
    Some(format!("row {row}, column {}", vertex % grid.columns))
}

fn coordinates(position: DVec3) -> String {
    position.to_array().map(number).join(", ")
}

/// To three decimals, unless that would hide it.
pub fn number(value: f64) -> String {
    match value.abs() {
        0.0..1e-12 => "0".to_owned(),
        1e-3..1e9 => ((value * 1e3).round() / 1e3).to_string(),
        _ => format!("{value:.2e}"),
    }
}

/// `1 edge is open, at …` or `3 edges are open, the first at …`.
pub fn tally(count: usize, one: &str, many: &str, place: &str) -> String {
    let first = if count == 1 { "" } else { "the first " };
    format!("{}, {first}{place}", counted(count, one, many))
}

/// The same, for the triangles in a list. `None` if it is empty.
pub fn triangle_tally(
    analysis: &Analysis,
    triangles: &[u32],
    one: &str,
    many: &str,
) -> Option<String> {
    let place = format!("at {}", triangle_place(analysis, *triangles.first()?));
    Some(tally(triangles.len(), one, many, &place))
}

/// Those of `0..count` that pass a test, in order.
pub fn all_where(count: usize, test: impl Fn(usize) -> bool + Sync) -> Vec<u32> {
    let passing = |chunk: std::ops::Range<usize>| {
        chunk.filter(|&index| test(index)).map(|index| index as u32).collect::<Vec<_>>()
    };
    chunks(count).map(passing).collect::<Vec<_>>().concat()
}

/// A triangle's sides as [`Topology`](crate::mesh::Topology) lists edges.
#[inline]
pub fn sides_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a.min(b), a.max(b)], [b.min(c), b.max(c)], [c.min(a), c.max(a)]]
}

/// For each of the mesh's vertices, whether it is among these.
pub fn marked(mesh: &Mesh, vertices: impl IntoIterator<Item = u32>) -> Vec<bool> {
    let mut marks = vec![false; mesh.positions.len()];
    vertices.into_iter().for_each(|vertex| marks[vertex as usize] = true);
    marks
}

/// The triangles with a side among these sorted edges.
pub fn triangles_along(analysis: &Analysis, edges: &[[u32; 2]]) -> Vec<u32> {
    if edges.is_empty() {
        return Vec::new();
    }
    let (geometry, ends) =
        (analysis.geometry(), marked(&analysis.mesh, edges.iter().map(|e| e[0])));
    let is_listed = |edge: &[u32; 2]| ends[edge[0] as usize] && edges.binary_search(edge).is_ok();
    all_where(analysis.triangles.len(), |t| sides_of(geometry.points(t)).iter().any(is_listed))
}

/// Each number in the pairs once, in order.
pub fn members(pairs: impl IntoIterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut members: Vec<_> = pairs.into_iter().flatten().collect();
    members.par_sort_unstable();
    members.dedup();
    members
}
