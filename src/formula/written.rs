//! A node of a graph as text that a person can read, and that reads back as the same formula.

use std::f64::consts::{PI, TAU};

use super::noise::{Order, PERIOD};
use super::ops::{Binary, Unary};
use super::{Graph, Id, Node};

/// A node that is used twice is written twice, so a small graph can be a vast text.
const MOST_OPERATIONS: usize = 120;

/// How tightly a piece of text holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Truth,
    Sum,
    Product,
    Power,
    Atom,
}

/// Its sign is kept apart, so that a product has one at most, and in front.
struct Piece {
    is_negative: bool,
    text: String,
    binding: Binding,
}

impl Piece {
    fn new(text: String, binding: Binding) -> Self {
        Self { is_negative: false, text, binding }
    }

    /// Without its sign, and in brackets unless it holds together this tightly.
    fn magnitude(&self, least: Binding) -> String {
        if self.binding < least { format!("({})", self.text) } else { self.text.clone() }
    }

    fn signed(&self, least: Binding) -> String {
        if !self.is_negative {
            return self.magnitude(least);
        }
        Self::new(format!("−{}", self.magnitude(Binding::Product)), Binding::Sum).magnitude(least)
    }
}

struct Writer<'a> {
    graph: &'a Graph,
    names: &'a [&'a str],
    labels: &'a [(Id, String)],
    operations_left: usize,
}

impl Graph {
    /// `names` are those of the inputs. `None` if it would be too long to read.
    pub fn written(&self, id: Id, names: &[&str]) -> Option<String> {
        self.written_with(id, names, &[])
    }

    /// The same, with names for some nodes.
    pub fn written_with(&self, id: Id, names: &[&str], labels: &[(Id, String)]) -> Option<String> {
        let mut writer = Writer { graph: self, names, labels, operations_left: MOST_OPERATIONS };
        Some(writer.piece(id)?.signed(Binding::Truth))
    }
}

