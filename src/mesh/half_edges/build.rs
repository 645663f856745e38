//! Finds each half-edge's twin among the few others at its point.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Defect, HalfEdges, Polygons, Sources};
use crate::mesh::lists::CHUNK;
use crate::mesh::one_ring::{OneRings, Rings, Spoke, Wedge, edges_of, is_small_closed_fan};
use crate::mesh::triangles::UsableFaces;
use crate::mesh::{Mesh, NO_INDEX, Points, Sets, Shared};
use crate::platform::parallel::*;

impl HalfEdges {
    pub fn of(mesh: &Mesh, points: &Points) -> Result<Self, Defect> {
        let mut half_edges = Self::unjoined(mesh, points);
        let unset = |count| (0..count).map(|_| AtomicU32::new(NO_INDEX)).collect();
        let count = mesh.positions.len();
        let tables = Tables { twins: unset(half_edges.len()), first_sides: unset(count) };
        let corners = Corners(&half_edges);
        let tallies = OneRings::new(&corners, count)
            .fold(|tally: &mut Tally, point, ring| tally.add(&half_edges, &tables, point, ring));
        let nonmanifold = Vec::from_iter(tallies.iter().flat_map(|it| &it.nonmanifold).copied());
        if !nonmanifold.is_empty() {
            return Err(Defect::NonManifoldEdges(nonmanifold));
        }
        let plain = |table: Vec<AtomicU32>| {
            Shared::new(table.into_iter().map(AtomicU32::into_inner).collect())
        };
        half_edges.pinched_points = tallies.into_iter().flat_map(|tally| tally.pinched).collect();
        (half_edges.twins, half_edges.first_sides) =
            (plain(tables.twins), plain(tables.first_sides));
        Ok(half_edges)
    }

    /// The faces with three or more distinct points, less their sides of no length.
    fn unjoined(mesh: &Mesh, points: &Points) -> Self {
        let with = |polygons, origins: Vec<u32>, sources| Self {
            polygons,
            origins: origins.into(),
            twins: Shared::default(),
            first_sides: Shared::default(),
            pinched_points: Vec::new(),
            sources,
        };
        let usable = UsableFaces::of(mesh);
        if usable.are_clean_triangles() {
            let vertices = mesh.faces.corners.par_iter().with_min_len(CHUNK);
            let origins: Vec<_> = vertices.map(|&vertex| points.of_vertex(vertex)).collect();
            if origins.as_chunks().0.iter().all(|[a, b, c]| a != b && b != c && c != a) {
                return with(Polygons::Triangles, origins, None);
            }
        }
        let (mut origins, mut offsets) = (Vec::new(), vec![0]);
        let (mut corners, mut faces) = (Vec::new(), Vec::new());
        for face in 0..mesh.faces.len() {
            let Some(vertices) = usable.get(face) else { continue };
            let start = origins.len();
            let ends = vertices.iter().zip(vertices[1..].iter().chain(&vertices[..1]));
            for (corner, (&from, &to)) in mesh.faces.span(face).zip(ends) {
                if points.of_vertex(from) != points.of_vertex(to) {
                    origins.push(points.of_vertex(from));
                    corners.push(corner as u32);
                }
            }
            let ring = &origins[start..];
            if ring.iter().skip(2).all(|point| ring[..2].contains(point)) {
                origins.truncate(start);
                corners.truncate(start);
            } else {
                offsets.push(origins.len() as u32);
                faces.push(face as u32);
            }
        }
        let sizes = || offsets.windows(2).map(|span| (span[1] - span[0]) as usize);
        let polygons = if sizes().all(|size| size == 3) {
            Polygons::Triangles
        } else if sizes().all(|size| size == 4) {
            Polygons::Quads
        } else {
            let runs = (0..).zip(sizes()).flat_map(|(face, size)| std::iter::repeat_n(face, size));
            Polygons::Mixed { face_of: Shared::new(runs.collect()), offsets: offsets.into() }
        };
        let is_whole = corners.len() == mesh.faces.corners.len() && faces.len() == mesh.faces.len();
        let sources = Sources { corners: corners.into(), faces: faces.into() };
        with(polygons, origins, (!is_whole).then_some(sources))
    }
}

/// Its wedges hold their half-edge in place of their face.
struct Corners<'a>(&'a HalfEdges);

impl Rings for Corners<'_> {
    fn count(&self) -> usize {
        self.0.face_count()
    }

    #[inline]
    fn wedges(&self, faces: Range<usize>, mut emit: impl FnMut(u32, Wedge)) {
        for face in faces {
            let sides = self.0.sides_of(face as u32);
            let (mut previous, mut point) =
                (self.0.origin(sides.end - 1), self.0.origin(sides.start));
            for side in sides.clone() {
                let next =
                    self.0.origin(if side + 1 == sides.end { sides.start } else { side + 1 });
                emit(point, Wedge { next, previous, face: side });
                (previous, point) = (point, next);
            }
        }
    }
}

/// Only the thread that visits a point writes its entry, and those of the half-edges that leave it.
struct Tables {
    twins: Vec<AtomicU32>,
    first_sides: Vec<AtomicU32>,
}

/// What a run of points has found.
#[derive(Default)]
struct Tally {
    nonmanifold: Vec<[u32; 2]>,
    pinched: Vec<u32>,
    spokes: Vec<Spoke>,
    fans: Sets,
}

impl Tally {
    #[inline]
    fn add(&mut self, half_edges: &HalfEdges, tables: &Tables, point: u32, ring: &[Wedge]) {
        let join = |side: u32, twin| tables.twins[side as usize].store(twin, Ordering::Relaxed);
        let mut first_side = ring[0].face;
        if is_small_closed_fan(ring) {
            for wedge in ring {
                if let Some(across) = ring.iter().find(|other| other.previous == wedge.next) {
                    join(wedge.face, half_edges.previous(across.face));
                }
            }
        } else {
            let side_of = |spoke: &Spoke| {
                let corner = ring[spoke.wedge as usize].face;
                if spoke.outgoing { corner } else { half_edges.previous(corner) }
            };
            let (mut fans, mut starts_outward) = (ring.len(), false);
            self.fans.reset(fans);
            for spokes in edges_of(ring, &mut self.spokes) {
                match spokes {
                    [alone] if !starts_outward => {
                        (first_side, starts_outward) = (side_of(alone), alone.outgoing)
                    }
                    [a, b] => {
                        fans -= usize::from(self.fans.join(a.wedge, b.wedge));
                        for (own, other) in [(a, b), (b, a)] {
                            if own.outgoing {
                                join(side_of(own), side_of(other));
                            }
                        }
                    }
                    [first, _, _, ..] if point < first.far_end => {
                        self.nonmanifold.push([point, first.far_end])
                    }
                    _ => {}
                }
            }
            if fans > 1 {
                self.pinched.push(point);
            }
        }
        tables.first_sides[point as usize].store(first_side, Ordering::Relaxed);
    }
}
