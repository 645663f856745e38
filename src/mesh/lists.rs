//! Lists of indices: dividing them among threads, picking from them, and looking them up.

use std::ops::Range;

use crate::platform::parallel::*;

/// Work is split into pieces of a fixed size, so that no result depends on the thread count.
pub const CHUNK: usize = 1 << 14;

/// `0..count` in pieces of [`CHUNK`].
pub fn chunks(count: usize) -> impl IndexedParallelIterator<Item = Range<usize>> {
    (0..count.div_ceil(CHUNK))
        .into_par_iter()
        .map(move |chunk| chunk * CHUNK..count.min((chunk + 1) * CHUNK))
}

/// An entry for each of `0..count`.
pub fn table<T: Send>(count: usize, entry: impl Fn(u32) -> T + Send + Sync) -> Vec<T> {
    (0..count as u32).into_par_iter().with_min_len(CHUNK).map(entry).collect()
}

/// A list in pieces of these lengths, for threads to fill.
pub fn runs_of<T>(mut list: &mut [T], lengths: impl IntoIterator<Item = usize>) -> Vec<&mut [T]> {
    lengths.into_iter().map_while(|length| list.split_off_mut(..length)).collect()
}

/// Fills a list with the items of each part in turn, on all threads. `lengths` are the parts'.
pub fn fill_by_parts<T: Send, Items: Iterator<Item = T>>(
    list: &mut [T],
    lengths: Vec<usize>,
    items: impl Fn(u32) -> Items + Sync,
) {
    runs_of(list, lengths).into_par_iter().enumerate().for_each(|(part, run)| {
        items(part as u32).enumerate().for_each(|(place, item)| run[place] = item);
    });
}

/// Those of `0..count` that pass a test, in order.
pub fn all_where(count: usize, test: impl Fn(usize) -> bool + Sync) -> Vec<u32> {
    let passing = |chunk: Range<usize>| {
        chunk.filter(|&index| test(index)).map(|index| index as u32).collect::<Vec<_>>()
    };
    chunks(count).map(passing).collect::<Vec<_>>().concat()
}

/// For each index below `count`, whether it is listed.
pub fn marked(count: usize, listed: impl IntoIterator<Item = u32>) -> Vec<bool> {
    let mut marks = vec![false; count];
    listed.into_iter().for_each(|index| marks[index as usize] = true);
    marks
}

/// Each number in the pairs once, in order.
pub fn members(pairs: impl IntoIterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut members: Vec<_> = pairs.into_iter().flatten().collect();
    members.par_sort_unstable();
    members.dedup();
    members
}
