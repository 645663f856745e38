//! Work that goes on beside the window's thread.

use std::sync::mpsc::{self, RecvTimeoutError, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use crate::platform::Instant;

/// A job whose end nobody waits for.
pub fn spawn(job: impl FnOnce() + Send + 'static) {
    thread::spawn(job);
}

/// Sleeps while other threads work. False in a browser, where the caller must return instead.
pub fn rest(time: Duration) -> bool {
    thread::sleep(time);
    true
}

/// `None` in a browser, if the job would have kept the page from answering.
pub fn unless_slow<T>(job: impl FnOnce() -> T) -> Option<T> {
    Some(job())
}

/// `None` if the job has not ended in time. It is then left to its thread, which has this much stack.
pub fn unless_stuck<T: Send + 'static>(
    patience: Duration,
    stack_bytes: usize,
    job: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    let builder = thread::Builder::new().stack_size(stack_bytes);
    let thread = builder.spawn(move || drop(sender.send(job()))).ok()?;
    match receiver.recv_timeout(patience) {
        Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(thread.join().err()?),
        result => result.ok(),
    }
}

/// Whether a job under [`unless_slow`] should stop, since its result will be dropped.
#[inline]
pub fn is_overdue() -> bool {
    false
}

/// Makes an iterator's next item while the last one is being used.
pub struct Producer<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Producer<T> {
    pub fn start(mut items: impl Iterator<Item = T> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::spawn(move || items.try_for_each(|item| sender.send(item).ok()));
        Self(receiver)
    }

    /// `None` if it is not ready by then.
    pub fn next_by(&self, deadline: Instant) -> Result<Option<T>> {
        match self.0.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Disconnected) => bail!("the picture could not be made"),
            received => Ok(received.ok()),
        }
    }
}

/// A job that takes its items as they come.
pub struct Consumer<T> {
    sender: Option<mpsc::SyncSender<T>>,
    job: Option<JoinHandle<Result<()>>>,
}

impl<T: Send + 'static> Consumer<T> {
    pub fn start(job: impl FnMut(T) -> Result<()> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(2);
        let job = thread::spawn(|| receiver.into_iter().try_for_each(job));
        Self { sender: Some(sender), job: Some(job) }
    }
}

impl<T> Consumer<T> {
    /// Gives the item back if there is no room for it yet. A job that has failed takes no more.
    pub fn offer(&mut self, item: T) -> Option<T> {
        match self.sender.as_ref()?.try_send(item).err()? {
            TrySendError::Full(item) => return Some(item),
            TrySendError::Disconnected(_) => self.close(),
        }
        None
    }

    pub fn close(&mut self) {
        self.sender = None;
    }

    pub fn is_open(&self) -> bool {
        self.sender.is_some()
    }

    pub fn is_finished(&self) -> bool {
        self.job.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn join(&mut self) -> Result<()> {
        self.close();
        let failed = |_| Err(anyhow!("the encoder failed"));
        self.job.take().map_or(Ok(()), |job| job.join().unwrap_or_else(failed))
    }
}

/// One that is given up must still clear up after itself.
impl<T> Drop for Consumer<T> {
    fn drop(&mut self) {
        self.join().ok();
    }
}
