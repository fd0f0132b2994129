//! The values of a block, in order, once its options by far moves are known.
//!
//! A value v is the mask 1 << v, and the mex of a union u is !u & (u + 1).

use std::cell::Cell;

use fearless_simd::{Level, Simd};
use num_traits::{PrimInt, WrappingAdd};

use super::seen::{self, NO_VALUE, RUN, Row};

/// No mask holds this value.
pub(super) const TOO_LARGE: u8 = 128;

/// Adds a block to the two in `values`, of which none passes `largest`. `far` has the options by all but the
/// `near` moves. Fails at a value that has no mask.
pub(super) fn finish<Mask: PrimInt + WrappingAdd>(
    level: Level,
    near: &[usize],
    far: &[Row],
    largest: u8,
    values: &mut Vec<u8>,
) -> bool {
    dispatch!(level, simd => finish_with::<_, Mask>(simd, near, far, largest, values))
}

#[inline(always)]
fn finish_with<S: Simd, Mask: PrimInt + WrappingAdd>(
    simd: S,
    near: &[usize],
    far: &[Row],
    mut largest: u8,
    values: &mut Vec<u8>,
) -> bool {
    let (short, long) = near.split_at(near.partition_point(|&amount| amount < RUN));
    let bits = 8 * size_of::<Mask>();
    // The last run and this one.
    let mut masks = [Mask::zero(); 2 * RUN];
    for (mask, &value) in masks.iter_mut().zip(&values[values.len() - RUN..]) {
        *mask = if value == NO_VALUE { Mask::zero() } else { Mask::one() << value.into() };
    }
    let mut rows = [[0; RUN]; TOO_LARGE as usize / 8];
    let runs = values.len() / 2 / RUN;
    for far in far.chunks_exact(far.len() / runs) {
        let rows = &mut rows[..seen::rows_for(largest)];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = far.get(index).copied().unwrap_or([0; RUN]);
        }
        out_of_line!(simd, seen::add(simd, values, values.len(), long, rows));
        let mut seen = [Mask::zero(); RUN];
        for (index, row) in rows[..usize::from(largest) / 8 + 1].iter().enumerate() {
            for (seen, &byte) in seen.iter_mut().zip(row) {
                *seen = *seen | Mask::from(byte).unwrap_or(Mask::zero()) << (8 * index % bits);
            }
        }
        match short.len() {
            ..=4 => follow::<Mask, 3>(short, &seen, &mut masks),
            _ => follow::<Mask, 8>(short, &seen, &mut masks),
        }
        masks.copy_within(RUN.., 0);
        // A union with no gap gives the mask 0, and so the value `bits`.
        let found: [u8; RUN] = std::array::from_fn(|at| masks[at].trailing_zeros() as u8);
        largest = found.iter().fold(largest, |largest, &value| value.max(largest));
        if usize::from(largest) == bits {
            return false;
        }
        values.extend(found);
    }
    true
}

/// Fills the second half of `masks`, heap by heap. The move 1 stays in a register, and the next
/// `UNROLLED` moves need no loop.
#[inline(always)]
fn follow<Mask: PrimInt + WrappingAdd, const UNROLLED: usize>(
    short: &[usize],
    seen: &[Mask; RUN],
    masks: &mut [Mask; 2 * RUN],
) {
    let masks = Cell::from_mut(&mut masks[..]).as_slice_of_cells();
    let nothing: [_; RUN] = std::array::from_fn(|_| Cell::new(Mask::zero()));
    let (takes_one, short) =
        short.strip_prefix(&[1]).map_or((Mask::zero(), short), |rest| (!Mask::zero(), rest));
    let (unrolled, rest) = short.split_at(short.len().min(UNROLLED));
    let mut lanes = [&nothing; UNROLLED];
    for (lane, amount) in lanes.iter_mut().zip(unrolled) {
        *lane = masks[RUN - amount..].first_chunk().unwrap_or(&nothing);
    }
    let mut last = masks[RUN - 1].get();
    for at in 0..RUN {
        let union =
            rest.iter().fold(seen[at], |union, amount| union | masks[RUN + at - amount].get());
        let union =
            lanes.iter().rfold(union, |union, lane| union | lane[at].get()) | last & takes_one;
        last = !union & union.wrapping_add(&Mask::one());
        masks[RUN + at].set(last);
    }
}
