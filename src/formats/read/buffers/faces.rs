//! Makes faces of the indices, or of the vertices in their order.

use glam::DVec3;

use super::arrangement::{Arrangement, Primitive};
use super::buffer::Buffer;
use super::evidence::{self, SAMPLE};
use crate::formats::read::draft::{Draft, index_from};
use crate::formats::read::report::{Defect, Reading, check_limits};
use crate::words::counted;

pub fn offer(primitives: impl IntoIterator<Item = Primitive>, reading: &mut Reading) {
    let layout = reading.arrangement.layout.clone();
    let offer = |primitive| Arrangement { primitive: Some(primitive), layout: layout.clone() };
    reading.offers.extend(primitives.into_iter().map(offer));
}

pub fn add_indexed(
    indices: &Buffer,
    primitive: Primitive,
    draft: &mut Draft,
) -> Result<(), Defect> {
    // Each bracket of a nested list is a strip or a fan of its own.
    let brackets = indices.tuples().filter(|rows| rows.iter().all(|row| row.len() > 2));
    let whole = 0..indices.values.len();
    let lists = brackets.filter(|_| primitive.width() == 1).unwrap_or(std::slice::from_ref(&whole));
    for list in lists {
        add_list(&indices.values[list.clone()], &indices.lines[list.clone()], primitive, draft)?;
    }
    Ok(())
}

/// `lines` has one for each index.
pub fn add_list(
    indices: &[f64],
    lines: &[u32],
    primitive: Primitive,
    draft: &mut Draft,
) -> Result<(), Defect> {
    let vertices = draft.positions.len() as f64;
    let is_restart = |index: f64| {
        primitive.width() == 1
            && (index == -1.0
                || (index >= vertices && [65_535.0, 4_294_967_295.0].contains(&index)))
    };
    let mut start = 0;
    for part in indices.split(|&index| is_restart(index)) {
        let lines = &lines[start..];
        let corner = |(&index, &line): (&f64, &u32)| {
            let cause =
                || format!("{index:?} is not an index; expected whole numbers, counted from 0");
            index_from(index).ok_or_else(|| Defect::on(line, cause()))
        };
        let corners = part.iter().zip(lines).map(corner).collect::<Result<Vec<_>, _>>()?;
        add(primitive, &corners, lines, draft)?;
        start += part.len() + 1;
    }
    Ok(())
}

pub fn add_in_order(
    positions: &Buffer,
    primitive: Primitive,
    draft: &mut Draft,
) -> Result<(), Defect> {
    if !positions.len().is_multiple_of(primitive.width()) {
        let vertices = counted(positions.len(), "vertex", "vertices");
        let cause = format!(
            "{vertices} and no indices make no whole number of {primitive}; print the indices, or set `mesh.primitive`"
        );
        return Err(Defect::on(positions.line, cause));
    }
    let lines: Vec<_> = positions.lines.iter().copied().step_by(3).collect();
    add(primitive, &Vec::from_iter(0..positions.len() as u32), &lines, draft)
}

pub fn add(
    primitive: Primitive,
    corners: &[u32],
    lines: &[u32],
    draft: &mut Draft,
) -> Result<(), Defect> {
    let triangles = match primitive {
        Primitive::Triangles => corners.len() / 3,
        Primitive::Quads => corners.len() / 2,
        Primitive::Strip | Primitive::Fan => corners.len().saturating_sub(2),
        Primitive::Points => 0,
    };
    check_limits(draft.positions.len() as u64, (draft.face_count() + triangles) as u64)?;
    for face in primitive.places(corners.len()).chunks(primitive.corners()) {
        let [a, b, c] = [0, 1, 2].map(|corner| corners[face[corner]]);
        // A repeated index is how one strip is joined to the next.
        if primitive.width() > 1 || (a != b && b != c && c != a) {
            draft.corners.extend(face.iter().map(|&place| corners[place]));
            draft.close_face(Some(lines[face[if primitive.width() > 1 { 0 } else { 2 }]]));
        }
    }
    Ok(())
}

/// Vertices with no indices are triangles if those fit together, and otherwise points.
pub fn unstated_in_order(positions: &[DVec3], reading: &mut Reading) -> Primitive {
    use Primitive::*;
    let sample = &positions[..positions.len().min(SAMPLE)];
    if positions.len().is_multiple_of(3) && evidence::are_triangles(sample) {
        return Triangles;
    }
    offer([Points, Triangles], reading);
    if positions.len() > 3 {
        offer([Strip, Fan, Quads], reading);
    }
    Points
}

/// Warns of indices that were read as triangles, but look like another primitive.
pub fn doubt_triangles(indices: &Buffer, positions: &[DVec3], reading: &mut Reading) {
    let sample = indices.values.iter().take(SAMPLE);
    let corners: Vec<_> = sample.map_while(|&it| positions.get(it as usize).copied()).collect();
    let likely = evidence::primitives(&corners);
    if let Some(primitive) = likely.first() {
        let cause = format!(
            "the indices are read as triangles, but fit together better otherwise; set `mesh.primitive` to `{primitive}`, or to `triangles` if they are"
        );
        reading.warn(Defect::on(indices.line, cause));
        offer(likely.into_iter().chain([Primitive::Triangles]), reading);
    }
}
