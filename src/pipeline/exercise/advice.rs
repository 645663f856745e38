//! Fits the leading finding's advice to what an answer can change.

use glam::DMat3;

use super::Judge;
use crate::check::{Code, Finding, Severity};
use crate::pipeline::review::Review;
use crate::pipeline::{Body, Snapshot};
use crate::scene::settings::Shader;
use crate::shape::script::Script;

const MIRRORED: &str = "The surface is inside out. A vertex shader cannot change the order of the \
    indices, so it must not mirror the mesh: swap two coordinates, or let the angle run the other way.";
const STRETCHED: &str = "The normals are not at right angles to the surface. The model matrix \
    stretches it, so they must go through that matrix's inverse transpose, and then be normalised.";

impl Judge {
    pub(super) fn advise(&self, review: &mut Review, snapshot: &Snapshot) {
        let is_error = |finding: &&mut Finding| finding.severity() == Severity::Error;
        let Some(finding) = review.report.findings.iter_mut().find(is_error) else { return };
        let is_shader = self.exercise.slots().all(|slot| slot.is(Shader::VERTEX));
        let keeps_its_mesh = |body: &Body| {
            let given = body.shaded.as_ref().map(|it| &it.unshaded.mesh().positions);
            given.is_some_and(|given| given.iter().eq(body.geometry.mesh().positions.iter()))
        };
        let is_only_stretched =
            || snapshot.bodies.iter().all(|it| is_stretched(it) && keeps_its_mesh(it));
        match finding.code {
            Code::InsideOut if is_shader => finding.message = MIRRORED.to_owned(),
            Code::NormalsDiffer if is_shader && is_only_stretched() => {
                finding.message = STRETCHED.to_owned()
            }
            _ => {}
        }
        // A slip that the loop was warned of is the likelier cause.
        let is_loop = self.exercise.slots().any(|slot| slot.is(Script::CODE));
        let may_be_of_colors = matches!(finding.code, Code::ColorsDiffer | Code::UnmetRequirement);
        let mut warnings = snapshot.warnings().map(|warning| warning.to_string());
        let warning = warnings.find(|it| may_be_of_colors || !it.contains("`colors`"));
        if let Some(warning) = warning.filter(|_| is_loop) {
            finding.message = format!("{warning}.");
        }
    }
}

fn is_stretched(body: &Body) -> bool {
    let matrix = DMat3::from_mat4(body.world_from_model);
    let squared = matrix.x_axis.length_squared();
    !(matrix.transpose() * matrix).abs_diff_eq(DMat3::IDENTITY * squared, 1e-6 * squared)
}
