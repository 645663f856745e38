//! What the desktop does on other threads, done on the page's own.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::platform::Instant;

/// What a job that nobody asked for may take.
const SLOW: Duration = Duration::from_millis(500);
/// Reading the clock costs as much as many steps of a search.
const CALLS_PER_LOOK: u32 = 256;

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
    static CALLS: Cell<u32> = const { Cell::new(0) };
    static IS_OVERDUE: Cell<bool> = const { Cell::new(false) };
}

pub fn spawn(job: impl FnOnce() + Send + 'static) {
    job();
}

pub fn rest(_: Duration) -> bool {
    false
}

pub fn unless_slow<T>(job: impl FnOnce() -> T) -> Option<T> {
    DEADLINE.set(Some(Instant::now() + SLOW));
    let result = job();
    DEADLINE.set(None);
    (!IS_OVERDUE.take()).then_some(result)
}

pub fn unless_stuck<T>(_: Duration, _: usize, job: impl FnOnce() -> T) -> Option<T> {
    Some(job())
}

#[inline]
pub fn is_overdue() -> bool {
    if CALLS.replace(CALLS.get().wrapping_add(1)).is_multiple_of(CALLS_PER_LOOK) {
        IS_OVERDUE.set(DEADLINE.get().is_some_and(|deadline| Instant::now() > deadline));
    }
    IS_OVERDUE.get()
}

/// Makes each item when it is wanted.
pub struct Producer<T>(RefCell<Box<dyn Iterator<Item = T>>>);

impl<T> Producer<T> {
    pub fn start(items: impl Iterator<Item = T> + 'static) -> Self {
        Self(RefCell::new(Box::new(items)))
    }

    pub fn next_by(&self, _: Instant) -> Result<Option<T>> {
        self.0.borrow_mut().next().context("the picture could not be made").map(Some)
    }
}

/// Takes each item as it is offered.
pub struct Consumer<T> {
    job: Option<Box<dyn FnMut(T) -> Result<()>>>,
    failure: Option<anyhow::Error>,
}

impl<T> Consumer<T> {
    pub fn start(job: impl FnMut(T) -> Result<()> + 'static) -> Self {
        Self { job: Some(Box::new(job)), failure: None }
    }

    pub fn offer(&mut self, item: T) -> Option<T> {
        self.failure = Some(self.job.as_mut()?(item).err()?);
        self.close();
        None
    }

    pub fn close(&mut self) {
        self.job = None;
    }

    pub fn is_open(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_finished(&self) -> bool {
        !self.is_open()
    }

    pub fn join(&mut self) -> Result<()> {
        self.close();
        self.failure.take().map_or(Ok(()), Err)
    }
}
