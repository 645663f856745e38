//! Part of a graph as a list of steps, each of which works on many points at once.

use std::ops::Range;

use multiversion::multiversion;

use super::math::LARGEST_ANGLE;
use super::noise::{Noise, Order};
use super::ops::{Binary, Unary};
use super::{Graph, Id, Node};

/// Enough to hide the cost of choosing a step, and few enough that registers stay in the cache.
pub const LANES: usize = 256;

/// One node's values at up to [`LANES`] points.
#[derive(Clone)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Default for Lanes {
    fn default() -> Self {
        Self([0.0; LANES])
    }
}

/// How a tape comes by a node's values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is given one for all points.
    Scalar,
    /// It is given one for each point.
    Stream,
    Computed,
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Scalar(usize),
    Stream(usize),
    Register(usize),
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Copy(Operand),
    Unary(Unary, Operand),
    /// The sine, and the register for the cosine. The two share nearly all of their work.
    SineAndCosine(Operand, usize),
    Binary(Binary, Operand, Operand),
    Select(Operand, Operand, Operand),
    Noise(Order, [Operand; 3]),
}

/// After a run, the first registers hold the outputs, in order.
#[derive(Debug, Default)]
pub struct Tape {
    /// The nodes whose values it must be given.
    pub scalars: Vec<Id>,
    pub streams: Vec<Id>,
    /// Each with the register that it fills, which is none of its operands.
    steps: Vec<(Step, usize)>,
    register_count: usize,
    output_count: usize,
}

impl Tape {
    pub fn new(graph: &Graph, outputs: &[Id], role: impl Fn(Id) -> Role) -> Self {
        let order = graph.needed_until(outputs, |id| role(id) != Role::Computed);
        let mut last_use = vec![0; graph.len()];
        for &id in order.iter().filter(|&&id| role(id) == Role::Computed) {
            graph.node(id).operands().for_each(|operand| last_use[operand] = id);
        }
        let mut output_register = vec![None; graph.len()];
        for (register, &id) in outputs.iter().enumerate() {
            output_register[id] = Some(register);
        }
        let output_count = outputs.len();
        let mut tape = Self { register_count: output_count, output_count, ..Self::default() };
        let mut places = vec![Operand::Scalar(0); graph.len()];
        let mut free = Vec::new();
        for &id in &order {
            let step = match (role(id), graph.node(id)) {
                (Role::Computed, Node::Unary(op, a)) => Step::Unary(op, places[a]),
                (Role::Computed, Node::Binary(op, a, b)) => Step::Binary(op, places[a], places[b]),
                (Role::Computed, Node::Select(a, b, c)) => {
                    Step::Select(places[a], places[b], places[c])
                }
                (Role::Computed, Node::Noise(order, point)) => {
                    Step::Noise(order, point.map(|id| places[id]))
                }
                (Role::Scalar, _) => {
                    places[id] = Operand::Scalar(tape.scalars.len());
                    tape.scalars.push(id);
                    continue;
                }
                _ => {
                    places[id] = Operand::Stream(tape.streams.len());
                    tape.streams.push(id);
                    continue;
                }
            };
            let mut register_for = |id: Id| {
                let register =
                    output_register[id].or_else(|| free.pop()).unwrap_or(tape.register_count);
                tape.register_count = tape.register_count.max(register + 1);
                places[id] = Operand::Register(register);
                register
            };
            let is_computed =
                |id: &Id| order.binary_search(id).is_ok() && role(*id) == Role::Computed;
            match (step, graph.sine_and_cosine(id).filter(|both| both.iter().all(is_computed))) {
                (Step::Unary(_, angle), Some([sine, cosine])) if id == sine.min(cosine) => {
                    let step = Step::SineAndCosine(angle, register_for(cosine));
                    tape.steps.push((step, register_for(sine)));
                }
                (_, Some(_)) => {}
                (step, None) => tape.steps.push((step, register_for(id))),
            }
            for operand in graph.node(id).operands() {
                if let Operand::Register(spent) = places[operand]
                    && last_use[operand] == id
                    && spent >= outputs.len()
                {
                    free.push(spent);
                    last_use[operand] = 0;
                }
            }
        }
        for (register, &id) in outputs.iter().enumerate() {
            if !matches!(places[id], Operand::Register(filled) if filled == register) {
                tape.steps.push((Step::Copy(places[id]), register));
            }
        }
        tape
    }

    /// Computes the nodes that vary, and is given the others.
    pub fn of_varying(graph: &Graph, outputs: &[Id]) -> Self {
        let role = |id| if graph.uses(id).varies() { Role::Computed } else { Role::Scalar };
        Self::new(graph, outputs, role)
    }

    pub fn register_count(&self) -> usize {
        self.register_count
    }

    pub fn output_count(&self) -> usize {
        self.output_count
    }

    pub fn registers(&self) -> Vec<Lanes> {
        vec![Lanes::default(); self.register_count]
    }

    /// Evaluates the first `count` lanes.
    pub fn run(&self, scalars: &[f64], streams: &[Lanes], count: usize, registers: &mut [Lanes]) {
        self.run_within(scalars, streams, 0..count.min(LANES), registers);
    }

