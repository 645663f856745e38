//! Discrete curvature: the angle defect, and the cotangent formula for the mean.

mod sums;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::f64::consts::{PI, TAU};

use super::lists::{CHUNK, table};
use super::one_ring::{Rings, WeldedFaces};
use super::valences::{Irregularity, Valences};
use super::welded_triangles::WeldedTriangles;
use super::{Mesh, Points, Positions, Triangles, bounds};
use crate::platform::parallel::*;

/// How many edges along a boundary a value is handed on.
const BOUNDARY_REACH: usize = 3;

/// A curvature is NaN where the mesh does not define it.
#[derive(Clone, Copy, Debug, Default)]
pub struct PointCurvature {
    /// 2π less the angles at the point. On a boundary it is π less them: how far the boundary turns.
    pub defect: f64,
    /// The point's share of the surface.
    pub area: f64,
    pub gaussian: f64,
    /// Positive where the surface bends away from its front: 1/r on a sphere.
    pub mean: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Curvature {
    /// By point.
    pub points: Vec<PointCurvature>,
}

impl Curvature {
    /// Polygons count as the triangles that they are cut into.
    pub fn of(mesh: &Mesh, points: &Points, triangles: &Triangles, valences: &Valences) -> Self {
        let finite = |value: f64| if value.is_finite() { value } else { f64::NAN };
        let finish = |defect: f64, sum: &sums::Sum, scale: f64| {
            let laplacian = sum.laplacian();
            let mean = laplacian.length().copysign(laplacian.dot(sum.normal())) / 4.0;
            let per_area = scale / sum.area();
            PointCurvature {
                defect,
                area: per_area.recip() / scale,
                gaussian: finite(defect * per_area * scale),
                mean: finite(mean * per_area),
            }
        };
        let mut found = at_points(mesh, points, triangles, valences, finish, |it| &mut it.defect);
        for irregular in &valences.irregular {
            let here = &mut found[irregular.point as usize];
            here.mean = f64::NAN;
            if irregular.kind != Irregularity::Flipped {
                here.gaussian = f64::NAN;
            }
        }
        let mut curvature = Self { points: found };
        curvature.extend_to_boundary(valences, |point| &mut point.gaussian);
        curvature.extend_to_boundary(valences, |point| &mut point.mean);
        curvature
    }

    /// Half of a ring cannot tell how a surface bends, so a boundary takes its neighbours' mean.
    fn extend_to_boundary(&mut self, valences: &Valences, of: fn(&mut PointCurvature) -> &mut f64) {
        let mut waiting: Vec<_> = valences.boundary_spokes.chunk_by(|a, b| a[0] == b[0]).collect();
        for _ in 0..BOUNDARY_REACH {
            let mut found = Vec::new();
            waiting.retain(|spokes| {
                let values = spokes.iter().map(|spoke| *of(&mut self.points[spoke[1] as usize]));
                let known = values.filter(|value| !value.is_nan());
                let (sum, count) = known.fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
                found.extend((count > 0).then(|| (spokes[0][0], sum / f64::from(count))));
                count == 0
            });
            for (point, value) in found {
                *of(&mut self.points[point as usize]) = value;
            }
        }
    }
}

/// What Gauss–Bonnet adds up.
pub struct TotalCurvature {
    /// The defects and the boundary's turning, which make 2π(V − E + F).
    pub total: f64,
    pub boundary_turning: f64,
}

impl TotalCurvature {
    pub fn of(mesh: &Mesh, points: &Points, triangles: &Triangles, valences: &Valences) -> Self {
        let defects = at_points(mesh, points, triangles, valences, |defect, _, _| defect, |it| it);
        let boundary = valences.irregular.iter().filter(|it| it.kind == Irregularity::Boundary);
        Self {
            total: defects.iter().fold(0.0, |total, defect| total + defect),
            boundary_turning: boundary.fold(0.0, |total, it| total + defects[it.point as usize]),
        }
    }
}

/// What `finish` makes of each point's defect, its sums and their scale. The defect that it keeps
/// is then corrected where the point is not surrounded once.
fn at_points<T: Clone + Default + Send>(
    mesh: &Mesh,
    points: &Points,
    triangles: &Triangles,
    valences: &Valences,
    finish: impl Fn(f64, &sums::Sum, f64) -> T + Sync,
    defect_of: fn(&mut T) -> &mut f64,
) -> Vec<T> {
    let welded = WeldedTriangles::new(&mesh.positions, points, triangles, bounds(mesh));
    let (scale, proper) = (welded.scale, with_distinct_points(&welded, points));
    let finish = |point: u32, sum: &sums::Sum| {
        finish(if valences.at(point) == 0 { 0.0 } else { TAU - sum.angle() }, sum, scale)
    };
    let mut found = vec![T::default(); mesh.positions.len()];
    match &mesh.positions {
        Positions::Single(all) => {
            sums::for_each_point((all.as_slice(), scale), &proper, &mut found, finish)
        }
        Positions::Double(all) => {
            sums::for_each_point((all.as_slice(), scale), &proper, &mut found, finish)
        }
    }
    let mut take =
        |point: u32, half_turns: f64| *defect_of(&mut found[point as usize]) -= PI * half_turns;
    valences.irregular.iter().for_each(|it| take(it.point, it.spare_edges.into()));
    if proper.len() < triangles.len() && mesh.faces.offsets.is_some() {
        lost_half_turns(mesh, points, &welded, take);
    }
    found
}

/// A polygon that comes to a point twice may be cut from that point to itself. The triangles on
/// either side of such a cut have no area, and half a turn each at that point.
fn lost_half_turns(
    mesh: &Mesh,
    points: &Points,
    welded: &WeldedTriangles,
    mut visit: impl FnMut(u32, f64),
) {
    let faces = WeldedFaces::new(mesh, &points.point_of_vertex);
    for face in 0..mesh.faces.len() {
        let (pieces, mut corners) = (welded.triangles.of_face(face), 0);
        let repeated = || pieces.clone().filter_map(|it| repeated_point(welded.points(it)));
        let Some(point) = repeated().next() else { continue };
        faces.wedges(face..face + 1, |_, _| corners += 1);
        visit(point, (corners + repeated().count()).saturating_sub(pieces.len() + 2) as f64);
    }
}

#[inline]
fn repeated_point([a, b, c]: [u32; 3]) -> Option<u32> {
    if a == b || a == c { Some(a) } else { (b == c).then_some(b) }
}

/// The triangles as points, less those that have collapsed.
fn with_distinct_points<'a>(welded: &WeldedTriangles<'a>, points: &Points) -> Cow<'a, [[u32; 3]]> {
    let mut all = match points.joins_vertices() {
        true => table(welded.triangles.len(), |triangle| welded.points(triangle as usize)).into(),
        false => Cow::Borrowed(welded.triangles.as_slice()),
    };
    let has_collapsed = |chunk: &[[u32; 3]]| chunk.iter().any(|&it| repeated_point(it).is_some());
    if all.par_chunks(CHUNK).any(has_collapsed) {
        all.to_mut().retain(|&triangle| repeated_point(triangle).is_none());
    }
    all
}
