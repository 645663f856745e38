//! Buffers that are numbers already, as a program would hand them to OpenGL.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Primitive, faces};
use crate::formats::read::draft::{self, Draft};
use crate::formats::read::report::Reading;
use crate::mesh::Mesh;

/// Each holds a whole number of vertices, though not always the same number.
pub struct Arrays<'a> {
    pub positions: &'a [f64],
    pub normals: &'a [f64],
    pub uvs: &'a [f64],
    /// With the channels of each.
    pub colors: (&'a [f64], usize),
    /// With the parts that are each drawn alone. With no part, the vertices are taken in order.
    pub indices: (&'a [f64], &'a [Range<usize>]),
    pub primitive: Primitive,
}

impl Arrays<'_> {
    /// With it goes each face's place among the indices, or among the vertices if there are none:
    /// that of its first corner, or in a strip or a fan that of its newest.
    pub fn mesh(&self) -> Result<(Mesh, Arc<Vec<u32>>), String> {
        let mut draft = Draft::default();
        let ((indices, parts), (colors, channels)) = (self.indices, self.colors);
        fill_vertices(
            &mut draft,
            [self.positions, self.normals, self.uvs],
            colors.chunks(channels),
        );
        let vertices = draft.positions.len();
        let count = if parts.is_empty() { vertices } else { indices.len() };
        let places = Vec::from_iter(0..count as u32);
        let add = |part: &Range<usize>| {
            faces::add_list(
                &indices[part.clone()],
                &places[part.clone()],
                self.primitive,
                &mut draft,
            )
        };
        let added = match parts {
            [] => faces::add(self.primitive, &places, &places, &mut draft),
            _ => parts.iter().try_for_each(add),
        };
        added.map_err(|defect| defect.cause().to_owned())?;
        // A list that corners index by themselves may have any length.
        if ![0, vertices].contains(&draft.normals.len()) {
            draft.normal_corners = draft.corners.clone();
        }
        if ![0, vertices].contains(&draft.uvs.len()) {
            draft.uv_corners = draft.corners.clone();
        }
        if draft.corners.is_empty() {
            draft.normals.resize(draft.normals.len().min(1) * vertices, glam::Vec3::ZERO);
            draft.uvs.resize(draft.uvs.len().min(1) * vertices, glam::Vec2::ZERO);
        }
        let mut mesh = draft::assemble(vec![draft], &mut Reading::new(String::new(), None, &drop));
        let places = mesh.provenance.face_lines.take().unwrap_or_default();
        Ok((mesh, places))
    }
}

pub fn fill_vertices<'a>(
    draft: &mut Draft,
    [positions, normals, uvs]: [&[f64]; 3],
    mut colors: impl Iterator<Item = &'a [f64]>,
) {
    draft.normals = normals.chunks(3).map(|normal| DVec3::from_slice(normal).as_vec3()).collect();
    draft.uvs = uvs.chunks(2).map(|uv| DVec2::from_slice(uv).as_vec2()).collect();
    for position in positions.chunks(3) {
        draft.positions.push(DVec3::from_slice(position));
        if let Some(color) = colors.next() {
            draft.color_last_vertex(color);
        }
    }
}
