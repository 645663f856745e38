//! The limits on all of a scene's meshes together, and on all of its formulas.

use std::time::Duration;

use crate::keys::{Key, Problem};
use crate::platform::IS_BROWSER;
use crate::scene::Scene;
use crate::shape::parametric::Grid;
use crate::shape::{Geometry, Request, Spec, script};
use crate::words::grouped;

/// Over all objects, on both sides of a split view. Two of the largest grid fit, or in a browser one
/// of 1024 × 1024.
const MOST_TRIANGLES: usize = if IS_BROWSER { 2_200_000 } else { 70_000_000 };
/// Implicit surfaces may take this many times the work that one may.
const MOST_MARCHED: f64 = 2.5;

/// Sums and calls make a short text large, and each operation keeps some hundreds of bytes.
pub(super) const MOST_OPERATIONS: usize = if IS_BROWSER { 1_000_000 } else { 5_000_000 };

const WHOSE: &str = if IS_BROWSER { "the browser's" } else { "its" };

/// It looks no further than a snapshot compiles, which reports a scene that is past the limit.
pub fn first_mistake_in_formulas(specs: &[Spec]) -> Option<Problem> {
    Budget::default().first_mistake(specs)
}

/// What a snapshot's meshes take so far. Grids count before any is made, and a file once it is read.
#[derive(Default)]
pub(super) struct Budget {
    triangles: usize,
    operations: usize,
    marched: f64,
    /// Runs that are cached count too, or each snapshot would start one more slow loop.
    pub in_loops: Duration,
    /// Once there is one, no mesh is made or read.
    pub problem: Option<Problem>,
}

impl Budget {
    pub fn with_known_sizes(left: &Scene, right: Option<&Scene>) -> Self {
        let mut budget = Self::default();
        for scene in [left].into_iter().chain(right) {
            for (index, object) in scene.objects.iter().enumerate() {
                let (slot, triangles) = object.source().size();
                budget.spend(triangles.unwrap_or(0), || scene.key_of(index, slot));
            }
        }
        budget
    }

    /// Counts a mesh whose size was not known. A vertex that no face uses takes memory too.
    pub fn add_built(&mut self, request: &Request, geometry: &Geometry) {
        if let (slot, None) = request.sources.in_use().size() {
            let mesh = geometry.mesh();
            let triangles = mesh.faces.corners.len().saturating_sub(2 * mesh.faces.len());
            self.spend(triangles.max(mesh.positions.len() / 3), || request.key(slot));
        }
    }

    /// Counts one object's formulas, once they are compiled.
    pub fn add_compiled(&mut self, operations: usize, key: impl FnOnce() -> Key) {
        self.operations += operations;
        if !self.may_compile() && self.problem.is_none() {
            let cause = format!(
                "this takes the scene's formulas past {WHOSE} limit of {} operations in all; use \
                 fewer objects, or shorter sums",
                grouped(MOST_OPERATIONS)
            );
            self.problem = Some(Problem::new(key(), cause));
        }
    }

    pub fn first_mistake(mut self, specs: &[Spec]) -> Option<Problem> {
        for spec in specs {
            match self.may_compile().then(|| spec.node_count())? {
                Ok(operations) => self.operations += operations,
                Err(mistake) => return Some(mistake.into()),
            }
        }
        None
    }

    pub fn time_for_loops(&self) -> Duration {
        script::TIME_FOR_SCENE.saturating_sub(self.in_loops)
    }

    pub fn may_compile(&self) -> bool {
        self.operations <= MOST_OPERATIONS
    }

    /// Counts the work of an implicit surface, which is done even if it leaves no triangle. One
    /// that `problems` refuses for its size may have taken all that it is allowed.
    pub fn add_marched(
        &mut self,
        request: &Request,
        made: Option<&Geometry>,
        problems: &[Problem],
    ) {
        if request.sources.in_use().implicit().is_none() {
            return;
        }
        let key = request.key(Grid::POINTS);
        let share = made.and_then(|it| Some(it.implicit.as_ref()?.share_of_work(it.mesh())));
        let is_refused = problems.iter().any(|problem| problem.key == key);
        self.marched += if is_refused { 1.0 } else { share.unwrap_or(0.0) };
        if self.marched > MOST_MARCHED && self.problem.is_none() {
            let cause = "this takes the scene past its limit of work for implicit surfaces; use \
                         fewer objects, or fewer points";
            self.problem = Some(Problem::new(key, cause));
        }
    }

    pub fn spend(&mut self, triangles: usize, key: impl FnOnce() -> Key) {
        self.triangles += triangles;
        if self.triangles > MOST_TRIANGLES && self.problem.is_none() {
            let cause = format!(
                "this takes the scene past {WHOSE} limit of {} triangles in all; use fewer \
                 objects, or coarser meshes",
                grouped(MOST_TRIANGLES)
            );
            self.problem = Some(Problem::new(key(), cause));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::document::Document;
    use crate::pipeline::Pipeline;
    use crate::shape::Purpose;

    #[test]
    fn implicit_surfaces_share_one_limit_of_work() {
        let long =
            "shape = 'implicit'\ngrid.points = 512\nformula.f = 'sum(k, 1, 900, sin(k x y))'";
        let objects: String = (0..6).map(|it| format!("[object.a{it}]\n{long}\n")).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("many.toml");
        std::fs::write(&path, format!("version = 1\n{objects}")).unwrap();
        let scene = Arc::new(Document::open(&path).unwrap().scene);
        let problems = Pipeline::default().snapshot(&scene, 0.0, Purpose::Measure).problems;
        assert_eq!(problems.len(), 4, "{problems:?}");
        assert!(problems[3].message.contains("fewer objects"));
    }
}
