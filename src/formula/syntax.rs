//! A formula as it was read, and that reading as text.

use super::functions::{Constant, Function};
use super::names::canonical_name;
use super::warning::Warning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Comparison {
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "≤")]
    AtMost,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = "≥")]
    AtLeast,
    #[strum(to_string = "==")]
    Equal,
    #[strum(to_string = "!=")]
    Unequal,
}

/// Operands are places in [`Syntax::expressions`].
#[derive(Debug)]
pub enum Expression {
    Number(f64),
    Name(usize),
    Constant(&'static Constant),
    Negate(usize),
    Infix(Infix, usize, usize),
    /// A chain such as `0 < u < 1`.
    Compare(usize, Vec<(Comparison, usize)>),
    Call(&'static Function, Vec<usize>),
    /// A call of the user's function with this name.
    Apply(usize, Vec<usize>),
    /// A call of a term: for each argument, the input that it stands in for.
    Substitute(usize, Vec<(usize, usize)>),
    /// The expressions from here to its [`Sum`](Self::Sum) are the term. Its value is the index.
    SumStart {
        index: String,
        ends: [usize; 2],
    },
    /// The index of the sum that starts at this place.
    Index(usize),
    Sum {
        start: usize,
        term: usize,
    },
}

#[derive(Debug)]
pub struct Syntax {
    /// Each comes after its operands and is used once; the last is the whole formula.
    pub(super) expressions: Vec<Expression>,
    pub(super) warnings: Vec<Warning>,
}

/// How tightly a piece of text holds together.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Quotient,
    Product,
    Negation,
    Power,
    #[default]
    Atom,
}

#[derive(Default)]
struct Printed(String, Binding);

impl Printed {
    fn bracketed_if(self, needed: impl Fn(Binding) -> bool) -> String {
        if needed(self.1) { format!("({})", self.0) } else { self.0 }
    }
}

impl Syntax {
    /// The number of each name that it uses. A term that is called comes with the inputs that the
    /// call replaces.
    pub fn mentions(&self) -> impl Iterator<Item = (usize, &[(usize, usize)])> {
        self.expressions.iter().filter_map(|expression| match expression {
            Expression::Name(name) | Expression::Apply(name, _) => Some((*name, &[][..])),
            Expression::Substitute(term, changes) => Some((*term, &changes[..])),
            _ => None,
        })
    }

    /// Text that parses to the same tree, with brackets wherever a reader might be in doubt.
    pub fn reading(&self, names: &[&str]) -> String {
        let mut printed: Vec<Printed> = Vec::with_capacity(self.expressions.len());
        for expression in &self.expressions {
            let mut take = |index: usize| std::mem::take(&mut printed[index]);
            let atom = |text: String| Printed(text, Binding::Atom);
            let next = match expression {
                Expression::Number(n) if *n == 0.0 || (1e-4..1e9).contains(n) => {
                    atom(n.to_string())
                }
                Expression::Number(n) => atom(format!("{n:e}")),
                Expression::Name(index) => atom(canonical_name(names[*index]).to_owned()),
                Expression::Constant(constant) => match constant.spellings[0] {
                    hidden if names.contains(&hidden) => atom(format!("math.{hidden}")),
                    name => atom(name.to_owned()),
                },
                Expression::Negate(a) => Printed(
                    format!("-{}", take(*a).bracketed_if(|b| b < Binding::Atom)),
                    Binding::Negation,
                ),
                Expression::Infix(infix, a, b) => print_infix(*infix, take(*a), take(*b)),
                Expression::Compare(first, rest) => {
                    let mut side = |index| take(index).bracketed_if(|b| b < Binding::Sum);
                    let mut text = side(*first);
                    for &(comparison, next) in rest {
                        text += &format!(" {comparison} {}", side(next));
                    }
                    Printed(text, Binding::Comparison)
                }
                Expression::Call(function, arguments) => {
                    print_call(function.name, arguments.iter().map(|&a| take(a)))
                }
                Expression::Apply(name, arguments) => {
                    print_call(names[*name], arguments.iter().map(|&a| take(a)))
                }
                Expression::Substitute(name, changes) => {
                    print_call(names[*name], changes.iter().map(|&(_, a)| take(a)))
                }
                Expression::SumStart { index, ends: [first, last] } => {
                    atom(format!("{index}, {}, {}", take(*first).0, take(*last).0))
                }
                Expression::Index(start) => match &self.expressions[*start] {
                    Expression::SumStart { index, .. } => atom(index.clone()),
                    _ => unreachable!("an index has a sum"),
                },
                Expression::Sum { start, term } => {
                    print_call("sum", [take(*start), take(*term)].into_iter())
                }
            };
            printed.push(next);
        }
        printed.pop().unwrap_or_default().0
    }
}

fn print_call(name: &str, arguments: impl Iterator<Item = Printed>) -> Printed {
    let arguments: Vec<String> = arguments.map(|argument| argument.0).collect();
    Printed(format!("{name}({})", arguments.join(", ")), Binding::Atom)
}

fn print_infix(infix: Infix, left: Printed, right: Printed) -> Printed {
    let (symbol, binding) = match infix {
        Infix::Or => (" or ", Binding::Or),
        Infix::And => (" and ", Binding::And),
        Infix::Add => (" + ", Binding::Sum),
        Infix::Subtract => (" - ", Binding::Sum),
        Infix::Divide => ("/", Binding::Quotient),
        Infix::Multiply => ("·", Binding::Product),
        Infix::Power => ("^", Binding::Power),
    };
    // Brackets that only help the eye stop helping when they pile up.
    let piled_up = left.0.starts_with("((((");
    let mut text = left.bracketed_if(|inner| match infix {
        Infix::Power => inner < Binding::Atom,
        Infix::Multiply if matches!(inner, Binding::Quotient | Binding::Power) => !piled_up,
        _ => inner < binding,
    });
    let negative = right.0.starts_with('-');
    text += symbol;
    text += &right.bracketed_if(|inner| match infix {
        Infix::And | Infix::Or => inner <= binding,
        Infix::Divide => inner <= Binding::Negation,
        _ => inner <= binding || negative,
    });
    Printed(text, binding)
}
