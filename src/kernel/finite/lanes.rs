//! One game for each lane of a vector, 32 heaps to a word: sets of a few moves of any size.
//!
//! The sixteen games of a group have moves that span the same numbers of whole words, so an option
//! is two rows of a table and a shift for each lane.

use fearless_simd::{prelude::*, u32x16};
use rustc_hash::FxHashMap;

use super::shift::{funnel, left};
use super::{Cycle, Terms};
use crate::base::{Effort, Result};

/// The work grows as the square of the number of moves.
pub(super) const MAX_MOVES: usize = 8;
const LANES: usize = 16;
/// Digits in the Gray code of a value up to `MAX_MOVES`.
const DIGITS: usize = 4;
/// The first round looks at this many windows, which settles about two games in three.
const FIRST_WINDOWS: usize = 4;
/// Each round is this many times longer than the last.
const GROWTH: usize = 3;
/// Words compared together.
const BLOCK: usize = 4;
/// Longer tables would leave the cache.
const MAX_WORDS: usize = 1 << 13;

/// The whole words in each move, plus one; 0 where the moves have ended.
type Shape = [u32; MAX_MOVES];

/// Set i is `moves[ends[i - 1]..ends[i]]`.
#[derive(Clone, Copy)]
pub(super) struct Lists<'a> {
    pub moves: &'a [u32],
    pub ends: &'a [u32],
}

impl<'a> Lists<'a> {
    #[inline(always)]
    pub fn get(self, game: u32) -> &'a [u32] {
        let start = game.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.moves[start as usize..self.ends[game as usize] as usize]
    }
}

/// Sorts games by shape. Neighbours in a sweep mostly share one.
fn classify(sets: Lists<'_>, games: &[u32]) -> Vec<Vec<u32>> {
    let mut numbers = FxHashMap::<Shape, usize>::default();
    let mut classes = Vec::<Vec<u32>>::new();
    let (mut last, mut class): (&[u32], _) = (&[], 0);
    for &game in games {
        let moves = sets.get(game);
        if moves.len() != last.len() || moves.iter().zip(last).any(|(a, b)| (a ^ b) >= 32) {
            let shape = std::array::from_fn(|at| moves.get(at).map_or(0, |step| step / 32 + 1));
            class = *numbers.entry(shape).or_insert_with(|| {
                classes.push(Vec::new());
                classes.len() - 1
            });
            last = moves;
        }
        classes[class].push(game);
    }
    classes
}

/// Whether a group costs less than its games would one at a time, in rough processor cycles.
fn worthwhile(games: usize, words: usize) -> bool {
    words <= MAX_WORDS && 60 * words < games * (12 * words + 20_000)
}

/// One move of every game: `32 * words + bits`.
#[derive(Clone, Copy)]
struct Step<S: Simd> {
    words: usize,
    bits: u32x16<S>,
}

struct Cycles {
    preperiod: [u32; LANES],
    period: [u32; LANES],
    largest: [u32; LANES],
}

impl Cycles {
    #[inline(always)]
    fn get(&self, lane: usize) -> Cycle {
        let (preperiod, period) = (self.preperiod[lane].into(), self.period[lane].into());
        Cycle { preperiod, period, largest: self.largest[lane] }
    }
}

/// Sixteen games of one shape, and the tables for them.
pub(super) struct Lanes<S: Simd> {
    simd: S,
    steps: [Step<S>; MAX_MOVES],
    moves: usize,
    /// The largest move of any game.
    window: usize,
    /// For each word, the heaps of each value that is looked up.
    planes: Vec<u32x16<S>>,
    /// The Gray code of each term. Each table starts with `BLOCK` words of zeros.
    digits: [Vec<u32x16<S>>; DIGITS],
    work: Vec<u32x16<S>>,
}

