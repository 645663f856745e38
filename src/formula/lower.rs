//! A syntax tree to graph nodes: its value, and whether it has one.

use std::f64::consts::{E, TAU};

use super::ops::Binary::*;
use super::ops::Unary::{self, *};
use super::syntax::{Comparison, Expression, Infix};
use super::{Graph, Id, Node};

/// Whole exponents up to this are multiplied out.
const LARGEST_UNROLLED_POWER: f64 = 64.0;

/// A few units in the last place of an `f32`.
const F32_ROUNDING: f64 = 4e-7;

/// A GPU need not give NaN, so having a value is a node too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub id: Id,
    pub defined: Id,
}

impl Graph {
    pub fn input_value(&mut self, index: usize) -> Value {
        Value { id: self.input(index), defined: self.constant(1.0) }
    }

    /// A node that is NaN where a value has none. With `keeps_poles`, an infinity stays as it is.
    pub fn or_nan(&mut self, Value { id, mut defined }: Value, keeps_poles: bool) -> Id {
        if keeps_poles {
            let size = self.unary(Abs, id);
            let is_infinite = self.with(Equal, size, f64::INFINITY);
            defined = self.binary(Or, defined, is_infinite);
        }
        let nan = self.constant(f64::NAN);
        self.select(defined, id, nan)
    }

    /// `values` are those of the expressions before it.
    pub(super) fn lower_expression(&mut self, expression: &Expression, values: &[Value]) -> Value {
        let mut builder = Builder { defined: self.constant(1.0), graph: self };
        let id = builder.expression(expression, values);
        Value { id, defined: builder.defined }
    }
}

/// Adds one expression's nodes, and gathers the conditions under which they mean something.
pub struct Builder<'a> {
    pub graph: &'a mut Graph,
    defined: Id,
}

