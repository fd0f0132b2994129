//! The moves within a smallest block, which must be followed heap by heap in the natural order.

use fearless_simd::prelude::*;

use super::bits::{VECTOR, load, occupied, ones, set_word, store, word};
use super::mark::STRIP;
use super::plan::Plan;

/// The most moves that are followed one by one.
const LISTED: usize = 20;

pub(super) struct Near {
    modulus: usize,
    /// 2^32 / modulus, rounded up: exact for the heaps of a block while the modulus is below 1024.
    reciprocal: u64,
    /// The moves below 64, and the move 0.
    short: u64,
    /// The moves, if they are so few that a word of cold heaps at a time should push them.
    /// Otherwise each cold heap lays down a stencil.
    listed: Option<Vec<usize>>,
    /// All the moves as bits, after an empty vector, shifted by 0 to 7 bits.
    stencils: [Vec<u8>; 8],
    /// The heaps of the block that longer moves have left open.
    open: Vec<u8>,
    /// The heaps of this block and the next that have a near move to a cold heap.
    hot: Vec<u8>,
    /// Where in the planes the block of `hot` starts.
    at: usize,
}

impl Near {
    pub(super) fn new(plan: &Plan) -> Self {
        let (modulus, moves) = (plan.modulus, &plan.near);
        let bytes = STRIP * modulus;
        let short = moves
            .iter()
            .filter(|&&amount| amount < 64)
            .fold(1, |short, amount| short | 1 << amount);
        let stencils = std::array::from_fn(|shift| {
            let mut stencil = vec![0; bytes + 2 * VECTOR];
            for bit in moves.iter().map(|amount| amount + shift) {
                stencil[VECTOR + bit / 8] |= 1 << (bit % 8);
            }
            stencil
        });
        Self {
            modulus,
            reciprocal: (1u64 << 32).div_ceil(modulus as u64),
            short,
            listed: (moves.len() <= LISTED).then(|| moves.clone()),
            stencils,
            open: vec![0; bytes],
            hot: vec![0; 2 * bytes + VECTOR],
            at: 0,
        }
    }

    pub(super) fn reset(&mut self) {
        self.hot.fill(0);
        self.at = 0;
    }

    /// Leaves only the cold heaps in the block at byte `at` of `planes`, and adds them to `cold`
    /// ascending, counting the first heap of the block as `start`.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(
        &mut self,
        simd: S,
        planes: &mut [Vec<u8>],
        at: usize,
        start: u32,
        cold: &mut Vec<u32>,
    ) {
        let (modulus, bytes) = (self.modulus, self.open.len());
        if at != self.at {
            self.hot.fill(0);
        }
        let (open, hot) = (&mut self.open[..], &mut self.hot[..]);
        if let [plane] = planes {
            open.copy_from_slice(&plane[at..at + STRIP]);
        } else {
            open.fill(0);
            for (class, plane) in planes.iter_mut().enumerate() {
                let block = &mut plane[at..at + STRIP];
                ones(simd, block, |bit| {
                    let heap = bit * modulus + class;
                    set_word(open, heap / 64, word(open, heap / 64) | 1 << (heap % 64));
                });
                block.fill(0);
            }
        }

        for (first, chunk) in (0..).step_by(64).zip(open.chunks(8 * VECTOR)) {
            let mut words = occupied(simd, chunk);
            while words != 0 {
                let index = first + words.trailing_zeros() as usize;
                words &= words - 1;
                let (mut rest, mut found) = (word(open, index) & !word(hot, index), 0);
                while rest != 0 {
                    let bit = rest.trailing_zeros() as usize;
                    rest &= !(self.short << bit);
                    found |= 1 << bit;
                    let heap = 64 * index + bit;
                    cold.push(start + heap as u32);
                    if self.listed.is_none() {
                        let byte = heap / 8;
                        let stencil = &self.stencils[heap % 8][VECTOR - byte % VECTOR..];
                        let reach = &mut hot[byte / VECTOR * VECTOR..][..bytes + VECTOR];
                        for (vector, moves) in
                            reach.as_chunks_mut().0.iter_mut().zip(stencil.as_chunks().0)
                        {
                            store(load(simd, vector) | load(simd, moves), vector);
                        }
                    }
                    if modulus > 1 {
                        let bit = ((heap as u64 * self.reciprocal) >> 32) as usize;
                        planes[heap - bit * modulus][at + bit / 8] |= 1 << (bit % 8);
                    }
                }
                for &amount in self.listed.iter().flatten() {
                    let (index, spread) = (index + amount / 64, u128::from(found) << (amount % 64));
                    set_word(hot, index, word(hot, index) | spread as u64);
                    set_word(hot, index + 1, word(hot, index + 1) | (spread >> 64) as u64);
                }
                if let [plane] = planes {
                    set_word(plane, at / 8 + index, found);
                }
            }
        }
        hot.copy_within(bytes..2 * bytes, 0);
        hot[bytes..].fill(0);
        self.at = at + STRIP;
    }
}
