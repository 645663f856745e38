//! Stable sorting with one copy of the sort. The standard library's is compiled anew for each place
//! that calls it, and each copy adds over a kilobyte to the browser's download.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let places = sorted_places(self.len(), &|a, b| compare(&self[a], &self[b]));
        arrange(places, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let places = sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        arrange(places, &mut |a, b| self.swap(a, b));
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings the item at `sources[place]` to each place, one cycle of the permutation at a time.
#[inline(never)]
fn arrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_librarys_stable_sort() {
        let mut random = fastrand::Rng::with_seed(5);
        for count in 0..200 {
            let mut wanted = Vec::from_iter((0..count).map(|place| (random.u8(..9), place)));
            let [mut by_key, mut by_pairs] = [wanted.clone(), wanted.clone()];
            wanted.sort_by_key(|it| it.0);
            by_key.order_by_key(|it| it.0);
            by_pairs.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!([&by_key, &by_pairs], [&wanted; 2]);
        }
    }
}
