//! What a loop is given, and what is kept of the run that made a mesh.

use std::sync::Arc;
use std::time::Duration;

use super::job::{Job, Outcome};
use super::wording::Remark;
use super::{assembly, engine, limits};
use crate::formula::canonical_name;
use crate::keys::{Key, Parameters};
use crate::mesh::{GridSize, Mesh};
use crate::platform::{Instant, unless_stuck};
use crate::shape::parametric::{FieldWarning, Moment};
use crate::shape::{Formulas, Sources, Spec};

/// The names that every loop sees. A parameter of the same name is hidden.
const OWN: [&str; 3] = ["rows", "columns", "t"];
const TIME: usize = 2;

/// How long past its time a run is waited for, in a step that cannot be interrupted.
const GRACE: Duration = Duration::from_secs(1);

/// All that a loop's mesh depends on, but for the time and the parameters' values.
#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub code: Arc<str>,
    pub size: GridSize,
    /// The code's other spellings of parameters, such as `theta`, come after the parameters.
    names: Vec<String>,
}

impl Inputs {
    pub(super) fn of(sources: &Sources, parameters: &Parameters) -> Self {
        let code = sources.script.code.trim_start_matches('\u{feff}');
        let code = code.replace("\r\n", "\n").replace('\r', "\n");
        let mut names: Vec<_> = OWN.map(String::from).into();
        names.extend(parameters.keys().filter(|name| !OWN.contains(&name.as_str())).cloned());
        let has_greek = parameters.keys().any(|name| !name.is_ascii());
        for word in code.split(|letter: char| !letter.is_alphanumeric()).filter(|_| has_greek) {
            if parameters.contains_key(canonical_name(word)) && !names.iter().any(|it| it == word) {
                names.push(word.to_owned());
            }
        }
        Self { code: code.into(), size: sources.parametric.sampling().size, names }
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// For each of its names.
    pub(super) fn values(&self, parameters: &Parameters, time: f64) -> Vec<f64> {
        let value =
            |name: &String| parameters.get(canonical_name(name)).map_or(0.0, |it| it.at(time));
        let own = [self.size.rows.into(), self.size.columns.into(), time];
        own.into_iter().chain(self.names[OWN.len()..].iter().map(value)).collect()
    }

    /// `None` if the engine did not answer. `is_unwanted` is told how long it has run.
    pub(super) fn run(
        &self,
        values: &[f64],
        allowed: Duration,
        is_unwanted: impl Fn(Duration) -> bool + Send + 'static,
    ) -> Option<Outcome> {
        let inputs = self.names.iter().cloned().zip(values.iter().copied()).collect();
        let job = Job { code: self.code.to_string(), inputs, limits: limits::ENGINE };
        let start = Instant::now();
        let is_overdue = move || {
            let elapsed = start.elapsed();
            elapsed >= allowed || is_unwanted(elapsed)
        };
        let stack = 2 * job.limits.stack_bytes as usize;
        unless_stuck(allowed + GRACE, stack, move || engine::run(&job, is_overdue))
    }
}

pub struct Recipe {
    pub inputs: Inputs,
    pub warnings: Vec<Remark>,
    /// For each face, how many vertices the loop had made before it.
    pub(super) vertices_before: Vec<u32>,
    is_timed: bool,
    /// Those that it read.
    parameters: Vec<String>,
}

impl Recipe {
    pub(super) fn new(
        inputs: Inputs,
        was_read: &[bool],
        vertices_before: Vec<u32>,
        warnings: Vec<Remark>,
    ) -> Self {
        let read = inputs.names.iter().zip(was_read).skip(OWN.len()).filter(|(_, read)| **read);
        let parameters = read.map(|(name, _)| canonical_name(name).to_owned()).collect();
        Self { is_timed: was_read[TIME], parameters, inputs, vertices_before, warnings }
    }

    /// Runs it again.
    pub fn mesh(&self, parameters: &Parameters, time: f64) -> Option<Mesh> {
        self.mesh_within(limits::TIME, self.inputs.size, parameters, time)
    }

    pub(super) fn mesh_within(
        &self,
        allowed: Duration,
        size: GridSize,
        parameters: &Parameters,
        time: f64,
    ) -> Option<Mesh> {
        let inputs = Inputs { size, ..self.inputs.clone() };
        let outcome = inputs.run(&inputs.values(parameters, time), allowed, |_| false)?;
        Some(assembly::assemble(&outcome.result.ok()?).ok()?.mesh)
    }
}

/// What a loop uses is what it read as it ran, so a `t` of its own does not make it move.
impl Formulas for Recipe {
    fn are_from(&self, _: &Spec) -> bool {
        false
    }

    fn parameter_names(&self) -> &[String] {
        &self.parameters
    }

    fn uses_time(&self) -> bool {
        self.is_timed
    }

    fn uses_parameter_at(&self, _: usize) -> bool {
        true
    }

    fn reading(&self, _: &Key) -> Option<&str> {
        None
    }

    fn warnings(&self, _: &Moment, _: &dyn Fn(&Key) -> bool) -> Vec<FieldWarning> {
        Vec::new()
    }
}
