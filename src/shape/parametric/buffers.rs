//! Shared buffers whose address changes exactly when their contents do, and whose memory is reused.

use std::sync::Arc;

use crate::mesh::Shared;
use crate::platform::parallel::*;

/// One on screen, one on its way there, and one to fill.
const MOST_LENT: usize = 3;

#[derive(Default)]
pub struct Pool<T> {
    lent: Vec<Shared<T>>,
}

impl<T: Copy + Default + Send> Pool<T> {
    /// A buffer of this length, with any contents.
    pub fn take(&mut self, length: usize) -> Vec<T> {
        let returned = self.lent.extract_if(.., |buffer| Arc::strong_count(buffer) == 1);
        let roomy = returned
            .filter_map(Arc::into_inner)
            .filter(|buffer| buffer.capacity() >= length)
            .last();
        let mut buffer = roomy.unwrap_or_default();
        buffer.truncate(length);
        // Most of the cost is the first touch of each page, which threads can share.
        buffer.par_extend(repeat_n(T::default(), length - buffer.len()).with_min_len(1 << 16));
        buffer
    }

    pub fn lend(&mut self, buffer: Vec<T>) -> Shared<T> {
        if self.lent.len() == MOST_LENT {
            self.lent.remove(0);
        }
        let shared = Arc::new(buffer);
        self.lent.push(shared.clone());
        shared
    }
}

/// The latest result of some work, and what it was made from.
pub struct Latest<Key, T> {
    latest: Option<(Key, Shared<T>)>,
    pool: Pool<T>,
}

impl<Key, T: Default> Default for Latest<Key, T> {
    fn default() -> Self {
        Self { latest: None, pool: Pool::default() }
    }
}

impl<Key: PartialEq, T: Copy + Default + Send> Latest<Key, T> {
    pub fn get(&mut self, key: Key, make: impl FnOnce(&Key, &mut Pool<T>) -> Vec<T>) -> Shared<T> {
        if let Some((_, value)) = self.latest.as_ref().filter(|(latest, _)| *latest == key) {
            return value.clone();
        }
        self.forget();
        let value = make(&key, &mut self.pool);
        self.latest.insert((key, self.pool.lend(value))).1.clone()
    }

    pub fn forget(&mut self) {
        self.latest = None;
    }
}

/// `latest` if it already holds `contents`, or else a new buffer that takes its place.
pub fn unless_same<T: PartialEq>(latest: &mut Shared<T>, contents: Vec<T>) -> Shared<T> {
    if **latest != contents {
        *latest = Arc::new(contents);
    }
    latest.clone()
}
