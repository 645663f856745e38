//! Times one job. Each calls what the window calls, and does all of its work on every run.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::document::Clock;
use crate::keys::Setting;
use crate::mesh::curvature::Curvature;
use crate::mesh::operations::{HalfEdgeCache, Welded};
use crate::mesh::{self, Analysis, Valences, Weighting};
use crate::pipeline::{Refinement, Snapshot};
use crate::platform::Instant;
use crate::scene::settings::{Simplify, Subdivide};
use crate::shape::parametric::{Moment, Recipe, Sampler};
use crate::{check, formats};

/// A job is run until it has had both the time and the runs, or the most runs.
const LEAST_TIME: Duration = Duration::from_millis(700);
const LEAST_RUNS: usize = 5;
const MOST_RUNS: usize = 200;

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
pub enum Job {
    /// Every position, normal, UV and index, as when the resolution changes
    Build,
    /// Positions and normals for a new time, on the CPU
    Update,
    /// Vertex normals summed from the triangles
    Normals,
    /// From welded points to edges, boundary, components and Euler number
    Topology,
    /// The pairs of triangles that cross, with the search tree built anew
    Intersections,
    /// From the welded mesh to the simplified one, with adjacency built anew
    Simplify,
    /// From the welded mesh to the subdivided one with its normals, with half-edges built anew
    Subdivide,
    /// From the welded mesh to Gaussian and mean curvature, with adjacency built anew
    Curvature,
    /// The source file to a mesh
    Read,
    /// The mesh to an OBJ file
    Write,
    /// Advance time, draw at 1280 × 720, and read the pixels back
    Frame,
}

impl Job {
    pub fn misfit(self) -> String {
        format!(
            "the {self} job does not fit this source: read needs a mesh file, build and update need formulas or a loop, simplify needs `{}`, and subdivide needs `{}`",
            Simplify::KEEP.key,
            Subdivide::LEVELS.key
        )
    }
}

#[derive(serde::Serialize)]
pub struct Timing {
    pub job: String,
    pub median_ms: f64,
    pub runs: usize,
    pub triangles: usize,
}

impl Timing {
    /// `None` if the job does not fit.
    pub fn of(job: Job, snapshot: &Snapshot) -> Result<Option<Self>> {
        Ok(time(job, snapshot)?.map(|times| Self {
            job: job.to_string(),
            median_ms: 1e3 * times[times.len() / 2].as_secs_f64(),
            runs: times.len(),
            triangles: snapshot.triangle_count(),
        }))
    }
}

