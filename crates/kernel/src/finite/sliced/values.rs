//! The terms of a vector of games, heap by heap, with a row for each value.

use fearless_simd::prelude::*;

use super::{Moves, Sliced, gray_to_binary, is_zero};

/// The rows of recent heaps take about so many bytes, to stay in the first-level cache.
const RECENT_BYTES: usize = 24 << 10;

/// The most values in the first pass over the heaps, and those in each later one. A later pass skips the heaps
/// at which no game has so high a value, which are most.
const MOST_AT_ONCE: usize = 10;
const LATER: usize = 3;

impl<S: Simd> Sliced<S> {
    /// Fills `digits` with terms up to `top`, a few values at a time: as many as there are registers for.
    #[inline(always)]
    pub(super) fn compute(&mut self, heaps: usize, top: usize, largest: &mut [S::u64s]) {
        // The top value is what is left when all the others have been given.
        let mut higher = match top {
            1 => out_of_line!(self.simd, self.give_values::<1, true>(heaps, 0, largest)),
            2..=4 => out_of_line!(self.simd, self.give_values::<4, true>(heaps, 0, largest)),
            5 => out_of_line!(self.simd, self.give_values::<5, true>(heaps, 0, largest)),
            6 => out_of_line!(self.simd, self.give_values::<6, true>(heaps, 0, largest)),
            7 | 8 => out_of_line!(self.simd, self.give_values::<8, true>(heaps, 0, largest)),
            _ => out_of_line!(self.simd, self.give_values::<MOST_AT_ONCE, true>(heaps, 0, largest)),
        };
        for first in (MOST_AT_ONCE..top).step_by(LATER) {
            if is_zero::<S>(higher) {
                break;
            }
            higher =
                out_of_line!(self.simd, self.give_values::<LATER, false>(heaps, first, largest));
        }
        self.used = largest.iter().rposition(|&digit| !is_zero::<S>(digit)).unwrap_or(0) + 1;
        gray_to_binary::<S>(largest);
    }

    /// Lists the moves, ascending, for heaps whose rows take so many `bytes`. Each is from 1 to `window`.
    #[inline(always)]
    fn list_moves(&mut self, bytes: usize) {
        let mut have_less = self.zero();
        let Moves { shared, mixed, least } = &mut self.moves;
        shared.clear();
        mixed.clear();
        least.clear();
        for (step, &has) in (1..=self.window).zip(&self.has) {
            if !is_zero::<S>(has & !have_less) {
                least.push((step * bytes, has & !have_less));
                have_less |= has;
            }
            if self.all >> (step - 1) & 1 == 1 {
                shared.push(step * bytes);
            } else if self.some >> (step - 1) & 1 == 1 {
                mixed.push((step * bytes, has));
            }
        }
    }

