//! The nearest point of a mesh's surface, and where a ray meets it.

use glam::DVec3;
use multiversion::multiversion;

use super::BoxTree;
use crate::mesh::lists::CHUNK;
use crate::mesh::welded_triangles::Triangle;
use crate::mesh::{Mesh, Positions, Triangles};
use crate::platform::parallel::*;

/// A place on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Its place in [`Triangles`].
    pub triangle: usize,
    pub position: DVec3,
    /// The shares of the triangle's three corners, which sum to 1.
    pub weights: DVec3,
    /// From the point asked about or, along a ray, in lengths of its direction.
    pub distance: f64,
}

#[derive(Debug)]
pub struct SurfaceTree {
    positions: Positions,
    triangles: Triangles,
    boxes: BoxTree,
}

impl SurfaceTree {
    pub fn new(mesh: &Mesh, triangles: &Triangles) -> Self {
        let box_of = |index| Some(Triangle::of(&mesh.positions, triangles.get(index)).bounds());
        let boxes = BoxTree::new(triangles.len(), box_of);
        Self { positions: mesh.positions.clone(), triangles: triangles.clone(), boxes }
    }

    #[inline(always)]
    fn triangle(&self, index: u32) -> Triangle {
        Triangle::of(&self.positions, self.triangles.get(index as usize))
    }

    /// `None` only when there are no triangles, or the distance is not finite.
    pub fn nearest(&self, point: DVec3) -> Option<Hit> {
        nearest(self, point)
    }

    /// For each of another mesh's triangles, the furthest that its corners and its middle lie from
    /// this one. Few triangles are large, so the middles of their sides count too.
    pub fn distances_of(&self, mesh: &Mesh, triangles: &Triangles) -> Vec<f64> {
        const FEW: usize = 10_000;
        let distance = |point| self.nearest(point).map_or(0.0, |hit| hit.distance);
        let vertices = (0..mesh.positions.len() as u32).into_par_iter();
        let at_vertices: Vec<_> = vertices.map(|it| distance(mesh.positions.get(it))).collect();
        let furthest = |&corners: &[u32; 3]| {
            let triangle @ Triangle([a, b, c]) = Triangle::of(&mesh.positions, corners);
            let within = [triangle.middle(), a.midpoint(b), b.midpoint(c), c.midpoint(a)];
            let within = within.into_iter().take(if triangles.len() > FEW { 1 } else { 4 });
            let at_corners = corners.map(|vertex| at_vertices[vertex as usize]);
            within.map(distance).chain(at_corners).fold(0.0, f64::max)
        };
        triangles.as_slice().par_iter().map(furthest).collect()
    }

    /// The first place that a ray meets, from either side.
    pub fn cast(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        self.cast_where(origin, direction, |_| true)
    }

    /// The first place that a ray meets and `accept` agrees to. If it agrees to none, it sees all.
    pub fn cast_where(
        &self,
        origin: DVec3,
        direction: DVec3,
        mut accept: impl FnMut(&Hit) -> bool,
    ) -> Option<Hit> {
        let ray = Ray::new(origin, direction);
        let entry = |bounds| ray.entry(bounds);
        let (mut best, mut least) = (None, f64::INFINITY);
        self.boxes.search(entry, |triangle| {
            let corners = self.triangle(triangle);
            if let Some(hit) = meet(triangle as usize, corners, origin, direction)
                && hit.distance < least
                && accept(&hit)
            {
                (best, least) = (Some(hit), hit.distance);
            }
            least
        });
        best
    }
}

#[multiversion(targets = "simd")]
fn nearest(tree: &SurfaceTree, point: DVec3) -> Option<Hit> {
    let (mut best, mut least) = (None, f64::INFINITY);
    tree.boxes.search(
        #[inline(always)]
        |[low, high]| point.distance_squared(point.max(low).min(high)),
        #[inline(always)]
        |triangle| {
            let corners = tree.triangle(triangle);
            if is_clearly_beyond(&corners, point, least) {
                return least;
            }
            let weights = nearest_weights(&corners, point);
            let position = corners.at(weights);
            let squared = position.distance_squared(point);
            if squared < least {
                least = squared;
                let (triangle, distance) = (triangle as usize, squared.sqrt());
                best = Some(Hit { triangle, position, weights, distance });
            }
            least
        },
    );
    best
}

