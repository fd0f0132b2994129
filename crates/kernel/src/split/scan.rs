//! Searches the splits of one total for the values that are still missing, a vector at a time.
//!
//! The missing values of one window are a table of bits. The upper bits of a value choose a byte of
//! it by a shuffle, and the lowest three choose a bit by another.

use std::ops::Range;

use fearless_simd::{Level, prelude::*, u8x16};

/// The most words in a window.
const MAX_WINDOW: usize = 16;

/// Splits whose bytes stay in the first cache while several totals read them.
pub(super) const TILE: usize = 4096;
/// How far a total may lie past the heaps that are known.
pub(super) const MAX_AHEAD: usize = 128;

/// Words in a window: two vectors of `bytes` bytes, which one shuffle can index.
pub(super) const fn window(bytes: usize) -> usize {
    if bytes < 16 { MAX_WINDOW } else { bytes / 4 }
}

/// Each value as two bytes. Nim addition acts on each byte alone.
#[derive(Default)]
pub(super) struct Scanner {
    forward: [Vec<u8>; 2],
    /// The first half of the heaps, from the end of the buffer back.
    backward: [Vec<u8>; 2],
}

fn bytes(value: usize) -> [u8; 2] {
    [(value >> 3) as u8, (value & 7 | value >> 11 << 3) as u8]
}

/// Values that are looked for, all in one window.
#[derive(Clone, Copy, Default)]
pub(super) struct Sought {
    /// The first value of the window.
    pub base: usize,
    pub missing: [u64; MAX_WINDOW],
}

impl Sought {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.missing.iter().fold(0, |any, word| any | word) == 0
    }

    /// The one pair of words that holds all that is missing, if there is such a pair.
    #[inline(always)]
    fn narrow(&self) -> Option<usize> {
        let pairs = self.missing.as_chunks::<2>().0;
        let first = pairs.iter().position(|pair| *pair != [0; 2])?;
        pairs[first + 1..].iter().all(|pair| *pair == [0; 2]).then_some(first)
    }

    /// The table for the shuffle: the whole window, or else the `narrow` pair of words repeated in
    /// each 16 bytes, which allows a cheaper shuffle.
    #[inline(always)]
    fn table<S: Simd>(&self, simd: S, narrow: Option<usize>) -> [S::u8s; 2] {
        let bytes = self.missing.map(u64::to_le_bytes);
        let bytes = bytes.as_flattened();
        if let Some(pair) = narrow {
            return [S::u8s::block_splat(u8x16::from_slice(simd, &bytes[16 * pair..][..16])); 2];
        }
        let (first, second) = bytes[..2 * S::u8s::LEN].split_at(S::u8s::LEN);
        [S::u8s::from_slice(simd, first), S::u8s::from_slice(simd, second)]
    }

    /// Takes out the value with these two bytes; 1 if it was there, and otherwise 0.
    #[inline(always)]
    fn strike(&mut self, high: u8, low: u8) -> u32 {
        let (high, low) = (usize::from(high), usize::from(low));
        let value = (high << 3 | low & 7 | low >> 3 << 11) ^ self.base;
        self.missing.get_mut(value / 64).map_or(0, |word| {
            let struck = *word >> (value % 64) & 1;
            *word ^= struck << (value % 64);
            struck as u32
        })
    }
}

impl Scanner {
    pub fn push(&mut self, value: u16) {
        let parts = self.forward.iter_mut().zip(&mut self.backward).zip(bytes(value.into()));
        for ((forward, backward), byte) in parts {
            forward.push(byte);
            let half = (forward.len() - 1).min(forward.len() / 2 + MAX_AHEAD);
            if half >= backward.len() {
                backward.splice(..0, std::iter::repeat_n(0, half + 64));
            }
            let last = backward.len() - 1;
            backward[last - half] = forward[half];
        }
    }

    /// Strikes out the values of the splits of `total` whose lesser heap is in `lesser`.
    pub fn scan(&self, level: Level, total: usize, lesser: Range<usize>, sought: &mut Sought) {
        // Every level has its own copy here, since SSE2 lacks the shuffle.
        fearless_simd::dispatch!(level, simd => self.scan_with(simd, total, lesser, sought));
    }

    /// Whether a split of `total` whose lesser heap is in `lesser` has this value.
    pub fn has(&self, level: Level, total: usize, lesser: Range<usize>, value: usize) -> bool {
        dispatch!(level, simd => self.has_with(simd, total, lesser, value))
    }

