//! Finds the items of a tree whose boxes a segment passes through.

use glam::DVec3;
use multiversion::multiversion;

use super::boxes::BoxTree;
use super::pairs::{bits, lanes, lanes_in};
use crate::platform::effort;

/// A segment about the tree's origin. Its start is moved so that every box seems a little larger.
struct Slabs {
    for_low_sides: DVec3,
    for_high_sides: DVec3,
    inverse_direction: DVec3,
}

impl Slabs {
    #[inline(always)]
    fn cross(&self, low: DVec3, high: DVec3) -> bool {
        let a = (low - self.for_low_sides) * self.inverse_direction;
        let b = (high - self.for_high_sides) * self.inverse_direction;
        let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
        (enter <= leave) & (enter <= 1.0) & (leave >= 0.0)
    }
}

impl BoxTree {
    /// Also visits some that it misses by about a millionth of the tree's size.
    pub fn along_segment(&self, [from, to]: [DVec3; 2], mut visit: impl FnMut(u32)) {
        let Some(root) = self.nodes.first() else { return };
        let reach = root.bounds.low.abs().max(root.bounds.high.abs()).as_dvec3();
        let (start, slack) = (from - self.origin, self.slack(reach));
        let slabs = Slabs {
            for_low_sides: start + slack,
            for_high_sides: start - slack,
            inverse_direction: (to - from).recip().clamp(DVec3::MIN, DVec3::MAX),
        };
        let mut stack = Vec::with_capacity(32);
        stack.push(0);
        while let Some(node) = stack.pop().filter(|_| !effort::is_spent()) {
            let Some(children) = self.children(node) else {
                effort::spend();
                for lane in lanes_in(crossed_in_leaf(self, node, &slabs)) {
                    visit(self.items[self.nodes[node].start as usize + lane]);
                }
                continue;
            };
            for child in children {
                let bounds = &self.nodes[child].bounds;
                if slabs.cross(bounds.low.as_dvec3(), bounds.high.as_dvec3()) {
                    stack.push(child);
                }
            }
        }
    }
}

/// A bit for each item.
#[multiversion(targets = "simd")]
fn crossed_in_leaf(tree: &BoxTree, leaf: usize, slabs: &Slabs) -> u32 {
    let leaf = &tree.nodes[leaf];
    let [x0, y0, z0, x1, y1, z1] = lanes(&tree.sides, leaf.start as usize);
    let crossed = bits(|k| {
        let low = DVec3::new(x0[k].into(), y0[k].into(), z0[k].into());
        slabs.cross(low, DVec3::new(x1[k].into(), y1[k].into(), z1[k].into()))
    });
    crossed & ((1 << leaf.count) - 1)
}
