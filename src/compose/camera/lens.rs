//! The camera's matrices.
//!
//! A frame is drawn in *unit space*: the world, moved and scaled so that what the camera frames is
//! the unit ball. That keeps a survey's millimetres, and a speck's, within 32-bit floats.

use glam::dcamera::rh::proj::opengl;
use glam::{DMat4, DQuat, DVec2, DVec3, Vec2};

use crate::frame;
use crate::pipeline::Body;
use crate::scene::settings::{Camera, Framing, Light, Projection};

/// Across the picture's shorter side, in degrees.
const FIELD_OF_VIEW: f64 = 32.0;
/// The unit ball's radius with a little room around it.
const FITTED: f64 = 1.04;
/// Nothing is drawn farther than this from the middle of unit space.
const DEPTH: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub framing: Framing,
    /// Heights are divided by it before they are framed.
    pub flattening: f64,
    pub view_from_unit: DMat4,
    pub clip_from_view: DMat4,
    /// Of the view, in points.
    pub size: Vec2,
    /// The length in unit space across the shorter side, at the distance that the camera turns about.
    span: f64,
    /// The tangents of half the field of view, across and up.
    slopes: DVec2,
    /// Just short of the far plane.
    backdrop_distance: f64,
    is_perspective: bool,
}

/// The ball in unit space that the camera is fitted to, and the side that its yaw counts from.
struct Aim {
    target: DVec3,
    radius: f64,
    yaw: f64,
    field_of_view: f64,
}

impl Aim {
    const WHOLE: Self =
        Self { target: DVec3::ZERO, radius: 1.0, yaw: 0.0, field_of_view: FIELD_OF_VIEW };

    /// Wider, and a little above the body, so that what lies ahead of it shows.
    fn behind(body: &Body, framing: Framing) -> Option<Self> {
        let (center, radius) = body.ball()?;
        Some(Self {
            target: (center + 0.6 * radius * DVec3::Y - framing.center) / framing.radius,
            radius: 3.0 * radius / framing.radius,
            yaw: angles(body.world_from_frame.z_axis.truncate())[0],
            field_of_view: 55.0,
        })
    }
}

