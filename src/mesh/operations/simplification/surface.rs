//! The mesh while it is being simplified.

use glam::{DVec3, Vec3A};

use super::outlines::{Freedom, Outlines};
use super::quadric::Quadric;
use super::rings::Rings;
use crate::mesh::lists::table;
use crate::mesh::{Mesh, NO_INDEX, Points};
use crate::platform::parallel;

/// The diagonal of the box around the nodes. The eighth power of an edge's length must fit `f32`.
pub(super) const SIZE: f32 = 1024.0;

/// How many times as much as a triangle beside it an edge of a line counts for.
const BOUNDARY_WEIGHT: f32 = 100.0;
const SEAM_WEIGHT: f32 = 3.0;

/// A triangle that is lower than this share of its length has no front that can be trusted.
pub(super) const FLAT: f32 = 1e-4;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Vec3A,
    /// Itself, or the node that it has merged into in this pass.
    pub into: u32,
    /// The original point that it started as.
    pub source: u32,
    /// The last node that has counted it as a neighbour in this pass.
    pub seen_from: u32,
    pub freedom: Freedom,
    /// It was an end of a collapse in this pass, so its ring is out of date.
    pub is_taken: bool,
}

/// Where the nodes' space lies in the mesh's.
#[derive(Clone, Copy)]
pub(super) struct Space {
    center: DVec3,
    unit: f64,
}

impl Space {
    pub fn around([low, high]: [DVec3; 2]) -> Self {
        let half = high / 2.0 - low / 2.0;
        let widest = half.max_element().max(1e-300);
        let diagonal = (half / widest).length().max(1.0) * 2.0;
        Self { center: low / 2.0 + high / 2.0, unit: widest * (diagonal / f64::from(SIZE)) }
    }

    #[inline]
    pub fn enter(self, position: DVec3) -> Vec3A {
        ((position - self.center) / self.unit).as_vec3a()
    }

    pub fn leave(self, position: Vec3A) -> DVec3 {
        position.as_dvec3() * self.unit + self.center
    }
}

pub(super) struct Surface {
    pub nodes: Vec<Node>,
    pub quadrics: Vec<Quadric>,
    pub rings: Rings,
    pub outlines: Outlines,
    /// The normal that each triangle had at first, times 127, or zero.
    pub fronts: Vec<[i8; 4]>,
    pub triangles: usize,
    spare_rings: Rings,
}

impl Surface {
    /// The mesh's faces are its triangles.
    pub fn new(
        (mesh, points): (&Mesh, &Points),
        space: Space,
        rings: Rings,
        outlines: Outlines,
    ) -> Self {
        let nodes = table(rings.point_count(), |point| Node {
            position: space.enter(mesh.positions.get(point)),
            into: point,
            source: point,
            seen_from: NO_INDEX,
            freedom: outlines.freedoms[point as usize],
            is_taken: false,
        });
        let at = |point: u32| nodes[point as usize].position;
        let mut quadrics = table(nodes.len(), |point| {
            let (here, ring) = (at(point), rings.around(point).iter());
            let crosses = ring.map(|it| (at(it.next) - here).cross(at(it.previous) - here));
            crosses.fold(Quadric::default(), |sum, cross| sum + Quadric::of_plane(cross))
        });
        for (&[from, to], line) in &outlines.lines {
            let (direction, length) = (at(to) - at(from)).normalize_and_length();
            let weight = if line.is_boundary { BOUNDARY_WEIGHT } else { SEAM_WEIGHT };
            for end in [from as usize, to as usize] {
                quadrics[end] = quadrics[end] + Quadric::of_line(direction, weight * length);
            }
        }
        let corners = mesh.faces.corners.as_chunks::<3>().0;
        let fronts = table(corners.len(), |triangle| {
            let corner = |k: usize| at(points.of_vertex(corners[triangle as usize][k]));
            let (first, second) = (corner(1) - corner(0), corner(2) - corner(0));
            let cross = first.cross(second);
            let (length, long) = (cross.length(), first.dot(first).max(second.dot(second)));
            let front = if length > FLAT * long { cross * (127.0 / length) } else { Vec3A::ZERO };
            [front.x as i8, front.y as i8, front.z as i8, 0]
        });
        let triangles = rings.triangle_count();
        Self { nodes, quadrics, rings, outlines, fronts, triangles, spare_rings: Rings::default() }
    }

    /// Ends a pass: drops the nodes that have merged or have no triangle, and numbers the rest anew.
    pub fn compact(&mut self) {
        let Self { nodes, quadrics, rings, spare_rings, .. } = self;
        let mut numbers = vec![NO_INDEX; nodes.len()];
        let mut members = vec![[NO_INDEX; 2]; nodes.len() + 1];
        let mut count = 0;
        for ((old, node), number) in (0..).zip(nodes.iter()).zip(&mut numbers) {
            (*number, members[count][0]) = (count as u32, old);
            count += usize::from((node.into == old) & !rings.around(old).is_empty());
        }
        members.truncate(count);
        for (old, node) in (0..).zip(nodes.iter()).filter(|(old, node)| node.into != *old) {
            let number = numbers[node.into as usize];
            (numbers[old as usize], members[number as usize][1]) = (number, old);
        }
        let close_gaps = || {
            for (new, &[old, _]) in members.iter().enumerate() {
                let (into, seen_from) = (new as u32, NO_INDEX);
                nodes[new] = Node { into, seen_from, is_taken: false, ..nodes[old as usize] };
                quadrics[new] = quadrics[old as usize];
            }
            nodes.truncate(count);
            quadrics.truncate(count);
        };
        parallel::join(|| spare_rings.merge(rings, &members, &numbers), close_gaps);
        std::mem::swap(rings, spare_rings);
    }
}
