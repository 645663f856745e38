//! Formulas that use each other. Calls and sums are written out, and a repeated call only once.

use std::collections::HashMap;

use super::lower::Value;
use super::ops::Binary::Or;
use super::sum::{Bounds, PartialSum};
use super::syntax::{Expression, Syntax};
use super::warning::Warning;
use super::{Graph, Id, Interval, MAX_EXPANDED, MAX_TERMS};
use crate::words::{excerpt, grouped};

pub enum TooLarge {
    /// Holds the formula that the call which passed [`MAX_EXPANDED`] led from, unless a sum did.
    Expansion(Option<usize>),
    /// A sum's index, and how many terms it can have.
    Sum(String, f64),
}

impl TooLarge {
    pub fn message(&self, names: &[&str]) -> String {
        let (operations, terms) = (grouped(MAX_EXPANDED), grouped(MAX_TERMS));
        match self {
            Self::Expansion(Some(called)) => format!(
                "with `{}` written out, the calls of functions take more than {operations} operations, which is the limit",
                excerpt(names[*called])
            ),
            Self::Expansion(None) => format!(
                "written out, the sums and calls take more than {operations} operations, which is the limit"
            ),
            Self::Sum(index, count) if count.is_finite() => {
                format!("the sum over `{index}` has more than {terms} terms, which is the limit")
            }
            Self::Sum(index, _) => format!(
                "the sum over `{index}` could have any number of terms, and the limit is {terms}; keep its ends in bounds, as in `min(t, 20)`"
            ),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Call {
    formula: usize,
    arguments: Vec<Value>,
    /// What the first three inputs stand for.
    variables: [Value; 3],
}

struct Formula {
    syntax: Syntax,
    /// For each of its warnings, a node that is true where that applies in any call so far.
    applies: Vec<Option<Id>>,
}

/// Names are numbered: inputs, then formulas, then the arguments of the function being read.
pub struct Definitions {
    inputs: Vec<Value>,
    name_count: usize,
    formulas: HashMap<usize, Formula>,
    results: HashMap<Call, Value>,
    expanded: usize,
    bounds: Bounds,
}

impl Definitions {
    /// The first three inputs are those that a term can be called with.
    pub fn new(inputs: Vec<Value>, name_count: usize) -> Self {
        let (formulas, results, bounds) = Default::default();
        Self { inputs, name_count, formulas, results, expanded: 0, bounds }
    }

    /// Gives the values that the inputs from `first` on can take, so that a sum may end at one.
    pub fn confine(&mut self, first: usize, ranges: &[Interval]) {
        self.bounds.inputs = [&vec![Interval::ANY; first], ranges].concat();
    }

    /// The formulas that it uses are defined first. One with no name takes a number past theirs.
    pub fn define(&mut self, number: usize, syntax: Syntax) {
        let applies = vec![None; syntax.warnings.len()];
        self.formulas.insert(number, Formula { syntax, applies });
    }

    pub fn syntax(&self, number: usize) -> &Syntax {
        &self.formulas[&number].syntax
    }

    /// Each with a node that is true where it applies. A function that is never called has none.
    pub fn warnings(&self, number: usize) -> impl Iterator<Item = (&Warning, Id)> {
        let Formula { syntax, applies } = &self.formulas[&number];
        syntax.warnings.iter().zip(applies).filter_map(|(warning, id)| Some((warning, (*id)?)))
    }

    /// The value of a formula that takes no arguments.
    pub fn lower(&mut self, graph: &mut Graph, formula: usize) -> Result<Value, TooLarge> {
        let variables = [0, 1, 2].map(|input| self.inputs[input]);
        let whole = Call { formula, arguments: Vec::new(), variables };
        // Calls in progress, each with the values of its expressions so far.
        let mut stack = vec![(whole.clone(), Vec::new())];
        let mut sums: Vec<PartialSum> = Vec::new();
        loop {
            let is_expansion = stack.len() > 1 || !sums.is_empty();
            let Some((call, values)) = stack.last_mut() else { return Ok(self.results[&whole]) };
            let expressions = &self.formulas[&call.formula].syntax.expressions;
            let Some(expression) = expressions.get(values.len()) else {
                self.finish(graph, call, values);
                stack.pop();
                continue;
            };
            let size = graph.len();
            match *expression {
                Expression::SumStart { ref index, ends } => {
                    let sum = PartialSum::new(graph, ends.map(|end| values[end]), &mut self.bounds)
                        .map_err(|count| TooLarge::Sum(excerpt(index), count))?;
                    values.push(sum.index(graph));
                    sums.push(sum);
                }
                Expression::Sum { start, term } => {
                    let mut sum = sums.pop().expect("it has a start");
                    if let Some(whole) = sum.add(graph, values[term]) {
                        values.push(whole);
                    } else {
                        let places = start..values.len();
                        self.note_warnings(graph, call, values, |it| it.is_about(&places));
                        values.truncate(start);
                        values.push(sum.index(graph));
                        sums.push(sum);
                    }
                }
                _ => match self.value(graph, expression, call, values) {
                    Ok(value) => values.push(value),
                    Err(inner) => stack.push((inner, Vec::new())),
                },
            }
            if is_expansion {
                self.expanded += graph.cost(&Vec::from_iter(size..graph.len())).max(1);
                if self.expanded > MAX_EXPANDED {
                    let called = stack.get(1).filter(|_| sums.is_empty());
                    return Err(TooLarge::Expansion(called.map(|(call, _)| call.formula)));
                }
            }
        }
    }

    /// Fails with a call whose result is needed first.
    fn value(
        &self,
        graph: &mut Graph,
        expression: &Expression,
        within: &Call,
        values: &[Value],
    ) -> Result<Value, Call> {
        let mut variables = within.variables;
        let (formula, arguments) = match expression {
            &Expression::Name(name) if name < variables.len() => return Ok(variables[name]),
            &Expression::Name(name) if name < self.inputs.len() => return Ok(self.inputs[name]),
            &Expression::Name(name) if name >= self.name_count => {
                return Ok(within.arguments[name - self.name_count]);
            }
            &Expression::Name(term) => (term, Vec::new()),
            Expression::Apply(function, arguments) => {
                (*function, arguments.iter().map(|&argument| values[argument]).collect())
            }
            Expression::Substitute(term, changes) => {
                changes.iter().for_each(|&(input, argument)| variables[input] = values[argument]);
                (*term, Vec::new())
            }
            _ => return Ok(graph.lower_expression(expression, values)),
        };
        let call = Call { formula, arguments, variables };
        self.results.get(&call).copied().ok_or(call)
    }

    fn finish(&mut self, graph: &mut Graph, call: &Call, values: &[Value]) {
        self.results.insert(call.clone(), values[values.len() - 1]);
        self.note_warnings(graph, call, values, |_| true);
    }

    fn note_warnings(
        &mut self,
        graph: &mut Graph,
        call: &Call,
        values: &[Value],
        is_wanted: impl Fn(&Warning) -> bool,
    ) {
        let Some(Formula { syntax, applies }) = self.formulas.get_mut(&call.formula) else {
            return;
        };
        for (warning, so_far) in syntax.warnings.iter().zip(applies).filter(|it| is_wanted(it.0)) {
            let here = warning.applies(graph, values);
            *so_far = Some(so_far.map_or(here, |earlier| graph.binary(Or, earlier, here)));
        }
    }
}