/// Sorted; `None` if the job does not fit.
fn time(job: Job, snapshot: &Snapshot) -> Result<Option<Vec<Duration>>> {
    let recipes: Vec<_> =
        snapshot.bodies.iter().filter_map(|body| body.geometry.recipe.as_ref()).collect();
    let files: Vec<_> =
        snapshot.scene.objects.iter().filter_map(|object| object.source().file()).collect();
    let equations: Vec<_> = snapshot
        .bodies
        .iter()
        .filter_map(|body| body.geometry.authored().implicit.as_ref())
        .collect();
    let loops: Vec<_> = (snapshot.bodies.iter())
        .filter_map(|body| Some((body.geometry.script()?, &snapshot.object(body).parameters)))
        .collect();
    match job {
        Job::Build | Job::Update if !equations.is_empty() => repeat(|_| {
            let meshes = equations.iter().map(|recipe| recipe.mesh().map_err(anyhow::Error::msg));
            meshes.collect::<Result<Vec<_>>>()
        }),
        Job::Build | Job::Update if !loops.is_empty() => repeat(|_| {
            let meshes = loops.iter().map(|(it, parameters)| it.mesh(parameters, snapshot.time));
            meshes.collect::<Option<Vec<_>>>().context("the loop ran out of time")
        }),
        Job::Build | Job::Update if recipes.is_empty() => return Ok(None),
        Job::Read if files.is_empty() => return Ok(None),
        Job::Build => sample(&recipes, Sampler::forget),
        Job::Update => sample(&recipes, |_| ()),
        Job::Normals => {
            let mesh = snapshot.world_mesh();
            let triangles = mesh::triangulate(&mesh);
            repeat(|_| Ok(mesh::summed_normals(&mesh, &triangles, Weighting::Area)))
        }
        Job::Topology => {
            let mesh = snapshot.world_mesh();
            let points = mesh::weld(&mesh);
            repeat(|_| Ok(mesh::topology(&mesh, &points)))
        }
        Job::Intersections => {
            let analysis = Analysis::of(&snapshot.world_mesh());
            repeat(|_| Ok(check::bad_pairs(&analysis)))
        }
        Job::Simplify => return refine(snapshot, Simplify::KEEP),
        Job::Subdivide => return refine(snapshot, Subdivide::LEVELS),
        Job::Curvature => {
            let mesh = snapshot.world_mesh();
            let (points, triangles) = (mesh::weld(&mesh), mesh::triangulate(&mesh));
            repeat(|_| Ok(Curvature::of(&mesh, &points, &triangles, &Valences::of(&mesh, &points))))
        }
        Job::Read => {
            let read = |path: &&Path| formats::read(path, &|_| ());
            repeat(|_| Ok(files.iter().map(read).collect::<Result<Vec<_>, _>>()?))
        }
        #[cfg(target_arch = "wasm32")]
        Job::Write | Job::Frame => anyhow::bail!("the {job} job runs only on the command line"),
        #[cfg(not(target_arch = "wasm32"))]
        Job::Write => {
            let folder = tempfile::tempdir()?;
            repeat(|_| super::export(snapshot, &folder.path().join("mesh.obj")))
        }
        #[cfg(not(target_arch = "wasm32"))]
        Job::Frame => {
            let headless = crate::gl::Headless::new()?;
            let mut picture_maker = super::PictureMaker::new(headless.gpu())?;
            let canvas = crate::compose::Canvas::for_picture(glam::uvec2(1280, 720), true);
            repeat(|seconds| {
                let later = picture_maker.snapshot(&snapshot.scene, snapshot.time + seconds);
                picture_maker.picture(&later, canvas)
            })
        }
    }
    .map(Some)
}

/// Times the operation that has this setting. `None` if no object asks for it.
fn refine(snapshot: &Snapshot, setting: &Setting) -> Result<Option<Vec<Duration>>> {
    let mut work = Vec::new();
    for body in &snapshot.bodies {
        let mut result = body.unshaded().unwrap_or(&body.geometry).unedited();
        for refinement in
            Vec::from_iter(Refinement::all_of(snapshot.object(body))).into_iter().rev()
        {
            let Some(input) = result.unrefined.as_deref() else { break };
            if refinement.setting() == setting {
                work.push((refinement, input.welded()));
            }
            result = input;
        }
    }
    let run = |(refinement, welded): &(Refinement, Welded)| {
        refinement.run(Welded { cache: &HalfEdgeCache::new(), ..*welded }).ok()
    };
    (!work.is_empty()).then(|| repeat(|_| Ok(Vec::from_iter(work.iter().map(run))))).transpose()
}

fn sample(recipes: &[&Recipe], prepare: fn(&mut Sampler)) -> Result<Vec<Duration>> {
    let mut samplers: Vec<_> = recipes.iter().map(|_| Sampler::default()).collect();
    repeat(|seconds| {
        for (recipe, sampler) in recipes.iter().zip(&mut samplers) {
            prepare(sampler);
            let later = Moment { time: recipe.moment.time + seconds, ..recipe.moment.clone() };
            let mesh = sampler.mesh(&recipe.compiled.0.surface, recipe.sampling, &later);
            black_box(mesh.map_err(crate::keys::Problem::from)?);
        }
        Ok(())
    })
}

/// Each run is given a later time. The first only warms up.
fn repeat<T>(mut work: impl FnMut(f64) -> Result<T>) -> Result<Vec<Duration>> {
    black_box(work(0.0)?);
    let mut times: Vec<Duration> = Vec::new();
    while times.len() < LEAST_RUNS
        || times.len() < MOST_RUNS && times.iter().sum::<Duration>() < LEAST_TIME
    {
        let start = Instant::now();
        black_box(work((times.len() + 1) as f64 * Clock::STEP)?);
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times)
}
