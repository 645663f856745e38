//! Builds a [`BoxTree`] by sorting its items along a Morton curve (Lauterbach et al., 2009).

use glam::{DVec3, UVec3, Vec3};

use super::boxes::{Bounds, BoxTree, Hierarchy, LEAF, Node};
use crate::mesh::lists::{CHUNK, all_where, table};
use crate::order::Order;
use crate::platform::parallel::*;

/// About the most items that are looked at to lay out the cells.
const SAMPLE: usize = 4096;

/// With more items, each box is worked out twice, since keeping them would take too much memory.
const MOST_KEPT: usize = 1 << 23;

impl Hierarchy {
    /// `items` are in rising order, and `box_of` takes any number up to the last.
    pub fn over(items: Vec<u32>, box_of: impl Fn(u32) -> [DVec3; 2] + Sync) -> Self {
        let origin = typical_corner(&items, &box_of);
        let tree = Self { origin, nodes: Vec::new(), items: Vec::new(), sides: () };
        let count = items.last().map_or(0, |&last| last as usize + 1);
        let find = |item| tree.local(box_of(item));
        let kept = table(if count <= MOST_KEPT { count } else { 0 }, find);
        let local =
            |key: u64| kept.get(key as u32 as usize).copied().unwrap_or_else(|| find(key as u32));
        // A key is a Morton code above an item's number.
        let mut keys = table(items.len(), move |place| u64::from(items[place as usize]));
        let mut nodes = Vec::new();
        if !keys.is_empty() {
            add_subtree(&mut keys, 0, &local, &mut nodes);
        }
        Self { nodes, items: table(keys.len(), |place| keys[place as usize] as u32), ..tree }
    }
}

impl BoxTree {
    /// Over those of the items `0..count` that have a box.
    pub fn new(count: usize, box_of: impl Fn(usize) -> Option<[DVec3; 2]> + Sync) -> Self {
        Self::of_any(count, &box_of)
    }

    /// One copy of the code serves all callers, which keeps the browser's program small.
    fn of_any(count: usize, box_of: &(dyn Fn(usize) -> Option<[DVec3; 2]> + Sync)) -> Self {
        let items = all_where(count, |item| box_of(item).is_some());
        let box_of = |item: u32| box_of(item as usize).unwrap_or_default();
        let tree = Hierarchy::over(items, box_of);
        let mut sides = [(); 6].map(|()| vec![0.0; tree.items.len() + LEAF]);
        let [a, b, c, d, e, f] = sides.each_mut().map(|side| side.par_chunks_mut(CHUNK));
        let columns = a.zip(b).zip(c).zip(d.zip(e).zip(f));
        tree.items.par_chunks(CHUNK).zip(columns).for_each(
            |(items, (((a, b), c), ((d, e), f)))| {
                for (slot, &item) in items.iter().enumerate() {
                    let Bounds { low, high } = tree.local(box_of(item));
                    (a[slot], b[slot], c[slot]) = low.into();
                    (d[slot], e[slot], f[slot]) = high.into();
                }
            },
        );
        Self { origin: tree.origin, nodes: tree.nodes, items: tree.items, sides }
    }
}

/// A median, so that one stray item does not cost the others their digits.
fn typical_corner(items: &[u32], box_of: impl Fn(u32) -> [DVec3; 2]) -> DVec3 {
    let sample = items.iter().step_by(items.len().div_ceil(64).max(1));
    let mut corners: Vec<_> = sample.map(|&item| box_of(item)[0]).collect();
    DVec3::from_array([0, 1, 2].map(|axis| {
        corners.order_by(|a, b| a[axis].total_cmp(&b[axis]));
        corners.get(corners.len() / 2).map_or(0.0, |corner| corner[axis])
    }))
}

fn code(key: u64) -> u32 {
    (key >> 32) as u32
}

fn add_subtree(
    keys: &mut [u64],
    start: usize,
    box_of: &(impl Fn(u64) -> Bounds + Sync),
    nodes: &mut Vec<Node>,
) {
    let (here, count) = (nodes.len(), keys.len());
    let mut node =
        Node { bounds: Bounds::EMPTY, start: start as u32, count: count as u32, second: 0 };
    if count <= LEAF {
        let bounds = keys.iter().map(|&key| box_of(key));
        node.bounds = bounds.fold(Bounds::EMPTY, Bounds::union);
        return nodes.push(node);
    }
    // So it is at the root, and wherever items crowd into one cell.
    if code(keys[0]) == code(keys[count - 1]) {
        sort_along_curve(keys, box_of);
    }
    let middle = match (code(keys[0]) ^ code(keys[count - 1])).checked_ilog2() {
        Some(bit) => keys.partition_point(|&key| code(key) >> bit & 1 == 0),
        None => count / 2,
    };
    let (first, second) = keys.split_at_mut(middle);
    nodes.push(node);
    let second_at = if count > CHUNK {
        let mut later = Vec::new();
        join(
            || add_subtree(first, start, box_of, nodes),
            || add_subtree(second, start + middle, box_of, &mut later),
        );
        nodes.extend_from_slice(&later);
        nodes.len() - later.len()
    } else {
        add_subtree(first, start, box_of, nodes);
        let second_at = nodes.len();
        add_subtree(second, start + middle, box_of, nodes);
        second_at
    };
    nodes[here].second = (second_at - here) as u32;
    nodes[here].bounds = nodes[here + 1].bounds.union(nodes[second_at].bounds);
}

fn sort_along_curve(keys: &mut [u64], box_of: &(impl Fn(u64) -> Bounds + Sync)) {
    let center = |key: u64| {
        let Bounds { low, high } = box_of(key);
        // Shrinking them keeps the distance between any two finite.
        low.max(Vec3::MIN) * 0.125 + high.min(Vec3::MAX) * 0.125
    };
    // Items outside the sample's box go in the cells at its side, and are sorted again there.
    let sample = keys.iter().step_by(keys.len() / SAMPLE + 1).map(|&key| center(key));
    let all = sample.map(|at| Bounds { low: at, high: at }).fold(Bounds::EMPTY, Bounds::union);
    let cells = (1023.0 / (all.high - all.low).max_element()).min(f32::MAX);
    keys.par_chunks_mut(CHUNK).for_each(|keys| {
        for key in keys {
            let code =
                interleave(((center(*key) - all.low) * cells).as_uvec3().min(UVec3::splat(1023)));
            *key = (u64::from(code) << 32) | u64::from(*key as u32);
        }
    });
    sort(keys, 29);
}

/// Splits on the high bits, so that each thread can use the standard library's faster sort.
fn sort(keys: &mut [u64], bit: u32) {
    if keys.len() <= 4 * CHUNK || bit == 0 {
        return keys.sort_unstable();
    }
    let mut low = 0;
    for index in 0..keys.len() {
        let is_low = code(keys[index]) >> bit & 1 == 0;
        keys.swap(index, low);
        low += usize::from(is_low);
    }
    let (first, second) = keys.split_at_mut(low);
    join(|| sort(first, bit - 1), || sort(second, bit - 1));
}

/// Ten bits of each coordinate.
#[inline]
fn interleave(cell: UVec3) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    let spread = steps
        .iter()
        .fold(cell, |bits, &(shift, mask): &(u32, u32)| (bits | (bits << shift)) & mask);
    (spread.x << 2) | (spread.y << 1) | spread.z
}
