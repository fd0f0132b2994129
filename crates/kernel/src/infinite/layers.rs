//! Grundy values, one layer at a time, since the planes of only one layer fit in the cache.
//!
//! Each thread takes the next layer and follows the one before it through the blocks. It locks a
//! block before it lets go of the last, so layers cannot overtake, and a thread that must wait
//! sleeps.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::layout::Layout;
use super::ranks::Ranks;
use super::sieve::Sieve;
use crate::{Checkpoint, Effort, Error, Result, Take};

/// Terms handed over at a time.
const TERMS: usize = 1 << 12;
/// Fewer heaps are not worth starting threads for.
const SHARED: u64 = 1 << 17;

/// The bytes that [`scan`] holds for `end` heaps and so many moves, on one thread.
pub fn bytes_needed(end: u64, moves: u64, has_checkpoint: bool) -> u64 {
    let copies = if has_checkpoint { 2 } else { 1 };
    2 * end * copies + end / 4 + Layout::bytes_needed(moves) + Sieve::bytes_needed(end, moves, true)
}

/// Gives the values of the heaps from `start` on, once they are all known.
pub fn scan(layout: &Layout, start: u64, effort: &dyn Effort, take: Take<'_>) -> Result<()> {
    let layers = Layers::new(layout, effort)?;
    let needed = bytes_needed(layout.end, layout.moves, effort.checkpoint().is_some());
    let spare = effort.memory().saturating_sub(needed);
    let fitting = 1 + spare / Sieve::bytes_needed(layout.end, layout.moves, true);
    match effort.threads().min(layout.blocks()).min(fitting as usize) {
        threads @ 2.. if layout.end >= SHARED => effort.pool()?.scope(|scope| {
            (0..threads).for_each(|_| scope.spawn(|_| layers.work()));
        }),
        _ => layers.work(),
    }
    // A run that stops early is saved. So is a long one that has finished, since its terms could
    // still be lost while they are written out.
    if let Some(checkpoint) = effort.checkpoint()
        && (layers.failure.get().is_some() || checkpoint.exists())
    {
        layers.save(checkpoint)?;
    }
    if let Some(error) = layers.failure.into_inner() {
        return Err(error);
    }

    let mut terms = Vec::with_capacity(TERMS);
    for (index, block) in layers.blocks.iter().enumerate() {
        let skipped = start.saturating_sub(layout.heaps(index).start) as usize;
        for ranks in lock(block).ranks.all().get(skipped..).unwrap_or_default().chunks(TERMS) {
            terms.clear();
            terms.extend(ranks.iter().map(|&rank| u32::from(rank) - 1));
            take(&terms)?;
            effort.check()?;
        }
    }
    Ok(())
}

struct Block {
    /// The heaps that are in no layer yet, as [`Layout::mask`] lays them out.
    free: Vec<u8>,
    ranks: Ranks,
}

struct Layers<'a> {
    layout: &'a Layout,
    effort: &'a dyn Effort,
    /// How many layers have been begun. A thread holds this lock until it has locked the first
    /// block.
    begun: Mutex<u16>,
    blocks: Vec<Mutex<Block>>,
    finished: AtomicU16,
    /// How many heaps are in a layer.
    valued: AtomicU64,
    saving: Mutex<()>,
    failure: OnceLock<Error>,
}

impl<'a> Layers<'a> {
    /// The state in a checkpoint is the number of finished layers and then every rank, two bytes
    /// each.
    fn new(layout: &'a Layout, effort: &'a dyn Effort) -> Result<Self> {
        let mut saved = Vec::new();
        if let Some(checkpoint) = effort.checkpoint()
            && let Some(state) = checkpoint.take_saved()
        {
            let whole = state.len() as u64 == 2 + 2 * layout.end;
            saved = whole.then_some(state).ok_or_else(|| checkpoint.damaged())?;
        }
        let mut saved = saved.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
        let (finished, mut valued) = (saved.next().unwrap_or(0), 0);
        let blocks = (0..layout.blocks()).map(|index| {
            let heaps = layout.heaps(index);
            let (mut free, mut ranks) =
                (layout.mask(index, 0), vec![0; (heaps.end - heaps.start) as usize]);
            for (heap, rank) in
                (0..ranks.len()).zip(&mut saved).filter(|(_, rank)| (1..=finished).contains(rank))
            {
                let (byte, bit) = layout.place(heap);
                free[byte] &= !bit;
                ranks[heap] = rank;
                valued += 1;
            }
            Mutex::new(Block { free, ranks: Ranks::new(ranks) })
        });
        Ok(Self {
            layout,
            effort,
            begun: finished.into(),
            blocks: blocks.collect(),
            finished: finished.into(),
            valued: valued.into(),
            saving: Mutex::default(),
            failure: OnceLock::new(),
        })
    }

    fn work(&self) {
        let mut sieve = Sieve::new(self.layout, None, true);
        while self.failure.get().is_none() && self.valued.load(Relaxed) < self.layout.end {
            if let Err(error) = self.layer(&mut sieve) {
                let _ = self.failure.set(error);
            }
            sieve.restart();
        }
    }

    fn layer(&self, sieve: &mut Sieve<'_>) -> Result<()> {
        let mut begun = lock(&self.begun);
        let rank = begun.checked_add(1).ok_or(Error::TooManyLayers)?;
        *begun = rank;
        let (mut begun, mut held) = (Some(begun), None);
        for block in &self.blocks {
            let block: &mut MutexGuard<'_, Block> = held.insert(lock(block));
            drop(begun.take());
            // The failure is noted before this block is let go, so no later layer builds on it.
            if let Err(error) = self.effort.tick(self.valued.load(Relaxed), Some(self.layout.end)) {
                let _ = self.failure.set(error);
            }
            if self.failure.get().is_some() {
                return Ok(());
            }
            let cold = sieve.advance(&mut block.free, false);
            block.ranks.set(cold, rank);
            self.valued.fetch_add(cold.len() as u64, Relaxed);
        }
        self.finished.store(rank, Relaxed);
        drop(held);
        match (self.effort.checkpoint(), self.saving.try_lock()) {
            (Some(checkpoint), Ok(_saving)) if checkpoint.due() => self.save(checkpoint),
            _ => Ok(()),
        }
    }

    /// Later layers may be under way. Their ranks are dropped on reading.
    fn save(&self, checkpoint: &dyn Checkpoint) -> Result<()> {
        let mut state = Vec::with_capacity(2 + 2 * self.layout.end as usize);
        state.extend(self.finished.load(Relaxed).to_le_bytes());
        for block in &self.blocks {
            state.extend(lock(block).ranks.all().iter().flat_map(|rank| rank.to_le_bytes()));
        }
        checkpoint.save(&state)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("another layer panicked")
}
