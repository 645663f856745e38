//! Finds indices that do not keep to the rows of a grid whose vertices are right.

use super::{Cause, is_sound};
use crate::check::places::face_place;
use crate::mesh::Analysis;

pub fn find(analysis: &Analysis) -> Option<Cause> {
    wrong_stride(analysis).map(|message| Cause { message, turns_triangles: true })
}

/// Only if there are as many faces as the grid needs, so that no loop runs too far.
pub fn wrong_stride(analysis: &Analysis) -> Option<String> {
    let (faces, count) = (&analysis.mesh.faces, analysis.mesh.positions.len() as u32);
    let triangles: usize = faces.iter().map(|face| face.len().saturating_sub(2)).sum();
    let of_cells = |columns: u32| 2 * ((count / columns - 1) * (columns - 1)) as usize;
    let of_one_strip = |columns: u32| 2 * (count - columns - 1) as usize;
    let fits = |&columns: &u32| {
        count.is_multiple_of(columns)
            && [of_cells(columns), of_one_strip(columns)].contains(&triangles)
    };
    let is_grid = |&columns: &u32| is_sound(analysis, cells(count, columns));
    let columns = (3..=count / 3).filter(fits).take(4).find(is_grid)?;
    let leaves_its_cell = |face: &[u32]| {
        let span = |part: fn(u32, u32) -> u32| {
            let places = face.iter().map(|&vertex| part(vertex, columns));
            places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)
        };
        face.iter().any(|&vertex| vertex >= count)
            || span(|it, by| it / by) > 1
            || span(|it, by| it % by) > 1
    };
    let strays: Vec<_> =
        (0..faces.len()).filter(|&face| leaves_its_cell(faces.get(face))).collect();
    // One is a slip of its own.
    let place = face_place(&analysis.mesh, *strays.first().filter(|_| strays.len() > 1)?);
    let rows = count / columns;
    Some(match triangles == of_cells(columns) {
        true => format!(
            "The indices step from row to row by the wrong number, as at {place}. The vertices are \
             {rows} rows of {columns}, so the next row is {columns} further on: a vertex is row * \
             columns + column."
        ),
        false => format!(
            "One strip runs on from the end of each row into the next, as at {place}. Start a new \
             strip for each row, or repeat its last vertex and the next one's first."
        ),
    })
}

fn cells(count: u32, columns: u32) -> impl Iterator<Item = [u32; 3]> {
    let corners = (0..count - columns).filter(move |corner| corner % columns + 1 < columns);
    corners.flat_map(move |a| [[a, a + 1, a + columns + 1], [a, a + columns + 1, a + columns]])
}
