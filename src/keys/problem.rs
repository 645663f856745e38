//! A mistake, tied to the setting that it is in.

use std::sync::Arc;

use glam::DVec3;

use super::{Key, Side};
use crate::formula;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub key: Key,
    /// Complete in itself: it names the key or the file.
    pub message: String,
    /// The place and the fix, where the setting is a formula.
    pub in_formula: Option<Box<formula::Error>>,
    /// Its place in the object's own space, where that is in a mesh.
    pub edges: Option<Arc<Vec<[DVec3; 2]>>>,
    /// A number that the setting could have in its place.
    pub proposal: Option<Box<f64>>,
    pub in_code: Option<Box<InCode>>,
}

/// More about a mistake in a loop or a shader.
#[derive(Clone, Debug)]
pub struct InCode {
    /// Counted from 1.
    pub line: Option<u32>,
    /// A name in the code that a parameter would give a value.
    pub lacking: Option<String>,
    /// What the code had printed before it failed.
    pub printed: Arc<Vec<Printed>>,
}

/// One call of `console.log`.
#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    pub line: u32,
    pub text: String,
}

impl Problem {
    pub fn new(key: impl Into<Key>, cause: impl std::fmt::Display) -> Self {
        let key = key.into();
        Self::worded(&key, format!("{key}: {cause}"))
    }

    /// For a cause that already names its place.
    pub fn worded(key: impl Into<Key>, message: impl std::fmt::Display) -> Self {
        let (key, message) = (key.into(), message.to_string());
        Self { key, message, in_formula: None, edges: None, proposal: None, in_code: None }
    }

    pub fn in_code(self, line: Option<u32>, printed: Vec<Printed>) -> Self {
        Self {
            in_code: Some(InCode { line, lacking: None, printed: printed.into() }.into()),
            ..self
        }
    }

    pub fn line(&self) -> Option<u32> {
        self.in_code.as_ref()?.line
    }

    pub fn lacking_parameter(&self) -> Option<&str> {
        self.in_code.as_ref()?.lacking.as_deref()
    }

    pub fn printed(&self) -> Option<&Vec<Printed>> {
        Some(&self.in_code.as_ref()?.printed)
    }

    pub fn on_the_right(self) -> Self {
        let message = format!("on the right side, {}", self.message);
        Self { key: self.key.on(Side::Right), message, ..self }
    }
}
