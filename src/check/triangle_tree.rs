//! A box tree that knows which of its nodes need not be compared.

use super::oriented_box::TiltedBox;
use super::shared_vertices::SharedVertices;
use crate::mesh::lists::{CHUNK, table};
use crate::mesh::tree::Hierarchy;
use crate::mesh::welded_triangles::WeldedTriangles;
use crate::platform::parallel::*;

/// On an even surface, about two triangles' boxes cover each spot. Past this many, a node
/// is crowded.
const CROWDED: f32 = 8.0;

/// No more triangles than this cannot slow a search, unless they are part of a larger crowd.
const FEW: usize = 64;

pub struct TriangleTree<'a> {
    pub geometry: WeldedTriangles<'a>,
    pub boxes: Hierarchy,
    shared: SharedVertices,
    /// For each crowded node that is large, or part of a larger crowd.
    oriented_boxes: Vec<Option<Box<TiltedBox>>>,
    /// Pairs of nodes that between them cover the search.
    pub tasks: Vec<[usize; 2]>,
}

impl<'a> TriangleTree<'a> {
    /// Over some of the triangles.
    pub fn new(geometry: WeldedTriangles<'a>, triangles: Vec<u32>) -> Self {
        let boxes = Hierarchy::over(triangles, |it| geometry.triangle(it as usize).bounds());
        let shared =
            SharedVertices::new(&boxes, |slot| geometry.points(boxes.items[slot] as usize));
        let mut tree =
            Self { geometry, boxes, shared, oriented_boxes: Vec::new(), tasks: Vec::new() };
        let mut oriented_boxes = table(tree.boxes.nodes.len(), |_| None);
        tree.orient(0, false, &mut oriented_boxes);
        tree.oriented_boxes = oriented_boxes;
        let (size, mut tasks) = (tree.boxes.items.len().div_ceil(64).max(1024), Vec::new());
        let skip = |nodes| tree.can_skip(nodes);
        tree.boxes.node_pairs([0, 0], size, skip, |task| tasks.push(task));
        Self { tasks, ..tree }
    }

    #[inline]
    pub fn points(&self, slot: usize) -> [u32; 3] {
        self.geometry.points(self.boxes.items[slot] as usize)
    }

    /// The largest coordinate under two nodes, about the tree's origin.
    #[inline]
    pub fn reach(&self, [a, b]: [usize; 2]) -> f32 {
        let both = self.boxes.nodes[a].bounds.union(self.boxes.nodes[b].bounds);
        both.high.max(-both.low).max_element()
    }

    /// Every two of their triangles have a point in common, or none touch.
    #[inline]
    pub fn can_skip(&self, [a, b]: [usize; 2]) -> bool {
        self.shared.are_shared([a, b])
            || match (&self.oriented_boxes[a], &self.oriented_boxes[b]) {
                (Some(first), Some(second)) => first.is_apart_from(second),
                (Some(first), None) => first.is_apart_from(&self.upright_box(b)),
                (None, Some(second)) => second.is_apart_from(&self.upright_box(a)),
                (None, None) => false,
            }
    }

    /// Fills in `boxes`, which are those of a node and of all under it.
    fn orient(&self, node: usize, is_in_crowd: bool, boxes: &mut [Option<Box<TiltedBox>>]) {
        let slots = self.boxes.nodes.get(node).map_or(0..0, |node| node.slots());
        if slots.len() <= FEW && !is_in_crowd {
            return;
        }
        let triangle = |slot| self.geometry.spanned_by(self.points(slot));
        let typical = triangle(slots.start + slots.len() / 2);
        let share = self.boxes.share_of(node, typical.bounds());
        // A few triangles that each span their node are the end of a crowd, too.
        let is_crowded = share * slots.len() as f32 > CROWDED || share > 0.8;
        let children = self.boxes.children(node);
        if let Some([first, second]) = children {
            let (of_first, of_second) = boxes[1..].split_at_mut(second - first);
            let is_in_crowd = is_crowded || is_in_crowd && slots.len() <= FEW;
            let mut first = || self.orient(first, is_in_crowd, of_first);
            let mut second = || self.orient(second, is_in_crowd, of_second);
            if slots.len() > CHUNK {
                join(first, second)
            } else {
                (first(), second())
            };
        }
        if !is_crowded {
            return;
        }
        let corners = |child: usize| match &boxes[child - node] {
            Some(oriented) => oriented.corners(),
            None => self.upright_box(child).corners(),
        };
        // Going through a large node's triangles would read each once on every level.
        let oriented = match children.filter(|_| slots.len() > FEW) {
            Some(children) => TiltedBox::around(&typical, children.into_iter().flat_map(corners)),
            None => TiltedBox::around(&typical, slots.flat_map(|slot| triangle(slot).0)),
        };
        boxes[0] = Some(Box::new(oriented));
    }

    #[inline]
    fn upright_box(&self, node: usize) -> TiltedBox {
        TiltedBox::upright(self.boxes.node_bounds(node))
    }
}
