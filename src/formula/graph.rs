//! Expressions in an arena that holds each one once, after its operands.

use std::collections::HashMap;

use super::interval::Interval;
use super::node::{Id, Node};
use super::noise::{Noise, Order};
use super::ops::{Binary, Unary};

/// What the inputs that a node depends on stand for. A caller declares it for each input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// One bit for each axis along which the formula is sampled.
    axes: u8,
    pub time: bool,
}

impl Uses {
    pub const TIME: Self = Self { axes: 0, time: true };

    pub const fn axis(axis: usize) -> Self {
        Self { axes: 1 << axis, time: false }
    }

    pub fn has_axis(self, axis: usize) -> bool {
        self.axes & Self::axis(axis).axes != 0
    }

    /// Whether it differs from one sample to the next.
    pub fn varies(self) -> bool {
        self.axes != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self { axes: self.axes | other.axes, time: self.time || other.time }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    roles: Vec<Uses>,
    nodes: Vec<Node>,
    uses: Vec<Uses>,
    /// They let conditions such as `2 + cos v ≠ 0` be dropped.
    bounds: Vec<Interval>,
    ids: HashMap<Node, Id>,
}

impl Graph {
    /// `roles` are those of the first inputs. Any others are parameters.
    pub fn new(roles: &[Uses]) -> Self {
        Self { roles: roles.to_vec(), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: Id) -> Node {
        self.nodes[id]
    }

    pub fn uses(&self, id: Id) -> Uses {
        self.uses[id]
    }

    /// Even on a GPU, whose rounding can take a difference such as `1 - sin u` below 0.
    pub fn is_never_negative(&self, id: Id) -> bool {
        let is_difference = matches!(self.nodes[id], Node::Binary(Binary::Subtract, ..));
        self.bounds[id].low > 0.0 || (self.bounds[id].low == 0.0 && !is_difference)
    }

    /// The input that a node is, or is the negative of.
    pub fn signed_input(&self, id: Id) -> Option<usize> {
        match self.nodes[id] {
            Node::Input(index) => Some(index),
            Node::Unary(Unary::Negate, inner) => self.signed_input(inner),
            _ => None,
        }
    }

    /// Where a node is one of the two, and the graph has the other of the same angle.
    pub(super) fn sine_and_cosine(&self, id: Id) -> Option<[Id; 2]> {
        let Node::Unary(Unary::Sin | Unary::Cos, angle) = self.nodes[id] else { return None };
        let find = |op| self.ids.get(&Node::Unary(op, angle)).copied();
        Some([find(Unary::Sin)?, find(Unary::Cos)?])
    }

    pub fn as_constant(&self, id: Id) -> Option<f64> {
        match self.nodes[id] {
            Node::Constant(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    pub fn constant(&mut self, value: f64) -> Id {
        self.insert(Node::Constant((value + 0.0).to_bits()))
    }

    pub fn input(&mut self, index: usize) -> Id {
        self.insert(Node::Input(index))
    }

    /// An input whose role was not given at the start.
    pub fn input_with(&mut self, index: usize, role: Uses) -> Id {
        self.roles.resize(self.roles.len().max(index + 1), Uses::default());
        self.roles[index] = role;
        self.input(index)
    }

    pub fn unary(&mut self, op: Unary, a: Id) -> Id {
        match (op, self.nodes[a]) {
            (_, Node::Constant(bits)) => self.constant(op.apply(f64::from_bits(bits))),
            (Unary::Negate, Node::Unary(Unary::Negate, inner)) => inner,
            _ => self.insert(Node::Unary(op, a)),
        }
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: Id) -> Id {
        use Binary::*;
        let negated = |id: Id| match self.nodes[id] {
            Node::Unary(Unary::Negate, inner) => Some(inner),
            _ => None,
        };
        match (op, negated(a), negated(b)) {
            (Add, _, Some(b)) => return self.subtract(a, b),
            (Subtract, _, Some(b)) => return self.add(a, b),
            (Multiply, Some(a), Some(b)) => return self.multiply(a, b),
            _ => {}
        }
        let always_holds = || Interval::of(Node::Binary(op, a, b), |id| self.bounds[id]).low == 1.0;
        match (op, self.as_constant(a), self.as_constant(b)) {
            (_, Some(a), Some(b)) => self.constant(op.apply(a, b)),
            (Add | Subtract, _, Some(0.0)) | (Multiply | Divide | Chain, _, Some(1.0)) => a,
            (Add, Some(0.0), _) | (Multiply, Some(1.0), _) => b,
            (Multiply | Divide | Chain | And, Some(0.0), _) => a,
            (Multiply | And, _, Some(0.0)) => b,
            (Subtract, Some(0.0), _) | (Multiply, Some(-1.0), _) => self.negate(b),
            (Multiply, _, Some(-1.0)) => self.negate(a),
            (Chain, Some(_), _) => self.multiply(a, b),
            // `And` and `Or` are only given truths.
            (And, Some(_), _) | (Or, Some(0.0), _) => b,
            (And, _, Some(_)) | (Or, _, Some(0.0)) | (Or, Some(_), _) => a,
            (Or, _, Some(_)) => b,
            (And | Or, ..) if a == b => a,
            (Less | AtMost | Unequal, ..) if always_holds() => self.constant(1.0),
            _ => self.insert(Node::Binary(op, a, b)),
        }
    }

    pub fn select(&mut self, condition: Id, then: Id, otherwise: Id) -> Id {
        match self.as_constant(condition) {
            Some(0.0) => otherwise,
            Some(_) => then,
            None if then == otherwise => then,
            None => self.insert(Node::Select(condition, then, otherwise)),
        }
    }

    pub(super) fn noise(&mut self, order: Order, point: [Id; 3]) -> Id {
        match point.map(|id| self.as_constant(id)) {
            [Some(x), Some(y), Some(z)] => self.constant(Noise::new(order).at([x, y, z])),
            _ => self.insert(Node::Noise(order, point)),
        }
    }

    pub fn negate(&mut self, a: Id) -> Id {
        self.unary(Unary::Negate, a)
    }

    pub fn add(&mut self, a: Id, b: Id) -> Id {
        self.binary(Binary::Add, a, b)
    }

    pub fn subtract(&mut self, a: Id, b: Id) -> Id {
        self.binary(Binary::Subtract, a, b)
    }

    pub fn multiply(&mut self, a: Id, b: Id) -> Id {
        self.binary(Binary::Multiply, a, b)
    }

    pub fn divide(&mut self, a: Id, b: Id) -> Id {
        self.binary(Binary::Divide, a, b)
    }

    pub fn and(&mut self, a: Id, b: Id) -> Id {
        self.binary(Binary::And, a, b)
    }

    /// `a op number`.
    pub fn with(&mut self, op: Binary, a: Id, number: f64) -> Id {
        let number = self.constant(number);
        self.binary(op, a, number)
    }

    /// `number op b`.
    pub fn number_with(&mut self, number: f64, op: Binary, b: Id) -> Id {
        let number = self.constant(number);
        self.binary(op, number, b)
    }

    pub fn cross(&mut self, a: [Id; 3], b: [Id; 3]) -> [Id; 3] {
        [(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
            let (plus, minus) = (self.multiply(a[i], b[j]), self.multiply(a[j], b[i]));
            self.subtract(plus, minus)
        })
    }

    fn insert(&mut self, node: Node) -> Id {
        if let Some(&id) = self.ids.get(&node) {
            return id;
        }
        let uses = match node {
            Node::Input(index) => self.roles.get(index).copied().unwrap_or_default(),
            _ => node.operands().map(|id| self.uses[id]).fold(Uses::default(), Uses::union),
        };
        self.uses.push(uses);
        self.bounds.push(Interval::of(node, |id| self.bounds[id]));
        self.nodes.push(node);
        self.ids.insert(node, self.len() - 1);
        self.len() - 1
    }

    /// The nodes that `outputs` need, operands first. The operands of a `given` node are not needed.
    pub fn needed_until(&self, outputs: &[Id], given: impl Fn(Id) -> bool) -> Vec<Id> {
        let mut needed = vec![false; self.len()];
        outputs.iter().for_each(|&id| needed[id] = true);
        for id in (0..self.len()).rev() {
            if needed[id] && !given(id) {
                self.nodes[id].operands().for_each(|id| needed[id] = true);
            }
        }
        (0..self.len()).filter(|&id| needed[id]).collect()
    }

    pub fn needed(&self, outputs: &[Id]) -> Vec<Id> {
        self.needed_until(outputs, |_| false)
    }

    /// About how many plain operations some nodes are worth.
    pub fn cost(&self, ids: &[Id]) -> usize {
        ids.iter().map(|&id| if matches!(self.nodes[id], Node::Noise(..)) { 20 } else { 1 }).sum()
    }

    /// Values by [`Id`], for the nodes in `order`; the others are left 0.
    pub fn evaluate(&self, order: &[Id], input: impl Fn(usize) -> f64) -> Vec<f64> {
        self.evaluate_with(order, input, |_, value| value)
    }

    /// The same, where `kept` says what is kept of each node's value.
    pub fn evaluate_with(
        &self,
        order: &[Id],
        input: impl Fn(usize) -> f64,
        kept: impl Fn(Id, f64) -> f64,
    ) -> Vec<f64> {
        let mut values = vec![0.0; self.len()];
        for &id in order {
            let value = match self.nodes[id] {
                Node::Constant(bits) => f64::from_bits(bits),
                Node::Input(index) => input(index),
                Node::Unary(op, a) => op.apply(values[a]),
                Node::Binary(op, a, b) => op.apply(values[a], values[b]),
                Node::Select(condition, a, b) => {
                    values[if values[condition] != 0.0 { a } else { b }]
                }
                Node::Noise(order, point) => Noise::new(order).at(point.map(|id| values[id])),
            };
            values[id] = kept(id, value);
        }
        values
    }
}
