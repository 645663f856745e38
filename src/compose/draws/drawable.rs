//! One object's buffers as the renderer takes them, remade only when their inputs change.

use std::ops::Range;
use std::sync::Arc;

use by_address::ByAddress;
use glam::{DVec3, Vec2, Vec3};

use super::display::Display;
use super::edges::EdgeSets;
use super::scalar_field::{FieldInput, ScalarField};
use crate::compose::camera::height_limit::FittedHeights;
use crate::compose::overlays::numbers::Occluder;
use crate::frame::{Buffer, Placement, Vertices};
use crate::mesh::{NO_INDEX, projected_from_the_front};
use crate::pipeline::faults::SwappedPicture;
use crate::shape::{Extent, Geometry, Memo};

#[derive(Clone)]
pub struct Drawable {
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
        let end = self.triangles.len().min(3 * triangles);
        self.triangles = ByAddress(Arc::new(self.triangles.0[..end].to_vec()));
        self.runs.retain_mut(|(run, _)| {
            run.end = run.end.min(end);
            run.start < run.end
        });
    }
}

/// What is kept for one object from one frame to the next.
#[derive(Default)]
pub struct Buffers {
    pub field: Memo<FieldInput, Option<Arc<ScalarField>>>,
    pub displayed: Memo<Display, Arc<Geometry>>,
    pub own_heights: FittedHeights,
    /// At the scale that another graph in the picture needs.
    pub shared_heights: FittedHeights,
    /// With its spikes.
    pub full_extent: Memo<ByAddress<Arc<Geometry>>, Option<Extent>>,
    pub occluder: Occluder,
    /// Finds the place that is nearest to the lit point.
    pub surface: Occluder,
    pub swapped: SwappedPicture,
    projected_uvs: Memo<Buffer<Vec3>, Buffer<Vec2>>,
    pub edges: EdgeSets,
}

impl Buffers {
    /// Gives UVs to vertices that have none, so that a texture still shows.
    pub fn ensure_uvs(&mut self, vertices: &mut Vertices) {
        if let (Placement::Given(positions), None) = (&vertices.placement, &vertices.uvs) {
            let project = |all: &Buffer<Vec3>| ByAddress(projected_from_the_front(&all.0).into());
            vertices.uvs = Some(self.projected_uvs.get_or(positions.clone(), project).clone());
        }
    }
}
