//! The camera's matrices.
//!
//! A frame is drawn in *stage* space: the world, moved and scaled so that what the camera frames is
//! the unit ball. That keeps a survey's millimetres, and a speck's, within 32-bit floats.

use glam::dcamera::rh::proj::opengl;
use glam::{DMat4, DQuat, DVec2, DVec3, Vec2};

use crate::frame;
use crate::scene::settings::{Camera, Framing, Light, Projection};

/// Across the picture's shorter side, in degrees.
const FIELD_OF_VIEW: f64 = 32.0;
/// The unit ball's radius with a little room around it.
const FITTED: f64 = 1.04;
/// Nothing is drawn farther than this from the stage's middle.
const DEPTH: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub framing: Framing,
    pub view_from_stage: DMat4,
    pub clip_from_view: DMat4,
    /// Of the view, in points.
    pub size: Vec2,
    /// Stage units across the shorter side, at the distance that the camera turns about.
    span: f64,
    is_perspective: bool,
}

/// Turns +Z to the direction with this yaw and pitch, in degrees.
pub fn heading(yaw: f64, pitch: f64) -> DQuat {
    DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(-pitch.to_radians())
}

/// The yaw and pitch, in degrees, of a direction.
pub fn angles(direction: DVec3) -> [f64; 2] {
    let level = direction.x.hypot(direction.z);
    [direction.x.atan2(direction.z), direction.y.atan2(level)].map(f64::to_degrees)
}

impl Lens {
    pub fn new(camera: &Camera, framing: Framing, size: Vec2) -> Self {
        let shape = (size / size.min_element()).as_dvec2();
        let half_angle = (FIELD_OF_VIEW / 2.0).to_radians();
        let depth = DEPTH + camera.pan.length();
        let is_perspective = camera.projection == Projection::Perspective;
        let (distance, half_span, clip_from_view) = if is_perspective {
            let distance = FITTED / half_angle.sin() / camera.zoom;
            let near = (distance - depth).max(distance / 50.0);
            let DVec2 { x, y } = shape * near * half_angle.tan();
            let projection = opengl::frustum(-x, x, -y, y, near, distance + depth);
            (distance, distance * half_angle.tan(), projection)
        } else {
            let DVec2 { x, y } = shape * FITTED / camera.zoom;
            (depth, FITTED / camera.zoom, opengl::orthographic(-x, x, -y, y, 0.0, 2.0 * depth))
        };
        let turn = heading(camera.yaw, camera.pitch);
        let eye = camera.pan + turn * DVec3::Z * distance;
        Self {
            framing,
            view_from_stage: DMat4::from_rotation_translation(turn, eye).inverse(),
            clip_from_view,
            size,
            span: 2.0 * half_span,
            is_perspective,
        }
    }

    pub fn stage_from_world(&self) -> DMat4 {
        DMat4::from_scale(DVec3::splat(self.framing.radius.recip()))
            * DMat4::from_translation(-self.framing.center)
    }

    pub fn to_stage(&self, world: DVec3) -> DVec3 {
        (world - self.framing.center) / self.framing.radius
    }

    /// The camera on the stage, in homogeneous coordinates: with no perspective, a direction.
    pub fn eye(&self) -> glam::DVec4 {
        let stage_from_view = self.view_from_stage.inverse();
        if self.is_perspective { stage_from_view.w_axis } else { stage_from_view.z_axis }
    }

    /// Where a spot on the stage shows, in points from the top left; `None` behind the camera.
    pub fn project(&self, on_stage: DVec3) -> Option<Vec2> {
        let clip = self.clip_from_view * self.view_from_stage * on_stage.extend(1.0);
        let across = (DVec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0;
        (clip.w > 0.0).then(|| across.as_vec2() * self.size)
    }

    /// The origin and the unit direction, on the stage, of the ray through a spot of the view.
    pub fn ray(&self, at: Vec2) -> [DVec3; 2] {
        let across = (2.0 * at / self.size - 1.0).as_dvec2();
        let stage_from_clip = (self.clip_from_view * self.view_from_stage).inverse();
        let [near, far] = [-1.0, 0.5]
            .map(|depth| stage_from_clip.project_point3(DVec3::new(across.x, -across.y, depth)));
        [near, (far - near).normalize()]
    }

    /// The move on the stage that shows as this move on the screen, in points.
    pub fn slide(&self, points: Vec2) -> DVec3 {
        let across = points.as_dvec2() * self.span / f64::from(self.size.min_element());
        self.view_from_stage.inverse().transform_vector3(DVec3::new(across.x, -across.y, 0.0))
    }

    pub fn light(&self, light: &Light) -> frame::Light {
        let mut toward = heading(light.yaw, light.pitch) * DVec3::Z;
        if light.follow {
            toward = self.view_from_stage.inverse().transform_vector3(toward);
        }
        let is_near = light.distance < Light::SUN;
        let position =
            if is_near { (toward * light.distance).extend(1.0) } else { toward.extend(0.0) };
        frame::Light {
            position: position.as_vec4(),
            ambient: light.ambient as f32,
            specular: light.specular as f32,
        }
    }
}
