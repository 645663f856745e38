//! Finds the time after which a scene's motion repeats, so that an animation can loop.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use glam::DVec3;

use super::{Body, Pipeline};
use crate::order::Order;
use crate::platform::{IS_BROWSER, Instant, Producer};
use crate::scene::{Object, Scene};
use crate::shader::{Source, Stage, TIME};
use crate::shape::parametric::Parametric;
use crate::shape::script::TIME_FOR_SCENE;
use crate::shape::{Formulas, Purpose};
use crate::words::compact;

/// Longer than this, in seconds, it would not be a loop that anyone waits for.
const LONGEST: f64 = 130.0;
/// The work between two looks at whether the search is still wanted. A browser draws between them.
const STEP: Duration = Duration::from_millis(if IS_BROWSER { 10 } else { 200 });
/// Nothing special happens at these times, or at these shares of a surface's ranges.
const TIMES: [f64; 3] = [0.377, 1.913, 4.061];
const PLACES: [[f64; 2]; 3] = [[0.231, 0.617], [0.583, 0.139], [0.811, 0.853]];

pub struct Loop {
    pub seconds: f64,
    pub warning: Option<String>,
}

/// Looks for a scene's [`Loop`] beside the calling thread, or in a browser a little at a time.
pub struct Search(Producer<Option<Loop>>);

impl Search {
    pub fn start(scene: Arc<Scene>) -> Self {
        let mut tracker = None;
        Self(Producer::start(std::iter::repeat_with(move || {
            let tracker = tracker.get_or_insert_with(|| Tracker::new(&scene));
            tracker.time_for_step = STEP;
            find(&scene, tracker)
        })))
    }

    /// `None` if it has not been found by then.
    pub fn result_by(&self, deadline: Instant) -> Result<Option<Loop>> {
        Ok(self.0.next_by(deadline)?.flatten())
    }
}

/// `time.loop`, or else the shortest time that the motion repeats in. `None` once the tracker's step
/// is over; it remembers its answers, so the next call gets further.
fn find(scene: &Scene, tracker: &mut Tracker) -> Option<Loop> {
    let given = scene.timing.repeat;
    if tracker.repeats_after(0.731)? && tracker.repeats_after(1.234_567)? {
        if tracker.has_changing_colors {
            let warning = "the period of a fragment shader cannot be found, so 2π s is taken; set time.loop to it";
            return Some(Loop {
                seconds: given.unwrap_or(TAU),
                warning: given.is_none().then(|| warning.to_owned()),
            });
        }
        return Some(Loop {
            seconds: given.unwrap_or(1.0),
            warning: Some(
                "nothing moves, so every frame is the same; a spin (transform.spin) turns an object"
                    .to_owned(),
            ),
        });
    }
    let declared = declared_periods(scene);
    let found = match given {
        Some(_) => given,
        None if scene.objects.iter().any(|object| object.script().is_some()) => {
            // Each try runs a loop. The shortest period divides any other, so a likely one rules out most.
            let likely = [&declared[..], &[TAU, 2.0 * TAU, 60.0]].concat();
            let likely = tracker.first_period(likely, TIME_FOR_SCENE)?;
            let divides =
                |whole: f64, part: f64| (whole / part - (whole / part).round()).abs() < 1e-6;
            let mut all = candidates(scene, &declared);
            all.retain(|&seconds| likely.is_none_or(|whole| divides(whole, seconds)));
            tracker.first_period(all, TIME_FOR_SCENE)?.or(likely)
        }
        None => tracker.first_period(candidates(scene, &declared), Duration::MAX)?,
    };
    let seconds = found.unwrap_or_else(|| declared.iter().copied().reduce(f64::max).unwrap_or(TAU));
    let warning = (!tracker.repeats_after(seconds)?).then(|| {
        format!("the motion does not repeat after {} s, so the ends of the loop do not meet; set time.loop to its period", compact(seconds))
    });
    Some(Loop { seconds, warning })
}

fn declared_periods(scene: &Scene) -> Vec<f64> {
    let right_side = scene.right_side().and_then(Result::ok);
    let objects = scene.objects.iter().chain(right_side.iter().flat_map(|side| &side.objects));
    objects.flat_map(crate::scene::Object::periods).map(|(_, period)| period).collect()
}

