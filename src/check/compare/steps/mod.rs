//! Finds a grid that stops one step short of the reference, or goes one step past its edge.

mod sign;

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::extent::Extent;
use super::likeness::share_of_area;
use super::surface::{Gap, Surface};
use super::symmetry::round_axes;
use super::trial::Trial;
use crate::check::edges::{sides_of, triangles_along};
use crate::mesh::Triangle;
use sign::{Sign, in_words, place_of};

/// A grid has few rims, however many edges they have.
const MOST_LINES: usize = 6;

/// A side of the mesh that has one face, and the third corner of that face.
struct RimEdge {
    ends: [DVec3; 2],
    apex: DVec3,
    is_apex_on_rim: bool,
}

/// A rim that goes round the axis.
struct Circle {
    /// Its radius and its height, and those of the row next to it.
    here: DVec2,
    before: DVec2,
    /// That row is no rim itself.
    has_inside: bool,
    /// The angle that its edges cover.
    turn: f64,
}

/// Sentences that name the cause and the fix, if every rim that is out of place shows it.
pub fn find(trial: &Trial) -> Option<String> {
    let Trial { mine, reference, .. } = trial;
    let share = share_of_area(mine, reference);
    if (0.4..0.6).contains(&share) && trial.lies_on_reference() && touch_only_at_corners(mine) {
        let message = "Each cell has only one triangle, so the other half of it is a hole. Add the \
                       second, on the same diagonal.";
        return Some(message.to_owned());
    }
    (share > 0.55).then_some(())?;
    let (edges, axes) = (rim_edges(mine), round_axes(reference));
    if edges.is_empty() {
        return axes.iter().find_map(|&axis| wrapped_rows(trial, axis));
    }
    let signs = match axes.is_empty() {
        true => reference.is_flat().then(|| on_a_sheet(trial, &edges))??,
        false => axes.iter().find_map(|&axis| about_an_axis(trial, &edges, axis))?,
    };
    let (is_long, center) =
        (signs.contains(&Sign::RowLong), Extent::of(reference, DVec3::Y).middle);
    let is_accounted_for = |point: u32| {
        let offset = mine.position(point) - center;
        let is_cap_center = |axis: &DVec3| axis.cross(offset).length() < trial.tolerance.distance;
        (is_long && mine.is_on_boundary[point as usize]) || axes.iter().any(is_cap_center)
    };
    let mut off = trial.distances[0].each.iter().filter(|measured| measured.gap != Gap::Close);
    let line = if axes.is_empty() { "row or column" } else { "row" };
    (!signs.is_empty() && off.all(|measured| is_accounted_for(measured.point)))
        .then(|| in_words(&signs, line))
}

fn touch_only_at_corners(mine: &Surface) -> bool {
    let statistics = &mine.analysis.statistics;
    statistics.triangles >= 4 && 10 * statistics.boundary_edges >= 9 * statistics.edges
}

/// Where the reference meets its axis.
fn poles(Trial { reference, tolerance, .. }: &Trial, axis: DVec3) -> Vec<DVec3> {
    let Extent { middle, height, .. } = Extent::of(reference, axis);
    let is_on_it = |at: &DVec3| {
        reference.tree.nearest(*at).is_some_and(|hit| hit.distance < tolerance.distance)
    };
    [0.5, -0.5].into_iter().map(|side| middle + side * height * axis).filter(is_on_it).collect()
}

/// A last row that stops short of its pole, and is joined to the first as if the rows made a ring.
fn wrapped_rows(trial: &Trial, axis: DVec3) -> Option<String> {
    let mine = &trial.mine;
    (trial.topology.is_some() && trial.lies_on_reference()).then_some(())?;
    let height = (mine.bounds[1] - mine.bounds[0]).dot(axis);
    let spans_it = |index: usize| {
        let [low, high] = mine.triangle(index).bounds();
        (high - low).dot(axis) > 0.999 * height
    };
    let count = mine.analysis.triangles.len();
    let spanning = (0..count).filter(|&index| spans_it(index)).count();
    let is_missed = |pole: &DVec3| {
        mine.points.iter().all(|&point| mine.position(point).distance(*pole) > 1e-3 * height)
    };
    let pole = poles(trial, axis).into_iter().find(is_missed)?;
    (spanning >= 3 && 3 * spanning < count).then(|| {
        format!(
            "There is a row too few: no vertex is at the pole {}, and the last row is joined to the \
             first, through the inside. Add the row at the pole, and let only the columns wrap round.",
            place_of(pole)
        )
    })
}

fn rim_edges(mine: &Surface) -> Vec<RimEdge> {
    let (analysis, rim) = (&mine.analysis, &mine.analysis.topology.boundary_edges);
    let mut edges = Vec::new();
    for index in triangles_along(analysis, rim) {
        let points = analysis.geometry().points(index as usize);
        for (k, side) in sides_of(points).into_iter().enumerate() {
            if rim.binary_search(&side).is_ok() && mine.triangle(index as usize).has_area() {
                let (ends, apex) = (side.map(|point| mine.position(point)), points[(k + 2) % 3]);
                let is_apex_on_rim = mine.is_on_boundary[apex as usize];
                edges.push(RimEdge { ends, apex: mine.position(apex), is_apex_on_rim });
            }
        }
    }
    edges
}

fn is_one_step(gap: f64, step: f64) -> bool {
    (0.85..1.15).contains(&(gap / step))
}

