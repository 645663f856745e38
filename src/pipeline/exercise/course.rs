//! Tells, from several moments, how an answer's place or size goes wrong over time.

use crate::check::places::number;
use crate::mesh::Analysis;

/// A share of the solution's diagonal.
pub(super) const NOTICED: f64 = 0.005;
/// Fewer could lie on a line by chance.
const LEAST_MOMENTS: usize = 4;
const MEASURES: [&str; 6] = ["x", "y", "z", "size along X", "size along Y", "size along Z"];

/// The [`MEASURES`] of the answer and of the solution, at one time.
pub(super) struct Moment {
    own: [f64; 6],
    theirs: [f64; 6],
    noticed: f64,
}

pub(super) enum Fault {
    Named(String),
    /// It is not the solution's curve, however that is shifted or scaled.
    OtherCurve,
}

impl Moment {
    pub(super) fn of(mine: &Analysis, solution: &Analysis) -> Option<Self> {
        let boxes = [mine.bounds()?, solution.bounds()?];
        let [own, theirs] = boxes.map(|[low, high]| {
            let (middle, size) = (low.midpoint(high), high - low);
            [middle.x, middle.y, middle.z, size.x, size.y, size.z]
        });
        Some(Self { own, theirs, noticed: NOTICED * boxes[1][0].distance(boxes[1][1]) })
    }
}

/// Of the first measure that is wrong.
pub(super) fn fault(moments: &[Moment]) -> Option<Fault> {
    let noticed = moments.first().filter(|_| moments.len() >= LEAST_MOMENTS)?.noticed;
    let is_near = |a: f64, b: f64| (a - b).abs() <= noticed;
    let is_wrong = |&k: &usize| moments.iter().any(|it| !is_near(it.own[k], it.theirs[k]));
    let measure = (0..MEASURES.len()).find(is_wrong)?;
    let name = MEASURES[measure];
    let pairs: Vec<_> = moments.iter().map(|it| (it.own[measure], it.theirs[measure])).collect();
    let always = |holds: &dyn Fn(f64, f64) -> bool| pairs.iter().all(|&(own, it)| holds(own, it));
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        pairs.iter().map(|&(own, it)| of(own, it)).sum::<f64>() / pairs.len() as f64
    };
    let (own_mean, their_mean) = (mean(&|own, _| own), mean(&|_, it| it));
    let factor = mean(&|own, it| (own - own_mean) * (it - their_mean))
        / mean(&|_, it| (it - their_mean).powi(2));
    let fits = |factor: f64| always(&|own, it| is_near(own - own_mean, factor * (it - their_mean)));
    let cause = if always(&|_, it| is_near(it, their_mean)) {
        format!("Its {name} should stay at {}.", number(their_mean))
    } else if fits(0.0) {
        format!("Its {name} stays at {}, and should change with `t`.", number(own_mean))
    } else if fits(1.0) {
        let way = if own_mean > their_mean { "high" } else { "low" };
        let shift = number((own_mean - their_mean).abs());
        format!("Its timing is right, but its {name} is always {shift} too {way}.")
    } else if fits(-1.0) {
        format!("Its {name} is mirrored, and falls when it should rise: check the signs.")
    } else if fits(factor) {
        let turned = if factor < 0.0 { ", and the other way" } else { "" };
        let sinks = always(&|_, it| it > -noticed) && !always(&|own, _| own > -noticed);
        let floor = if sinks {
            " It goes below 0, as a plain sine does: that runs from -1 to 1."
        } else {
            ""
        };
        let factor = number(factor.abs());
        format!(
            "Its timing is right, but its {name} swings {factor} times as far as it should{turned}.{floor}"
        )
    } else if always(&|own, it| is_near(own.abs(), it)) {
        format!("At times its {name} is mirrored below 0: take its absolute value.")
    } else {
        return Some(Fault::OtherCurve);
    };
    Some(Fault::Named(cause))
}
