//! One game for each lane of a vector, 16 or 32 heaps to a word: sets of a few moves of any size.
//!
//! The sixteen games of a group have moves that span the same numbers of whole words, so an option
//! is two rows of a table and a shift for each lane.

mod period;
mod terms;
mod word;

use fearless_simd::{prelude::*, u16x16, u32x16};
use rustc_hash::FxHashMap;

use super::game::{PackedCycle, Terms, round_length};
use crate::{Effort, Result};
pub(super) use terms::MAX_MOVES;
use terms::{BLOCK, Tables, grow};

const LANES: usize = 16;
/// This bounds the tables at about 16 MB.
const MAX_WORDS: usize = 1 << 16;

/// The length of a word, and then the whole words in each move, plus one; 0 where the moves have ended.
type Shape = (u32, [u32; MAX_MOVES]);

/// The heaps in a word while the terms of this set are computed. A word is settled in stretches as long
/// as the second move. If that is short, so are the words, and a vector holds twice as many stretches.
#[inline(always)]
fn word_length(second_move: u32) -> u32 {
    if second_move < 32 { 16 } else { 32 }
}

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

/// Games by shape. The lists keep their room from one batch to the next.
#[derive(Default)]
struct Classes {
    numbers: FxHashMap<Shape, usize>,
    lists: Vec<Vec<u32>>,
}

impl Classes {
    /// Neighbours in a sweep mostly have one shape, so they are added a run at a time.
    #[inline(always)]
    fn sort(&mut self, sets: Lists<'_>, mut games: &[u32]) -> &mut [Vec<u32>] {
        self.numbers.clear();
        self.lists.iter_mut().for_each(Vec::clear);
        while let [first, rest @ ..] = games {
            let moves = sets.get(*first);
            let length = word_length(moves.get(1).copied().unwrap_or(u32::MAX));
            let is_alike = |&&game: &&u32| {
                let other = sets.get(game);
                let differences = || moves.iter().zip(other).fold(0, |all, (a, b)| all | a ^ b);
                other.len() == moves.len() && differences() < length
            };
            let run;
            (run, games) = games.split_at(1 + rest.iter().take_while(is_alike).count());
            let words = |at| moves.get(at).map_or(0, |step: &u32| (step >> length.ilog2()) + 1);
            let next = self.numbers.len();
            let class = *self.numbers.entry((length, std::array::from_fn(words))).or_insert(next);
            self.lists.resize_with(self.lists.len().max(class + 1), Vec::new);
            self.lists[class].extend_from_slice(run);
        }
        &mut self.lists[..self.numbers.len()]
    }
}

/// Whether a group costs less than its games would one at a time, in rough processor cycles.
fn worthwhile(games: usize, words: usize) -> bool {
    words <= MAX_WORDS && 60 * words < games * (12 * words + 20_000)
}

/// Sixteen games of one shape, and the tables for them.
pub(super) struct Lanes<S: Simd> {
    simd: S,
    /// The least move of each game, the next, and so on.
    steps: [u32x16<S>; MAX_MOVES],
    moves: usize,
    /// The largest move of any game.
    window: usize,
    /// The period is always found from the long words.
    long: Tables<u32x16<S>>,
    short: Tables<u16x16<S>>,
    work: Vec<u32x16<S>>,
    classes: Classes,
}

