//! One object's buffers as the renderer takes them, remade only when their inputs change.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, DVec4, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use crate::frame::{Buffer, ByAddress, Placement, Vertices};
use crate::mesh::{self, DrawBuffers, NO_INDEX};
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

/// Which triangles a camera culls.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Culling {
    /// In the model's space, in homogeneous coordinates.
    pub eye: DVec4,
    pub clockwise_is_front: bool,
}

#[derive(Default)]
pub(super) struct Buffers {
    on_cpu: Memo<ByAddress<Geometry>, DrawBuffers>,
    projected_uvs: Memo<Buffer<Vec3>, Buffer<Vec2>>,
    edges: Memo<Buffer<u32>, Vec<Buffer<u32>>>,
    front_edges: Memo<(ByAddress<Geometry>, Culling), Buffer<u32>>,
}

impl Buffers {
    pub fn drawable(&mut self, geometry: &Arc<Geometry>, needs_uvs: bool) -> Drawable {
        if let Some(on_gpu) = &geometry.on_gpu {
            return Drawable {
                vertices: Vertices {
                    placement: Placement::Computed(ByAddress(on_gpu.program.clone())),
                    normals: None,
                    uvs: Some(ByAddress(on_gpu.uvs.clone())),
                    colors: None,
                },
                origin: DVec3::ZERO,
                triangles: ByAddress(on_gpu.triangles.clone()),
                runs: vec![(0..on_gpu.triangles.len(), NO_INDEX)],
            };
        }
        let buffers = on_cpu(&mut self.on_cpu, geometry);
        let positions = ByAddress(buffers.positions.clone());
        let mut uvs = buffers.uvs.clone().map(ByAddress);
        if uvs.is_none() && needs_uvs {
            uvs = Some(
                self.projected_uvs
                    .get_or(positions.clone(), projected_from_the_front)
                    .clone(),
            );
        }
        let mut runs = buffers.material_runs.clone();
        if runs.is_empty() {
            runs.push((0..buffers.triangles.len(), NO_INDEX));
        }
        Drawable {
            vertices: Vertices {
                placement: Placement::Given(positions),
                normals: Some(ByAddress(buffers.normals.clone())),
                uvs,
                colors: buffers.colors.clone().map(ByAddress),
            },
            origin: buffers.origin,
            triangles: ByAddress(buffers.triangles.clone()),
            runs,
        }
    }

    /// The sides of the faces and then, if any face is a polygon, the cuts across them.
    pub fn edges(&mut self, geometry: &Arc<Geometry>, triangles: &Buffer<u32>) -> &[Buffer<u32>] {
        self.edges.get_or(triangles.clone(), |triangles| {
            let sets = match &geometry.on_gpu {
                Some(on_gpu) => vec![mesh::edge_pairs(&triangles.0, on_gpu.uvs.len())],
                None => {
                    let buffers = on_cpu(&mut self.on_cpu, geometry);
                    let sides = mesh::polygon_sides(geometry.mesh(), geometry.triangles(), buffers);
                    sides.map_or_else(
                        || vec![mesh::edge_pairs(&triangles.0, buffers.positions.len())],
                        Vec::from,
                    )
                }
            };
            sets.into_iter()
                .map(|pairs| ByAddress(Arc::new(pairs)))
                .collect()
        })
    }

    /// OpenGL culls no lines, so the edges of the triangles that survive are picked here.
    pub fn front_edges(&mut self, geometry: &Arc<Geometry>, culling: Culling) -> Buffer<u32> {
        let edges = self
            .front_edges
            .get_or((ByAddress(geometry.clone()), culling), |_| {
                let buffers = on_cpu(&mut self.on_cpu, geometry);
                let faces_the_eye = |corners: &&[u32]| {
                    let [a, b, c] = [0, 1, 2]
                        .map(|corner| buffers.positions[corners[corner] as usize].as_dvec3());
                    let to_eye = culling.eye.truncate() - (a + buffers.origin) * culling.eye.w;
                    ((b - a).cross(c - a).dot(to_eye) > 0.0) != culling.clockwise_is_front
                };
                let kept: Vec<u32> = buffers
                    .triangles
                    .par_chunks_exact(3)
                    .filter(faces_the_eye)
                    .flatten_iter()
                    .copied()
                    .collect();
                ByAddress(Arc::new(mesh::edge_pairs(&kept, buffers.positions.len())))
            });
        edges.clone()
    }
}

fn on_cpu<'a>(
    memo: &'a mut Memo<ByAddress<Geometry>, DrawBuffers>,
    geometry: &Arc<Geometry>,
) -> &'a DrawBuffers {
    memo.get_or(ByAddress(geometry.clone()), |_| {
        mesh::draw_buffers(geometry.mesh(), geometry.triangles())
    })
}

/// UVs for a mesh that has none, so that a texture still shows.
fn projected_from_the_front(positions: &Buffer<Vec3>) -> Buffer<Vec2> {
    let flat = || positions.0.iter().map(|position| position.xy());
    let min = flat().fold(Vec2::MAX, Vec2::min);
    let size = (flat().fold(Vec2::MIN, Vec2::max) - min).max(Vec2::splat(f32::MIN_POSITIVE));
    ByAddress(Arc::new(flat().map(|spot| (spot - min) / size).collect()))
}
