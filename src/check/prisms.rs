//! Rules out most pairs of nearby triangles, a leaf at a time. Walls stand on each triangle's sides,
//! and a triangle that is wholly beyond another's wall does not meet it.

use glam::Vec3;
use multiversion::multiversion;

use crate::mesh::tree::{LEAF, LanePairs};

/// Rounding moves a difference of two heights by at most 1.5e-6 of the largest coordinate.
const ROUNDING: f32 = 3e-6;

/// A vector in each lane.
#[derive(Clone, Copy, Default)]
pub struct Vectors([[f32; LEAF]; 3]);

impl Vectors {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, vector: Vec3) {
        (self.0[0][lane], self.0[1][lane], self.0[2][lane]) = vector.into();
    }
}

#[derive(Clone, Default)]
pub struct Prisms {
    /// About the tree's origin.
    pub corners: [Vectors; 3],
    /// Out of each wall, with no coordinate above 1. The test is sound for any direction, so their
    /// own rounding does no harm.
    normals: [Vectors; 3],
    /// How far each triangle reaches along each of its normals.
    tops: [[f32; LEAF]; 3],
}

impl Prisms {
    /// Follows a change of the corners.
    #[inline(always)]
    pub fn raise_walls(&mut self) {
        for side in 0..3 {
            for lane in 0..LEAF {
                let corner = |step: usize| self.corners[(side + step) % 3].get(lane);
                let (a, b, c) = (corner(0), corner(1), corner(2));
                let out = (b - a).cross((b - a).cross(c - a));
                let normal = out / out.abs().max_element();
                self.normals[side].set(lane, normal);
                let heights = Vec3::new(normal.dot(a), normal.dot(b), normal.dot(c));
                self.tops[side][lane] = heights.max_element();
            }
        }
    }

    /// False where a normal is not a number, as for a triangle that rounds to a line.
    #[inline(always)]
    fn shuts_out(&self, lane: usize, other: &Self, other_lane: usize, margin: f32) -> bool {
        let mut is_shut_out = false;
        for side in 0..3 {
            let (normal, top) = (self.normals[side].get(lane), self.tops[side][lane] + margin);
            let is_beyond = |k: usize| normal.dot(other.corners[k].get(other_lane)) > top;
            is_shut_out |= is_beyond(0) & is_beyond(1) & is_beyond(2);
        }
        is_shut_out
    }
}

/// Drops the pairs that a wall parts. No coordinate in either leaf is larger than `reach`.
#[multiversion(targets = "simd")]
pub fn drop_parted(pairs: &mut LanePairs, leaves: [&Prisms; 2], reach: f32) {
    let ([mine, theirs], margin) = (leaves, ROUNDING * reach + f32::MIN_POSITIVE);
    pairs.remove(
        #[inline(always)]
        |[a, b]| mine.shuts_out(a, theirs, b, margin) | theirs.shuts_out(b, mine, a, margin),
    );
}
