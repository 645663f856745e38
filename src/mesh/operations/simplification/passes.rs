//! Which edges collapse, and when. A priority queue would serve one thread, and miss the cache at
//! every step. Each pass here collapses edges that are among the cheapest and share no end.

use super::collapse::{Block, Collapse, MOST_TRIANGLES, OutOfReach};
use super::quadric::Quadric;
use super::rings::Rings;
use super::surface::{Node, Surface};
use crate::mesh::one_ring::Wedge;
use crate::platform::parallel::*;

/// The cheapest share of the edges that a pass takes from: a rough sweep, a sweep, an ordered pass.
const ROUGH_SHARE: f64 = 0.5;
const SWEPT_SHARE: f64 = 0.25;
const ORDERED_SHARE: f64 = 0.12;

/// With more triangles, passes are rough. So fine a mesh is nearly flat around each edge.
const MANY_TRIANGLES: usize = 50_000;

/// Passes are ordered once there are so few triangles, or once so small a share is still to go.
const FEW_TRIANGLES: usize = 4000;
const LAST_SHARE: f64 = 0.05;

/// How a sweep is divided. It is fixed, so that no result depends on the thread count.
const BLOCKS: usize = 8;
const SMALLEST_BLOCK: usize = 4096;

/// The nodes whose edges stand for all, when a share of the edges is turned into a cost.
const SAMPLES: usize = 1500;

impl Surface {
    /// Leaves `target` triangles or one fewer, or more where too few collapses are legal.
    pub fn reduce_to(&mut self, target: usize) {
        // The share of the edges that seem to be cheap but illegal.
        let mut blocked = 0.0;
        while self.triangles > target {
            let (before, surplus) = (self.triangles, self.triangles - target);
            let to_go = surplus as f64 / before as f64;
            let sweeps = before > FEW_TRIANGLES && to_go > LAST_SHARE && blocked < 1.0;
            let widest = if before > MANY_TRIANGLES { ROUGH_SHARE } else { SWEPT_SHARE };
            let share = if sweeps { widest.min(to_go) } else { ORDERED_SHARE };
            let limit = self.cost_at(blocked + share);
            let removed =
                if sweeps { self.sweep(limit, surplus) } else { self.in_order(limit, surplus) };
            self.triangles -= removed;
            self.compact();
            if blocked >= 1.0 && removed <= before / 500 {
                break;
            }
            if (removed as f64) < 0.1 * share * before as f64 {
                blocked += share;
            }
        }
    }

    fn whole(&mut self) -> Block<'_> {
        let Self { nodes, quadrics, rings, fronts, outlines, triangles, .. } = self;
        Block {
            outlines: Some(outlines),
            ..Block::new(0, nodes, quadrics, rings, fronts, *triangles)
        }
    }

    /// The cost that about this share of the collapses do not exceed.
    fn cost_at(&mut self, share: f64) -> f32 {
        let (count, whole, mut costs) = (self.nodes.len(), self.whole(), Vec::new());
        for sample in 0..count.min(SAMPLES) {
            // Steps of the golden ratio fall in with no grid's rows.
            let scattered = ((sample as f64 * 0.618_033_988_749_895).fract() * count as f64) as u32;
            let node = if count > SAMPLES { scattered } else { sample as u32 };
            _ = whole.collapses_of(node, |collapse| costs.push(collapse.cost));
        }
        match (share * costs.len() as f64) as usize {
            place if place < costs.len() => *costs.select_nth_unstable_by(place, f32::total_cmp).1,
            _ => f32::INFINITY,
        }
    }

    /// Visits the nodes in their order, each block on a thread, and then those between the blocks.
    /// Gives how many triangles vanished, which is at most one more than `most`.
    fn sweep(&mut self, limit: f32, most: usize) -> usize {
        let size = self.nodes.len().div_ceil(BLOCKS).max(SMALLEST_BLOCK);
        let quota = (most / self.nodes.len().div_ceil(size)).saturating_sub(1);
        let Self { nodes, quadrics, rings, fronts, triangles, .. } = self;
        let blocks = nodes.par_chunks_mut(size).zip(quadrics.par_chunks_mut(size)).enumerate();
        let swept = blocks.with_max_len(1).map(|(index, (nodes, quadrics))| {
            let own = (index * size) as u32..(index * size + nodes.len()) as u32;
            let mut block = Block::new(own.start, nodes, quadrics, rings, fronts, *triangles);
            (block.sweep(own, limit, quota), block.removed)
        });
        let (left_over, removed): (Vec<_>, Vec<_>) = swept.collect::<Vec<_>>().into_iter().unzip();
        let mut whole = Block { removed: removed.into_iter().sum(), ..self.whole() };
        whole.sweep(left_over.into_iter().flatten(), limit, most);
        whole.removed
    }

    /// As [`Self::sweep`], but from the cheapest collapse up, so that it can stop anywhere.
    fn in_order(&mut self, limit: f32, most: usize) -> usize {
        let (mut whole, mut cheap) = (self.whole(), Vec::new());
        for node in 0..whole.nodes.len() as u32 {
            _ = whole.collapses_of(node, |it| cheap.extend((it.cost <= limit).then_some(it)));
        }
        cheap.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost));
        for collapse in cheap {
            let is_taken = whole.node(collapse.gone).is_taken || whole.node(collapse.kept).is_taken;
            if whole.removed < most && !is_taken {
                _ = whole.attempt(collapse);
            }
        }
        whole.removed
    }
}

impl<'a> Block<'a> {
    fn new(
        first: u32,
        nodes: &'a mut [Node],
        quadrics: &'a mut [Quadric],
        rings: &'a Rings,
        fronts: &'a [[i8; 4]],
        triangles: usize,
    ) -> Self {
        let (is_rough, lasting) = (triangles > MANY_TRIANGLES, [Wedge::default(); MOST_TRIANGLES]);
        Self {
            first,
            nodes,
            quadrics,
            rings,
            fronts,
            outlines: None,
            removed: 0,
            is_rough,
            lasting,
        }
    }

    /// Gives the nodes that were out of its reach.
    fn sweep(&mut self, nodes: impl Iterator<Item = u32>, limit: f32, most: usize) -> Vec<u32> {
        let (mut left_over, mut cheap) = (Vec::new(), Vec::new());
        for node in nodes {
            if self.removed >= most {
                break;
            }
            if !self.node(node).is_taken && self.remove(node, limit, &mut cheap).is_err() {
                left_over.push(node);
            }
        }
        left_over
    }

    /// By the cheapest of its collapses that is legal, if one is within the limit.
    #[inline(always)]
    fn remove(
        &mut self,
        node: u32,
        limit: f32,
        cheap: &mut Vec<Collapse>,
    ) -> Result<(), OutOfReach> {
        cheap.clear();
        self.collapses_of(node, |collapse| {
            if collapse.cost <= limit {
                cheap.push(collapse);
            }
        })?;
        while let Some(best) =
            (0..cheap.len()).min_by(|&a, &b| cheap[a].cost.total_cmp(&cheap[b].cost))
        {
            if self.attempt(cheap.swap_remove(best))? {
                break;
            }
        }
        Ok(())
    }
}
