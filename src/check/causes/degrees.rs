//! Finds an angle in degrees that was given to a sine, which took it for radians.

use std::f64::consts::{PI, TAU};

use super::Cause;
use super::vertex_grid::Loop;
use crate::mesh::Analysis;

/// The usual ranges of an angle, in degrees.
const RANGES: [f64; 3] = [360.0, 180.0, 90.0];

/// A line of vertices then goes round a circle in even steps of as many radians as were meant as degrees.
pub fn find(analysis: &Analysis) -> Option<Cause> {
    let fitting = Loop::all(analysis).filter(|it| it.length >= 5).filter_map(|lines| {
        let turn =
            [lines.steps / 2, lines.steps / 3].into_iter().find_map(|it| even_turn(lines, it))?;
        let is_step = |range: f64, count: u32| {
            let step = ((range / f64::from(count) + PI).rem_euclid(TAU) - PI).abs();
            (step - turn).abs() < 1e-3
        };
        let goes_round_once = turn * f64::from(lines.length - 3) < TAU;
        let fits = |&range: &f64| is_step(range, lines.length - 1) || is_step(range, lines.length);
        Some((lines.length, RANGES.into_iter().find(fits).filter(|_| !goes_round_once)?))
    });
    // Half of a line fits half of the range.
    let (_, range) = fitting.max_by_key(|(length, _)| *length)?;
    let message = format!(
        "An angle runs to {range}, as if in degrees, but sin and cos take radians. So the surface \
         goes round many times, and through itself. Multiply the angle by π / 180."
    );
    Some(Cause { message, turns_triangles: true })
}

/// The angle by which a line turns at each of its vertices, if that is the same at all.
fn even_turn(lines: Loop, step: u32) -> Option<f64> {
    let sides = lines.line(step).zip(lines.line(step).skip(1)).map(|(from, to)| to - from);
    let mut turns =
        sides.clone().zip(sides.skip(1)).map(|(before, after)| before.angle_between(after));
    let first = turns.next().filter(|turn| turn.is_finite() && !lines.is_one_point(step))?;
    turns.all(|turn| (turn - first).abs() < 1e-3).then_some(first)
}
