//! The triangles that a mesh's faces are drawn and measured as.

use super::lists::{CHUNK, chunks};
use super::polygon::cut_polygon;
use super::{Mesh, Positions, Shared};
use crate::platform::parallel::*;

/// In the order of their faces.
#[derive(Clone, Debug, Default)]
pub struct Triangles {
    /// Three vertices a triangle, each in range and at a finite position.
    pub indices: Shared<u32>,
    /// `None` when triangle `n` is face `n`.
    origins: Option<Shared<Origin>>,
}

#[derive(Clone, Copy, Debug)]
struct Origin {
    face: u32,
    corners: [u32; 3],
}

impl Triangles {
    pub fn len(&self) -> usize {
        self.indices.len() / 3
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    #[inline]
    pub fn as_slice(&self) -> &[[u32; 3]] {
        self.indices.as_chunks().0
    }

    #[inline]
    pub fn get(&self, triangle: usize) -> [u32; 3] {
        self.as_slice()[triangle]
    }

    #[inline]
    pub fn face(&self, triangle: usize) -> usize {
        match &self.origins {
            Some(origins) => origins[triangle].face as usize,
            None => triangle,
        }
    }

    /// The triangles that a face is cut into.
    pub fn of_face(&self, face: usize) -> std::ops::Range<usize> {
        let first_from = |face: usize| match &self.origins {
            Some(origins) => origins.partition_point(|origin| (origin.face as usize) < face),
            None => face.min(self.len()),
        };
        first_from(face)..first_from(face + 1)
    }

    /// Places in the mesh's [`Faces::corners`](super::Faces::corners).
    #[inline]
    pub fn corners(&self, triangle: usize) -> [usize; 3] {
        match &self.origins {
            Some(origins) => origins[triangle].corners.map(|corner| corner as usize),
            None => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
        }
    }
}

/// Which faces can be drawn: those with three or more corners, all at finite positions that exist.
pub(crate) struct UsableFaces<'a> {
    mesh: &'a Mesh,
    every_corner: bool,
}

impl<'a> UsableFaces<'a> {
    pub fn of(mesh: &'a Mesh) -> Self {
        let largest = |chunk: &[u32]| chunk.iter().fold(0, |most, &index| index.max(most));
        let largest = mesh.faces.corners.par_chunks(4 * CHUNK).map(largest).max();
        let in_range = largest.is_none_or(|index| (index as usize) < mesh.positions.len());
        let finite = match &mesh.positions {
            Positions::Single(_) => true,
            Positions::Double(positions) => positions
                .par_chunks(CHUNK)
                .all(|chunk| chunk.iter().all(|position| position.is_finite())),
        };
        Self { mesh, every_corner: in_range && finite }
    }

    /// Every face is a usable triangle.
    pub fn are_clean_triangles(&self) -> bool {
        let faces = &self.mesh.faces;
        self.every_corner && faces.offsets.is_none() && faces.corners.len().is_multiple_of(3)
    }

    #[inline]
    pub fn get(&self, face: usize) -> Option<&'a [u32]> {
        let positions = &self.mesh.positions;
        let exists = |&v: &u32| (v as usize) < positions.len() && positions.get(v).is_finite();
        let vertices = self.mesh.faces.get(face);
        (vertices.len() >= 3 && (self.every_corner || vertices.iter().all(exists)))
            .then_some(vertices)
    }
}

/// Cuts each polygon into n − 2 triangles that keep its winding. A face with an index out of range
/// or a position that is not finite is left out.
pub fn triangulate(mesh: &Mesh) -> Triangles {
    let usable = UsableFaces::of(mesh);
    if usable.are_clean_triangles() {
        return Triangles { indices: mesh.faces.corners.clone(), origins: None };
    }
    let cut = |faces: std::ops::Range<usize>| {
        let (mut origins, mut ring) = (Vec::new(), Vec::new());
        for face in faces {
            let Some(vertices) = usable.get(face) else { continue };
            ring.clear();
            ring.extend(vertices.iter().map(|&vertex| mesh.positions.get(vertex)));
            let start = mesh.faces.span(face).start;
            cut_polygon(&ring, |corners| {
                let corners = corners.map(|corner| (start + corner) as u32);
                origins.push(Origin { face: face as u32, corners });
            });
        }
        origins
    };
    let origins = chunks(mesh.faces.len()).map(cut).collect::<Vec<_>>().concat();
    let vertices = |origin: &Origin| origin.corners.map(|c| mesh.faces.corners[c as usize]);
    let indices: Vec<_> = origins.par_iter().map(vertices).collect();
    Triangles { indices: indices.into_flattened().into(), origins: Some(origins.into()) }
}

/// For each vertex, whether a face that can be drawn uses it.
pub(crate) fn used_vertices(mesh: &Mesh) -> Vec<bool> {
    let usable = UsableFaces::of(mesh);
    let mut used = vec![false; mesh.positions.len()];
    let mut mark = |vertices: &[u32]| vertices.iter().for_each(|&v| used[v as usize] = true);
    if usable.are_clean_triangles() {
        mark(&mesh.faces.corners);
    } else {
        (0..mesh.faces.len()).filter_map(|face| usable.get(face)).for_each(mark);
    }
    used
}
