//! Shares vertices out among threads, so that each gathers from faces without locks.

use std::ops::Range;

use multiversion::multiversion;

use crate::platform::parallel::*;

/// Faces are skipped in blocks of this many.
const BLOCK: usize = 512;

/// The fewest vertices that are worth a task.
const SMALLEST_PART: usize = 4096;

/// Equal runs of vertices. Where faces are listed in order, each run looks at few of them, and
/// its sums stay in the cache.
pub(super) struct Partition {
    faces: usize,
    vertices: usize,
    /// The lowest and the highest vertex of each block.
    reach: Vec<[u32; 2]>,
    pub part_size: usize,
}

impl Partition {
    pub fn new(
        faces: usize,
        vertices: usize,
        reach_of: impl Fn(Range<usize>) -> [u32; 2] + Sync,
    ) -> Self {
        let reach: Vec<_> = (0..faces.div_ceil(BLOCK))
            .into_par_iter()
            .with_min_len(16)
            .map(|block| reach_of(block_of(block, faces)))
            .collect();
        let spread = |&[low, high]: &[u32; 2]| high.saturating_sub(low) as usize;
        let mean_spread = reach.iter().map(spread).sum::<usize>() / reach.len().max(1);
        let one_each = vertices.div_ceil(current_num_threads());
        let part_size = (16 * mean_spread).min(one_each).max(SMALLEST_PART);
        Self { faces, vertices, reach, part_size }
    }

    pub fn len(&self) -> usize {
        self.vertices.div_ceil(self.part_size)
    }

    pub fn vertices(&self, part: usize) -> Range<u32> {
        let end = self.vertices.min((part + 1) * self.part_size);
        (part * self.part_size) as u32..end as u32
    }

    /// Every face that touches the part, and some that do not, in order.
    pub fn faces(&self, part: usize) -> impl Iterator<Item = Range<usize>> {
        let Range { start, end } = self.vertices(part);
        let blocks = self.reach.iter().enumerate();
        blocks
            .filter(move |&(_, &[low, high])| low < end && high >= start)
            .map(|(block, _)| block_of(block, self.faces))
    }
}

fn block_of(block: usize, faces: usize) -> Range<usize> {
    block * BLOCK..faces.min((block + 1) * BLOCK)
}

/// The reach of no vertices.
pub(super) const NO_REACH: [u32; 2] = [u32::MAX, 0];

#[inline]
pub(super) fn widened([low, high]: [u32; 2], vertex: u32) -> [u32; 2] {
    [low.min(vertex), high.max(vertex)]
}

/// The lowest and the highest of some vertices.
#[multiversion(targets = "simd")]
pub fn reach_of(vertices: &[u32]) -> [u32; 2] {
    let [mut low, mut high] = NO_REACH;
    for &vertex in vertices {
        low = low.min(vertex);
        high = high.max(vertex);
    }
    [low, high]
}
