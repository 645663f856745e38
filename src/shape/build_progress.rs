//! How much of a mesh the build scrubber has made: first its vertices, then its triangles.

use super::Part;
use crate::keys::{Setting, settings};

settings! {
    pub struct Build {
        /// How much of the mesh has been made: the vertices up to 0.5, and then the triangles. A loop's come in its own order.
        "build.progress" => progress: f64 = 1.0, Setting::share("Progress");
        /// From a flat sheet at 0 to the whole surface at 1.
        "build.roll" => roll: f64 = 1.0, Setting::share("Roll up");
    }
}

/// A mesh's totals, or the part of them that is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub vertices: usize,
    pub triangles: usize,
}

impl Counts {
    /// The part of these totals that is made at a progress from 0 to 1.
    pub fn made_at(self, progress: f64) -> Self {
        let part =
            |total: usize, share: f64| (total as f64 * share.clamp(0.0, 1.0)).round() as usize;
        Self {
            vertices: part(self.vertices, 2.0 * progress),
            triangles: part(self.triangles, 2.0 * progress - 1.0),
        }
    }

    /// The last of these to be made.
    pub fn newest(self) -> Option<Part> {
        let last = |count: usize| (count as u32).checked_sub(1);
        last(self.triangles).map(Part::Triangle).or(last(self.vertices).map(Part::Vertex))
    }

    /// The progress that is this many vertices or triangles on from another.
    pub fn stepped(self, progress: f64, steps: isize) -> f64 {
        let made = self.made_at(progress);
        let count = (made.vertices + made.triangles).saturating_add_signed(steps);
        let share = |count: usize, total: usize| (count as f64 / total.max(1) as f64).min(1.0);
        (share(count, self.vertices) + share(count.saturating_sub(self.vertices), self.triangles))
            / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_adds_one_thing_and_the_vertices_come_first() {
        let totals = Counts { vertices: 9, triangles: 8 };
        let mut progress = 0.0;
        for count in 1..=17usize {
            progress = totals.stepped(progress, 1);
            let made = Counts { vertices: count.min(9), triangles: count.saturating_sub(9) };
            assert_eq!(totals.made_at(progress), made);
        }
        assert_eq!(totals.stepped(progress, 1), 1.0);
    }
}
