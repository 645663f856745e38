//! Which point of the grid each vertex is.

use std::ops::Range;

use multiversion::multiversion;
use strum::{Display, EnumString, VariantNames};

use crate::mesh::lists::fill_by_parts;
use crate::mesh::{GridSize, marked};
use crate::platform::parallel::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Layout {
    /// One vertex for each point, row by row.
    Grid,
    /// Four vertices for each cell, as two mirrored strips from the end rows to the middle.
    Strips,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// At least 2 × 2.
    pub size: GridSize,
    pub layout: Layout,
    /// Keeps a grid's zero-area triangles at poles. Strips always keep theirs.
    pub keep_collapsed: bool,
    /// Trims cells to the edge of the domain, and parts them at asymptotes.
    pub trim: bool,
}

impl Sampling {
    pub(super) fn point_count(self) -> usize {
        self.size.rows as usize * self.size.columns as usize
    }

    pub fn vertex_count(self) -> usize {
        match self.layout {
            Layout::Grid => self.point_count(),
            Layout::Strips => self.strip_halves()[1].end as usize,
        }
    }

    /// Before any is left out or trimmed.
    pub fn triangle_count(self) -> usize {
        match self.layout {
            Layout::Grid => 2 * (self.size.rows as usize - 1) * (self.size.columns as usize - 1),
            Layout::Strips => self.vertex_count(),
        }
    }

    pub(super) fn keeps_collapsed(self) -> bool {
        self.keep_collapsed || self.layout == Layout::Strips
    }

    /// The sides and the diagonal of the cell that starts at a point, each from its lower point.
    pub(super) fn cell_edges(self, here: u32) -> [[u32; 2]; 5] {
        let GridSize { rows, columns } = self.size;
        let above = here + columns;
        let is_in_first_strip = self.layout == Layout::Strips && here / columns < rows / 2;
        let diagonal = if is_in_first_strip { [here + 1, above] } else { [here, above + 1] };
        [[here, here + 1], [here, above], [here + 1, above + 1], [above, above + 1], diagonal]
    }

    /// The vertices of each half in [`Layout::Strips`]. An odd row of cells goes to the first.
    pub fn strip_halves(self) -> [Range<u32>; 2] {
        let GridSize { rows, columns } = self.size;
        let [middle, end] = [rows / 2, rows - 1].map(|bands| 4 * bands * (columns - 1));
        [0..middle, middle..end]
    }

    /// The row and column of the grid point that a vertex lies at.
    pub fn cell_of(self, vertex: u32) -> (u32, u32) {
        let GridSize { rows, columns } = self.size;
        if self.layout == Layout::Grid {
            return (vertex / columns, vertex % columns);
        }
        let (cell, corner) = (vertex / 4, vertex % 4);
        let (band, column) = (cell / (columns - 1), cell % (columns - 1));
        let row = match band.checked_sub(rows / 2) {
            None => band + corner % 2,
            Some(mirrored) => rows - 1 - mirrored - corner % 2,
        };
        (row, column + corner / 2)
    }

    /// The same for any vertex of a mesh; `None` for one that trimming added.
    pub fn grid_point_of(self, vertex: u32) -> Option<(u32, u32)> {
        ((vertex as usize) < self.vertex_count()).then(|| self.cell_of(vertex))
    }

    /// The same point as an index, `row * columns + column`.
    pub(super) fn point_of(self, vertex: u32) -> u32 {
        if self.layout == Layout::Grid {
            return vertex;
        }
        let (row, column) = self.cell_of(vertex);
        row * self.size.columns + column
    }

    /// Gives each vertex a value from its row and column.
    pub(super) fn fill<T: Send>(
        self,
        values: &mut [T],
        value: impl Fn(usize, usize) -> T + Copy + Sync,
    ) {
        let columns = self.size.columns as usize;
        match self.layout {
            Layout::Grid => {
                let rows = values.par_chunks_mut(columns).with_min_len(32_768 / columns + 1);
                rows.enumerate().for_each(|(row, values)| fill_row(values, row, value));
            }
            Layout::Strips => {
                let width = 4 * (columns - 1);
                let bands = values.par_chunks_mut(width).with_min_len(32_768 / width + 1);
                bands.enumerate().for_each(|(band, values)| {
                    let [a, b] = [0, 1]
                        .map(|corner| self.cell_of((band * width + corner) as u32).0 as usize);
                    for (column, cell) in values.as_chunks_mut().0.iter_mut().enumerate() {
                        *cell = [
                            value(a, column),
                            value(b, column),
                            value(a, column + 1),
                            value(b, column + 1),
                        ];
                    }
                });
            }
        }
    }

    /// The vertices that lie at any of these points, which are sorted.
    pub(super) fn vertices_at(self, points: Vec<u32>) -> Vec<u32> {
        if self.layout == Layout::Grid || points.is_empty() {
            return points;
        }
        let wanted = marked(self.point_count(), points);
        (0..self.vertex_count() as u32)
            .filter(|&vertex| wanted[self.point_of(vertex) as usize])
            .collect()
    }

    /// Joins of vertices, from joins of the grid's points.
    pub(super) fn vertex_joins(self, point_joins: &[[u32; 2]]) -> Vec<[u32; 2]> {
        if self.layout == Layout::Grid {
            return point_joins.to_vec();
        }
        let GridSize { rows, columns } = self.size;
        let mut first = vec![0; self.point_count()];
        let grid = Self { layout: Layout::Grid, ..self };
        grid.fill(&mut first, move |row, column| self.first_in_strips(row as u32, column as u32));
        let joins = || point_joins.iter().map(|join| join.map(|point| point as usize));
        joins().for_each(|[point, lowest]| first[lowest] = first[lowest].min(first[point]));
        joins().for_each(|[point, lowest]| first[point] = first[lowest]);

        let width = 4 * (columns - 1);
        let of_band = |band: u32| {
            let [a, b] = [0, 1].map(|corner| self.point_of(band * width + corner) as usize);
            let cells = first[a..].windows(2).zip(first[b..].windows(2)).take(columns as usize - 1);
            let firsts = cells.flat_map(|(a, b)| [a[0], b[0], a[1], b[1]]);
            let joins =
                firsts.enumerate().map(move |(it, first)| [band * width + it as u32, first]);
            joins.filter(|[vertex, first]| vertex != first)
        };
        let lengths: Vec<_> = (0..rows - 1).into_par_iter().map(|it| of_band(it).count()).collect();
        let mut joins = vec![[0; 2]; lengths.iter().sum()];
        fill_by_parts(&mut joins, lengths, of_band);
        joins
    }

    /// The lowest vertex at a point of the grid, in [`Layout::Strips`].
    #[inline]
    fn first_in_strips(self, row: u32, column: u32) -> u32 {
        let GridSize { rows, columns } = self.size;
        // Each row but a half's first is the far side of a band.
        let (half, steps) = if row <= rows / 2 { (0, row) } else { (rows / 2, rows - 1 - row) };
        let cell = (half + steps.saturating_sub(1)) * (columns - 1) + column.saturating_sub(1);
        4 * cell + u32::from(steps > 0) + 2 * u32::from(column > 0)
    }
}

#[multiversion(targets = "simd")]
fn fill_row<T, F: Fn(usize, usize) -> T>(values: &mut [T], row: usize, value: F) {
    for (column, slot) in values.iter_mut().enumerate() {
        *slot = value(row, column);
    }
}