/// Simple fractions of the periods that are declared, and of those that formulas tend to have.
fn candidates(scene: &Scene, declared: &[f64]) -> Vec<f64> {
    let parameters = scene.objects.iter().flat_map(|object| object.parameters.values());
    let rates = parameters.map(|parameter| parameter.value.abs()).filter(|&rate| rate > 0.0);
    let fractions = |whole: f64, above: u32, below: u32| {
        (1..=above).flat_map(move |m| (1..=below).map(move |n| whole * f64::from(m) / f64::from(n)))
    };
    let mut all: Vec<_> = fractions(TAU, 20, 30).chain(fractions(1.0, 120, 10)).collect();
    all.extend(declared.iter().flat_map(|&period| fractions(period, 60, 1)));
    all.extend(
        rates
            .flat_map(|rate| [TAU / rate, 1.0 / rate, 360.0 / rate, rate])
            .flat_map(|period| fractions(period, 4, 4)),
    );
    all.retain(|seconds| (0.02..=LONGEST).contains(seconds) || declared.contains(seconds));
    all.order_by(f64::total_cmp);
    all.dedup();
    all
}

/// Some of the vertices that a user's shader places, and the parameters that its shaders read.
fn of_shaders(body: &Body, object: &Object, time: f64) -> Vec<DVec3> {
    let Some(shaded) = &body.shaded else { return Vec::new() };
    let positions = &body.geometry.mesh().positions;
    let count = if shaded.inputs.is_some() { positions.len() } else { 0 };
    let some = (0..count as u32).step_by(count / 48 + 1).map(|vertex| positions.get(vertex));
    let vertices = some.map(|position| body.world_from_model.transform_point3(position));
    let used = object.parameters.iter().filter(|(name, _)| shaded.program.uses_parameter(name));
    vertices.chain(used.map(|(_, it)| it.at(time) * DVec3::X)).filter(|it| it.is_finite()).collect()
}

/// Follows a few points of each object through time.
struct Tracker {
    sides: Vec<(Arc<Scene>, Pipeline)>,
    at_first: Vec<Vec<DVec3>>,
    /// A fragment shader reads the clock, and what it makes of that is not followed.
    has_changing_colors: bool,
    /// Whether the motion repeats after each time that has been tried, by that time's bits.
    answers: HashMap<u64, bool>,
    /// On all of those.
    spent: Duration,
    time_for_step: Duration,
}

impl Tracker {
    fn new(scene: &Scene) -> Self {
        let coarse = |mut side: Scene| {
            (side.compare, side.view.split) = Default::default();
            for object in &mut side.objects {
                let of_loop = object.script().map(|_| object.sources.parametric.sampling().size);
                let Parametric { grid, solid, .. } = &mut object.sources.parametric;
                (grid.rows, grid.columns, grid.points, *solid) = (2, 2, 2, Default::default());
                if let Some(size) = of_loop {
                    (grid.rows, grid.columns) = (size.rows.min(7), size.columns.min(8));
                } else if !object.shader.vertex.is_empty() {
                    // The corners alone may well stay where they are.
                    (grid.rows, grid.columns) = (6, 8);
                }
                (object.repair, object.simplify, object.subdivide, object.smooth) =
                    Default::default();
            }
            (Arc::new(side), Pipeline::default())
        };
        let sides = [scene.clone()].into_iter().chain(scene.right_side().and_then(Result::ok));
        let mut tracker = Self {
            sides: sides.map(coarse).collect(),
            at_first: Vec::new(),
            has_changing_colors: false,
            answers: HashMap::new(),
            spent: Duration::ZERO,
            time_for_step: STEP,
        };
        tracker.at_first = TIMES.map(|time| tracker.points(time)).into();
        tracker
    }