    /// Gives each free heap the least of `N` values, from `first`, that none of its options has.
    /// `FROM_ZERO` says that `first` is 0. Returns the games that still have free heaps.
    #[inline(always)]
    fn give_values<const N: usize, const FROM_ZERO: bool>(
        &mut self,
        heaps: usize,
        first: usize,
        largest: &mut [S::u64s],
    ) -> S::u64s {
        let first = if FROM_ZERO { 0 } else { first };
        let (zero, window, bytes) = (self.zero(), self.window, size_of::<[S::u64s; N]>());
        let needed = (first + N).ilog2() as usize + 1;
        let known = if FROM_ZERO { needed } else { self.used };
        for table in self.digits[..needed].iter_mut().chain([&mut self.free]) {
            table.resize(table.len().max(heaps), zero);
        }
        (known..needed).for_each(|digit| self.digits[digit][..heaps].fill(zero));
        self.used = known.max(needed);
        self.list_moves(bytes);
        let Moves { shared: all_shared, mixed: all_mixed, least } = &self.moves;
        // The rows of `window` heaps, and then of `length` more. They slide down when these are full.
        let length = (RECENT_BYTES / bytes).max(3 * window) - window;
        self.work.resize(self.work.len().max(N * (window + length)), zero);
        let rows = &mut self.work.as_chunks_mut::<N>().0[..window + length];
        // Heaps below 0 have no value, and only Ferguson's theorem looks at them.
        rows[..window].iter_mut().for_each(|row| row[0] = zero);
        let mut digits = self.digits.each_mut().map(|table| &mut table[..]);
        // By that theorem, G(n) = 1 exactly when G(n - min A) = 0, so no option is tested for it.
        let tested = || (0..N).filter(|&value| !FROM_ZERO || value != 1);
        // The games with a value above each of these.
        let mut reached = [zero; N];
        let (mut mixed, mut shared) = (&all_mixed[..0], &all_shared[..0]);
        for (start, free) in (0..).step_by(length).zip(self.free[..heaps].chunks_mut(length)) {
            if start > 0 {
                rows.copy_within(length.., 0);
            }
            let (count, first_row) = (free.len(), rows.as_mut_ptr().wrapping_add(window));
            for (index, free) in free.iter_mut().enumerate() {
                let (heap, row) = (start + index, first_row.wrapping_add(index));
                // A move starts to count at the first heap that can make it.
                if heap <= window {
                    if all_mixed.get(mixed.len()).is_some_and(|&(back, _)| back == heap * bytes) {
                        mixed = &all_mixed[..=mixed.len()];
                    } else if all_shared.get(shared.len()) == Some(&(heap * bytes)) {
                        shared = &all_shared[..=shared.len()];
                    }
                }
                let mut taken = [zero; N];
                if FROM_ZERO || !is_zero::<S>(*free) {
                    // SAFETY: `row` is in `rows`, after at least `window` others, and each `back` is that
                    // of a move from 1 to `window`.
                    let option = |back: usize| unsafe { &*row.byte_sub(back) };
                    let mut blocked = [zero; N];
                    let (odd, pairs) = mixed.as_rchunks::<2>();
                    let mut block = std::convert::identity(
                        #[inline(always)]
                        |&(back, has): &(usize, S::u64s)| {
                            for value in tested() {
                                blocked[value] |= option(back)[value] & has;
                            }
                        },
                    );
                    for [near, far] in pairs.iter().rev() {
                        block(far);
                        block(near);
                    }
                    if let [nearest] = odd {
                        block(nearest);
                    }
                    for &back in shared.iter().rev() {
                        for value in tested() {
                            blocked[value] |= option(back)[value];
                        }
                    }
                    if FROM_ZERO && N > 1 {
                        let mut ones = zero;
                        for &(back, games) in least {
                            ones |= option(back)[0] & games;
                        }
                        blocked[1] = !ones;
                    }
                    let (mut higher, mut code) = (if FROM_ZERO { !zero } else { *free }, [zero; 4]);
                    for value in 0..N {
                        taken[value] = higher & !blocked[value];
                        higher &= blocked[value];
                        let digit = (first + value + 1).trailing_zeros() as usize;
                        *(if FROM_ZERO { &mut code[digit] } else { &mut digits[digit][heap] }) ^=
                            higher;
                    }
                    (*free, reached[N - 1]) = (higher, reached[N - 1] | higher);
                    if FROM_ZERO {
                        for (digit, code) in digits.iter_mut().zip(code).take(needed) {
                            digit[heap] = code;
                        }
                    }
                }
                // SAFETY: `index < length`, so `row` is in `rows`.
                unsafe { *row = taken };
            }
            // A game with some value has every smaller one too.
            for value in 1..N {
                if !is_zero::<S>(!reached[value - 1]) {
                    for taken in &rows[window..][..count] {
                        reached[value - 1] |= taken[value];
                    }
                }
            }
        }
        for (value, &reached) in reached.iter().enumerate() {
            largest[(first + value + 1).trailing_zeros() as usize] ^= reached;
        }
        reached[N - 1]
    }
}
