//! Builds a [`BoxTree`] by sorting its items along a Morton curve (Lauterbach et al., 2009).

use glam::{DVec3, UVec3, Vec3};
use rayon::prelude::*;

use super::boxes::{Bounds, BoxTree, LEAF, Node};
use crate::mesh::lists::CHUNK;

impl BoxTree {
    /// Over those of the items `0..count` that have a box.
    pub fn new(count: usize, box_of: impl Fn(usize) -> Option<[DVec3; 2]> + Sync) -> Self {
        let origin = typical_corner(count, &box_of);
        let local = |item| {
            box_of(item).map_or(Bounds::EMPTY, |[low, high]| Bounds {
                low: (low - origin).as_vec3().min(Vec3::MAX),
                high: (high - origin).as_vec3().max(Vec3::MIN),
            })
        };
        let boxes: Vec<_> = (0..count).into_par_iter().with_min_len(CHUNK).map(local).collect();
        // A key is a Morton code above an item's number.
        let mut keys = Vec::with_capacity(count);
        keys.extend((0..count as u64).filter(|&item| boxes[item as usize].low.x < f32::INFINITY));
        let mut nodes = Vec::new();
        if !keys.is_empty() {
            add_subtree(&mut keys, 0, &boxes, &mut nodes);
        }
        let items: Vec<_> = keys.into_iter().map(|key| key as u32).collect();
        let mut sides = [(); 6].map(|()| vec![0.0; items.len() + LEAF]);
        let pieces = sides.each_mut().map(|side| side.par_chunks_mut(CHUNK));
        let [a, b, c, d, e, f] = pieces;
        (items.par_chunks(CHUNK), a, b, c, d, e, f).into_par_iter().for_each(
            |(items, a, b, c, d, e, f)| {
                for (slot, &item) in items.iter().enumerate() {
                    let Bounds { low, high } = boxes[item as usize];
                    (a[slot], b[slot], c[slot]) = low.into();
                    (d[slot], e[slot], f[slot]) = high.into();
                }
            },
        );
        Self { origin, nodes, items, sides }
    }
}

/// A median, so that one stray item does not cost the others their digits.
fn typical_corner(count: usize, box_of: impl Fn(usize) -> Option<[DVec3; 2]>) -> DVec3 {
    let step = count.div_ceil(64).max(1);
    let runs = (0..count).step_by(step).map(|start| start..count.min(start + step));
    let mut sample: Vec<_> = runs.filter_map(|mut run| run.find_map(&box_of)).collect();
    DVec3::from_array([0, 1, 2].map(|axis| {
        sample.sort_by(|a, b| a[0][axis].total_cmp(&b[0][axis]));
        sample.get(sample.len() / 2).map_or(0.0, |[low, _]| low[axis])
    }))
}

fn code(key: u64) -> u32 {
    (key >> 32) as u32
}

fn add_subtree(keys: &mut [u64], start: usize, boxes: &[Bounds], nodes: &mut Vec<Node>) {
    let (here, count) = (nodes.len(), keys.len());
    let mut node =
        Node { bounds: Bounds::EMPTY, start: start as u32, count: count as u32, second: 0 };
    if count <= LEAF {
        let bounds = keys.iter().map(|&key| boxes[key as u32 as usize]);
        node.bounds = bounds.fold(Bounds::EMPTY, Bounds::union);
        return nodes.push(node);
    }
    // So it is at the root, and wherever items crowd into one cell.
    if code(keys[0]) == code(keys[count - 1]) {
        sort_along_curve(keys, boxes);
    }
    let middle = match (code(keys[0]) ^ code(keys[count - 1])).checked_ilog2() {
        Some(bit) => keys.partition_point(|&key| code(key) >> bit & 1 == 0),
        None => count / 2,
    };
    let (first, second) = keys.split_at_mut(middle);
    nodes.push(node);
    let second_at = if count > CHUNK {
        let mut later = Vec::new();
        rayon::join(
            || add_subtree(first, start, boxes, nodes),
            || add_subtree(second, start + middle, boxes, &mut later),
        );
        nodes.extend_from_slice(&later);
        nodes.len() - later.len()
    } else {
        add_subtree(first, start, boxes, nodes);
        let second_at = nodes.len();
        add_subtree(second, start + middle, boxes, nodes);
        second_at
    };
    nodes[here].second = (second_at - here) as u32;
    nodes[here].bounds = nodes[here + 1].bounds.union(nodes[second_at].bounds);
}

fn sort_along_curve(keys: &mut [u64], boxes: &[Bounds]) {
    let center = |key: u64| {
        let Bounds { low, high } = boxes[key as u32 as usize];
        // Shrinking them keeps the distance between any two finite.
        low.max(Vec3::MIN) * 0.125 + high.min(Vec3::MAX) * 0.125
    };
    let around = |keys: &[u64]| {
        let centers = keys.iter().map(|&key| center(key));
        centers.map(|at| Bounds { low: at, high: at }).fold(Bounds::EMPTY, Bounds::union)
    };
    let all = keys.par_chunks(CHUNK).map(around).reduce(|| Bounds::EMPTY, Bounds::union);
    let cells = (1023.0 / (all.high - all.low).max_element()).min(f32::MAX);
    keys.par_chunks_mut(CHUNK).for_each(|keys| {
        for key in keys {
            let code = interleave(((center(*key) - all.low) * cells).as_uvec3());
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
    rayon::join(|| sort(first, bit - 1), || sort(second, bit - 1));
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
