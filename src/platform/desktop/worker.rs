//! A thread with one job running and one waiting, where the newest request replaces the waiting one.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::platform::guarded;
use crate::platform::threads::rest_after;

struct Slots<Request, Reply> {
    waiting: Option<Request>,
    /// Whether the waiting request lets the worker rest first.
    can_wait: bool,
    running: bool,
    finished: Option<Reply>,
    /// Why the last job gave no reply.
    failure: Option<String>,
    closed: bool,
}

impl<Request, Reply> Slots<Request, Reply> {
    fn is_busy(&self) -> bool {
        self.running || self.waiting.is_some()
    }
}

struct Shared<Request, Reply> {
    slots: Mutex<Slots<Request, Reply>>,
    changed: Condvar,
}

impl<Request, Reply> Shared<Request, Reply> {
    fn lock(&self) -> MutexGuard<'_, Slots<Request, Reply>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Slots<Request, Reply>)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    /// `None` once the worker has been dropped.
    fn next_request(&self, rested: Instant) -> Option<Request> {
        let idle =
            self.changed.wait_while(self.lock(), |slots| slots.waiting.is_none() && !slots.closed);
        let resting = self.changed.wait_timeout_while(
            idle.unwrap_or_else(PoisonError::into_inner),
            rested.saturating_duration_since(Instant::now()),
            |slots| slots.can_wait && !slots.closed,
        );
        let (mut slots, _) = resting.unwrap_or_else(PoisonError::into_inner);
        slots.running = true;
        slots.waiting.take().filter(|_| !slots.closed)
    }
}

pub struct Worker<Request, Reply>(Arc<Shared<Request, Reply>>);

impl<Request: Send + 'static, Reply: Send + 'static> Worker<Request, Reply> {
    /// The window is repainted after each job.
    pub fn spawn(
        ctx: &egui::Context,
        mut work: impl FnMut(Request) -> Reply + Send + 'static,
    ) -> Self {
        let slots = Slots {
            waiting: None,
            can_wait: false,
            running: false,
            finished: None,
            failure: None,
            closed: false,
        };
        let shared = Arc::new(Shared { slots: Mutex::new(slots), changed: Condvar::new() });
        let (ctx, theirs) = (ctx.clone(), shared.clone());
        thread::spawn(move || {
            let mut rested = Instant::now();
            while let Some(request) = theirs.next_request(rested) {
                let start = Instant::now();
                let reply = guarded(|| work(request));
                rested = Instant::now() + rest_after(start.elapsed());
                theirs.update(|slots| {
                    slots.running = false;
                    slots.failure = reply.as_ref().err().map(ToString::to_string);
                    slots.finished = reply.ok();
                });
                ctx.request_repaint();
            }
        });
        Self(shared)
    }

    /// For jobs that must not hold the picture up. A thread never does.
    pub fn behind_the_picture(self) -> Self {
        self
    }

    pub fn request(&self, request: Request) {
        self.0.update(|slots| (slots.waiting, slots.can_wait) = (Some(request), false));
    }

    /// For one of an endless run of requests, which would otherwise keep a core busy.
    pub fn request_after_a_rest(&self, request: Request) {
        self.0.update(|slots| {
            slots.can_wait |= slots.waiting.is_none();
            slots.waiting = Some(request);
        });
    }

    /// Ends the rest before the request that is waiting.
    pub fn hurry(&self) {
        if std::mem::take(&mut self.0.lock().can_wait) {
            self.0.changed.notify_all();
        }
    }

    /// The newest reply, after waiting at most this long for every request to be answered.
    pub fn take(&self, patience: Duration) -> Option<Reply> {
        let waited =
            self.0.changed.wait_timeout_while(self.0.lock(), patience, |slots| slots.is_busy());
        waited.unwrap_or_else(PoisonError::into_inner).0.finished.take()
    }

    /// What to tell the user, until a later job succeeds.
    pub fn failure(&self) -> Option<String> {
        let cause = self.0.lock().failure.clone()?;
        Some(format!(
            "A fault in Chalkmesh left this view out of date; undo the last change ({cause})"
        ))
    }

    /// Every request has been answered, and the answer taken.
    pub fn is_idle(&self) -> bool {
        let slots = self.0.lock();
        !slots.is_busy() && slots.finished.is_none()
    }
}

impl<Request, Reply> Drop for Worker<Request, Reply> {
    fn drop(&mut self) {
        self.0.update(|slots| slots.closed = true);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_request_that_can_wait_is_still_answered() {
        let worker = Worker::spawn(&egui::Context::default(), |job: u32| job);
        for job in 1..=2 {
            worker.request_after_a_rest(job);
            assert_eq!(worker.take(Duration::from_secs(600)), Some(job));
        }
    }

    #[test]
    fn the_newest_request_replaces_the_waiting_one() {
        let (started, starts) = mpsc::channel();
        let (release, gate) = mpsc::channel();
        let worker = Worker::spawn(&egui::Context::default(), move |job: u32| {
            started.send(job).unwrap();
            gate.recv().unwrap_or(());
            job
        });
        worker.request(1);
        assert_eq!(starts.recv(), Ok(1));
        (2..=9).for_each(|job| worker.request(job));
        release.send(()).unwrap();
        drop(release);
        assert_eq!(worker.take(Duration::from_secs(600)), Some(9));
        assert_eq!(starts.try_iter().collect::<Vec<_>>(), [9]);
        assert!(worker.is_idle());
    }

    #[test]
    fn a_job_that_panics_is_reported_and_the_next_one_runs() {
        let worker = Worker::spawn(&egui::Context::default(), |divisor: u32| 6 / divisor);
        worker.request(0);
        assert_eq!(worker.take(Duration::from_secs(600)), None);
        assert!(worker.is_idle() && worker.failure().unwrap().contains("divide by zero"));
        worker.request(2);
        assert_eq!((worker.take(Duration::from_secs(600)), worker.failure()), (Some(3), None));
    }
}
