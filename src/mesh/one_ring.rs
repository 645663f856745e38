//! Visits each point with the corners of the faces around it: its one-ring.

use std::ops::Range;

use super::Mesh;
use super::partition::{NO_REACH, Partition, widened};
use super::triangles::UsableFaces;
use crate::platform::parallel::*;

/// A face's corner, seen from its point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wedge {
    pub next: u32,
    pub previous: u32,
    pub face: u32,
}

impl Wedge {
    #[inline]
    pub fn ends_at(&self, point: u32) -> bool {
        point == self.next || point == self.previous
    }
}

/// Faces as rings of points.
pub(crate) trait Rings: Sync {
    fn count(&self) -> usize;

    /// Calls `emit` with each corner's point and wedge.
    fn wedges(&self, faces: Range<usize>, emit: impl FnMut(u32, Wedge));
}

#[inline(always)]
pub(crate) fn triangle_wedges([a, b, c]: [u32; 3], face: usize, emit: &mut impl FnMut(u32, Wedge)) {
    let face = face as u32;
    for (point, next, previous) in [(a, b, c), (b, c, a), (c, a, b)] {
        emit(point, Wedge { next, previous, face });
    }
}

impl Rings for [[u32; 3]] {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn wedges(&self, faces: Range<usize>, mut emit: impl FnMut(u32, Wedge)) {
        for (face, &triangle) in faces.clone().zip(&self[faces]) {
            triangle_wedges(triangle, face, &mut emit);
        }
    }
}

/// A mesh's faces with three or more distinct points, less their sides of no length.
pub(crate) struct WeldedFaces<'a> {
    mesh: &'a Mesh,
    usable: UsableFaces<'a>,
    point_of_vertex: &'a [u32],
}

impl<'a> WeldedFaces<'a> {
    pub fn new(mesh: &'a Mesh, point_of_vertex: &'a [u32]) -> Self {
        Self { mesh, usable: UsableFaces::of(mesh), point_of_vertex }
    }
}

impl Rings for WeldedFaces<'_> {
    fn count(&self) -> usize {
        self.mesh.faces.len()
    }

    #[inline]
    fn wedges(&self, faces: Range<usize>, mut emit: impl FnMut(u32, Wedge)) {
        let point = |vertex: u32| self.point_of_vertex[vertex as usize];
        if self.usable.are_clean_triangles() {
            let triangles = self.mesh.faces.corners.as_chunks().0;
            for (face, &[a, b, c]) in faces.clone().zip(&triangles[faces]) {
                let [a, b, c] = [point(a), point(b), point(c)];
                if a != b && b != c && c != a {
                    triangle_wedges([a, b, c], face, &mut emit);
                }
            }
            return;
        }
        let mut ring = Vec::new();
        for face in faces {
            ring.clear();
            ring.extend(self.usable.get(face).unwrap_or_default().iter().map(|&v| point(v)));
            ring.dedup();
            if ring.first() == ring.last() {
                ring.pop();
            }
            if ring.iter().skip(2).all(|point| ring[..2].contains(point)) {
                continue;
            }
            let (mut previous, face) = (ring[ring.len() - 1], face as u32);
            for (&point, &next) in ring.iter().zip(ring[1..].iter().chain(&ring[..1])) {
                emit(point, Wedge { next, previous, face });
                previous = point;
            }
        }
    }
}

pub(crate) struct OneRings<'a, R: ?Sized> {
    rings: &'a R,
    partition: Partition,
}

/// Reused from one part to the next.
#[derive(Default)]
pub(crate) struct Buffers {
    ends: Vec<u32>,
    wedges: Vec<Wedge>,
}

impl<'a, R: Rings + ?Sized> OneRings<'a, R> {
    /// Every point of the rings is below `points`.
    pub fn new(rings: &'a R, points: usize) -> Self {
        let partition = Partition::new(rings.count(), points, |faces| {
            let mut reach = NO_REACH;
            rings.wedges(faces, |point, _| reach = widened(reach, point));
            reach
        });
        Self { rings, partition }
    }