    fn points(&mut self, time: f64) -> Vec<DVec3> {
        let of_body = |body: &Body| {
            let on_surface = |shares: [f64; 2]| {
                let recipe = body.geometry.recipe.as_ref()?;
                Some(recipe.compiled.0.point_at_shares(&recipe.moment, shares)?.1.position)
            };
            let in_field = |[a, b]: [f64; 2]| {
                let recipe = body.geometry.authored().implicit.as_ref()?;
                let [low, high] = recipe.lattice.corners;
                let (value, gradient) = recipe.at(low + (high - low) * DVec3::new(a, b, a * b));
                Some(DVec3::new(value, gradient.length(), 0.0)).filter(|it| it.is_finite())
            };
            let points =
                PLACES.into_iter().filter_map(|at| on_surface(at).or_else(|| in_field(at)));
            let of_loop =
                body.geometry.script().map(|_| &body.geometry.authored().mesh().positions);
            let of_loop =
                of_loop.into_iter().flat_map(|all| all.iter().step_by(1 + all.len() / 100));
            let points = points.chain(of_loop.filter(|it| it.is_finite())).chain(DVec3::AXES);
            points.map(|point| body.world_from_model.transform_point3(point)).collect::<Vec<_>>()
        };
        let mut points = Vec::new();
        for (side, pipeline) in &mut self.sides {
            for body in pipeline.snapshot(side, time, Purpose::Measure).bodies {
                points.extend(of_body(&body));
                points.extend(of_shaders(&body, &side.objects[body.object], time));
                let is_changing = |it: &Source| it.stage == Stage::Fragment && it.uses(TIME);
                self.has_changing_colors |= body.shaders().any(is_changing);
                let Some(formula) = &body.color_formula else { continue };
                let at = formula.moment(&side.objects[body.object].parameters, time);
                let values = PLACES.map(|[a, b]| formula.value(&at, [a, b, a * b, b, a]));
                points.extend(Some(DVec3::from(values)).filter(|it| it.is_finite()));
            }
        }
        points
    }

    /// The first of these that the motion repeats after, if any. No new one is tried past `limit`.
    fn first_period(&mut self, all: Vec<f64>, limit: Duration) -> Option<Option<f64>> {
        for seconds in all {
            let may_try = self.spent < limit || self.answers.contains_key(&seconds.to_bits());
            if may_try && self.repeats_after(seconds)? {
                return Some(Some(seconds));
            }
        }
        Some(None)
    }

    /// `None` if it is not known, and the step is over.
    fn repeats_after(&mut self, seconds: f64) -> Option<bool> {
        if !self.answers.contains_key(&seconds.to_bits()) && !self.time_for_step.is_zero() {
            let start = Instant::now();
            let answer = self.is_same_after(seconds);
            self.answers.insert(seconds.to_bits(), answer);
            self.spent += start.elapsed();
            self.time_for_step = self.time_for_step.saturating_sub(start.elapsed());
        }
        self.answers.get(&seconds.to_bits()).copied()
    }

    fn is_same_after(&mut self, seconds: f64) -> bool {
        (0..TIMES.len()).all(|place| {
            let (later, first) = (self.points(TIMES[place] + seconds), &self.at_first[place]);
            let size = first.iter().map(|point| point.distance(first[0])).fold(0.0, f64::max);
            // Loose enough for a period that was typed with four digits.
            later.len() == first.len()
                && later.iter().zip(first).all(|(a, b)| a.distance(*b) <= 3e-4 * size)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::catalogue;
    use crate::keys::patch;

    /// With one try in each step.
    fn of(scene: &Scene) -> Loop {
        let mut tracker = Tracker::new(scene);
        let step = || {
            tracker.time_for_step = Duration::from_nanos(1);
            find(scene, &mut tracker)
        };
        std::iter::repeat_with(step).flatten().next().unwrap()
    }

    #[test]
    fn the_period_is_that_of_the_whole_motion() {
        for (name, key, value, seconds) in [
            ("bounce", "title", "", 1.7),
            ("revolution", "title", "", TAU),
            ("revolution", "formula.f", "2 + sin(x + 1.3t)", TAU / 1.3),
            ("sphere", "transform.rotation", "0; 45t; 0", 8.0),
            ("bounce", "transform.spin", "180", 34.0),
        ] {
            let found = of(&catalogue::entry(name)
                .unwrap()
                .document
                .scene
                .with(&patch(key, value))
                .unwrap());
            assert!(
                (found.seconds - seconds).abs() < 1e-3 && found.warning.is_none(),
                "{name} {value}: {}",
                found.seconds
            );
        }
    }

    #[test]
    fn ends_that_do_not_meet_get_a_warning() {
        for (key, value) in [("time.loop", "1"), ("transform.position", "t; 0; 0")] {
            let scene = catalogue::entry("bounce")
                .unwrap()
                .document
                .scene
                .with(&patch(key, value))
                .unwrap();
            assert!(of(&scene).warning.unwrap().contains("do not meet"));
        }
    }
}
