//! Reads a shape's fields into one graph, each term and function before those that use it.

use std::collections::HashMap;
use std::sync::Arc;

use super::spec::{Field, FieldError, Reaches, SurfaceSpec};
use crate::formula::{
    self, Definitions, Graph, Id, Meaning, Signature, Syntax, Uses, Value, Vocabulary, Warning,
    canonical_name,
};
use crate::keys::{Key, Slot};
use crate::words::excerpt;

/// A graph's inputs are the variables, the time, and then the parameters. A surface has two.
pub const ROW: usize = 0;
pub const COLUMN: usize = 1;
pub const TIME: usize = 2;
pub const FIRST_PARAMETER: usize = 3;

const CIRCULAR: &str = "is defined in terms of itself; use other names";
const EQUATION: &str = "this is an equation in x, y and z, which the shape `implicit` draws";
const VARYING: &str = "changes across the surface; a bound can use numbers, parameters and `t`";

/// How each field was read.
#[derive(Debug, Default)]
pub struct Readings {
    /// By key.
    pub texts: HashMap<Key, String>,
    /// Each with its field, and a node that is true where it applies.
    pub warnings: Vec<(Arc<Field>, Warning, Id)>,
}

pub struct Scope<'a> {
    pub graph: Graph,
    axes: usize,
    /// Those of the inputs, then those of the terms and functions.
    names: Vec<&'a str>,
    meanings: Vec<Meaning>,
    /// By name. Those of functions mean nothing.
    pub values: Vec<Value>,
    definitions: Definitions,
    /// Every field so far, with its number among `definitions`.
    fields: Vec<(usize, &'a Field)>,
    /// By number, those that are part of a longer field, and where they start in it.
    parts: HashMap<usize, (&'a Field, usize)>,
    texts: HashMap<Key, String>,
}

/// A function or a term.
struct Defined<'a> {
    arguments: Vec<&'a str>,
    field: &'a Field,
    is_equation: bool,
}

impl<'a> Scope<'a> {
    pub fn new(spec: &'a SurfaceSpec) -> Result<Self, FieldError> {
        let variables = spec.variables.each_ref().map(|variable| variable.name.as_str());
        Self::of(&variables, &spec.terms, &spec.parameters, &spec.reaches)
    }

