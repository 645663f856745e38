//! Mistakes in the lists themselves: indices, numbers, and vertices that nothing uses.

use super::causes::wrong_stride;
use super::places::{
    Own, face_place, tally, triangle_tally, vertex_name, vertex_place, vertex_source,
};
use super::{Code, Finding};
use crate::mesh::lists::{all_where, marked};
use crate::mesh::weld::SEAM_TOLERANCE;
use crate::mesh::{Analysis, Attribute, Mesh, NO_INDEX, bounds};
use crate::words::{counted, grouped};

pub fn zero_based_indices(mesh: &Mesh) -> Option<Finding> {
    if !mesh.provenance.counted_from_zero {
        return None;
    }
    if mesh.provenance.first_index == 1 {
        let lists = match (&mesh.normals, &mesh.uvs) {
            (_, None) => "normal",
            (None, _) => "UV",
            _ => "normal or UV",
        };
        let message = format!(
            "The {lists} indices count from 0, though the position indices rightly count from 1. \
             Other programs will refuse the file or scramble it. Add 1 to those indices alone."
        );
        return Some(Finding::new(Code::ZeroBasedIndices, mesh.faces.len(), message));
    }
    let first = mesh.faces.iter().position(|face| face.contains(&0));
    let place = first.map(|face| format!(", as the 0 at {} shows", face_place(mesh, face)));
    let message = format!(
        "The faces count vertices from 0{}, but this format counts from 1. It was read from 0; \
         other programs will refuse it or scramble it. Add 1 to each index as you write the file.",
        place.unwrap_or_default()
    );
    Some(Finding::new(Code::ZeroBasedIndices, mesh.faces.len(), message))
}

