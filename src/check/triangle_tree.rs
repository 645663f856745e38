//! A box tree that knows which of its nodes need not be compared.

use super::oriented_box::TiltedBox;
use super::shared_vertices::SharedVertices;
use crate::mesh::tree::Hierarchy;
use crate::mesh::welded_triangles::WeldedTriangles;
use crate::platform::parallel::*;

/// On an even surface, about two triangles' boxes cover each spot. Past this many, a node
/// gets an oriented box.
const CROWDED: f32 = 8.0;

pub struct TriangleTree<'a> {
    pub geometry: WeldedTriangles<'a>,
    pub boxes: Hierarchy,
    shared: SharedVertices,
    /// For each node that is so crowded.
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
        let nodes = (0..tree.boxes.nodes.len()).into_par_iter();
        tree.oriented_boxes = nodes.map(|node| tree.oriented_box_of(node)).collect();
        let (size, mut tasks) = (tree.boxes.items.len().div_ceil(64).max(1024), Vec::new());
        let skip = |nodes| tree.can_skip(nodes);
        tree.boxes.node_pairs([0, 0], size, skip, |task| tasks.push(task));
        Self { tasks, ..tree }
    }

    #[inline]
    pub fn points(&self, slot: usize) -> [u32; 3] {
        self.geometry.points(self.boxes.items[slot] as usize)
    }

    /// Every two of their triangles have a point in common, or none touch.
    #[inline]
    pub fn can_skip(&self, [a, b]: [usize; 2]) -> bool {
        let upright = |node| TiltedBox::upright(self.boxes.node_bounds(node));
        self.shared.are_shared([a, b])
            || match (&self.oriented_boxes[a], &self.oriented_boxes[b]) {
                (Some(first), Some(second)) => first.is_apart_from(second),
                (Some(first), None) => first.is_apart_from(&upright(b)),
                (None, Some(second)) => second.is_apart_from(&upright(a)),
                (None, None) => false,
            }
    }

    fn oriented_box_of(&self, node: usize) -> Option<Box<TiltedBox>> {
        let (slots, triangle) =
            (self.boxes.nodes[node].slots(), |slot| self.geometry.spanned_by(self.points(slot)));
        let middle = slots.start + slots.len() / 2;
        let share = self.boxes.share_of(node, triangle(middle).bounds());
        // A few triangles that each span their node are the end of such a crowd, too.
        (share * slots.len() as f32 > CROWDED || share > 0.8)
            .then(|| Box::new(TiltedBox::around(&triangle(middle), slots.map(triangle))))
    }
}
