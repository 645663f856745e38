//! Puts the objects of a scene into one mesh.

use super::colors::WHITE;
use super::{Attribute, Color, Faces, Joins, Mesh, NO_INDEX, Positions, Provenance, Shared, weld};

/// Each object keeps its own points: none is joined to another's.
pub fn merge(meshes: &[Mesh]) -> Mesh {
    if let [only] = meshes {
        return only.clone();
    }
    let (mut corners, mut offsets, mut joins) = (Vec::new(), vec![0], Vec::new());
    let (mut materials, mut face_materials, mut undefined) = (Vec::new(), Vec::new(), Vec::new());
    let mut first = 0;
    for mesh in meshes {
        let count = mesh.positions.len();
        let ends = (0..mesh.faces.len()).map(|face| mesh.faces.span(face).end);
        offsets.extend(ends.map(|end| (corners.len() + end) as u32));
        corners.extend(shifted(&mesh.faces.corners, count, first));
        let shift = |vertex| vertex + first as u32;
        joins.extend(listed_joins(mesh).iter().map(|pair| pair.map(shift)));
        undefined.extend(mesh.provenance.undefined_vertices.iter().copied().map(shift));
        if let Some(chosen) = &mesh.face_materials {
            face_materials.extend(shifted(chosen, mesh.materials.len(), materials.len()));
        }
        face_materials.resize(offsets.len() - 1, NO_INDEX);
        materials.extend_from_slice(&mesh.materials);
        first += count;
    }
    let has_polygons = meshes.iter().any(|mesh| mesh.faces.offsets.is_some());
    Mesh {
        positions: positions(meshes),
        faces: Faces { corners: corners.into(), offsets: has_polygons.then(|| offsets.into()) },
        normals: attribute(meshes, |mesh| &mesh.normals),
        uvs: attribute(meshes, |mesh| &mesh.uvs),
        vertex_colors: colors(meshes, |mesh| (&mesh.vertex_colors, mesh.positions.len())),
        face_colors: colors(meshes, |mesh| (&mesh.face_colors, mesh.faces.len())),
        face_materials: (!materials.is_empty()).then(|| face_materials.into()),
        materials,
        joins: Joins::Listed(joins.into()),
        provenance: Provenance {
            undefined_vertices: undefined.into(),
            is_trimmed: meshes.iter().any(|mesh| mesh.provenance.is_trimmed),
            counted_from_zero: meshes.iter().any(|mesh| mesh.provenance.counted_from_zero),
            clamped_colors: meshes.iter().map(|mesh| mesh.provenance.clamped_colors).sum(),
            ..Provenance::default()
        },
    }
}

/// An index that was out of range must not land in the next object.
fn shifted(indices: &[u32], count: usize, first: usize) -> impl Iterator<Item = u32> {
    let shift = move |index| if (index as usize) < count { index + first as u32 } else { NO_INDEX };
    indices.iter().copied().map(shift)
}

pub(crate) fn listed_joins(mesh: &Mesh) -> Shared<[u32; 2]> {
    match &mesh.joins {
        Joins::Listed(pairs) => pairs.clone(),
        Joins::ByPosition => {
            let pairs = (0..).zip(weld(mesh).point_of_vertex);
            Shared::new(pairs.filter(|(v, point)| v != point).map(Into::into).collect())
        }
    }
}

fn positions(meshes: &[Mesh]) -> Positions {
    let all = meshes.iter().flat_map(|mesh| mesh.positions.iter());
    if meshes.iter().all(|mesh| matches!(mesh.positions, Positions::Single(_))) {
        Positions::Single(Shared::new(all.map(|position| position.as_vec3()).collect()))
    } else {
        Positions::Double(Shared::new(all.collect()))
    }
}

fn attribute<T: Copy>(
    meshes: &[Mesh],
    of: impl Fn(&Mesh) -> &Option<Attribute<T>>,
) -> Option<Attribute<T>> {
    meshes.iter().find_map(|mesh| of(mesh).as_ref())?;
    let by_vertex = meshes.iter().all(|mesh| {
        let fits = |a: &Attribute<T>| a.corners.is_none() && a.values.len() == mesh.positions.len();
        of(mesh).as_ref().is_some_and(fits)
    });
    let (mut values, mut corners) = (Vec::new(), Vec::new());
    for mesh in meshes {
        let Some(given) = of(mesh) else {
            corners.resize(corners.len() + mesh.faces.corners.len(), NO_INDEX);
            continue;
        };
        if !by_vertex {
            let indices = given.corners.as_ref().unwrap_or(&mesh.faces.corners);
            corners.extend(shifted(indices, given.values.len(), values.len()));
        }
        values.extend_from_slice(&given.values);
    }
    Some(Attribute { values: values.into(), corners: (!by_vertex).then(|| corners.into()) })
}

/// `of` gives a mesh's colours, and how many there should be.
fn colors(
    meshes: &[Mesh],
    of: impl Fn(&Mesh) -> (&Option<Shared<Color>>, usize),
) -> Option<Shared<Color>> {
    meshes.iter().find_map(|mesh| of(mesh).0.as_ref())?;
    let mut all = Vec::new();
    for (given, count) in meshes.iter().map(of) {
        let end = all.len() + count;
        all.extend(given.iter().flat_map(|colors| colors.iter()));
        all.resize(end, WHITE);
    }
    Some(all.into())
}
