//! Where each point of the next level lies. One statement of the rules gives both the positions
//! and the weights that are shown for them.

use std::ops::{Add, Mul};

use glam::DVec3;

use super::Scheme;
use crate::mesh::lists::table;
use crate::mesh::{HalfEdges, Split};
use crate::order::Order;

/// What can be averaged.
pub(super) trait Blend: Default + Add<Output = Self> + Mul<f64, Output = Self> {}

impl Blend for DVec3 {}

/// A sum of old points, each with its weight.
#[derive(Default)]
struct Weights(Vec<(u32, f64)>);

impl Blend for Weights {}

impl Add for Weights {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl Mul<f64> for Weights {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.into_iter().map(|(point, weight)| (point, weight * factor)).collect())
    }
}

/// Which rule places a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// An old point that does not move.
    Kept,
    /// An old point within the surface, and its valence.
    Point(usize),
    BoundaryPoint,
    Edge,
    /// On a boundary, or on any edge in the flat scheme.
    Midpoint,
    Face,
}

pub(super) fn positions(split: &Split, scheme: Scheme, old: &[DVec3]) -> Vec<DVec3> {
    let at = |point: u32| old[point as usize];
    let faces = if split.makes_quads { split.coarse.face_count() } else { 0 };
    let centers = table(faces, |face| center(&split.coarse, face, at));
    table(split.point_count(), |point| place(split, scheme, point, at, |it| centers[it as usize]).1)
}

/// Each old point once, in order. The weights sum to 1.
pub(super) fn weights(split: &Split, scheme: Scheme, point: u32) -> (Rule, Vec<(u32, f64)>) {
    let at = |point| Weights(vec![(point, 1.0)]);
    let (rule, Weights(mut terms)) =
        place(split, scheme, point, at, |face| center(&split.coarse, face, at));
    terms.order_by_key(|term| term.0);
    let summed = |terms: &[(u32, f64)]| (terms[0].0, terms.iter().map(|term| term.1).sum());
    (rule, terms.chunk_by(|a, b| a.0 == b.0).map(summed).collect())
}

#[inline]
fn center<T: Blend>(coarse: &HalfEdges, face: u32, at: impl Fn(u32) -> T) -> T {
    let sides = coarse.sides_of(face);
    let share = 1.0 / sides.len() as f64;
    sides.fold(T::default(), |sum, side| sum + at(coarse.origin(side))) * share
}

#[inline(always)]
fn place<T: Blend>(
    split: &Split,
    scheme: Scheme,
    point: u32,
    at: impl Fn(u32) -> T,
    center: impl Fn(u32) -> T,
) -> (Rule, T) {
    let coarse = &split.coarse;
    let Some(edge) = (point as usize).checked_sub(coarse.point_count()) else {
        return old_point(coarse, scheme, point, at, center);
    };
    let Some(&side) = split.edges.get(edge) else {
        return (Rule::Face, center((edge - split.edges.len()) as u32));
    };
    let [from, to] = coarse.ends(side);
    let ends = at(from) + at(to);
    match (scheme, coarse.twin(side)) {
        (Scheme::Flat, _) | (_, None) => (Rule::Midpoint, ends * 0.5),
        (Scheme::Loop, Some(twin)) => {
            let opposite = |side| at(coarse.origin(coarse.previous(side)));
            (Rule::Edge, ends * 0.375 + (opposite(side) + opposite(twin)) * 0.125)
        }
        (Scheme::CatmullClark, Some(twin)) => {
            (Rule::Edge, (ends + center(coarse.face(side)) + center(coarse.face(twin))) * 0.25)
        }
    }
}

#[inline]
fn old_point<T: Blend>(
    coarse: &HalfEdges,
    scheme: Scheme,
    point: u32,
    at: impl Fn(u32) -> T,
    center: impl Fn(u32) -> T,
) -> (Rule, T) {
    if scheme == Scheme::Flat || coarse.is_pinched(point) {
        return (Rule::Kept, at(point));
    }
    if let Some([before, after]) = coarse.boundary_neighbours(point) {
        return (Rule::BoundaryPoint, at(point) * 0.75 + (at(before) + at(after)) * 0.125);
    }
    let (mut valence, mut ring) = (0, T::default());
    for sector in coarse.fan(point) {
        valence += 1;
        ring = ring + at(sector.neighbours[0]);
        if scheme == Scheme::CatmullClark {
            ring = ring + center(coarse.face(sector.corner));
        }
    }
    let n = valence as f64;
    let (own, each) = match scheme {
        // Warren's weights.
        Scheme::Loop if valence == 3 => (7.0 / 16.0, 3.0 / 16.0),
        Scheme::Loop => (5.0 / 8.0, 3.0 / (8.0 * n)),
        // (Q + 2R + (n − 3)P)/n, with the edges' midpoints in R written out.
        _ => ((n - 2.0) / n, 1.0 / (n * n)),
    };
    (Rule::Point(valence), at(point) * own + ring * each)
}
