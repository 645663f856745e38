//! The boxes, points and prisms of the triangles in the leaves that a search has lately been in. Keeping
//! them for every leaf would take more memory than the mesh does.

use multiversion::multiversion;

use super::prisms::Prisms;
use super::triangle_tree::TriangleTree;
use crate::mesh::tree::{LEAF, LeafBoxes};

/// Few enough to stay in a core's own cache. It is odd, as leaves are mostly two nodes apart.
const MOST_LEAVES: usize = 255;

#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Leaf {
    sides: [[f32; LEAF]; 6],
    /// The triangles' first, second and third points.
    corners: [[u32; LEAF]; 3],
    pub prisms: Prisms,
}

impl Leaf {
    #[inline]
    pub fn boxes(&self) -> LeafBoxes<'_> {
        LeafBoxes { sides: self.sides.each_ref(), labels: Some(&self.corners) }
    }

    #[inline]
    pub fn points(&self, lane: usize) -> [u32; 3] {
        [self.corners[0][lane], self.corners[1][lane], self.corners[2][lane]]
    }

    #[inline(always)]
    fn set_points(&mut self, lane: usize, points: [u32; 3]) {
        [self.corners[0][lane], self.corners[1][lane], self.corners[2][lane]] = points;
    }

    #[inline(always)]
    fn fit_box(&mut self, lane: usize) {
        let ([a, b, c], sides) = (&self.prisms.corners, &mut self.sides);
        let (a, b, c) = (a.get(lane), b.get(lane), c.get(lane));
        (sides[0][lane], sides[1][lane], sides[2][lane]) = a.min(b).min(c).into();
        (sides[3][lane], sides[4][lane], sides[5][lane]) = a.max(b).max(c).into();
    }
}

/// One thread's, for one tree.
#[derive(Default)]
pub struct LeafCache {
    nodes: Vec<usize>,
    leaves: Vec<Leaf>,
}

impl LeafCache {
    #[inline]
    pub fn get(&mut self, tree: &TriangleTree, [a, b]: [usize; 2]) -> [&Leaf; 2] {
        if self.nodes.is_empty() {
            let count = tree.boxes.nodes.len().min(MOST_LEAVES + 1);
            (self.nodes, self.leaves) = (vec![usize::MAX; count], vec![Leaf::default(); count]);
        }
        // The last place is for a leaf whose own is taken by the other of the two.
        let (first, second) = (a % MOST_LEAVES, b % MOST_LEAVES);
        let second = if first == second && a != b { MOST_LEAVES } else { second };
        for (place, node) in [(first, a), (second, b)] {
            if std::mem::replace(&mut self.nodes[place], node) != node {
                load(tree, node, &mut self.leaves[place]);
            }
        }
        [&self.leaves[first], &self.leaves[second]]
    }
}

/// Each step is done for all lanes before the next, so that many loads are in flight.
#[multiversion(targets = "simd")]
fn load(tree: &TriangleTree, node: usize, leaf: &mut Leaf) {
    let (slots, origin) = (tree.boxes.nodes[node].slots(), tree.boxes.origin);
    for (lane, slot) in (0..LEAF).zip(slots.clone()) {
        leaf.set_points(lane, tree.points(slot));
    }
    for lane in 0..slots.len().min(LEAF) {
        let triangle = tree.geometry.spanned_by(leaf.points(lane));
        for (corner, position) in leaf.prisms.corners.iter_mut().zip(triangle.0) {
            corner.set(lane, (position - origin).as_vec3());
        }
    }
    for lane in 0..LEAF {
        leaf.fit_box(lane);
    }
    leaf.prisms.raise_walls();
}
