//! Looks for the simplest change that, undone, makes two shapes agree.

use glam::{DAffine3, DMat3, DVec3};

use super::axes::signed_permutations;
use super::difference::Difference;
use super::likeness::share_of_area;
use super::surface::{Gap, Surface, Tolerance, agree};
use super::tuple;
use crate::check::Freedom;
use crate::order::Order;
use crate::platform::parallel::*;

/// How many points of each mesh a guess must fit before all are tried.
const SAMPLES: usize = 300;

/// How many guesses may be tried on all the points.
const FULL_TRIALS: usize = 4;

/// The mesh is the reference turned, then scaled, then moved.
#[derive(Clone, Copy)]
pub struct Guess {
    /// Takes axes to axes, and may mirror.
    turn: DMat3,
    scale: DVec3,
    shift: DVec3,
    /// The mesh is only a piece of that.
    is_partial: bool,
}

/// `witnesses` are the worst point of each mesh. With `is_a_piece`, only a missing part will do: a
/// slight scaling could hide a missing row. What is `free` is no mistake, and so no cause.
pub fn find(
    mine: &Surface,
    reference: &Surface,
    tolerance: Tolerance,
    witnesses: [u32; 2],
    is_a_piece: bool,
    free: &[Freedom],
) -> Option<Guess> {
    // Halved, so that a mesh that only just failed is not explained by a guess that only just fits.
    let tolerance = Tolerance { distance: tolerance.distance / 2.0, ..tolerance };
    let samples = [(mine, witnesses[0]), (reference, witnesses[1])].map(|(surface, witness)| {
        std::iter::once(witness).chain(surface.sample(SAMPLES)).collect::<Vec<_>>()
    });
    let mut guesses = guesses(mine, reference);
    let has_rim = mine.analysis.statistics.boundary_edges > 0;
    guesses.retain(|guess| {
        (if guess.is_partial { has_rim } else { !is_a_piece })
            && !guess.is_within(free)
            && guess.is_plausible(mine, reference)
    });
    guesses.order_by_key(Guess::complexity);
    let fits = |guess: &Guess, points: [&[u32]; 2]| guess.fits(mine, reference, points, tolerance);
    let likely = guesses.into_iter().filter(|guess| fits(guess, [&samples[0], &samples[1]]));
    likely.take(FULL_TRIALS).find(|guess| fits(guess, [&mine.points, &reference.points]))
}

/// Places that a shape carries with it, and how far it reaches from each.
struct Landmarks {
    origin: f64,
    box_center: (DVec3, f64),
    centroid: (DVec3, f64),
    /// Suits a coarse surface of revolution: its height is exact, and its rings are centred.
    on_axis: (DVec3, f64),
}

impl Landmarks {
    fn of(surface: &Surface, up: DVec3) -> Self {
        let box_center = surface.bounds[0].midpoint(surface.bounds[1]);
        let centroid = surface.centroid();
        let with_reach = |center: DVec3| {
            let distances =
                surface.points.par_iter().map(|&point| surface.position(point).distance(center));
            (center, distances.reduce_with(f64::max).unwrap_or(0.0))
        };
        Self {
            origin: with_reach(DVec3::ZERO).1,
            box_center: with_reach(box_center),
            centroid: with_reach(centroid),
            on_axis: with_reach(centroid + up * (box_center - centroid)),
        }
    }
}

fn guesses(mine: &Surface, reference: &Surface) -> Vec<Guess> {
    let theirs = Landmarks::of(reference, DVec3::Y);
    let own = DVec3::AXES.map(|up| Landmarks::of(mine, up));
    let least_change = 1e-9 * mine.diagonal();
    let mut guesses = Vec::new();
    for turn in signed_permutations() {
        let own = &own[turn.y_axis.abs().max_position()];
        let ([low, high], [their_low, their_high]) =
            (mine.bounds, moved_box(reference.bounds, &DAffine3::from_mat3(turn)));
        let is_flat = (their_high - their_low).cmple(DVec3::splat(1e-6 * reference.diagonal()));
        let ratios = (high - low) / (their_high - their_low);
        // A coarse mesh falls short of its true box, so the extreme ratios are the likeliest.
        let [most, least] = [
            DVec3::select(is_flat, DVec3::ZERO, ratios).max_element(),
            DVec3::select(is_flat, DVec3::INFINITY, ratios).min_element(),
        ];
        let pair = |(here, reach): (DVec3, f64), (there, their_reach): (DVec3, f64)| {
            (here, turn * there, reach / their_reach)
        };
        let pivots = [
            (DVec3::ZERO, DVec3::ZERO, own.origin / theirs.origin),
            pair(own.centroid, theirs.centroid),
            pair(own.on_axis, theirs.on_axis),
            pair(own.box_center, theirs.box_center),
            (low, their_low, most),
            (high, their_high, most),
        ];
        for (here, there, reach_ratio) in pivots {
            let uniform = [1.0, reach_ratio, most, least].map(DVec3::splat);
            for scale in uniform.into_iter().chain([DVec3::select(is_flat, DVec3::ONE, ratios)]) {
                let shift = here - scale * there;
                let is_moved = shift.abs().cmpgt(DVec3::splat(least_change));
                let shift = DVec3::select(is_moved, shift, DVec3::ZERO);
                let whole = Guess { turn, scale, shift, is_partial: false };
                guesses.extend([whole, Guess { is_partial: true, ..whole }]);
            }
        }
    }
    guesses.retain(|guess| {
        guess.complexity() > 0
            && guess.scale.is_finite()
            && guess.scale.min_element() > 0.0
            && guess.shift.is_finite()
    });
    guesses
}