/// For a rectangle that lies along the axes.
fn on_a_sheet(trial: &Trial, edges: &[RimEdge]) -> Option<Vec<Sign>> {
    let ([low, high], mut signs) = (trial.reference.bounds, Vec::new());
    for &RimEdge { ends: [a, b], apex, .. } in edges {
        let outward = (a - apex).reject_from(b - a);
        let (axis, step) = (outward.abs().max_position(), outward.length());
        let gap = if outward[axis] > 0.0 { high[axis] - a[axis] } else { a[axis] - low[axis] };
        let own_edge = trial.mine.bounds[usize::from(outward[axis] > 0.0)][axis];
        let is_a_notch = (own_edge - a[axis]).abs() > 0.3 * step;
        let sign = match gap {
            _ if gap.abs() < trial.tolerance.distance.min(0.3 * step) => continue,
            _ if is_a_notch => return None,
            _ if is_one_step(gap, step) => Sign::RowShort,
            _ if is_one_step(-gap, step) => Sign::RowLong,
            _ => return None,
        };
        // One that is off at both ends is as likely to be scaled.
        if signs.iter().any(|&(other, way, _)| other == axis && way != (outward[axis] > 0.0)) {
            return None;
        }
        let entry = (axis, outward[axis] > 0.0, sign);
        signs.extend((!signs.contains(&entry)).then_some(entry));
    }
    Some(signs.into_iter().map(|(.., sign)| sign).collect())
}

/// For a surface of revolution, each of whose rims must then be a circle or a meridian.
fn about_an_axis(trial: &Trial, edges: &[RimEdge], axis: DVec3) -> Option<Vec<Sign>> {
    let Trial { mine, reference, tolerance, .. } = trial;
    let middle = Extent::of(reference, axis).middle;
    let profile = |at: DVec3| DVec2::new(axis.cross(at - middle).length(), axis.dot(at - middle));
    let (east, north) = axis.any_orthonormal_pair();
    let bearing = |at: DVec3| north.dot(at - middle).atan2(east.dot(at - middle));
    let between = |from: f64, to: f64| (to - from + PI).rem_euclid(TAU) - PI;
    let hair = 1e-4 * reference.diagonal();

    // A meridian is its bearing, and the angle to it from the one before.
    let (mut circles, mut meridians) = (Vec::<Circle>::new(), Vec::new());
    for &RimEdge { ends: [a, b], apex, is_apex_on_rim } in edges {
        let (here, close) = (profile(a), 0.05 * a.distance(b));
        let [inner, outer] = if here.x < profile(b).x { [a, b] } else { [b, a] };
        if here.distance(profile(b)) < close {
            let before = profile(apex);
            let known =
                circles.iter().position(|it| it.here.distance(here) < 0.3 * here.distance(before));
            let place = known.unwrap_or_else(|| {
                circles.push(Circle { here, before, has_inside: false, turn: 0.0 });
                circles.len() - 1
            });
            circles[place].has_inside |= !is_apex_on_rim;
            circles[place].turn += between(bearing(a), bearing(b)).abs();
        } else if profile(inner).x * between(bearing(inner), bearing(outer)).abs() > close {
            return None;
        } else if profile(apex).x > hair
            && meridians.iter().all(|&(known, _)| between(known, bearing(outer)).abs() > 2e-3)
        {
            meridians.push((bearing(outer), between(bearing(apex), bearing(outer))));
        }
        (circles.len() + meridians.len() <= MOST_LINES).then_some(())?;
    }

    // A hole has such rims too, but they do not go all the way.
    let is_empty = |from: f64, step: f64| {
        let is_of_side = |it: &Triangle| {
            let [low, high] = it.bounds();
            (high - low).dot(axis) > hair && it.has_area() && !it.is_sliver()
        };
        let triangles = (0..mine.analysis.triangles.len()).map(|index| mine.triangle(index));
        let mut turns = triangles.filter(is_of_side).map(|it| between(from, bearing(it.middle())));
        turns.all(|turn| !(0.1..0.9).contains(&(turn / step)))
    };
    let mut signs = match meridians[..] {
        [] => Vec::new(),
        [(from, step), (to, _)] if is_one_step(between(from, to), step) && is_empty(from, step) => {
            vec![Sign::ColumnShort(step.abs(), axis)]
        }
        _ => return None,
    };
    let their_rim = reference.analysis.topology.boundary_edges.iter();
    let their_rim: Vec<_> = their_rim.map(|edge| profile(reference.position(edge[0]))).collect();
    let poles = poles(trial, axis);
    for &Circle { here, before, has_inside, turn } in &circles {
        let step = here.distance(before);
        let is_at_their_rim = |at: DVec2| {
            their_rim.iter().any(|rim| rim.distance(at) < tolerance.distance.min(0.3 * step))
        };
        let is_next =
            |at: DVec2| is_one_step(at.distance(here), step) && at.distance(before) > step;
        // The centre of a missing cap lies round a corner.
        let is_ahead =
            |pole: &&DVec3| (profile(**pole) - here).angle_to(here - before).abs() < PI / 3.0;
        let is_nearly_whole = share_of_area(mine, reference) > 0.85;
        if is_at_their_rim(here) {
            continue;
        } else if turn < 0.7 * TAU {
            return None;
        } else if has_inside && is_at_their_rim(before) {
            signs.push(Sign::RowLong);
        } else if their_rim.iter().copied().any(is_next) {
            signs.push(Sign::RowShort);
        } else if circles.iter().map(|other| other.here).any(is_next) {
            signs.push(Sign::RowLeftOut);
        } else {
            let pole = *poles.iter().find(is_ahead)?;
            let is_by_one = is_next(profile(pole));
            signs
                .push((is_by_one || is_nearly_whole).then_some(Sign::PoleMissed(pole, is_by_one))?);
        }
    }
    Some(signs)
}
