//! Compares a mesh with a reference: its shape first and, if that is right, its normals and UVs.

mod axes;
mod caps;
mod cause;
mod corners;
mod difference;
mod distances;
mod explanation;
mod extent;
mod fit;
mod holes;
mod likeness;
mod normals;
mod placing;
mod proportions;
mod steps;
mod surface;
mod symmetry;
#[cfg(test)]
mod tests;
mod trial;
mod uvs;
mod vertex_difference;

use super::{Code, Finding, Freedom, Severity};
use crate::mesh::{Analysis, Mesh};
pub use fit::Target;
use fit::{Fit, Fitter};
pub use proportions::Family;
use trial::Trial;
pub use vertex_difference::tuple;
use vertex_difference::{Quantity, VertexDifference};

/// A share of the reference's diagonal, to which coarseness adds.
const DEFAULT_TOLERANCE: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The farthest that a drawn vertex of either mesh lies from the other's surface.
    pub max_distance: f64,
    /// A finding that the shapes differ is the only one.
    pub findings: Vec<Finding>,
    /// Every vertex does, though a part may be missing or the faces may be wrong.
    pub lies_on_reference: bool,
}

/// `tolerance` is a share of the reference's diagonal. Without one, any correct tessellation of the
/// reference's shape passes that has its topology, its facing and most of its area. The reference
/// is first fitted to the mesh in what is `free`.
pub fn compare(
    mine: &Analysis,
    target: &Target,
    family: &Family,
    free: &[Freedom],
    tolerance: Option<f64>,
) -> Comparison {
    let Some(fitter) = Fitter::new(mine, target, family) else {
        let message = "The mesh has no triangles, so there is no surface to compare. Give it \
                       faces, or a buffer of indices.";
        let findings = vec![Finding::new(Code::DiffersFromReference, 1, message.into())];
        return Comparison { findings, ..Comparison::default() };
    };
    let details = |trial: &Trial| trial.details(!free.contains(&Freedom::Uvs));
    let (fit, trial, mut findings) = best(&fitter, free, tolerance, &details);
    if !trial.is_same_shape() {
        findings = vec![explanation::of(&fitter, &fit, &trial, free, tolerance)];
    }
    Comparison {
        max_distance: trial.max_distance(),
        findings,
        lies_on_reference: trial.lies_on_reference(),
    }
}

/// The reference as it fits the mesh best in what is `free`. `None` if that is as it is.
pub fn fitted(mine: &Analysis, target: &Target, family: &Family, free: &[Freedom]) -> Option<Mesh> {
    let closest = Fitter::new(mine, target, family)?.fits(free).into_iter().next()?;
    closest.is_changed().then(|| closest.whole_reference())
}

/// Of the closest fits, the one with the fewest faults, and the `details` of its normals and UVs.
fn best(
    fitter: &Fitter,
    free: &[Freedom],
    tolerance: Option<f64>,
    details: &dyn Fn(&Trial) -> Vec<Finding>,
) -> (Fit, Trial, Vec<Finding>) {
    let faults = |(_, trial, findings): &(Fit, Trial, Vec<Finding>)| {
        let errors = findings.iter().filter(|finding| finding.severity() == Severity::Error);
        (!trial.is_same_shape(), !trial.lies_on_reference(), errors.count())
    };
    let mut tried = Vec::new();
    for fit in fitter.fits(free) {
        let trial = fit.trial(tolerance);
        let findings = if trial.is_same_shape() { details(&trial) } else { Vec::new() };
        // Turning a symmetric shape onto itself changes only its UVs.
        let is_settled =
            trial.is_same_shape() && findings.iter().all(|finding| finding.code != Code::UvsDiffer);
        tried.push((fit, trial, findings));
        if is_settled {
            break;
        }
    }
    tried.into_iter().min_by_key(faults).expect("there is always a fit")
}
