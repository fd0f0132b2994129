//! The hotspot game by divide and conquer.
//!
//! A block is settled in three steps. The moves of its tier are gathered from the crowded blocks
//! before it; its parts are settled in turn; and each class that has few cold heaps pushes those
//! moves forward, while any other is noted as crowded. So each move from each cold heap is either
//! pushed or gathered before the heap that it reaches is settled.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::bits::{Aligned, STRIP, count, few};
use super::convolve::Convolver;
use super::gather::{Crowded, Open, Past};
use super::layout::{Crossovers, LARGEST_BLOCK, Layout, MOST_IN_BLOCK};
use super::mark;
use super::overlapped::OverlappedPlane;
use super::short::ShortMoves;

/// The bytes of one class in the smallest block that is worth sharing among threads.
const SHARED_BLOCK: usize = 1 << 16;
/// Each class of a shared block is cut into pieces, for about so many tasks.
const TASKS_PER_THREAD: usize = 8;
const MOST_PIECES: usize = 8;

pub(super) struct Sieve<'a> {
    layout: &'a Layout,
    pool: Option<&'a ThreadPool>,
    /// For each class: two empty largest blocks, the cold heaps before `at`, and from there the
    /// heaps not yet struck out, with a block to spare.
    planes: Vec<Aligned>,
    /// For each class, or for none.
    overlapped: Vec<OverlappedPlane>,
    at: usize,
    /// For each tier and class.
    crowded: Vec<Vec<Crowded>>,
    /// For each class, whether it had few cold heaps in the last largest block.
    sparse: Vec<bool>,
    /// The classes, by falling number of cold heaps in the last largest block.
    densest: Vec<usize>,
    short: ShortMoves,
    /// For each piece of each class.
    open: Vec<Open>,
    /// For each class, the cold heaps that are to be pushed.
    lists: Vec<Vec<u32>>,
    /// The cold heaps of the last largest block, in the natural order.
    cold: Vec<u32>,
}

impl<'a> Sieve<'a> {
    /// The most bytes that a sieve holds for `end` heaps and so many moves.
    pub(super) fn bytes_needed(end: u64, moves: u64, overlap: bool) -> u64 {
        let block = (end / 4).min(MOST_IN_BLOCK).max(8 * STRIP as u64);
        let planes = (end + 4 * block) / 8 * if overlap { 3 } else { 1 };
        let convolves =
            moves.saturating_mul(block) / end.max(1) > Crossovers::MEASURED.convolve as u64;
        let transforms = (block / 8).min(LARGEST_BLOCK as u64) * Convolver::MEMORY;
        planes + 5 * block + if convolves { transforms } else { 0 }
    }

    /// With a `pool`, threads share the moves of a large block. `overlap` allows an
    /// [`OverlappedPlane`] for each class, which is faster when the planes fit in the cache.
    pub(super) fn new(layout: &'a Layout, pool: Option<&'a ThreadPool>, overlap: bool) -> Self {
        let (block, modulus) = (layout.block(), layout.modulus);
        let overlap = overlap && dispatch!(layout.level, simd => OverlappedPlane::is_faster(simd));
        let mut sieve = Self {
            layout,
            pool,
            planes: (0..modulus).map(|_| Aligned::new((layout.blocks() + 3) * block + 8)).collect(),
            overlapped: (0..if overlap { modulus } else { 0 })
                .map(|_| OverlappedPlane::new((layout.blocks() + 3) * block))
                .collect(),
            at: 0,
            crowded: vec![vec![Crowded::default(); modulus]; layout.tiers.len()],
            sparse: vec![false; modulus],
            densest: (0..modulus).collect(),
            short: ShortMoves::new(layout),
            open: Vec::new(),
            lists: vec![Vec::new(); modulus],
            cold: Vec::new(),
        };
        sieve.restart();
        sieve
    }

    /// Starts another game, from heap 0.
    pub(super) fn restart(&mut self) {
        self.at = 2 * self.layout.block();
        self.planes.iter_mut().for_each(|plane| plane[self.at..].fill(u8::MAX));
        self.crowded.iter_mut().flatten().for_each(Crowded::clear);
        self.sparse.fill(false);
        self.short.reset();
    }

    /// Settles the next largest block. `free` holds its heaps that are not hotspots, class after
    /// class, and loses the cold ones. They are returned ascending, counted from the block's start.
    /// If `known`, the free heaps are already known to be just the cold ones.
    pub(super) fn advance(&mut self, free: &mut [u8], known: bool) -> &[u32] {
        let (at, block) = (self.at, self.layout.block());
        self.cold.clear();
        dispatch!(self.layout.level, _ => {
            for (plane, free) in self.planes.iter_mut().zip(free.chunks(block)) {
                plane[at..].iter_mut().zip(free).for_each(|(open, free)| *open &= free);
            }
        });
        // A small block has too few cold heaps to tell whether its class is crowded.
        let largest = self.layout.tiers.len() - 1;
        for tier in &mut self.crowded[..largest] {
            let classes = tier.iter_mut().zip(&self.sparse);
            classes
                .filter(|(_, sparse)| !**sparse)
                .for_each(|(class, _)| class.add(at..at + block));
        }
        match self.pool {
            // A thread of the pool hands out tasks without waiting for another to wake.
            Some(pool) => pool.install(|| self.settle(largest, at, known)),
            None => self.settle(largest, at, known),
        }
        dispatch!(self.layout.level, _ => {
            for (plane, free) in self.planes.iter().zip(free.chunks_mut(block)) {
                plane[at..].iter().zip(free).for_each(|(cold, free)| *free &= !cold);
            }
        });
        let cold = |class: usize| &self.planes[class][at..at + block];
        self.densest.sort_by_cached_key(|&class| {
            Reverse(dispatch!(self.layout.level, _ => count(cold(class))))
        });
        self.at += block;
        &self.cold
    }

