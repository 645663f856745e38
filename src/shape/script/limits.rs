//! What a loop may take. A browser runs it on the page's own thread, so there it gets less.

use std::time::Duration;

use super::job::Limits;
use crate::platform::IS_BROWSER;

pub const TIME: Duration = Duration::from_millis(if IS_BROWSER { 500 } else { 5000 });
/// For all of a scene's loops. It is more than one may take, so that an endless one stops no other.
pub const TIME_FOR_SCENE: Duration = Duration::from_millis(if IS_BROWSER { 700 } else { 7000 });
/// For the runs that find where a moving loop goes.
pub const TIME_FOR_FRAMING: Duration = Duration::from_millis(if IS_BROWSER { 100 } else { 1500 });

/// In bytes.
pub const LONGEST_CODE: usize = 1_000_000;

pub const ENGINE: Limits = Limits {
    memory_bytes: if IS_BROWSER { 96 } else { 768 } << 20,
    stack_bytes: if IS_BROWSER { 256 } else { 4096 } << 10,
    length: if IS_BROWSER { 2_000_000 } else { 10_000_000 },
    prints: 500,
};
