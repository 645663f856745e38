//! The frame that turns as little as it can along a curve.
//!
//! No formula gives it, so it is carried from the start of the curve by double reflection (Wang,
//! Jüttler, Zheng and Liu, 2008). The steps are not the grid's, so a coarse tube has the same frame.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{DQuat, DVec2, DVec3};

use crate::formula::{Graph, Id, Lanes, Tape, Uses};
use crate::shape::parametric::{MOST_POINTS, Moment, Probe, ROW};

const STEPS: usize = MOST_POINTS as usize;
const INPUT_COUNT: usize = 9;

/// Ends within this share of the curve's length are meant to meet, as with a rounded π.
const GAP: f64 = 1e-4;
/// Between two unit tangents that are meant to be one.
const KINK: f64 = 1e-2;

/// The inputs through which a graph is given the frame. They vary with the row.
pub(super) struct FrameInputs {
    pub normal: [Id; 3],
    /// For where the curve has no tangent of its own.
    pub tangent: [Id; 3],
    /// True at the ends of a curve that closes at an angle.
    pub is_corner: Id,
    pub twist_at_zero: Id,
    pub twist_rate: Id,
}

impl FrameInputs {
    pub fn new(graph: &mut Graph, first: usize) -> Self {
        let [a, b, c, d, e, f, is_corner, twist_at_zero, twist_rate]: [Id; INPUT_COUNT] =
            std::array::from_fn(|part| graph.input_with(first + part, Uses::axis(ROW)));
        Self { normal: [a, b, c], tangent: [d, e, f], is_corner, twist_at_zero, twist_rate }
    }
}

/// A tube's centre line, and the frames that it had when it was last asked.
#[derive(Debug)]
pub struct Curve {
    /// Gives the position, the velocity, and whether they are defined.
    tape: Tape,
    pub first_input: usize,
    /// The radius is the same all around each ring.
    pub is_round: bool,
    latest: Mutex<Option<(Moment, Arc<Frames>)>>,
}

impl Curve {
    pub(super) fn new(
        graph: &Graph,
        vectors: [[Id; 3]; 2],
        defined: Id,
        first_input: usize,
    ) -> Self {
        let tape = Tape::of_varying(graph, &[vectors.as_flattened(), &[defined]].concat());
        Self { tape, first_input, is_round: true, latest: Mutex::default() }
    }

    pub fn known_frames(&self, at: &Moment) -> Option<Arc<Frames>> {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.as_ref().filter(|(moment, _)| moment == at).map(|(_, frames)| frames.clone())
    }