/// Measured along one line of sight, every corner is further than the root of `squared`. From afar
/// this is nearly exact, where a box is not.
#[inline(always)]
fn is_clearly_beyond(&Triangle([a, b, c]): &Triangle, point: DVec3, squared: f64) -> bool {
    let (a, b, c) = (a - point, b - point, c - point);
    let sight = a + b + c;
    let nearest = DVec3::new(a.dot(sight), b.dot(sight), c.dot(sight)).min_element();
    nearest * (nearest.abs() / sight.length_squared()) > squared * (1.0 + 1e-9)
}

/// As [`SurfaceTree::cast_where`], by trying every triangle: for one ray, quicker than a tree.
pub fn cast_once(
    mesh: &Mesh,
    triangles: &Triangles,
    origin: DVec3,
    direction: DVec3,
    accept: impl Fn(&Hit) -> bool + Sync,
) -> Option<Hit> {
    let all = triangles.as_slice().par_iter().with_min_len(CHUNK).enumerate();
    let hits = all.filter_map(|(triangle, &corners)| {
        meet(triangle, Triangle::of(&mesh.positions, corners), origin, direction)
    });
    hits.filter(&accept).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// Möller and Trumbore's test, with enough slack that no ray slips between two triangles.
#[inline(always)]
fn meet(triangle: usize, corners: Triangle, origin: DVec3, direction: DVec3) -> Option<Hit> {
    let [a, b, c] = corners.0;
    let (normal, across) = (corners.cross(), direction.cross(origin - a));
    let scale = direction.dot(normal).recip();
    let (v, w) = (across.dot(c - a) * scale, -across.dot(b - a) * scale);
    let (weights, distance) = (DVec3::new(1.0 - v - w, v, w), (a - origin).dot(normal) * scale);
    let is_inside = weights.cmpge(DVec3::splat(-1e-9)).all();
    let is_hit = is_inside && distance >= 0.0 && corners.has_area();
    is_hit.then(|| Hit { triangle, position: corners.at(weights), weights, distance })
}

struct Ray {
    origin: DVec3,
    inverse_direction: DVec3,
}

impl Ray {
    fn new(origin: DVec3, direction: DVec3) -> Self {
        let inverse_direction = direction.recip().clamp(DVec3::MIN, DVec3::MAX);
        Self { origin, inverse_direction }
    }

    /// Where it enters a box, in lengths of its direction. Infinite if it misses.
    #[inline]
    fn entry(&self, [low, high]: [DVec3; 2]) -> f64 {
        let a = (low - self.origin) * self.inverse_direction;
        let b = (high - self.origin) * self.inverse_direction;
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        if enter <= leave { enter } else { f64::INFINITY }
    }
}

/// How far along the segment, from 0 to 1, it comes closest to `point`.
#[inline]
pub fn nearest_on_segment([from, to]: [DVec3; 2], point: DVec3) -> f64 {
    let along = (point - from).dot(to - from) / from.distance_squared(to);
    if along.is_nan() { 0.0 } else { along.clamp(0.0, 1.0) }
}

/// The barycentric coordinates of the place on a triangle that is closest to `point`.
pub fn nearest_weights(triangle: &Triangle, point: DVec3) -> DVec3 {
    let (corners, normal) = (triangle.0, triangle.cross());
    let share = |k: usize| {
        let (from, to) = (corners[(k + 1) % 3], corners[(k + 2) % 3]);
        (to - from).cross(point - from).dot(normal)
    };
    let shares = DVec3::new(share(0), share(1), share(2));
    if shares.cmpgt(DVec3::ZERO).all() {
        return shares / shares.element_sum();
    }
    let on_side = |k: usize| {
        let along = nearest_on_segment([corners[k], corners[(k + 1) % 3]], point);
        let weights = DVec3::AXES[k].lerp(DVec3::AXES[(k + 1) % 3], along);
        (triangle.at(weights).distance_squared(point), weights)
    };
    let closer = |a: (f64, DVec3), b: (f64, DVec3)| if b.0 < a.0 { b } else { a };
    closer(closer(on_side(0), on_side(1)), on_side(2)).1
}
