//! Finds the pairs of triangles that make a triangulation invalid.
//!
//! Triangles with a point in common are compared around that point, where one test usually clears
//! them all. The rest are found through a box tree, which can then skip whole fans.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::DVec3;
use rayon::prelude::*;

use super::predicates::{is_bad_pair, turn};
use super::triangle_tree::TriangleTree;
use crate::mesh::geometry::Geometry;
use crate::mesh::polygon::without_axis;
use crate::mesh::stars::{SMALL_STAR, Stars, Wedge, is_small_closed_fan};
use crate::mesh::tree::{BoxTree, LEAF};
use crate::mesh::triangles::CHUNK;
use crate::mesh::{Analysis, NO_INDEX};

/// The search stops here.
pub const MOST_BAD_PAIRS: usize = 1_000_000;

/// Triangles that meet in anything but nothing, a common corner or a common side: the lower of
/// each pair first, and sorted. Those with no area are skipped.
pub fn bad_pairs(analysis: &Analysis) -> Vec<[u32; 2]> {
    first_bad_pairs(analysis, MOST_BAD_PAIRS)
}

pub(super) fn first_bad_pairs(analysis: &Analysis, limit: usize) -> Vec<[u32; 2]> {
    let geometry = analysis.geometry();
    let with_area = |triangle| {
        let points = geometry.points(triangle);
        if geometry.spanned_by(points).has_area() { points } else { [NO_INDEX; 3] }
    };
    let all = (0..geometry.triangles.len()).into_par_iter().with_min_len(CHUNK);
    let search = Search {
        geometry,
        triangles: all.map(with_area).collect(),
        limit,
        found: AtomicUsize::new(0),
    };
    let stars = Stars::new(search.triangles.as_slice(), analysis.mesh.positions.len());
    let mut parts = stars.fold(|pairs, point, star| search.around(point, star, pairs));
    let tree = (!search.is_full()).then(|| TriangleTree::new(&geometry, &search.triangles));
    if let Some(tree) = &tree {
        parts.par_extend(tree.tasks.par_iter().map(|&task| search.under(tree, task)));
    }
    if search.is_full() {
        // Which pairs were found first depended on the threads, so one thread finds them again.
        search.found.store(0, Relaxed);
        parts = vec![Vec::new()];
        stars.for_each(|point, star| search.around(point, star, &mut parts[0]));
        if let Some(tree) = &tree {
            parts.extend(tree.tasks.iter().map(|&task| search.under(tree, task)));
        }
    }
    let mut pairs = parts.concat();
    pairs.par_sort_unstable();
    pairs
}

struct Search<'a> {
    geometry: Geometry<'a>,
    /// Each triangle's points, or [`NO_INDEX`] if it has no area.
    triangles: Vec<[u32; 3]>,
    limit: usize,
    found: AtomicUsize,
}

impl Search<'_> {
    #[inline]
    fn is_full(&self) -> bool {
        self.found.load(Relaxed) >= self.limit
    }

    #[inline]
    fn try_pair(&self, [a, b]: [u32; 2], points: [[u32; 3]; 2], pairs: &mut Vec<[u32; 2]>) {
        let first = self.geometry.spanned_by(points[0]);
        let second = self.geometry.spanned_by(points[1]);
        if is_bad_pair(&first, &second) && self.found.fetch_add(1, Relaxed) < self.limit {
            pairs.push([a.min(b), a.max(b)]);
        }
    }

    /// The pairs whose lowest common point is this one.
    fn around(&self, point: u32, star: &[Wedge], pairs: &mut Vec<[u32; 2]>) {
        if self.is_full() || self.lies_open(point, star) {
            return;
        }
        let mut try_wedges = |a: Wedge, b: Wedge| {
            let is_lower_and_common = |end| end < point && (end == b.next || end == b.previous);
            if !is_lower_and_common(a.next) && !is_lower_and_common(a.previous) {
                let points = [a, b].map(|wedge| [point, wedge.next, wedge.previous]);
                self.try_pair([a.face, b.face], points, pairs);
            }
        };
        if star.len() <= SMALL_STAR {
            for (index, &wedge) in star.iter().enumerate() {
                star[..index].iter().for_each(|&other| try_wedges(other, wedge));
            }
            return;
        }
        // Seen from their point, triangles are arcs on a sphere, and these have small boxes.
        let arcs = BoxTree::new(star.len(), |wedge| Some(self.arc_bounds(point, star[wedge])));
        arcs.node_pairs(
            [0, 0],
            LEAF,
            |_| self.is_full(),
            |leaves| {
                arcs.slot_pairs(leaves, None, |slots| {
                    let [a, b] = slots.map(|slot| star[arcs.items[slot] as usize]);
                    try_wedges(a, b);
                });
            },
        );
    }

    /// Seen along an axis, the triangles all turn one way and go around the point once.
    #[inline]
    fn lies_open(&self, point: u32, star: &[Wedge]) -> bool {
        if !is_small_closed_fan(star) {
            return false;
        }
        let normal = self.geometry.spanned_by([point, star[0].next, star[0].previous]).cross();
        let axis = normal.abs().max_position();
        let seen = |point| without_axis(self.geometry.position(point), axis);
        let (center, mut turns, mut laps) = (seen(point), 0, 0);
        for wedge in star {
            let (from, to) = (seen(wedge.next), seen(wedge.previous));
            turns += turn(from, to, center);
            laps += u32::from((from.y < center.y) & (to.y >= center.y));
        }
        usize::from(turns.unsigned_abs()) == star.len() && laps == 1
    }

    fn arc_bounds(&self, point: u32, wedge: Wedge) -> [DVec3; 2] {
        let center = self.geometry.position(point);
        let toward = |end| (self.geometry.position(end) - center).normalize();
        let (from, to) = (toward(wedge.next), toward(wedge.previous));
        let bulge = from.distance_squared(to) / 4.0 + 1e-12;
        [from.min(to) - bulge, from.max(to) + bulge]
    }

    /// The pairs with no point in common.
    fn under(&self, tree: &TriangleTree, task: [usize; 2]) -> Vec<[u32; 2]> {
        let mut pairs = Vec::new();
        let skip = |nodes| tree.can_skip(nodes) || self.is_full();
        tree.boxes.node_pairs(task, LEAF, skip, |leaves| {
            tree.boxes.slot_pairs(leaves, Some(&tree.corners), |[a, b]| {
                let triangles = [tree.boxes.items[a], tree.boxes.items[b]];
                self.try_pair(triangles, [tree.points(a), tree.points(b)], &mut pairs);
            });
        });
        pairs
    }
}
