//! Fits the camera to a scene's whole motion.

use std::f64::consts::{GOLDEN_RATIO, TAU};

use glam::{DMat3, DMat4, DVec3};

use crate::frame::ByAddress;
use crate::scene::pipeline::{Body, Extent, Geometry, Memo, Snapshot};
use crate::scene::settings::{Bounce, Framing, Parameter, Transform};
use crate::shape::SurfaceSpec;

/// Times at which each motion is looked at.
const SAMPLES: u32 = 16;
/// A round thing is framed this much wider than itself, which is still tighter than its box.
const AIR: f64 = 1.3;

/// What an object's extent depends on.
#[derive(PartialEq)]
struct Outline {
    spec: Option<SurfaceSpec>,
    listed: Option<ByAddress<Geometry>>,
    parameters: Vec<Parameter>,
    motion: (Bounce, Transform),
    roll: f64,
}

#[derive(Default)]
pub(super) struct Framer {
    whole_motion: Memo<Vec<Outline>, Option<Extent>>,
}

impl Framer {
    /// The framing that is set or fitted, widened if it must be to keep the objects in view; and
    /// the extent of their whole motion.
    pub fn frame(&mut self, snapshot: &Snapshot) -> (Framing, Extent) {
        let bodies =
            || snapshot.sides().flat_map(|side| side.bodies.iter().map(move |body| (side, body)));
        let outline = |(side, body): (&Snapshot, &Body)| {
            let object = side.object(body);
            let unedited = body.geometry.original.as_ref().unwrap_or(&body.geometry);
            Outline {
                spec: body.compiled().map(|compiled| compiled.spec.clone()),
                listed: body.compiled().is_none().then(|| ByAddress(unedited.clone())),
                parameters: object.parameters.values().cloned().collect(),
                motion: (object.bounce.clone(), object.transform.clone()),
                roll: object.build.roll,
            }
        };
        let fit = |_: &_| union(bodies().flat_map(|(side, body)| extents_over_time(side, body)));
        let whole_motion = *self.whole_motion.get_or(bodies().map(outline).collect(), fit);
        let ghost = snapshot.reference.as_ref().and_then(|reference| reference.geometry.extent());
        let whole_motion = union([whole_motion, ghost].into_iter().flatten());
        let now =
            union(bodies().filter_map(|(_, body)| {
                Some(moved(body.geometry.extent()?, body.world_from_model))
            }));
        let unit = Extent { bounds: [DVec3::NEG_ONE, DVec3::ONE], reach: 1.0 };
        let extent = whole_motion.or(now).unwrap_or(unit);
        let mut framing = snapshot.scene.camera.frame.unwrap_or_else(|| fitted(extent));
        // Backing away from a dragged vertex would move it out from under the pointer.
        let is_handled = snapshot.scene.camera.frame.is_some()
            && bodies().any(|(side, body)| side.object(body).bench.handles);
        for held in [whole_motion, now].into_iter().flatten().filter(|_| !is_handled) {
            framing.radius =
                framing.radius.max(held.center().distance(framing.center) + held.reach);
        }
        framing.floor = framing.floor.min(extent.bounds[0].y);
        (framing, extent)
    }
}

fn fitted(extent: Extent) -> Framing {
    let [min, max] = extent.bounds;
    let radius = (min.distance(max) / 2.0).min(AIR * extent.reach);
    Framing {
        center: extent.center(),
        radius: if radius > 0.0 { radius } else { 1.0 },
        floor: min.y,
    }
}

/// A body's extent in the world, at times spread over each of its periods.
fn extents_over_time(snapshot: &Snapshot, body: &Body) -> Vec<Extent> {
    let object = snapshot.object(body);
    let changing = body.compiled().filter(|formulas| formulas.moves(object));
    let mut times = vec![0.0];
    let mut cover = |start: f64, period: f64| {
        times.extend(
            (0..SAMPLES).map(|sample| start + period * f64::from(sample) / f64::from(SAMPLES)),
        );
    };
    let movers = body.motions().map(|(mover, _)| &snapshot.scene.objects[mover]);
    movers.flat_map(|mover| mover.periods()).for_each(|(start, period)| cover(start, period));
    let travels = body.motions().any(|(_, motion)| motion.uses_time());
    if travels || changing.is_some_and(|formulas| formulas.surface.uses_time()) {
        cover(0.0, TAU);
    }
    let in_model = |time: f64| match changing {
        Some(formulas) => formulas.extent(&formulas.moment(object, time)),
        None => body.geometry.extent(),
    };
    let in_world = |extent: Extent, time: f64| {
        let fitted_from_model = object.transform.fitted_from_model(|| Some(extent));
        Some(moved(extent, body.world_from_fitted_at(&snapshot.scene, time)? * fitted_from_model))
    };
    let mut extents: Vec<_> =
        times.into_iter().filter_map(|time| in_world(in_model(time)?, time)).collect();
    if let Some(first) = travels.then(|| in_model(0.0)).flatten() {
        extents.extend(bounded_path(|time| in_world(first, time)));
    }
    extents
}

/// Extents all along a slow path such as an orbit; none for a path that runs away.
fn bounded_path(at: impl Fn(f64) -> Option<Extent>) -> Vec<Extent> {
    // Steps of the golden ratio fall evenly on a cycle of any period.
    let minute = |start: f64| {
        (0..4 * SAMPLES).map(move |step| start + 60.0 * (f64::from(step) * GOLDEN_RATIO).fract())
    };
    let [early, late] = [0.0, 600.0].map(|start| minute(start).filter_map(&at).collect::<Vec<_>>());
    let reaches = union(early.iter().copied()).zip(union(early.iter().copied().chain(late)));
    let stays = reaches.is_some_and(|(early, both)| both.reach < 1.2 * early.reach);
    if stays { early } else { Vec::new() }
}

/// Bounded by the moved box and by the moved ball, so that a turning sphere's box does not swell.
fn moved(extent: Extent, world_from_model: DMat4) -> Extent {
    let linear = DMat3::from_mat4(world_from_model);
    let center = world_from_model.transform_point3(extent.center());
    let of_box = linear.abs() * (extent.bounds[1] - extent.bounds[0]) / 2.0;
    let of_ball = extent.reach * DVec3::from_array([0, 1, 2].map(|row| linear.row(row).length()));
    let half = of_box.min(of_ball);
    let stretch = (0..3).map(|column| linear.col(column).length()).fold(0.0, f64::max);
    Extent {
        bounds: [center - half, center + half],
        reach: (stretch * extent.reach).min(half.length()),
    }
}

fn union(extents: impl Iterator<Item = Extent>) -> Option<Extent> {
    let extents: Vec<_> = extents.filter(|extent| extent.reach.is_finite()).collect();
    let boxes = extents.iter().map(|extent| extent.bounds);
    let [min, max] = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    let reaches =
        extents.iter().map(|extent| extent.center().distance(min.midpoint(max)) + extent.reach);
    Some(Extent {
        bounds: [min, max],
        reach: reaches.fold(0.0, f64::max).min(min.distance(max) / 2.0),
    })
}
