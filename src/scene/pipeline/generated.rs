//! The stages that make an object's mesh from its formulas.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::geometry::{Compiled, Geometry, OnGpu, Recipe};
use super::{Memo, Purpose};
use crate::frame::ByAddress;
use crate::scene::settings::{Evaluate, Solid};
use crate::scene::{Object, Problem};
use crate::shape::{self, Layout, Sampler, Surface, SurfaceSpec};

/// Below this many vertices the CPU is done before a shader would save anything.
const WORTH_A_SHADER: u32 = 1 << 16;
/// Past this many operations a driver takes seconds to compile a shader.
const LARGEST_QUICK_SHADER: usize = 600;

#[derive(PartialEq)]
struct Order {
    recipe: Recipe,
    solid: Solid,
    on_gpu: bool,
}

#[derive(Default)]
pub(super) struct Generated {
    compiled: Memo<SurfaceSpec, Arc<Compiled>>,
    geometry: Memo<Order, Arc<Geometry>>,
    sampler: Sampler,
    /// Analysis uses this one from its own thread while the shader has the work.
    spare_sampler: Arc<Mutex<Sampler>>,
}

impl Generated {
    pub fn geometry(
        &mut self,
        object: &Object,
        prefix: &str,
        time: f64,
        purpose: Purpose,
        problems: &mut Vec<Problem>,
    ) -> Option<Arc<Geometry>> {
        let compiled = self
            .compiled
            .get(object.surface_spec(prefix), problems, |spec| {
                let surface = Surface::compile(spec)?;
                Ok(Arc::new(Compiled {
                    spec: spec.clone(),
                    surface,
                }))
            })?;
        let order = Order {
            on_gpu: !object.solid.is_on() && chooses_gpu(object, compiled, purpose),
            solid: object.solid.clone(),
            recipe: Recipe {
                moment: compiled.moment(object, time),
                compiled: ByAddress(compiled.clone()),
                sampling: object.sampling(),
            },
        };
        let make = |order: &Order| {
            let start = Instant::now();
            let Recipe {
                compiled,
                sampling,
                moment,
            } = &order.recipe;
            let mut geometry = Geometry {
                recipe: Some(order.recipe.clone()),
                ..Geometry::default()
            };
            if order.on_gpu {
                let shaded = self
                    .sampler
                    .program(&compiled.0.surface, *sampling, moment)?;
                geometry.on_gpu = Some(OnGpu {
                    program: Arc::new(shaded.program),
                    triangles: shaded.triangles,
                    uvs: shaded.uvs,
                    sampler: self.spare_sampler.clone(),
                });
            } else {
                let mesh = self.sampler.mesh(&compiled.0.surface, *sampling, moment)?;
                geometry.mesh = solidified(mesh, object, prefix)?.into();
            }
            geometry.build_time = start.elapsed();
            Ok(Arc::new(geometry))
        };
        self.geometry.get(order, problems, make).cloned()
    }
}

impl Solid {
    pub fn is_on(&self) -> bool {
        self.caps || self.wall > 0.0
    }
}

fn solidified(
    mesh: crate::mesh::Mesh,
    object: &Object,
    prefix: &str,
) -> Result<crate::mesh::Mesh, Problem> {
    let Solid { caps, wall } = object.solid;
    if !object.solid.is_on() {
        return Ok(mesh);
    }
    let key = format!("{prefix}solid.{}", if wall > 0.0 { "wall" } else { "caps" });
    if !object.is_revolution() || object.grid.layout != Layout::Grid {
        return Err(Problem::new(
            &key,
            "only a surface of revolution can be made solid",
        ));
    }
    shape::solid(&mesh, caps, wall).map_err(|cause| Problem::new(&key, cause))
}

fn chooses_gpu(object: &Object, compiled: &Compiled, purpose: Purpose) -> bool {
    match (purpose, object.look.evaluate) {
        (Purpose::ReadBack, _) | (Purpose::Draw { .. }, Evaluate::Gpu) => true,
        (Purpose::Measure, _) | (_, Evaluate::Cpu) => false,
        (Purpose::Draw { shaders_pay }, Evaluate::Auto) => {
            shaders_pay
                && compiled.moves(object)
                && object.grid.rows * object.grid.columns >= WORTH_A_SHADER
                && compiled.surface.size() <= LARGEST_QUICK_SHADER
        }
    }
}
