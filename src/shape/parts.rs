//! A vertex, a triangle or a face of a mesh, and what belongs with it.

use glam::{DVec3, Vec2};

use super::Geometry;
use crate::mesh::lists::all_where;

/// Past this, searching the whole index buffer would cost more than a frame.
const MOST_TRIANGLES_TO_SEARCH: usize = 4_000_000;

/// How near, in points, the pointer must be to a vertex to mean it.
pub const VERTEX_REACH: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Vertex(u32),
    Triangle(u32),
    /// Only in a mesh that has polygons.
    Face(u32),
}

impl Part {
    pub fn index(self) -> u32 {
        let (Self::Vertex(index) | Self::Triangle(index) | Self::Face(index)) = self;
        index
    }
}

impl Geometry {
    pub fn has(&self, part: Part) -> bool {
        match part {
            Part::Vertex(vertex) => (vertex as usize) < self.counts().vertices,
            Part::Triangle(triangle) => (triangle as usize) < self.triangles().len(),
            Part::Face(face) => (face as usize) < self.polygon_count(),
        }
    }

    /// The same triangles while they were still polygons, if any face has more than three corners.
    pub fn polygons(&self) -> Option<&Self> {
        let has_polygons = |it: &&Self| {
            it.on_gpu.is_none()
                && it.mesh().faces.offsets.is_some()
                && it.triangles().len() == self.triangles().len()
        };
        [self, self.unedited()].into_iter().find(has_polygons)
    }

    /// The cube of an implicit surface's lattice that a vertex or a triangle lies in.
    pub fn cube_of(&self, part: Part) -> Option<super::implicit::Cube> {
        let (recipe, positions) =
            (self.marched().filter(|_| self.has(part))?, &self.mesh().positions);
        Some(
            recipe.cube_at(match part {
                Part::Vertex(vertex) => positions.get(vertex),
                _ => crate::mesh::Triangle::of(
                    positions,
                    self.triangles().get(part.index() as usize),
                )
                .middle(),
            }),
        )
    }

    /// The line of a file or a loop that made it, counted from 1.
    pub fn line_of(&self, part: Part) -> Option<u32> {
        let provenance = &self.mesh().provenance;
        let (lines, place) = match part {
            Part::Vertex(vertex) => (&provenance.vertex_lines, vertex as usize),
            _ => {
                let triangle = *self.triangles_at(part).first()?;
                (&provenance.face_lines, self.triangles().face(triangle as usize))
            }
        };
        lines.as_ref()?.get(place).copied()
    }

    pub fn polygon_count(&self) -> usize {
        self.polygons().map_or(0, |polygons| polygons.mesh().faces.len())
    }

    /// The face that a triangle was cut from. Any other part stays as it is.
    pub fn whole_face(&self, part: Part) -> Part {
        match (part, self.polygons()) {
            (Part::Triangle(triangle), Some(polygons)) if self.has(part) => {
                Part::Face(polygons.triangles().face(triangle as usize) as u32)
            }
            _ => part,
        }
    }

    /// What a pointer means that is in a triangle, with these weights and corners on the screen.
    pub fn part_at(
        &self,
        triangle: usize,
        weights: DVec3,
        corners: [Vec2; 3],
        pointer: Vec2,
    ) -> Part {
        let corner = weights.max_position();
        // On a fine mesh a vertex is always near, and the triangle must stay within reach too.
        if weights[corner] > 0.7 && corners[corner].distance(pointer) < VERTEX_REACH {
            Part::Vertex(self.triangles().get(triangle)[corner])
        } else {
            Part::Triangle(triangle as u32)
        }
    }

    /// A triangle's or a face's corners; or a vertex, and then the others that are the same point.
    pub fn vertices_of(&self, part: Part) -> Vec<u32> {
        match part {
            _ if !self.has(part) => Vec::new(),
            Part::Triangle(triangle) => self.triangles().get(triangle as usize).into(),
            Part::Face(face) => {
                self.polygons().map_or(&[][..], |it| it.mesh().faces.get(face as usize)).to_vec()
            }
            Part::Vertex(vertex) => {
                let twins = self.points().vertices_of(self.points().of_vertex(vertex));
                [vertex].into_iter().chain(twins.filter(|&twin| twin != vertex)).collect()
            }
        }
    }

    /// A triangle itself, those of a face, or those that use a vertex.
    pub fn triangles_at(&self, part: Part) -> Vec<u32> {
        match part {
            Part::Triangle(triangle) => Vec::from_iter(self.has(part).then_some(triangle)),
            Part::Face(face) => {
                let pieces = self.polygons().map(|it| it.triangles().of_face(face as usize));
                pieces.into_iter().flatten().map(|triangle| triangle as u32).collect()
            }
            Part::Vertex(vertex) => self.triangles_with(|corner| corner == vertex),
        }
    }

    /// Those with such a corner. A mesh that is too large to search has none.
    pub fn triangles_with(&self, is_wanted: impl Fn(u32) -> bool + Sync) -> Vec<u32> {
        if !self.is_searchable() {
            return Vec::new();
        }
        let all = self.triangles().as_slice();
        all_where(all.len(), |triangle| all[triangle].iter().any(|&corner| is_wanted(corner)))
    }

    pub fn is_searchable(&self) -> bool {
        self.triangles().len() <= MOST_TRIANGLES_TO_SEARCH
    }

    /// Where a triangle lies on the texture, if the mesh has UVs.
    #[inline]
    pub fn uvs_of(&self, triangle: usize) -> Option<[Vec2; 3]> {
        let buffers = self.draw_buffers();
        let (uvs, &[a, b, c]) =
            (buffers.uvs.as_ref()?, buffers.triangles.as_chunks::<3>().0.get(triangle)?);
        Some([uvs[a as usize], uvs[b as usize], uvs[c as usize]])
    }
}
