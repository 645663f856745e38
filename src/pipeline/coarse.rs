//! Coarse meshes, which stand in for large ones in a picture that must be quick.

use std::sync::Arc;

use super::operations::Operations;
use super::{Body, ObjectCache, Pipeline, Snapshot};
use crate::scene::settings::ColorBy;
use crate::scene::{Object, Scene};
use crate::shape::{Builders, Geometry, Purpose};

/// No scene is made coarser than this many triangles, and no object than the next.
pub const FEWEST_IN_ALL: f64 = 12_000.0;
const FEWEST_IN_ONE: f64 = 2048.0;
/// A grid that is long and narrow keeps this many points across.
const FEWEST_POINTS: u32 = 33;
/// A scene stays exact up to this many times the triangles that were asked for.
pub const SLACK: f64 = 1.5;
/// A lattice counts as this many triangles for each point of one face, whatever its surface has.
const TRIANGLES_PER_LATTICE_COLUMN: f64 = 8.0;
/// A mesh with more triangles is not kept while its successor is made.
pub const MOST_TRIANGLES_TO_KEEP: usize = 4_000_000;

/// The settings that decide how fine an object's mesh is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resolution {
    rows: u32,
    columns: u32,
    points: u32,
    levels: u32,
}

impl Resolution {
    fn of(object: &Object) -> Self {
        let (grid, levels) = (&object.sources.parametric.grid, object.subdivide.levels);
        Self { rows: grid.rows, columns: grid.columns, points: grid.points, levels }
    }

    /// Roughly. `source` is what the object's source last made, which gives the size of a file.
    fn triangles(self, object: &Object, source: Option<&Geometry>) -> f64 {
        let own = match (object.on_grid(), object.implicit()) {
            (Some(grid), _) => {
                2.0 * f64::from(self.rows * self.columns) * grid.patch_count() as f64
            }
            (_, Some(_)) => TRIANGLES_PER_LATTICE_COLUMN * f64::from(self.points).powi(2),
            _ => source.map_or(0.0, |source| source.counts().triangles as f64),
        };
        own * 4f64.powi(self.levels as i32)
    }

    /// With about this share of the object's triangles. `None` if that is no coarser.
    fn coarse(object: &Object, source: Option<&Geometry>, share: f64) -> Option<Self> {
        let exact = Some(Self::of(object)).filter(|_| can_be_coarse(object))?;
        let wanted = (share * exact.triangles(object, source)).max(FEWEST_IN_ONE);
        let mut coarse = exact;
        // The last levels change the shape least.
        while coarse.levels > 1 && coarse.triangles(object, source) > SLACK * wanted {
            coarse.levels -= 1;
        }
        let share = wanted / coarse.triangles(object, source);
        // Cells in fours keep the middle and the quarters, and a size that seldom changes.
        let scaled = |count: u32, by: f64| {
            let cells = (f64::from(count - 1) * by / 4.0).round() as u32 * 4;
            (cells + 1).max(FEWEST_POINTS).min(count)
        };
        if SLACK * share < 1.0 && object.implicit().is_some() {
            coarse.points = scaled(exact.points, share.sqrt());
        } else if SLACK * share < 1.0 && object.on_grid().is_some() {
            let [narrow, long] = match exact.rows < exact.columns {
                true => [&mut coarse.rows, &mut coarse.columns],
                false => [&mut coarse.columns, &mut coarse.rows],
            };
            let before = std::mem::replace(narrow, scaled(*narrow, share.sqrt()));
            *long = scaled(*long, share * f64::from(before) / f64::from(*narrow));
        }
        (coarse != exact).then_some(coarse)
    }

    pub(super) fn applied_to(self, object: &Object) -> Object {
        let mut object = object.clone();
        let grid = &mut object.sources.parametric.grid;
        (grid.rows, grid.columns, grid.points) = (self.rows, self.columns, self.points);
        object.subdivide.levels = self.levels;
        object
    }
}

