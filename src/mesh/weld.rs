//! Decides which vertices are one point.

use glam::DVec3;

use super::bounds::bounds_where;
use super::lists::CHUNK;
use super::one_ring::{OneRings, WeldedFaces, edges_of, is_small_closed_fan};
use super::sets::Sets;
use super::triangles::used_vertices;
use super::{Joins, Mesh, NO_INDEX, Positions};
use crate::platform::parallel::*;

/// Boundary positions closer than this share of the bounding box's diagonal are one point.
pub(crate) const SEAM_TOLERANCE: f64 = 1e-6;

/// A point has the number, and the position, of its first vertex.
#[derive(Clone, Debug, Default)]
pub struct Points {
    /// How many points the faces use.
    pub count: usize,
    pub(crate) point_of_vertex: Vec<u32>,
    /// By point.
    used: Vec<bool>,
    /// `[point, vertex]` for each vertex that is not its point's first, sorted.
    later_vertices: Vec<[u32; 2]>,
}

impl Points {
    #[inline]
    pub fn of_vertex(&self, vertex: u32) -> u32 {
        self.point_of_vertex[vertex as usize]
    }

    /// In rising order.
    pub fn vertices_of(&self, point: u32) -> impl Iterator<Item = u32> {
        let start = self.later_vertices.partition_point(|pair| pair[0] < point);
        let later = self.later_vertices[start..].iter();
        std::iter::once(point).chain(later.take_while(move |p| p[0] == point).map(|p| p[1]))
    }

    /// Whether some point has several vertices.
    pub fn joins_vertices(&self) -> bool {
        !self.later_vertices.is_empty()
    }

    /// Whether a face uses this vertex, or another of its point.
    #[inline]
    pub fn is_used(&self, vertex: u32) -> bool {
        self.used[self.of_vertex(vertex) as usize]
    }
}

pub fn weld(mesh: &Mesh) -> Points {
    weld_within(mesh, SEAM_TOLERANCE)
}

/// With a wider tolerance than [`SEAM_TOLERANCE`].
pub(crate) fn weld_within(mesh: &Mesh, tolerance: f64) -> Points {
    let count = mesh.positions.len();
    let (mut used, point_of_vertex) = match &mesh.joins {
        Joins::Listed(pairs) => {
            let mut sets = Sets::new(count);
            for &[vertex, earlier] in pairs.iter() {
                sets.join(vertex, earlier);
            }
            (used_vertices(mesh), sets.into_names())
        }
        Joins::ByPosition => {
            let (used, mut points) =
                join(|| used_vertices(mesh), || first_at_each(&mesh.positions));
            close_seams(mesh, &used, &mut points, tolerance);
            (used, points)
        }
    };
    let mut later_vertices = Vec::new();
    for (vertex, &point) in (0..).zip(&point_of_vertex) {
        if point != vertex {
            used[point as usize] |= std::mem::take(&mut used[vertex as usize]);
            later_vertices.push([point, vertex]);
        }
    }
    later_vertices.par_sort_unstable_by_key(|&[p, v]| (u64::from(p) << 32) | u64::from(v));
    let count = used.iter().filter(|&&used| used).count();
    Points { count, point_of_vertex, used, later_vertices }
}

