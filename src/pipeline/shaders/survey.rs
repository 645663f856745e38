//! Runs some of the vertices at other times and with another camera, to see where they go.

use std::f64::consts::TAU;

use glam::{DMat4, DQuat, DVec3, DVec4};

use super::vertices::{Subject, some_of};
use crate::keys::Parameters;
use crate::pipeline::times::times_over;
use crate::scene::Object;
use crate::scene::settings::Transform;
use crate::shader::trial::Captured;
use crate::shader::{Given, Mistake, TIME};
use crate::shape::{Extent, Sources};

const MOST_VERTICES: usize = 2048;
/// A mesh may pass the extent that was found by this share, and the camera still holds still.
const SLACK: f64 = 0.05;

const FOLLOWS_THE_CAMERA: &str = "`world_position` changes with the camera or the light, so \
    statistics, checks and exports describe it as it is with `view` left out; apply `view` only \
    in `gl_Position`";
const IS_DRAWN_ELSEWHERE: &str = "`gl_Position` is not `projection * view * vec4(world_position, \
    1.0)`, so the picture is not the mesh that statistics, checks and exports describe";
const HAS_NO_PLACE: &str = "`gl_Position` is not `projection * view` times a place in the world, \
    so the picture is not the mesh that statistics, checks and exports describe";

pub struct Survey {
    /// What it was made for. The time is not among it.
    settings: (Sources, Parameters, Transform, usize),
    /// Of the whole motion, in the model. `None` while no vertex has been seen to move.
    pub extent: Option<Extent>,
    pub warning: Option<&'static str>,
}

impl Survey {
    /// The one that is kept, unless a setting has changed.
    pub fn of<'a>(subject: &Subject, kept: &'a mut Option<Self>) -> Result<&'a mut Self, Mistake> {
        let Object { sources, parameters, transform, .. } = subject.object;
        let count = subject.inputs.positions.len();
        let settings = (sources.clone(), parameters.clone(), transform.clone(), count);
        if let Some(survey) = kept.take().filter(|survey| survey.settings == settings) {
            return Ok(kept.insert(survey));
        }
        let inputs = some_of(subject.inputs, MOST_VERTICES);
        let (plain, turned) = (subject.given(), another_camera(subject.given()));
        let source = subject.program.vertex.as_ref().filter(|source| source.moves(parameters));
        let clock = source.filter(|source| source.uses(TIME)).map(|_| (0.0, TAU));
        let swings = parameters.values().filter_map(|parameter| parameter.swing());
        let times = times_over(clock.into_iter().chain(swings)).filter(|_| source.is_some());
        let mut runs =
            Vec::from_iter([&turned, &plain].map(|it| subject.uniforms(it, subject.time)));
        runs.extend(times.map(|time| subject.uniforms(&plain, time)));
        let vertices = subject.program.run(&inputs, subject.picture.clone(), runs, false)?;
        let runs = Vec::from_iter(vertices.chunks(inputs.positions.len().max(1)));
        let [when_turned, now, over_time @ ..] = &runs[..] else {
            return Ok(kept.insert(Self { settings, extent: None, warning: None }));
        };
        let places = over_time.iter().filter_map(|run| subject.outputs(&inputs, run).positions);
        let extent = Extent::of_points(&Vec::from_iter(places.flatten()));
        let warning = warning(subject, &turned, when_turned, now);
        Ok(kept.insert(Self { settings, extent, warning }))
    }

    /// The extent of the whole motion, widened if the mesh has left it.
    pub fn including(&mut self, now: Option<Extent>) -> Option<Extent> {
        let (Some(whole), Some(now)) = (self.extent, now) else {
            self.extent = self.extent.or(now);
            return self.extent;
        };
        let bounds = [whole.bounds[0].min(now.bounds[0]), whole.bounds[1].max(now.bounds[1])];
        let growth = (whole.bounds[0] - bounds[0]).max(bounds[1] - whole.bounds[1]);
        if growth.max_element() > SLACK * whole.reach {
            let center = bounds[0].midpoint(bounds[1]);
            let [old, new] = [whole, now].map(|it| it.center().distance(center) + it.reach);
            let reach = old.max(new).min(bounds[0].distance(center));
            self.extent = Some(Extent { bounds, reach });
        }
        self.extent
    }
}

/// One with nothing special about it.
fn another_camera(given: Given) -> Given {
    let turn = DQuat::from_axis_angle(DVec3::new(0.36, 0.8, 0.48), 0.7);
    let view = DMat4::from_rotation_translation(turn, DVec3::new(0.3, -0.2, -4.0));
    let projection = glam::dcamera::rh::proj::opengl::frustum(-0.4, 0.4, -0.3, 0.3, 1.0, 50.0);
    let eye = view.inverse().w_axis.truncate();
    Given { view, projection, eye, light: DVec3::new(-7.0, 5.0, 3.0), ..given }
}

fn warning(
    subject: &Subject,
    turned: &Given,
    when_turned: &[Captured],
    now: &[Captured],
) -> Option<&'static str> {
    let (places, clip_from_world) = (subject.in_world(now), turned.projection * turned.view);
    let sizes = places.iter().map(|it| it.length()).filter(|it| it.is_finite());
    let slack = 1e-4 * sizes.fold(1.0, f64::max);
    let pairs = || when_turned.iter().zip(&places);
    let is_elsewhere = |(vertex, place): (&Captured, &DVec3)| {
        let clip = DVec4::from(vertex.clip.map(f64::from));
        clip.distance(clip_from_world * place.extend(1.0)) > 4.0 * slack
    };
    let has_moved = |(it, place): (&Captured, &DVec3)| place.distance(it.position.into()) > slack;
    if subject.is_placed_by_clip() {
        pairs().any(is_elsewhere).then_some(HAS_NO_PLACE)
    } else if pairs().any(has_moved) {
        Some(FOLLOWS_THE_CAMERA)
    } else {
        (subject.sets_clip() && pairs().any(is_elsewhere)).then_some(IS_DRAWN_ELSEWHERE)
    }
}
