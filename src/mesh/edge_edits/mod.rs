//! Flips, splits and collapses one edge of a small mesh, or says why that is not allowed.

mod collapse;
#[cfg(test)]
mod tests;

use glam::DVec3;

use super::editable_mesh::{EditableMesh, MOST_VERTICES};
use super::{HalfEdges, Mesh, Triangle};
use crate::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
pub enum EdgeEdit {
    Flip,
    Split,
    Collapse,
}

/// Its numbers are those of points and faces before the edit.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Illegal {
    #[error("only a mesh of up to {MOST_VERTICES} vertices is edited by hand")]
    TooLarge,
    #[error("it is on the boundary, so there is no second triangle to make a quad with")]
    OnBoundary,
    #[error("face {0} is not a triangle")]
    NotTriangle(usize),
    #[error("its two faces disagree on which side is the front")]
    Disagreeing,
    #[error("both of its triangles have the same three corners")]
    SameCorners,
    #[error("{0} and {1} already have an edge, which would then be in too many faces")]
    AlreadyJoined(u32, u32),
    #[error("the quad around it is not convex, so a triangle would fold over or have no area")]
    NotConvex,
    #[error("the new vertex would lie exactly on vertex {0}")]
    Occupied(u32),
    #[error("several fans meet at vertex {0}, so the mesh is not a manifold there")]
    Pinched(u32),
    #[error(
        "both ends are joined to {0}, which makes no triangle with them, so two edges would \
         become one and pinch the surface (the link condition)"
    )]
    SharedNeighbour(u32),
    #[error("both ends are on the boundary and the edge is not, so the surface would be pinched")]
    Bridge,
    #[error("both ends are corners of face {0}, which would be pinched")]
    Diagonal(usize),
    #[error("it is in a triangle that stands alone, of which only a line would be left")]
    LastTriangle,
    #[error("faces {0} and {1} would lie back to back; a tetrahedron is the least closed mesh")]
    BackToBack(usize, usize),
    #[error("face {0} would turn over or lose its area")]
    TurnsOver(usize),
}

#[derive(Debug)]
pub struct EditedMesh {
    /// It is welded: each point is one vertex.
    pub mesh: EditableMesh,
    /// A half-edge at the place of the edit, in the new numbering.
    pub half_edge: u32,
}

/// A mesh's faces as rings of points, numbered as its half-edges have them.
struct Draft<'a> {
    half_edges: &'a HalfEdges,
    mesh: EditableMesh,
}

impl EdgeEdit {
    pub fn apply(
        self,
        mesh: &Mesh,
        half_edges: &HalfEdges,
        side: u32,
    ) -> Result<EditedMesh, Illegal> {
        let mut draft = Draft::of(mesh, half_edges)?;
        let place = match self {
            Self::Flip => draft.flip(side),
            Self::Split => draft.split(side),
            Self::Collapse => draft.collapse(side),
        }?;
        draft.finish(place)
    }
}

/// Flips the longest side of a half-edge face that may be flipped, or says why its longest inner
/// side may not. All other faces and all vertices stay as they are listed.
pub fn flip_beside(mesh: &Mesh, all: &HalfEdges, face: u32) -> Result<EditableMesh, Illegal> {
    let mut draft = Draft::of(mesh, all)?;
    let length = |&[side, _]: &[u32; 2]| {
        let [from, to] = all.ends(side).map(|point| mesh.positions.get(point));
        from.distance(to)
    };
    let mut inner = Vec::from_iter(all.sides_of(face).filter_map(|it| Some([it, all.twin(it)?])));
    inner.order_by(|a, b| length(b).total_cmp(&length(a)));
    let mut first_reason = None;
    for sides in inner {
        if let Err(reason) = draft.flip(sides[0]) {
            first_reason.get_or_insert(reason);
            continue;
        }
        let mut listed = EditableMesh::of(mesh).ok_or(Illegal::TooLarge)?;
        for side in sides {
            let source = all.source_face(all.face(side));
            let place = EditableMesh::sources(mesh).take_while(|&it| it < source).count();
            listed.faces[place].clone_from(draft.face_mut(side));
        }
        return Ok(listed);
    }
    Err(first_reason.unwrap_or(Illegal::OnBoundary))
}

impl<'a> Draft<'a> {
    fn of(mesh: &Mesh, half_edges: &'a HalfEdges) -> Result<Self, Illegal> {
        let ring = |face| half_edges.sides_of(face).map(|side| half_edges.origin(side)).collect();
        let listed = EditableMesh::of(mesh).ok_or(Illegal::TooLarge)?;
        let faces = (0..half_edges.face_count() as u32).map(ring).collect();
        Ok(Self { half_edges, mesh: EditableMesh { faces, ..listed } })
    }

    fn position(&self, point: u32) -> DVec3 {
        self.mesh.positions[point as usize]
    }

    fn triangle(&self, corners: [u32; 3]) -> Triangle {
        Triangle(corners.map(|point| self.position(point)))
    }