    #[inline(always)]
    fn has_with<S: Simd>(&self, simd: S, total: usize, lesser: Range<usize>, value: usize) -> bool {
        let (lanes, count) = (S::u8s::LEN, lesser.len());
        let ([a, b, c, d], [high, low]) = (self.splits(total, lesser), bytes(value));
        let mut least = S::u8s::splat(simd, 1);
        let highs = a.chunks_exact(lanes).zip(b.chunks_exact(lanes));
        for ((a, b), (c, d)) in highs.zip(c.chunks_exact(lanes).zip(d.chunks_exact(lanes))) {
            let highs = S::u8s::from_slice(simd, a) ^ S::u8s::from_slice(simd, b) ^ high;
            let lows = S::u8s::from_slice(simd, c) ^ S::u8s::from_slice(simd, d) ^ low;
            least = least.min(highs | lows);
        }
        least.simd_eq(0).any_true()
            || (count - count % lanes..count)
                .any(|at| a[at] ^ b[at] == high && c[at] ^ d[at] == low)
    }

    /// For each such split: the first bytes of its lesser and its greater heap, and then the second bytes.
    #[inline(always)]
    fn splits(&self, total: usize, lesser: Range<usize>) -> [&[u8]; 4] {
        let near = |part: usize| {
            let backward = &self.backward[part];
            &backward[backward.len() - lesser.end..][..lesser.len()]
        };
        let far = |part: usize| &self.forward[part][total + 1 - lesser.end..][..lesser.len()];
        [near(0), far(0), near(1), far(1)]
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&self, simd: S, total: usize, lesser: Range<usize>, sought: &mut Sought) {
        let lanes = S::u8s::LEN;
        let count = lesser.len();
        let [a, b, c, d] = self.splits(total, lesser);

        let narrow = sought.narrow();
        let [high, low] = bytes(sought.base + 128 * narrow.unwrap_or(0));
        let (high, low) = (S::u8s::splat(simd, high), S::u8s::splat(simd, low));
        // An index past 15 is outside the window. It may give any byte, since a hit is checked.
        let bits = S::u8s::from_fn(simd, |lane| 1u8.checked_shl(lane as u32 % 16).unwrap_or(0));
        let mut table = sought.table(simd, narrow);
        let mut left: u32 = sought.missing.iter().map(|word| word.count_ones()).sum();
        let step = 2 * lanes;
        let whole = if simd.level().is_fallback() { 0 } else { count - count % step };
        let highs = a[..whole].chunks_exact(step).zip(b.chunks_exact(step));
        for ((a, b), (c, d)) in highs.zip(c.chunks_exact(step).zip(d.chunks_exact(step))) {
            let mut hits = [high; 2];
            for (half, hits) in hits.iter_mut().enumerate() {
                let at = half * lanes..(half + 1) * lanes;
                let a = S::u8s::from_slice(simd, &a[at.clone()]);
                let b = S::u8s::from_slice(simd, &b[at.clone()]);
                let c = S::u8s::from_slice(simd, &c[at.clone()]);
                let d = S::u8s::from_slice(simd, &d[at]);
                let bit = bits.swizzle_dyn_within_blocks((c ^ d ^ low).to_bytes());
                let index = a ^ b ^ high;
                *hits = bit
                    & match narrow {
                        Some(_) => {
                            let byte = table[0].swizzle_dyn_within_blocks(index.to_bytes());
                            (index & 0xf0).simd_eq(0).select(byte, S::u8s::splat(simd, 0))
                        }
                        None => table[0].concat_swizzle_dyn_precise(table[1], index.to_bytes()),
                    };
            }
            if (hits[0] | hits[1]).simd_eq(0).all_true() {
                continue;
            }
            let [first, second] = [!hits[0].simd_eq(0), !hits[1].simd_eq(0)];
            let mut hits =
                u128::from(first.to_bitmask()) | u128::from(second.to_bitmask()) << lanes;
            let before = left;
            while hits != 0 {
                let at = hits.trailing_zeros() as usize % step;
                left -= sought.strike(a[at] ^ b[at], c[at] ^ d[at]);
                hits &= hits - 1;
            }
            if left == 0 {
                return;
            }
            // Reloading the table is slow, so it is done only after hits that were all out of date.
            if left == before {
                table = sought.table(simd, narrow);
            }
        }
        for at in whole..count {
            left -= sought.strike(a[at] ^ b[at], c[at] ^ d[at]);
            if left == 0 {
                return;
            }
        }
    }
}
