//! One game, 64 heaps to a word, with one bit plane for each value.
//!
//! A heap has value `v` when it has no smaller value and no option has value `v`. So a block of
//! heaps is finished one value at a time, and only the last `max A` bits of each plane are kept.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::{Game, Terms};
use crate::base::{Effort, Result};

/// Words are computed in chunks of this many: one wide vector.
pub(super) const CHUNK: usize = 8;
/// A block of this many words keeps its few tables in the first-level cache.
const BLOCK: usize = 512;
/// Rough processor cycles in a block, at most, so that cancellation is prompt.
const BLOCK_COST: usize = 1 << 24;

/// What is carried from one block to the next.
#[derive(Clone, Default)]
pub(super) struct State {
    /// `reach` words for each value met so far. When pulling, they mark the last heaps that took
    /// the value; when pushing, the next heaps that have an option of that value.
    tails: Vec<u64>,
    /// The largest term so far.
    pub largest: u32,
}

impl State {
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.tails[..]) as u64
    }
}

/// The moves, sorted by how they are applied, and the space to apply them in.
pub(super) struct Words {
    level: Level,
    /// No term is larger.
    top: u32,
    least: usize,
    /// More words than any move spans.
    reach: usize,
    block: usize,
    near: Near,
    method: Method,
    plane: Vec<u64>,
    /// The heaps of the block whose value is still higher.
    free: Vec<u64>,
}

enum Method {
    /// Each word looks its options up: a shifted load for each move. For few moves or few values.
    Pull {
        /// Moves that may land in the same chunk, as whole words and bits.
        close: Vec<(usize, u32)>,
        distant: Vec<(usize, u32)>,
    },
    /// Each heap marks those that can move to it. For many moves, close together.
    Push {
        /// For each bit of a word, `reach` words: the later heaps that can move to it.
        marks: Vec<u64>,
    },
}

impl Words {
    /// The kernel, and its state at heap 0.
    pub fn new(level: Level, game: Game<'_>, effort: &Effort) -> Result<(Self, State)> {
        let Game { moves, terms, seed } = game;
        let (least, window) = (moves[0] as usize, moves[moves.len() - 1] as usize);
        let top = if terms == Terms::Values { moves.len() } else { 1 };
        let near = Near::new(moves);
        let (close, distant): (Vec<_>, Vec<_>) = moves[near.steps.len()..]
            .iter()
            .map(|&step| (step as usize / 64, step % 64))
            .partition(|&(words, _)| words < CHUNK);

        // Rough cycles for a word. Sets of many moves seldom have more values than this.
        let planes = top.min(4 + top / 4);
        let pull = planes * (4 + 2 * (near.steps.len() + close.len()) + distant.len() / 2);
        let push = if top == 1 { 8 } else { 64 } * (6 + window / 128);
        let pushing = push < pull && seed.is_empty();
        let reach = (window / 64 + 1).next_multiple_of(if pushing { CHUNK } else { 1 });
        let block = BLOCK.min(BLOCK_COST / pull.min(push)).max(reach / moves.len());
        let block = block.max(1).next_multiple_of(CHUNK);
        let words = if pushing { 66 } else { 2 } * reach + 2 * block;
        effort.afford(8 * words as u64, "this subtraction set")?;

        let method = if pushing {
            let mut marks = vec![0; 64 * reach];
            for (bit, marks) in marks.chunks_exact_mut(reach).enumerate() {
                for heap in moves.iter().filter_map(|&step| (bit + step as usize).checked_sub(64)) {
                    marks[heap / 64] |= 1 << (heap % 64);
                }
            }
            Method::Push { marks }
        } else {
            Method::Pull { close, distant }
        };
        let mut tails = vec![0; reach];
        for (heap, &win) in (64 * reach - window..64 * reach).rev().zip(seed.iter().rev()) {
            tails[heap / 64] |= u64::from(!win) << (heap % 64);
        }
        let (top, plane, free) = (top as u32, Vec::new(), Vec::new());
        let words = Self { level, top, least, reach, block, near, method, plane, free };
        Ok((words, State { tails, largest: 0 }))
    }

