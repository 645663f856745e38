//! The build scrubber's steps. For a loop they come in the order of its own pushes.

use crate::shape::build_progress::Counts;
use crate::shape::{Geometry, Part};

impl Geometry {
    /// What is made at a progress from 0 to 1, and the last of that.
    pub fn made_at(&self, progress: f64) -> (Counts, Option<Part>) {
        let totals = self.counts();
        let Some(step_of) = self.steps_of_triangles() else {
            let made = totals.made_at(progress);
            return (made, made.newest());
        };
        let steps = self.step_at(progress);
        // A binary search for how many triangles come no later.
        let (mut triangles, mut most) = (0, totals.triangles);
        while triangles < most {
            let middle = triangles.midpoint(most);
            if step_of(middle) <= steps { triangles = middle + 1 } else { most = middle }
        }
        let made = Counts { vertices: steps - triangles, triangles };
        let is_triangle = triangles > 0 && step_of(triangles - 1) == steps;
        (made, if is_triangle { made } else { Counts { triangles: 0, ..made } }.newest())
    }

    /// The progress that is this many vertices or triangles on from another.
    pub fn stepped(&self, progress: f64, steps: isize) -> f64 {
        if self.steps_of_triangles().is_none() {
            return self.counts().stepped(progress, steps);
        }
        let step = self.step_at(progress).saturating_add_signed(steps);
        (step as f64 / self.step_count()).min(1.0)
    }

    fn step_count(&self) -> f64 {
        (self.counts().vertices + self.counts().triangles) as f64
    }

    fn step_at(&self, progress: f64) -> usize {
        (self.step_count() * progress.clamp(0.0, 1.0)).round() as usize
    }

    /// Gives the step that makes a triangle, counted from 1, where the mesh is still a loop's own.
    fn steps_of_triangles(&self) -> Option<impl Fn(usize) -> usize> {
        let source = self.unedited();
        let recipe = source.script.as_ref().filter(|_| source.counts() == self.counts())?;
        Some(|triangle: usize| {
            recipe.vertices_before[source.triangles().face(triangle)] as usize + triangle + 1
        })
    }
}
