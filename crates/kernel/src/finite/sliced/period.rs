//! The periods of a vector of games: a guess from a digest, then an exact comparison.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::{SHIFTS, Sliced, gray_to_binary, is_zero};

impl<S: Simd> Sliced<S> {
    /// The least shift at which a one-bit digest of the last window recurs. Returns how many terms
    /// that window of digests depends on.
    #[inline(always)]
    pub(super) fn guess(&mut self, heaps: usize, round: usize, period: &mut [S::u64s]) -> usize {
        let zero = self.zero();
        let count = self.used;
        // Each digit is delayed differently, so that a change in one term always shows. Each round
        // XORs fewer digits together, so that a game is not misled twice in the same way.
        let tables = count.min(1 + round);
        // The longest period tried: twice the largest move, which is enough for most games, or half
        // of this round if that is more.
        let depth = (2 * self.window).max(heaps / 2).min(heaps - self.window);
        let length = depth.next_multiple_of(SHIFTS) + self.window;
        self.work.resize(self.work.len().max(tables * length), zero);
        self.work[..tables * length].fill(zero);
        for (index, digit) in self.digits[..count].iter().enumerate() {
            let digest = self.work[index % tables * length..][..length].iter_mut().rev();
            for (row, &digit) in digest.zip(digit[..heaps - index / tables].iter().rev()) {
                *row ^= digit;
            }
        }
        let mut delay = (count - 1) / tables;
        if tables < count {
            // An AND of two digits, since XORs alone miss a shift that only swaps values in pairs.
            delay += 1;
            let both = self.digits[0][..heaps - delay].iter().zip(&self.digits[1]).rev();
            for (row, (&low, &high)) in self.work[..length].iter_mut().rev().zip(both) {
                *row ^= low & high;
            }
        }
        let start = length - self.window;
        let mut searching = !zero;
        for first in (1..=depth).step_by(SHIFTS) {
            let mut differs = [zero; SHIFTS];
            for digest in self.work[..tables * length].chunks_exact(length) {
                let earlier = digest[start - first - (SHIFTS - 1)..].windows(SHIFTS);
                for (&row, earlier) in digest[start..].iter().zip(earlier) {
                    for shift in 0..SHIFTS {
                        differs[shift] |= row ^ earlier[SHIFTS - 1 - shift];
                    }
                }
                if is_zero::<S>(differs.iter().fold(zero, |same, &row| same | !row) & searching) {
                    break;
                }
            }
            for (shift, differs) in differs.into_iter().enumerate() {
                period[(first + shift).trailing_zeros() as usize] ^= searching;
                searching &= differs;
            }
            if is_zero::<S>(searching) {
                break;
            }
        }
        gray_to_binary::<S>(period);
        self.window + delay
    }

    /// Compares each game's terms with themselves `period` heaps earlier, by a barrel shifter.
    /// Heaps below the period have no such term, so an `end` below the period means nothing.
    #[inline(always)]
    pub(super) fn compare(&mut self, heaps: usize, period: &[S::u64s], end: &mut [S::u64s]) {
        let zero = self.zero();
        self.work.resize(self.work.len().max(heaps), zero);
        let (earlier, differs) = (&mut self.work[..heaps], &mut self.free[..heaps]);
        differs.fill(zero);
        let stages = period.as_chunks::<2>().0;
        let last = stages.iter().rposition(|&[low, high]| !is_zero::<S>(low | high)).unwrap_or(0);
        for digit in &self.digits[..self.used] {
            // Each stage delays by two bits of the period. The first reads the digit, and the last compares.
            let (digit, earlier) =
                (&digit[..heaps], Cell::from_mut(&mut *earlier).as_slice_of_cells());
            delay::<S>(stages[0], 1, heaps, |heap| digit[heap], |heap, row| earlier[heap].set(row));
            for (stage, &bits) in stages.iter().enumerate().take(last).skip(1) {
                let (read, write) =
                    (|heap: usize| earlier[heap].get(), |heap: usize, row| earlier[heap].set(row));
                delay::<S>(bits, 1 << (2 * stage), heaps, read, write);
            }
            let compare = |heap: usize, row: S::u64s| differs[heap] |= row ^ digit[heap];
            let last = last.max(1);
            delay::<S>(stages[last], 1 << (2 * last), heaps, |heap| earlier[heap].get(), compare);
        }
        let mut unsettled = zero;
        for (heap, &differs) in differs.iter().enumerate().rev() {
            unsettled |= differs;
            end[(heap + 1).trailing_zeros() as usize] ^= unsettled;
        }
        gray_to_binary::<S>(end);
    }
}

/// Delays each game's rows by `step` for its `low` bit, and by twice that for its `high` bit. Heaps
/// `step` apart form a chain, whose last rows stay in registers.
#[inline(always)]
fn delay<S: Simd>(
    [low, high]: [S::u64s; 2],
    step: usize,
    heaps: usize,
    read: impl Fn(usize) -> S::u64s,
    mut write: impl FnMut(usize, S::u64s),
) {
    let zero = low & !low;
    for mut heap in 0..step {
        let (mut last, mut halves) = (zero, [zero; 2]);
        let mut advance = std::convert::identity(
            #[inline(always)]
            |heap: usize| {
                let row = read(heap);
                let half = choose::<S>(low, last, row);
                write(heap, choose::<S>(high, halves[1], half));
                (last, halves) = (row, [half, halves[0]]);
            },
        );
        // Two at a time, so that the rows need not move between registers.
        while heap < heaps.saturating_sub(step) {
            advance(heap);
            advance(heap + step);
            heap += 2 * step;
        }
        if heap < heaps {
            advance(heap);
        }
    }
}

/// `theirs` for the `games`, and `others` for the rest.
#[inline(always)]
fn choose<S: Simd>(games: S::u64s, theirs: S::u64s, others: S::u64s) -> S::u64s {
    others ^ (others ^ theirs) & games
}
