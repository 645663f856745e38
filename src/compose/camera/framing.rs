//! Fits the camera to a scene's whole motion.

use std::collections::HashMap;
use std::f64::consts::{GOLDEN_RATIO, TAU};
use std::sync::Arc;

use by_address::ByAddress;
use glam::{DMat3, DMat4, DVec3};

use super::height_limit::Heights;
use super::lens::flattened;
use crate::keys::Parameter;
use crate::order::Order;
use crate::pipeline::times::{MOST_PERIODS, SAMPLES, times_over};
use crate::pipeline::{Body, Snapshot};
use crate::scene::Object;
use crate::scene::settings::{Bounce, Framing, Transform};
use crate::shape::parametric::SurfaceSpec;
use crate::shape::{Extent, Formulas, Geometry, Memo};

/// A round thing is framed this much wider than itself, which is still tighter than its box.
const AIR: f64 = 1.3;

/// What an object's extent depends on.
#[derive(PartialEq)]
struct Outline {
    spec: Option<SurfaceSpec>,
    listed: Option<ByAddress<Arc<Geometry>>>,
    parameters: Vec<Parameter>,
    motion: (Bounce, Transform),
    roll: f64,
    heights: Heights,
    shows_net: bool,
}

#[derive(Default)]
pub struct Framer {
    /// Of the meshes, and of the control nets that show.
    whole_motion: Memo<Vec<Outline>, [Option<Extent>; 2]>,
}

impl Framer {
    /// The framing that is set or fitted, widened if it must be to keep the objects in view; and
    /// the extent of their whole motion. `heights` are by side, and then by body.
    pub fn frame(
        &mut self,
        snapshot: &Snapshot,
        heights: &[Vec<Heights>],
        flattening: f64,
    ) -> (Framing, Extent) {
        let sides = || snapshot.sides().zip(heights);
        let bodies = || {
            sides().flat_map(|(side, all)| {
                side.bodies.iter().zip(all).map(move |(body, &heights)| (side, body, heights))
            })
        };
        let outline = |(side, body, heights): (&Snapshot, &Body, Heights)| {
            let object = side.object(body);
            let unedited = body.geometry.original.as_ref().unwrap_or(&body.geometry);
            Outline {
                spec: body.compiled().map(|compiled| compiled.spec.clone()),
                listed: (body.compiled().is_none() || body.unshaded().is_some())
                    .then(|| ByAddress(unedited.clone())),
                parameters: object.parameters.values().cloned().collect(),
                motion: (object.bounce.clone(), object.transform.clone()),
                roll: object.build.roll,
                heights,
                shows_net: object.shows_net(),
            }
        };
        let fit = |_: &_| {
            let meshes =
                union(sides().flat_map(|(side, heights)| extents_over_time(side, heights)));
            [meshes, union(snapshot.sides().flat_map(net_extents))]
        };
        let [whole_motion, nets] = *self.whole_motion.get_or(bodies().map(outline).collect(), fit);
        let ghost = snapshot.ghost().and_then(|reference| reference.geometry.extent());
        let whole_motion = union([whole_motion, ghost].into_iter().flatten());
        let now = union(bodies().filter_map(|(side, body, heights)| {
            Some(moved(heights.extent(side.object(body), body, None)?, body.world_from_model))
        }));
        let unit = Extent { bounds: [DVec3::NEG_ONE, DVec3::ONE], reach: 1.0 };
        let extent = whole_motion.or(now).unwrap_or(unit);
        let as_drawn = |it| if flattening == 1.0 { it } else { moved(it, flattened(flattening)) };
        let mut framing = snapshot.scene.camera.frame.unwrap_or_else(|| {
            let with_nets = nets.and_then(|nets| union([extent, nets].into_iter()));
            fitted(as_drawn(with_nets.unwrap_or(extent)))
        });
        // Backing away from a dragged vertex would move it out from under the pointer.
        let has_handles =
            |object: &Object, body: &Body| object.has_handles(&body.geometry) || object.shows_net();
        let is_handled = snapshot.scene.camera.frame.is_some()
            && bodies().any(|(side, body, _)| has_handles(side.object(body), body));
        let kept_in_view = [whole_motion, now].into_iter().flatten().filter(|_| !is_handled);
        for held in kept_in_view.map(as_drawn) {
            let reach = held.center().distance(framing.center) + held.reach;
            framing.radius = framing.radius.max(reach);
        }
        framing.floor = framing.floor.min(as_drawn(extent).bounds[0].y);
        (framing, extent)
    }
}

fn fitted(extent: Extent) -> Framing {
    let [min, max] = extent.bounds;
    let radius = (min.distance(max) / 2.0).min(AIR * extent.reach);
    let radius = if radius > 0.0 { radius } else { 1.0 };
    Framing { center: extent.center(), radius, floor: min.y }
}

