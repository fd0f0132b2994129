//! One game for each bit of a vector: up to 512 sets of small moves at a time.
//!
//! Row `n` of a table holds one bit about heap `n` for every game, so the rules, the search for a
//! period and its proof are all bitwise operations on whole rows.

mod period;
mod values;

use fearless_simd::prelude::*;

use super::game::{PackedCycle, round_length};
use crate::{Effort, Result};

/// Periods tried together, so that the last window is loaded once for all of them.
const SHIFTS: usize = 8;
/// Longer tables would leave the cache.
const MAX_HEAPS: usize = 1 << 14;
/// Bits for a count of heaps, and for a value.
const COUNT_BITS: usize = 16;
const VALUE_BITS: usize = 7;

/// Whether a group costs less than its games would one at a time, in rough processor cycles.
fn worthwhile(games: usize, heaps: usize, window: usize, top: usize) -> bool {
    let (together, alone) = if top > 1 { (6 * window, 14) } else { (2 * window, 3) };
    heaps <= MAX_HEAPS && heaps * together < games * (heaps * alone + 20_000)
}

/// The moves of a group, each as the bytes from the rows of a heap back to those of its option.
struct Moves<S: Simd> {
    /// The moves that every game has, and those that only some have, with those games.
    shared: Vec<usize>,
    mixed: Vec<(usize, S::u64s)>,
    /// Each move that is the least of some games, with those games.
    least: Vec<(usize, S::u64s)>,
}

/// A vector's worth of games, and the tables for them.
pub(super) struct Sliced<S: Simd> {
    simd: S,
    /// The largest move of any game.
    window: usize,
    /// The games that have each move, from 1.
    has: [S::u64s; 64],
    /// The moves that some game has, and those that every game has, as masks.
    some: u64,
    all: u64,
    /// The Gray code of each term, a table for each of the first `used` digits.
    digits: [Vec<S::u64s>; VALUE_BITS],
    used: usize,
    /// The heaps whose value is higher than those given out so far.
    free: Vec<S::u64s>,
    work: Vec<S::u64s>,
    moves: Moves<S>,
}

impl<S: Simd> Sliced<S> {
    pub fn new(simd: S) -> Self {
        let (digits, free, work, shared, mixed, least) = Default::default();
        let (has, moves) = ([S::u64s::splat(simd, 0); 64], Moves { shared, mixed, least });
        Self { simd, window: 0, has, some: 0, all: 0, digits, used: 0, free, work, moves }
    }

    /// Solves the sets `masks[i]` for the `i` in `pending`, and leaves there those that need
    /// longer. `top` is 1 for outcomes, and for values at least the most moves of any set.
    #[inline(always)]
    pub fn solve(
        &mut self,
        masks: &[u64],
        top: usize,
        pending: &mut Vec<u32>,
        out: &mut [PackedCycle],
        effort: &dyn Effort,
    ) -> Result<()> {
        let width = 64 * S::u64s::LEN;
        let mut words = vec![0; width];
        let mut unfinished = Vec::new();
        let mut round = 0;
        while !pending.is_empty() {
            let (mut kept, mut end) = (0, 0);
            while end < pending.len() {
                let from = end;
                end = match (round, from) {
                    (0, 0) if pending.len() > 16 * width => {
                        lowest_change(masks, &pending[..=width])
                    }
                    _ => pending.len().min(from + width),
                };
                let games = &pending[from..end];
                // Spare bits repeat the first game, which adds no move and no value to the group.
                words[games.len()..].fill(masks[games[0] as usize]);
                for (word, &game) in words.iter_mut().zip(games) {
                    *word = masks[game as usize];
                }
                self.load(&words);
                let heaps = (round_length(round) * self.window + 4).next_multiple_of(SHIFTS);
                if !worthwhile(games.len(), heaps, self.window, top) {
                    unfinished.extend_from_slice(games);
                    continue;
                }
                effort.check()?;
                let last = heaps - self.run(heaps, top, round, &mut words);
                kept += record(&mut pending[kept..end], from - kept, &words, last as u32, out);
            }
            pending.truncate(kept);
            round += 1;
        }
        pending.append(&mut unfinished);
        Ok(())
    }

