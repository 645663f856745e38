//! Finds the pairs of triangles that make a triangulation invalid.
//!
//! Triangles with a point in common are compared around that point, where one test usually clears
//! them all. The rest are found through a box tree, which can then skip whole fans.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::large_rings::near_wedges;
use super::leaf_cache::LeafCache;
use super::predicates::{is_bad_pair, turn};
use super::prisms::drop_parted;
use super::triangle_tree::TriangleTree;
use crate::mesh::Analysis;
use crate::mesh::lists::{all_where, table};
use crate::mesh::one_ring::{
    OneRings, Rings, SMALL_RING, Wedge, is_small_closed_fan, triangle_wedges,
};
use crate::mesh::polygon::without_axis;
use crate::mesh::tree::LEAF;
use crate::mesh::welded_triangles::WeldedTriangles;
use crate::platform::parallel::*;
use crate::platform::{effort, is_overdue};

/// The search stops here.
pub const MOST_BAD_PAIRS: usize = 1_000_000;

/// Triangles that meet in anything but nothing, a common corner or a common side: the lower of
/// each pair first, and sorted. Those with no area are skipped.
pub fn bad_pairs(analysis: &Analysis) -> Vec<[u32; 2]> {
    first_bad_pairs(analysis, MOST_BAD_PAIRS)
}

pub(super) fn first_bad_pairs(analysis: &Analysis, limit: usize) -> Vec<[u32; 2]> {
    bad_pairs_among(analysis.geometry(), analysis.mesh.positions.len(), limit)
}

pub(super) fn bad_pairs_among(
    geometry: WeldedTriangles,
    vertices: usize,
    limit: usize,
) -> Vec<[u32; 2]> {
    let has_area = table(geometry.triangles.len(), |it| geometry.triangle(it as usize).has_area());
    let search = Search { geometry, has_area };
    let rings = OneRings::new(&search, vertices);
    let mut pairs = first_found(rings.parts(), limit, |buffers, part, found| {
        rings.visit_part(part, buffers, |point, ring| search.around(point, ring, found));
    });
    if pairs.len() < limit {
        let tree = TriangleTree::new(geometry, all_where(search.count(), |it| search.has_area[it]));
        pairs.extend(first_found(tree.tasks.len(), limit - pairs.len(), |cache, task, found| {
            search.under(&tree, tree.tasks[task], cache, found);
        }));
    }
    pairs.par_sort_unstable();
    pairs
}

/// What one task has found.
struct Found {
    pairs: RefCell<Vec<[u32; 2]>>,
    room: usize,
}

impl Found {
    #[inline]
    fn is_full(&self) -> bool {
        self.pairs.borrow().len() >= self.room || is_overdue() || effort::is_spent()
    }
}

/// The pairs that one thread would find first. Tasks start in order, each with the room that the
/// finished ones have left, so none stops before it has all of its own that count.
fn first_found<Buffers: Default>(
    tasks: usize,
    limit: usize,
    search: impl Fn(&mut Buffers, usize, &Found) + Sync,
) -> Vec<[u32; 2]> {
    let total = AtomicUsize::new(0);
    let rooms = (0..tasks).map(|task| (task, limit.saturating_sub(total.load(Relaxed))));
    let run = |buffers: &mut Buffers, (task, room)| {
        let found = Found { pairs: RefCell::default(), room };
        search(buffers, task, &found);
        total.fetch_add(found.pairs.borrow().len(), Relaxed);
        (task, found.pairs.into_inner())
    };
    let started = rooms.take_while(|&(_, room)| room > 0).par_bridge();
    let mut parts: Vec<_> = started.map_init(Buffers::default, run).collect();
    parts.sort_unstable_by_key(|&(task, _)| task);
    parts.into_iter().flat_map(|(_, pairs)| pairs).take(limit).collect()
}

struct Search<'a> {
    geometry: WeldedTriangles<'a>,
    /// By triangle.
    has_area: Vec<bool>,
}

impl Rings for Search<'_> {
    fn count(&self) -> usize {
        self.has_area.len()
    }

    #[inline]
    fn wedges(&self, faces: Range<usize>, mut emit: impl FnMut(u32, Wedge)) {
        for face in faces.filter(|&face| self.has_area[face]) {
            triangle_wedges(self.geometry.points(face), face, &mut emit);
        }
    }
}

impl Search<'_> {
    #[inline]
    fn try_pair(&self, [a, b]: [u32; 2], points: [[u32; 3]; 2], found: &Found) {
        effort::spend();
        let first = self.geometry.spanned_by(points[0]);
        let second = self.geometry.spanned_by(points[1]);
        if is_bad_pair(&first, &second) {
            found.pairs.borrow_mut().push([a.min(b), a.max(b)]);
        }
    }

    /// The pairs whose lowest common point is this one.
    fn around(&self, point: u32, ring: &[Wedge], found: &Found) {
        if found.is_full() || self.lies_open(point, ring) {
            return;
        }
        let try_wedges = |a: Wedge, b: Wedge| {
            let is_lower_and_common = |end| end < point && b.ends_at(end);
            if !is_lower_and_common(a.next) && !is_lower_and_common(a.previous) {
                let points = [[point, a.next, a.previous], [point, b.next, b.previous]];
                self.try_pair([a.face, b.face], points, found);
            }
        };
        if ring.len() > SMALL_RING {
            return near_wedges(&self.geometry, point, ring, || found.is_full(), try_wedges);
        }
        for (index, &wedge) in ring.iter().enumerate() {
            ring[..index].iter().for_each(|&other| try_wedges(other, wedge));
        }
    }

    /// Seen along an axis, the triangles all turn one way and go around the point once.
    #[inline]
    fn lies_open(&self, point: u32, ring: &[Wedge]) -> bool {
        if !is_small_closed_fan(ring) {
            return false;
        }
        let normal = self.geometry.spanned_by([point, ring[0].next, ring[0].previous]).cross();
        let axis = normal.abs().max_position();
        let seen = |point| without_axis(self.geometry.position(point), axis);
        let (center, mut turns, mut laps) = (seen(point), 0, 0);
        for wedge in ring {
            let (from, to) = (seen(wedge.next), seen(wedge.previous));
            turns += turn(from, to, center);
            laps += u32::from((from.y < center.y) & (to.y >= center.y));
        }
        usize::from(turns.unsigned_abs()) == ring.len() && laps == 1
    }

    /// The pairs with no point in common.
    fn under(&self, tree: &TriangleTree, task: [usize; 2], cache: &mut LeafCache, found: &Found) {
        let skip = |nodes| tree.can_skip(nodes) || found.is_full();
        tree.boxes.node_pairs(task, LEAF, skip, |nodes| {
            let [first, second] = cache.get(tree, nodes);
            let items = nodes.map(|node| &tree.boxes.items[tree.boxes.nodes[node].slots()]);
            effort::spend();
            let mut pairs = tree.boxes.lane_pairs(nodes, &[first.boxes(), second.boxes()]);
            drop_parted(&mut pairs, [&first.prisms, &second.prisms], tree.reach(nodes));
            pairs.for_each(|[a, b]| {
                self.try_pair(
                    [items[0][a], items[1][b]],
                    [first.points(a), second.points(b)],
                    found,
                );
            });
        });
    }
}
