//! How far each point of one mesh lies from the other's surface.
//!
//! Far from a surface, and above all near the centre of a round one, a great many triangles are
//! almost the nearest, so a search is slow. There a point borrows the answer of a close neighbour,
//! which can only overstate its distance, and the largest distances are then searched for in full.

use glam::{DAffine3, DVec3};

use super::surface::{Gap, Surface, Tolerance};
use crate::platform::parallel::*;

/// A neighbour is this share of its own distance away, at most. The error is about the square of it.
const BORROWING_REACH: f64 = 0.2;

/// A fixed number, so that no result depends on the thread count.
const PIECES: usize = 16;

/// The largest distances are searched for until, at worst, this many triangles have been tried.
const EFFORT: usize = 20_000_000;

#[derive(Clone, Copy)]
pub struct Measured {
    pub point: u32,
    pub distance: f64,
    pub gap: Gap,
    is_exact: bool,
}

pub struct Distances {
    pub each: Vec<Measured>,
    pub farthest: Measured,
    /// The farthest of those with the widest kind of gap.
    pub worst: Measured,
}

impl Distances {
    pub fn new(from: &Surface, to: &Surface, tolerance: Tolerance) -> Self {
        let search = |point: u32| {
            let (gap, hit) = to.gap_to(from, point, &DAffine3::IDENTITY, tolerance);
            let distance = hit.map_or(f64::MAX, |hit| hit.distance);
            (Measured { point, distance, gap, is_exact: true }, hit)
        };
        let pieces = from.points.par_chunks(from.points.len().div_ceil(PIECES));
        let measure_piece = |points: &[u32]| {
            let mut lender: Option<(DVec3, f64, DVec3)> = None;
            let measure = |&point: &u32| {
                let position = from.position(point);
                if let Some((neighbour, distance, nearest)) = lender
                    && neighbour.distance(position)
                        < (BORROWING_REACH * distance).min(distance - to.reach(tolerance))
                {
                    let distance = position.distance(nearest).min(f64::MAX);
                    return Measured { point, distance, gap: Gap::Far, is_exact: false };
                }
                let (measured, hit) = search(point);
                lender = hit
                    .filter(|_| measured.gap == Gap::Far)
                    .map(|hit| (position, hit.distance, hit.position));
                measured
            };
            points.iter().map(measure).collect::<Vec<_>>()
        };
        let mut each = pieces.map(measure_piece).collect::<Vec<_>>().concat();

        let exact = |each: &[Measured]| each.iter().filter(|measured| measured.is_exact).count();
        let searches = EFFORT / to.analysis.triangles.len() + exact(&each) / 8;
        let known = largest(&each, |measured| measured.distance).distance;
        let mut doubtful: Vec<_> =
            each.iter_mut().filter(|measured| measured.distance > known).collect();
        doubtful.par_sort_unstable_by(|a, b| {
            b.distance.total_cmp(&a.distance).then(a.point.cmp(&b.point))
        });
        doubtful.truncate(searches);
        doubtful.into_par_iter().for_each(|measured| *measured = search(measured.point).0);

        let farthest = largest(&each, |measured| measured.distance);
        let worst = largest(&each, |measured| (measured.gap, measured.distance));
        for measured in &mut each {
            measured.distance = measured.distance.min(farthest.distance);
        }
        Self { each, farthest, worst }
    }
}

/// Among the exact distances, of which the first is always one.
fn largest<Key: PartialOrd>(each: &[Measured], key: impl Fn(&Measured) -> Key) -> Measured {
    let exact = each.iter().filter(|measured| measured.is_exact);
    *exact.fold(&each[0], |most, measured| if key(measured) > key(most) { measured } else { most })
}
