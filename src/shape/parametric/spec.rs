//! A surface as the user wrote it.

use std::ops::Range;

use strum::{Display, EnumString, VariantNames};

use super::Construction;
use crate::formula::{self, Interval};
use crate::keys::{Key, Parameter, Parameters, Problem, Slot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The setting that holds it, such as `formula.x`.
    pub key: Key,
    pub text: String,
}

/// Its bounds may use parameters, `t`, and terms of those alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub min: Field,
    pub max: Field,
}

/// Which way the row variable grows, seen from the front with the texture upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum RowsRun {
    /// Columns run right, and the front is column × row.
    Up,
    /// Columns run right, and the front is row × column.
    Down,
    /// Columns run up, and the front is row × column.
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SurfaceSpec {
    /// That of the rows, then that of the columns.
    pub variables: [Variable; 2],
    pub position: [Field; 3],
    pub construction: Construction,
    /// Helpers by signature, `r` or `g(a, b)`, in any order. They may use the variables, `t`,
    /// parameters and each other.
    pub terms: Vec<(String, Field)>,
    pub parameters: Vec<String>,
    pub reaches: Reaches,
    pub rows_run: RowsRun,
}

/// The values that each parameter can take, which settle how many terms of a sum are written out.
/// Formulas with no sum have none, and so are not compiled again as a slider moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reaches(pub(crate) Vec<Interval>);

/// A parameter is never NaN.
impl Eq for Reaches {}

impl Reaches {
    pub fn of<'a>(mut texts: impl Iterator<Item = &'a String>, parameters: &Parameters) -> Self {
        let reach =
            |it: &Parameter| Interval::around([it.value - it.amplitude, it.value + it.amplitude]);
        match texts.any(|text| formula::may_have_sum(text)) {
            true => Self(parameters.values().map(reach).collect()),
            false => Self::default(),
        }
    }
}

/// The inputs that all of a surface's points share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    pub time: f64,
    /// One for each of [`SurfaceSpec::parameters`].
    pub parameters: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key}, column {}: {error}", error.column(text))]
pub struct FieldError {
    pub key: Key,
    pub text: String,
    pub error: Box<formula::Error>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldWarning {
    pub key: Key,
    pub text: String,
    pub warning: formula::Warning,
}

impl std::fmt::Display for FieldWarning {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { key, text, warning } = self;
        write!(out, "{key}, column {}: {}", warning.column(text), warning.message)
    }
}

impl Field {
    /// Whether it is a profile or a height, which a bracket always calls.
    pub(super) fn is_profile(&self) -> bool {
        self.key.slot == Slot::formula(super::PROFILE)
    }

    /// The number that it gives as an end of a range. `uniforms` are the values of its graph's nodes.
    pub(crate) fn bound(&self, value: formula::Value, uniforms: &[f64]) -> Result<f64, FieldError> {
        let message = "this bound has no value; it must be a number between -3e38 and 3e38";
        value.among(uniforms).ok_or_else(|| self.blame_whole(message.into()))
    }

    /// For the far end of a range that has no length.
    pub fn same_as(&self, start: &Self, variable: &str, value: f64) -> FieldError {
        let (value, start) = (value as f32, &start.key);
        self.blame_whole(format!(
            "{variable} starts and ends at {value:?}; make this differ from {start}"
        ))
    }

    pub fn warn(&self, warning: formula::Warning) -> FieldWarning {
        FieldWarning { key: self.key.clone(), text: self.text.clone(), warning }
    }

    pub(super) fn blame(&self, error: formula::Error) -> FieldError {
        FieldError { key: self.key.clone(), text: self.text.clone(), error: Box::new(error) }
    }

    pub(in crate::shape) fn blame_at(&self, span: Range<usize>, message: String) -> FieldError {
        self.blame(formula::Error::new(message, span))
    }

    pub(in crate::shape) fn blame_whole(&self, message: String) -> FieldError {
        self.blame_at(0..self.text.len(), message)
    }
}

impl From<FieldError> for Problem {
    fn from(mistake: FieldError) -> Self {
        let wanted = mistake.error.unknown_name.as_deref().filter(|_| mistake.error.fix.is_none());
        let hint = wanted.map(|name| {
            format!(". To use it, give `param.{}` a value", crate::words::excerpt(name))
        });
        let message = format!("{mistake}{}", hint.unwrap_or_default());
        Self { in_formula: Some(mistake.error), ..Self::worded(mistake.key, message) }
    }
}
