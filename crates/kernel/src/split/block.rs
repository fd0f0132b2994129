//! One block of heaps: its rows are filled together, and then finished in order.

use rayon::prelude::*;

use super::marks::{self, GROUP};
use super::pairs::{LEAST_TASK_COST, ThreadRows};
use super::planes::{self, Column};
use super::scan::MAX_AHEAD;
use super::{BLOCK, Pairs, Rare};
use crate::{Result, mex};

/// Heaps that one thread scans together.
const BATCH: usize = 16;

/// With more rare heaps than this to pair with the recent ones, it is quicker to look for each value that a row
/// lacks than to list the options.
const MOST_LISTED: usize = 60;

/// A block whose rows have been filled.
#[derive(Clone, Copy)]
pub(super) struct Filled {
    /// Its first heap.
    pub start: usize,
    /// The heaps and the rare heaps that were known to the rows.
    known: usize,
    listed: usize,
}

impl Pairs {
    /// Computes a block, or as much of it as comes before `end` and the next choice of strategy.
    pub(super) fn block(
        &mut self,
        end: usize,
        parts: &mut [ThreadRows],
        threads: usize,
    ) -> Result<()> {
        let filled = self.fill_rows(self.known, parts);
        self.finish(&mut parts[0].rows, filled, end, threads)
    }

    /// Fills the rows of the first of `parts`, for the block from `start`, with the options in which both
    /// heaps are known. Each part has a thread.
    pub(super) fn fill_rows(&mut self, start: usize, parts: &mut [ThreadRows]) -> Filled {
        let (known, count) = (self.known, parts.len());
        self.values.truncate(known);
        self.values.resize(start + BLOCK, self.span as u16);
        let settled = known - self.rules.leaving[2].last().unwrap_or(&0);
        let listed = self.rare.partition_point(|rare| (rare.heap as usize) < settled);
        let filled = Filled { start, known, listed };
        let fill =
            |(index, part): (usize, &mut ThreadRows)| self.fill(filled, (index, count), part);
        match parts {
            [part] => fill((0, part)),
            _ => parts.par_iter_mut().enumerate().for_each(fill),
        }
        let (ThreadRows { rows, .. }, others) = parts.split_first_mut().expect("there is a thread");
        for other in others {
            rows.iter_mut().zip(&other.rows).for_each(|(word, other)| *word |= other);
        }

        if self.rules.unequal {
            // Planes and marks count two equal heaps too, so a 0 from them has to be found again.
            let rows = (start..).zip(rows.chunks_mut(self.span / 64));
            rows.filter(|(heap, _)| !self.mask.is_common(*heap, 0))
                .for_each(|(_, row)| row[0] &= !1);
        }
        filled
    }

    /// Finishes the rows of a block in order, and takes their values. All earlier heaps are known by now.
    pub(super) fn finish(
        &mut self,
        rows: &mut [u64],
        filled: Filled,
        end: usize,
        threads: usize,
    ) -> Result<()> {
        let words = self.span / 64;
        // Where searches are long, several heaps are scanned ahead, each without the others'
        // values.
        let ahead = self.strategy.scan_cost * BATCH as f64 > LEAST_TASK_COST / 2.0;
        let batch = if ahead { (BATCH * threads).min(MAX_AHEAD) } else { BLOCK };
        let early = |rare: &Rare| (rare.heap as usize) < filled.start + BLOCK / 2 - filled.known;
        let lists =
            ahead || !self.strategy.sparse || self.rare.partition_point(early) <= MOST_LISTED;
        let (mut searched, mut seen) = ([0; BLOCK], vec![0; 2 * self.span]);
        for rows in rows.chunks_mut(batch * words) {
            let first = self.known;
            if ahead && first < end.min(self.strategy.end) {
                for (heap, row) in (first..).zip(rows.chunks_mut(words)) {
                    self.add_recent(heap, filled, lists, &mut seen, row);
                }
                let search = |(index, (rows, searched)): (usize, (&mut [u64], &mut [usize]))| {
                    self.search::<BATCH>(first + index * BATCH, rows, searched);
                };
                if threads > 1 {
                    let batches = rows.par_chunks_mut(BATCH * words);
                    batches.zip(searched.par_chunks_mut(BATCH)).enumerate().for_each(search);
                } else {
                    search((0, (rows, &mut searched)));
                }
            }
            for (row, &searched) in rows.chunks_mut(words).zip(&searched) {
                let heap = self.known;
                if heap >= end.min(self.strategy.end) {
                    return Ok(());
                }
                self.add_recent(heap, filled, lists, &mut seen, row);
                for total in self.totals(heap).filter(|_| ahead) {
                    (first..total)
                        .for_each(|at| add(row, self.values[at] ^ self.values[total - at]));
                }
                if !lists {
                    self.complete(heap, filled.known, row);
                } else if mex(row) >= searched {
                    self.search::<1>(heap, row, &mut [0]);
                }
                self.push(mex(row))?;
            }
        }
        Ok(())
    }