pub fn flattened(flattening: f64) -> DMat4 {
    DMat4::from_scale(DVec3::new(1.0, flattening.recip(), 1.0))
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
    /// `chased` is the body that the camera follows, if any.
    pub fn new(
        camera: &Camera,
        framing: Framing,
        flattening: f64,
        size: Vec2,
        chased: Option<&Body>,
    ) -> Self {
        let aim = chased.and_then(|body| Aim::behind(body, framing)).unwrap_or(Aim::WHOLE);
        let shape = (size / size.min_element()).as_dvec2();
        let half_angle = (aim.field_of_view / 2.0).to_radians();
        let (target, fitted) = (aim.target + camera.pan, FITTED * aim.radius);
        let depth = DEPTH + target.length();
        let is_perspective = camera.projection == Projection::Perspective;
        let (distance, half_span, far, clip_from_view) = if is_perspective {
            let distance = fitted / half_angle.sin() / camera.zoom;
            let (near, far) = ((distance - depth).max(distance / 50.0), distance + depth);
            let DVec2 { x, y } = shape * near * half_angle.tan();
            (distance, distance * half_angle.tan(), far, opengl::frustum(-x, x, -y, y, near, far))
        } else {
            let (DVec2 { x, y }, far) = (shape * fitted / camera.zoom, 2.0 * depth);
            (depth, fitted / camera.zoom, far, opengl::orthographic(-x, x, -y, y, 0.0, far))
        };
        let turn = heading(aim.yaw + camera.yaw, camera.pitch);
        let eye = target + turn * DVec3::Z * distance;
        Self {
            framing,
            flattening,
            view_from_unit: DMat4::from_rotation_translation(turn, eye).inverse(),
            clip_from_view,
            size,
            span: 2.0 * half_span,
            slopes: shape * half_angle.tan(),
            backdrop_distance: far - 1.0,
            is_perspective,
        }
    }

    pub fn unit_from_world(&self) -> DMat4 {
        DMat4::from_scale(DVec3::splat(self.framing.radius.recip()))
            * DMat4::from_translation(-self.framing.center)
            * flattened(self.flattening)
    }

    pub fn to_unit(&self, world: DVec3) -> DVec3 {
        (world.with_y(world.y / self.flattening) - self.framing.center) / self.framing.radius
    }

    /// The camera in unit space, in homogeneous coordinates: with no perspective, a direction.
    pub fn eye(&self) -> glam::DVec4 {
        let unit_from_view = self.view_from_unit.inverse();
        if self.is_perspective { unit_from_view.w_axis } else { unit_from_view.z_axis }
    }

    /// Where a spot in unit space shows, in points from the top left; `None` behind the camera.
    pub fn project(&self, in_unit_space: DVec3) -> Option<Vec2> {
        let clip = self.clip_from_view * self.view_from_unit * in_unit_space.extend(1.0);
        let across = (DVec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0;
        (clip.w > 0.0).then(|| across.as_vec2() * self.size)
    }

    /// A spot behind everything that shows where something infinitely far in a direction would.
    /// `None` outside the view.
    pub fn backdrop(&self, direction: DVec3) -> Option<DVec3> {
        let seen = self.view_from_unit.transform_vector3(direction);
        let across = seen.truncate() / -seen.z / self.slopes;
        (seen.z < 0.0 && across.abs().max_element() < 1.0).then(|| {
            let DMat4 { x_axis, y_axis, .. } = self.clip_from_view;
            let w = if self.is_perspective { self.backdrop_distance } else { 1.0 };
            let in_view =
                (across * w / DVec2::new(x_axis.x, y_axis.y)).extend(-self.backdrop_distance);
            self.view_from_unit.inverse().transform_point3(in_view)
        })
    }

    /// How many points a length shows as, when it lies across the view at a spot in unit space.
    pub fn points_across(&self, at: DVec3, length: f64) -> f32 {
        let w = (self.clip_from_view * self.view_from_unit * at.extend(1.0)).w.max(length);
        (length * self.clip_from_view.y_axis.y / w) as f32 * self.size.y / 2.0
    }

    /// The origin and the unit direction, in unit space, of the ray through a spot of the view.
    pub fn ray(&self, at: Vec2) -> [DVec3; 2] {
        let across = (2.0 * at / self.size - 1.0).as_dvec2();
        let unit_from_clip = (self.clip_from_view * self.view_from_unit).inverse();
        let [near, far] = [-1.0, 0.5]
            .map(|depth| unit_from_clip.project_point3(DVec3::new(across.x, -across.y, depth)));
        [near, (far - near).normalize()]
    }

    /// The move in unit space that shows as this move on the screen, in points.
    pub fn slide(&self, points: Vec2) -> DVec3 {
        let across = points.as_dvec2() * self.span / f64::from(self.size.min_element());
        self.view_from_unit.inverse().transform_vector3(DVec3::new(across.x, -across.y, 0.0))
    }

    /// The spot in unit space that shows at a spot of the view, at the depth where [`Self::slide`] holds.
    pub fn in_focus(&self, at: Vec2) -> DVec3 {
        let in_perspective = self.span / 2.0 / self.slopes.min_element();
        let depth = if self.is_perspective { in_perspective } else { self.backdrop_distance / 2.0 };
        let middle = self.view_from_unit.inverse().transform_point3(DVec3::NEG_Z * depth);
        middle + self.slide(at - self.size / 2.0)
    }

    /// `bearer` is the body that the light sits in, if any.
    pub fn light(&self, light: &Light, bearer: Option<&Body>) -> frame::Light {
        let mut toward = heading(light.yaw, light.pitch) * DVec3::Z;
        if light.follow {
            toward = self.view_from_unit.inverse().transform_vector3(toward);
        }
        let is_near = light.distance < Light::SUN;
        let position = match bearer.and_then(Body::ball) {
            Some((center, _)) => self.to_unit(center).extend(1.0),
            None if is_near => (toward * light.distance).extend(1.0),
            None => toward.extend(0.0),
        };
        let [ambient, diffuse, specular] = light.strengths().map(|strength| strength as f32);
        frame::Light {
            position: position.as_vec4(),
            model: light.model,
            ambient,
            specular,
            diffuse,
            shininess: light.shininess as f32,
        }
    }
}
