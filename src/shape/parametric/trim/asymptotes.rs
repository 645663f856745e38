//! Finds where a surface runs to infinity between two samples.
//!
//! That can happen only where a divisor is zero. Whether it does is then read from the positions
//! nearby, which tells `1/x` from `sin(x)/x` and from the jump of `x/|x|`.

use std::sync::OnceLock;

use glam::DVec2;

use super::ray::{Ray, bisect};
use crate::formula::{Graph, Id, Lanes, Tape};
use crate::order::Order;
use crate::shape::parametric::probe::{Place, Probe, Sample};

/// An edge is searched in this many parts, so that it may cross several asymptotes.
const PARTS: usize = 4;

/// Distances from a zero at which positions are compared, as shares of the ranges. Any nearer,
/// rounding would swamp a quotient such as `(1 - cos x)/x²`.
pub const APPROACH: [f64; 3] = [1e-4, 1e-5, 1e-6];

/// Enough to come from the width of a cell to well within the nearest of those.
pub const HALVINGS: usize = 24;

#[derive(Debug)]
pub struct Divisors {
    pub ids: Vec<Id>,
    /// Gives each divisor, and then its derivatives by the two variables.
    tape: Tape,
    /// The same outputs for each alone, with their tape once it has been wanted.
    each: Vec<([Id; 3], OnceLock<Tape>)>,
}

impl Divisors {
    pub fn new(graph: &Graph, ids: Vec<Id>, slopes: &[Vec<Id>; 2]) -> Self {
        let outputs: Vec<_> = ids.iter().map(|&id| [id, slopes[0][id], slopes[1][id]]).collect();
        let tape = Tape::of_varying(graph, outputs.as_flattened());
        Self { ids, tape, each: outputs.into_iter().map(|own| (own, OnceLock::new())).collect() }
    }

    /// The nodes that do not vary, and whose values it needs.
    pub fn scalars(&self) -> &[Id] {
        &self.tape.scalars
    }
}

/// A divisor at one place of a ray.
#[derive(Clone, Copy)]
struct Reading {
    value: f64,
    slope: f64,
}

impl Reading {
    fn in_lane(outputs: &[Lanes], lane: usize, divisor: usize, ray: Ray) -> Self {
        let [value, by_row, by_column] = [0, 1, 2].map(|part| outputs[3 * divisor + part].0[lane]);
        Self { value, slope: DVec2::new(by_row, by_column).dot(ray.to - ray.from) }
    }

    fn has_sign_of(self, other: Self) -> bool {
        self.value != 0.0 && self.value.signum() == other.value.signum()
    }

    /// Whether it is still on its way from `start` toward zero.
    fn approaches_zero_since(self, start: Self) -> bool {
        self.has_sign_of(start)
            && self.value.signum() * self.slope < 0.0
            && self.value.abs() <= start.value.abs()
    }
}

/// A part of a ray in which a divisor changes sign, or stops falling toward zero.
struct Search {
    ray: usize,
    part: Ray,
    divisor: usize,
    start: Reading,
    changes_sign: bool,
}

/// The first asymptote on each ray, as the last place before it.
pub fn first_on(probe: &Probe, rays: &[Ray]) -> Vec<Option<Place>> {
    let mut searches = searches(probe, rays);
    searches.order_by_key(|search| search.divisor);
    let of_one_divisor = |searches: &[Search]| {
        let (outputs, tape) = &probe.surface.divisors.each[searches[0].divisor];
        let tape = tape.get_or_init(|| Tape::of_varying(&probe.surface.graph, outputs));
        bisect(searches.iter().map(|search| search.part).collect(), HALVINGS, |places| {
            probe.run(tape, places, |index, outputs, lane| {
                let Search { part, start, changes_sign, .. } = searches[index];
                let here = Reading::in_lane(outputs, lane, 0, part);
                if changes_sign {
                    here.has_sign_of(start)
                } else {
                    here.approaches_zero_since(start)
                }
            })
        })
    };
    let zeros: Vec<_> =
        searches.chunk_by(|a, b| a.divisor == b.divisor).flat_map(of_one_divisor).collect();
    let approaches = searches.iter().map(|search| rays[search.ray]).zip(zeros.iter().copied());
    let mut first = vec![None; rays.len()];
    for ((search, &zero), diverges) in searches.iter().zip(&zeros).zip(diverges(probe, approaches))
    {
        let way = |to: Place| Ray { to, ..rays[search.ray] }.length(probe);
        if diverges && first[search.ray].is_none_or(|other| way(zero) < way(other)) {
            first[search.ray] = Some(zero);
        }
    }
    first
}

fn searches(probe: &Probe, rays: &[Ray]) -> Vec<Search> {
    let Divisors { ids, tape, .. } = &probe.surface.divisors;
    let along = |ray: &Ray| -> [Place; PARTS + 1] {
        std::array::from_fn(|step| ray.at(step as f64 / PARTS as f64))
    };
    let places: Vec<Place> = rays.iter().flat_map(along).collect();
    let mut searches = Vec::new();
    let mut last = vec![Reading { value: 0.0, slope: 0.0 }; ids.len()];
    probe.run(tape, &places, |index, outputs, lane| {
        let (ray, step) = (index / (PARTS + 1), index % (PARTS + 1));
        for (divisor, last) in last.iter_mut().enumerate() {
            let end = Reading::in_lane(outputs, lane, divisor, rays[ray]);
            let start = std::mem::replace(last, end);
            let changes_sign = !end.has_sign_of(start);
            let turns = start.approaches_zero_since(start) && !end.approaches_zero_since(start);
            if step > 0 && start.has_sign_of(start) && (changes_sign || turns) {
                let part = Ray { from: places[index - 1], to: places[index] };
                searches.push(Search { ray, part, divisor, start, changes_sign });
            }
        }
    });
    searches
}

/// Whether positions run away, or cease, as each ray comes to a place on it. A logarithm gains the
/// same each time the distance shrinks tenfold, and what has a limit gains ever less.
pub fn diverges(probe: &Probe, approaches: impl Iterator<Item = (Ray, Place)>) -> Vec<bool> {
    let nearing = |(ray, end): (Ray, Place)| APPROACH.map(|gap| ray.before(probe, end, gap));
    let samples = probe.sample(&approaches.flat_map(nearing).collect::<Vec<_>>());
    let runs_away = |samples: &[Option<Sample>; 3]| match samples {
        [Some(far), Some(middle), Some(near)] => {
            let first = middle.position - far.position;
            (near.position - middle.position).dot(first) > 0.9 * first.length_squared()
        }
        _ => true,
    };
    samples.as_chunks().0.iter().map(runs_away).collect()
}
