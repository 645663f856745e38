//! The triangles as simplification holds them: only as the ring around each point. That needs no
//! orientation and no manifold, and a pass makes the next rings from the last with no search.

use std::ops::Range;

use crate::mesh::one_ring::{self, OneRings, Wedge};
use crate::mesh::{Mesh, NO_INDEX, Points};
use crate::platform::parallel::*;

/// The points of one task, when rings are merged.
const RUN: usize = 4096;

/// A wedge holds its corner in the original triangles in place of its face.
#[derive(Clone, Default)]
pub(super) struct Rings {
    spans: Vec<Span>,
    runs: Vec<Vec<Wedge>>,
}

#[derive(Clone, Copy, Default)]
struct Span {
    run: u32,
    start: u32,
    end: u32,
}

/// Those triangles that have three distinct points.
struct Corners<'a>(&'a [[u32; 3]], &'a Points);

impl one_ring::Rings for Corners<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn wedges(&self, faces: Range<usize>, mut emit: impl FnMut(u32, Wedge)) {
        for (triangle, &[a, b, c]) in faces.clone().zip(&self.0[faces]) {
            let [a, b, c] = [self.1.of_vertex(a), self.1.of_vertex(b), self.1.of_vertex(c)];
            if a != b && b != c && c != a {
                let first = 3 * triangle as u32;
                emit(a, Wedge { next: b, previous: c, face: first });
                emit(b, Wedge { next: c, previous: a, face: first + 1 });
                emit(c, Wedge { next: a, previous: b, face: first + 2 });
            }
        }
    }
}

impl Rings {
    /// The mesh's faces are its triangles.
    pub fn of(mesh: &Mesh, points: &Points) -> Self {
        let (triangles, count) = (mesh.faces.corners.as_chunks().0, mesh.positions.len());
        let add = |(ends, wedges): &mut (Vec<[u32; 2]>, Vec<Wedge>), point, ring: &[Wedge]| {
            wedges.extend_from_slice(ring);
            ends.push([point, wedges.len() as u32]);
        };
        let runs = OneRings::new(&Corners(triangles, points), count).fold(add);
        let mut spans = vec![Span::default(); count];
        for (run, (ends, _)) in (0..).zip(&runs) {
            let mut start = 0;
            for &[point, end] in ends {
                spans[point as usize] = Span { run, start, end };
                start = end;
            }
        }
        Self { spans, runs: runs.into_iter().map(|(_, wedges)| wedges).collect() }
    }

    pub fn point_count(&self) -> usize {
        self.spans.len()
    }

    pub fn triangle_count(&self) -> usize {
        self.runs.iter().map(Vec::len).sum::<usize>() / 3
    }

    #[inline(always)]
    pub fn around(&self, point: u32) -> &[Wedge] {
        let Span { run, start, end } = self.spans[point as usize];
        &self.runs[run as usize][start as usize..end as usize]
    }

    /// Each triangle's place among the original ones, and its points, in order.
    pub fn triangles(&self) -> Vec<(u32, [u32; 3])> {
        let starting_at = |point: u32| {
            let firsts = self.around(point).iter().filter(|wedge| wedge.face % 3 == 0);
            firsts.map(move |wedge| (wedge.face / 3, [point, wedge.next, wedge.previous]))
        };
        let mut all: Vec<_> = (0..self.point_count() as u32).flat_map(starting_at).collect();
        all.sort_unstable_by_key(|triangle| triangle.0);
        all
    }

    /// Becomes the rings that are left of `old`. Each new point is made of one or two old
    /// `members`, and `numbers` has the new point of each old one.
    pub fn merge(&mut self, old: &Self, members: &[[u32; 2]], numbers: &[u32]) {
        self.spans.resize(members.len(), Span::default());
        self.runs.resize_with(members.len().div_ceil(RUN), Vec::new);
        let runs = self.spans.par_chunks_mut(RUN).zip(&mut self.runs).enumerate();
        runs.for_each(|(run, (spans, wedges))| {
            let members = &members[run * RUN..][..spans.len()];
            let ring = |member: u32| if member == NO_INDEX { &[] } else { old.around(member) };
            let most = members.as_flattened().iter().map(|&member| ring(member).len()).sum();
            wedges.resize(most, Wedge::default());
            let (slots, mut end) = (wedges.as_mut_slice(), 0);
            for ((point, span), &[kept, gone]) in ((run * RUN) as u32..).zip(spans).zip(members) {
                let start = end as u32;
                for wedges in [ring(kept), ring(gone)] {
                    for wedge in wedges {
                        let next = numbers[wedge.next as usize];
                        let previous = numbers[wedge.previous as usize];
                        // A vanished triangle is written over, as a branch would be mispredicted.
                        slots[end] = Wedge { next, previous, face: wedge.face };
                        end +=
                            usize::from((next != previous) & (next != point) & (previous != point));
                    }
                }
                *span = Span { run: run as u32, start, end: end as u32 };
            }
            wedges.truncate(end);
        });
    }
}
