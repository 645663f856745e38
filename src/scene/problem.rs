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
        let wanted = mistake.error.unknown_name.as_deref().filter(|_| mistake.error.fix.is_none());
        let hint = wanted.map(|name| {
            format!(". To use it, give `param.{}` a value", crate::words::excerpt(name))
        });
        Self {
            message: format!("{mistake}{}", hint.unwrap_or_default()),
            key: mistake.key,
            in_formula: Some(mistake.error),
        }
    }
}
