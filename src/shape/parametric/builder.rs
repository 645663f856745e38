//! Makes an object's mesh from its formulas, on the CPU or for a shader.

use crate::shape::build_progress::Build;
use std::sync::{Arc, Mutex};

use by_address::ByAddress;

use super::{
    Compiled, Evaluate, Grid, Moment, Parametric, Recipe, Sampler, Sampling, Solid, Surface,
    SurfaceSpec, closed_neck, roll, solid,
};
use crate::keys::{Declared, Problem};
use crate::mesh::Mesh;
use crate::platform::{IS_BROWSER, Instant};
use crate::shape::formulas::MOST_SAMPLING;
use crate::shape::{Builder, Formulas, Geometry, Memo, OnGpu, Purpose, Request};
use crate::words::grouped;

/// Below this many vertices the CPU is done before a shader would save anything.
const WORTH_A_SHADER: u32 = 1 << 16;
/// Past this many operations a driver takes seconds to compile a shader.
const LARGEST_QUICK_SHADER: usize = 600;
/// Past this many it may take minutes, in which the window cannot draw.
const LARGEST_SHADER: usize = if IS_BROWSER { LARGEST_QUICK_SHADER } else { 2000 };

#[derive(PartialEq)]
struct Order {
    recipe: Recipe,
    solid: Solid,
    roll: f64,
    on_gpu: bool,
}

#[derive(Default)]
pub struct SurfaceBuilder {
    compiled: Memo<SurfaceSpec, Arc<Compiled>>,
    geometry: Memo<Order, Arc<Geometry>>,
    free_bounds: Memo<ByAddress<Arc<Compiled>>, Surface>,
    sampler: Sampler,
    /// Analysis uses this one from its own thread while the shader has the work.
    spare_sampler: Arc<Mutex<Sampler>>,
    without_solid: Option<Box<Self>>,
}

impl Builder for SurfaceBuilder {
    /// A spline that makes no solid shows as a plain surface, and not as its last good mesh, since
    /// the way to mend it is to drag the points that it has now.
    fn build(&mut self, request: &Request, problems: &mut Vec<Problem>) -> Option<Arc<Geometry>> {
        let (known, source) = (problems.len(), &request.sources.parametric);
        let geometry = self.as_asked(request, problems);
        let is_of_solid = |problem: &Problem| problem.key.slot.is_among(Solid::ALL);
        if !source.is_spline() || !problems[known..].iter().any(is_of_solid) {
            return geometry;
        }
        let mut sources = request.sources.clone();
        sources.parametric.solid = Solid::default();
        let plain = Request { sources: &sources, ..*request };
        self.without_solid.get_or_insert_default().as_asked(&plain, &mut Vec::new())
    }

    fn last(&self) -> Option<Arc<Geometry>> {
        self.geometry.output().cloned()
    }

    fn release(&mut self) {
        self.geometry = Memo::default();
    }

    fn node_count(&self) -> usize {
        self.compiled.output().map_or(0, |compiled| compiled.surface.node_count())
    }
}

impl SurfaceBuilder {
    fn as_asked(
        &mut self,
        request: &Request,
        problems: &mut Vec<Problem>,
    ) -> Option<Arc<Geometry>> {
        let Request { sources, parameters, roll, .. } = *request;
        let source = &sources.parametric;
        let compiled =
            self.compiled.get(source.spec(request.owner, parameters), problems, |spec| {
                let surface = Surface::compile(spec)?;
                Ok(Arc::new(Compiled { spec: spec.clone(), surface }))
            })?;
        let (moment, sampling) = (compiled.moment(parameters, request.time), source.sampling());
        let has_patches = compiled.surface.patch_count() > 1;
        let is_reshaped = source.own_solid().is_on() || roll < 1.0 || has_patches;
        let order = Order {
            on_gpu: !is_reshaped && chooses_gpu(request, compiled, &moment),
            roll,
            solid: source.own_solid(),
            recipe: Recipe {
                moment,
                compiled: ByAddress(compiled.clone()),
                sampling: Sampling {
                    keep_collapsed: request.keeps_collapsed,
                    trim: sampling.trim && !request.needs_plain_grid,
                    ..sampling
                },
                is_reshaped,
            },
        };
        let make = |order: &Order| {
            let start = Instant::now();
            let Recipe { compiled, sampling, moment, .. } = &order.recipe;
            let surface = &compiled.surface;
            refuse_too_much_work(surface, *sampling, request)?;
            let mut geometry = if order.on_gpu {
                let shaded = self.sampler.program(surface, *sampling, moment)?;
                let (program, triangles, uvs) =
                    (shaded.program.into(), shaded.triangles, shaded.uvs);
                Geometry {
                    on_gpu: Some(OnGpu { program, triangles, uvs, normals: None }),
                    ..on_demand(order.recipe.clone(), self.spare_sampler.clone())
                }
            } else if roll < 1.0 && order.solid.is_on() {
                let cause = "a solid cannot be unrolled; turn off its caps and its wall";
                return Err(Problem::new(request.key(Build::ROLL), cause));
            } else if roll < 1.0 && has_patches {
                let cause = "only one grid can be unrolled, and this mesh is several patches";
                return Err(Problem::new(request.key(Build::ROLL), cause));
            } else if roll < 1.0 {
                let mut problems = Vec::new();
                let free = self.free_bounds.get(compiled.clone(), &mut problems, |compiled| {
                    Ok(roll::with_free_bounds(&compiled.0)?)
                });
                let (Some(free), None) = (free, problems.first()) else {
                    return Err(problems.remove(0));
                };
                roll::mesh(&mut self.sampler, [surface, free], *sampling, moment, roll)?.into()
            } else {
                solidified(self.sampler.mesh(surface, *sampling, moment)?, source, request)?
            };
            geometry.recipe = Some(order.recipe.clone());
            geometry.report.build_time = start.elapsed();
            Ok(Arc::new(geometry))
        };
        self.geometry.get(order, problems, make).cloned()
    }
}

