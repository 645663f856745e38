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
    /// Counted from 1, where the setting is code.
    pub line: Option<u32>,
    /// What that code had printed before it failed.
    pub printed: Option<Arc<Vec<Printed>>>,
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
        Self {
            key,
            message,
            in_formula: None,
            edges: None,
            proposal: None,
            line: None,
            printed: None,
        }
    }

    pub fn at_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn on_the_right(self) -> Self {
        let message = format!("on the right side, {}", self.message);
        Self { key: self.key.on(Side::Right), message, ..self }
    }
}