    /// For two variables or three.
    pub fn of(
        variables: &[&'a str],
        terms: &'a [(String, Field)],
        parameters: &'a [String],
        reaches: &Reaches,
    ) -> Result<Self, FieldError> {
        let names = checked_names(variables, terms, parameters)?;
        let roles: Vec<_> = (0..variables.len()).map(Uses::axis).chain([Uses::TIME]).collect();
        let mut graph = Graph::new(&roles);
        let input_count = roles.len() + parameters.len();
        let mut values: Vec<_> = (0..input_count).map(|index| graph.input_value(index)).collect();
        let mut definitions = Definitions::new(values.clone(), names.len());
        definitions.confine(roles.len(), &reaches.0);
        values.resize(names.len(), values[TIME]);
        let mut meanings = vec![Meaning::Variable; roles.len()];
        meanings.resize(names.len(), Meaning::Number);
        let (fields, parts, texts) = Default::default();
        let axes = variables.len();
        let mut scope =
            Self { graph, axes, names, meanings, values, definitions, fields, parts, texts };
        scope.read_definitions(terms)?;
        Ok(scope)
    }

    pub fn read(&mut self, field: &'a Field) -> Result<Value, FieldError> {
        if let Some(parts) = formula::coordinates(&field.text) {
            let [x, y, z] = parts.map(excerpt);
            return Err(field.blame_whole(format!(
                "this is a point with three coordinates, and each has a formula of its own; set `formula.x` to `{x}`, `formula.y` to `{y}` and `formula.z` to `{z}`"
            )));
        }
        self.read_number(field)
    }

    pub fn read_number(&mut self, field: &'a Field) -> Result<Value, FieldError> {
        self.read_unnamed(field, false, &|_| false, "")
    }

    /// Gives left − right.
    pub fn read_equation(&mut self, field: &'a Field) -> Result<Value, FieldError> {
        self.read_unnamed(field, true, &|_| false, "")
    }

    /// Three coordinates, and whether all have a value.
    pub fn read_point(&mut self, fields: &'a [Field; 3]) -> Result<([Id; 3], Id), FieldError> {
        let [x, y, z] = fields.each_ref().map(|field| self.read(field));
        let (x, y, z) = (x?, y?, z?);
        let defined = [y, z].iter().fold(x.defined, |all, next| self.graph.and(all, next.defined));
        Ok(([x.id, y.id, z.id], defined))
    }

    pub fn read_bound(&mut self, field: &'a Field) -> Result<Value, FieldError> {
        self.read_uniform(field, VARYING)
    }

    /// A formula in a list, which is the same all over the surface. `whole` takes the blame.
    pub fn read_part(
        &mut self,
        part: &'a Field,
        (whole, start): (&'a Field, usize),
        why: &str,
    ) -> Result<Value, FieldError> {
        self.parts.insert(self.names.len() + self.fields.len(), (whole, start));
        self.read_uniform(part, why).map_err(|FieldError { mut error, .. }| {
            error.span = start + error.span.start..start + error.span.end;
            whole.blame(*error)
        })
    }

    fn read_uniform(&mut self, field: &'a Field, why: &str) -> Result<Value, FieldError> {
        let hidden: Vec<bool> = self.values.iter().map(|&value| self.varies(value)).collect();
        let value = self.read_unnamed(field, false, &|index| hidden[index], why)?;
        if self.varies(value) {
            return Err(field.blame_whole(format!("a function here {why}")));
        }
        Ok(value)
    }

    /// By number: the inputs, then the terms and functions.
    pub fn names(&self) -> &[&'a str] {
        &self.names
    }

    /// Each field so far, with its number. A term comes after those that it uses.
    pub fn syntaxes(&self) -> impl Iterator<Item = (usize, &'a Field, &Syntax)> {
        self.fields.iter().map(|&(number, field)| (number, field, self.definitions.syntax(number)))
    }

    /// Once every field is read, since a function's warnings depend on its calls.
    pub fn readings(&mut self) -> Readings {
        let mut shared = HashMap::new();
        let of_field = |&(number, field): &(usize, &'a Field)| {
            let (field, start) = self.parts.get(&number).copied().unwrap_or((field, 0));
            let field = shared.entry(&field.key).or_insert_with(|| Arc::new(field.clone())).clone();
            self.definitions.warnings(number).map(move |(warning, id)| {
                let mut warning = warning.clone();
                warning.span = start + warning.span.start..start + warning.span.end;
                (field.clone(), warning, id)
            })
        };
        let warnings = self.fields.iter().flat_map(of_field).collect();
        Readings { texts: std::mem::take(&mut self.texts), warnings }
    }

    /// Which of the first three inputs it uses.
    fn uses(&self, value: Value) -> [bool; 3] {
        let [a, b] = [value.id, value.defined].map(|id| self.graph.uses(id));
        let uses = a.union(b);
        [0, 1, 2].map(|input| if input < self.axes { uses.has_axis(input) } else { uses.time })
    }

    fn varies(&self, value: Value) -> bool {
        self.uses(value)[..self.axes].contains(&true)
    }

    fn read_unnamed(
        &mut self,
        field: &'a Field,
        is_equation: bool,
        hidden: &dyn Fn(usize) -> bool,
        why: &str,
    ) -> Result<Value, FieldError> {
        let number = self.names.len() + self.fields.len();
        self.define(number, &Defined { arguments: Vec::new(), field, is_equation }, hidden, why)?;
        self.lower(number, field)
    }

    /// Hidden names do not claim letters, so `0.5f` is a number in the formula for `f`. A function's
    /// arguments come last, and hide names that are the same.
    fn visible_names(&self, arguments: &[&'a str], hidden: &dyn Fn(usize) -> bool) -> Vec<&'a str> {
        let is_argument = |name| arguments.contains(&canonical_name(name));
        let shown = |(index, &name)| if hidden(index) || is_argument(name) { "" } else { name };
        self.names.iter().enumerate().map(shown).chain(arguments.iter().copied()).collect()
    }

    /// A name that is unknown only because it is hidden is refused with `why`.
    fn blame(&self, field: &Field, error: formula::Error, why: &str) -> FieldError {
        if formula::coordinates(&field.text).is_some() {
            let message = "this is a point with three coordinates, where one number is wanted";
            return field.blame_whole(message.into());
        }
        let lacks_an_axis = error.unknown_name.as_deref().is_some_and(|name| "xyz".contains(name));
        let may_be_equation = self.axes == 2 && (lacks_an_axis || field.text.contains('='));
        if may_be_equation && formula::is_equation(&field.text) {
            let error = formula::Error::new(EQUATION, 0..field.text.len());
            return field.blame(formula::Error { is_equation: true, ..error });
        }
        let word = error.unknown_name.as_deref().or(field.text.get(error.span.clone()));
        let is_hidden = |word: &&str| {
            error.message.starts_with("unknown")
                && self.names.iter().any(|name| canonical_name(name) == canonical_name(word))
        };
        match word.filter(is_hidden) {
            Some(word) => field.blame_at(error.span.clone(), format!("`{}` {why}", excerpt(word))),
            None => field.blame(error),
        }
    }

    fn define(
        &mut self,
        number: usize,
        Defined { arguments, field, is_equation }: &Defined<'a>,
        hidden: &dyn Fn(usize) -> bool,
        why: &str,
    ) -> Result<(), FieldError> {
        let names = self.visible_names(arguments, hidden);
        let variables = [ROW, COLUMN, TIME].map(|input| (input, self.names[input]));
        let vocabulary = Vocabulary { names: &names, meanings: &self.meanings, variables };
        let (syntax, ending) = match is_equation {
            true => (vocabulary.parse_equation(&field.text), " = 0"),
            false => (vocabulary.parse(&field.text), ""),
        };
        let syntax = syntax.map_err(|error| self.blame(field, error, why))?;
        self.texts.insert(field.key.clone(), syntax.reading(&names) + ending);
        self.definitions.define(number, syntax);
        self.fields.push((number, field));
        Ok(())
    }

    fn lower(&mut self, number: usize, field: &Field) -> Result<Value, FieldError> {
        let value = self.definitions.lower(&mut self.graph, number);
        value.map_err(|excess| field.blame_whole(excess.message(&self.names)))
    }

    fn read_definitions(&mut self, terms: &'a [(String, Field)]) -> Result<(), FieldError> {
        let defined = |(key, field): &'a (String, Field)| Defined {
            arguments: Signature::of(key).arguments,
            field,
            is_equation: false,
        };
        let all: Vec<_> = terms.iter().map(defined).collect();
        let first = self.names.len() - all.len();
        for place in self.in_order_of_need(&all)? {
            let (number, defined) = (first + place, &all[place]);
            self.define(number, defined, &|index| index == number, CIRCULAR)?;
            self.meanings[number] = if defined.arguments.is_empty() {
                self.values[number] = self.lower(number, defined.field)?;
                let is_profile = defined.field.is_profile();
                Meaning::Term { uses: self.uses(self.values[number]), is_profile }
            } else {
                Meaning::Function(defined.arguments.len())
            };
        }
        Ok(())
    }

    /// Places among `all`, each after those that it uses.
    fn in_order_of_need(&self, all: &[Defined<'a>]) -> Result<Vec<usize>, FieldError> {
        let first = self.names.len() - all.len();
        let mut needs = Vec::new();
        for (place, Defined { arguments, field, .. }) in all.iter().enumerate() {
            let names = self.visible_names(arguments, &|index| index == first + place);
            let mut mentions = formula::mentions(&field.text, &names, false)
                .map_err(|error| self.blame(field, error, CIRCULAR))?;
            mentions.retain(|(index, _)| (first..self.names.len()).contains(index));
            needs.push(mentions);
        }
        let (mut started, mut done) = (vec![false; all.len()], vec![false; all.len()]);
        let (mut order, mut stack) = (Vec::new(), (0..all.len()).rev().collect::<Vec<_>>());
        while let Some(&place) = stack.last() {
            started[place] = true;
            match needs[place].iter().find(|(index, _)| !done[index - first]) {
                Some((index, span)) if started[index - first] => {
                    let [name, other] = [first + place, *index].map(|at| excerpt(self.names[at]));
                    let message = format!(
                        "`{name}` and `{other}` need each other; define one without the other"
                    );
                    return Err(all[place].field.blame_at(span.clone(), message));
                }
                Some((index, _)) => stack.push(index - first),
                None => {
                    order.extend((!done[place]).then_some(place));
                    done[place] = true;
                    stack.pop();
                }
            }
        }
        Ok(order)
    }
}

fn checked_names<'a>(
    variables: &[&'a str],
    terms: &'a [(String, Field)],
    parameters: &'a [String],
) -> Result<Vec<&'a str>, FieldError> {
    let (mut names, first_term) =
        ([variables, &["t"]].concat(), variables.len() + 1 + parameters.len());
    let parameters =
        parameters.iter().map(|name| (name.as_str(), Slot::Parameter(excerpt(name)).into()));
    let terms = terms.iter().map(|(key, field)| (Signature::of(key).name, field.key.clone()));
    for (name, key) in parameters.chain(terms) {
        let free = formula::check_name(name).and_then(|()| {
            let is_same = |other: &&str| canonical_name(other) == canonical_name(name);
            let taken_by = match names.iter().position(is_same) {
                None => return Ok(()),
                Some(index) if index < variables.len() => "a variable of this surface",
                Some(index) if index < first_term => "a parameter",
                Some(_) => "a term",
            };
            Err(format!("`{}` is already {taken_by}; choose another name", excerpt(name)))
        });
        free.map_err(|message| Field { key, text: String::new() }.blame_whole(message))?;
        names.push(name);
    }
    Ok(names)
}
