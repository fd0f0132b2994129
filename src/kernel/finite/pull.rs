//! One plane at a time, each word looking its options up: a shifted load for each move.

use std::cell::Cell;
use std::convert::identity;

use fearless_simd::{prelude::*, u64x8};

use super::near::Near;
use super::words::{CHUNK, funnel};

/// The moves of 64 and more, for looking options up.
pub(super) struct Pull {
    /// Those applied a word at a time: whole words, and 2 to the power of the remaining bits.
    close: Vec<(usize, u64)>,
    /// Those applied by vectors: whole words and bits.
    distant: Vec<(usize, u32)>,
    /// Words that no distant move stays within.
    span: usize,
}

impl Pull {
    pub fn new(moves: &[u32]) -> Self {
        // A vector load waits for words that were only just stored. So a move or two that would
        // keep the spans short are better applied a word at a time.
        let within = |words: usize| moves.partition_point(|&step| (step as usize) < 64 * words);
        let count = within(CHUNK).max(within(4 * CHUNK).min(2));
        let (close, distant) = moves.split_at(count);
        Self {
            close: close.iter().map(|&step| (step as usize / 64, 1 << (step % 64))).collect(),
            distant: distant.iter().map(|&step| (step as usize / 64, step % 64)).collect(),
            span: distant
                .first()
                .map_or(usize::MAX / 2, |&step| step as usize / 64 / CHUNK * CHUNK),
        }
    }

    /// Rough processor cycles for a word of one plane.
    pub fn cost(&self) -> usize {
        2 * self.close.len() + self.distant.len() / 2
    }

    /// Gives the value of `plane`, whose start holds the past, to each free heap that can take it.
    #[inline(always)]
    pub fn pull<S: Simd>(&self, simd: S, near: &Near, plane: &mut [u64], free: &mut [u64]) {
        let reach = plane.len() - free.len();
        for (start, free) in (reach..).step_by(self.span).zip(free.chunks(self.span)) {
            for (at, free) in (start..).step_by(CHUNK).zip(free.as_chunks::<CHUNK>().0) {
                let mut open = u64x8::from_slice(simd, free);
                for &(words, bits) in &self.distant {
                    let options = &plane[at - words - 1..][..=CHUNK];
                    let low = u64x8::from_slice(simd, &options[..CHUNK]);
                    let high = u64x8::from_slice(simd, &options[1..]);
                    open &= !(high << bits | (low >> 1) >> (63 - bits));
                }
                open.store_slice(&mut plane[at..][..CHUNK]);
            }
            let plane = &mut plane[..start + free.len()];
            // Constant lengths let the compiler keep the common cases in registers.
            match self.close[..] {
                [] if near.steps.is_empty() => {}
                [] => sweep(near, plane, start, []),
                [a] => sweep(near, plane, start, [a]),
                [a, b] => sweep(near, plane, start, [a, b]),
                [a, b, c] => sweep(near, plane, start, [a, b, c]),
                _ => {
                    for at in start..plane.len() {
                        let mut open = plane[at] & !near.carried(plane[at - 1], identity);
                        for &(words, power) in &self.close {
                            let options = &plane[at - words - 1..][..2];
                            open &= !funnel(options[1], options[0], power.trailing_zeros());
                        }
                        plane[at] = near.settle(open);
                    }
                }
            }
        }
        for (free, taken) in free.iter_mut().zip(&plane[reach..]) {
            *free &= !taken;
        }
    }
}

/// Applies the `near` and `close` moves to the words of `plane` from `start`.
#[inline(always)]
fn sweep<const N: usize>(near: &Near, plane: &mut [u64], start: usize, close: [(usize, u64); N]) {
    match near.steps[..] {
        [] => in_order(plane, start, close, |open, _| open),
        [step] => in_order(plane, start, close, |open, last| {
            near.alternate(open & !(last >> (64 - step)), identity)
        }),
        _ => in_order(
            plane,
            start,
            close,
            #[inline(always)]
            |open, last| near.settle(open & !near.carried(last, identity)),
        ),
    }
}

/// Applies the `close` moves to the words of `plane` from `start`, in order, and then `settle`,
/// which is given the word and the one before it.
#[inline(always)]
fn in_order<const N: usize>(
    plane: &mut [u64],
    start: usize,
    close: [(usize, u64); N],
    settle: impl Fn(u64, u64) -> u64,
) {
    // One product is a word shifted, and the bits that it passes to the next word.
    let shifted = |word: u64, power: u64| u128::from(word) * u128::from(power);
    let mut carries = close.map(|(words, power)| shifted(plane[start - words - 1], power) >> 64);
    let mut last = plane[start - 1];
    let plane = Cell::from_mut(plane).as_slice_of_cells();
    let words = &plane[start..];
    let options = close.map(|(back, _)| &plane[start - back..][..words.len()]);
    for (at, word) in words.iter().enumerate() {
        let mut blocked = 0;
        for index in (0..N).rev() {
            let options = shifted(options[index][at].get(), close[index].1);
            blocked |= (options | carries[index]) as u64;
            carries[index] = options >> 64;
        }
        last = settle(word.get() & !blocked, last);
        word.set(last);
    }
}
