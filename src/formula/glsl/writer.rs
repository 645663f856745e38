//! Graph nodes as GLSL statements and expressions.

use std::collections::{BTreeSet, HashMap};
use std::f64::consts::{PI, TAU};

use super::{HELPERS, Identifiers};
use crate::formula::code::{Code, Level};
use crate::formula::ops::{Binary, Unary};
use crate::formula::{Graph, Id, Node};

/// A longer expression gets a line of its own. That also keeps a compiler's recursion shallow.
const LONGEST_INLINED: usize = 56;

impl Code {
    fn into_float(self) -> Self {
        if self.is_bool { Self::float(format!("float({})", self.text), Level::Atom) } else { self }
    }

    fn into_bool(self) -> Self {
        match self.text.as_str() {
            _ if self.is_bool => self,
            "1.0" => Self::bool("true".into(), Level::Atom),
            "0.0" => Self::bool("false".into(), Level::Atom),
            text => Self::bool(format!("bool({text})"), Level::Atom),
        }
    }
}

/// The nearest finite `f32`.
pub fn finite_f32(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { (value as f32).clamp(f32::MIN, f32::MAX) }
}

/// Writes one function's body, a group of outputs at a time.
pub struct Writer<'a> {
    graph: &'a Graph,
    identifiers: &'a mut Identifiers,
    /// Nodes that get a variable, and its name.
    labels: &'a HashMap<Id, String>,
    code: HashMap<Id, Code>,
    use_counts: Vec<usize>,
    pub body: String,
    /// Names from [`HELPERS`].
    pub helpers: BTreeSet<&'static str>,
}

impl<'a> Writer<'a> {
    /// `given` nodes are already declared. `outputs` are all that will be asked for.
    pub fn new(
        graph: &'a Graph,
        identifiers: &'a mut Identifiers,
        labels: &'a HashMap<Id, String>,
        given: &[(Id, String)],
        outputs: &[Id],
    ) -> Self {
        let declared = |(id, name): &(Id, String)| (*id, Code::float(name.clone(), Level::Atom));
        let code: HashMap<Id, Code> = given.iter().map(declared).collect();
        let mut use_counts = vec![0; graph.len()];
        let computed = graph.needed_until(outputs, |id| code.contains_key(&id));
        let computed = computed.into_iter().filter(|id| !code.contains_key(id));
        for id in computed.flat_map(|id| graph.node(id).operands()).chain(outputs.iter().copied()) {
            use_counts[id] += 1;
        }
        let (body, helpers) = Default::default();
        Self { graph, identifiers, labels, code, use_counts, body, helpers }
    }

    pub fn line(&mut self, text: &str) {
        self.body += &format!("    {text}\n");
    }

    /// A `float` expression for a node, after any statements that it needs.
    pub fn float(&mut self, id: Id) -> String {
        self.write(id).into_float().text
    }

    /// A `bool` expression that can stand before `&&`.
    pub fn condition(&mut self, id: Id) -> String {
        self.write(id).into_bool().bracketed_if(|level| level < Level::And)
    }

    fn write(&mut self, output: Id) -> Code {
        for id in self.graph.needed_until(&[output], |id| self.code.contains_key(&id)) {
            if self.code.contains_key(&id) {
                continue;
            }
            let node = self.graph.node(id);
            let mut code = self.expression(node);
            let is_shared = self.use_counts[id] > 1 && !self.is_trivial(node);
            let is_long = code.text.len() > LONGEST_INLINED && id != output;
            if is_shared || is_long || self.labels.contains_key(&id) {
                let name = self.name(id, &code);
                let kind = if code.is_bool { "bool" } else { "float" };
                self.line(&format!("{kind} {name} = {};", code.text));
                (code.text, code.level) = (name, Level::Atom);
            }
            self.code.insert(id, code);
        }
        self.code[&output].clone()
    }

    /// Whether it is easier to read again than to look up, as `u + phase` is.
    fn is_trivial(&self, node: Node) -> bool {
        use Binary::*;
        let is_plain = |id| !self.code[&id].text.contains([' ', '(']);
        match node {
            Node::Constant(_) | Node::Unary(Unary::Negate, _) => true,
            Node::Binary(Add | Subtract | Multiply | Divide, a, b) => is_plain(a) && is_plain(b),
            _ => false,
        }
    }

