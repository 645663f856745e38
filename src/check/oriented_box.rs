//! Oriented boxes for groups of long thin triangles, whose upright boxes all overlap: the side of a
//! cone, or of a leaning cylinder.

use glam::{BVec3, DMat3, DVec3};

use crate::mesh::welded_triangles::Triangle;

pub struct TiltedBox {
    center: DVec3,
    /// Rows are its axes.
    local_from_world: DMat3,
    half_size: DVec3,
}

impl TiltedBox {
    pub fn upright([low, high]: [DVec3; 2]) -> Self {
        Self::new(DVec3::ZERO, DMat3::IDENTITY, [low, high])
    }

    /// Around the points, and lined up with the longest side and the plane of `typical`.
    pub fn around(typical: &Triangle, points: impl Iterator<Item = DVec3>) -> Self {
        let longest = typical.squared_sides().max_position();
        let anchor = typical.0[longest];
        let along = (typical.0[(longest + 1) % 3] - anchor).normalize();
        // The square of a tiny triangle's cross product has too few digits.
        let normal = typical.cross() / typical.cross().abs().max_element();
        let across = normal.cross(along).normalize();
        let local_from_world = DMat3::from_cols(along, across, along.cross(across)).transpose();
        let local = points.map(|point| local_from_world * (point - anchor));
        let extent = local.fold([DVec3::ZERO; 2], |[low, high], at| [low.min(at), high.max(at)]);
        Self::new(anchor, local_from_world, extent)
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> + use<> {
        let (center, half_size, axes) =
            (self.center, self.half_size, self.local_from_world.transpose());
        (0..8).map(move |corner| {
            let is_high = BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0);
            center + axes * DVec3::select(is_high, half_size, -half_size)
        })
    }

    fn new(anchor: DVec3, local_from_world: DMat3, [low, high]: [DVec3; 2]) -> Self {
        let center = anchor + local_from_world.transpose() * low.midpoint(high);
        let rounding = 1e-12 * (high - low).max_element() + 1e-14 * center.abs().max_element();
        Self { center, local_from_world, half_size: (high - low) / 2.0 + rounding }
    }

    /// True only if a face of one parts them.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let turn = (self.local_from_world * other.local_from_world.transpose()).abs();
        let parts = |one: &Self, turn: DMat3, other: &Self| {
            let gap = (one.local_from_world * (other.center - one.center)).abs();
            gap.cmpgt(one.half_size + turn * other.half_size).any()
        };
        parts(self, turn, other) || parts(other, turn.transpose(), self)
    }
}
