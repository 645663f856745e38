//! A formula that gives each vertex a number to be coloured by.

use glam::DVec2;

use super::parametric::{Field, FieldError, FieldWarning, Moment, Reaches, Readings, Scope};
use super::vertex_values::{Outputs, VertexProgram};
use super::{Formulas, Geometry, Spec};
use crate::formula::{AXES, Signature, fits_f32};
use crate::keys::{Key, Parameters};

/// Vertices at which two readings of the formula are compared.
const WARNING_SAMPLES: usize = 200;

#[derive(Clone, PartialEq)]
pub struct ColorSpec {
    pub field: Field,
    /// Those of a grid. Any other mesh has x, y and z.
    pub variables: Option<[String; 2]>,
    pub terms: Vec<(String, Field)>,
    pub parameters: Vec<String>,
    pub reaches: Reaches,
}

impl ColorSpec {
    /// `field` is read beside a shape's own formulas, if it has any.
    pub fn new(field: Field, shape: Option<Spec>, parameters: &Parameters) -> Self {
        let (variables, terms) = match shape {
            Some(Spec::Surface(it)) => (Some(it.variables.map(|variable| variable.name)), it.terms),
            Some(Spec::Equation(it)) => (None, it.terms),
            None => (None, Vec::new()),
        };
        let texts = terms.iter().map(|(_, term)| &term.text).chain([&field.text]);
        let reaches = Reaches::of(texts, parameters);
        Self { field, variables, terms, parameters: parameters.keys().cloned().collect(), reaches }
    }

    /// Whether x, y and z can mean the position. On a graph, `y` is a variable and not the height.
    pub fn has_position(&self) -> bool {
        let terms = self.terms.iter().map(|(key, _)| Signature::of(key).name);
        let others = self.variables.iter().flatten().chain(&self.parameters).map(String::as_str);
        self.variables.is_none() || others.chain(terms).all(|name| !AXES.contains(&name))
    }

    /// The names that differ from one vertex to the next.
    pub fn varying_names(&self) -> Vec<&str> {
        let axes = AXES.into_iter().filter(|_| self.has_position());
        self.variables.iter().flatten().map(String::as_str).chain(axes).collect()
    }

    /// What an empty formula stands for: the first of those that the mesh has.
    pub fn first_name(&self, geometry: Option<&Geometry>) -> &str {
        let has_no_grid = geometry.is_some_and(|geometry| !geometry.has_variables());
        if has_no_grid && self.has_position() { AXES[0] } else { self.varying_names()[0] }
    }
}

pub struct ColorFormula {
    pub spec: ColorSpec,
    program: VertexProgram,
    /// The time's place among the inputs.
    time: usize,
    readings: Readings,
}

impl ColorFormula {
    pub fn node_count(&self) -> usize {
        self.program.graph().len()
    }

    pub fn compile(spec: &ColorSpec) -> Result<Self, FieldError> {
        let (names, time) = (spec.varying_names(), if spec.variables.is_some() { 2 } else { 3 });
        // Beside a grid's variables, the position's coordinates come after the parameters.
        let coordinates = names[time..].iter().map(|&name| name.to_owned());
        let parameters: Vec<_> = spec.parameters.iter().cloned().chain(coordinates).collect();
        let varying = (0..time).chain(time + 1 + spec.parameters.len()..).take(names.len());
        let mut scope = Scope::of(&names[..time], &spec.terms, &parameters, &spec.reaches)?;
        let value = scope.read_number(&spec.field).map_err(|mut mistake| {
            if std::mem::take(&mut mistake.error.is_equation) {
                mistake.error.message = format!("give one number, of {} and t", names.join(", "));
            }
            mistake
        })?;
        let readings = scope.readings();
        let Scope { mut graph, .. } = scope;
        let output = graph.or_nan(value, false);
        let program = VertexProgram::new(graph, &[output], time, varying.collect());
        Ok(Self { spec: spec.clone(), program, time, readings })
    }

    fn uses_grid(&self) -> bool {
        self.spec.variables.is_some() && (0..2).any(|input| self.program.uses_input(input))
    }

    /// Why it cannot colour a mesh.
    pub fn misfit(&self, geometry: &Geometry) -> Option<&'static str> {
        if self.program.is_too_slow_for(geometry.counts().vertices) {
            return Some("for so many vertices, its operations are past the limit; use fewer");
        }
        (self.uses_grid() && !geometry.has_variables())
            .then_some("a mesh with caps, a wall or several patches is no longer one grid of the shape's variables")
    }

    /// For each vertex. It is NaN where the formula has no value.
    pub fn values(&self, geometry: &Geometry, at: &Moment) -> Vec<f64> {
        let places = self.uses_grid().then(|| geometry.variables()).flatten().unwrap_or_default();
        let number = |vertex, place| self.number(geometry, &places, vertex, place);
        let read = |_, output: Outputs| {
            Some(output(0)).filter(|&value| fits_f32(value)).unwrap_or(f64::NAN)
        };
        self.program.run(at, geometry.mesh().positions.len(), &number, &read)
    }

    fn number(&self, geometry: &Geometry, places: &[DVec2], vertex: usize, place: usize) -> f64 {
        match place.checked_sub(if self.spec.variables.is_some() { 2 } else { 0 }) {
            Some(axis) => geometry.mesh().positions.get(vertex as u32)[axis],
            None => places.get(vertex).map_or(f64::NAN, |variables| variables[place]),
        }
    }

    /// Its value where the names that vary have these.
    pub fn value(&self, at: &Moment, numbers: [f64; 5]) -> f64 {
        self.program.run(at, 1, &|_, place| numbers[place], &|_, output| output(0))[0]
    }

    /// Those that apply at some of a mesh's vertices.
    pub fn warnings_on(&self, geometry: &Geometry, at: &Moment) -> Vec<FieldWarning> {
        let is_own = |key: &Key| *key == self.spec.field.key;
        self.readings.applying(self.program.graph(), &is_own, |order, visit| {
            let (count, places) =
                (geometry.mesh().positions.len(), geometry.variables().unwrap_or_default());
            let names = 0..self.spec.varying_names().len();
            for vertex in (0..count).step_by(1 + count / WARNING_SAMPLES) {
                let numbers = names.clone().map(|it| self.number(geometry, &places, vertex, it));
                visit(&self.program.at_one(order, at, &Vec::from_iter(numbers)));
            }
        })
    }
}

impl Formulas for ColorFormula {
    fn are_from(&self, _: &Spec) -> bool {
        false
    }

    fn parameter_names(&self) -> &[String] {
        &self.spec.parameters
    }

    fn uses_time(&self) -> bool {
        self.program.uses_input(self.time)
    }

    fn uses_parameter_at(&self, place: usize) -> bool {
        self.program.uses_input(self.time + 1 + place)
    }

    fn reading(&self, key: &Key) -> Option<&str> {
        self.readings.texts.get(key).map(String::as_str)
    }

    /// Those that apply on any mesh. [`Self::warnings_on`] has the others too.
    fn warnings(&self, _: &Moment, is_wanted: &dyn Fn(&Key) -> bool) -> Vec<FieldWarning> {
        self.readings.applying(self.program.graph(), is_wanted, |_, _| ())
    }
}
