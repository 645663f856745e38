//! The points that all the triangles under a node of a box tree have in common.

use crate::mesh::NO_INDEX;
use crate::mesh::lists::table;
use crate::mesh::tree::BoxTree;

const NONE: [u32; 3] = [NO_INDEX; 3];

/// By node, with [`NO_INDEX`] in the places of the other points.
pub struct SharedVertices(Vec<[u32; 3]>);

impl SharedVertices {
    pub fn new<Sides: Sync>(
        tree: &BoxTree<Sides>,
        points_of_slot: impl Fn(usize) -> [u32; 3] + Sync,
    ) -> Self {
        let in_leaf = |node: usize| {
            tree.children(node).is_none().then_some(())?;
            let mut triangles = tree.nodes[node].slots().map(&points_of_slot);
            triangles.next().and_then(|first| triangles.try_fold(first, common))
        };
        let mut shared = table(tree.nodes.len(), |node| in_leaf(node as usize).unwrap_or(NONE));
        for node in (0..shared.len()).rev() {
            if let Some([first, second]) = tree.children(node).filter(|it| shared[it[0]] != NONE) {
                shared[node] = common(shared[first], shared[second]).unwrap_or(NONE);
            }
        }
        Self(shared)
    }

    /// Some point is in every triangle of both nodes.
    #[inline]
    pub fn are_shared(&self, [a, b]: [usize; 2]) -> bool {
        self.0[a] != NONE && common(self.0[a], self.0[b]).is_some()
    }
}

#[inline]
fn common(a: [u32; 3], b: [u32; 3]) -> Option<[u32; 3]> {
    let kept = |point| if b.contains(&point) { point } else { NO_INDEX };
    Some([kept(a[0]), kept(a[1]), kept(a[2])]).filter(|&points| points != NONE)
}