    /// The third corner of a half-edge's face.
    fn apex(&self, side: u32) -> Result<u32, Illegal> {
        let (all, face) = (self.half_edges, self.half_edges.face(side));
        match all.sides_of(face).len() {
            3 => Ok(all.origin(all.previous(side))),
            _ => Err(Illegal::NotTriangle(all.source_face(face))),
        }
    }

    fn face_mut(&mut self, side: u32) -> &mut Vec<u32> {
        &mut self.mesh.faces[self.half_edges.face(side) as usize]
    }

    /// Each of the three gives a point, and perhaps the next, to find a half-edge by.
    fn flip(&mut self, side: u32) -> Result<(u32, Option<u32>), Illegal> {
        let (all, [a, b]) = (self.half_edges, self.half_edges.ends(side));
        let twin = all.twin(side).ok_or(Illegal::OnBoundary)?;
        let (c, d) = (self.apex(side)?, self.apex(twin)?);
        if all.origin(twin) == a {
            return Err(Illegal::Disagreeing);
        } else if c == d {
            return Err(Illegal::SameCorners);
        } else if (0..all.len() as u32).any(|it| [[c, d], [d, c]].contains(&all.ends(it))) {
            return Err(Illegal::AlreadyJoined(c.min(d), c.max(d)));
        }
        let (old, new) = ([[a, b, c], [b, a, d]], [[d, c, a], [c, d, b]]);
        // It is the quad's own area, whichever diagonal cuts it.
        let front: DVec3 = old.iter().map(|&corners| self.triangle(corners).cross()).sum();
        let is_upright = |it: Triangle| it.has_area() && it.cross().dot(front) > 0.0;
        if !new.iter().all(|&corners| is_upright(self.triangle(corners))) {
            return Err(Illegal::NotConvex);
        }
        *self.face_mut(side) = new[0].into();
        *self.face_mut(twin) = new[1].into();
        Ok((d, Some(c)))
    }

    /// A triangle is cut in two, and a polygon gains a corner.
    fn split(&mut self, side: u32) -> Result<(u32, Option<u32>), Illegal> {
        let (all, ends) = (self.half_edges, self.half_edges.ends(side));
        let sides = Vec::from_iter([side].into_iter().chain(all.twin(side)));
        let apexes = Vec::from_iter(sides.iter().map(|&side| self.apex(side).ok()));
        if matches!(apexes[..], [Some(c), Some(d)] if c == d) {
            return Err(Illegal::SameCorners);
        }
        let middle = self.mesh.positions.len() as u32;
        self.mesh.positions.push(DVec3::ZERO);
        self.mesh.colors.iter_mut().for_each(|colors| colors.push([0; 4]));
        self.place_between(middle, ends)?;
        for (side, apex) in sides.into_iter().zip(apexes) {
            let [_, to] = all.ends(side);
            let corner = (side - all.sides_of(all.face(side)).start) as usize;
            match apex {
                Some(apex) => {
                    self.face_mut(side)[(corner + 1) % 3] = middle;
                    self.mesh.faces.push(vec![middle, to, apex]);
                }
                None => self.face_mut(side).insert(corner + 1, middle),
            }
        }
        Ok((ends[0], Some(middle)))
    }

    /// Vertices at one position would be welded when the mesh is next read.
    fn place_between(&mut self, point: u32, [a, b]: [u32; 2]) -> Result<(), Illegal> {
        let middle = self.position(a).midpoint(self.position(b));
        let mut others = self.half_edges.origins().iter().filter(|&&it| it != a && it != b);
        if let Some(&other) = others.find(|&&other| self.position(other) == middle) {
            return Err(Illegal::Occupied(other));
        }
        self.mesh.positions[point as usize] = middle;
        if let Some(colors) = &mut self.mesh.colors {
            let [a, b] = [a, b].map(|end| colors[end as usize]);
            colors[point as usize] = std::array::from_fn(|channel| a[channel].midpoint(b[channel]));
        }
        Ok(())
    }

    /// Drops the vertices that no face uses.
    fn finish(self, (from, to): (u32, Option<u32>)) -> Result<EditedMesh, Illegal> {
        let EditableMesh { positions, colors, mut faces } = self.mesh;
        let sides = faces.iter().flat_map(|face| face.iter().zip(face.iter().cycle().skip(1)));
        let mut sides = sides.map(|(&start, &end)| (start, end));
        let half_edge =
            sides.position(|(start, end)| start == from && to.is_none_or(|it| it == end));
        let mut kept = faces.concat();
        kept.sort_unstable();
        kept.dedup();
        if kept.len() > MOST_VERTICES {
            return Err(Illegal::TooLarge);
        }
        for point in faces.iter_mut().flatten() {
            *point = kept.partition_point(|other| other < point) as u32;
        }
        let places = || kept.iter().map(|&point| point as usize);
        let positions = places().map(|place| positions[place]).collect();
        let colors = colors.map(|colors| places().map(|place| colors[place]).collect());
        let half_edge = half_edge.unwrap_or_default() as u32;
        Ok(EditedMesh { mesh: EditableMesh { positions, colors, faces }, half_edge })
    }
}
