//! Finds which edges of a grid are broken, and how far each can be followed from its ends.

use std::ops::ControlFlow;

use glam::DVec3;

use super::asymptotes::{self, APPROACH, HALVINGS};
use super::ray::{Ray, bisect};
use crate::formula::Interval;
use crate::platform::parallel::*;
use crate::shape::parametric::extent::bulk_box;
use crate::shape::parametric::layout::Sampling;
use crate::shape::parametric::probe::{Axes, Place, Probe};
use crate::shape::parametric::spec::FieldError;
use crate::shape::parametric::tiles::doubtful_tiles;
use crate::words::grouped;

/// The most cells that are searched for an asymptote or the edge of the domain. The whole formula
/// is worked out at the zeros of each divisor, so the work in a cell grows with their square.
fn most_cells(probe: &Probe) -> usize {
    2_000_000 / probe.surface.divisors.ids.len().div_ceil(8).max(1).pow(2)
}

/// A cut within this share of the ranges from a grid point is at that point.
const SNAP: f64 = 2e-6;

/// How far short of a grid point with no value its limit is read, as a share of the edge.
const SHORT_OF_POINT: f64 = 1e-3;

/// A root magnifies the gap to its rim, so that is found to the last few digits.
const RIM_HALVINGS: usize = 44;

/// Beyond this, a rim is only where positions grow too large to hold.
const FARTHEST_RIM: f64 = 1e30;

/// Where a broken edge ends, as it is followed from a grid point that has a value.
#[derive(Clone, Copy)]
pub struct Cut {
    /// That point, and the edge's other end.
    pub edge: [u32; 2],
    pub place: Place,
    pub position: DVec3,
    pub normal: DVec3,
    pub reach: Reach,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// It ends where it starts.
    Start,
    Between,
    /// Only the other end has no value, and positions tend to this limit there.
    End(DVec3),
}

/// Sorted by edge. `is_hole` marks the grid points that have no value.
pub fn find(
    probe: &Probe,
    axes: &Axes,
    sampling: Sampling,
    is_hole: &[bool],
    has_holes: bool,
) -> Result<Vec<Cut>, FieldError> {
    let is_hole = |point: u32| is_hole[point as usize];
    let cells = doubtful_cells(probe, axes, is_hole, has_holes).ok_or_else(|| {
        probe.surface.spec.position[1].blame_whole(format!(
            "it may break off in over {} cells, which is the limit for trimming; use fewer rows \
             and columns, or turn grid.trim off",
            grouped(most_cells(probe))
        ))
    })?;
    let mut edges: Vec<_> = cells.into_iter().flat_map(|cell| sampling.cell_edges(cell)).collect();
    edges.par_sort_unstable();
    edges.dedup();
    let of_edges = |edges: &[[u32; 2]]| {
        let both_ways = edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let edges: Vec<_> = both_ways.filter(|edge| !is_hole(edge[0])).collect();
        cut(probe, axes, &edges, is_hole)
    };
    let mut cuts: Vec<Cut> = edges.par_chunks(1024).flat_map_iter(of_edges).collect();
    cuts.par_sort_unstable_by_key(|cut| cut.edge);
    Ok(cuts)
}

