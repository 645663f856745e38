//! Turns an OBJ's indices, which count from 1, backward, or wrongly from 0, into plain ones.

use super::Piece;
use crate::formats::read::draft::{self, Draft};
use crate::formats::read::report::{Defect, Reading, Repeated, line_of_face};
use crate::mesh::{Attribute, Mesh, NO_INDEX};
use crate::platform::parallel::*;
use crate::words::counted;

const POSITIONS: usize = 0;
const UVS: usize = 1;
const NORMALS: usize = 2;

/// The length of one of the three lists, and the corners' indices into it.
fn list(draft: &mut Draft, which: usize) -> (usize, &mut [u32]) {
    match which {
        POSITIONS => (draft.positions.len(), &mut draft.corners),
        UVS => (draft.uvs.len(), &mut draft.uv_corners),
        _ => (draft.normals.len(), &mut draft.normal_corners),
    }
}

pub fn assemble(mut pieces: Vec<Piece>, reading: &mut Reading) -> Mesh {
    let positions = renumber(&mut pieces, POSITIONS, |zeros, lasts| zeros > lasts);
    // Some programs write 0 for "none", so these need better evidence.
    let rule = |zeros, lasts| {
        if positions { zeros >= lasts } else { zeros > 0 && lasts == 0 }
    };
    let [uvs, normals] = [UVS, NORMALS].map(|which| renumber(&mut pieces, which, rule));

    let mut mesh = draft::assemble(pieces.into_iter().map(|piece| piece.draft).collect(), reading);
    mesh.provenance.first_index = u32::from(!positions);
    mesh.provenance.counted_from_zero = positions || uvs || normals;
    if mesh.provenance.counted_from_zero {
        let which = match (positions, normals) {
            (true, _) => "indices",
            (false, true) => "normal indices",
            (false, false) => "UV indices",
        };
        let face = mesh.faces.iter().position(|face| face.contains(&0));
        reading.warn(Defect::on(
            line_of_face(&mesh, face.unwrap_or(0)),
            format!("the {which} count from 0, and are read that way; other programs count from 1, so add 1 to each"),
        ));
    }
    mesh.uvs = mesh.uvs.take().and_then(|uvs| settle(uvs, "vt", "f 1/1 2/2 3/3", &mesh, reading));
    mesh.normals = (mesh.normals.take())
        .and_then(|normals| settle(normals, "vn", "f 1//1 2//2 3//3", &mesh, reading));
    mesh
}

/// Makes the indices into one list count from 0, and says whether they already did. That is judged
/// from how often they name 0, and how often the list's length.
fn renumber(
    pieces: &mut [Piece],
    which: usize,
    is_from_zero: impl Fn(usize, usize) -> bool,
) -> bool {
    let mut length = 0;
    let mut blocks = Vec::new();
    for Piece { draft, relative, .. } in pieces {
        let (listed, indices) = list(draft, which);
        let relative = relative[which].iter().map(|&corner| {
            // Set aside, so that they are neither evidence nor shifted.
            let back = std::mem::replace(&mut indices[corner as usize], NO_INDEX) as i32;
            (corner, u32::try_from(length as i64 + i64::from(back)).unwrap_or(NO_INDEX))
        });
        let relative: Vec<_> = relative.collect();
        blocks.push((indices, relative));
        length += listed;
    }
    let uses = |index: u32| -> usize {
        let in_block =
            |indices: &[u32]| indices.iter().map(|&i| u32::from(i == index)).sum::<u32>();
        blocks.par_iter().map(|(indices, _)| in_block(indices) as usize).sum()
    };
    let from_zero = length > 0 && is_from_zero(uses(0), uses(length as u32));
    blocks.into_par_iter().for_each(|(indices, relative)| {
        if !from_zero {
            for index in indices.iter_mut() {
                *index = index.wrapping_sub(u32::from(*index != NO_INDEX));
            }
        }
        for (corner, index) in relative {
            indices[corner as usize] = index;
        }
    });
    from_zero
}

/// Warns where the faces and a list of normals or UVs do not fit, and drops needless indices.
fn settle<T>(
    mut attribute: Attribute<T>,
    keyword: &str,
    example: &str,
    mesh: &Mesh,
    reading: &mut Reading,
) -> Option<Attribute<T>> {
    let listed = attribute.values.len();
    let one_for_each_vertex = listed == mesh.positions.len();
    let Some(corners) = &attribute.corners else {
        if !mesh.faces.is_empty() {
            let fate =
                if one_for_each_vertex { "go with the vertices in order" } else { "are left out" };
            reading.warn(Defect::on(
                line_of_face(mesh, 0),
                format!("no face names the `{keyword}` lines, so they {fate}; name them as in `{example}`"),
            ));
        }
        return one_for_each_vertex.then_some(attribute);
    };
    if one_for_each_vertex && *corners == mesh.faces.corners {
        attribute.corners = None;
        return Some(attribute);
    }
    let is_past_end = |&index: &u32| index != NO_INDEX && index as usize >= listed;
    let mut past_end = Repeated::default();
    for face in 0..mesh.faces.len() {
        if corners[mesh.faces.span(face)].iter().any(is_past_end) {
            past_end.note(|| {
                let lines = counted(listed, "such line", "such lines");
                let cause = format!("a `{keyword}` index is out of range, as the file has {lines}; the corner goes without");
                Defect::on(line_of_face(mesh, face), cause)
            });
        }
    }
    reading.warn_once(past_end);
    (listed > 0).then_some(attribute)
}