    /// Digits in the Gray code of a term.
    pub fn digits(&self) -> usize {
        self.top.ilog2() as usize + 1
    }

    /// The most words that one call of `advance` should be asked for.
    pub fn block(&self) -> usize {
        self.block
    }

    /// Appends the Gray codes of the next `words` words, a multiple of `CHUNK`, to `digits`.
    pub fn advance(
        &mut self,
        state: &mut State,
        words: usize,
        digits: &mut [Vec<u64>],
        effort: &Effort,
    ) -> Result<()> {
        dispatch!(self.level, simd => self.planes(simd, state, words, digits, effort))
    }

    #[inline(always)]
    fn planes<S: Simd>(
        &mut self,
        simd: S,
        state: &mut State,
        words: usize,
        digits: &mut [Vec<u64>],
        effort: &Effort,
    ) -> Result<()> {
        let (reach, start) = (self.reach, digits[0].len());
        for digit in &mut *digits {
            digit.resize(start + words, 0);
        }
        self.free.clear();
        self.free.resize(words, !0);
        self.plane.resize(reach + words, 0);
        let (plane, free) = (&mut self.plane[..], &mut self.free[..]);
        for value in 0..self.top {
            let tail = value as usize * reach..(value as usize + 1) * reach;
            if state.tails.len() < tail.end {
                if state.largest < value {
                    break;
                }
                effort.afford(8 * tail.end as u64, "this subtraction set")?;
                state.tails.resize(tail.end, 0);
            }
            match &self.method {
                // Ferguson: G(n) = 1 exactly when G(n - min A) = 0, and plane 0 is still here.
                Method::Pull { .. } if value == 1 => {
                    let (from, bits) = (reach - self.least / 64, self.least as u32 % 64);
                    let options = plane[from..].iter().zip(&plane[from - 1..]);
                    for (free, (&high, &low)) in free.iter_mut().zip(options) {
                        *free &= !funnel(high, low, bits);
                    }
                }
                Method::Pull { close, distant } => {
                    plane[..reach].copy_from_slice(&state.tails[tail.clone()]);
                    pull(simd, &self.near, close, distant, plane, free);
                    state.tails[tail].copy_from_slice(&plane[words..]);
                }
                Method::Push { marks } => {
                    plane[..reach].copy_from_slice(&state.tails[tail.clone()]);
                    plane[reach..].fill(0);
                    push(simd, &self.near, marks, plane, free);
                    state.tails[tail].copy_from_slice(&plane[words..]);
                }
            }
            // Flipping digit `v.trailing_zeros()` for each `v` in `1..=x` gives the Gray code of `x`.
            let digit = &mut digits[(value + 1).trailing_zeros() as usize][start..];
            let mut higher = 0;
            for (digit, &free) in digit.iter_mut().zip(&*free) {
                *digit ^= free;
                higher |= free;
            }
            if higher != 0 {
                state.largest = state.largest.max(value + 1);
            }
        }
        Ok(())
    }
}

/// Gives the value of `plane`, whose start holds the past, to the heaps of `free` that can take it.
#[inline(always)]
fn pull<S: Simd>(
    simd: S,
    near: &Near,
    close: &[(usize, u32)],
    distant: &[(usize, u32)],
    plane: &mut [u64],
    free: &mut [u64],
) {
    let reach = plane.len() - free.len();
    let mut last = plane[reach - 1];
    for (index, free) in free.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
        let at = reach + index * CHUNK;
        let mut open = u64x8::from_slice(simd, free);
        for &(words, bits) in distant {
            let options = &plane[at - words - 1..][..=CHUNK];
            let low = u64x8::from_slice(simd, &options[..CHUNK]);
            open &= !(u64x8::from_slice(simd, &options[1..]) << bits | (low >> 1) >> (63 - bits));
        }
        if close.is_empty() && near.steps.is_empty() {
            open.store_slice(&mut plane[at..][..CHUNK]);
            continue;
        }
        for (at, mut open) in (at..).zip(*open) {
            for &(words, bits) in close {
                let options = &plane[at - words - 1..][..2];
                open &= !funnel(options[1], options[0], bits);
            }
            last = near.settle(open & !near.carried(last));
            plane[at] = last;
        }
    }
    for (free, taken) in free.iter_mut().zip(&plane[reach..]) {
        *free &= !taken;
    }
}