/// Equal for equal positions, 0 and −0 included.
#[inline]
pub(crate) fn position_hash(position: DVec3) -> u64 {
    (position + 0.0).to_array().into_iter().fold(0, |hash: u64, coordinate| {
        let product =
            u128::from(hash ^ coordinate.to_bits() ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

/// For each vertex, the first at an identical position.
fn first_at_each(positions: &Positions) -> Vec<u32> {
    let vertices = 0..positions.len() as u32;
    let hash = |vertex| position_hash(positions.get(vertex)) as u32;
    let mut firsts: Vec<u32> = vertices.into_par_iter().with_min_len(CHUNK).map(hash).collect();
    // A slot holds a vertex in its low bits and the rest of its hash above, so that a position
    // is only fetched when it is likely to match. No vertex has all of its low bits set.
    let mask = (2 * firsts.len()).next_power_of_two() as u32 - 1;
    let mut table = vec![NO_INDEX; mask as usize + 1];
    for (vertex, first) in (0..).zip(&mut firsts) {
        let hash = std::mem::replace(first, vertex);
        let position = positions.get(vertex);
        if !position.is_finite() {
            continue;
        }
        let mut slot = hash & mask;
        loop {
            let entry = table[slot as usize];
            if entry == NO_INDEX {
                table[slot as usize] = (hash & !mask) | vertex;
                break;
            }
            if (entry ^ hash) & !mask == 0 && positions.get(entry & mask) == position {
                *first = entry & mask;
                break;
            }
            slot = (slot + 1) & mask;
        }
    }
    firsts
}

fn boundary_points(mesh: &Mesh, point_of_vertex: &[u32]) -> Vec<u32> {
    let faces = WeldedFaces::new(mesh, point_of_vertex);
    let rings = OneRings::new(&faces, point_of_vertex.len());
    let parts = rings.fold(|(found, spokes): &mut (Vec<u32>, Vec<_>), point, ring| {
        if !is_small_closed_fan(ring) && edges_of(ring, spokes).any(|sides| sides.len() == 1) {
            found.push(point);
        }
    });
    parts.into_iter().flat_map(|(found, _)| found).collect()
}

/// Joins boundary points that all but touch, through a sorted grid of cells.
fn close_seams(mesh: &Mesh, used: &[bool], point_of_vertex: &mut [u32], tolerance: f64) {
    const AXIS_BITS: u32 = 21;
    /// A cell's side is half the tolerance, so its points are all joined, and the rest of what
    /// they reach lies within this many cells.
    const REACH: i64 = 2;

    let boundary = boundary_points(mesh, point_of_vertex);
    if boundary.is_empty() {
        return;
    }
    let Some([low, high]) = bounds_where(&mesh.positions, |vertex| used[vertex]) else { return };
    // Halves, and a division before the length, keep huge and tiny meshes in range.
    let size = high / 2.0 - low / 2.0;
    let longest = size.max_element();
    let cells = REACH as f64 / (tolerance * (size / longest).length());
    let in_cells = |point| (mesh.positions.get(point) / 2.0 - low / 2.0) / longest * cells;
    let key = |x: i64, y: i64, z: i64| (x << (2 * AXIS_BITS)) + (y << AXIS_BITS) + z;
    let keyed = |&point: &u32| {
        let cell = in_cells(point).as_i64vec3();
        (key(cell.x, cell.y, cell.z), point)
    };
    let mut sorted: Vec<_> = boundary.par_iter().map(keyed).collect();
    sorted.par_sort_unstable();
    let cells: Vec<_> = sorted.chunk_by(|a, b| a.0 == b.0).collect();

    let mut sets = Sets::new(point_of_vertex.len());
    for cell in &cells {
        for &(_, point) in &cell[1..] {
            sets.join(cell[0].1, point);
        }
    }
    let near = |a, b| in_cells(a).distance(in_cells(b)) <= REACH as f64;
    let rows = (0..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| key(x, y, 0)));
    for row in rows.filter(|&row| row >= 0) {
        let mut start = 0;
        for cell in &cells {
            let (middle, first) = (cell[0].0 + row, cell[0].1);
            start += cells[start..].iter().take_while(|c| c[0].0 < middle - REACH).count();
            for other in cells[start..].iter().take_while(|c| c[0].0 <= middle + REACH) {
                if sets.find(first) != sets.find(other[0].1)
                    && cell.iter().any(|a| other.iter().any(|b| near(a.1, b.1)))
                {
                    sets.join(first, other[0].1);
                }
            }
        }
    }
    let joined = sets.into_names();
    for point in point_of_vertex {
        *point = joined[*point as usize];
    }
}
