//! Loops that are shared among the cores.

pub use rayon::iter::repeat_n;
pub use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use rayon::{current_num_threads, join};

/// Threads for one kind of work, so that none queues behind another. The global pool is left to
/// the window's own thread.
pub struct Pool(Option<ThreadPool>);

impl Pool {
    pub fn of(threads: usize) -> Self {
        Self(ThreadPoolBuilder::new().num_threads(threads.max(1)).build().ok())
    }

    pub fn run<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }
}
