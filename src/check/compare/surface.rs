//! One side of a comparison, and how much of a gap its coarseness explains.

use glam::{DAffine3, DVec3, Vec3};

use crate::check::rounding;
use crate::mesh::lists::{all_where, marked};
use crate::mesh::tree::{BoxTree, Hit, SurfaceTree};
use crate::mesh::welded_triangles::Triangle;
use crate::mesh::{Analysis, Faces, Mesh, Weighting, summed_normals, triangulate};
use crate::platform::parallel::*;

/// A bend sharper than this is a crease of the shape itself, as on a cube.
const CREASE_DEGREES: f64 = 78.0;

/// How far from a triangle its surface can pass unseen, as a share of the longest side. An
/// octahedron needs 0.3 to stand for a sphere; a tetrahedron would need 0.41 for a cube.
const UNSEEN_BULGE: f64 = 0.35;

/// How far a vertex lies from the other surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Within the tolerance, and the sag that the other's bends show.
    Close,
    /// Farther, but over a triangle so large that it could have missed the detail. That is believed
    /// only if all of the other's vertices are close.
    Unseen,
    Far,
}

/// Whether two meshes are one shape, given the widest gap from each to the other.
pub fn agree(gaps: [Gap; 2]) -> bool {
    gaps.contains(&Gap::Close) && !gaps.contains(&Gap::Far)
}

#[derive(Clone, Copy)]
pub struct Tolerance {
    pub distance: f64,
    pub allows_for_coarseness: bool,
}

pub struct Surface {
    pub analysis: Analysis,
    pub bounds: [DVec3; 2],
    /// The points that are drawn, with neighbours in space close together.
    pub points: Vec<u32>,
    pub tree: SurfaceTree,
    /// By point, summed from the triangles.
    normals: Vec<Vec3>,
    /// Those from before its caps were taken off.
    normals_with_caps: Vec<Vec3>,
    pub is_on_boundary: Vec<bool>,
    /// How far a smooth surface through the vertices would lie from the triangles.
    sag: f64,
}

impl Surface {
    /// `None` if it has no triangles.
    pub fn new(analysis: &Analysis) -> Option<Self> {
        let Analysis { mesh, triangles, points, topology, .. } = analysis;
        let bounds = analysis.bounds().filter(|_| !triangles.is_empty())?;
        let drawn = all_where(mesh.positions.len(), |v| {
            points.is_used(v as u32) && points.of_vertex(v as u32) == v as u32
        });
        let order =
            BoxTree::new(drawn.len(), |place| Some([mesh.positions.get(drawn[place]); 2])).items;
        let corners: Vec<_> =
            triangles.indices.par_iter().map(|&vertex| points.of_vertex(vertex)).collect();
        let welded = Mesh {
            positions: mesh.positions.clone(),
            faces: Faces::triangles(corners.into()),
            ..Mesh::default()
        };
        let rim = topology.boundary_edges.iter().flatten().copied();
        let mut surface = Self {
            analysis: analysis.clone(),
            bounds,
            points: order.into_iter().map(|place| drawn[place as usize]).collect(),
            tree: SurfaceTree::new(mesh, triangles),
            normals: summed_normals(&welded, &triangulate(&welded), Weighting::Angle),
            is_on_boundary: marked(mesh.positions.len(), rim),
            normals_with_caps: Vec::new(),
            sag: 0.0,
        };
        let sags = (0..triangles.len()).into_par_iter().map(|triangle| surface.sag_of(triangle));
        // The middle of an equilateral triangle sags a third more than its sides do.
        surface.sag = 1.5 * sags.reduce_with(f64::max).unwrap_or(0.0).max(surface.boundary_sag());
        Some(surface)
    }

    /// With the gaps closed that a rounded π left.
    pub fn rounded(analysis: &Analysis) -> Option<Self> {
        Self::new(rounding::close(analysis).as_ref().map_or(analysis, |closed| &closed.analysis))
    }

    /// Of the same vertices, with fewer faces.
    pub fn part(&self, analysis: &Analysis) -> Option<Self> {
        let vertices = 0..analysis.mesh.positions.len() as u32;
        let normals_with_caps = vertices.map(|v| self.summed_normal(v).as_vec3()).collect();
        Some(Self { normals_with_caps, ..Self::new(analysis)? })
    }

    pub fn summed_normal_with_caps(&self, vertex: u32) -> Option<DVec3> {
        Some(self.normals_with_caps.get(vertex as usize)?.as_dvec3())
    }

    pub fn is_flat(&self) -> bool {
        (self.bounds[1] - self.bounds[0]).min_element() < 1e-6 * self.diagonal()
    }

    pub fn position(&self, vertex: u32) -> DVec3 {
        self.analysis.mesh.positions.get(vertex)
    }

    pub fn triangle(&self, triangle: usize) -> Triangle {
        Triangle::of(&self.analysis.mesh.positions, self.analysis.triangles.get(triangle))
    }

    pub fn summed_normal(&self, vertex: u32) -> DVec3 {
        self.normals[self.analysis.points.of_vertex(vertex) as usize].as_dvec3()
    }

