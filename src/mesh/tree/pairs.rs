//! Finds the pairs of a tree's items whose boxes touch.

use multiversion::multiversion;

use super::boxes::{BoxTree, LEAF, Node};

/// The items of a leaf, one in each lane.
#[derive(Clone, Copy)]
pub struct LeafBoxes<'a> {
    /// Their low X, Y and Z, and then their high ones.
    pub sides: [&'a [f32; LEAF]; 6],
    /// Two items that have a label in common are no pair.
    pub labels: Option<&'a [[u32; LEAF]; 3]>,
}

impl<Sides> BoxTree<Sides> {
    /// Visits the pairs of nodes under `from`, a node with itself included, whose boxes touch and
    /// that hold at most `size` items each. `skip` rules out a pair and all under it.
    pub fn node_pairs(
        &self,
        from: [usize; 2],
        size: usize,
        skip: impl Fn([usize; 2]) -> bool,
        mut visit: impl FnMut([usize; 2]),
    ) {
        let mut stack = Vec::from_iter((!self.nodes.is_empty()).then_some(from));
        while let Some([a, b]) = stack.pop() {
            let (first, second) = (&self.nodes[a], &self.nodes[b]);
            if !first.bounds.touches(&second.bounds) || skip([a, b]) {
                continue;
            }
            let [larger, smaller] = if first.count >= second.count { [a, b] } else { [b, a] };
            match self.children(larger).filter(|_| self.nodes[larger].count as usize > size) {
                None => visit([a, b]),
                Some([left, right]) if a == b => {
                    stack.extend([[left, right], [right; 2], [left; 2]])
                }
                Some([left, right]) => stack.extend([[right, smaller], [left, smaller]]),
            }
        }
    }

    /// Visits the lanes of each two items, one from each leaf, whose boxes touch.
    #[inline]
    pub fn lane_pairs(
        &self,
        leaves: [usize; 2],
        boxes: &[LeafBoxes; 2],
        mut visit: impl FnMut([usize; 2]),
    ) {
        let mut rows = [0; LEAF];
        let mut lanes = touching(leaves.map(|leaf| &self.nodes[leaf]), boxes, &mut rows);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LEAF;
            lanes &= lanes - 1;
            let mut row = rows[lane];
            while row != 0 {
                visit([lane, row.trailing_zeros() as usize % LEAF]);
                row &= row - 1;
            }
        }
    }
}

impl BoxTree {
    /// The same, by their slots.
    pub fn slot_pairs(&self, leaves: [usize; 2], mut visit: impl FnMut([usize; 2])) {
        let starts = leaves.map(|leaf| self.nodes[leaf].start as usize);
        let boxes =
            starts.map(|start| LeafBoxes { sides: lanes(&self.sides, start), labels: None });
        self.lane_pairs(leaves, &boxes, |[a, b]| visit([starts[0] + a, starts[1] + b]));
    }
}

#[inline(always)]
pub(crate) fn lanes<T, const N: usize>(columns: &[Vec<T>; N], start: usize) -> [&[T; LEAF]; N] {
    std::array::from_fn(|k| columns[k][start..].first_chunk().expect("columns are padded"))
}

#[inline(always)]
pub(crate) fn bits(test: impl Fn(usize) -> bool) -> u32 {
    let mut bits = 0;
    for lane in 0..LEAF {
        bits |= u32::from(test(lane)) << lane;
    }
    bits
}

#[inline(always)]
fn touched(sides: [&[f32; LEAF]; 6], [x0, y0, z0, x1, y1, z1]: [f32; 6], lane: usize) -> bool {
    (sides[0][lane] <= x1)
        & (sides[1][lane] <= y1)
        & (sides[2][lane] <= z1)
        & (sides[3][lane] >= x0)
        & (sides[4][lane] >= y0)
        & (sides[5][lane] >= z0)
}

/// For each item of the first leaf, sets a bit for each item of the second. It gives a bit for
/// each row that has any.
#[multiversion(targets = "simd")]
fn touching(leaves: [&Node; 2], boxes: &[LeafBoxes; 2], rows: &mut [u32; LEAF]) -> u32 {
    let ([first, second], mine, theirs) = (leaves, boxes[0].sides, boxes[1].sides);
    let labels = boxes[0].labels.zip(boxes[1].labels);
    let (low, high) = (second.bounds.low, second.bounds.high);
    let whole = [low.x, low.y, low.z, high.x, high.y, high.z];
    let mut near = bits(|lane| touched(mine, whole, lane)) & ((1 << first.count) - 1);
    let mut filled = 0;
    while near != 0 {
        let item = near.trailing_zeros() as usize % LEAF;
        near &= near - 1;
        let sides = std::array::from_fn(|k| mine[k][item]);
        let mut row = bits(|lane| touched(theirs, sides, lane));
        if let Some((mine, theirs)) = labels {
            let (a, b, c) = (mine[0][item], mine[1][item], mine[2][item]);
            let differs = |label: u32| (label != a) & (label != b) & (label != c);
            row &= bits(|k| differs(theirs[0][k]) & differs(theirs[1][k]) & differs(theirs[2][k]));
        }
        let others = if first.start == second.start { item as u32 } else { second.count };
        rows[item] = row & ((1 << others) - 1);
        filled |= u32::from(rows[item] != 0) << item;
    }
    filled
}