    fn settle(&mut self, tier: usize, at: usize, known: bool) {
        let layout = self.layout;
        if !known && !self.gather(tier, at) {
            return self.update_overlapped(at, layout.tiers[tier].block);
        }
        if tier == 0 {
            let first = 8 * (at - self.at) * layout.modulus;
            dispatch!(layout.level, simd => {
                self.short.settle(simd, &mut self.planes, at, first as u32, &mut self.cold);
                self.update_overlapped(at, STRIP);
            });
        } else {
            for part in (at..at + layout.tiers[tier].block).step_by(layout.tiers[tier - 1].block) {
                self.settle(tier - 1, part, known);
            }
        }
        self.scatter(tier, at);
    }

    #[inline(always)]
    fn update_overlapped(&mut self, at: usize, block: usize) {
        for (copy, plane) in self.overlapped.iter_mut().zip(&self.planes) {
            copy.copy(at, &plane[at..at + block]);
        }
    }

    /// Strikes out the heaps of the block that have a move of the tier into a crowded block.
    /// Returns whether any is still open.
    fn gather(&mut self, tier: usize, at: usize) -> bool {
        let (layout, crowded) = (self.layout, &self.crowded[tier][..]);
        let tier = &layout.tiers[tier];
        let pool = self.pool.filter(|_| tier.block >= SHARED_BLOCK);
        // Nearly all the work may be in a few classes, so threads need more tasks than that.
        let tasks = pool.map_or(0, |pool| TASKS_PER_THREAD * pool.current_num_threads());
        let pieces = tasks.div_ceil(layout.modulus).next_power_of_two().min(MOST_PIECES);
        let block = tier.block / pieces;
        self.open.resize_with(self.open.len().max(pieces * layout.modulus), Open::default);
        let open = &mut self.open[..pieces * layout.modulus];
        let (planes, densest) = (&self.planes[..], &self.densest[..]);
        let past = Past {
            layout,
            tier,
            planes,
            overlapped: &self.overlapped,
            crowded,
            densest,
            at,
            block,
        };
        let gather = |(task, open): (usize, &mut Open)| {
            let past = Past { at: at + task % pieces * block, ..past };
            dispatch!(layout.level, simd => open.gather(simd, past, task / pieces));
        };
        match pool {
            Some(_) => open.par_iter_mut().with_max_len(1).enumerate().for_each(gather),
            None => open.iter_mut().enumerate().for_each(gather),
        }
        for (pieces, plane) in open.chunks(pieces).zip(&mut self.planes) {
            pieces
                .iter()
                .zip(plane[at..].chunks_mut(block))
                .for_each(|(open, bytes)| open.write(bytes));
        }
        !open.iter().all(Open::is_empty)
    }

    /// Pushes the moves of the tier from each class of the block that has few cold heaps, and notes
    /// the other classes as crowded.
    fn scatter(&mut self, tier: usize, at: usize) {
        let Self { layout, pool, planes, lists, crowded, sparse, .. } = self;
        let largest = tier + 1 == layout.tiers.len();
        let (crowded, tier) = (&mut crowded[tier], &layout.tiers[tier]);
        let most = if largest { layout.crossovers.push * tier.block / 512 } else { usize::MAX };
        for (class, (crowded, list)) in crowded.iter_mut().zip(&mut *lists).enumerate() {
            list.clear();
            if largest || !crowded.holds(at) {
                let cold = &planes[class][at..at + tier.block];
                sparse[class] = dispatch!(layout.level, simd => few(simd, cold, most, list));
                if !sparse[class] {
                    crowded.add(at..at + tier.block);
                }
            }
        }
        let room = (layout.blocks() + 2) * layout.block() - at;
        let lists: Vec<_> = lists.iter().enumerate().filter(|(_, list)| !list.is_empty()).collect();
        // The moves with these offsets, into the bytes of `class` from the first of them on.
        let push = |class: usize, offsets: Range<usize>, bytes: &mut [u8]| {
            for &(from, list) in &lists {
                let wraps = class < from;
                for group in &tier.residues[class + if wraps { layout.modulus } else { 0 } - from] {
                    let within =
                        group.offsets.part(group.below(offsets.start)..group.below(offsets.end));
                    let (first, shift) = (offsets.start as u32, group.shift + u32::from(wraps));
                    dispatch!(layout.level, _ => mark::push(list, within, first, shift, bytes));
                }
            }
        };
        if lists.is_empty() {
            return;
        } else if pool.is_none() || tier.block < SHARED_BLOCK {
            let planes = planes.iter_mut().enumerate();
            return planes.for_each(|(class, plane)| push(class, 0..room, &mut plane[at..]));
        }
        // Offsets within one stretch reach no further than the next. So the even stretches can be pushed
        // side by side, and then the odd ones.
        let stretch = 2 * tier.block;
        for first in [0, stretch].into_iter().filter(|&first| first < room) {
            let mut tasks = Vec::new();
            for (class, plane) in planes.iter_mut().enumerate() {
                let pairs = (first..room)
                    .step_by(2 * stretch)
                    .zip(plane[at + first..].chunks_mut(2 * stretch));
                tasks.extend(
                    pairs.map(|(start, bytes)| (class, start..room.min(start + stretch), bytes)),
                );
            }
            tasks
                .into_par_iter()
                .with_max_len(1)
                .for_each(|(class, offsets, bytes)| push(class, offsets, bytes));
        }
    }
}
