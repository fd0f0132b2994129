//! The hotspot game by divide and conquer.
//!
//! A block is settled in three steps. The moves of its tier are gathered from the crowded blocks
//! before it; its parts are settled in turn; and each class that has few cold heaps pushes those
//! moves forward, while any other is noted as crowded. So each move from each cold heap is either
//! pushed or gathered before the heap that it reaches is settled.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::bits::{Aligned, count, few};
use super::convolve::Convolver;
use super::gather::{Crowded, Open, Past};
use super::mark;
use super::mirror::Mirror;
use super::near::Near;
use super::plan::{Crossovers, LARGEST_BLOCK, MOST_IN_BLOCK, Plan};

/// The bytes of one class in the smallest block that is worth sharing among threads.
const SHARED_BLOCK: usize = 1 << 16;

pub(super) struct Sieve<'a> {
    plan: &'a Plan,
    pool: Option<&'a ThreadPool>,
    /// For each class: two empty largest blocks, the cold heaps before `at`, and from there the heaps
    /// not yet struck out, with a block to spare.
    planes: Vec<Aligned>,
    /// For each class, or for none.
    mirrors: Vec<Mirror>,
    at: usize,
    /// For each tier and class.
    crowded: Vec<Vec<Crowded>>,
    /// For each class, whether it had few cold heaps in the last largest block.
    sparse: Vec<bool>,
    /// The classes, by falling number of cold heaps in the last largest block.
    densest: Vec<usize>,
    near: Near,
    /// For each class.
    open: Vec<Open>,
    list: Vec<u32>,
    /// The cold heaps of the last largest block, in the natural order.
    cold: Vec<u32>,
}

impl<'a> Sieve<'a> {
    /// The most bytes that a sieve holds for `end` heaps and so many moves.
    pub(super) fn need(end: u64, moves: u64, mirrored: bool) -> u64 {
        let block = (end / 4).min(MOST_IN_BLOCK).max(8 * mark::STRIP as u64);
        let planes = (end + 4 * block) / 8 * if mirrored { 3 } else { 1 };
        let convolves =
            moves.saturating_mul(block) / end.max(1) > Crossovers::MEASURED.convolve as u64;
        let transforms = (block / 8).min(LARGEST_BLOCK as u64) * Convolver::MEMORY;
        planes + 5 * block + if convolves { transforms } else { 0 }
    }

    /// With a `pool`, the classes of a large block are gathered side by side. Mirrors can pay when
    /// the planes are small enough for the cache.
    pub(super) fn new(plan: &'a Plan, pool: Option<&'a ThreadPool>, mirrored: bool) -> Self {
        let (block, modulus) = (plan.block(), plan.modulus);
        let mut sieve = Self {
            plan,
            pool,
            planes: (0..modulus).map(|_| Aligned::new((plan.blocks() + 3) * block + 8)).collect(),
            mirrors: (0..if mirrored && dispatch!(plan.level, simd => Mirror::pays(simd)) {
                modulus
            } else {
                0
            })
                .map(|_| Mirror::new((plan.blocks() + 3) * block))
                .collect(),
            at: 0,
            crowded: vec![vec![Crowded::default(); modulus]; plan.tiers.len()],
            sparse: vec![false; modulus],
            densest: (0..modulus).collect(),
            near: Near::new(plan),
            open: (0..modulus).map(|_| Open::default()).collect(),
            list: Vec::new(),
            cold: Vec::new(),
        };
        sieve.restart();
        sieve
    }

    /// Starts another game, from heap 0.
    pub(super) fn restart(&mut self) {
        self.at = 2 * self.plan.block();
        self.planes.iter_mut().for_each(|plane| plane[self.at..].fill(u8::MAX));
        self.crowded.iter_mut().flatten().for_each(Crowded::clear);
        self.sparse.fill(false);
        self.near.reset();
    }