    /// At most this many of its points, spread over it.
    pub fn sample(&self, count: usize) -> impl Iterator<Item = u32> {
        self.points.iter().copied().step_by(self.points.len().div_ceil(count))
    }

    /// Of its area.
    pub fn centroid(&self) -> DVec3 {
        let box_center = self.bounds[0].midpoint(self.bounds[1]);
        let triangles = (0..self.analysis.triangles.len()).map(|index| self.triangle(index));
        let (moment, area) = triangles.fold((DVec3::ZERO, 0.0), |(moment, area), triangle| {
            let own = triangle.cross().length();
            (moment + own * (triangle.middle() - box_center), area + own)
        });
        box_center + moment / area
    }

    pub fn diagonal(&self) -> f64 {
        self.bounds[0].distance(self.bounds[1]).min(f64::MAX)
    }

    /// An arc lies an eighth of its length times its turn from its chord.
    fn sag_of(&self, index: usize) -> f64 {
        let (triangle, vertices) = (self.triangle(index), self.analysis.triangles.get(index));
        let (normals, facing) =
            (vertices.map(|vertex| self.summed_normal(vertex)), triangle.cross().normalize());
        let least_cosine = (CREASE_DEGREES / 2.0).to_radians().cos();
        if !(triangle.has_area() && normals.iter().all(|normal| normal.dot(facing) > least_cosine))
        {
            return 0.0;
        }
        let along = |(a, b): (usize, usize)| {
            (normals[a] - normals[b]).dot(triangle.0[a] - triangle.0[b]).abs() / 8.0
        };
        [(0, 1), (1, 2), (2, 0)].map(along).into_iter().fold(0.0, f64::max)
    }

    /// The rim of a flat disc is coarse too.
    fn boundary_sag(&self) -> f64 {
        let edges = self.analysis.topology.boundary_edges.iter();
        let mut spokes: Vec<_> = edges.flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        spokes.sort_unstable();
        let sags = spokes.chunk_by(|a, b| a[0] == b[0]).filter_map(|spokes| {
            let &[[here, before], [_, after]] = spokes else { return None };
            let [before, here, after] = [before, here, after].map(|point| self.position(point));
            let turn = angle(here - before, after - here);
            (turn < CREASE_DEGREES.to_radians())
                .then(|| turn * here.distance(before).min(here.distance(after)) / 8.0)
        });
        sags.fold(0.0, f64::max)
    }

    /// The distance within which a vertex is [`Gap::Close`] to this surface.
    pub fn reach(&self, tolerance: Tolerance) -> f64 {
        tolerance.distance + if tolerance.allows_for_coarseness { self.sag } else { 0.0 }
    }

    /// Judges a vertex of `other`, put into this surface's space, in which `tolerance` is too.
    pub fn gap_to(
        &self,
        other: &Surface,
        vertex: u32,
        own_from_other: &DAffine3,
        tolerance: Tolerance,
    ) -> (Gap, Option<Hit>) {
        let position = own_from_other.transform_point3(other.position(vertex));
        let Some(hit) = self.tree.nearest(position) else {
            return (Gap::Far, None);
        };
        let is_unseen = || {
            let longest = self.triangle(hit.triangle).squared_sides().max_element().sqrt();
            let normal = own_from_other.transform_vector3(other.summed_normal(vertex)).normalize();
            hit.distance <= tolerance.distance + UNSEEN_BULGE * longest
                && !self.is_past_rim(position, normal, &hit)
        };
        let gap = if hit.distance <= self.reach(tolerance) {
            Gap::Close
        } else if tolerance.allows_for_coarseness && is_unseen() {
            Gap::Unseen
        } else {
            Gap::Far
        };
        (gap, Some(hit))
    }

    /// Whether a place on the other surface, with this normal, lies too far beyond a rim.
    pub fn ends_short_of(&self, position: DVec3, normal: DVec3, tolerance: Tolerance) -> bool {
        self.tree.nearest(position).is_some_and(|hit| {
            hit.distance > tolerance.distance && self.is_past_rim(position, normal, &hit)
        })
    }

    /// Coarseness cuts under a surface. A gap along it, past a rim, is a missing piece.
    fn is_past_rim(&self, position: DVec3, normal: DVec3, hit: &Hit) -> bool {
        let is_under = (position - hit.position).dot(normal).abs() > 0.7 * hit.distance;
        !is_under && self.is_on_rim(hit)
    }

    fn is_on_rim(&self, hit: &Hit) -> bool {
        let corners =
            self.analysis.geometry().points(hit.triangle).into_iter().zip(hit.weights.to_array());
        let mut touched: Vec<_> =
            corners.filter(|&(_, weight)| weight > 1e-9).map(|(point, _)| point).collect();
        touched.sort_unstable();
        touched.dedup();
        match touched[..] {
            [point] => self.is_on_boundary[point as usize],
            [a, b] => self.analysis.topology.boundary_edges.binary_search(&[a, b]).is_ok(),
            _ => false,
        }
    }
}

/// In radians, between vectors of any length.
pub fn angle(a: DVec3, b: DVec3) -> f64 {
    a.cross(b).length().atan2(a.dot(b))
}
