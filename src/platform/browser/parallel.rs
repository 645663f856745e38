//! Rayon's names for plain loops. A page has one thread, and Rayon would fall back to it by itself,
//! but would make the download a twentieth larger.

use std::cmp::Ordering;
pub use std::iter::{Iterator as IndexedParallelIterator, repeat_n};
use std::slice::{Chunks, ChunksMut, Iter, IterMut};

pub fn current_num_threads() -> usize {
    1
}

pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

pub struct Pool;

impl Pool {
    pub fn of(_threads: usize) -> Self {
        Self
    }

    pub fn run<T>(&self, job: impl FnOnce() -> T) -> T {
        job()
    }
}

pub trait IntoParallelIterator: IntoIterator + Sized {
    fn into_par_iter(self) -> Self::IntoIter {
        self.into_iter()
    }
}

impl<T: IntoIterator> IntoParallelIterator for T {}

pub trait ParallelIterator: Iterator + Sized {
    fn par_bridge(self) -> Self {
        self
    }

    fn with_min_len(self, _: usize) -> Self {
        self
    }

    fn with_max_len(self, _: usize) -> Self {
        self
    }

    fn map_init<S, R>(self, init: impl Fn() -> S, map: impl Fn(&mut S, Self::Item) -> R) -> impl Iterator<Item = R> {
        let mut state = init();
        self.map(move |item| map(&mut state, item))
    }

    fn for_each_init<S>(self, init: impl Fn() -> S, visit: impl Fn(&mut S, Self::Item)) {
        self.map_init(init, visit).for_each(drop);
    }

    fn flat_map_iter<I: IntoIterator>(self, map: impl Fn(Self::Item) -> I) -> impl Iterator<Item = I::Item> {
        self.flat_map(map)
    }

    fn find_map_first<R>(mut self, map: impl Fn(Self::Item) -> Option<R>) -> Option<R> {
        self.find_map(map)
    }

    fn reduce_with(self, op: impl Fn(Self::Item, Self::Item) -> Self::Item) -> Option<Self::Item> {
        self.reduce(op)
    }

    fn try_reduce_with<T>(mut self, op: impl Fn(T, T) -> Option<T>) -> Option<Option<T>>
    where
        Self: Iterator<Item = Option<T>>,
    {
        Some(self.next()?.and_then(|first| self.try_fold(first, |so_far, item| op(so_far, item?))))
    }
}

impl<T: Iterator> ParallelIterator for T {}

pub trait ParallelSlice<T> {
    fn par_iter(&self) -> Iter<'_, T>;
    fn par_iter_mut(&mut self) -> IterMut<'_, T>;
    fn par_chunks(&self, size: usize) -> Chunks<'_, T>;
    fn par_chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T>;
    fn par_sort_unstable_by(&mut self, order: impl Fn(&T, &T) -> Ordering);

    fn par_sort_unstable(&mut self)
    where
        T: Ord,
    {
        self.par_sort_unstable_by(T::cmp);
    }

    fn par_sort_unstable_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.par_sort_unstable_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> ParallelSlice<T> for [T] {
    fn par_iter(&self) -> Iter<'_, T> {
        self.iter()
    }

    fn par_iter_mut(&mut self) -> IterMut<'_, T> {
        self.iter_mut()
    }

    fn par_chunks(&self, size: usize) -> Chunks<'_, T> {
        self.chunks(size)
    }

    fn par_chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
        self.chunks_mut(size)
    }

    fn par_sort_unstable_by(&mut self, order: impl Fn(&T, &T) -> Ordering) {
        self.sort_unstable_by(order);
    }
}

pub trait ParallelExtend<T>: Extend<T> {
    fn par_extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.extend(items);
    }
}

impl<T> ParallelExtend<T> for Vec<T> {}