/// Not where the picture is about the mesh's own triangles, or a coarse one has another shape.
fn can_be_coarse(object: &Object) -> bool {
    (object.formulas().is_some() || object.subdivide.levels > 1)
        && matches!(object.look.color_by, ColorBy::Object | ColorBy::Height | ColorBy::Formula)
        && object.build.progress >= 1.0
        && object.selection.lit_point.is_none()
        && !object.faults.changes_mesh()
        && !object.repair.enabled
        && object.simplify.operation().is_none()
        && object.smooth.operation().is_none()
}

/// Apart from the exact mesh's caches, so that it is never the last good one.
#[derive(Default)]
pub(super) struct CoarseCache {
    pub builders: Builders,
    pub operations: Operations,
}

impl ObjectCache {
    pub(super) fn coarse_resolution(&mut self, object: &Object, share: f64) -> Option<Resolution> {
        Resolution::coarse(object, self.builders.of(&object.sources).last().as_deref(), share)
    }
}

impl Pipeline {
    /// With about this many triangles in all, or else exact. Only exact meshes have problems.
    pub fn snapshot_within(
        &mut self,
        scene: &Arc<Scene>,
        time: f64,
        purpose: Purpose,
        triangles: f64,
    ) -> Snapshot {
        let right = scene.right_side().and_then(Result::ok);
        let mut sizes = self.sizes(scene);
        if let Some(right) = &right {
            sizes.extend(self.right_side.get_or_insert_default().sizes(right));
        }
        let [fixed, free] = [false, true].map(|can_shrink| {
            sizes.iter().filter(|it| it.0 == can_shrink).map(|it| it.1).sum::<f64>()
        });
        // Beside a large mesh that must stay, little is gained by making the others tiny.
        let wanted = (triangles - fixed).max(fixed / 2.0).max(FEWEST_IN_ALL);
        let share = (free > SLACK * wanted).then(|| wanted / free);
        let snapshot = self.snapshot_at_share(scene, time, purpose, share);
        match (snapshot.is_coarse() || self.released.is_some()) && !snapshot.problems.is_empty() {
            true => self.snapshot(scene, time, purpose),
            false => snapshot,
        }
    }

    /// For each object, whether it can be coarse, and its triangles.
    fn sizes(&mut self, scene: &Scene) -> Vec<(bool, f64)> {
        let of_object = |object: &Object| {
            let cache = self.caches.get_mut(&(object.name.clone(), object.shape.clone()));
            let source = cache.and_then(|cache| cache.builders.of(&object.sources).last());
            let triangles = Resolution::of(object).triangles(object, source.as_deref());
            (Resolution::coarse(object, source.as_deref(), 0.0).is_some(), triangles)
        };
        scene.objects.iter().map(of_object).collect()
    }

    /// Lets go of the huge meshes that this snapshot's coarse ones stand in for.
    pub fn release_huge_meshes(&mut self, snapshot: &Snapshot) {
        let right = self.right_side.as_mut().zip(snapshot.right_side.as_ref());
        let on_the_right = right.is_some_and(|(pipeline, right)| pipeline.release_side(right));
        if self.release_side(snapshot) || on_the_right || self.released.is_some() {
            self.released = Some((snapshot.scene.clone(), snapshot.time));
        }
    }

    /// Whether there were any.
    fn release_side(&mut self, side: &Snapshot) -> bool {
        let mut has_released = false;
        for body in side.bodies.iter().filter(|body| body.coarse.is_some()) {
            let object = side.object(body);
            let cache = self.caches.get_mut(&(object.name.clone(), object.shape.clone()));
            let Some(cache) = cache else { continue };
            let builder = cache.builders.of(&object.sources);
            if builder.last().is_some_and(|it| it.counts().triangles > MOST_TRIANGLES_TO_KEEP) {
                builder.release();
                (cache.operations, has_released) = (Operations::default(), true);
            }
        }
        has_released
    }
}

impl Snapshot {
    /// Some body stands in for a finer one, so this is only for drawing.
    pub fn is_coarse(&self) -> bool {
        self.sides().flat_map(|side| &side.bodies).any(|body| body.coarse.is_some())
    }

