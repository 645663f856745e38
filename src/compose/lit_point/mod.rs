//! The picked point, and all that the shaders put into the lighting equation there.

mod surface_color;

use by_address::ByAddress;
use glam::{DVec3, DVec4};

use super::Setup;
use super::overlays::numbers::Occluder;
use super::pane::{Pane, PlacedBody};
use crate::frame::{Draw, Fill, Shading, View};
use crate::mesh::Triangle;
use crate::mesh::tree::{Hit, SurfaceTree};
use crate::pipeline::Body;
use crate::scene::reflection::Reflection;

/// In unit space. A surface that is nearer than this to the point does not hide it.
const SAME_DEPTH: f64 = 1e-3;

#[derive(Clone)]
pub struct LitPoint {
    /// In unit space.
    pub spot: DVec3,
    pub reflection: Reflection,
    pub shading: Shading,
    pub is_hidden: bool,
    pub is_on_the_back: bool,
    pub is_see_through: bool,
}

/// A place on a triangle as it is drawn.
struct Place<'a> {
    body: &'a PlacedBody,
    draw: &'a Draw,
    fill: &'a Fill,
    /// In unit space.
    corners: Triangle,
    /// Their places in the draw buffers.
    vertices: [usize; 3],
    weights: DVec3,
}

impl Place<'_> {
    fn spot(&self) -> DVec3 {
        self.corners.at(self.weights)
    }

    /// The triangle's own normal, on its front.
    fn front(&self) -> DVec3 {
        let sign = if self.fill.clockwise_is_front { -1.0 } else { 1.0 };
        sign * self.corners.cross().normalize_or_zero()
    }

    fn normal(&self) -> DVec3 {
        if self.fill.shading == Shading::Flat {
            return self.front();
        }
        let unit = |it: DVec3| if self.fill.normalize { it.normalize_or_zero() } else { it };
        let (normals, matrix) =
            (&self.body.displayed.draw_buffers().normals, self.draw.normal_matrix);
        let at_corners = self.vertices.map(|it| unit((matrix * normals[it]).as_dvec3()));
        unit(Triangle(at_corners).at(self.weights))
    }
}

/// From a spot to a point or, where `w` is 0, along a direction.
fn toward(target: DVec4, spot: DVec3) -> DVec3 {
    (target.truncate() - target.w * spot).normalize_or_zero()
}

impl LitPoint {
    /// At the place on a body that is nearest to `wanted`, in its model. Or else, why it has no light.
    pub(super) fn find(
        wanted: DVec3,
        (body, draws): (&PlacedBody, &[Draw]),
        (view, pane): (&View, &Pane),
        setup: &Setup,
        tree: &mut Occluder,
    ) -> Result<Self, &'static str> {
        const NOT_DRAWN: &str = "No face is drawn at the point.";
        if setup.snapshot.body(body.object).is_some_and(Body::is_painted_by_shader) {
            return Err("The object's own fragment shader gives it its colour.");
        }
        let tree = tree.get_or(ByAddress(body.displayed.clone()), |shown| {
            SurfaceTree::new(shown.mesh(), shown.triangles())
        });
        let hit = tree.nearest(wanted).ok_or(NOT_DRAWN)?;
        let mut place = place_of(&hit, body, draws).ok_or(NOT_DRAWN)?;
        let shading = place.fill.shading;
        // It moves to where the shading works the equation out.
        place.weights = match shading {
            Shading::Flat => DVec3::splat(1.0 / 3.0),
            Shading::Gouraud => DVec3::AXES[hit.weights.max_position()],
            Shading::Phong => hit.weights,
            _ => return Err("Only the flat, Gouraud and Phong shadings use the light."),
        };
        let (spot, lens) = (place.spot(), &setup.lens);
        let to_eye = toward(lens.eye(), spot);
        let is_covered = lens.project(spot).is_none_or(|at| {
            let distance = spot.distance(lens.ray(at)[0]);
            pane.hit(at).is_some_and(|(_, nearest)| nearest.distance < distance - SAME_DEPTH)
        });
        let is_hidden = is_covered || !body.is_drawn(&hit, body.ray_in_model([spot, -to_eye])[1]);
        // On the far side of a solid, the outside is still what is meant.
        let is_on_the_back = !is_hidden && place.front().dot(to_eye) < 0.0;
        let reflection = Reflection {
            light: setup.snapshot.scene.light.clone(),
            color: surface_color::at(&place, is_on_the_back, setup),
            normal: if is_on_the_back { -place.normal() } else { place.normal() },
            to_light: toward(view.light.position.as_dvec4(), spot),
            to_eye,
        };
        let is_see_through = place.fill.is_see_through;
        Ok(Self { spot, reflection, shading, is_hidden, is_on_the_back, is_see_through })
    }
}

fn place_of<'a>(hit: &Hit, body: &'a PlacedBody, draws: &'a [Draw]) -> Option<Place<'a>> {
    let first = 3 * hit.triangle;
    let mut fills = draws.iter().filter_map(|draw| Some((draw, draw.fill.as_ref()?)));
    let (draw, fill) = fills.find(|(_, fill)| fill.range.contains(&first))?;
    let indices = body.displayed.draw_buffers().triangles.get(first..first + 3)?;
    let vertices = std::array::from_fn(|corner| indices[corner] as usize);
    let corners = body.triangle(hit.triangle as u32)?;
    Some(Place { body, draw, fill, corners, vertices, weights: hit.weights })
}
