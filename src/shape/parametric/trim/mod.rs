//! Trims a grid's triangles to the edge of the formula's domain, and parts them at asymptotes.

mod asymptotes;
mod cuts;
mod pieces;
mod ray;

use glam::{DVec3, Vec3};

use super::border::Border;
use super::extent::bulk_size;
use super::joins::TOLERANCE;
use super::layout::Sampling;
use super::probe::{Axes, Place, Probe};
use super::spec::FieldError;
use crate::mesh::{GridSize, Sets, marked};
use crate::order::Order;
use crate::platform::parallel::*;
use cuts::{Cut, Reach};
use pieces::{Pieces, has_three_corners};

pub use asymptotes::Divisors;

/// Limits at one grid point are the same if they are within this share of the surface's size.
const SAME_LIMIT: f64 = 1e-3;

/// A vertex that is not one of the grid's.
#[derive(Clone, Copy)]
pub struct Added {
    pub place: Place,
    pub position: DVec3,
    pub normal: DVec3,
}

/// Where a grid is broken.
pub struct Trim {
    /// They are numbered after the grid's vertices.
    pub added: Vec<Added>,
    sampling: Sampling,
    cuts: Vec<Cut>,
    /// For each cut, its place in `added`, unless it is at its own grid point.
    added_at: Vec<Option<usize>>,
    /// The grid points that have no value but a limit, sorted. The first of `added` are at them.
    limits: Vec<u32>,
    /// By grid point: whether it has no value, and whether it is that or the end of a broken edge.
    is_hole: Vec<bool>,
    is_affected: Vec<bool>,
    /// Positions this close are one point.
    tolerance: f64,
}

pub struct Trimmed {
    pub triangles: Vec<u32>,
    /// `[vertex, first vertex of its point]`, sorted.
    pub joins: Vec<[u32; 2]>,
}

impl Trim {
    /// `holes` are the grid points with no value. `None` if nothing is broken.
    pub fn find(
        probe: &Probe,
        axes: &Axes,
        sampling: Sampling,
        holes: &[u32],
    ) -> Result<Option<Self>, FieldError> {
        if !sampling.trim || (holes.is_empty() && probe.surface.divisors.ids.is_empty()) {
            return Ok(None);
        }
        let count = sampling.point_count();
        let is_hole = marked(count, holes.iter().copied());
        let cuts = cuts::find(probe, axes, sampling, &is_hole, !holes.is_empty())?;
        if cuts.is_empty() {
            return Ok(None);
        }
        let size = bulk_size(probe).length();
        let (added, added_at, limits) = added_vertices(axes, &cuts, SAME_LIMIT * size);
        let affected = holes.iter().copied().chain(cuts.iter().map(|cut| cut.edge[0]));
        let (is_affected, tolerance) = (marked(count, affected), TOLERANCE * size);
        Ok(Some(Self { added, sampling, cuts, added_at, limits, is_hole, is_affected, tolerance }))
    }

    /// Whether one of the grid's vertices has a value and ends a broken edge.
    pub fn is_on_rim(&self, vertex: u32) -> bool {
        let point = self.sampling.point_of(vertex) as usize;
        self.is_affected[point] && !self.is_hole[point]
    }