    /// Its triangles on both sides, as [`Pipeline::snapshot_within`] counts them.
    pub fn rough_triangle_count(&self) -> f64 {
        let of_body = |side: &Self, body: &Body| {
            let object = side.object(body);
            let resolution = body.coarse.unwrap_or(Resolution::of(object));
            resolution.triangles(object, Some(body.geometry.authored()))
        };
        self.sides().flat_map(|side| side.bodies.iter().map(move |it| of_body(side, it))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::catalogue;
    use crate::keys::{Patch, patch};

    fn scene(name: &str, settings: &[(&str, &str)]) -> Arc<Scene> {
        let changes: Patch = settings.iter().flat_map(|&(key, value)| patch(key, value)).collect();
        Arc::new(catalogue::entry(name).unwrap().document.scene.with(&changes).unwrap())
    }

    fn within(pipeline: &mut Pipeline, scene: &Arc<Scene>) -> Snapshot {
        pipeline.snapshot_within(scene, 0.0, Purpose::Measure, 20_000.0)
    }

    const LARGEST: [(&str, &str); 2] = [("grid.rows", "4096"), ("grid.columns", "4096")];

    #[test]
    fn a_large_scene_has_about_the_triangles_that_were_asked_for() {
        let split = [&LARGEST[..], &[("view.split", "true")]].concat();
        for (name, settings) in [
            ("sphere", &LARGEST[..]),
            ("sphere", &split),
            ("torus", &[("grid.rows", "40"), ("grid.columns", "4096")]),
            ("gyroid", &[("grid.points", "400")]),
            ("torus", &[("grid.rows", "9"), ("grid.columns", "9"), ("subdivide.levels", "7")]),
        ] {
            let snapshot = within(&mut Pipeline::default(), &scene(name, settings));
            let triangles = snapshot.rough_triangle_count();
            assert!(snapshot.is_coarse(), "{name}");
            assert!((7_500.0..=30_000.0).contains(&triangles), "{name}: {triangles}");
        }
    }

    #[test]
    fn a_prism_keeps_its_sides() {
        let scene = scene("sphere", &[("grid.rows", "4096"), ("grid.columns", "7")]);
        let snapshot = within(&mut Pipeline::default(), &scene);
        assert_eq!(snapshot.bodies[0].coarse.unwrap().columns, 7);
    }

    #[test]
    fn what_is_small_or_is_about_its_own_triangles_stays_exact() {
        for setting in [("grid.rows", "70"), ("view.color_by", "valence"), ("fault.seam", "true")] {
            let scene = scene("sphere", &[("grid.rows", "200"), ("grid.columns", "200"), setting]);
            assert!(!within(&mut Pipeline::default(), &scene).is_coarse(), "{setting:?}");
        }
    }

    #[test]
    fn a_coarse_mesh_is_never_the_last_good_one() {
        let (mut pipeline, size) = (Pipeline::default(), [("grid.rows", "200"), LARGEST[1]]);
        let exact = pipeline.snapshot(&scene("sphere", &[]), 0.0, Purpose::Measure);
        assert!(within(&mut pipeline, &scene("sphere", &size)).is_coarse());
        let wrong = scene("sphere", &[size[0], size[1], ("formula.theta_max", "1/0")]);
        let snapshot = within(&mut pipeline, &wrong);
        assert!(!snapshot.problems.is_empty() && !snapshot.is_coarse());
        assert_eq!(snapshot.triangle_count(), exact.triangle_count());
    }

    #[test]
    fn a_huge_mesh_that_was_let_go_is_still_the_last_good_one() {
        let size = [("grid.rows", "500"), LARGEST[1]];
        let good = scene("sphere", &size);
        for [rows, columns] in [size, [("grid.rows", "4"), ("grid.columns", "4")]] {
            let mut pipeline = Pipeline::default();
            let triangles = pipeline.snapshot(&good, 0.0, Purpose::Measure).triangle_count();
            let coarse = within(&mut pipeline, &good);
            pipeline.release_huge_meshes(&coarse);
            assert!(pipeline.released.is_some());
            let wrong = scene("sphere", &[rows, columns, ("formula.theta_max", "1/0")]);
            let snapshot = within(&mut pipeline, &wrong);
            assert!(!snapshot.problems.is_empty() && snapshot.triangle_count() == triangles);
        }
    }
}
