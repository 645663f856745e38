//! One object's mesh at one moment, in its own space.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use glam::DVec3;

use crate::frame::ByAddress;
use crate::mesh::{self, Mesh, Shared, Triangles};
use crate::scene::Object;
use crate::shape::{Moment, Sampler, Sampling, Surface, SurfaceProgram, SurfaceSpec};

/// Formulas, and the texts that they were compiled from.
pub struct Compiled {
    pub spec: SurfaceSpec,
    pub surface: Surface,
}

impl Compiled {
    /// Time stays at 0 for a surface that ignores it, so that the clock alone rebuilds nothing.
    pub fn moment(&self, object: &Object, time: f64) -> Moment {
        Moment {
            time: if self.surface.uses_time() { time } else { 0.0 },
            parameters: object.parameter_values(&self.spec.parameters, time),
        }
    }

    pub fn uses_parameter(&self, name: &str) -> bool {
        let place = self.spec.parameters.iter().position(|known| known == name);
        place.is_some_and(|place| self.surface.uses_parameter(place))
    }

    pub fn moves(&self, object: &Object) -> bool {
        let mut parameters = object.parameters.iter();
        self.surface.uses_time()
            || parameters.any(|(name, parameter)| parameter.swings() && self.uses_parameter(name))
    }

    pub fn extent(&self, at: &Moment) -> Option<Extent> {
        const STEPS: u32 = 12;
        let bounds = self.surface.extent(at)?;
        let ranges = self.surface.ranges(at).ok()?;
        let along = |axis: usize, step: u32| {
            let range = &ranges[axis];
            range.start + (range.end - range.start) * f64::from(step) / f64::from(STEPS)
        };
        let steps = (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column)));
        let points = steps
            .filter_map(|(row, column)| self.surface.point(at, [along(0, row), along(1, column)]));
        Some(Extent::around(bounds, points.map(|point| point.position)))
    }
}

/// What a generated mesh was made from.
#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub compiled: ByAddress<Compiled>,
    pub sampling: Sampling,
    pub moment: Moment,
}

/// A box, and the radius of a ball about its middle that also holds what the box does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub bounds: [DVec3; 2],
    pub reach: f64,
}

impl Extent {
    fn around([min, max]: [DVec3; 2], points: impl Iterator<Item = DVec3>) -> Self {
        let center = min.midpoint(max);
        let distances = points.map(|point| point.clamp(min, max).distance_squared(center));
        let widest = (max - min).max_element() / 2.0;
        Self {
            bounds: [min, max],
            reach: distances.fold(0.0, f64::max).sqrt().max(widest),
        }
    }

    pub fn center(&self) -> DVec3 {
        self.bounds[0].midpoint(self.bounds[1])
    }
}

/// What the vertex shader is given in place of a mesh.
pub struct OnGpu {
    pub program: Arc<SurfaceProgram>,
    pub triangles: Shared<u32>,
    pub uvs: Shared<glam::Vec2>,
    /// Makes the mesh on the CPU too, if anything asks for it.
    pub(super) sampler: Arc<Mutex<Sampler>>,
}

#[derive(Default)]
pub struct Geometry {
    pub recipe: Option<Recipe>,
    pub on_gpu: Option<OnGpu>,
    pub warnings: Vec<String>,
    pub build_time: Duration,
    pub(super) mesh: OnceLock<Mesh>,
    pub(super) triangles: OnceLock<Triangles>,
    pub(super) extent: OnceLock<Option<Extent>>,
}

impl From<Mesh> for Geometry {
    fn from(mesh: Mesh) -> Self {
        Self {
            mesh: mesh.into(),
            ..Self::default()
        }
    }
}

impl Geometry {
    pub fn mesh(&self) -> &Mesh {
        self.mesh.get_or_init(|| {
            let (Some(recipe), Some(on_gpu)) = (&self.recipe, &self.on_gpu) else {
                return Mesh::default();
            };
            let mut sampler = on_gpu
                .sampler
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            // Only the ranges can be wrong, and the shader's inputs were made from the same ones.
            sampler
                .mesh(&recipe.compiled.0.surface, recipe.sampling, &recipe.moment)
                .unwrap_or_default()
        })
    }

    pub fn triangles(&self) -> &Triangles {
        self.triangles
            .get_or_init(|| mesh::triangulate(self.mesh()))
    }

    /// A formula's spikes are left out of it.
    pub fn extent(&self) -> Option<Extent> {
        *self.extent.get_or_init(|| match &self.recipe {
            Some(recipe) => recipe.compiled.0.extent(&recipe.moment),
            None => {
                let mesh = self.mesh();
                let points =
                    (0..mesh.positions.len() as u32).map(|vertex| mesh.positions.get(vertex));
                Some(Extent::around(
                    mesh::bounds(mesh)?,
                    points.filter(|point| point.is_finite()),
                ))
            }
        })
    }
}