fn refuse_too_much_work(
    surface: &Surface,
    sampling: Sampling,
    request: &Request,
) -> Result<(), Problem> {
    let size = surface.size_at_each_vertex();
    let most = (MOST_SAMPLING / size as f64) as usize;
    if sampling.point_count() * surface.patch_count() <= most {
        return Ok(());
    }
    let cause = format!(
        "with {} operations at each point, {} limit is {} points; use fewer rows and columns",
        grouped(size),
        if IS_BROWSER { "the browser's" } else { "the" },
        grouped(most)
    );
    Err(Problem::new(request.key(Grid::ROWS), cause))
}

/// Makes on the CPU the mesh that a shader is drawing.
fn on_demand(recipe: Recipe, spare: Arc<Mutex<Sampler>>) -> Geometry {
    Geometry::on_demand(move || {
        // Whatever can be refused here was refused when the shader's inputs were made.
        let Recipe { compiled, sampling, moment, .. } = &recipe;
        let sample = |sampler: &mut Sampler| sampler.mesh(&compiled.surface, *sampling, moment);
        match spare.try_lock() {
            Ok(mut spare) => sample(&mut spare).unwrap_or_default(),
            Err(_) => sample(&mut Sampler::default()).unwrap_or_default(),
        }
    })
}

fn solidified(mesh: Mesh, source: &Parametric, request: &Request) -> Result<Geometry, Problem> {
    let Solid { caps, wall } = source.own_solid();
    if !source.own_solid().is_on() {
        return Ok(mesh.into());
    }
    let key = request.key(if wall > 0.0 { Solid::WALL } else { Solid::CAPS });
    if !source.can_be_hollowed() {
        return Err(Problem::new(
            &key,
            "only a surface of revolution can have caps; `mesh.repair` fills the holes of any mesh",
        ));
    }
    let closed = solid(&mesh, caps, wall).map_err(|cause| Problem::new(&key, cause))?;
    let mut geometry = Geometry::from(closed);
    geometry.report.notes.extend(closed_neck(&mesh, caps, wall).map(|note| (key, note)));
    Ok(geometry)
}

impl Surface {
    pub fn is_too_long_for_a_shader(&self) -> bool {
        self.size() > LARGEST_SHADER
    }
}

fn chooses_gpu(request: &Request, compiled: &Compiled, at: &Moment) -> bool {
    let (surface, grid) = (&compiled.surface, &request.sources.parametric.grid);
    match (request.purpose, request.evaluate) {
        _ if surface.why_no_shader().is_some() => false,
        (Purpose::ReadBack, _) => true,
        (Purpose::Draw { .. }, Evaluate::Gpu) => {
            !surface.is_too_long_for_a_shader() && surface.fits_a_shader(at)
        }
        (Purpose::Measure, _) | (_, Evaluate::Cpu) => false,
        (Purpose::Draw { shaders_pay }, Evaluate::Auto) => {
            shaders_pay
                && compiled.moves(request.parameters)
                && grid.rows * grid.columns >= WORTH_A_SHADER
                && surface.size() <= LARGEST_QUICK_SHADER
                && surface.fits_a_shader(at)
                && surface.is_safe_in_a_shader(at)
        }
    }
}
