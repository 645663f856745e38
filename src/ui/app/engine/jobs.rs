//! What the engine's workers do.

use std::sync::{Arc, LazyLock};

use super::drag::Change;
use super::{BuiltView, Measured, Order, Reviewed};
use crate::compose::Composer;
use crate::document::statistics::Measures;
use crate::mesh::Analyzer;
use crate::pipeline::measure::measure;
use crate::pipeline::review::review;
use crate::pipeline::{Pipeline, Snapshot};
use crate::platform::{Instant, Pool, parallel, unless_slow};

static BUILDING: LazyLock<Pool> = LazyLock::new(|| Pool::of(parallel::current_num_threads()));
static MEASURING: LazyLock<Pool> = LazyLock::new(|| Pool::of(parallel::current_num_threads() / 2));
static BACKGROUND: LazyLock<Pool> = LazyLock::new(|| Pool::of(parallel::current_num_threads() / 2));

pub fn in_background<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    BACKGROUND.run(job)
}

pub fn building(mut pipeline: Pipeline) -> impl FnMut(Order) -> BuiltView {
    let (mut composer, mut changes_seen) = (Composer::default(), 0);
    let mut build = move |Order { request, changes, haste }: Order| {
        let start = Instant::now();
        pipeline.progress.set_superseded(false);
        if std::mem::replace(&mut changes_seen, changes) != changes {
            pipeline.expire_changed_files();
            composer.expire_changed_files();
        }
        let (scene, time, purpose) = (&request.scene.0, request.time, request.purpose);
        let snapshot = Arc::new(match haste {
            Some((_, triangles)) => pipeline.snapshot_within(scene, time, purpose, triangles),
            None => pipeline.snapshot(scene, time, purpose),
        });
        if haste.is_some_and(|(change, _)| change == Change::Mesh) {
            pipeline.release_huge_meshes(&snapshot);
        }
        if request.lists_buffers {
            for body in snapshot.sides().flat_map(|side| &side.bodies) {
                body.geometry.draw_buffers();
            }
        }
        let highlighted = request.highlighted.as_ref().filter(|_| !snapshot.is_coarse());
        let highlighted = highlighted.map(|(side, finding)| (*side, finding));
        let composition = composer.compose(&snapshot, request.canvas, highlighted);
        BuiltView { snapshot, composition, took: start.elapsed() }
    };
    move |request| BUILDING.run(|| build(request))
}

pub fn measuring() -> impl FnMut(Arc<Snapshot>) -> Measured {
    let mut analyzers = [Analyzer::default(), Analyzer::default()];
    move |snapshot| {
        let sides = MEASURING.run(|| {
            let pairs = snapshot.sides().zip(&mut analyzers);
            pairs.map(|(side, analyzer)| measure(side, analyzer)).collect()
        });
        Measured { snapshot, sides }
    }
}

pub fn checking((measured, is_asked): (Arc<Measured>, bool)) -> Result<Reviewed, Arc<Measured>> {
    let of_side = |(side, measures): (&Snapshot, &Measures)| {
        let mut analysis = measures.analysis.clone();
        analysis.mesh.provenance.is_named_from_zero = true;
        review(&analysis, side.reference.as_deref(), &side.scene.compare).with_repairs(side)
    };
    let check =
        || in_background(|| measured.snapshot.sides().zip(&measured.sides).map(of_side).collect());
    match if is_asked { Some(check()) } else { unless_slow(check) } {
        Some(sides) => Ok(Reviewed { measured, sides }),
        None => Err(measured),
    }
}
