//! The longer moves from one class of a block, each by the way that is cheapest when its turn
//! comes.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::ascending::Ascending;
use super::bits::{Aligned, STRIP, few};
use super::convolve::Convolver;
use super::layout::{Group, Layout, Tier};
use super::mark::{self, MOST_MOVES, Moves};
use super::overlapped::OverlappedPlane;

/// Moves between two counts of the open heaps.
const RECOUNT: usize = 64;

/// The stretches of one class, as bytes of its plane, whose cold heaps do not push the moves of a
/// tier. They are ascending, and more than a block apart.
#[derive(Clone, Default)]
pub(super) struct Crowded(Vec<Range<usize>>);

impl Crowded {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// A short gap is closed: gathering from it costs no more than from its two edges, and to
    /// strike out a heap twice is harmless.
    pub(super) fn add(&mut self, bytes: Range<usize>) {
        match self.0.last_mut() {
            Some(last) if last.end + bytes.len() >= bytes.start => last.end = bytes.end,
            _ => self.0.push(bytes),
        }
    }

    pub(super) fn holds(&self, at: usize) -> bool {
        self.0.last().is_some_and(|last| last.contains(&at))
    }
}

/// The offsets by which the block at `at`, or the byte before it, reaches `stretch`.
#[inline(always)]
fn reaching<'a>(
    group: &'a Group,
    stretch: &Range<usize>,
    at: usize,
    block: usize,
) -> Ascending<&'a [u32]> {
    group
        .offsets
        .part(group.below(at.saturating_sub(stretch.end))..group.below(at + block - stretch.start))
}

/// How many of the last `offsets` to take in one pass. If it sweeps over many strips, each move reads what the
/// one before has read, which should then still be in the first-level cache.
#[inline(always)]
fn at_once(offsets: &[u32], is_swept: bool) -> usize {
    const SPREAD: usize = 16_000;
    let all = offsets.len();
    let count = if all <= MOST_MOVES { all } else { MOST_MOVES * 2 / 3 };
    let spread = (offsets[all - 1] - offsets[all - count]) as usize;
    if !is_swept || spread <= SPREAD {
        return count;
    }
    let fewer = (count * SPREAD / spread).max(MOST_MOVES / 4);
    // A short last pass would cost as much as the misses.
    if 3 * all < 4 * fewer { all } else { fewer.min(count) }
}

/// The heaps that are settled, as the block at byte `at` of the planes sees them.
#[derive(Clone, Copy)]
pub(super) struct Past<'a> {
    pub layout: &'a Layout,
    pub tier: &'a Tier,
    pub planes: &'a [Aligned],
    pub overlapped: &'a [OverlappedPlane],
    pub crowded: &'a [Crowded],
    /// The classes in the order in which they are tried.
    pub densest: &'a [usize],
    pub at: usize,
    /// The bytes of one class in the block of the tier, or in the piece of it that is gathered.
    pub block: usize,
}

/// The heaps of one class of a block that may yet be cold.
#[derive(Default)]
pub(super) struct Open {
    /// Starts with the block.
    bits: Aligned,
    /// The same heaps as a list. Once they are few, `listed` is set and only this is kept up.
    list: Vec<u32>,
    listed: bool,
    convolver: Option<Convolver>,
}

impl Open {
    /// Strikes out the heaps of `class` that have a move of the tier to a cold heap of a crowded
    /// block.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(&mut self, simd: S, past: Past<'_>, class: usize) {
        let Past { layout, tier, planes, overlapped, crowded, densest, at, block } = past;
        let crossovers = layout.crossovers;
        let most = crossovers.pull * block / 512;
        if self.bits.len() < block {
            self.bits = Aligned::new(block);
        }
        self.bits[..block].copy_from_slice(&planes[class][at..at + block]);
        // The last block may lie mostly past the end.
        let strips = self.bits[..block].as_chunks::<STRIP>().0;
        let length = STRIP
            * strips.iter().rposition(|strip| *strip != [0; STRIP]).map_or(0, |last| last + 1);
        self.listed = few(simd, &self.bits[..length], most, &mut self.list);
        let mut uncounted = 0;

        // The densest class strikes out the most heaps for each load, so with it first the open
        // heaps are soonest few enough to list.
        'residues: for &from in densest {
            let wraps = class < from;
            let groups = &tier.residues[class + if wraps { layout.modulus } else { 0 } - from];
            let (past, stretches) = (&planes[from][..at], &crowded[from].0);
            // Moves are tried until they have cost as much as a convolution would, since the open
            // heaps often run out long before that.
            let blocks = (at.min(tier.reach) >> block.trailing_zeros()) + 1;
            let mut budget = crossovers.convolve.saturating_mul(blocks * (most + 1));
            for stretch in
                stretches.iter().rev().take_while(|stretch| stretch.end + tier.reach >= at)
            {
                for group in groups {
                    let shift = group.shift + u32::from(wraps);
                    let mut rest = reaching(group, stretch, at, block);
                    while !rest.is_empty() {
                        if self.is_empty() {
                            return;
                        }
                        // The longest moves first: they reach back to where cold heaps are denser.
                        let offsets;
                        let is_swept = !self.listed && block > STRIP;
                        (rest, offsets) = rest.split_at(rest.len() - at_once(&rest, is_swept));
                        let cost =
                            offsets.len() * if self.listed { self.list.len() } else { most + 1 };
                        if cost > budget {
                            self.convolve(past, groups, wraps, block);
                            self.listed = few(simd, &self.bits[..length], most, &mut self.list);
                            continue 'residues;
                        }
                        budget -= cost;

                        let moves = Moves { past, offsets, shift };
                        if self.listed {
                            mark::pull(moves, &mut self.list);
                            continue;
                        }
                        match overlapped.get(from) {
                            Some(copy) => copy.planes(simd, moves, &mut self.bits[..length]),
                            None => mark::planes(simd, moves, &mut self.bits[..length]),
                        }
                        uncounted += offsets.len();
                        if uncounted >= RECOUNT {
                            self.listed = few(simd, &self.bits[..length], most, &mut self.list);
                            uncounted = 0;
                        }
                    }
                }
            }
        }
    }

    #[cold]
    fn convolve(&mut self, source: &[u8], groups: &[Group], wraps: bool, block: usize) {
        let mut bits = Aligned::new(block);
        self.write(&mut bits);
        self.convolver.get_or_insert_default().strike(source, groups, u32::from(wraps), &mut bits);
        self.bits = bits;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.listed && self.list.is_empty()
    }

    pub(super) fn write(&self, block: &mut [u8]) {
        if self.listed {
            block.fill(0);
            self.list.iter().for_each(|&bit| block[bit as usize / 8] |= 1 << (bit % 8));
        } else {
            block.copy_from_slice(&self.bits[..block.len()]);
        }
    }
}
