//! Adds to a finding the line of a loop that it is about, where its own words do not name that.

use super::places::Own;
use super::{Code, Finding};
use crate::mesh::{Analysis, Provenance, Shared};

/// The words before the line, in a message.
pub const COME_FROM: &str = "come from";

type Lines = fn(&Provenance) -> &Option<Shared<u32>>;

const POSITIONS: (&str, Lines) = ("positions", |it| &it.vertex_lines);
const NORMALS: (&str, Lines) = ("normals", |it| &it.normal_lines);
const UVS: (&str, Lines) = ("UVs", |it| &it.uv_lines);
const FACES: (&str, Lines) = ("triangles", |it| &it.face_lines);

pub fn name_source_line(analysis: &Analysis, finding: &mut Finding) {
    if let Some((what, place)) = source(analysis, finding) {
        let mut after = finding.message.split(&place).skip(1);
        if after.all(|rest| rest.starts_with(|it: char| it.is_ascii_digit())) {
            finding.message += &format!(" The {what} {COME_FROM} {place}.");
        }
    }
}

/// The list that is at fault, and the place that filled it there.
fn source(analysis: &Analysis, finding: &Finding) -> Option<(&'static str, String)> {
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
    let provenance = Some(&own.mesh.provenance).filter(|it| it.vertex_lines.is_some())?;
    let all = lines(provenance).as_ref()?;
    // With no triangle to go by, only a list that one line fills has a place.
    let is_placed = !finding.triangles.is_empty() || all.iter().all(|line| *line == all[0]);
    let line = all.get(own.index).filter(|_| is_placed)?;
    Some((what, format!("{}:{line}", provenance.file.as_ref()?)))
}