/// The first index of a face that is out of range, how long its list is, and what the list holds.
pub(super) fn stray_index(mesh: &Mesh, face: usize) -> Option<(u32, usize, [&'static str; 2])> {
    fn in_list<T>(
        attribute: &Option<Attribute<T>>,
        mesh: &Mesh,
        face: usize,
    ) -> Option<(u32, usize)> {
        let Attribute { values, corners } = attribute.as_ref()?;
        let indices = &corners.as_ref().unwrap_or(&mesh.faces.corners)[mesh.faces.span(face)];
        let stray = indices.iter().find(|&&i| i != NO_INDEX && i as usize >= values.len())?;
        Some((*stray, values.len()))
    }
    let count = mesh.positions.len();
    let vertex = mesh.faces.get(face).iter().find(|&&vertex| vertex as usize >= count);
    let named = |names| move |(index, count)| (index, count, names);
    (vertex.map(|&index| (index, count, ["vertex", "vertices"])))
        .or_else(|| in_list(&mesh.normals, mesh, face).map(named(["normal", "normals"])))
        .or_else(|| in_list(&mesh.uvs, mesh, face).map(named(["UV", "UVs"])))
}

pub fn index_out_of_range(analysis: &Analysis) -> Option<Finding> {
    let Analysis { mesh, triangles, .. } = analysis;
    let faces = all_where(mesh.faces.len(), |face| stray_index(mesh, face).is_some());
    let first = *faces.first()? as usize;
    let Own { mesh: own, index: own_face, .. } = Own::face(mesh, first);
    let (index, count, [one, many]) = stray_index(own, own_face)?;
    let asked = match index {
        NO_INDEX => format!("a {one} that is not there"),
        _ => format!("{one} {}", u64::from(index) + u64::from(own.provenance.first_index)),
    };
    let start = own.provenance.first_index as usize;
    let range = match count {
        0 => format!("there are no {many}"),
        _ => format!("the {many} run from {start} to {}", grouped(start + count - 1)),
    };
    let corners = &own.faces.corners;
    let [lowest, highest] =
        [corners.iter().min(), corners.iter().max()].map(|it| it.map_or(0, |&it| u64::from(it)));
    let excess = (highest + 1).saturating_sub(own.positions.len() as u64);
    let advice = if excess == 1 && lowest > 0 {
        format!("Every index looks one too high: count from {start}.")
    } else if excess > 1 && excess == lowest && lowest < highest {
        let cure = match (excess, start) {
            (2, 0) => "Where indices count from 1, subtract 1 from each, and do not add it.",
            _ => "Look at what is added to each.",
        };
        format!("Every index looks {excess} too high. {cure}")
    } else if let Some(cause) = (one == "vertex").then(|| wrong_stride(analysis)).flatten() {
        cause
    } else if one == "vertex" {
        "A loop may run one step too far: a grid has one row and one column of cells fewer than \
         of points, and a vertex is row * columns + column."
            .to_owned()
    } else {
        format!("Write a {one} for every index that the faces use.")
    };
    let place = format!("at {}", face_place(mesh, first));
    let wording = ["face has an index out of range", "faces have an index out of range"];
    let what = tally(faces.len(), wording, &place);
    let mut message = format!("{what}: it asks for {asked}, but {range}. {advice}");
    if mesh.provenance.is_named_from_zero && start == 1 {
        message +=
            " This counts from 1, as the file does. The picture and the tables count from 0.";
    }
    let is_listed = |triangle| faces.binary_search(&(triangles.face(triangle) as u32)).is_ok();
    let vertices = faces.iter().flat_map(|&face| mesh.faces.get(face as usize)).copied();
    let exists =
        |&v: &u32| (v as usize) < mesh.positions.len() && mesh.positions.get(v).is_finite();
    let finding = Finding::new(Code::IndexOutOfRange, faces.len(), message);
    let lit = all_where(triangles.len(), is_listed);
    Some(finding.with_triangles(lit).with_vertices(vertices.filter(exists)))
}

/// The cause and the fix, if the indices were cut to 16 bits.
pub fn narrow_indices(mesh: &Mesh) -> Option<&'static str> {
    let stops_short =
        mesh.positions.len() > 1 << 16 && mesh.faces.corners.iter().max() == Some(&u16::MAX.into());
    stops_short.then_some(
        "No index is above 65,535 though there are more vertices, so they were cut to 16 bits. \
         Use unsigned int and GL_UNSIGNED_INT.",
    )
}

/// Faces that reach from the last vertices that 16 bits can name round to the first.
pub fn wrapped_indices(analysis: &Analysis) -> Option<Finding> {
    let Analysis { mesh, triangles, .. } = analysis;
    let advice = narrow_indices(mesh)?;
    let wraps = |triangle| {
        let corners = glam::UVec3::from(triangles.get(triangle));
        corners.max_element() - corners.min_element() > 1 << 15
    };
    let wrapped = all_where(triangles.len(), wraps);
    let wording = [
        "triangle has an index that wrapped round to 0",
        "triangles have an index that wrapped round to 0",
    ];
    let what = triangle_tally(analysis, &wrapped, wording)?;
    let message = format!("{what}. {advice}");
    Some(Finding::of_triangles(Code::IndexOutOfRange, wrapped, message))
}