    #[inline(always)]
    fn zero(&self) -> S::u64s {
        S::u64s::splat(self.simd, 0)
    }

    #[inline(always)]
    fn load(&mut self, masks: &[u64]) {
        let (mut some, mut all) = (self.zero(), !self.zero());
        for (row, masks) in self.has.iter_mut().zip(masks.chunks_exact(S::u64s::LEN)) {
            *row = S::u64s::from_slice(self.simd, masks);
            (some, all) = (some | *row, all & *row);
        }
        transpose::<S>(&mut self.has);
        self.some = some.as_slice().iter().fold(0, |some, mask| some | mask);
        self.all = all.as_slice().iter().fold(!0, |all, mask| all & mask);
        self.window = 64 - self.some.leading_zeros() as usize;
    }

    /// Writes a [`PackedCycle`] for each game, with a likely period `p` and the least `end` such that
    /// `G(n) = G(n - p)` from there to `heaps`. If at least the returned number of heaps lie past `end`
    /// and past `p`, then `p` is the least period.
    #[inline(always)]
    fn run(&mut self, heaps: usize, top: usize, round: usize, results: &mut [u64]) -> usize {
        let mut fields = [self.zero(); 64];
        let (rest, largest) = fields.split_at_mut(PackedCycle::LARGEST);
        let (end, period) = rest.split_at_mut(PackedCycle::PERIOD);
        let (end, period) = (&mut end[..COUNT_BITS], &mut period[..COUNT_BITS]);
        self.compute(heaps, top, &mut largest[..VALUE_BITS]);
        let span = out_of_line!(self.simd, self.guess(heaps, round, period));
        out_of_line!(self.simd, self.compare(heaps, period, end));
        transpose::<S>(&mut fields);
        for (row, results) in fields.iter().zip(results.chunks_exact_mut(S::u64s::LEN)) {
            row.store_slice(results);
        }
        span.min(heaps)
    }
}

/// The last place in `games` at which the lowest move changes. In a sweep of all subsets, the groups from there
/// on differ in as few moves as can be.
fn lowest_change(masks: &[u64], games: &[u32]) -> usize {
    let mask = |at: usize| masks[games[at] as usize];
    let places = (1..games.len()).rev();
    places.min_by_key(|&at| (mask(at - 1) ^ mask(at)).trailing_zeros()).unwrap_or(games.len())
}

/// Writes the `results` of the games from `pending[from]` on. Those whose first period ends after heap `last`
/// go to the front of `pending`, and their number is returned.
#[inline(never)]
fn record(
    pending: &mut [u32],
    from: usize,
    results: &[u64],
    last: u32,
    out: &mut [PackedCycle],
) -> usize {
    let mut kept = 0;
    for (at, &word) in (from..pending.len()).zip(results) {
        let game = pending[at];
        out[game as usize] = PackedCycle(word);
        pending[kept] = game;
        let (end, period) = (word as u16, (word >> PackedCycle::PERIOD) as u16);
        kept += usize::from(u32::from(end.max(period)) > last);
    }
    kept
}

#[inline(always)]
fn is_zero<S: Simd>(row: S::u64s) -> bool {
    row.simd_eq(0).all_true()
}

/// Flipping digit `v.trailing_zeros()` for each `v` in `1..=x` gives the Gray code of `x`, which is
/// how every count here is kept: one operation a step.
#[inline(always)]
fn gray_to_binary<S: Simd>(digits: &mut [S::u64s]) {
    for digit in (1..digits.len()).rev() {
        let above = digits[digit];
        digits[digit - 1] ^= above;
    }
}

/// Transposes the 64 by 64 matrix of bits in each lane.
#[inline(always)]
fn transpose<S: Simd>(rows: &mut [S::u64s; 64]) {
    for stage in 0..6 {
        let half = 1usize << stage;
        let low = u64::MAX / ((1 << half) + 1);
        for pair in 0..32 {
            let row = (pair >> stage << (stage + 1) | pair & (half - 1)) & 63;
            let swapped = ((rows[row] >> half as u32) ^ rows[(row + half) & 63]) & low;
            rows[row] ^= swapped << half as u32;
            rows[(row + half) & 63] ^= swapped;
        }
    }
}