/// For a change that keeps boxes upright.
fn moved_box(bounds: [DVec3; 2], change: &DAffine3) -> [DVec3; 2] {
    let [a, b] = bounds.map(|corner| change.transform_point3(corner));
    [a.min(b), a.max(b)]
}

fn is_about_half(share: f64) -> bool {
    (0.38..0.62).contains(&share)
}

impl Guess {
    fn mine_from_reference(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(DMat3::from_diagonal(self.scale) * self.turn, self.shift)
    }

    fn is_stretched(&self) -> bool {
        self.scale.max_element() > (1.0 + 1e-4) * self.scale.min_element()
    }

    /// Other proportions, or a missing cap, can pass for a scaling or a missing part.
    pub fn is_beyond_doubt(&self) -> bool {
        self.scale == DVec3::ONE && !self.is_partial
    }

    pub fn is_similar(&self) -> bool {
        !self.is_stretched() && !self.is_partial
    }

    fn is_within(&self, free: &[Freedom]) -> bool {
        let changes = [
            (self.scale != DVec3::ONE, Freedom::Size),
            (self.shift != DVec3::ZERO, Freedom::Place),
            (self.turn != DMat3::IDENTITY, Freedom::Axis),
        ];
        self.is_similar()
            && !self.is_mirrored()
            && changes.iter().all(|(is_made, freedom)| !is_made || free.contains(freedom))
    }

    fn is_mirrored(&self) -> bool {
        self.turn.determinant() < 0.0
    }

    /// About ten for each thing to put right, and a little more for the rarer ones.
    fn complexity(&self) -> u32 {
        let flips = self.turn.diagonal().cmplt(DVec3::ZERO).bitmask().count_ones();
        let is_turned = !(self.turn.abs() == DMat3::IDENTITY && flips <= 1);
        let changes = [
            (self.scale != DVec3::ONE, 10),
            (self.is_stretched(), 5),
            (self.shift != DVec3::ZERO, 11),
            (is_turned, 12),
            (is_turned && self.turn.y_axis.y != 0.0, 2),
            (self.is_mirrored(), 13),
            (self.is_partial, 14),
        ];
        changes.into_iter().filter(|&(is_made, _)| is_made).map(|(_, cost)| cost).sum()
    }

    fn share_of_area(&self, mine: &Surface, reference: &Surface) -> f64 {
        share_of_area(mine, reference) / (self.scale.x * self.scale.x)
    }

    /// Rules out most guesses without a search.
    fn is_plausible(&self, mine: &Surface, reference: &Surface) -> bool {
        let [low, high] = moved_box(reference.bounds, &self.mine_from_reference());
        let overhang = (low - mine.bounds[0]).max(mine.bounds[1] - high).max_element();
        let shortfall = (mine.bounds[0] - low).max(high - mine.bounds[1]).max_element();
        let slack = 0.25 * low.distance(high);
        // Almost anything, made small enough, lies on the reference.
        let is_likely_piece = || {
            (self.mine_from_reference() == DAffine3::IDENTITY
                && self.share_of_area(mine, reference) < 0.95)
                || (!self.is_stretched() && is_about_half(self.share_of_area(mine, reference)))
        };
        // A cube has its corners on a sphere, but nobody would call it one.
        let is_likely_whole = || {
            shortfall <= slack
                && (self.is_stretched()
                    || (0.7..1.43).contains(&self.share_of_area(mine, reference)))
        };
        overhang <= slack && if self.is_partial { is_likely_piece() } else { is_likely_whole() }
    }

    fn fits(
        &self,
        mine: &Surface,
        reference: &Surface,
        points: [&[u32]; 2],
        tolerance: Tolerance,
    ) -> bool {
        let widest =
            |from: &Surface, to: &Surface, points: &[u32], to_from: DAffine3, tolerance| {
                let gaps = points.par_iter().with_min_len(2 * SAMPLES).map(|&point| {
                    Some(to.gap_to(from, point, &to_from, tolerance).0)
                        .filter(|&gap| gap != Gap::Far)
                });
                gaps.try_reduce_with(|a, b| Some(a.max(b)))
                    .map_or(Gap::Close, |it| it.unwrap_or(Gap::Far))
            };
        let mine_from_reference = self.mine_from_reference();
        let to_reference =
            widest(mine, reference, points[0], mine_from_reference.inverse(), tolerance);
        if self.is_partial || to_reference == Gap::Far {
            return to_reference == Gap::Close;
        }
        let scaled =
            Tolerance { distance: tolerance.distance * self.scale.min_element(), ..tolerance };
        agree([to_reference, widest(reference, mine, points[1], mine_from_reference, scaled)])
    }

    pub fn differences(&self, mine: &Surface, reference: &Surface) -> Vec<Difference> {
        let mut all = Vec::new();
        if self.is_partial {
            let is_half = is_about_half(self.share_of_area(mine, reference));
            all.push(Difference::new(
                format!("has {} missing", if is_half { "half" } else { "a part" }),
                "add the triangles that are missing: a loop or an angle may stop early",
            ));
        }
        if self.shift != DVec3::ZERO {
            let shift = tuple(&self.shift.to_array());
            let fix = format!("subtract {shift} from each position");
            all.push(Difference::new(format!("is moved by {shift}"), fix));
        }
        if self.is_stretched() {
            let seen = format!("is scaled by {} in X, Y and Z", tuple(&self.scale.to_array()));
            all.push(Difference::new(seen, "divide each coordinate by its factor"));
        } else {
            all.extend(Difference::of_scale(self.scale.x));
        }
        all.extend(Difference::of_turn(self.turn));
        all
    }
}