    /// `probe` is its surface at this moment.
    pub fn frames(&self, probe: &Probe, at: &Moment) -> Arc<Frames> {
        self.known_frames(at).unwrap_or_else(|| {
            let place = |step| probe.place(DVec2::new(step as f64 / STEPS as f64, 0.0));
            let places: Vec<_> = (0..=STEPS).map(place).collect();
            let read = |_, outputs: &[Lanes], lane: usize| {
                let [position, velocity] = [0, 3]
                    .map(|first| DVec3::from([0, 1, 2].map(|axis| outputs[first + axis].0[lane])));
                (outputs[6].0[lane] != 0.0 && position.is_finite()).then_some([position, velocity])
            };
            let samples = probe.run(&self.tape, &places, read);
            let frames =
                Arc::new(Frames::along(&samples, probe.ranges[ROW].clone(), self.first_input));
            let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
            latest.insert((at.clone(), frames)).1.clone()
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    position: DVec3,
    tangent: DVec3,
    normal: DVec3,
}

impl Frame {
    /// It changes smoothly with the tangent, so that a moving curve's texture does not jump.
    fn first(position: DVec3, tangent: DVec3) -> Self {
        Self { position, tangent, normal: DQuat::from_rotation_arc(DVec3::Y, tangent) * DVec3::Z }
    }

    /// One mirror takes it to the new position, and a second lays its tangent on the new one.
    fn carried_to(self, position: DVec3, tangent: DVec3) -> Self {
        let chord = (position - self.position).normalize_or(self.tangent);
        let mirror = (tangent - self.tangent.reflect(chord)).normalize_or_zero();
        let normal = self.normal.reflect(chord).reflect(mirror).reject_from_normalized(tangent);
        let normal = normal.try_normalize().unwrap_or_else(|| tangent.any_orthonormal_vector());
        Self { position, tangent, normal }
    }
}

#[derive(Debug)]
pub struct Frames {
    /// At equal steps. There is none where the curve has no value.
    steps: Vec<Option<Frame>>,
    range: Range<f64>,
    /// The curve closes at an angle.
    pub has_corner: bool,
    /// The turn that is left over around a closed curve, in radians.
    leftover: f64,
    first_input: usize,
}

impl Frames {
    /// How many inputs of a graph it fills.
    pub const INPUTS: usize = INPUT_COUNT;

    /// `samples` are positions and velocities.
    fn along(samples: &[Option<[DVec3; 2]>], range: Range<f64>, first_input: usize) -> Self {
        let position = |step: usize| Some(samples.get(step).copied()??[0]);
        let tangent = |step: usize| {
            let [here, velocity] = samples[step]?;
            let ahead = || (position(step + 1)? - here).try_normalize();
            let behind = || (here - position(step.checked_sub(1)?)?).try_normalize();
            velocity.try_normalize().or_else(ahead).or_else(behind)
        };
        let chords =
            (0..STEPS).filter_map(|step| Some(position(step)?.distance(position(step + 1)?)));
        let reach = GAP * chords.sum::<f64>();
        let meets = position(0).zip(position(STEPS)).is_some_and(|(a, b)| a.distance(b) <= reach);
        // A curve that comes back the way it left has a cusp, which no ring can close.
        let ends =
            tangent(0).zip(tangent(STEPS)).filter(|&(a, b)| meets && (a + b).length() > KINK);
        let corner = ends.filter(|(a, b)| a.distance(*b) > KINK).map(|(a, b)| (a + b).normalize());

        let mut last: Option<Frame> = None;
        let frame = |step: usize| {
            let (position, mitre) =
                (position(step)?, corner.filter(|_| step.is_multiple_of(STEPS)));
            let tangent = mitre.or_else(|| tangent(step)).or(last.map(|it| it.tangent));
            let tangent = tangent.unwrap_or(DVec3::Y);
            last = Some(match last {
                Some(last) => last.carried_to(position, tangent),
                None => Frame::first(position, tangent),
            });
            last
        };
        let steps: Vec<_> = (0..=STEPS).map(frame).collect();
        let leftover = ends.and(steps[0].zip(steps[STEPS])).map_or(0.0, |(start, end)| {
            start.normal.cross(end.normal).dot(start.tangent).atan2(start.normal.dot(end.normal))
        });
        Self { steps, range, has_corner: corner.is_some(), leftover, first_input }
    }

    /// The value of one of the [`FrameInputs`] where the row variable is `at`.
    pub fn input(&self, input: usize, at: f64) -> f64 {
        let Range { start, end } = self.range;
        let place = ((at - start) / (end - start)).clamp(0.0, 1.0) * STEPS as f64;
        let step = (place as usize).min(STEPS - 1);
        let (before, after) = (self.steps[step], self.steps[step + 1]);
        let (Some(before), Some(after)) = (before.or(after), after.or(before)) else {
            return f64::NAN;
        };
        let (share, rate) = (place - step as f64, self.leftover / (end - start));
        match input - self.first_input {
            axis @ ..3 => before.normal.lerp(after.normal, share)[axis],
            axis @ 3..6 => if share < 0.5 { before } else { after }.tangent[axis - 3],
            6 => f64::from(u8::from(self.has_corner && (at == start || at == end))),
            7 => -rate * start,
            _ => rate,
        }
    }
}
