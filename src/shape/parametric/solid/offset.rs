//! The hollow of a profile that turns back on itself, as a flat foot or a rolled lip does.
//!
//! Each point moves inward along its normal, and stays if it is then a wall away from all the rest.

use glam::DVec2;

use super::profile::Stretch;
use crate::order::Order;

/// A moved point may be this much nearer than the wall, since the profile is made of chords.
const SLACK: f64 = 0.95;

/// Each separate hollow in the profile's order, and whether the last reaches the profile's end.
pub fn hollows(profile: &Stretch, wall: f64, has_lid: bool) -> (Vec<Vec<DVec2>>, bool) {
    let points = &profile.points;
    let (first, last) = (points[0], points[points.len() - 1]);
    let is_clear = |point: &DVec2| {
        let is_far = |ends: [DVec2; 2]| distance(*point, ends) >= SLACK * wall;
        (first.x == 0.0 || point.y >= first.y + wall)
            && (last.x == 0.0 || !has_lid || point.y <= last.y - wall)
            && points.windows(2).all(|ends| is_far([ends[0], ends[1]]))
    };
    let moved = points.iter().zip(&profile.normals).map(|(point, normal)| *point - wall * *normal);
    let moved: Vec<_> = moved.collect();
    let is_open = |point: &DVec2| point.x > 1e-3 * wall;
    let (mut hollows, mut reaches_end) = (Vec::new(), false);
    for run in moved.split(|point| !is_open(point)) {
        let hollow = without_loops(run.iter().copied().filter(is_clear));
        reaches_end = hollow.len() > 1;
        hollows.extend(reaches_end.then_some(hollow));
    }
    (hollows, reaches_end)
}

/// Inside a tight bend, the moved points make a small loop, which is cut off where it crosses.
fn without_loops(points: impl Iterator<Item = DVec2>) -> Vec<DVec2> {
    let mut path: Vec<DVec2> = Vec::new();
    for point in points {
        let crosses = |ends: &[DVec2]| cross([ends[0], ends[1]], [path[path.len() - 1], point]);
        if let Some(side) = path.windows(2).position(crosses) {
            let (from, along) = (path[side], path[side + 1] - path[side]);
            let last = path[path.len() - 1];
            let share = (last - from).perp_dot(point - last) / along.perp_dot(point - last);
            path.truncate(side + 1);
            path.push(from + share * along);
        }
        path.push(point);
    }
    path.dedup_by_key(|point| point.as_vec2());
    path
}

/// An end that lies on the other side's line counts as to its left, so a path that crosses at one of
/// its points is found. Sides with a common end do not cross.
fn cross(first: [DVec2; 2], second: [DVec2; 2]) -> bool {
    let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
        ((b - a).perp_dot(c - a) < 0.0) != ((b - a).perp_dot(d - a) < 0.0)
    };
    let boxes = [first, second].map(|[a, b]| [a.min(b), a.max(b)]);
    // Rounding can put the ends of sides that lie along one line to either side of it.
    let is_near = boxes[0][0].cmple(boxes[1][1]).all() && boxes[1][0].cmple(boxes[0][1]).all();
    is_near
        && parts(first, second)
        && parts(second, first)
        && !first.iter().any(|end| second.contains(end))
}

fn distance(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// A place where an outline passes through itself.
pub fn crossing(outline: &[Stretch]) -> Option<DVec2> {
    let sides = outline.iter().flat_map(|stretch| stretch.points.windows(2));
    let mut sides: Vec<[DVec2; 2]> = sides.map(|ends| [ends[0], ends[1]]).collect();
    let low = |[a, b]: &[DVec2; 2]| a.y.min(b.y);
    sides.order_by(|a, b| low(a).total_cmp(&low(b)));
    sides.iter().enumerate().find_map(|(place, &side)| {
        let top = side[0].y.max(side[1].y);
        let mut beside = sides[place + 1..].iter().take_while(|other| low(other) <= top);
        beside.any(|&other| cross(side, other)).then_some(side[0])
    })
}