/// The first points of the cells on the rim of a hole, and of those where a divisor may be zero.
fn doubtful_cells(
    probe: &Probe,
    axes: &Axes,
    is_hole: impl Fn(u32) -> bool + Sync,
    has_holes: bool,
) -> Option<Vec<u32>> {
    let columns = axes.size.columns;
    let is_on_rim = |&cell: &u32| {
        [1, columns, columns + 1].iter().any(|step| is_hole(cell + step) != is_hole(cell))
    };
    let in_row = |row: u32| (row * columns..(row + 1) * columns - 1).filter(is_on_rim);
    let rows = if has_holes { axes.size.rows - 1 } else { 0 };
    let mut cells: Vec<u32> = (0..rows).into_par_iter().flat_map_iter(in_row).collect();
    let (divisors, most) = (&probe.surface.divisors.ids, most_cells(probe));
    let is_clear = |bounds: &[Interval]| divisors.iter().all(|&id| !bounds[id].holds_zero());
    let _ = doubtful_tiles(probe, axes, divisors, is_clear, |[rows, in_rows]| {
        let all = rows.flat_map(|row| in_rows.clone().map(move |column| row * columns + column));
        cells.extend(all.filter(|&cell| !is_hole(cell)));
        if cells.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (cells.len() <= most).then_some(cells)
}

/// Each edge starts at a point that has a value. Where both ends do, its reverse is next to it.
fn cut(probe: &Probe, axes: &Axes, edges: &[[u32; 2]], is_hole: impl Fn(u32) -> bool) -> Vec<Cut> {
    let ray = |&[from, to]: &[u32; 2]| Ray { from: axes.place(from), to: axes.place(to) };
    let rays: Vec<Ray> = edges.iter().map(ray).collect();
    let mut asymptotes = asymptotes::first_on(probe, &rays);
    for next in (1..edges.len()).filter(|&i| edges[i] == [edges[i - 1][1], edges[i - 1][0]]) {
        // `1/fract(x)` runs away on one side only.
        let [one, other] = [asymptotes[next - 1], asymptotes[next]];
        [asymptotes[next - 1], asymptotes[next]] = [one.or(other), other.or(one)];
    }

    let into_holes: Vec<usize> =
        (0..edges.len()).filter(|&i| is_hole(edges[i][1]) && asymptotes[i].is_none()).collect();
    let rims = bisect(into_holes.iter().map(|&i| rays[i]).collect(), RIM_HALVINGS, |places| {
        probe.sample(places).iter().map(Option::is_some).collect()
    });
    let approaches = into_holes.iter().map(|&i| rays[i]).zip(rims.iter().copied());
    let verdicts = asymptotes::diverges(probe, approaches).into_iter().zip(probe.sample(&rims));
    let mut ends = Vec::new();
    for ((&index, &rim), (diverges, sample)) in into_holes.iter().zip(&rims).zip(verdicts) {
        if diverges || sample.is_some_and(|at| at.position.abs().max_element() > FARTHEST_RIM) {
            asymptotes[index] = Some(rim);
        } else {
            ends.push((index, rim, true));
        }
    }

    let toward = |(index, asymptote): (usize, Option<Place>)| Some((index, asymptote?));
    let steep: Vec<_> = asymptotes.into_iter().enumerate().filter_map(toward).collect();
    let stops = followed(probe, steep.iter().map(|&(index, end)| (rays[index], end)));
    ends.extend(steep.iter().zip(stops).map(|(&(index, _), stop)| (index, stop, false)));
    finished(probe, ends.into_iter().map(|(i, end, is_rim)| (edges[i], rays[i], end, is_rim)))
}

/// How far each ray is followed toward its asymptote: until it is well clear of the bulk of the
/// surface, so that even a slow one such as that of `ln x` leaves the view.
fn followed(probe: &Probe, approaches: impl Iterator<Item = (Ray, Place)>) -> Vec<Place> {
    let shortened = |(ray, end): (Ray, Place)| {
        let has_room = Ray { to: end, ..ray }.length(probe) > APPROACH[2];
        Ray { to: if has_room { ray.before(probe, end, APPROACH[2]) } else { ray.from }, ..ray }
    };
    let [low, high] = bulk_box(probe);
    let is_near = |at: DVec3| at.distance(at.clamp(low, high)) <= low.distance(high);
    bisect(approaches.map(shortened).collect(), HALVINGS, |places| {
        let samples = probe.sample(places).into_iter();
        samples.map(|sample| sample.is_some_and(|at| is_near(at.position))).collect()
    })
}

/// Takes each edge with its ray, the place where it ends, and whether that is the domain's rim.
fn finished(probe: &Probe, ends: impl Iterator<Item = ([u32; 2], Ray, Place, bool)>) -> Vec<Cut> {
    let (mut cuts, mut behind) = (Vec::new(), Vec::new());
    for (edge, ray, end, is_rim) in ends {
        let (reach, place) = if (Ray { to: end, ..ray }).length(probe) < SNAP {
            (Reach::Start, ray.from)
        } else if is_rim && (Ray { from: end, ..ray }).length(probe) < SNAP {
            behind.push(ray.at(1.0 - 2.0 * SHORT_OF_POINT));
            (Reach::End(DVec3::ZERO), ray.at(1.0 - SHORT_OF_POINT))
        } else {
            (Reach::Between, end)
        };
        cuts.push(Cut { edge, place, position: DVec3::ZERO, normal: DVec3::ZERO, reach });
    }
    let places: Vec<Place> = cuts.iter().map(|cut| cut.place).collect();
    let samples = probe.sample(&places);
    let normals = probe.or_limit_normals(&places, samples.iter().map(|at| (*at)?.unit_normal()));
    let mut behind = probe.sample(&behind).into_iter();
    for ((cut, sample), normal) in cuts.iter_mut().zip(samples).zip(normals) {
        if let Reach::End(limit) = &mut cut.reach {
            let pair = sample.zip(behind.next().flatten());
            *limit = pair.map_or(DVec3::NAN, |(near, far)| 2.0 * near.position - far.position);
        }
        match sample {
            Some(sample) => (cut.position, cut.normal) = (sample.position, normal),
            None => (cut.position, cut.reach) = (DVec3::NAN, Reach::Start),
        }
    }
    cuts
}