impl Builder<'_> {
    fn expression(&mut self, expression: &Expression, values: &[Value]) -> Id {
        match expression {
            Expression::Number(number) => self.graph.constant(*number),
            Expression::Constant(constant) => self.graph.constant(constant.value),
            Expression::Index(start) => values[*start].id,
            Expression::Name(_)
            | Expression::Apply(..)
            | Expression::Substitute(..)
            | Expression::SumStart { .. }
            | Expression::Sum { .. } => unreachable!("`Definitions` expands names, calls and sums"),
            Expression::Negate(a) => {
                let a = self.take(values[*a]);
                self.graph.negate(a)
            }
            Expression::Infix(infix, a, b) => self.infix(*infix, values[*a], values[*b]),
            Expression::Compare(first, rest) => {
                let mut left = self.take(values[*first]);
                let mut all = self.graph.constant(1.0);
                for &(comparison, right) in rest {
                    let right = self.take(values[right]);
                    let holds = self.compare(comparison, left, right);
                    (all, left) = (self.graph.and(all, holds), right);
                }
                all
            }
            Expression::Call(function, arguments) => match function.build {
                Some(build) => {
                    let ids: Vec<Id> = arguments.iter().map(|&a| self.take(values[a])).collect();
                    build(self, &ids)
                }
                None if arguments.len() == 2 => {
                    let condition = self.truth(values[arguments[0]]);
                    self.require(condition);
                    self.take(values[arguments[1]])
                }
                None => {
                    let condition = self.truth(values[arguments[0]]);
                    let (then, otherwise) = (values[arguments[1]], values[arguments[2]]);
                    self.require_if(condition, true, then.defined);
                    self.require_if(condition, false, otherwise.defined);
                    self.graph.select(condition, then.id, otherwise.id)
                }
            },
        }
    }

    fn infix(&mut self, infix: Infix, left: Value, right: Value) -> Id {
        let arithmetic: fn(&mut Self, Id, Id) -> Id = match infix {
            Infix::Add => |builder, a, b| builder.graph.add(a, b),
            Infix::Subtract => |builder, a, b| builder.graph.subtract(a, b),
            Infix::Multiply => |builder, a, b| builder.graph.multiply(a, b),
            Infix::Divide => Self::divide,
            Infix::Power => Self::power,
            Infix::And | Infix::Or => {
                let a = self.truth(left);
                self.require_if(a, infix == Infix::And, right.defined);
                let b = self.as_truth(right.id);
                // On numbers they give one of the two, as in JavaScript and Python.
                return match infix {
                    Infix::And if b == right.id => self.graph.binary(And, a, b),
                    Infix::And => self.graph.select(a, right.id, left.id),
                    _ if [a, b] == [left.id, right.id] => self.graph.binary(Or, a, b),
                    _ => self.graph.select(a, left.id, right.id),
                };
            }
        };
        let (a, b) = (self.take(left), self.take(right));
        arithmetic(self, a, b)
    }

    fn compare(&mut self, comparison: Comparison, a: Id, b: Id) -> Id {
        match comparison {
            Comparison::Less => self.graph.binary(Less, a, b),
            Comparison::AtMost => self.graph.binary(AtMost, a, b),
            Comparison::Greater => self.graph.binary(Less, b, a),
            Comparison::AtLeast => self.graph.binary(AtMost, b, a),
            Comparison::Equal => self.graph.binary(Equal, a, b),
            Comparison::Unequal => self.graph.binary(Unequal, a, b),
        }
    }

    fn take(&mut self, value: Value) -> Id {
        self.require(value.defined);
        value.id
    }

    fn truth(&mut self, value: Value) -> Id {
        let id = self.take(value);
        self.as_truth(id)
    }

    fn as_truth(&mut self, id: Id) -> Id {
        if self.graph.node(id).gives_truth() { id } else { self.graph.with(Unequal, id, 0.0) }
    }

    fn require(&mut self, condition: Id) {
        self.defined = self.graph.and(self.defined, condition);
    }

    /// Requires `condition` only where `choice` is `taken`.
    fn require_if(&mut self, choice: Id, taken: bool, condition: Id) {
        let untaken = if taken { self.graph.unary(Not, choice) } else { choice };
        let either = self.graph.binary(Or, untaken, condition);
        self.require(either);
    }

    fn require_that(&mut self, a: Id, comparison: Comparison, number: f64) {
        let number = self.graph.constant(number);
        let holds = self.compare(comparison, a, number);
        self.require(holds);
    }

    pub fn unary(&mut self, op: Unary, mut a: Id) -> Id {
        if op.is_periodic() {
            let turn = self.graph.constant(TAU);
            a = self.graph.with_reduced_phase(a, turn);
        }
        match op {
            Sqrt => {
                let least = self.rounding_below_zero(a);
                let holds = self.graph.binary(AtMost, least, a);
                self.require(holds);
            }
            Log => self.require_that(a, Comparison::Greater, 0.0),
            Asin | Acos => {
                self.require_that(a, Comparison::AtLeast, -1.0);
                self.require_that(a, Comparison::AtMost, 1.0);
            }
            Tan => {
                let cosine = self.graph.unary(Cos, a);
                self.require_that(cosine, Comparison::Unequal, 0.0);
            }
            _ => {}
        }
        self.graph.unary(op, a)
    }

    /// How far below 0 a shader may put a sum such as `1 - x² - y²` that is truly 0. The CPU allows
    /// the same, so that both keep the vertices that lie exactly on a hole's rim.
    fn rounding_below_zero(&mut self, mut sum: Id) -> Id {
        let varies = |id| self.graph.uses(id).varies();
        while varies(sum)
            && let Node::Binary(Add | Subtract, a, b) = self.graph.node(sum)
        {
            if let Some(fixed) = [a, b].into_iter().find(|&id| !varies(id)) {
                let size = self.graph.unary(Abs, fixed);
                return self.graph.number_with(-F32_ROUNDING, Multiply, size);
            }
            sum = a;
        }
        self.graph.constant(0.0)
    }

    pub fn divide(&mut self, a: Id, b: Id) -> Id {
        self.require_that(b, Comparison::Unequal, 0.0);
        self.graph.divide(a, b)
    }

    pub fn reciprocal(&mut self, a: Id) -> Id {
        let one = self.graph.constant(1.0);
        self.divide(one, a)
    }

    pub fn modulo(&mut self, a: Id, b: Id) -> Id {
        self.require_that(b, Comparison::Unequal, 0.0);
        let a = self.graph.with_reduced_phase(a, b);
        self.graph.binary(Mod, a, b)
    }

    pub fn power(&mut self, base: Id, exponent: Id) -> Id {
        match (self.graph.as_constant(base), self.graph.as_constant(exponent)) {
            (Some(E), _) => self.unary(Exp, exponent),
            (_, Some(0.5)) => self.unary(Sqrt, base),
            (_, Some(n)) if n.fract() == 0.0 && n.abs() <= LARGEST_UNROLLED_POWER => {
                let product = self.whole_power(base, n.abs() as u32);
                if n < 0.0 { self.reciprocal(product) } else { product }
            }
            (_, Some(n)) if let Some(numerator) = numerator_over_odd(n) => {
                if n < 0.0 {
                    self.require_that(base, Comparison::Unequal, 0.0);
                }
                let graph = &mut *self.graph;
                let is_positive = graph.number_with(0.0, AtMost, base);
                let signed = |graph: &mut Graph, size: Id| {
                    let negated = graph.negate(size);
                    graph.select(is_positive, size, negated)
                };
                let size = signed(graph, base);
                let power = graph.binary(Power, size, exponent);
                if numerator % 2.0 == 0.0 { power } else { signed(graph, power) }
            }
            _ => {
                let graph = &mut *self.graph;
                let floor = graph.unary(Floor, exponent);
                let whole = graph.binary(Equal, floor, exponent);
                let not_negative = graph.number_with(0.0, AtMost, base);
                let real = graph.binary(Or, not_negative, whole);
                let not_zero = graph.with(Unequal, base, 0.0);
                let rising = graph.number_with(0.0, AtMost, exponent);
                let finite = graph.binary(Or, not_zero, rising);
                self.require(real);
                self.require(finite);
                self.graph.binary(Power, base, exponent)
            }
        }
    }

    fn whole_power(&mut self, base: Id, exponent: u32) -> Id {
        let mut product = self.graph.constant(1.0);
        for bit in (0..u32::BITS - exponent.leading_zeros()).rev() {
            product = self.graph.multiply(product, product);
            if exponent >> bit & 1 == 1 {
                product = self.graph.multiply(product, base);
            }
        }
        product
    }
}

/// The `p` of an exponent that is `p/q` with `q` odd, which makes it a root of negative numbers too.
pub(super) fn numerator_over_odd(exponent: f64) -> Option<f64> {
    let mut numerators = (3..=15).step_by(2).map(|below| exponent * f64::from(below));
    let whole = numerators.find(|numerator| (numerator - numerator.round()).abs() < 1e-12);
    whole.map(f64::round).filter(|_| exponent.fract() != 0.0)
}