    /// Its label, or `sin_u` for `sin(u)`, or else a numbered name.
    fn name(&mut self, id: Id, code: &Code) -> String {
        let call = code.text.strip_suffix(')').and_then(|call| call.split_once('('));
        let is_word =
            |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_');
        match (self.labels.get(&id), call) {
            (Some(label), _) => label.clone(),
            (_, Some((function, argument)))
                if is_word(function) && is_word(argument) && argument.len() < 12 =>
            {
                self.identifiers.claim(&format!("{function}_{argument}"))
            }
            _ => self.identifiers.temporary(),
        }
    }

    fn expression(&mut self, node: Node) -> Code {
        let float = |id: Id| self.code[&id].clone().into_float();
        let bool = |id: Id| self.code[&id].clone().into_bool();
        match node {
            Node::Constant(bits) => self.literal(f64::from_bits(bits)),
            Node::Input(_) => unreachable!("inputs are given"),
            Node::Unary(Unary::Negate, a) => float(a).prefixed('-'),
            Node::Unary(Unary::Not, a) => bool(a).prefixed('!'),
            Node::Unary(Unary::Sqrt, a) if !self.graph.is_never_negative(a) => {
                Code::float(format!("sqrt(max({}, 0.0))", float(a).text), Level::Atom)
            }
            Node::Unary(op, _) => self.call(op.into(), node),
            Node::Binary(op, a, b) => {
                let (symbol, level) = spelling(op);
                // `u >= 0.0` reads better than `0.0 <= u`.
                let (a, symbol, b) = match (op, self.graph.as_constant(a)) {
                    (Binary::Less, Some(_)) => (b, ">", a),
                    (Binary::AtMost, Some(_)) => (b, ">=", a),
                    _ => (a, symbol, b),
                };
                let (a, b) = match level {
                    Level::Atom => return self.call(symbol, node),
                    Level::And | Level::Or => (bool(a), bool(b)),
                    _ => (float(a), float(b)),
                };
                a.infix(symbol, level, b)
            }
            Node::Select(test, a, b) => Code::choice([bool(test), float(a), float(b)]),
            Node::Noise([i, j, k], point) => {
                let point = point.map(|id| float(id).text).join(", ");
                self.helpers.extend(["noise_weight", "noise_direction", "gradient_noise"]);
                let call = format!("gradient_noise(vec3({point}), ivec3({i}, {j}, {k}))");
                Code::float(call, Level::Atom)
            }
        }
    }

    fn literal(&mut self, value: f64) -> Code {
        if value == PI || value == TAU {
            self.helpers.insert("PI");
        }
        match value {
            PI => Code::float("PI".into(), Level::Atom),
            TAU => Code::float("2.0 * PI".into(), Level::Product),
            _ if value < 0.0 => Code::float(format!("{:?}", finite_f32(value)), Level::Prefix),
            _ => Code::float(format!("{:?}", finite_f32(value)), Level::Atom),
        }
    }

    fn call(&mut self, function: &'static str, node: Node) -> Code {
        if HELPERS.iter().any(|(name, _)| *name == function) {
            self.helpers.insert(function);
        }
        Code::call(function, node.operands().map(|id| self.code[&id].clone().into_float()))
    }
}

/// An operator, or a function at [`Level::Atom`].
fn spelling(op: Binary) -> (&'static str, Level) {
    match op {
        Binary::Add => ("+", Level::Sum),
        Binary::Subtract => ("-", Level::Sum),
        Binary::Multiply => ("*", Level::Product),
        Binary::Divide => ("/", Level::Product),
        Binary::Chain => ("chain", Level::Atom),
        Binary::Power => ("power", Level::Atom),
        Binary::Atan2 => ("atan2", Level::Atom),
        Binary::Mod => ("mod", Level::Atom),
        Binary::Min => ("min", Level::Atom),
        Binary::Max => ("max", Level::Atom),
        Binary::Less => ("<", Level::Comparison),
        Binary::AtMost => ("<=", Level::Comparison),
        Binary::Equal => ("==", Level::Comparison),
        Binary::Unequal => ("!=", Level::Comparison),
        Binary::And => ("&&", Level::And),
        Binary::Or => ("||", Level::Or),
    }
}
