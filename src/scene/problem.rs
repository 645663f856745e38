//! A mistake, tied to the setting that it is in.

use crate::formula;
use crate::shape::FieldError;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    /// As a user would type it.
    pub key: String,
    /// Complete in itself: it names the key or the file.
    pub message: String,
    /// The place and the fix, where the setting is a formula.
    pub in_formula: Option<Box<formula::Error>>,
}

impl Problem {
    pub fn new(key: &str, cause: impl std::fmt::Display) -> Self {
        Self::worded(key, format!("{key}: {cause}"))
    }

    /// For a cause that already names its place.
    pub fn worded(key: &str, message: impl std::fmt::Display) -> Self {
        Self { key: key.to_owned(), message: message.to_string(), in_formula: None }
    }
}

impl From<FieldError> for Problem {
    fn from(mistake: FieldError) -> Self {
        Self { message: mistake.to_string(), key: mistake.key, in_formula: Some(mistake.error) }
    }
}
