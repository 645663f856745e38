//! What the border of a grid shows: seams, poles, and the vertices that need the CPU's care.

use glam::{DVec2, DVec3};

use super::joins::Ring;
use super::probe::{Axes, Place, Probe};
use super::program::Pin;
use super::triangles::cell_triangles;
use crate::mesh::GridSize;
use crate::order::Order;

/// More troubled rows or columns than this are a whole region, and are not treated as lines.
const MOST_LINES: usize = 32;

pub struct Border {
    /// `[vertex, first vertex of its point]`, sorted.
    pub joins: Vec<[u32; 2]>,
    /// Sorted by vertex.
    pub pins: Vec<(u32, Pin)>,
    /// The triangles with two corners at one point, sorted.
    pub collapsed: Vec<u32>,
}

impl Border {
    pub fn new(probe: &Probe, axes: &Axes) -> Self {
        let vertices = ring_vertices(axes.size);
        let places = axes.places(&vertices);
        let samples = probe.sample(&places);
        let joined = Ring { probe, vertices: &vertices, places: &places, samples: &samples }.join();

        let mut is_joined = vec![false; vertices.len()];
        let mut joins = Vec::new();
        let firsts = joined.first.iter().enumerate();
        for (index, &first) in firsts.filter(|(index, first)| index != *first) {
            (is_joined[index], is_joined[first]) = (true, true);
            joins.push([vertices[index], vertices[first]]);
        }
        joins.sort();

        let mut wanted = Vec::new();
        for (index, sample) in samples.iter().enumerate() {
            let (Some(sample), Some(first)) = (sample, samples[joined.first[index]]) else {
                continue;
            };
            // On a kink, the slope that counts is the one on the inside.
            let normal =
                sample.unit_normal().filter(|_| !joined.at_pole[index] && !probe.surface.can_jump);
            if is_joined[index] || normal.is_none() {
                wanted.push((vertices[index], first.position, normal));
            }
        }
        let mut pins = pins(probe, axes, wanted);
        pins.sort_by_key(|pin| pin.0);
        Self { collapsed: collapsed_triangles(axes.size, &vertices, &joined.first), joins, pins }
    }

    /// The first vertex of a vertex's point.
    pub fn first_of(&self, vertex: u32) -> u32 {
        let place = self.joins.binary_search_by_key(&vertex, |join| join[0]);
        place.map_or(vertex, |place| self.joins[place][1])
    }

    /// The rows whose two ends are not one point.
    pub fn open_rows(&self, GridSize { rows, columns }: GridSize) -> Vec<u32> {
        (0..rows)
            .filter(|row| self.first_of(row * columns) != self.first_of((row + 1) * columns - 1))
            .collect()
    }

    /// Finds whole rows and columns that a shader would get wrong: a waist of no radius, a line of
    /// infinite slope, an asymptote. Pins the first two kinds, and returns the undefined vertices.
    pub fn add_lines(&mut self, probe: &Probe, axes: &Axes) -> Vec<u32> {
        let GridSize { rows, columns } = axes.size;
        let anywhere = probe.place(DVec2::new(0.4371, 0.6173));
        let troubled_rows = troubled(probe, axes.rows.iter().map(|&row| anywhere.with_x(row)));
        let troubled_columns =
            troubled(probe, axes.columns.iter().map(|&column| anywhere.with_y(column)));
        let along_rows = troubled_rows.iter().flat_map(|row| row * columns..(row + 1) * columns);
        let in_column = |column| (0..rows).map(move |row| row * columns + column);
        let along_columns = troubled_columns.into_iter().flat_map(in_column);
        let mut vertices: Vec<u32> = along_rows.chain(along_columns).collect();
        vertices.sort_unstable();
        vertices.dedup();

        let (mut wanted, mut undefined) = (Vec::new(), Vec::new());
        for (&vertex, sample) in vertices.iter().zip(probe.sample(&axes.places(&vertices))) {
            match sample {
                None => undefined.push(vertex),
                Some(sample) if ring_index(axes.size, vertex).is_none() => {
                    wanted.push((vertex, sample.position, sample.unit_normal()));
                }
                Some(_) => {}
            }
        }
        self.pins.extend(pins(probe, axes, wanted));
        self.pins.order_by_key(|pin| pin.0);
        undefined
    }
}

