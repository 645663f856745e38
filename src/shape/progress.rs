//! What the window and the thread that builds its meshes tell each other during a job.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Default)]
pub struct Progress {
    share: Arc<Mutex<Option<f32>>>,
    is_superseded: Arc<AtomicBool>,
}

impl Progress {
    /// How much of a long job is done. `None` between jobs.
    pub fn share(&self) -> Option<f32> {
        *self.share.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn during<T>(&self, job: impl FnOnce(&(dyn Fn(f32) + Sync)) -> T) -> T {
        let set = |share| *self.share.lock().unwrap_or_else(PoisonError::into_inner) = share;
        set(Some(0.0));
        let result = job(&|share| set(Some(share)));
        set(None);
        result
    }

    /// Whether other meshes are wanted by now, so that a builder may give up.
    pub fn is_superseded(&self) -> bool {
        self.is_superseded.load(Ordering::SeqCst)
    }

    pub fn set_superseded(&self, is_superseded: bool) {
        self.is_superseded.store(is_superseded, Ordering::SeqCst);
    }
}