    /// One result for each run of points, in order. How they are divided depends on the threads.
    pub fn fold<T: Default + Send>(&self, visit: impl Fn(&mut T, u32, &[Wedge]) + Sync) -> Vec<T> {
        let fold_part = |buffers: &mut Buffers, part| {
            let mut result = T::default();
            self.visit_part(part, buffers, |point, ring| visit(&mut result, point, ring));
            result
        };
        let parts = (0..self.partition.len()).into_par_iter();
        parts.map_init(Buffers::default, fold_part).collect()
    }

    /// On this thread, from the first point to the last.
    pub fn for_each(&self, mut visit: impl FnMut(u32, &[Wedge])) {
        let mut buffers = Buffers::default();
        for part in 0..self.partition.len() {
            self.visit_part(part, &mut buffers, &mut visit);
        }
    }

    /// How many runs the points are divided into.
    pub fn parts(&self) -> usize {
        self.partition.len()
    }

    /// Visits one run of points in order, after a counting sort of its wedges by point.
    pub fn visit_part(
        &self,
        part: usize,
        buffers: &mut Buffers,
        mut visit: impl FnMut(u32, &[Wedge]),
    ) {
        let points = self.partition.vertices(part);
        // Other parts' wedges all go to one spare slot, as a branch would often be mispredicted.
        let spare = points.len();
        let slot = |point: u32| spare.min(point.wrapping_sub(points.start) as usize);
        buffers.ends.clear();
        buffers.ends.resize(spare + 1, 0);
        let ends = buffers.ends.as_mut_slice();
        for faces in self.partition.faces(part) {
            self.rings.wedges(faces, |point, _| ends[slot(point)] += 1);
        }
        let mut total = 0;
        for end in ends.iter_mut() {
            total += std::mem::replace(end, total);
        }
        buffers.wedges.resize(ends[spare] as usize + 1, Wedge::default());
        let wedges = buffers.wedges.as_mut_slice();
        for faces in self.partition.faces(part) {
            self.rings.wedges(faces, |point, wedge| {
                let slot = slot(point);
                wedges[ends[slot] as usize] = wedge;
                ends[slot] += u32::from(slot != spare);
            });
        }
        let mut start = 0;
        for (point, &end) in points.zip(ends.iter()) {
            if end > start {
                visit(point, &wedges[start as usize..end as usize]);
            }
            start = end;
        }
    }
}

/// The largest ring for which comparing every wedge with every other is the quickest way.
pub(crate) const SMALL_RING: usize = 16;

/// True only if the wedges go once around their point, each edge in two faces that agree. That is
/// the usual case, so it has this short cut. Large rings get `false`.
#[inline]
pub(crate) fn is_small_closed_fan(ring: &[Wedge]) -> bool {
    if ring.len() > SMALL_RING {
        return false;
    }
    let mut wedge = 0;
    for step in 1..=ring.len() {
        let spoke = ring[wedge].previous;
        match ring.iter().position(|other| other.next == spoke) {
            Some(0) => return step == ring.len(),
            Some(following) => wedge = following,
            None => break,
        }
    }
    false
}

/// One face's side, seen from one of its ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spoke {
    pub far_end: u32,
    /// Its place in the ring.
    pub wedge: u32,
    pub outgoing: bool,
}

/// The edges at a point, each as the sides that run along it.
pub(crate) fn edges_of<'a>(
    ring: &[Wedge],
    spokes: &'a mut Vec<Spoke>,
) -> impl Iterator<Item = &'a [Spoke]> + use<'a> {
    spokes.clear();
    for (wedge, &Wedge { next, previous, .. }) in (0..).zip(ring) {
        let spoke = |(far_end, outgoing)| Spoke { far_end, wedge, outgoing };
        spokes.extend([(next, true), (previous, false)].map(spoke));
    }
    spokes.sort_unstable_by_key(|spoke| (u64::from(spoke.far_end) << 32) | u64::from(spoke.wedge));
    spokes.chunk_by(|a, b| a.far_end == b.far_end)
}
