//! A bounding volume hierarchy over numbered items.

use std::hint::select_unpredictable;
use std::ops::Range;

use glam::{DVec3, Vec3};

use super::pairs::{bits, lanes, lanes_in};
use crate::platform::effort;

/// The most items in a leaf: as many as vector instructions compare at once.
pub const LEAF: usize = 16;

/// About the tree's origin. Rounding never changes the order of two numbers, so boxes that touch
/// in `f64` still touch in `f32`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: Vec3::INFINITY, high: Vec3::NEG_INFINITY };

    #[inline(always)]
    fn in_lane([x0, y0, z0, x1, y1, z1]: [&[f32; LEAF]; 6], k: usize) -> Self {
        Self { low: Vec3::new(x0[k], y0[k], z0[k]), high: Vec3::new(x1[k], y1[k], z1[k]) }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub(crate) bounds: Bounds,
    pub(crate) start: u32,
    pub(crate) count: u32,
    /// The first child is the next node, and the second is this many further on. 0 in a leaf.
    pub(crate) second: u32,
}

impl Node {
    /// Its places in [`BoxTree::items`].
    #[inline]
    pub fn slots(&self) -> Range<usize> {
        self.start as usize..(self.start + self.count) as usize
    }
}

/// A tree that keeps the boxes of its nodes, and not those of its items.
pub type Hierarchy = BoxTree<()>;

#[derive(Debug)]
pub struct BoxTree<Sides = [Vec<f32>; 6]> {
    pub(crate) origin: DVec3,
    /// Parents come before their children. Empty when there are no items.
    pub nodes: Vec<Node>,
    /// In the order of the leaves.
    pub items: Vec<u32>,
    /// The items' low X, Y and Z and then their high ones, each with [`LEAF`] spare at its end.
    pub(crate) sides: Sides,
}

impl<Sides> BoxTree<Sides> {
    #[inline]
    pub fn children(&self, node: usize) -> Option<[usize; 2]> {
        let second = self.nodes[node].second as usize;
        (second > 0).then_some([node + 1, node + second])
    }

    pub fn node_bounds(&self, node: usize) -> [DVec3; 2] {
        self.in_world(self.nodes[node].bounds)
    }

    #[inline(always)]
    pub(crate) fn local(&self, [low, high]: [DVec3; 2]) -> Bounds {
        Bounds {
            low: (low - self.origin).as_vec3().min(Vec3::MAX),
            high: (high - self.origin).as_vec3().max(Vec3::MIN),
        }
    }

    /// Roughly how much of a node's area the box of one of its items covers.
    pub fn share_of(&self, node: usize, item: [DVec3; 2]) -> f32 {
        let size = |Bounds { low, high }| (high - low).element_sum();
        (size(self.local(item)) / size(self.nodes[node].bounds)).powi(2)
    }

    /// More than rounding can have moved a corner.
    #[inline(always)]
    pub(crate) fn slack(&self, corner: DVec3) -> DVec3 {
        corner.abs() * 1e-6 + self.origin.abs() * 1e-15 + 1e-44
    }

    #[inline(always)]
    fn in_world(&self, Bounds { low, high }: Bounds) -> [DVec3; 2] {
        let slack = |corner: Vec3| self.slack(corner.as_dvec3());
        [self.origin + low.as_dvec3() - slack(low), self.origin + high.as_dvec3() + slack(high)]
    }
}

impl BoxTree {
    #[inline(always)]
    pub(crate) fn item_bounds(&self, slot: usize) -> Bounds {
        Bounds::in_lane(lanes(&self.sides, slot), 0)
    }

    /// Empties an item's box, and shrinks those above it, so that no search goes there for it.
    pub fn forget(&mut self, slot: usize) {
        let Bounds { low, high } = Bounds::EMPTY;
        let corners = [low.to_array(), high.to_array()];
        for (side, empty) in self.sides.iter_mut().zip(corners.as_flattened()) {
            side[slot] = *empty;
        }
        self.refit(0, slot);
    }

    fn refit(&mut self, node: usize, slot: usize) {
        self.nodes[node].bounds = match self.children(node) {
            Some([first, second]) => {
                let is_in_first = self.nodes[first].slots().contains(&slot);
                self.refit(if is_in_first { first } else { second }, slot);
                self.nodes[first].bounds.union(self.nodes[second].bounds)
            }
            None => self.nodes[node]
                .slots()
                .map(|slot| self.item_bounds(slot))
                .fold(Bounds::EMPTY, Bounds::union),
        };
    }

    /// Whether some item passes `test`. None does in a box that fails `may_hold`.
    pub fn any(&self, may_hold: impl Fn([DVec3; 2]) -> bool, test: impl Fn(u32) -> bool) -> bool {
        let (cost, mut found) = (|is_worth| if is_worth { 0.0 } else { f64::INFINITY }, false);
        let visit = |item| {
            found |= test(item);
            cost(found)
        };
        self.search(|bounds| cost(may_hold(bounds)), visit);
        found
    }

    /// Branch and bound. `least_cost` is no more than the cost of anything in a box, and `visit`
    /// returns the cost that is left to beat. A box of infinite cost is never entered.
    /// `least_cost` is also asked about boxes that are in no leaf, so that it runs on vectors.
    #[inline(always)]
    pub fn search(
        &self,
        least_cost: impl Fn([DVec3; 2]) -> f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        let cost = |bounds| least_cost(self.in_world(bounds));
        let mut limit = f64::INFINITY;
        let mut stack = Vec::with_capacity(32);
        stack.extend(self.nodes.first().map(|root| (0, cost(root.bounds))));
        while let Some((node, least)) = stack.pop() {
            if least >= limit {
                continue;
            }
            if let Some([a, b]) = self.children(node) {
                let (a, b) = ((a, cost(self.nodes[a].bounds)), (b, cost(self.nodes[b].bounds)));
                stack.extend(select_unpredictable(a.1 <= b.1, [b, a], [a, b]));
                continue;
            }
            let (slots, mut costs) = (self.nodes[node].slots(), [0.0; LEAF]);
            let sides = lanes(&self.sides, slots.start);
            for (lane, least) in costs.iter_mut().enumerate() {
                *least = cost(Bounds::in_lane(sides, lane));
            }
            for lane in lanes_in(bits(|lane| costs[lane] < limit) & ((1 << slots.len()) - 1)) {
                if costs[lane] < limit {
                    limit = visit(self.items[slots.start + lane]);
                    effort::spend();
                    if effort::is_spent() {
                        return;
                    }
                }
            }
        }
    }
}
