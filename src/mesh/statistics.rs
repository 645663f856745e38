//! The counts and measures of a mesh. `docs/statistics.md` defines them.

use serde::Serialize;

use super::bounds::bounds_where;
use super::curvature::TotalCurvature;
use super::lists::chunks;
use super::triangles::UsableFaces;
use super::welded_triangles::WeldedTriangles;
use super::{Mesh, Points, Topology, Triangles, Valences, bounds};
use crate::platform::parallel::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Statistics {
    pub vertices: usize,
    pub faces: usize,
    pub triangles: usize,
    pub points: usize,
    pub edges: usize,
    pub boundary_edges: usize,
    pub nonmanifold_edges: usize,
    pub flipped_edges: usize,
    pub boundary_loops: usize,
    pub nonmanifold_vertices: usize,
    pub components: usize,
    pub euler: i64,
    pub orientable: bool,
    pub genus: Option<usize>,
    pub area: f64,
    pub volume: Option<f64>,
    /// In radians, with the boundary's turning.
    pub total_curvature: f64,
    pub boundary_turning: f64,
    pub degenerate_triangles: usize,
    pub slivers: usize,
    /// In degrees.
    pub min_angle: Option<f64>,
    pub undefined_vertices: usize,
    pub bounds: Option<[[f64; 3]; 2]>,
    pub bytes: usize,
}

impl Statistics {
    pub(super) fn of(
        mesh: &Mesh,
        triangles: &Triangles,
        points: &Points,
        topology: &Topology,
        valences: &Valences,
    ) -> Self {
        let bounds = bounds_where(&mesh.positions, |vertex| points.is_used(vertex as u32))
            .or_else(|| bounds(mesh));
        let geometry = WeldedTriangles::new(&mesh.positions, points, triangles, bounds);
        let sums = Sums::of(&geometry, topology);
        let unscaled = |measure: f64, dimensions: u32| {
            let measure = (0..dimensions).fold(measure, |measure, _| measure / geometry.scale);
            measure.clamp(f64::MIN, f64::MAX)
        };
        let curvature = TotalCurvature::of(mesh, points, triangles, valences);
        // Later digits are rounding, and depend on the order of the points.
        let denoised = |angle: f64| (angle * 1e9).round() / 1e9 + 0.0;
        let usable = UsableFaces::of(mesh);
        let usable_among =
            |faces: std::ops::Range<usize>| faces.filter_map(|f| usable.get(f)).count();
        Self {
            vertices: mesh.positions.len(),
            faces: chunks(mesh.faces.len()).map(usable_among).sum(),
            triangles: triangles.len(),
            points: points.count,
            edges: topology.edges,
            boundary_edges: topology.boundary_edges.len(),
            nonmanifold_edges: topology.nonmanifold_edges.len(),
            flipped_edges: topology.flipped_edges.len(),
            boundary_loops: topology.boundary_loops,
            nonmanifold_vertices: topology.nonmanifold_vertices.len(),
            components: topology.components,
            euler: topology.euler(),
            orientable: topology.orientable,
            genus: topology.genus(),
            area: unscaled(sums.area, 2),
            volume: topology.encloses_volume.then(|| unscaled(sums.volume, 3)),
            total_curvature: denoised(curvature.total),
            boundary_turning: denoised(curvature.boundary_turning),
            degenerate_triangles: sums.degenerate,
            slivers: sums.slivers,
            min_angle: (sums.degenerate < triangles.len())
                .then(|| sums.sharpest.sqrt().asin().to_degrees()),
            undefined_vertices: mesh.provenance.undefined_vertices.len(),
            bounds: bounds.map(|corners| corners.map(Into::into)),
            bytes: buffer_bytes(mesh, triangles),
        }
    }
}

#[derive(Clone, Copy)]
struct Sums {
    area: f64,
    volume: f64,
    degenerate: usize,
    slivers: usize,
    sharpest: f64,
}

impl Sums {
    const NONE: Self = Self { area: 0.0, volume: 0.0, degenerate: 0, slivers: 0, sharpest: 1.0 };

    fn of(geometry: &WeldedTriangles, topology: &Topology) -> Self {
        let of_triangle = |index| {
            let points = geometry.points(index);
            let triangle = geometry.spanned_by(points);
            if !triangle.has_area() {
                return Self { degenerate: 1, ..Self::NONE };
            }
            Self {
                area: triangle.cross().length() / 2.0,
                // An apex on each component keeps the digits of one that lies far from the rest.
                volume: triangle.volume_from(geometry.position(topology.component(points[0]))),
                degenerate: 0,
                slivers: usize::from(triangle.is_sliver()),
                sharpest: triangle.sharpness(),
            }
        };
        let parts: Vec<_> = chunks(geometry.triangles.len())
            .map(|chunk| chunk.map(of_triangle).fold(Self::NONE, Self::plus))
            .collect();
        parts.into_iter().fold(Self::NONE, Self::plus)
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self {
            area: self.area + other.area,
            volume: self.volume + other.volume,
            degenerate: self.degenerate + other.degenerate,
            slivers: self.slivers + other.slivers,
            sharpest: self.sharpest.min(other.sharpest),
        }
    }
}

/// At the geometry's scale. The volume means something only if the topology encloses one.
pub(super) fn area_and_volume(geometry: &WeldedTriangles, topology: &Topology) -> (f64, f64) {
    let sums = Sums::of(geometry, topology);
    (sums.area, sums.volume)
}

/// With 32-bit floats and indices, and normals whether they were given or summed.
fn buffer_bytes(mesh: &Mesh, triangles: &Triangles) -> usize {
    let uv = if mesh.uvs.is_some() { 8 } else { 0 };
    let color = if mesh.has_colors() { 4 } else { 0 };
    mesh.positions.len() * (12 + 12 + uv + color) + 4 * triangles.indices.len()
}

/// The narrower of 16 and 32 bits that can index this many vertices.
pub fn index_bits(vertices: usize) -> u32 {
    if vertices <= 1 << 16 { 16 } else { 32 }
}