impl<S: Simd> Lanes<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            steps: [Step { words: 0, bits: u32x16::splat(simd, 0) }; MAX_MOVES],
            moves: 0,
            window: 0,
            planes: Vec::new(),
            digits: Default::default(),
            work: Vec::new(),
        }
    }

    /// Solves the sets numbered in `pending`, and leaves there those that need longer.
    #[inline(always)]
    pub fn solve(
        &mut self,
        sets: Lists<'_>,
        terms: Terms,
        pending: &mut Vec<u32>,
        out: &mut [Cycle],
        effort: &Effort,
    ) -> Result<()> {
        let classes = classify(sets, pending);
        pending.clear();
        for mut class in classes {
            let (mut windows, mut round) = (FIRST_WINDOWS, 0);
            while !class.is_empty() {
                let mut kept = 0;
                for from in (0..class.len()).step_by(LANES) {
                    let games = from..class.len().min(from + LANES);
                    self.load(sets, &class[games.clone()]);
                    let words = ((windows * self.window).div_ceil(32) + 1).max(BLOCK);
                    if !worthwhile(games.len(), words) {
                        pending.extend_from_slice(&class[games]);
                        continue;
                    }
                    effort.check()?;
                    let (cycles, proved) = self.run(terms, words, round);
                    for (lane, at) in games.enumerate() {
                        let game = class[at];
                        out[game as usize] = cycles.get(lane);
                        class[kept] = game;
                        kept += (!proved >> lane & 1) as usize;
                    }
                }
                class.truncate(kept);
                (windows, round) = (windows * GROWTH, round + 1);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn splat(&self, value: usize) -> u32x16<S> {
        u32x16::splat(self.simd, value as u32)
    }

    /// Spare lanes repeat the last game.
    #[inline(always)]
    fn load(&mut self, sets: Lists<'_>, games: &[u32]) {
        self.moves = sets.get(games[0]).len();
        let mut columns = [[0; LANES]; MAX_MOVES];
        for lane in 0..LANES {
            let end = sets.ends[games[lane.min(games.len() - 1)] as usize] as usize;
            for (column, &step) in columns.iter_mut().zip(&sets.moves[end - self.moves..end]) {
                column[lane] = step;
            }
        }
        for (index, &column) in columns[..self.moves].iter().enumerate() {
            let moves = u32x16::simd_from(self.simd, column);
            self.steps[index] = Step { words: moves[0] as usize / 32, bits: moves & 31 };
            if index + 1 == self.moves {
                self.window = moves.reduce_max() as usize;
            }
        }
    }

    /// The cycles, and a bit for each lane whose cycle is proved and least.
    #[inline(always)]
    fn run(&mut self, terms: Terms, words: usize, round: usize) -> (Cycles, u64) {
        // Constant arguments let the compiler unroll the common cases.
        let (top, largest) = match (terms, self.moves) {
            (Terms::Values, 3) => (3, self.compute(words, 3, 3)),
            (Terms::Values, 4) => (4, self.compute(words, 4, 4)),
            (Terms::Values, 5) => (5, self.compute(words, 5, 5)),
            (Terms::Values, moves) => (moves, self.compute(words, moves, moves)),
            (Terms::Outcomes, 3) => (1, self.compute(words, 3, 1)),
            (Terms::Outcomes, 4) => (1, self.compute(words, 4, 1)),
            (Terms::Outcomes, moves) => (1, self.compute(words, moves, 1)),
        };
        let digits = usize::ilog2(top) as usize + 1;
        // Most periods are at most two windows. The rest wait for a round four times their length.
        let depth = (self.window / 16 + 1).max(words / 4).min(words - 1);
        let span = self.digest(words, digits, depth, round);
        let period = self.guess(depth);
        let end = self.compare(words, digits, period).max(period);
        // A window that repeats proves the period. A proper divisor is at most half of it, and
        // would have been guessed first if the digests that test it lie past the preperiod.
        let run = self.splat(32 * words) - end;
        let proved = run.simd_ge(self.splat(self.window))
            & (run + (period >> 1)).simd_ge(self.splat(span + 31))
            & period.simd_gt(0);
        let cycles = Cycles { preperiod: *(end - period), period: *period, largest: *largest };
        (cycles, proved.to_bitmask())
    }

    /// Fills `digits` with the terms, none of which passes `top`, and returns the largest.
    #[inline(always)]
    fn compute(&mut self, words: usize, moves: usize, top: usize) -> u32x16<S> {
        let zero = self.splat(0);
        let steps = &self.steps[..moves];
        let scan = Scan::new(steps);
        // Value 1 follows from value 0, and the top value is what is left.
        let stride = top.max(2) - 1;
        let before = steps[moves - 1].words + 1;
        grow(&mut self.planes, (before + words) * stride, zero);
        self.planes[..before * stride].fill(zero);
        let used = top.ilog2() as usize + 1;
        for digit in &mut self.digits[..used] {
            grow(digit, BLOCK + words, zero);
        }
        let planes = &mut self.planes[..];
        let mut reached = [zero; MAX_MOVES];
        for word in 0..words {
            let mut free = !zero;
            let mut code = [zero; DIGITS];
            for value in 0..top {
                let at = (before + word) * stride + value.saturating_sub(1);
                if value == 1 {
                    // Ferguson: G(n) = 1 exactly when G(n - min A) = 0.
                    free &= !option(planes, at, stride, &steps[0]);
                } else {
                    planes[at] = zero;
                    let mut open = free;
                    for step in steps.iter().rev() {
                        open &= !option(planes, at, stride, step);
                    }
                    let taken = scan.settle(steps, open);
                    planes[at] = taken;
                    free &= !taken;
                }
                code[(value + 1).trailing_zeros() as usize] ^= free;
                reached[value] |= free;
            }
            for digit in 0..used {
                self.digits[digit][BLOCK + word] = code[digit];
            }
        }
        let mut largest = zero;
        for reached in &reached[..top] {
            largest += reached.min(1);
        }
        largest
    }

    /// Makes the last `depth + 1` words of `work` such that any 32 bits in a row there depend on a
    /// whole window of terms, and on position in no other way. Returns how many terms that is.
    #[inline(always)]
    fn digest(&mut self, words: usize, digits: usize, depth: usize, round: usize) -> usize {
        let zero = self.splat(0);
        // The delays vary with the round, so that a game is not misled twice in the same way.
        let spacing = 3 + round % 5;
        let mut delays = [(0, 0); 16];
        let (mut stages, mut covered, mut longest) = (0, 32, 11 + 2 * (round % 8));
        while covered < self.window {
            // Three taps, since two would halve the period of a sequence that alternates. The
            // stages overlap, so that a lone change of term tells where in the window it lies.
            let far = longest.min(self.window - covered + 7 + round);
            delays[stages] = ((far / 3).next_multiple_of(3), far);
            (stages, covered, longest) = (stages + 1, covered + far, 2 * longest + 3);
        }
        let before = covered / 32 + stages + 1;
        grow(&mut self.work, before + 1 + words, zero);
        let work = &mut self.work[..before + 1 + words];
        let mut from = words - depth;
        let first = from.max(before + 1);
        let source = BLOCK + first - before - 1;
        work[from..first].fill(zero);
        work[first..].copy_from_slice(&self.digits[0][source..BLOCK + words]);
        for digit in 1..digits {
            let bits = u32x16::splat(self.simd, (digit * spacing) as u32);
            let pairs = self.digits[digit][source - 1..].windows(2);
            for (row, pair) in work[first..].iter_mut().zip(pairs) {
                *row ^= funnel(pair[1], pair[0], bits);
            }
        }
        if digits > 1 && round > 0 {
            // A product, since a sum of digits misses a shift that only swaps values in pairs.
            let [low, high] = [0, 1].map(|digit| self.digits[digit][source - 1..].windows(2));
            for (row, (low, high)) in work[first..].iter_mut().zip(low.zip(high)) {
                *row ^= (low[1] & high[1]) << 1 | (low[0] & high[0]) >> 31;
            }
        }
        for &(near, far) in &delays[..stages] {
            let taps = [near, far].map(|delay| Step {
                words: delay / 32,
                bits: u32x16::splat(self.simd, delay as u32 % 32),
            });
            from += far / 32 + 1;
            for at in (from..work.len()).rev() {
                let mixed = option(work, at, 1, &taps[0]) ^ option(work, at, 1, &taps[1]);
                work[at] ^= mixed;
            }
        }
        work.copy_within(work.len() - depth - 1.., 0);
        covered + (digits - 1) * spacing
    }

    /// The least shift of at most `32 * depth` at which the digest recurs, or 0. Baby steps are the
    /// 32 offsets of the last word, and giant steps the whole words before it.
    #[inline(always)]
    fn guess(&self, depth: usize) -> u32x16<S> {
        let zero = self.splat(0);
        let digest = &self.work[..=depth];
        let mut last = [zero; 32];
        for (offset, last) in last.iter_mut().enumerate() {
            *last = funnel(digest[depth], digest[depth - 1], self.splat(offset));
        }
        let (mut giant, mut matched) = (zero, zero);
        for (back, &word) in digest.iter().rev().enumerate().skip(1) {
            let mut least = [!zero; 2];
            for pair in last.as_chunks::<2>().0 {
                least = [least[0].min(word ^ pair[0]), least[1].min(word ^ pair[1])];
            }
            let hit = (least[0].min(least[1]) | giant).simd_eq(0);
            giant = hit.select(self.splat(32 * back), giant);
            matched = hit.select(word, matched);
            if giant.simd_gt(0).all_true() {
                break;
            }
        }
        let mut baby = zero;
        for (offset, last) in last.iter().enumerate() {
            baby = last.simd_eq(matched).select(self.splat(offset), baby);
        }
        giant.saturating_sub(baby)
    }

    /// The least heap from which each term equals the one `period` earlier. Heaps below the period
    /// compare with rubbish, so a result below the period means nothing.
    #[inline(always)]
    fn compare(&self, words: usize, digits: usize, period: u32x16<S>) -> u32x16<S> {
        let zero = self.splat(0);
        // Few periods differ in their whole words, so a row of earlier terms is a few masked loads.
        let mut classes = [(0, zero); LANES];
        let (mut count, mut rest) = (0, period.simd_gt(0).to_bitmask());
        while rest != 0 {
            let back = period[rest.trailing_zeros() as usize % LANES] / 32;
            let lanes = (period >> 5).simd_eq(back);
            classes[count] = (back as usize, lanes.select(!zero, zero));
            (count, rest) = (count + 1, rest & !lanes.to_bitmask());
        }
        let (mut start, mut bits) = (zero, period.simd_eq(0).select(!zero, zero));
        let mut top = words;
        while top > 0 && bits.simd_eq(0).any_true() {
            let base = top.saturating_sub(BLOCK);
            let mut differs = [zero; BLOCK];
            for digit in &self.digits[..digits] {
                let mut earlier = [zero; BLOCK + 1];
                for &(back, lanes) in &classes[..count] {
                    let rows = &digit[(BLOCK + base).saturating_sub(back + 1)..][..=BLOCK];
                    for word in 0..=BLOCK {
                        earlier[word] |= rows[word] & lanes;
                    }
                }
                let rows = &digit[BLOCK + base..][..BLOCK];
                for word in 0..BLOCK {
                    let earlier = funnel(earlier[word + 1], earlier[word], period & 31);
                    differs[word] |= rows[word] ^ earlier;
                }
            }
            for word in (0..BLOCK).rev() {
                let open = bits.simd_eq(0);
                start = open.select(self.splat(32 * (base + word)), start);
                bits = open.select(differs[word], bits);
            }
            top = base;
        }
        for shift in [1, 2, 4, 8, 16] {
            bits |= bits >> shift;
        }
        start + bits.count_ones()
    }
}

/// The word of a table that lies one step before row `at`.
#[inline(always)]
fn option<S: Simd>(table: &[u32x16<S>], at: usize, stride: usize, step: &Step<S>) -> u32x16<S> {
    let rows = &table[at - (step.words + 1) * stride..][..=stride];
    funnel(rows[stride], rows[0], step.bits)
}

#[inline(always)]
fn grow<T: Copy>(table: &mut Vec<T>, rows: usize, zero: T) {
    if table.len() < rows {
        table.resize(rows, zero);
    }
}

/// How to apply the moves that stay within a word.
struct Scan {
    near: usize,
    /// Doublings that carry the least move across a word.
    doublings: u32,
    /// Each pass settles as many more heaps as the second move is long.
    passes: u32,
}

impl Scan {
    #[inline(always)]
    fn new<S: Simd>(steps: &[Step<S>]) -> Self {
        let near = steps.iter().take_while(|step| step.words == 0).count();
        let doublings = if near > 0 { (31 / steps[0].bits.reduce_min()).ilog2() } else { 0 };
        let passes = if near > 1 { 31 / steps[1].bits.reduce_min() + 1 } else { 1 };
        Self { near, doublings, passes }
    }

    /// The heaps of `open` that take the value: those with no option that does.
    #[inline(always)]
    fn settle<S: Simd>(&self, steps: &[Step<S>], open: u32x16<S>) -> u32x16<S> {
        if self.near == 0 {
            return open;
        }
        let mut taken = self.alternate(open, steps[0].bits);
        for _ in 1..self.passes {
            let mut rest = open;
            for (index, step) in steps.iter().enumerate().skip(1) {
                if index < self.near {
                    rest &= !(taken << step.bits);
                }
            }
            taken = self.alternate(rest, steps[0].bits);
        }
        taken
    }

    /// Solves `x[n] = open[n] and not x[n - step]`: every other heap of each chain of open heaps.
    #[inline(always)]
    fn alternate<S: Simd>(&self, open: u32x16<S>, mut step: u32x16<S>) -> u32x16<S> {
        let mut chain = open & (open << step);
        let mut taken = open ^ chain;
        for _ in 0..self.doublings {
            step += step;
            taken |= chain & left(taken, step);
            chain &= left(chain, step);
        }
        taken
    }
}
