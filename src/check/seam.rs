//! Finds a texture's seam that was closed without doubling its vertices.

use glam::{DVec3, Vec2};

use super::edges::{sides_of, triangles_at};
use super::places::{number, triangle_tally};
use super::{Code, Finding};
use crate::mesh::Analysis;
use crate::mesh::lists::all_where;
use crate::mesh::welded_triangles::Triangle;
use crate::platform::parallel::*;

/// A triangle on the surface and on the texture.
struct Mapped {
    points: [u32; 3],
    shape: Triangle,
    uvs: [Vec2; 3],
}

fn uvs_of(Analysis { mesh, triangles, .. }: &Analysis, triangle: usize) -> Option<[Vec2; 3]> {
    let uvs = mesh.uvs.as_ref()?;
    let at = |corner| uvs.at_corner(&mesh.faces, corner).filter(|uv| uv.is_finite());
    let [a, b, c] = triangles.corners(triangle);
    Some([at(a)?, at(b)?, at(c)?])
}

fn span([a, b, c]: [Vec2; 3]) -> Vec2 {
    a.max(b).max(c) - a.min(b).min(c)
}

impl Mapped {
    fn of(analysis: &Analysis, triangle: usize) -> Option<Self> {
        let geometry = analysis.geometry();
        let (points, uvs) = (geometry.points(triangle), uvs_of(analysis, triangle)?);
        let shape = geometry.spanned_by(points);
        shape.has_area().then_some(Self { points, shape, uvs })
    }

    /// How fast, and which way along the surface, a texture coordinate grows.
    fn gradient(&self, axis: usize) -> DVec3 {
        let ([a, b, c], normal) = (self.shape.0, self.shape.cross());
        let rise = |corner: usize| f64::from(self.uvs[corner][axis] - self.uvs[0][axis]);
        normal.cross((a - c) * rise(1) + (b - a) * rise(2)) / normal.length_squared()
    }

    /// The UVs at an edge's ends, and at the corner across from it.
    fn uvs_from(&self, edge: [u32; 2]) -> [Vec2; 3] {
        let place = |point| self.points.iter().position(|&other| other == point).unwrap_or(0);
        let [from, to] = edge.map(place);
        [self.uvs[from], self.uvs[to], self.uvs[3 - from - to]]
    }

    /// Across their edge the texture carries on, but folds back and is squeezed into about one
    /// cell. A whole-texture face, or the underside of a projection, is not squeezed.
    fn runs_back_from(&self, neighbor: &Self, edge: [u32; 2], axis: usize) -> bool {
        let ([from, to, mine], theirs) = (self.uvs_from(edge), neighbor.uvs_from(edge));
        // A pole has a UV for each column, so one end may be a column away.
        let column = Vec2::AXES[axis] * span(neighbor.uvs);
        let [here, there] = [from - theirs[0], to - theirs[1]].map(Vec2::abs);
        let is_within = |gap: Vec2, limit: Vec2| gap.cmple(limit + 1e-4).all();
        let carries_on =
            is_within(here.min(there), Vec2::ZERO) && is_within(here.max(there), column);
        let side = |uv: Vec2| (to - from).perp_dot(uv - from);
        let (crossed, rate) = (span(self.uvs)[axis], self.gradient(axis).length());
        let cell = neighbor.shape.squared_sides().max_element().sqrt();
        carries_on
            && side(mine) * side(theirs[2]) > 0.0
            && crossed > 1.5 * span(neighbor.uvs)[axis]
            && rate > 1.5 * neighbor.gradient(axis).length()
            && f64::from(crossed) / rate < 3.0 * cell
    }
}

/// The triangles that cross nearly all of the range that is used, backward.
fn backward_along(analysis: &Analysis, axis: usize, range: f32) -> Vec<u32> {
    let (geometry, count) = (analysis.geometry(), analysis.triangles.len());
    let is_wide =
        |triangle| uvs_of(analysis, triangle).is_some_and(|uvs| span(uvs)[axis] >= 0.7 * range);
    let wide = all_where(count, is_wide);
    if wide.is_empty() || wide.len() == count {
        return Vec::new();
    }
    let points = |&triangle: &u32| geometry.points(triangle as usize);

    let sides = |triangle: &u32| sides_of(points(triangle)).map(|edge| (edge, *triangle));
    let mut by_edge: Vec<_> = wide.iter().flat_map(sides).collect();
    by_edge.par_sort_unstable();
    let mut backward = Vec::new();
    for neighbor in triangles_at(analysis, wide.iter().flat_map(points)) {
        let Some(neighbor) = Mapped::of(analysis, neighbor as usize) else { continue };
        for edge in sides_of(neighbor.points) {
            let start = by_edge.partition_point(|&(other, _)| other < edge);
            for &(_, triangle) in by_edge[start..].iter().take(2).filter(|entry| entry.0 == edge) {
                let mapped = Mapped::of(analysis, triangle as usize);
                if mapped.is_some_and(|mapped| mapped.runs_back_from(&neighbor, edge, axis)) {
                    backward.push(triangle);
                }
            }
        }
    }
    backward.sort_unstable();
    backward.dedup();
    backward
}

pub fn uv_seam(analysis: &Analysis) -> Option<Finding> {
    analysis.mesh.uvs.as_ref()?;
    let [low, high] = (0..analysis.triangles.len())
        .into_par_iter()
        .filter_map(|triangle| uvs_of(analysis, triangle))
        .map(|[a, b, c]| [a.min(b).min(c), a.max(b).max(c)])
        .reduce_with(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or([Vec2::INFINITY, Vec2::NEG_INFINITY]);
    let range = high - low;
    let axes = (0..2).filter(|&axis| range[axis] >= 0.5);
    let strips = axes.map(|axis| (axis, backward_along(analysis, axis, range[axis])));
    let (axes, strips): (Vec<_>, Vec<_>) = strips.filter(|(_, strip)| strip.len() >= 2).unzip();
    let (axis, first) = (*axes.first()?, strips[0][0]);
    let values = DVec3::from(uvs_of(analysis, first as usize)?.map(|uv| f64::from(uv[axis])));
    let mut triangles = strips.concat();
    triangles.sort_unstable_by_key(|&triangle| (triangle != first, triangle));
    triangles.dedup();
    let name = ["u", "v"][axis];
    let wording =
        ["triangle runs backward across the texture", "triangles run backward across the texture"];
    let message = format!(
        "{}, where {name} drops from {} to {}. The last cells go back to the first vertices, so \
         the whole picture is squeezed into that strip. Double the seam: add vertices at the same \
         positions as the first, with {name} = 1.",
        triangle_tally(analysis, &triangles, wording)?,
        number(values.max_element()),
        number(values.min_element()),
    );
    Some(Finding::of_triangles(Code::UvSeam, triangles, message))
}
