//! What an assignment leaves free, and what it requires.

use strum::{Display, EnumIter, EnumString};

use super::edges::triangles_along;
use super::{Code, Finding, rounding};
use crate::mesh::Analysis;
use crate::mesh::lists::all_where;
use crate::words::{counted, grouped};

/// What may differ from the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Freedom {
    Size,
    Place,
    Axis,
    Proportions,
    Caps,
    Uvs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Requirement {
    Closed,
    Normals,
    Uvs,
}

/// One finding for all that is required and absent. Some area is always required.
pub fn unmet(analysis: &Analysis, required: &[Requirement], least: u32) -> Option<Finding> {
    let (mesh, geometry, count) = (&analysis.mesh, analysis.geometry(), analysis.triangles.len());
    let (mut sentences, mut lit) = (Vec::new(), Vec::new());
    let lacking = |name: &str, has: &(dyn Fn(usize) -> bool + Sync)| {
        let bare = all_where(count, |triangle| {
            !analysis.triangles.corners(triangle).into_iter().all(has)
                && geometry.triangle(triangle).has_area()
        });
        let how_many = counted(bare.len(), "triangle lacks", "triangles lack");
        let sentence = format!("{name} are required, but {how_many} them. Give each vertex one.");
        (!bare.is_empty()).then_some((sentence, bare))
    };
    let open = || {
        let closed = rounding::close(analysis);
        let analysis = closed.as_ref().map_or(analysis, |closed| &closed.analysis);
        let rim = &analysis.topology.boundary_edges;
        let sentence = format!(
            "A closed surface is required, but {} a face on one side only. Add the triangles that \
             are missing there.",
            counted(rim.len(), "edge has", "edges have")
        );
        (!rim.is_empty()).then(|| (sentence, triangles_along(analysis, rim)))
    };
    let absent = required.iter().filter_map(|requirement| match requirement {
        Requirement::Closed => open(),
        Requirement::Normals => lacking("Normals", &|corner| mesh.normal_at(corner).is_some()),
        Requirement::Uvs if has_only_one_uv(analysis) => {
            let sentence = "UVs are required, but every vertex has the same one. Make each from its \
                            row and column.";
            Some((sentence.to_owned(), Vec::new()))
        }
        Requirement::Uvs => lacking("UVs", &|corner| mesh.uv_at(corner).is_some()),
    });
    for (sentence, triangles) in absent {
        sentences.push(sentence);
        lit.extend(triangles);
    }
    if count > 0 && !(0..count).any(|triangle| geometry.triangle(triangle).has_area()) {
        let sentence = "No triangle has any area, so nothing is drawn. See that the positions are \
                        floats, and that all three coordinates are set.";
        sentences.push(sentence.to_owned());
    }
    if count < least as usize {
        sentences.push(format!(
            "The mesh has {}, but must have at least {}. Use more rows and columns.",
            counted(count, "triangle", "triangles"),
            grouped(least as usize)
        ));
    }
    let finding = Finding::new(Code::UnmetRequirement, sentences.len(), sentences.join(" "));
    (!sentences.is_empty()).then(|| finding.with_triangles(lit))
}

/// As in a buffer that was made but never filled.
fn has_only_one_uv(analysis: &Analysis) -> bool {
    let uvs = analysis.mesh.uvs.as_ref();
    uvs.is_some_and(|uvs| uvs.values.iter().all(|uv| *uv == uvs.values[0]))
}

/// A note, where wrong UVs would be an error and the mesh has none to be wrong.
pub fn uvs_left_out(
    mine: &Analysis,
    reference: &Analysis,
    free: &[Freedom],
    required: &[Requirement],
) -> Option<Finding> {
    let is_settled = free.contains(&Freedom::Uvs) || required.contains(&Requirement::Uvs);
    let message = "The reference has UVs and this mesh has none, so they were not compared. An \
                   assignment that asks for UVs should require them.";
    (!is_settled && mine.mesh.uvs.is_none() && reference.mesh.uvs.is_some())
        .then(|| Finding::new(Code::MissingUvs, mine.triangles.len(), message.into()))
}
