//! Three ways to strike out the heaps that have a move to a cold heap.
//!
//! Each takes moves that agree modulo 8, so that they share one shift by bits and differ only in
//! their offsets in bytes.

use fearless_simd::{prelude::*, u64x8};

use super::ascending::Ascending;
use super::bits::{STRIP, VECTOR, load, store};

/// The most moves in a [`Moves`]: so few that what they reach stays in the first-level cache.
pub(super) const MOST_MOVES: usize = 64;

/// Moves from the heaps of the block that follows `past`. Each leads `8 * offset + shift` bits
/// back.
#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    pub past: &'a [u8],
    /// Each is at least the length of the block.
    pub offsets: Ascending<&'a [u32]>,
    /// At most 8.
    pub shift: u32,
}

/// Clears the bits of `open`, whole strips, that lead to a set bit. The cost is a load for each
/// move and vector: what the moves reach is united first, and only the union is shifted.
#[inline(always)]
pub(super) fn planes<S: Simd>(simd: S, moves: Moves<'_>, open: &mut [u8]) {
    let Moves { past, offsets, shift } = moves;
    let (Some(&least), Some(&largest)) = (offsets.first(), offsets.last()) else { return };
    assert!(
        open.len() <= least as usize && (largest as usize) < past.len(),
        "a move leaves the settled heaps"
    );
    let mut before = u64x8::splat(simd, 0);
    for (index, strip) in open.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
        let (mut byte, mut unions) = (0, [u64x8::splat(simd, 0); STRIP / VECTOR]);
        let origin = past.as_ptr_range().end.wrapping_add(index * STRIP);
        for &offset in &*offsets {
            // SAFETY: this strip ends within `open`, and the offsets ascend, so by the assertion
            // `open.len() <= offset < past.len()`. So all the bytes read lie in `past`.
            let reached = unsafe {
                let reached = origin.sub(offset as usize);
                if index == 0 {
                    byte |= *reached.sub(1);
                }
                &*reached.cast::<[u8; STRIP]>()
            };
            for (union, vector) in unions.iter_mut().zip(reached.as_chunks().0) {
                *union |= load(simd, vector);
            }
        }
        if index == 0 {
            before = u64x8::splat(simd, u64::from(byte) << 56);
        }
        for (union, vector) in unions.into_iter().zip(strip.as_chunks_mut().0) {
            let struck = (union << shift) | ((before.slide::<7>(union) >> 1) >> (63 - shift));
            store(load(simd, vector) & !struck, vector);
            before = union;
        }
    }
}

/// Drops from `open`, a list of bits, those that reach a set bit. The cost is a load for
/// each move and listed bit.
///
/// Inlined into vector code, its byte loads would be turned into slower inserts.
#[inline(never)]
pub(super) fn pull(moves: Moves<'_>, open: &mut Vec<u32>) {
    const ABREAST: usize = 4;
    let Moves { past, offsets, shift } = moves;
    let (Some(&least), Some(&largest)) = (offsets.first(), offsets.last()) else { return };
    let (origin, spread) = (past.len() - largest as usize - 1, (largest - least) as usize);
    let mut kept = 0;
    for first in (0..open.len()).step_by(ABREAST) {
        let (mut bits, mut reached, mut lanes) = ([0; ABREAST], [0; ABREAST], [past; ABREAST]);
        for lane in 0..ABREAST {
            bits[lane] = open[(first + lane).min(open.len() - 1)];
            reached[lane] = (bits[lane] + 8 - shift) as usize;
            lanes[lane] = &past[origin + reached[lane] / 8..][..spread + 1];
        }
        let mut unions = [0u8; ABREAST];
        for &offset in &*offsets {
            let index = largest.wrapping_sub(offset) as usize;
            for (union, lane) in unions.iter_mut().zip(lanes) {
                *union |= lane[index];
            }
        }
        for lane in 0..ABREAST.min(open.len() - first) {
            open[kept] = bits[lane];
            kept += usize::from(unions[lane] >> (reached[lane] % 8) & 1 == 0);
        }
    }
    open.truncate(kept);
}

/// Clears bit `8 * (offset - first) + shift + bit` of `open`, for each offset and each bit listed in
/// `cold`: the sieve. The cost is a store for each move and listed bit.
#[inline(always)]
pub(super) fn push(
    cold: &[u32],
    offsets: Ascending<&[u32]>,
    first: u32,
    shift: u32,
    open: &mut [u8],
) {
    assert!(offsets.first().is_none_or(|&least| least >= first));
    let (pairs, odd) = cold.as_chunks::<2>();
    // So few moves that what they touch stays in the cache from one cold heap to the next.
    let mut from_first = [0; 32];
    for offsets in offsets.chunks(from_first.len()) {
        from_first.iter_mut().zip(offsets).for_each(|(rest, offset)| *rest = offset - first);
        let offsets = &from_first[..offsets.len()];
        // SAFETY: none was below `first`, so they still ascend.
        unsafe {
            push_abreast(pairs, offsets, shift, open);
            push_abreast(odd.as_chunks::<1>().0, offsets, shift, open);
        }
    }
}

/// `N` cold heaps share the load of each offset.
///
/// # Safety
///
/// The offsets ascend.
#[inline(always)]
unsafe fn push_abreast<const N: usize>(
    cold: &[[u32; N]],
    offsets: &[u32],
    shift: u32,
    open: &mut [u8],
) {
    if cold.is_empty() {
        return;
    }
    let last = offsets.last().map_or(0, |&last| last as usize);
    let (room, open) = (open[last..].len(), open.as_mut_ptr());
    for bits in cold {
        let bits = bits.map(|bit| (bit + shift) as usize);
        assert!(bits.iter().all(|bit| bit / 8 < room));
        let lanes = bits.map(|bit| (open.wrapping_add(bit / 8), !(1 << (bit % 8))));
        for &offset in offsets {
            for (byte, mask) in lanes {
                // SAFETY: as asserted, `byte` is among the first `room` bytes of `open`. `last`
                // more bytes follow those, and no offset is greater than `last`.
                unsafe { *byte.add(offset as usize) &= mask };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    #[test]
    fn an_offset_out_of_range_is_refused_before_any_access() {
        let reads = |offset: u32| {
            let offsets = [offset];
            let moves =
                Moves { past: &[0; 4 * STRIP], offsets: Ascending::new(&offsets[..]), shift: 0 };
            let simd = fearless_simd::Fallback::new();
            catch_unwind(|| planes(simd, moves, &mut [0; 2 * STRIP])).is_ok()
        };
        let (open, past) = (2 * STRIP as u32, 4 * STRIP as u32);
        assert_eq!([open - 1, open, past - 1, past].map(reads), [false, true, true, false]);

        let writes = |offset: u32| {
            catch_unwind(|| push(&[15], Ascending::new(&[offset + 3][..]), 3, 1, &mut [0; 8]))
                .is_ok()
        };
        assert_eq!([5, 6, 9].map(writes), [true, false, false]);
    }
}