/// The same, where `plane` marks the heaps that have an option of the value.
#[inline(always)]
fn push<S: Simd>(simd: S, near: &Near, marks: &[u64], plane: &mut [u64], free: &mut [u64]) {
    let reach = marks.len() / 64;
    for (at, free) in free.iter_mut().enumerate() {
        let open = *free & !plane[at];
        if open == 0 {
            continue;
        }
        let mut taken = near.settle(open);
        *free ^= taken;
        let later = plane[at + 1..][..reach].as_chunks_mut::<CHUNK>().0;
        while taken != 0 {
            let marks = &marks[taken.trailing_zeros() as usize * reach..][..reach];
            for (later, marks) in later.iter_mut().zip(marks.as_chunks::<CHUNK>().0) {
                *later = *(u64x8::from_slice(simd, later) | u64x8::from_slice(simd, marks));
            }
            taken &= taken - 1;
        }
    }
}

/// The 64 bits that start `bits` before `high`, where `low` is the word before it. `bits < 64`.
#[inline(always)]
pub(super) fn funnel(high: u64, low: u64, bits: u32) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) << (bits % 64) >> 64) as u64
}

/// The moves below 64, which can start and end in the same word.
struct Near {
    steps: Vec<u32>,
    /// Bit 0 and the bit of each move.
    mask: u64,
    /// Scans that settle a word, each as many more heaps as the second move is long; 0 where
    /// taking one heap at a time is quicker.
    passes: u32,
}

impl Near {
    fn new(moves: &[u32]) -> Self {
        let steps: Vec<u32> = moves.iter().copied().take_while(|&step| step < 64).collect();
        let mask = steps.iter().fold(1, |mask, step| mask | 1 << step);
        let passes = steps.get(1).map_or(1, |second| 63 / second + 1);
        let scan = steps.first().map_or(0, |least| 6 + 2 * (63 / least).ilog2());
        let quick = passes * (scan + steps.len() as u32) <= 20 + 300 / (steps.len() as u32 + 1);
        Self { steps, mask, passes: if quick { passes } else { 0 } }
    }

    /// The heaps that can move to one of `last`, the word before.
    #[inline(always)]
    fn carried(&self, last: u64) -> u64 {
        self.steps.iter().fold(0, |carried, step| carried | last >> (64 - step))
    }

    /// The heaps of `open` that take the value: those with no option that does.
    #[inline(always)]
    fn settle(&self, mut open: u64) -> u64 {
        let Some((&least, others)) = self.steps.split_first() else { return open };
        if self.passes == 0 {
            let mut taken = 0;
            while open != 0 {
                taken |= open & open.wrapping_neg();
                open &= !(self.mask << open.trailing_zeros());
            }
            return taken;
        }
        let mut taken = alternate(open, least);
        for _ in 1..self.passes {
            taken =
                alternate(others.iter().fold(open, |rest, step| rest & !(taken << step)), least);
        }
        taken
    }
}

/// Solves `x[n] = open[n] and not x[n - step]`: every other heap of each chain of open heaps.
#[inline(always)]
fn alternate(open: u64, mut step: u32) -> u64 {
    let mut chain = open & (open << step);
    let mut taken = open ^ chain;
    while step < 32 {
        step *= 2;
        taken |= chain & (taken << step);
        chain &= chain << step;
    }
    taken
}