    /// Settles the next largest block. `free` holds its heaps that are not hotspots, class after
    /// class, and loses the cold ones. They are returned ascending, counted from the block's start.
    /// If `known`, the free heaps are already known to be just the cold ones.
    pub(super) fn advance(&mut self, free: &mut [u8], known: bool) -> &[u32] {
        let (at, block) = (self.at, self.plan.block());
        self.cold.clear();
        dispatch!(self.plan.level, _ => for (plane, free) in self.planes.iter_mut().zip(free.chunks(block)) {
            plane[at..].iter_mut().zip(free).for_each(|(open, free)| *open &= free);
        });
        // A small block has too few cold heaps to tell whether its class is crowded.
        let largest = self.plan.tiers.len() - 1;
        for tier in &mut self.crowded[..largest] {
            let classes = tier.iter_mut().zip(&self.sparse);
            classes
                .filter(|(_, sparse)| !**sparse)
                .for_each(|(class, _)| class.add(at..at + block));
        }
        self.settle(largest, at, known);
        dispatch!(self.plan.level, _ => for (plane, free) in self.planes.iter().zip(free.chunks_mut(block)) {
            plane[at..].iter().zip(free).for_each(|(cold, free)| *free &= !cold);
        });
        let cold = |class: usize| &self.planes[class][at..at + block];
        self.densest.sort_by_cached_key(|&class| {
            Reverse(dispatch!(self.plan.level, _ => count(cold(class))))
        });
        self.at += block;
        &self.cold
    }

    fn settle(&mut self, tier: usize, at: usize, known: bool) {
        let plan = self.plan;
        if !known && !self.gather(tier, at) {
            return self.reflect(at, plan.tiers[tier].block);
        }
        if tier == 0 {
            let first = 8 * (at - self.at) * plan.modulus;
            dispatch!(plan.level, simd => {
                self.near.settle(simd, &mut self.planes, at, first as u32, &mut self.cold);
                self.reflect(at, mark::STRIP);
            });
        } else {
            for part in (at..at + plan.tiers[tier].block).step_by(plan.tiers[tier - 1].block) {
                self.settle(tier - 1, part, known);
            }
        }
        dispatch!(plan.level, simd => self.scatter(simd, tier, at));
    }

    #[inline(always)]
    fn reflect(&mut self, at: usize, block: usize) {
        for (mirror, plane) in self.mirrors.iter_mut().zip(&self.planes) {
            mirror.copy(at, &plane[at..at + block]);
        }
    }

    /// Whether any heap of the block may yet be cold.
    fn gather(&mut self, tier: usize, at: usize) -> bool {
        let (plan, crowded) = (self.plan, &self.crowded[tier][..]);
        let tier = &plan.tiers[tier];
        let (planes, densest) = (&self.planes[..], &self.densest[..]);
        let past = Past { plan, tier, planes, mirrors: &self.mirrors, crowded, densest, at };
        let gather = |(class, open): (usize, &mut Open)| {
            dispatch!(plan.level, simd => open.gather(simd, past, class));
        };
        match self.pool.filter(|_| tier.block >= SHARED_BLOCK) {
            Some(pool) => pool.install(|| self.open.par_iter_mut().enumerate().for_each(gather)),
            None => self.open.iter_mut().enumerate().for_each(gather),
        }
        for (open, plane) in self.open.iter().zip(&mut self.planes) {
            open.write(&mut plane[at..at + tier.block]);
        }
        !self.open.iter().all(Open::is_empty)
    }

    #[inline(always)]
    fn scatter<S: Simd>(&mut self, simd: S, tier: usize, at: usize) {
        let Self { plan, planes, list, crowded, sparse, .. } = self;
        let largest = tier + 1 == plan.tiers.len();
        let (crowded, tier) = (&mut crowded[tier], &plan.tiers[tier]);
        let most = if largest { plan.crossovers.push * tier.block / 512 } else { usize::MAX };
        let room = (plan.blocks() + 2) * plan.block() - at;
        for (class, crowded) in crowded.iter_mut().enumerate() {
            if !largest && crowded.holds(at) {
                continue;
            }
            let cold = &planes[class][at..at + tier.block];
            sparse[class] = few(simd, cold, most, list);
            if !sparse[class] {
                crowded.add(at..at + tier.block);
            } else if !list.is_empty() {
                for (residue, groups) in tier.residues.iter().enumerate() {
                    let wraps = class + residue >= plan.modulus;
                    let to = class + residue - if wraps { plan.modulus } else { 0 };
                    for group in groups {
                        let offsets = &group.offsets[..group.below(room)];
                        mark::push(
                            list,
                            offsets,
                            group.shift + u32::from(wraps),
                            &mut planes[to][at..],
                        );
                    }
                }
            }
        }
    }
}
