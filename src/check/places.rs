//! Names places in a mesh as its author knows them.

use glam::DVec3;

use crate::mesh::{Analysis, Mesh, line_place};
use crate::words::{counted, excerpt};

/// A vertex or a face in the mesh that it came from.
pub struct Own<'a> {
    pub mesh: &'a Mesh,
    pub index: usize,
    /// As messages count it.
    pub number: u64,
    /// Where the mesh is one of several.
    pub object: Option<&'a str>,
    /// ` of moon`, or nothing.
    pub of_object: String,
}

impl<'a> Own<'a> {
    pub fn vertex(mesh: &'a Mesh, vertex: u32) -> Self {
        Self::find(mesh, vertex as usize, |mesh| mesh.positions.len())
    }

    pub fn face(mesh: &'a Mesh, face: usize) -> Self {
        Self::find(mesh, face, |mesh| mesh.faces.len())
    }

    /// The picture's labels start again in each object. An exported file's numbers run on.
    fn find(whole: &'a Mesh, index: usize, count: fn(&Mesh) -> usize) -> Self {
        let provenance = &whole.provenance;
        let first = if provenance.is_named_from_zero { 0 } else { provenance.first_index };
        let own = |mesh, index, object: Option<&'a str>| Self {
            mesh,
            index,
            number: index as u64 + u64::from(first),
            object,
            of_object: object.map(|name| format!(" of {}", excerpt(name))).unwrap_or_default(),
        };
        let mut rest = index;
        for (name, mesh) in provenance.objects.iter().filter(|_| provenance.is_named_from_zero) {
            match rest.checked_sub(count(mesh)) {
                Some(later) => rest = later,
                None => return own(mesh, rest, Some(name.as_str())),
            }
        }
        own(whole, index, None)
    }
}

/// `ball.obj:41`, `row 3, column 7` or `face 12 of moon`.
pub fn face_place(mesh: &Mesh, face: usize) -> String {
    let Own { mesh, index, number, of_object, .. } = Own::face(mesh, face);
    let provenance = &mesh.provenance;
    let line = provenance.face_lines.as_ref().and_then(|lines| lines.get(index));
    let lowest = mesh.faces.get(index).iter().min();
    let place = match (&provenance.file, line, lowest.and_then(|&it| grid_place(mesh, it))) {
        (file, Some(&line), _) => line_place(file.as_deref(), line),
        (_, None, Some(place)) => place,
        (Some(file), None, None) if of_object.is_empty() => format!("face {number} of {file}"),
        (_, None, None) if mesh.faces.offsets.is_none() => format!("triangle {number}"),
        (_, None, None) => format!("face {number}"),
    };
    place + &of_object
}

/// With its vertices, which tell apart the triangles of one cell or one line.
pub fn triangle_place(analysis: &Analysis, triangle: u32) -> String {
    let triangles = &analysis.triangles;
    let [a, b, c] = triangles.get(triangle as usize).map(|v| Own::vertex(&analysis.mesh, v).number);
    let face = face_place(&analysis.mesh, triangles.face(triangle as usize));
    format!("{face} (vertices {a} {b} {c})")
}

/// `vertex 118` or `vertex 3 of moon`.
pub fn vertex_name(mesh: &Mesh, vertex: u32) -> String {
    let Own { number, of_object, .. } = Own::vertex(mesh, vertex);
    format!("vertex {number}{of_object}")
}

/// `vertex 118 (row 3, column 7)` or `vertex 119 (0.5, 1, 0)`.
pub fn vertex_place(mesh: &Mesh, vertex: u32) -> String {
    let own = Own::vertex(mesh, vertex);
    let place = grid_place(own.mesh, own.index as u32);
    let place = place.unwrap_or_else(|| coordinates(mesh.positions.get(vertex)));
    format!("{} ({place}){}", vertex_name(mesh, vertex), vertex_source(mesh, vertex))
}

/// ` of loop.js:5`, or nothing.
pub fn vertex_source(mesh: &Mesh, vertex: u32) -> String {
    let Own { mesh, index, .. } = Own::vertex(mesh, vertex);
    let line = mesh.provenance.vertex_lines.as_ref().and_then(|lines| lines.get(index));
    let place = line.map(|&line| line_place(mesh.provenance.file.as_deref(), line));
    place.map(|place| format!(" of {place}")).unwrap_or_default()
}

pub fn edge_place(mesh: &Mesh, [from, to]: [u32; 2]) -> String {
    format!("from {} to {}", vertex_place(mesh, from), vertex_place(mesh, to))
}

fn grid_place(mesh: &Mesh, vertex: u32) -> Option<String> {
    let grid = mesh.provenance.grid?;
    let row = vertex.checked_div(grid.columns).filter(|&row| row < grid.rows)?;
    Some(format!("row {row}, column {}", vertex % grid.columns))
}

pub fn coordinates(position: DVec3) -> String {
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
pub fn tally(count: usize, [one, many]: [&str; 2], place: &str) -> String {
    let first = if count == 1 { "" } else { "the first " };
    format!("{}, {first}{place}", counted(count, one, many))
}

/// The same, for the triangles in a list. `None` if it is empty.
pub fn triangle_tally(
    analysis: &Analysis,
    triangles: &[u32],
    wording: [&str; 2],
) -> Option<String> {
    let place = format!("at {}", triangle_place(analysis, *triangles.first()?));
    Some(tally(triangles.len(), wording, &place))
}
