//! What work beside the window needs on any platform.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use anyhow::{Result, anyhow};

/// Turns a panic into an error, so that the window neither waits for ever nor says nothing.
pub fn guarded<T>(job: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(job)).map_err(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(payload.downcast_ref::<&str>().copied());
        anyhow!("{}", cause.unwrap_or("no cause was given"))
    })
}

/// How long a worker rests after one of an endless run of jobs, which then take a fifth of a core.
pub(super) fn rest_after(work: Duration) -> Duration {
    // Numbers that changed faster than ten times a second could not be read.
    (4 * work).clamp(Duration::from_millis(100), Duration::from_secs(3))
}
