//! A snapshot's statistics, beside the values that its true surfaces have.

use std::f64::consts::PI;

use glam::{DMat3, DMat4};

use super::curvature::{Curvatures, stretch_of};
use super::{Body, Snapshot};
use crate::document::statistics::Measures;
use crate::mesh::Analyzer;
use crate::scene::Object;
use crate::scene::faults::Faults;
use crate::scene::settings::{ColorBy, NormalsFrom};
use crate::shape::Geometry;
use crate::shape::parametric::ExactMeasures;

/// The errors that are measured for an object, since they are on show.
#[derive(PartialEq)]
pub(super) struct MeasuredErrors {
    of_curvature: Option<ColorBy>,
    /// With the faults that the normals are drawn with.
    of_normals: Option<Faults>,
}

impl MeasuredErrors {
    pub fn of(object: &Object) -> Self {
        let kind = object.look.color_by;
        let shows_normals =
            object.normals.from != NormalsFrom::Exact || kind == ColorBy::NormalError;
        Self {
            of_curvature: kind.is_curvature().then_some(kind),
            of_normals: shows_normals.then(|| Faults::of(object)),
        }
    }
}

pub fn measure(snapshot: &Snapshot, analyzer: &mut Analyzer) -> Measures {
    let analysis = analyzer.analyze(&snapshot.world_mesh());
    let exact: Option<Vec<_>> = snapshot.bodies.iter().map(exact).collect();
    let exact = exact.filter(|all| !all.is_empty());
    let total = |part: fn(&ExactMeasures) -> f64| Some(exact.as_ref()?.iter().map(part).sum());
    let of_normals = |body: &Body| {
        let faults = MeasuredErrors::of(snapshot.object(body)).of_normals?;
        normal_errors(&body.geometry, faults, body.world_from_model)
    };
    let errors: Vec<_> = snapshot.bodies.iter().filter_map(of_normals).flatten().collect();
    let largest = errors.iter().copied().reduce(f64::max);
    Measures {
        curvature_error: curvature_error(snapshot),
        normal_error: largest
            .map(|largest| [errors.iter().sum::<f64>() / errors.len() as f64, largest]),
        exact_area: total(|measures| measures.area),
        exact_volume: analysis.statistics.volume.and(total(|measures| measures.volume)),
        analysis,
    }
}

/// The mean over the inner points of every body that is coloured by a curvature, by their areas.
fn curvature_error(snapshot: &Snapshot) -> Option<f64> {
    let of_body = |body: &Body| {
        let (kind, geometry) =
            (MeasuredErrors::of(snapshot.object(body)).of_curvature?, &body.geometry);
        geometry.has_exact_curvature().then_some(())?;
        let curvatures = Curvatures::of(geometry, stretch_of(body.world_from_model), true);
        curvatures.summed_error(geometry, kind)
    };
    let all = snapshot.bodies.iter().filter_map(of_body);
    let [sum, area] = all.reduce(|a, b| [a[0] + b[0], a[1] + b[1]])?;
    Some(sum / area).filter(|mean| mean.is_finite())
}

/// For each vertex, the most degrees by which a normal there differs from the exact one, or from
/// the file's own. `None` if there is nothing to compare.
pub fn normal_errors(
    geometry: &Geometry,
    faults: Faults,
    world_from_model: DMat4,
) -> Option<Vec<f64>> {
    let (mesh, exact) = (geometry.mesh(), geometry.unedited().mesh());
    let (normals, exact_normals) = (mesh.normals.as_ref()?, exact.normals.as_ref()?);
    if exact_normals.corners.is_some() && exact.faces.corners != mesh.faces.corners {
        return None;
    }
    let [as_drawn, as_it_should_be] =
        [faults, Faults::default()].map(|faults| faults.normal_matrix(world_from_model));
    let mut errors = vec![0.0; mesh.positions.len()];
    for (corner, &vertex) in mesh.faces.corners.iter().enumerate() {
        let pair = normals
            .at_corner(&mesh.faces, corner)
            .zip(exact_normals.at_corner(&mesh.faces, corner));
        if let (Some((normal, exact)), Some(error)) = (pair, errors.get_mut(vertex as usize)) {
            let (normal, exact) =
                (as_drawn * normal.as_dvec3(), as_it_should_be * exact.as_dvec3());
            *error = normal.cross(exact).length().atan2(normal.dot(exact)).to_degrees().max(*error);
        }
    }
    Some(errors)
}

fn exact(body: &Body) -> Option<ExactMeasures> {
    if body.geometry.subdivision().is_some_and(|trace| trace.is_unit_sphere) {
        return of_unit_sphere(DMat3::from_mat4(body.world_from_model));
    }
    let recipe = body.geometry.exact_surface()?;
    recipe.compiled.0.surface.exact_measures(&recipe.moment, body.world_from_model)
}

/// `None` once it is stretched out of round.
fn of_unit_sphere(matrix: DMat3) -> Option<ExactMeasures> {
    let squared = matrix.x_axis.length_squared();
    let is_round =
        (matrix.transpose() * matrix).abs_diff_eq(DMat3::IDENTITY * squared, 1e-9 * squared);
    let area = 4.0 * PI * squared;
    is_round.then(|| ExactMeasures { area, volume: area * squared.sqrt() / 3.0 })
}
