//! The browser's way to the engine, which is a module of its own there: see `web/engine.js`.

use super::job::{Cause, Job, Outcome};
use crate::platform::site::{self, Trap};

pub fn run(job: &Job, is_overdue: impl FnMut() -> bool + 'static) -> Outcome {
    let sent = postcard::to_stdvec(job).expect("a job is plain data");
    let cause = match site::run_engine(&sent, is_overdue) {
        Ok(answer) => return postcard::from_bytes(&answer).expect("both are of one build"),
        Err(Trap::Stack) => Cause::Recursion,
        Err(Trap::Memory) => Cause::Memory,
    };
    Outcome::stopped(cause, job.inputs.len())
}
