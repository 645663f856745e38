//! Gives a finding the line of a loop that it is about, and names it where its own words do not.

use super::data::stray_index;
use super::finding::SourceLine;
use super::places::Own;
use super::{Code, Finding};
use crate::mesh::{Analysis, Provenance, Shared, line_place};

type Lines = fn(&Provenance) -> &Option<Shared<u32>>;

const POSITIONS: (&str, Lines) = ("positions", |it| &it.vertex_lines);
const NORMALS: (&str, Lines) = ("normals", |it| &it.normal_lines);
const UVS: (&str, Lines) = ("UVs", |it| &it.uv_lines);
const FACES: (&str, Lines) = ("triangles", |it| &it.face_lines);

pub fn name_source_line(analysis: &Analysis, finding: &mut Finding) {
    let source_line = |own: Own, line| SourceLine { object: own.object.map(str::to_owned), line };
    let Some((what, own, line)) = list_at_fault(analysis, finding) else {
        finding.source = first_part(analysis, finding).map(|(own, line)| source_line(own, line));
        return;
    };
    let place = line_place(own.mesh.provenance.file.as_deref(), line);
    let mut after = finding.message.split(&place).skip(1);
    if after.all(|rest| rest.starts_with(|it: char| it.is_ascii_digit())) {
        finding.message += &format!(" The {what} come from {place}{}.", own.of_object);
    }
    finding.source = Some(source_line(own, line));
}

/// The first face or vertex that it is about, and the line that made that.
fn first_part<'a>(analysis: &'a Analysis, finding: &Finding) -> Option<(Own<'a>, u32)> {
    let mesh = &analysis.mesh;
    let lit = finding.triangles.first().map(|&it| analysis.triangles.face(it as usize));
    let face = match finding.code {
        Code::IndexOutOfRange => (0..mesh.faces.len()).find(|&it| stray_index(mesh, it).is_some()),
        _ => lit,
    };
    let (own, (_, lines)) = match face {
        Some(face) => (Own::face(mesh, face), FACES),
        None => (Own::vertex(mesh, *finding.vertices.first()?), POSITIONS),
    };
    let line = *of_loop(&own, lines)?.get(own.index)?;
    Some((own, line))
}

/// A mesh file has lines too, but only for its faces.
fn of_loop<'a>(own: &Own<'a>, lines: Lines) -> Option<&'a Shared<u32>> {
    let provenance = &own.mesh.provenance;
    lines(provenance).as_ref().filter(|_| provenance.vertex_lines.is_some())
}

/// With the place in it, and the line that filled it there.
fn list_at_fault<'a>(
    analysis: &'a Analysis,
    finding: &Finding,
) -> Option<(&'static str, Own<'a>, u32)> {
    let Analysis { mesh, triangles, .. } = analysis;
    let triangle = finding.triangles.first().map_or(0, |&first| first as usize);
    let corners = *triangles.as_slice().get(triangle)?;
    let has_bad_normal = || {
        let mut normals =
            triangles.corners(triangle).into_iter().filter_map(|it| mesh.normal_at(it));
        normals.any(|normal| !normal.is_finite())
    };
    let has_unused = || super::data::unused_vertices(analysis).is_some();
    let (what, lines) = match finding.code {
        Code::NormalsOpposeWinding | Code::NormalsNotUnit | Code::NormalsDiffer => NORMALS,
        Code::UvSeam | Code::UvsDiffer | Code::UvsTurned => UVS,
        Code::NotFinite if finding.triangles.is_empty() => return None,
        Code::NotFinite => {
            if has_bad_normal() {
                NORMALS
            } else {
                UVS
            }
        }
        // With no vertex out of place, those that no face uses show that faces are missing.
        Code::DiffersFromReference if finding.triangles.is_empty() && has_unused() => FACES,
        Code::DiffersFromReference | Code::RoundedSeam => POSITIONS,
        Code::InsideOut => FACES,
        _ => return None,
    };
    let own = match what == FACES.0 {
        true => Own::face(mesh, triangles.face(triangle)),
        false => Own::vertex(mesh, corners[0]),
    };
    let all = of_loop(&own, lines)?;
    // With no triangle to go by, only a list that one line fills has a place.
    let is_placed = !finding.triangles.is_empty() || all.iter().all(|line| *line == all[0]);
    let line = *all.get(own.index).filter(|_| is_placed)?;
    Some((what, own, line))
}
