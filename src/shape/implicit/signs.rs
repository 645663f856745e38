//! Which points of the lattice are inside, one bit for each.

use multiversion::multiversion;

use super::blocks::BLOCK;
use super::samples::{Registers, Samples};
use crate::platform::parallel::*;

const BITS: usize = u64::BITS as usize;

/// A point is inside where left − right is negative. One where it is 0, or has no value, is not.
pub(super) struct Signs {
    pub points: usize,
    words_in_row: usize,
    words: Vec<u64>,
}

/// `values` are those of a row's points from `first` on.
#[multiversion(targets = "simd")]
fn pack(values: &[f64], first: usize, row: &mut [u64]) {
    for (x, values) in (first..).step_by(BLOCK[0]).zip(values.chunks(BLOCK[0])) {
        let bits = |values: &[f64]| {
            values.iter().enumerate().fold(0, |all, (bit, &it)| all | u64::from(it < 0.0) << bit)
        };
        // A whole block has a length that the compiler knows.
        let whole = <&[f64; BLOCK[0]]>::try_from(values);
        row[x / BITS] |= whole.map_or_else(|_| bits(values), |whole| bits(whole)) << (x % BITS);
    }
}

/// The places of a word's ones, given the place of the word in its row.
fn ones((word, mut bits): (usize, u64)) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| word * BITS + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Signs {
    pub fn of(samples: &Samples) -> Self {
        let points = samples.lattice.points as usize;
        let words_in_row = points.div_ceil(BITS);
        let mut words = vec![0; words_in_row * points * points];
        let planes = words.par_chunks_mut(words_in_row * points).enumerate();
        planes.for_each_init(Registers::default, |registers, (z, plane)| {
            for (y, row) in plane.chunks_mut(words_in_row).enumerate() {
                for run in &samples.band(y, z).inside {
                    for x in run.clone().step_by(BLOCK[0]) {
                        row[x / BITS] |= ((1 << BLOCK[0].min(run.end - x)) - 1) << (x % BITS);
                    }
                }
            }
            samples.plane(z, registers, |y, x, values| {
                pack(values, x, &mut plane[y * words_in_row..])
            });
        });
        Self { points, words_in_row, words }
    }

    #[inline]
    fn row(&self, y: usize, z: usize) -> &[u64] {
        &self.words[(z * self.points + y) * self.words_in_row..][..self.words_in_row]
    }

    #[inline]
    pub fn is_inside(&self, [x, y, z]: [usize; 3]) -> bool {
        self.row(y, z)[x / BITS] >> (x % BITS) & 1 == 1
    }

    /// One word of a row, and the same for the points one step further along it.
    #[inline]
    fn with_next(row: &[u64], word: usize) -> [u64; 2] {
        [row[word], row[word] >> 1 | row.get(word + 1).map_or(0, |next| next << (BITS - 1))]
    }

    /// The points of a word that are not the last of their row.
    #[inline]
    fn before_last(&self, word: usize) -> u64 {
        1u64.unbounded_shl((self.points - 1 - word * BITS) as u32).wrapping_sub(1)
    }

    /// For each word of a row, the points whose edge along an axis ends on the other side.
    #[inline]
    fn crossed_words(&self, axis: usize, y: usize, z: usize) -> impl Iterator<Item = (usize, u64)> {
        let beside =
            |index: usize, own: usize| (index + usize::from(axis == own)).min(self.points - 1);
        let (row, other) = (self.row(y, z), self.row(beside(y, 1), beside(z, 2)));
        (0..row.len()).map(move |word| {
            let [here, next] = Self::with_next(row, word);
            (
                word,
                if axis == 0 { (here ^ next) & self.before_last(word) } else { here ^ other[word] },
            )
        })
    }

    /// The x of each point of a row whose edge along an axis the surface crosses.
    pub fn crossed(&self, axis: usize, y: usize, z: usize) -> impl Iterator<Item = usize> {
        self.crossed_words(axis, y, z).flat_map(ones)
    }

    /// How many edges along each axis the surface crosses, of those that start in one plane.
    pub fn crossings(&self, z: usize) -> [usize; 3] {
        [0, 1, 2].map(|axis| {
            let words = (0..self.points).flat_map(|y| self.crossed_words(axis, y, z));
            words.filter(|(_, bits)| *bits != 0).map(|(_, bits)| bits.count_ones() as usize).sum()
        })
    }

    /// Calls `visit` with the x and the case of each cube of a row that has corners on both sides.
    #[inline]
    pub fn mixed_cubes(&self, y: usize, z: usize, mut visit: impl FnMut(usize, u8)) {
        let rows = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(up, back)| self.row(y + up, z + back));
        for word in 0..self.words_in_row {
            let corners = rows.map(|row| Self::with_next(row, word));
            let corners = corners.as_flattened();
            let mixed = corners.iter().fold(0, |mixed, corner| mixed | (corner ^ corners[0]));
            for x in ones((word, mixed & self.before_last(word))) {
                let bit = |corner: &u64| (corner >> (x % BITS)) as u8 & 1;
                visit(x, corners.iter().rev().fold(0, |case, corner| case << 1 | bit(corner)));
            }
        }
    }
}
