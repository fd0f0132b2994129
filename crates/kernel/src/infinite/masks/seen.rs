//! The values of the options of many heaps at once, from a byte for each heap.

use fearless_simd::{prelude::*, u8x16};

use crate::prefetch::prefetch;

/// Heaps that take a move together.
pub(super) const RUN: usize = 64;
/// Stands for a heap below 0.
pub(super) const NO_VALUE: u8 = u8::MAX;

/// How many bytes ahead each move fetches the values.
const AHEAD: usize = 3 * RUN;
/// The 16 bytes from `15 - i` on are a shuffle that gives all ones for i, and 0 for any other.
const CHOICE: [u8; 31] = {
    let mut choice = [0; 31];
    choice[15] = u8::MAX;
    choice
};

/// Eight values for each heap of a run. In row j, bit i says that some option has the value 8 j + i.
pub(super) type Row = [u8; RUN];

/// The rows for values up to `largest`.
pub(super) fn rows_for(largest: u8) -> usize {
    2 * (usize::from(largest) / 16 + 1)
}

/// Adds to `rows` the options by `moves` of the run that starts at `values[at]`. There are
/// [`rows_for`] the largest of them, and each move is from [`RUN`] to `at`.
#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, values: &[u8], at: usize, moves: &[usize], rows: &mut [Row]) {
    // The registers hold eight rows.
    for (first, rows) in (0..).step_by(4).zip(rows.chunks_mut(8)) {
        match rows.as_chunks_mut().0 {
            [a] => add_rows(simd, values, at, moves, first, [a]),
            [a, b] => add_rows(simd, values, at, moves, first, [a, b]),
            [a, b, c] => add_rows(simd, values, at, moves, first, [a, b, c]),
            [a, b, c, d] => add_rows(simd, values, at, moves, first, [a, b, c, d]),
            _ => unreachable!("rows come in pairs"),
        }
    }
}

/// A pair of rows is for 16 values, and `first` pairs come before these. The high four bits of a value choose
/// the pair, and the low four a bit in one of its rows.
#[inline(always)]
fn add_rows<S: Simd, const PAIRS: usize>(
    simd: S,
    values: &[u8],
    at: usize,
    moves: &[usize],
    first: usize,
    mut pairs: [&mut [Row; 2]; PAIRS],
) {
    let bits = |row: usize| {
        S::u8s::block_splat(u8x16::from_fn(simd, |low| (1u16 << low >> (8 * row)) as u8))
    };
    let choice = |pair: usize| {
        S::u8s::block_splat(u8x16::from_slice(simd, &CHOICE[15 - first - pair..][..16]))
    };
    let (bits, choices) = ([bits(0), bits(1)], std::array::from_fn::<_, PAIRS, _>(choice));
    let (zero, width) = (S::u8s::splat(simd, 0), S::u8s::LEN);
    for lane in (0..RUN).step_by(width) {
        let mut seen = [[zero; 2]; PAIRS];
        for &amount in moves {
            let options = &values[at + lane - amount..][..width];
            if lane == 0 {
                prefetch(options.as_ptr().wrapping_add(AHEAD));
            }
            let options = S::u8s::from_slice(simd, options);
            let (low, high) = (options & 0x0f, options >> 4);
            let bits =
                [bits[0].swizzle_dyn_within_blocks(low), bits[1].swizzle_dyn_within_blocks(low)];
            for (seen, choice) in seen.iter_mut().zip(choices) {
                let is_chosen = choice.swizzle_dyn_within_blocks(high);
                *seen = [seen[0] | bits[0] & is_chosen, seen[1] | bits[1] & is_chosen];
            }
        }
        for (rows, seen) in pairs.iter_mut().zip(seen) {
            for (row, seen) in rows.iter_mut().zip(seen) {
                let row = &mut row[lane..][..width];
                (S::u8s::from_slice(simd, row) | seen).store_slice(row);
            }
        }
    }
}