impl<S: Simd> Lanes<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            steps: [u32x16::splat(simd, 0); MAX_MOVES],
            moves: 0,
            window: 0,
            long: Tables::new(),
            short: Tables::new(),
            work: Vec::new(),
            classes: Classes::default(),
        }
    }

    /// Solves the sets numbered in `pending`, and leaves there those that need longer.
    #[inline(always)]
    pub fn solve(
        &mut self,
        sets: Lists<'_>,
        terms: Terms,
        pending: &mut Vec<u32>,
        out: &mut [PackedCycle],
        effort: &dyn Effort,
    ) -> Result<()> {
        let mut classes = std::mem::take(&mut self.classes);
        let lists = classes.sort(sets, pending);
        pending.clear();
        for class in lists {
            let mut round = 0;
            while !class.is_empty() {
                let mut kept = 0;
                for from in (0..class.len()).step_by(LANES) {
                    let games = from..class.len().min(from + LANES);
                    self.load(sets, &class[games.clone()]);
                    let words = ((round_length(round) * self.window).div_ceil(32) + 1).max(BLOCK);
                    if !worthwhile(games.len(), words) {
                        pending.extend_from_slice(&class[games]);
                        continue;
                    }
                    effort.check()?;
                    let (cycles, proved) = self.run(terms, words, round);
                    for (&game, &cycle) in class[games.clone()].iter().zip(&cycles) {
                        out[game as usize] = PackedCycle(cycle);
                    }
                    let mut unproved = !proved & ((1 << games.len()) - 1);
                    while unproved != 0 {
                        class[kept] = class[from + unproved.trailing_zeros() as usize];
                        (kept, unproved) = (kept + 1, unproved & (unproved - 1));
                    }
                }
                class.truncate(kept);
                round += 1;
            }
        }
        self.classes = classes;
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
        let mut ends = [sets.ends[games[games.len() - 1] as usize]; LANES];
        ends.iter_mut().zip(games).for_each(|(end, &game)| *end = sets.ends[game as usize]);
        let ends = u32x16::simd_from(self.simd, ends);
        let (least, most) = (ends.reduce_min() as usize, ends.reduce_max() as usize);
        assert!(self.moves <= least && most <= sets.moves.len());
        for (step, back) in self.steps[..self.moves].iter_mut().rev().zip(1..) {
            for (lane, &end) in step.iter_mut().zip(&*ends) {
                // SAFETY: `1 <= back <= self.moves <= end <= sets.moves.len()`.
                *lane = unsafe { *sets.moves.get_unchecked(end as usize - back) };
            }
        }
        self.window = self.steps[self.moves - 1].reduce_max() as usize;
    }

    /// Fills the digits of so many long words with terms up to `top`, and returns the largest.
    #[inline(always)]
    fn compute(&mut self, words: usize, top: usize) -> u32x16<S> {
        let Self { simd, long, short, .. } = self;
        let (simd, moves) = (*simd, &self.steps[..self.moves]);
        // The common cases are unrolled.
        macro_rules! unrolled {
            ($tables:ident, $words:expr, $near:expr, $($moves:literal $top:literal),*) => {
                match (moves.len(), top) {
                    $(($moves, $top) => out_of_line!(simd, $tables.compute::<S, $moves, $top, $near>(moves, $words, top)),)*
                    _ => out_of_line!(simd, $tables.compute::<S, 0, 0, MAX_MOVES>(moves, $words, top)),
                }
            };
        }
        if word_length(moves.get(1).map_or(u32::MAX, |second| second[0])) == 32 {
            return match moves[0][0] {
                32.. => unrolled!(long, words, 0, 3 3, 4 4, 3 1),
                _ => unrolled!(long, words, 1, 3 3, 4 4, 3 1),
            };
        }
        let largest = match moves[1][0] {
            16.. if moves[0][0] < 16 => unrolled!(short, 2 * words, 1, 4 4, 5 5),
            _ => unrolled!(short, 2 * words, MAX_MOVES, 3 3, 4 4, 5 5),
        };
        for (long, short) in long.digits.iter_mut().zip(&short.digits).take(terms::digits(top)) {
            grow(long, BLOCK + words, u32x16::splat(simd, 0));
            let pairs = &short[BLOCK..].as_chunks().0[..words];
            for (long, &[low, high]) in long[BLOCK..].iter_mut().zip(pairs) {
                *long = word::joined(low, high);
            }
        }
        largest
    }

    /// Each lane's [`PackedCycle`], and a bit for each lane whose cycle is proved and least.
    #[inline(always)]
    fn run(&mut self, terms: Terms, words: usize, round: usize) -> ([u64; LANES], u64) {
        let top = if terms == Terms::Values { self.moves } else { 1 };
        let largest = self.compute(words, top);
        let digits = terms::digits(top);
        // The longest period tried, in words: twice the largest move, which is enough for most games, or half
        // of this round if that is more. Three moves that are slow to repeat seldom have a long period.
        let long = if self.moves <= 3 && round < 5 { 0 } else { words / 2 };
        let depth = (self.window / 16 + 1).max(long).min(words - 1);
        let (start, span) = out_of_line!(self.simd, self.digest(words, digits, depth, round));
        let period = out_of_line!(self.simd, self.guess(start, depth));
        let end = out_of_line!(self.simd, self.compare(words, digits, period)).max(period);
        // The last min(A) terms are in doubt if two values share a code, as `terms::digits` explains.
        let doubtful = if top == 1 << digits { self.steps[0] } else { self.splat(0) };
        // If max(A) terms in a row repeat, the guess is a period. It is also the least one: a
        // smaller period would be at most half as long, and would have been guessed first, provided
        // that the `span` terms behind its digest lie past the preperiod. The second test checks
        // that.
        let run = self.splat(32 * words) - end;
        let proved = run.simd_ge(self.steps[self.moves - 1] + doubtful)
            & (run + (period >> 1)).simd_ge(self.splat(span + 15))
            & period.simd_gt(0);
        let high = period | largest << (PackedCycle::LARGEST - PackedCycle::PERIOD) as u32;
        let packed =
            |lane: usize| u64::from(high[lane]) << PackedCycle::PERIOD | u64::from(end[lane]);
        (std::array::from_fn(packed), proved.to_bitmask())
    }
}
