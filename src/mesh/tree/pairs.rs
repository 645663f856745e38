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

/// For each lane of one leaf, a bit for each lane of another that it is paired with.
pub struct LanePairs([u32; LEAF]);

impl LanePairs {
    /// Drops the pairs that pass a test. It is tried on all of the first leaf's lanes at once.
    #[inline(always)]
    pub fn remove(&mut self, test: impl Fn([usize; 2]) -> bool) {
        for other in lanes_in(self.others()) {
            for (lane, row) in self.0.iter_mut().enumerate() {
                *row &= !(u32::from(test([lane, other])) << other);
            }
        }
    }

    #[inline(always)]
    fn others(&self) -> u32 {
        self.0.iter().fold(0, |all, row| all | row)
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut([usize; 2])) {
        if self.others() != 0 {
            for (lane, &row) in self.0.iter().enumerate() {
                lanes_in(row).for_each(|other| visit([lane, other]));
            }
        }
    }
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
        let touch = |[a, b]: [usize; 2]| self.nodes[a].bounds.touches(&self.nodes[b].bounds);
        let mut stack = Vec::from_iter((!self.nodes.is_empty() && touch(from)).then_some(from));
        while let Some([a, b]) = stack.pop() {
            if skip([a, b]) {
                continue;
            }
            let is_first_larger = self.nodes[a].count >= self.nodes[b].count;
            let [larger, smaller] =
                std::hint::select_unpredictable(is_first_larger, [a, b], [b, a]);
            let is_too_large = self.nodes[larger].count as usize > size;
            let Some([left, right]) = self.children(larger).filter(|_| is_too_large) else {
                visit([a, b]);
                continue;
            };
            if a == b {
                stack.extend(touch([left, right]).then_some([left, right]));
                stack.extend([[right; 2], [left; 2]]);
                continue;
            }
            // A branch on whether they touch would often be mispredicted.
            let kept = [touch([right, smaller]), touch([left, smaller])].map(usize::from);
            let length = stack.len() + kept[0] + kept[1];
            stack.extend([[[left, right][kept[0]], smaller], [left, smaller]]);
            stack.truncate(length);
        }
    }

    /// Each two items, one from each leaf, whose boxes touch.
    #[inline]
    pub fn lane_pairs(&self, leaves: [usize; 2], boxes: &[LeafBoxes; 2]) -> LanePairs {
        touching(leaves.map(|leaf| &self.nodes[leaf]), boxes)
    }
}

impl BoxTree {
    /// The same, by their slots.
    pub fn slot_pairs(&self, leaves: [usize; 2], mut visit: impl FnMut([usize; 2])) {
        let starts = leaves.map(|leaf| self.nodes[leaf].start as usize);
        let boxes =
            starts.map(|start| LeafBoxes { sides: lanes(&self.sides, start), labels: None });
        self.lane_pairs(leaves, &boxes).for_each(|[a, b]| visit([starts[0] + a, starts[1] + b]));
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

/// Those whose bits are set.
#[inline(always)]
pub(crate) fn lanes_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LEAF)?;
        bits &= bits - 1;
        Some(lane)
    })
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

#[multiversion(targets = "simd")]
fn touching(leaves: [&Node; 2], boxes: &[LeafBoxes; 2]) -> LanePairs {
    let ([first, second], mine, theirs) = (leaves, boxes[0].sides, boxes[1].sides);
    let (low, high) = (first.bounds.low, first.bounds.high);
    let whole = [low.x, low.y, low.z, high.x, high.y, high.z];
    let near = bits(|lane| touched(theirs, whole, lane)) & ((1 << second.count) - 1);
    let mut rows = [0; LEAF];
    for other in lanes_in(near) {
        let sides = std::array::from_fn(|k| theirs[k][other]);
        let mut column = [0; LEAF];
        for (lane, bit) in column.iter_mut().enumerate() {
            *bit = u32::from(touched(mine, sides, lane)) << other;
        }
        if let Some(([x, y, z], labels)) = boxes[0].labels.zip(boxes[1].labels) {
            let (a, b, c) = (labels[0][other], labels[1][other], labels[2][other]);
            let differs = |label: u32| (label != a) & (label != b) & (label != c);
            for (k, bit) in column.iter_mut().enumerate() {
                let all_differ = differs(x[k]) & differs(y[k]) & differs(z[k]);
                *bit = if all_differ { *bit } else { 0 };
            }
        }
        rows.iter_mut().zip(column).for_each(|(row, bit)| *row |= bit);
    }
    for (lane, row) in (0..).zip(&mut rows) {
        let others = if first.start == second.start { (1 << lane) - 1 } else { u32::MAX };
        *row &= if lane < first.count { others } else { 0 };
    }
    LanePairs(rows)
}