impl Writer<'_> {
    fn piece(&mut self, id: Id) -> Option<Piece> {
        self.operations_left = self.operations_left.checked_sub(1)?;
        if let Some((_, name)) = self.labels.iter().find(|label| label.0 == id) {
            return Some(Piece::new(name.clone(), Binding::Atom));
        }
        Some(match self.graph.node(id) {
            Node::Constant(bits) => number(f64::from_bits(bits)),
            Node::Input(input) => Piece::new((*self.names.get(input)?).to_owned(), Binding::Atom),
            Node::Unary(Unary::Negate, a) => {
                let a = self.piece(a)?;
                Piece { is_negative: !a.is_negative, ..a }
            }
            Node::Unary(Unary::Not, a) => {
                Piece::new(format!("not {}", self.piece(a)?.signed(Binding::Atom)), Binding::Truth)
            }
            Node::Unary(op, a) if op.is_periodic() => {
                let angle = self.unreduced(a, TAU)?.signed(Binding::Truth);
                Piece::new(format!("{}({angle})", <&str>::from(op)), Binding::Atom)
            }
            Node::Unary(Unary::Log, a) => self.call("ln", &[a])?,
            Node::Unary(Unary::Tanh, a) => self.call("tanh", &[a])?,
            Node::Unary(op, a) => self.call(op.into(), &[a])?,
            Node::Binary(op, a, b) => self.binary(op, a, b)?,
            Node::Select(condition, a, b) => self.call("if", &[condition, a, b])?,
            Node::Noise(order, point) => self.noise(order, point)?,
        })
    }

    /// The graph takes whole periods out of a phase, which a reader does not need to see.
    fn unreduced(&mut self, id: Id, period: f64) -> Option<Piece> {
        let graph = self.graph;
        let whole = |phase| match graph.node(phase) {
            Node::Binary(Binary::Mod, whole, by) if graph.as_constant(by) == Some(period) => {
                Some(whole)
            }
            _ => None,
        };
        if let Node::Binary(Binary::Add, rest, phase) = graph.node(id)
            && let Some(whole) = whole(phase)
        {
            return self.sum(Binary::Add, rest, whole);
        }
        self.piece(whole(id).unwrap_or(id))
    }

    /// A derivative by the first argument is `∂₁noise`, which is the one thing that cannot be typed.
    fn noise(&mut self, order: Order, point: [Id; 3]) -> Option<Piece> {
        let partials = ["∂₁", "∂₂", "∂₃"].iter().zip(order);
        let partials: String = partials.map(|(sign, times)| sign.repeat(times.into())).collect();
        let [x, y, z] =
            point.map(|id| Some(self.unreduced(id, PERIOD.into())?.signed(Binding::Truth)));
        Some(Piece::new(format!("{partials}noise({}, {}, {})", x?, y?, z?), Binding::Atom))
    }

    fn call(&mut self, name: &str, arguments: &[Id]) -> Option<Piece> {
        let argument = |&id: &Id| Some(self.piece(id)?.signed(Binding::Truth));
        let arguments = arguments.iter().map(argument).collect::<Option<Vec<_>>>()?;
        Some(Piece::new(format!("{name}({})", arguments.join(", ")), Binding::Atom))
    }

    fn binary(&mut self, op: Binary, a: Id, b: Id) -> Option<Piece> {
        let relation = match op {
            Binary::Add | Binary::Subtract => return self.sum(op, a, b),
            Binary::Multiply | Binary::Chain => return self.product(a, b),
            Binary::Divide => {
                let (a, b) = (self.piece(a)?, self.piece(b)?);
                let text =
                    format!("{}/{}", a.magnitude(Binding::Product), b.magnitude(Binding::Power));
                let is_negative = a.is_negative != b.is_negative;
                return Some(Piece { is_negative, text, binding: Binding::Product });
            }
            Binary::Power => {
                let [a, b] = [self.piece(a)?, self.piece(b)?].map(|it| it.signed(Binding::Atom));
                return Some(Piece::new(format!("{a}^{b}"), Binding::Power));
            }
            Binary::Atan2 => return self.call("atan2", &[a, b]),
            Binary::Mod => return self.call("mod", &[a, b]),
            Binary::Min => return self.call("min", &[a, b]),
            Binary::Max => return self.call("max", &[a, b]),
            Binary::Less => "<",
            Binary::AtMost => "≤",
            Binary::Equal => "==",
            Binary::Unequal => "!=",
            Binary::And => "and",
            Binary::Or => "or",
        };
        let [a, b] = [self.piece(a)?, self.piece(b)?].map(|it| it.signed(Binding::Sum));
        Some(Piece::new(format!("{a} {relation} {b}"), Binding::Truth))
    }

    fn sum(&mut self, op: Binary, a: Id, b: Id) -> Option<Piece> {
        let (a, b) = (self.piece(a)?.signed(Binding::Sum), self.piece(b)?);
        let is_taken_away = (op == Binary::Subtract) != b.is_negative;
        let text = if is_taken_away || b.text.starts_with('−') {
            let sign = if is_taken_away { '−' } else { '+' };
            format!("{a} {sign} {}", b.magnitude(Binding::Product))
        } else {
            format!("{a} + {}", b.magnitude(Binding::Sum))
        };
        Some(Piece::new(text, Binding::Sum))
    }

    fn product(&mut self, a: Id, b: Id) -> Option<Piece> {
        if a == b {
            let text = format!("{}²", self.piece(a)?.magnitude(Binding::Atom));
            return Some(Piece::new(text, Binding::Power));
        }
        // The factor that is the same all over the surface comes first, as in `r·cos(θ)`.
        let rank = |id| (self.graph.uses(id).varies(), self.graph.as_constant(id).is_none());
        let (a, b) = if rank(b) < rank(a) { (b, a) } else { (a, b) };
        let (a, b) = (self.piece(a)?, self.piece(b)?);
        // `1/u·v` could be read in two ways.
        let least = if a.text.contains('/') { Binding::Power } else { Binding::Product };
        let text = format!("{}·{}", a.magnitude(least), b.magnitude(Binding::Product));
        Some(Piece { is_negative: a.is_negative != b.is_negative, text, binding: Binding::Product })
    }
}

/// To six digits, or as a whole multiple of π.
fn number(value: f64) -> Piece {
    let (size, multiple) = (value.abs(), (value.abs() / PI).round());
    let is_multiple = (1.0..100.0).contains(&multiple) && (size - multiple * PI).abs() < 1e-12;
    let rounded: f64 = format!("{size:.5e}").parse().unwrap_or(size);
    let (text, binding) = match rounded {
        _ if is_multiple && multiple == 1.0 => ("π".to_owned(), Binding::Atom),
        _ if is_multiple => (format!("{multiple}·π"), Binding::Product),
        0.0 | 1e-4..1e9 => (rounded.to_string(), Binding::Atom),
        _ => (format!("{rounded:e}"), Binding::Atom),
    };
    Piece { is_negative: value < 0.0, text, binding }
}