/// The places along a line that have no normal, or that alone have no value.
fn troubled(probe: &Probe, line: impl Iterator<Item = Place>) -> Vec<u32> {
    let samples = probe.sample(&line.collect::<Vec<_>>());
    let is_hole = |index: usize| samples.get(index).is_some_and(Option::is_none);
    let in_trouble = |&index: &usize| match samples[index] {
        Some(sample) => sample.unit_normal().is_none(),
        None => !is_hole(index.wrapping_sub(1)) && !is_hole(index + 1),
    };
    let found: Vec<u32> = (0..samples.len()).filter(in_trouble).map(|index| index as u32).collect();
    if found.len() > MOST_LINES { Vec::new() } else { found }
}

/// Takes vertices with their positions and normals. One with no normal gets the limit.
fn pins(probe: &Probe, axes: &Axes, wanted: Vec<(u32, DVec3, Option<DVec3>)>) -> Vec<(u32, Pin)> {
    let places: Vec<Place> = wanted.iter().map(|&(vertex, ..)| axes.place(vertex)).collect();
    let normals = probe.or_limit_normals(&places, wanted.iter().map(|&(.., normal)| normal));
    let pin = |((vertex, position, _), normal): ((u32, DVec3, _), DVec3)| {
        (vertex, Pin { position: position.as_vec3(), normal: normal.as_vec3() })
    };
    wanted.into_iter().zip(normals).map(pin).collect()
}

/// Along the first row, the last column, and back along the last row and the first column.
fn ring_vertices(GridSize { rows, columns }: GridSize) -> Vec<u32> {
    let there = (0..columns - 1).chain((1..rows).map(|row| row * columns - 1));
    there.clone().chain(there.map(|vertex| rows * columns - 1 - vertex)).collect()
}

/// A vertex's place in [`ring_vertices`].
fn ring_index(GridSize { rows, columns }: GridSize, vertex: u32) -> Option<usize> {
    let (row, column) = (vertex / columns, vertex % columns);
    let index = if row == 0 || column == columns - 1 {
        row + column
    } else if row == rows - 1 || column == 0 {
        2 * (rows + columns - 2) - row - column
    } else {
        return None;
    };
    Some(index as usize)
}

/// `first` has, for each of the `ring`'s vertices, the place there of its point's first.
fn collapsed_triangles(size: GridSize, ring: &[u32], first: &[usize]) -> Vec<u32> {
    let GridSize { rows, columns } = size;
    // Two vertices of the ring are in one triangle only as neighbours, or across a corner or a
    // grid that is one cell wide.
    let is_joined_ahead =
        |step| first.iter().zip(first[step..].iter().chain(first)).any(|(a, b)| a == b);
    if rows.min(columns) > 2 && !is_joined_ahead(1) && !is_joined_ahead(2) {
        return Vec::new();
    }
    let first_of = |vertex| ring_index(size, vertex).map_or(vertex, |index| ring[first[index]]);
    let mut collapsed = Vec::new();
    for row in 0..rows - 1 {
        let on_border = row == 0 || row == rows - 2;
        let step = if on_border { 1 } else { (columns as usize - 2).max(1) };
        for column in (0..columns - 1).step_by(step) {
            let halves = cell_triangles(row * columns + column, columns, false);
            for (half, triangle) in (0..).zip(halves) {
                let [a, b, c] = triangle.map(first_of);
                if a == b || b == c || c == a {
                    collapsed.push(2 * (row * (columns - 1) + column) + half);
                }
            }
        }
    }
    collapsed
}