/// The periods of a side's objects, shortest first. Of very many, it keeps a spread.
fn periods_of(side: &Snapshot) -> Vec<(f64, f64)> {
    let mut all: Vec<_> = side.scene.objects.iter().flat_map(Object::periods).collect();
    all.order_by(|a, b| a.1.total_cmp(&b.1).then(a.0.total_cmp(&b.0)));
    all.dedup();
    let count = all.len().min(MOST_PERIODS);
    (1..=count).map(|kept| all[kept * all.len() / count - 1]).collect()
}

/// Each body's extent in the world, at times spread over each period that moves it.
fn extents_over_time(side: &Snapshot, heights: &[Heights]) -> Vec<Extent> {
    let periods = periods_of(side);
    // One bit for each period, or for the next longer one where it was not kept.
    let followed = side.hierarchy.inherit(0u32, |object, inherited| {
        let place =
            |own: (f64, f64)| periods.partition_point(|kept| (kept.1, kept.0) < (own.1, own.0));
        let own = side.scene.objects[object].periods();
        own.into_iter().fold(inherited, |all, own| all | 1 << place(own))
    });
    let travels = side.hierarchy.inherit(false, |object, inherited| {
        inherited || side.motions[object].as_ref().is_some_and(|motion| motion.uses_time())
    });
    let mut places = HashMap::new();
    let mut extents = Vec::new();
    for (body, heights) in side.bodies.iter().zip(heights) {
        let object = side.object(body);
        let changing = body.compiled().filter(|formulas| formulas.moves(&object.parameters));
        let in_model = |time: f64| {
            let whole = || Heights::ALL.extent(object, body, Some(time));
            let extent = heights.extent(object, body, Some(time))?;
            let of_shaded = body.unshaded().map(|_| body.fitted_from_model(object));
            Some((extent, of_shaded.unwrap_or_else(|| object.transform.fitted_from_model(whole))))
        };
        let mut in_world = |(extent, fitted_from_model): (Extent, DMat4), time: f64| {
            let all =
                places.entry(time.to_bits()).or_insert_with(|| side.world_from_fitted_at(time));
            Some(moved(extent, all[body.object]? * fitted_from_model))
        };
        let (first, travels) = (in_model(0.0), travels[body.object]);
        let is_followed = |place: &usize| followed[body.object] >> place & 1 == 1;
        let own = (0..periods.len()).filter(is_followed).map(|place| periods[place]);
        let uses_time = travels || changing.is_some_and(|formulas| formulas.surface.uses_time());
        for time in times_over(own.chain(uses_time.then_some((0.0, TAU)))) {
            let then = if changing.is_some() { in_model(time) } else { first };
            extents.extend(then.and_then(|then| in_world(then, time)));
        }
        if let Some(first) = first.filter(|_| travels) {
            extents.extend(bounded_path(|time| in_world(first, time)));
        }
    }
    extents
}

/// Each control net that shows, at times spread over its points' motion.
fn net_extents(side: &Snapshot) -> Vec<Extent> {
    let mut extents = Vec::new();
    for body in side.bodies.iter().filter(|body| side.object(body).shows_net()) {
        let (Some(compiled), parameters) = (body.compiled(), &side.object(body).parameters) else {
            continue;
        };
        extents.extend(times_over(compiled.periods(parameters)).filter_map(|time| {
            let net = compiled.surface.net(&compiled.moment(parameters, time))?;
            Some(moved(Extent::of_points(&net.points)?, body.world_from_model))
        }));
    }
    extents
}

/// Extents all along a slow path such as an orbit; none for a path that runs away.
fn bounded_path(mut at: impl FnMut(f64) -> Option<Extent>) -> Vec<Extent> {
    // Steps of the golden ratio fall evenly on a cycle of any period.
    let minute = |start: f64| {
        (0..4 * SAMPLES).map(move |step| start + 60.0 * (f64::from(step) * GOLDEN_RATIO).fract())
    };
    let [early, late] =
        [0.0, 600.0].map(|start| minute(start).filter_map(&mut at).collect::<Vec<_>>());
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
    let reach = (stretch * extent.reach).min(half.length());
    Extent { bounds: [center - half, center + half], reach }
}

fn union(extents: impl Iterator<Item = Extent>) -> Option<Extent> {
    let extents: Vec<_> = extents.filter(|extent| extent.reach.is_finite()).collect();
    let boxes = extents.iter().map(|extent| extent.bounds);
    let [min, max] = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    let reaches =
        extents.iter().map(|extent| extent.center().distance(min.midpoint(max)) + extent.reach);
    let reach = reaches.fold(0.0, f64::max).min(min.distance(max) / 2.0);
    Some(Extent { bounds: [min, max], reach })
}
