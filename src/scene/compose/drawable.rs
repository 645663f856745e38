//! One object's buffers as the renderer takes them, remade only when their inputs change.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, DVec4, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::display::{Display, Displayed};
use super::measure::{Measure, Measuring};
use super::numbers::Occluder;
use crate::frame::{Buffer, ByAddress, Placement, Vertices};
use crate::mesh::{self, NO_INDEX};
use crate::scene::faults::SwappedPicture;
use crate::scene::pipeline::{Geometry, Memo};

#[derive(Clone)]
pub(super) struct Drawable {
    pub vertices: Vertices,
    /// The spot in the model that the vertices are measured from.
    pub origin: DVec3,
    pub triangles: Buffer<u32>,
    /// Stretches of `triangles`, each with its material.
    pub runs: Vec<(Range<usize>, u32)>,
}

impl Drawable {
    pub fn of(geometry: &Geometry) -> Self {
        if let Some(on_gpu) = &geometry.on_gpu {
            return Self {
                vertices: Vertices {
                    placement: Placement::Computed(ByAddress(on_gpu.program.clone())),
                    normals: on_gpu.normals.clone().map(ByAddress),
                    uvs: Some(ByAddress(on_gpu.uvs.clone())),
                    colors: None,
                },
                origin: DVec3::ZERO,
                triangles: ByAddress(on_gpu.triangles.clone()),
                runs: vec![(0..on_gpu.triangles.len(), NO_INDEX)],
            };
        }
        let buffers = geometry.draw_buffers();
        Self {
            vertices: Vertices {
                placement: Placement::Given(ByAddress(buffers.positions.clone())),
                normals: Some(ByAddress(buffers.normals.clone())),
                uvs: buffers.uvs.clone().map(ByAddress),
                colors: buffers.colors.clone().map(ByAddress),
            },
            origin: buffers.origin,
            triangles: ByAddress(buffers.triangles.clone()),
            runs: buffers.material_runs.clone(),
        }
    }

    /// Keeps only its first triangles.
    pub fn truncate(&mut self, triangles: usize) {
        let end = self.triangles.0.len().min(3 * triangles);
        self.triangles = ByAddress(Arc::new(self.triangles.0[..end].to_vec()));
        self.runs.retain_mut(|(run, _)| {
            run.end = run.end.min(end);
            run.start < run.end
        });
    }
}

/// Which triangles a camera culls.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Culling {
    /// In the model's space, in homogeneous coordinates.
    pub eye: DVec4,
    pub clockwise_is_front: bool,
}

/// What is kept for one object from one frame to the next.
#[derive(Default)]
pub(super) struct Buffers {
    pub measure: Memo<Measuring, Option<Arc<Measure>>>,
    pub displayed: Memo<Display, Displayed>,
    pub occluder: Occluder,
    pub swapped: SwappedPicture,
    projected_uvs: Memo<Buffer<Vec3>, Buffer<Vec2>>,
    edges: Memo<Buffer<u32>, Vec<Buffer<u32>>>,
    front_edges: Memo<(ByAddress<Geometry>, Buffer<u32>, Culling), Buffer<u32>>,
}

impl Buffers {
    /// Gives UVs to vertices that have none, so that a texture still shows.
    pub fn ensure_uvs(&mut self, vertices: &mut Vertices) {
        if let (Placement::Given(positions), None) = (&vertices.placement, &vertices.uvs) {
            vertices.uvs = Some(
                self.projected_uvs.get_or(positions.clone(), projected_from_the_front).clone(),
            );
        }
    }

    /// The sides of the faces and then, if any face is a polygon, the cuts across them.
    pub fn edges(&mut self, geometry: &Geometry, triangles: &Buffer<u32>) -> &[Buffer<u32>] {
        self.edges.get_or(triangles.clone(), |ByAddress(triangles)| {
            let buffers = geometry.on_gpu.is_none().then(|| geometry.draw_buffers());
            let whole = buffers.filter(|buffers| buffers.triangles.len() == triangles.len());
            let sides = whole.and_then(|buffers| {
                mesh::polygon_sides(geometry.mesh(), geometry.triangles(), buffers)
            });
            let count = buffers
                .map_or_else(|| geometry.counts().vertices, |buffers| buffers.positions.len());
            let sets = sides.map_or_else(|| vec![mesh::edge_pairs(triangles, count)], Vec::from);
            sets.into_iter().map(|pairs| ByAddress(Arc::new(pairs))).collect()
        })
    }

    /// OpenGL culls no lines, so the edges of the triangles that survive are picked here.
    pub fn front_edges(
        &mut self,
        geometry: &Arc<Geometry>,
        triangles: &Buffer<u32>,
        culling: Culling,
    ) -> Buffer<u32> {
        let edges = self.front_edges.get_or(
            (ByAddress(geometry.clone()), triangles.clone(), culling),
            |_| {
                let buffers = geometry.draw_buffers();
                let faces_the_eye = |corners: &&[u32]| {
                    let [a, b, c] = [0, 1, 2]
                        .map(|corner| buffers.positions[corners[corner] as usize].as_dvec3());
                    let to_eye = culling.eye.truncate() - (a + buffers.origin) * culling.eye.w;
                    ((b - a).cross(c - a).dot(to_eye) > 0.0) != culling.clockwise_is_front
                };
                let kept: Vec<u32> = triangles
                    .0
                    .par_chunks_exact(3)
                    .filter(faces_the_eye)
                    .flatten_iter()
                    .copied()
                    .collect();
                ByAddress(Arc::new(mesh::edge_pairs(&kept, buffers.positions.len())))
            },
        );
        edges.clone()
    }
}

fn projected_from_the_front(positions: &Buffer<Vec3>) -> Buffer<Vec2> {
    let flat = || positions.0.iter().map(|position| position.xy());
    let min = flat().fold(Vec2::MAX, Vec2::min);
    let size = (flat().fold(Vec2::MIN, Vec2::max) - min).max(Vec2::splat(f32::MIN_POSITIVE));
    ByAddress(Arc::new(flat().map(|spot| (spot - min) / size).collect()))
}