pub fn not_finite(analysis: &Analysis) -> Option<Finding> {
    let Analysis { mesh, triangles, .. } = analysis;
    let vertices = all_where(mesh.positions.len(), |v| !mesh.positions.get(v as u32).is_finite());
    let geometry = analysis.geometry();
    let is_spoiled = |corner| {
        let (normal, uv) = (mesh.normal_at(corner), mesh.uv_at(corner));
        normal.is_some_and(|normal| !normal.is_finite()) || uv.is_some_and(|uv| !uv.is_finite())
    };
    let spoiled = all_where(triangles.len(), |triangle| {
        triangles.corners(triangle).into_iter().any(is_spoiled)
            && geometry.triangle(triangle).has_area()
    });
    let positions = vertices.first().map(|vertex| {
        let user = mesh.faces.iter().position(|face| face.contains(vertex));
        let user = user.map(|face| format!(", used at {}", face_place(mesh, face)));
        let (name, source) = (vertex_name(mesh, *vertex), vertex_source(mesh, *vertex));
        let place = format!("at {name}{source}{}", user.unwrap_or_default());
        let wording = ["position is not a finite number", "positions are not finite numbers"];
        let what = tally(vertices.len(), wording, &place);
        format!("{what}. Faces that use one are left out. ")
    });
    let wording = [
        "triangle has a normal or UV that is not a finite number",
        "triangles have a normal or UV that is not a finite number",
    ];
    let attributes = triangle_tally(analysis, &spoiled, wording);
    let what: String = positions.into_iter().chain(attributes.map(|text| text + ". ")).collect();
    let message = format!(
        "{what}Look for a division by zero (normalizing a zero vector is one), the square root of \
         a negative number, or a variable that was never set."
    );
    let finding = Finding::new(Code::NotFinite, vertices.len() + spoiled.len(), message);
    (!what.is_empty()).then(|| finding.with_triangles(spoiled))
}

pub fn undefined_vertices(analysis: &Analysis) -> Option<Finding> {
    let undefined = &analysis.mesh.provenance.undefined_vertices;
    let first = *undefined.first()?;
    let place = match Own::vertex(&analysis.mesh, first).mesh.provenance.grid {
        Some(_) => format!("at {}", vertex_place(&analysis.mesh, first)),
        None => format!("at {}", vertex_name(&analysis.mesh, first)),
    };
    let outcome = if analysis.mesh.provenance.is_trimmed {
        "the mesh takes its limit there, or is trimmed to where it has one"
    } else {
        "the triangles that touch there are left out"
    };
    let message = format!(
        "The formula has no value for {}, so {outcome}. It may divide by zero, take the root or \
         logarithm of a negative number, or grow too large. If that is not meant, narrow its \
         range, or guard it with max or if.",
        tally(undefined.len(), ["vertex", "vertices"], &place)
    );
    Some(Finding::new(Code::UndefinedVertices, undefined.len(), message))
}

/// Those that were lost with a hole in a formula, or with a face that is left out, do not count.
pub fn unused_vertices(Analysis { mesh, points, .. }: &Analysis) -> Option<Finding> {
    let count = mesh.positions.len();
    let mut unused = all_where(count, |vertex| !points.is_used(vertex as u32));
    if unused.is_empty() || !mesh.provenance.undefined_vertices.is_empty() {
        return None;
    }
    let named = marked(count, mesh.faces.corners.iter().copied().filter(|&v| (v as usize) < count));
    unused.retain(|&vertex| !named[vertex as usize] && mesh.positions.get(vertex).is_finite());
    // A loop leaves one vertex of each pole out, and sin(π) puts it a hair from the others.
    if let Some([low, high]) = (unused.len() <= 2).then(|| bounds(mesh)).flatten() {
        let (at, reach) =
            (|vertex| mesh.positions.get(vertex), SEAM_TOLERANCE * low.distance(high));
        let used = (0..count as u32).filter(|&vertex| named[vertex as usize]);
        unused.retain(|&own| !used.clone().any(|other| at(other).distance(at(own)) <= reach));
    }
    let first = *unused.first()?;
    let (place, own) = (format!("at {}", vertex_place(mesh, first)), Own::vertex(mesh, first).mesh);
    let message = format!(
        "{}. That is harmless, unless a part is missing: then the loop that lists the faces may \
         stop early. It made {} from {}.",
        tally(unused.len(), ["vertex is in no face", "vertices are in no face"], &place),
        counted(own.faces.len(), "face", "faces"),
        counted(own.positions.len(), "vertex", "vertices"),
    );
    Some(Finding::new(Code::UnusedVertices, unused.len(), message).with_vertices(unused))
}
