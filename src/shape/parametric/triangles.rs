//! The indices of a grid or of strips, less the triangles that must be left out.

use std::ops::Range;

use multiversion::multiversion;

use super::buffers::Pool;
use super::layout::{Layout, Sampling};
use crate::mesh::lists::{fill_by_parts, runs_of};
use crate::mesh::{GridSize, Shared, marked};
use crate::platform::parallel::*;

/// The triangles of the cell whose first vertex is `here`: counter-clockwise when columns run right
/// and rows run up, unless they are `turned`.
#[inline(always)]
pub fn cell_triangles(here: u32, columns: u32, turned: bool) -> [[u32; 3]; 2] {
    let above = here + columns;
    if turned {
        [[here, above + 1, here + 1], [here, above, above + 1]]
    } else {
        [[here, here + 1, above + 1], [here, above + 1, above]]
    }
}

/// One strip's triangles in order, all wound as its first is, or all `turned` the other way.
/// A sphere's first half is not turned, and its mirrored half is.
pub fn strip_triangles(vertices: Range<u32>, turned: bool) -> impl Iterator<Item = [u32; 3]> {
    (vertices.start..vertices.end.saturating_sub(2)).map(move |first| {
        let odd = (first - vertices.start) % 2 == 1;
        if odd == turned { [first, first + 1, first + 2] } else { [first + 1, first, first + 2] }
    })
}

/// All that the indices depend on.
#[derive(Clone, PartialEq)]
pub struct Connectivity {
    pub sampling: Sampling,
    /// Whether the front is the side of next row × next column.
    pub turned: bool,
    /// Vertices, sorted.
    pub undefined: Shared<u32>,
    /// Of a grid: triangles to leave out, sorted.
    pub collapsed: Vec<u32>,
    /// Of strips: rows whose ends do not meet, so that no strip can pass there to its next band.
    pub open_rows: Vec<u32>,
}

impl Connectivity {
    pub fn indices(&self, pool: &mut Pool<u32>) -> Vec<u32> {
        match self.sampling.layout {
            Layout::Grid => self.grid(pool),
            Layout::Strips => self.strips(pool),
        }
    }

    fn grid(&self, pool: &mut Pool<u32>) -> Vec<u32> {
        let GridSize { rows, columns } = self.sampling.size;
        let in_row = 2 * (columns - 1);
        let triangles_of = |row: u32| {
            (row * columns..(row + 1) * columns - 1)
                .flat_map(move |here| cell_triangles(here, columns, self.turned))
        };
        let holes = (!self.undefined.is_empty())
            .then(|| marked(self.sampling.point_count(), self.undefined.iter().copied()));
        // The triangles that a row keeps, or `None` if it keeps all.
        let kept = |row: u32| {
            let collapsed = within(&self.collapsed, row * in_row..(row + 1) * in_row);
            let is_whole = within(&self.undefined, row * columns..(row + 2) * columns).is_empty();
            let (holes, mut collapsed) = (holes.as_ref(), collapsed.iter().peekable());
            (!is_whole || collapsed.len() > 0).then(|| {
                triangles_of(row).zip(row * in_row..).filter_map(move |(triangle, index)| {
                    let in_hole = holes
                        .is_some_and(|holes| triangle.iter().any(|&vertex| holes[vertex as usize]));
                    (collapsed.next_if_eq(&&index).is_none() && !in_hole).then_some(triangle)
                })
            })
        };
        let rows_a_task = 16_384 / columns as usize + 1;
        let all_rows = (0..rows - 1).into_par_iter().with_min_len(rows_a_task);
        let counts: Vec<usize> =
            all_rows.map(|row| kept(row).map_or(in_row as usize, Iterator::count)).collect();

        let first_row: Vec<u32> = triangles_of(0).flatten().collect();
        let mut indices = pool.take(3 * counts.iter().sum::<usize>());
        let slices = runs_of(indices.as_chunks_mut::<3>().0, counts.iter().copied());
        slices.into_par_iter().with_min_len(rows_a_task).zip(0..rows - 1).for_each(
            |(slots, row)| match kept(row) {
                None => copy_shifted(slots.as_flattened_mut(), &first_row, row * columns),
                Some(kept) => kept.enumerate().for_each(|(slot, triangle)| slots[slot] = triangle),
            },
        );
        indices
    }

    fn strips(&self, pool: &mut Pool<u32>) -> Vec<u32> {
        let (sampling, [_, mirrored]) = (self.sampling, self.sampling.strip_halves());
        let holes = (!self.undefined.is_empty())
            .then(|| marked(sampling.vertex_count(), self.undefined.iter().copied()));
        let width = 4 * (sampling.size.columns - 1);
        // The vertices of the triangles that end in a band. The first two lead into it.
        let vertices_of = |band: u32| {
            let start = band * width;
            let is_led_into = ![0, mirrored.start].contains(&start)
                && self.open_rows.binary_search(&sampling.cell_of(start).0).is_err();
            start - 2 * u32::from(is_led_into)..start + width
        };
        let is_drawn = |triangle: &[u32; 3]| {
            holes.as_ref().is_none_or(|holes| !triangle.iter().any(|&it| holes[it as usize]))
        };
        let triangles_of = |band: u32| {
            let turned = self.turned == mirrored.contains(&(band * width));
            strip_triangles(vertices_of(band), turned).filter(is_drawn)
        };
        let count = |band| match holes {
            None => vertices_of(band).len() - 2,
            Some(_) => triangles_of(band).count(),
        };
        let counts: Vec<_> = (0..sampling.size.rows - 1).into_par_iter().map(count).collect();
        let mut indices = pool.take(3 * counts.iter().sum::<usize>());
        fill_by_parts(indices.as_chunks_mut().0, counts, triangles_of);
        indices
    }
}

fn within(sorted: &[u32], range: Range<u32>) -> &[u32] {
    let [start, end] =
        [range.start, range.end].map(|bound| sorted.partition_point(|&item| item < bound));
    &sorted[start..end]
}

#[multiversion(targets = "simd")]
fn copy_shifted(slots: &mut [u32], indices: &[u32], shift: u32) {
    for (slot, index) in slots.iter_mut().zip(indices) {
        *slot = index + shift;
    }
}
