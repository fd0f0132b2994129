//! Games that leave at most two heaps.
//!
//! Each heap has a row of bits, the values known to be options. Rows are filled for a block of
//! heaps at once, from the heaps before the block, and then finished in order. The value is the
//! least one that its row lacks and that no split has. Under a mask that makes few heaps rare, a
//! common value can only come from a split with a rare heap; those are all in the row, so it needs
//! no search.

use fearless_simd::{Level, prelude::*};

use super::marks::Marks;
use super::mask::Mask;
use super::planes::{Column, Planes};
use super::scan::Scanner;
use super::strategy::{History, Strategy};
use super::{BLOCK, Rare};
use crate::{Error, Result};

const MAX_VALUE: usize = (1 << 15) - 1;
/// The first heaps are too few to choose a strategy from, and follow the rules directly.
const BY_RULES: usize = 1 << 10;
/// The fewest cycles worth handing to another thread.
pub(super) const LEAST_TASK_COST: f64 = 100_000.0;
/// Roughly the cycles in one call of [`Pairs::advance`].
const CALL_COST: f64 = 3e7;
/// The same while two threads take turns, since each call starts the second anew.
const TURNS_COST: f64 = 10.0 * CALL_COST;
/// A block of fewer cycles is slower on two threads than on one.
const PARALLEL_FROM: f64 = 4e6;
/// Fewer heaps are not worth a second set of tables.
const TURNS_FROM: usize = 1 << 15;

/// The rules of a finite octal game, or of Grundy's game.
#[derive(Clone, Debug, Default)]
pub struct Octal {
    /// The amounts that a move may remove, ascending, by the number of heaps that it leaves.
    pub leaving: [Vec<usize>; 3],
    /// Whether the two heaps of a split must differ.
    pub unequal: bool,
}

impl Octal {
    /// How many of these first values are rare under the best mask.
    pub fn rare_heaps(&self, values: &[u32]) -> usize {
        let values: Vec<u16> = values.iter().map(|&value| value as u16).collect();
        let span = (usize::from(values.iter().copied().max().unwrap_or(0)) + 1).next_power_of_two();
        let mask = Mask::best(&values, span, &self.leaving[2]);
        values.iter().enumerate().filter(|&(heap, &value)| !mask.is_common(heap, value)).count()
    }
}

/// What one thread adds to the rows of a block.
#[derive(Default)]
pub(super) struct ThreadRows {
    pub rows: Vec<u64>,
    pub columns: Vec<Column>,
    pub marks: Marks,
}

/// The values of a game so far, and the tables from which the next ones follow.
pub struct Pairs {
    pub(super) rules: Octal,
    pub(super) level: Level,
    /// Bytes in a vector.
    pub(super) lanes: usize,
    /// The `known` values. While a block is under way, the heaps not yet known hold `span`.
    pub(super) values: Vec<u16>,
    pub(super) known: usize,
    /// A power of two above every value, and at least 64.
    pub(super) span: usize,
    /// The last heap with each value.
    pub(super) latest: Vec<usize>,
    pub(super) mask: Mask,
    /// The number of heaps from which the mask was chosen.
    masked: usize,
    pub(super) rare: Vec<Rare>,
    /// For even and odd heaps, the common values as a row.
    pub(super) common: [Vec<u64>; 2],
    pub(super) scanner: Scanner,
    pub(super) planes: Planes,
    pub(super) strategy: Strategy,
    pub(super) parts: Vec<ThreadRows>,
    parallel_from: f64,
    /// The first heap at which two threads may take turns, and the tables of the second.
    turns_from: usize,
    twin: Option<Box<Self>>,
}

impl Pairs {
    /// The game with no heap computed yet.
    pub fn new(rules: Octal, level: Level) -> Self {
        let (values, mask, rare, common, scanner, planes, strategy, parts) = Default::default();
        let (known, span, latest, masked) = (0, 64, vec![0; 64], 0);
        let lanes = if level.is_fallback() { 1 } else { dispatch!(level, simd => lanes(simd)) };
        Self {
            rules,
            level,
            lanes,
            values,
            known,
            span,
            latest,
            mask,
            masked,
            rare,
            common,
            scanner,
            planes,
            strategy,
            parts,
            parallel_from: PARALLEL_FROM,
            turns_from: TURNS_FROM,
            twin: None,
        }
    }

    /// Uses the threads even for blocks so cheap that it is slower, so that short tests reach them.
    #[must_use]
    pub fn always_parallel(self) -> Self {
        Self { parallel_from: 0.0, ..self }
    }

    /// Lets two threads take turns from the first block on, so that short tests reach that.
    #[must_use]
    pub fn always_in_turns(self) -> Self {
        Self { parallel_from: f64::INFINITY, turns_from: 0, ..self }
    }

    /// The values so far, from heap 0.
    pub fn values(&self) -> &[u16] {
        &self.values[..self.known]
    }

    /// The memory held, with room for the tables to double. Two threads may hold twice as much.
    pub fn bytes(&self) -> u64 {
        (10 * self.known + 16 * self.rare.len() + self.planes.size()) as u64
    }

