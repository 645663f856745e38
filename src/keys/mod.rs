//! Settings in general: how one is declared, the keys that name them, and their values.

mod key;
mod parameter;
mod problem;
mod setting;
mod traits;
mod value;

pub use key::{Key, ObjectId, Patch, REMOVED, SAME, Side, Slot, entries_of, patch};
pub use parameter::{Parameter, Parameters, parameter_values};
pub use problem::{InCode, Printed, Problem};
pub use setting::{Declared, Group, Kind, Language, NumberKind, Setting, set_in};
pub(crate) use setting::{groups, settings};
pub use traits::{Traits, Turn};
pub(crate) use value::stored_by_name;
pub use value::{AUTO, Stored, Value};
