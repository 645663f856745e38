//! Measures each manifold patch: the faces that reach one another across edges with exactly two faces.

use std::collections::BTreeMap;

use super::edges::triangles_along;
use super::facing::opposes_normals;
use crate::mesh::lists::chunks;
use crate::mesh::topology::ManifoldPatch;
use crate::mesh::{Analysis, NO_INDEX};
use crate::platform::parallel::*;

/// Sums over a patch's triangles with area. Pairs are for those wound as its first is, and for
/// those that are turned.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub triangles: [usize; 2],
    pub opposing_normals: [usize; 2],
    area: f64,
    /// As if none were turned.
    pub volume: f64,
    is_open: bool,
    is_one_sided: bool,
}

impl Sums {
    fn add(&mut self, other: &Self) {
        for side in 0..2 {
            self.triangles[side] += other.triangles[side];
            self.opposing_normals[side] += other.opposing_normals[side];
        }
        self.area += other.area;
        self.volume += other.volume;
        self.is_open |= other.is_open;
        self.is_one_sided |= other.is_one_sided;
    }

    /// A figure of eight, whose lobes cancel, has no inside to speak of.
    pub fn has_inside(&self) -> bool {
        !self.is_open && self.has_volume()
    }

    pub fn has_volume(&self) -> bool {
        !self.is_one_sided && self.volume.abs() > 1e-6 * self.area.powf(1.5)
    }

    pub fn is_mixed(&self) -> bool {
        !self.triangles.contains(&0)
    }

    /// Whether the turned triangles are the right ones, if the patch is no cavity.
    pub fn should_turn(&self) -> bool {
        if self.has_inside() {
            return self.volume < 0.0;
        }
        let votes = [0, 1].map(|side| (self.opposing_normals[1 - side], self.triangles[side]));
        let by_normals = (0..2).any(|side| 2 * self.opposing_normals[side] > self.triangles[side]);
        if by_normals && self.is_mixed() {
            votes[1] > votes[0]
        } else {
            self.triangles[1] > self.triangles[0]
        }
    }
}

#[inline]
pub fn patch_of(analysis: &Analysis, triangle: usize) -> ManifoldPatch {
    let point = analysis.points.of_vertex(analysis.triangles.get(triangle)[0]);
    analysis.topology.patch(analysis.triangles.face(triangle), point)
}

/// By the patch's name.
pub fn sum_patches(analysis: &Analysis) -> BTreeMap<u32, Sums> {
    let (geometry, topology) = (analysis.geometry(), &analysis.topology);
    let sum_chunk = |chunk: std::ops::Range<usize>| {
        let mut patches = BTreeMap::<u32, Sums>::new();
        let (mut name, mut run) = (NO_INDEX, Sums::default());
        for index in chunk {
            let points = geometry.points(index);
            let triangle = geometry.spanned_by(points);
            if !triangle.has_area() {
                continue;
            }
            let patch = patch_of(analysis, index);
            if patch.name != name {
                patches.entry(name).or_default().add(&std::mem::take(&mut run));
                name = patch.name;
            }
            let volume = triangle.volume_from(geometry.position(topology.component(points[0])));
            let side = usize::from(patch.turned);
            run.triangles[side] += 1;
            run.opposing_normals[side] += usize::from(opposes_normals(analysis, index, &triangle));
            run.area += triangle.cross().length() / 2.0;
            run.volume += if patch.turned { -volume } else { volume };
            run.is_one_sided |= !patch.orientable;
        }
        patches.entry(name).or_default().add(&run);
        patches
    };
    let mut patches = BTreeMap::<u32, Sums>::new();
    let parts: Vec<_> = chunks(analysis.triangles.len()).map(sum_chunk).collect();
    for (name, sums) in parts.into_iter().flatten().filter(|&(name, _)| name != NO_INDEX) {
        patches.entry(name).or_default().add(&sums);
    }
    for rim in [&topology.boundary_edges, &topology.nonmanifold_edges] {
        for triangle in triangles_along(analysis, rim) {
            let name = patch_of(analysis, triangle as usize).name;
            patches.entry(name).and_modify(|sums| sums.is_open = true);
        }
    }
    patches
}
