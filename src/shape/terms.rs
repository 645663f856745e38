//! Reads a surface's fields into one graph, each term before those that use it.

use std::collections::HashMap;

use super::spec::{Field, FieldError, SurfaceSpec};
use crate::formula::{Graph, Syntax, Value, canonical_name, check_name, parse};
use crate::words::excerpt;

/// A graph's inputs are the two variables, the time, and then the parameters.
pub const TIME: usize = 2;
pub const FIRST_PARAMETER: usize = 3;

pub struct Scope<'a> {
    pub graph: Graph,
    /// Those of the inputs, then those of the terms.
    pub names: Vec<&'a str>,
    pub values: Vec<Value>,
    /// By key.
    pub readings: HashMap<String, String>,
}

impl<'a> Scope<'a> {
    pub fn new(spec: &'a SurfaceSpec) -> Result<Self, FieldError> {
        let names = checked_names(spec)?;
        let mut graph = Graph::default();
        // A term's own value takes the place of its input once it is read.
        let values = (0..names.len()).map(|index| graph.input_value(index)).collect();
        let mut scope = Self { graph, names, values, readings: HashMap::new() };
        scope.read_terms(&spec.terms)?;
        Ok(scope)
    }

    pub fn read(&mut self, field: &Field) -> Result<Value, FieldError> {
        let syntax = self.parse(field, |_| false, "")?;
        Ok(self.graph.lower(&syntax, &self.values))
    }

    pub fn read_bound(&mut self, field: &Field) -> Result<Value, FieldError> {
        let varies = |value: &Value| {
            self.graph.uses(value.id).varies() || self.graph.uses(value.defined).varies()
        };
        let hidden: Vec<bool> = self.values.iter().map(varies).collect();
        let why = "changes across the surface; a bound can use numbers, parameters and `t`";
        let syntax = self.parse(field, |index| hidden[index], why)?;
        Ok(self.graph.lower(&syntax, &self.values))
    }

    /// Hidden names do not claim letters, so `0.5f` is a number in the formula for `f`.
    fn parse(
        &mut self,
        field: &Field,
        hidden: impl Fn(usize) -> bool,
        why: &str,
    ) -> Result<Syntax, FieldError> {
        let shown = |(index, &name)| if hidden(index) { "" } else { name };
        let names: Vec<&str> = self.names.iter().enumerate().map(shown).collect();
        let syntax = parse(&field.text, &names).map_err(|error| match &error.unknown_name {
            Some(unknown) if self.names.iter().any(|name| canonical_name(name) == *unknown) => {
                field.blame_at(error.span.clone(), format!("`{}` {why}", excerpt(unknown)))
            }
            _ => field.blame(error),
        })?;
        self.readings.insert(field.key.clone(), syntax.reading(&names));
        Ok(syntax)
    }

    fn read_terms(&mut self, terms: &[(String, Field)]) -> Result<(), FieldError> {
        let first = self.names.len() - terms.len();
        let circular = "is defined in terms of itself; use other names";
        let mut parsed = Vec::new();
        for (term, (_, field)) in terms.iter().enumerate() {
            parsed.push(self.parse(field, |index| index == first + term, circular)?);
        }
        let (mut started, mut done) = (vec![false; terms.len()], vec![false; terms.len()]);
        let mut stack: Vec<usize> = (0..terms.len()).rev().collect();
        while let Some(&term) = stack.last() {
            started[term] = true;
            let mut mentions = parsed[term].mentions.iter();
            match mentions.find(|(index, _)| *index >= first && !done[index - first]) {
                Some((index, span)) if started[index - first] => {
                    let (name, field) = &terms[term];
                    let (name, other) = (excerpt(name), excerpt(self.names[*index]));
                    let message = format!(
                        "`{name}` and `{other}` need each other; define one without the other"
                    );
                    return Err(field.blame_at(span.clone(), message));
                }
                Some((index, _)) => stack.push(index - first),
                None => {
                    self.values[first + term] = self.graph.lower(&parsed[term], &self.values);
                    done[term] = true;
                    stack.pop();
                }
            }
        }
        Ok(())
    }
}

fn checked_names(spec: &SurfaceSpec) -> Result<Vec<&str>, FieldError> {
    let mut names = vec![spec.variables[0].name.as_str(), &spec.variables[1].name, "t"];
    let parameters = spec.parameters.iter().map(|name| (name, format!("param.{}", excerpt(name))));
    let terms = spec.terms.iter().map(|(name, field)| (name, field.key.clone()));
    for (name, key) in parameters.chain(terms) {
        let free = check_name(name).and_then(|()| {
            let taken_by = match names
                .iter()
                .position(|other| canonical_name(other) == canonical_name(name))
            {
                None => return Ok(()),
                Some(..TIME) => "a variable of this surface",
                Some(index) if index < FIRST_PARAMETER + spec.parameters.len() => "a parameter",
                Some(_) => "a term",
            };
            Err(format!("`{}` is already {taken_by}; choose another name", excerpt(name)))
        });
        free.map_err(|message| Field { key, text: String::new() }.blame_whole(message))?;
        names.push(name);
    }
    Ok(names)
}
