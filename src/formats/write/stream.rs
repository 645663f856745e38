//! Formats long lists on every core, and writes them in order.

use std::io::{self, Write};

use crate::mesh::Positions;
use crate::platform::parallel::*;

/// Writes what `encode` appends for each item from 0 to `count`. One round of blocks is written
/// while the next is encoded, so memory does not grow with the list.
pub fn write_each(
    out: &mut (dyn Write + Send),
    count: usize,
    encode: impl Fn(usize, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    const BLOCK: usize = 4096;
    const BLOCKS_IN_ROUND: usize = 16;
    let mut encoding = vec![Vec::new(); BLOCKS_IN_ROUND];
    let mut encoded = encoding.clone();
    let mut write_all =
        |blocks: &[Vec<u8>]| blocks.iter().try_for_each(|bytes| out.write_all(bytes));
    for round_start in (0..count).step_by(BLOCK * BLOCKS_IN_ROUND) {
        let encode_block = |(block, bytes): (usize, &mut Vec<u8>)| {
            // On this thread's stack, its length shares no cache line with another block's.
            let mut own = std::mem::take(bytes);
            own.clear();
            let start = round_start + block * BLOCK;
            (start..count.min(start + BLOCK)).for_each(|item| encode(item, &mut own));
            *bytes = own;
        };
        let encode_round =
            || encoding.par_iter_mut().with_max_len(1).enumerate().for_each(encode_block);
        join(|| write_all(&encoded), encode_round).0?;
        std::mem::swap(&mut encoding, &mut encoded);
    }
    write_all(&encoded)
}

/// Appends each finite number after a space, in the fewest digits that read back the same.
#[inline]
pub fn push_numbers<const N: usize>(text: &mut Vec<u8>, numbers: [impl zmij::Float; N]) {
    let mut buffer = zmij::Buffer::new();
    for number in numbers {
        let digits = buffer.format_finite(number).as_bytes();
        text.push(b' ');
        let digits = digits.strip_suffix(b".0").unwrap_or(digits);
        text.extend_from_slice(if digits == b"-0" { b"0" } else { digits });
    }
}

#[inline]
pub fn push_position(text: &mut Vec<u8>, positions: &Positions, vertex: usize) {
    match positions {
        Positions::Single(positions) => push_numbers(text, positions[vertex].to_array()),
        Positions::Double(positions) => push_numbers(text, positions[vertex].to_array()),
    }
}

/// A name as one word, which can end no line and start no comment.
pub fn one_word(name: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-.".contains(letter);
    let word = name.replace(|letter| !is_plain(letter), "_");
    if word.is_empty() { "mesh".to_owned() } else { word }
}