    /// Takes the value of the next heap as known.
    pub fn push(&mut self, value: usize) -> Result<()> {
        if value > MAX_VALUE {
            return Err(Error::ValueTooLarge);
        }
        if value >= self.span {
            self.span = (value + 1).next_power_of_two();
            self.latest.resize(self.span, 0);
            self.strategy.end = 0;
        }
        let (heap, value) = (self.known, value as u16);
        match self.values.get_mut(heap) {
            Some(slot) => *slot = value,
            None => self.values.push(value),
        }
        self.known += 1;
        self.latest[usize::from(value)] = heap;
        self.scanner.push(value);
        if heap > 0 && !self.mask.is_common(heap, value) {
            self.rare.push(Rare { heap: heap as u32, value });
        }
        if heap < self.strategy.end {
            self.planes.set(heap, value);
        }
        Ok(())
    }

    /// Computes some milliseconds' worth of heaps below `end`, on so many threads of rayon's pool.
    /// `has_room` says that the memory allows a second set of tables.
    pub fn advance(&mut self, end: usize, threads: usize, has_room: bool) -> Result<()> {
        let by_rules = BY_RULES + 2 * self.rules.leaving[2].last().unwrap_or(&0);
        if self.known < by_rules || self.rules.leaving[2].is_empty() {
            let heaps = self.known..end.min(self.known + 256);
            return heaps.into_iter().try_for_each(|_| self.push(self.by_rules()));
        }
        if self.known >= self.strategy.end {
            self.choose_strategy();
        }
        // The twin is dropped unless it is used, which frees its memory.
        let twin = self.twin.take();
        // Searches are part of finishing a block, so turns gain nothing where they take most of the time.
        let is_quick = self.block_cost() < self.parallel_from
            && (self.strategy.scan_cost < self.strategy.block_cost || self.turns_from == 0);
        if threads > 1 && has_room && is_quick && self.known >= self.turns_from {
            let mut twin = twin.unwrap_or_else(|| Self::new(self.rules.clone(), self.level).into());
            let blocks = (TURNS_COST / self.block_cost()) as usize + 2;
            let result = self.in_turns(&mut twin, end.min(self.known + blocks * BLOCK));
            self.twin = Some(twin);
            return result;
        }
        let (mut parts, mut work) = (std::mem::take(&mut self.parts), 0.0);
        while self.known < end && work < CALL_COST {
            if self.known >= self.strategy.end {
                self.choose_strategy();
            }
            let cost = self.block_cost();
            let threads = if cost < self.parallel_from { 1 } else { threads };
            let workers = (self.strategy.block_cost * BLOCK as f64 / LEAST_TASK_COST) as usize;
            parts.resize_with(workers.clamp(1, threads), ThreadRows::default);
            self.block(end, &mut parts, threads)?;
            work += cost;
        }
        self.parts = parts;
        Ok(())
    }

    /// Roughly the cycles of one block.
    fn block_cost(&self) -> f64 {
        (self.strategy.block_cost + self.strategy.scan_cost + 500.0) * BLOCK as f64
    }

    /// What the two heaps of a split of `heap` can add up to.
    pub(super) fn totals(&self, heap: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.rules.leaving[2].iter().filter_map(move |&removed| heap.checked_sub(removed))
    }

    /// The end of the range of the lesser heap of a split.
    pub(super) fn lesser_end(&self, total: usize) -> usize {
        total.saturating_sub(self.rules.unequal.into()) / 2 + 1
    }

    fn by_rules(&self) -> usize {
        let (heap, values) = (self.known, &self.values);
        let mut seen = vec![false; self.span];
        seen[0] = self.rules.leaving[0].contains(&heap);
        for &removed in self.rules.leaving[1].iter().filter(|&&removed| removed < heap) {
            seen[usize::from(values[heap - removed])] = true;
        }
        for total in self.totals(heap) {
            for least in 1..self.lesser_end(total) {
                seen[usize::from(values[least] ^ values[total - least])] = true;
            }
        }
        seen.iter().take_while(|&&seen| seen).count()
    }

    fn choose_mask(&mut self) {
        let mask = Mask::best(self.values(), self.span, &self.rules.leaving[2]);
        if mask != self.mask {
            let all = (0..).zip(self.values()).skip(1).map(|(heap, &value)| Rare { heap, value });
            self.rare = all.filter(|it| !mask.is_common(it.heap as usize, it.value)).collect();
        }
        (self.mask, self.masked) = (mask, self.known);
    }

    pub(super) fn choose_strategy(&mut self) {
        // A new top bit may make every heap that has it rare.
        let since =
            self.rare.len() - self.rare.partition_point(|it| (it.heap as usize) < self.masked);
        if self.known >= 2 * self.masked || since > (self.rare.len() / 8).max(self.known >> 12) {
            self.choose_mask();
        }
        let Self { span, mask, .. } = *self;
        self.common = [0, 1].map(|heap| {
            let bit = |value: usize| u64::from(mask.is_common(heap, value as u16)) << (value % 64);
            (0..span / 64).map(|word| (64 * word..64 * word + 64).map(bit).sum()).collect()
        });
        let (values, removals) = (&self.values[..self.known], &self.rules.leaving[2]);
        let history =
            History { values, span, removals, rare: &self.rare, latest: &self.latest, mask };
        self.strategy = Strategy::new(&history, self.lanes, &mut self.planes);
    }
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u8s::LEN
}