    /// Makes the mex of `row` the value of `heap`. The row may still lack the splits that leave a heap from
    /// `known` on, whatever their values.
    #[inline(never)]
    fn complete(&self, heap: usize, known: usize, row: &mut [u64]) {
        loop {
            let value = mex(row);
            let is_option = |total: usize| {
                // Whole vectors are quicker, and the further splits are options too.
                let end = (total.saturating_sub(known).next_multiple_of(64) + 1)
                    .min(self.lesser_end(total));
                self.scanner.has(self.level, total, 1..end, value)
            };
            if value < self.span && self.totals(heap).any(is_option) {
                add(row, value as u16);
                continue;
            }
            if value == self.span || self.mask.is_common(heap, value as u16) {
                return;
            }
            self.search::<1>(heap, row, &mut [0]);
            if mex(row) == value {
                return;
            }
        }
    }

    /// Finds the options in which both heaps are known: one of `count` equal parts of
    /// that work, the one numbered `index`.
    fn fill(&self, filled: Filled, (index, count): (usize, usize), part: &mut ThreadRows) {
        let (&Self { span, ref strategy, .. }, Filled { start, listed, .. }) = (self, filled);
        let ThreadRows { rows, columns, marks } = part;
        columns.clear();
        columns.resize(span, Column::default());
        for (value, places) in strategy.witnesses.iter().enumerate().skip(index).step_by(count) {
            let common = |heap| strategy.sparse && self.mask.is_common(heap, value as u16);
            let spared =
                (u64::from(common(start)) + 2 * u64::from(common(start + 1))) * (u64::MAX / 3);
            columns[value] =
                dispatch!(self.level, simd => self.planes.any(simd, start, places, spared));
        }
        let far = &self.rare[strategy.listing.count..if strategy.sparse { listed } else { 0 }];
        if strategy.listing.count > 0 {
            let live =
                (0..span).filter(|&value| self.latest[value] >= start - strategy.listing.back);
            let live: Vec<u16> = live.skip(index).step_by(count).map(|it| it as u16).collect();
            let listing = &strategy.listing;
            dispatch!(self.level, simd => self.planes.all(simd, start, listing, &live, columns));
        }
        rows.resize(BLOCK * span / 64, 0);
        dispatch!(self.level, simd => planes::transpose(simd, columns, rows));
        let marked = [far, &strategy.sample].concat();
        let groups = rows.chunks_mut(GROUP * span / 64).enumerate().filter(|_| !marked.is_empty());
        for (group, rows) in groups.skip(index).step_by(count) {
            marks::mark(
                &self.values,
                span,
                &marked,
                self.totals(start + GROUP * group),
                marks,
                rows,
            );
        }
    }

    /// Adds the options that [`fill`](Self::fill) could not, as far as their heaps are known: those
    /// that leave one heap or none, and those with a rare heap and a heap that was not known then. Without
    /// `with_older`, it leaves out the rare heaps that the rows knew.
    fn add_recent(
        &self,
        heap: usize,
        Filled { known, listed, .. }: Filled,
        with_older: bool,
        seen: &mut [u8],
        row: &mut [u64],
    ) {
        let values = &self.values;
        row[0] |= u64::from(self.rules.leaving[0].contains(&heap));
        for &removed in self.rules.leaving[1].iter().filter(|&&removed| removed < heap) {
            add(row, values[heap - removed]);
        }
        if !self.strategy.sparse || !with_older && listed == self.rare.len() {
            return;
        }
        let (older, newer) = self.rare.split_at(listed);
        for total in self.totals(heap) {
            let below = |heap: usize| move |rare: &&Rare| (rare.heap as usize) < heap;
            let mut mark = |rare: &Rare| {
                seen[usize::from(rare.value ^ values[total - rare.heap as usize])] = 1;
            };
            let end = if with_older { (total + 1).saturating_sub(known) } else { 0 };
            older.iter().take_while(below(end)).for_each(&mut mark);
            newer.iter().take_while(below(total)).for_each(mark);
        }
        dispatch!(self.level, simd => marks::gather(simd, seen, row));
    }
}

/// Adds `value` to a row, unless it comes from a heap that is not yet known.
fn add(row: &mut [u64], value: u16) {
    if let Some(word) = row.get_mut(usize::from(value / 64)) {
        *word |= 1 << (value % 64);
    }
}