    /// Evaluates these lanes of the streams, into the first lanes of the registers.
    pub fn run_within(
        &self,
        scalars: &[f64],
        streams: &[Lanes],
        lanes: Range<usize>,
        registers: &mut [Lanes],
    ) {
        if !self.steps.is_empty() {
            run_steps(&self.steps, scalars, streams, lanes, registers);
        }
    }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    One(f64),
    Many(&'a [f64]),
}

/// Repeats `body` with `op` a constant, so that each operation gets loops of its own.
macro_rules! specialize {
    ($op:ident: $kind:ident [$($variant:ident)*] $body:block) => {
        match $op {
            $($kind::$variant => {
                let $op = $kind::$variant;
                $body
            })*
            #[allow(unreachable_patterns)]
            _ => $body,
        }
    };
}

#[multiversion(targets = "simd")]
fn run_steps(
    steps: &[(Step, usize)],
    scalars: &[f64],
    streams: &[Lanes],
    lanes: Range<usize>,
    registers: &mut [Lanes],
) {
    let count = lanes.len();
    for &(step, target) in steps {
        let (before, rest) = registers.split_at_mut(target);
        let (out, after) = rest.split_at_mut(1);
        let out = &mut out[0].0[..count];
        let source = |operand| match operand {
            Operand::Scalar(index) => Source::One(scalars[index]),
            Operand::Stream(index) => Source::Many(&streams[index].0[lanes.start..][..count]),
            Operand::Register(index) if index < target => Source::Many(&before[index].0[..count]),
            Operand::Register(index) => Source::Many(&after[index - target - 1].0[..count]),
        };
        match step {
            Step::Copy(a) => copy(out, source(a)),
            Step::Unary(op, a) => match source(a) {
                Source::One(a) => out.fill(op.apply(a)),
                Source::Many(a) => unary(op, out, a),
            },
            Step::SineAndCosine(angle, second) => {
                let mut cosines = Lanes::default();
                sine_and_cosine([out, &mut cosines.0[..count]], source(angle));
                registers[second] = cosines;
            }
            Step::Binary(op, a, b) => {
                let (a, b) = (source(a), source(b));
                specialize!(op: Binary [Add Subtract Multiply Divide Chain Power Atan2 Mod Min Max Less AtMost Equal Unequal And Or] {
                    binary(op, out, a, b)
                })
            }
            Step::Select(condition, a, b) => select(out, source(condition), source(a), source(b)),
            Step::Noise(order, point) => noise(order, out, point.map(source)),
        }
    }
}

/// Sets each lane of `out` from the same lane of some slices.
macro_rules! for_lanes {
    ($out:ident, $($input:ident),* => $value:expr) => {{
        $(let $input = &$input[..$out.len()];)*
        for lane in 0..$out.len() {
            $(let $input = $input[lane];)*
            $out[lane] = $value;
        }
    }};
}

#[inline(always)]
fn copy(out: &mut [f64], a: Source) {
    match a {
        Source::One(a) => out.fill(a),
        Source::Many(a) => out.copy_from_slice(a),
    }
}

#[inline(always)]
fn unary(op: Unary, out: &mut [f64], a: &[f64]) {
    if op.is_periodic() && has_far_angle(a) {
        return for_lanes!(out, a => op.apply(a));
    }
    specialize!(op: Unary [Negate Not Sin Cos Tan Atan Sinh Cosh Tanh Exp Log Sqrt Abs Sign Floor Ceil] {
        for_lanes!(out, a => op.apply_near(a))
    })
}

#[inline(always)]
fn has_far_angle(angles: &[f64]) -> bool {
    angles.iter().fold(false, |far, angle| far | (angle.abs() > LARGEST_ANGLE))
}

#[inline(always)]
fn sine_and_cosine([sines, cosines]: [&mut [f64]; 2], angles: Source) {
    let both = sines.iter_mut().zip(cosines);
    match angles {
        Source::Many(angles) if !has_far_angle(angles) => {
            for ((sine, cosine), &angle) in both.zip(angles) {
                (*sine, *cosine) = (Unary::Sin.apply_near(angle), Unary::Cos.apply_near(angle));
            }
        }
        _ => both.enumerate().for_each(|(lane, (sine, cosine))| {
            let angle = match angles {
                Source::One(angle) => angle,
                Source::Many(angles) => angles[lane],
            };
            (*sine, *cosine) = (Unary::Sin.apply(angle), Unary::Cos.apply(angle));
        }),
    }
}

#[inline(always)]
fn binary(op: Binary, out: &mut [f64], a: Source, b: Source) {
    match (a, b) {
        (Source::One(a), Source::One(b)) => out.fill(op.apply(a, b)),
        (Source::One(a), Source::Many(b)) => for_lanes!(out, b => op.apply(a, b)),
        (Source::Many(a), Source::One(b)) => for_lanes!(out, a => op.apply(a, b)),
        (Source::Many(a), Source::Many(b)) => for_lanes!(out, a, b => op.apply(a, b)),
    }
}

#[multiversion(targets = "simd")]
fn noise(order: Order, out: &mut [f64], point: [Source; 3]) {
    let (noise, mut lanes) = (Noise::new(order), [[0.0; LANES]; 3]);
    for (lanes, source) in lanes.iter_mut().zip(point) {
        copy(&mut lanes[..out.len()], source);
    }
    let [x, y, z] = &lanes;
    for_lanes!(out, x, y, z => noise.at([x, y, z]))
}

#[inline(always)]
fn select(out: &mut [f64], condition: Source, a: Source, b: Source) {
    let pick = |test: f64, a: f64, b: f64| if test != 0.0 { a } else { b };
    match (condition, a, b) {
        (Source::One(test), ..) => copy(out, if test != 0.0 { a } else { b }),
        (Source::Many(test), Source::One(a), Source::One(b)) => {
            for_lanes!(out, test => pick(test, a, b))
        }
        (Source::Many(test), Source::One(a), Source::Many(b)) => {
            for_lanes!(out, test, b => pick(test, a, b))
        }
        (Source::Many(test), Source::Many(a), Source::One(b)) => {
            for_lanes!(out, test, a => pick(test, a, b))
        }
        (Source::Many(test), Source::Many(a), Source::Many(b)) => {
            for_lanes!(out, test, a, b => pick(test, a, b))
        }
    }
}
