//! What an object's own shaders are given to draw with.

use std::sync::Arc;

use by_address::ByAddress;
use glam::{DMat4, DVec3, DVec4};

use super::drawable::Drawable;
use crate::compose::pane::PlacedBody;
use crate::compose::{Lens, Setup};
use crate::frame::{OwnShaders, Placement, Vertices};
use crate::scene::faults::Faults;
use crate::shader::Given;

/// In radii of what the camera frames. A shader has only places, so a direction is a far one.
const FAR_AWAY: f64 = 1e4;

/// `None` too where the vertices have been pulled apart or painted, since they are then no longer
/// those that a vertex shader is given. What it made of them is drawn plainly.
pub fn of(placed: &PlacedBody, setup: &Setup, drawable: &Drawable) -> Option<OwnShaders> {
    let Setup { snapshot, lens, .. } = setup;
    let body = snapshot.body(placed.object)?;
    let (object, shaded) = (snapshot.object(body), body.shaded.as_ref().filter(|it| it.is_tried)?);
    if let Some(inputs) = &shaded.inputs
        && !(Arc::ptr_eq(&placed.displayed, &placed.geometry)
            && inputs.positions.len() == placed.geometry.draw_buffers().positions.len())
    {
        return None;
    }
    let light = lens.light(&snapshot.scene.light, snapshot.body_named(&snapshot.scene.light.at));
    let radius = lens.framing.radius;
    let given = Given {
        model: shaded.model,
        normal_matrix: Faults::of(object).normal_matrix(shaded.model),
        view: DMat4::from_scale(DVec3::splat(radius))
            * lens.view_from_unit
            * lens.unit_from_world(),
        projection: projection(lens),
        eye: in_world(lens, lens.eye()),
        light: in_world(lens, light.position.as_dvec4()),
    };
    let mut uniforms = given.uniforms(body.world_from_model, drawable.origin);
    uniforms.extend(shaded.program.floats(&object.parameters, snapshot.time));
    let inputs = shaded.inputs.clone().map(|inputs| Vertices {
        placement: Placement::Given(ByAddress(inputs.positions)),
        normals: Some(ByAddress(inputs.normals)),
        uvs: Some(ByAddress(inputs.uvs)),
        colors: Some(ByAddress(inputs.colors)),
    });
    Some(OwnShaders { program: shaded.program.clone(), inputs, uniforms })
}

/// The textbook's matrix, for a view space that has the world's units.
fn projection(lens: &Lens) -> DMat4 {
    let radius = lens.framing.radius;
    let matrix = lens.clip_from_view * DMat4::from_scale(DVec3::splat(radius.recip()));
    if lens.eye().w == 0.0 { matrix } else { matrix * radius }
}

fn in_world(lens: &Lens, in_unit_space: DVec4) -> DVec3 {
    let reach = if in_unit_space.w == 0.0 { FAR_AWAY } else { 1.0 };
    lens.unit_from_world().inverse().transform_point3(reach * in_unit_space.truncate())
}