    /// Takes every triangle of the plain grid, and its positions. Pieces take the place of the
    /// triangle that they are from.
    pub fn apply(
        &self,
        probe: &Probe,
        triangles: &[u32],
        positions: &[Vec3],
        border: &Border,
    ) -> Trimmed {
        let batches = triangles.as_chunks::<3>().0.par_chunks(1 << 15);
        let mut all: Vec<Pieces> =
            batches.map(|batch| self.pieces(probe, batch, positions)).collect();
        let mut pairs = self.sampling.vertex_joins(&border.joins);
        pairs.extend(all.iter().flat_map(|pieces| &pieces.collapsed));
        pairs.extend(self.seam_joins(border));
        let mut joins = Vec::new();
        if !pairs.is_empty() {
            let mut points = Sets::new(self.sampling.vertex_count() + self.added.len());
            pairs.into_iter().for_each(|[a, b]| _ = points.join(a, b));
            let first = points.into_names();
            let all_joins = (0..).zip(&first).map(|(vertex, &first)| [vertex, first]);
            joins.extend(all_joins.filter(|[vertex, first]| vertex != first));
            let has_area = |triangle: &[u32; 3]| {
                self.sampling.keeps_collapsed()
                    || has_three_corners(triangle.map(|vertex| first[vertex as usize]))
            };
            all.par_iter_mut().for_each(|pieces| pieces.triangles.retain(has_area));
        }
        let triangles: Vec<_> = all.iter().map(|pieces| pieces.triangles.as_flattened()).collect();
        Trimmed { triangles: triangles.concat(), joins }
    }

    fn number_of_added(&self, place: usize) -> u32 {
        (self.sampling.vertex_count() + place) as u32
    }

    /// The added vertices that meet across a seam.
    fn seam_joins(&self, border: &Border) -> Vec<[u32; 2]> {
        let GridSize { rows, columns } = self.sampling.size;
        let is_on_border = |edge: [u32; 2]| {
            let is_outer = |[a, b]: [u32; 2], count: u32| a == b && (a == 0 || a == count - 1);
            is_outer(edge.map(|point| point / columns), rows)
                || is_outer(edge.map(|point| point % columns), columns)
        };
        let cuts = self.cuts.iter().zip(&self.added_at).filter(|(cut, _)| is_on_border(cut.edge));
        let mut starts: Vec<_> =
            cuts.filter_map(|(cut, &added)| Some((border.first_of(cut.edge[0]), added?))).collect();
        starts.sort_unstable();
        let mut joins = Vec::new();
        for (place, &(start, one)) in starts.iter().enumerate() {
            // Four border edges leave a point where two seams cross, and more only at a pole.
            let others = starts[place + 1..].iter().take(7).take_while(|other| other.0 == start);
            let meets = |&other: &usize| {
                self.added[one].position.distance(self.added[other].position) <= self.tolerance
            };
            let met = others.map(|other| other.1).filter(meets);
            joins.extend(met.map(|other| [one, other].map(|added| self.number_of_added(added))));
        }
        joins
    }
}

/// A vertex for each cut that leaves its grid point. Cuts that tend to one limit share a vertex
/// there, which closes the pinhole of `sin(r)/r`.
fn added_vertices(
    axes: &Axes,
    cuts: &[Cut],
    tolerance: f64,
) -> (Vec<Added>, Vec<Option<usize>>, Vec<u32>) {
    let (mut added, mut added_at, mut limits) = (Vec::new(), vec![None; cuts.len()], Vec::new());
    let with_limit = |(index, cut): (usize, &Cut)| match cut.reach {
        Reach::End(limit) => Some((cut.edge[1], index, limit)),
        _ => None,
    };
    let mut arriving: Vec<_> = cuts.iter().enumerate().filter_map(with_limit).collect();
    arriving.order_by_key(|&(point, ..)| point);
    for group in arriving.chunk_by(|a, b| a.0 == b.0) {
        let position = group.iter().map(|&(.., limit)| limit).sum::<DVec3>() / group.len() as f64;
        if group.iter().all(|&(.., limit)| limit.distance(position) <= tolerance) {
            let normal: DVec3 = group.iter().map(|&(_, index, _)| cuts[index].normal).sum();
            group.iter().for_each(|&(_, index, _)| added_at[index] = Some(added.len()));
            limits.push(group[0].0);
            let place = axes.place(group[0].0);
            added.push(Added { place, position, normal: normal.normalize_or(DVec3::Y) });
        }
    }
    for (&Cut { place, position, normal, reach, .. }, at) in cuts.iter().zip(&mut added_at) {
        if at.is_none() && reach != Reach::Start {
            *at = Some(added.len());
            added.push(Added { place, position, normal });
        }
    }
    (added, added_at, limits)
}
