//! Kernels for finite subtraction sets; `docs/kernels.md` explains them.
//!
//! [`Game`] runs one set for as long as it takes, and [`Batch`] runs many side by side. Inside,
//! a term is kept as its Gray code, with a table of bits for each digit.

mod batch;
mod bits;
mod game;
mod lanes;
mod pull;
mod search;
mod short;
mod skew;
mod sliced;
mod window;
mod words;

use std::ops::Range;

use fearless_simd::Level;
use num_integer::Integer;

use crate::{Effort, Result, Take};
pub use batch::{Batch, Sets};
pub use game::{Cycle, Game, PackedCycle, Terms};
pub use search::STRIDE_FROM;
use window::SlidingWindow;
use words::WordKernel;

/// Heaps handed over at a time by a scan: enough to hide the call, few enough to stay in the cache.
const SCAN_BLOCK: u64 = 1 << 13;
/// Heaps between two reports of progress, on the way to the start of a scan.
const SKIP_BLOCK: u64 = 1 << 20;

impl Game<'_> {
    /// Finds the cycle whenever `preperiod + period + max A <= limit`, and sometimes when not.
    /// It saves to the checkpoint and resumes from it, if there is one.
    ///
    /// `stride_from` changes only the speed, which is best at [`STRIDE_FROM`].
    pub fn cycle(
        self,
        level: Level,
        limit: u64,
        stride_from: u64,
        effort: &dyn Effort,
    ) -> Result<Option<Cycle>> {
        if limit <= self.largest_move() {
            return Ok(None);
        }
        // Multiplying the moves by d repeats each term d times. A seed need not keep that pattern.
        let common = self.moves.iter().fold(0, |common, step| step.gcd(&common));
        let common = if self.seed.is_empty() { common } else { 1 };
        let moves: Vec<u32> = self.moves.iter().map(|step| step / common).collect();
        let (game, scale) = (Game { moves: &moves, ..self }, u64::from(common));
        let cycle = search::cycle(level, game, limit / scale, stride_from, effort)?;
        Ok(cycle.map(|cycle| Cycle {
            preperiod: cycle.preperiod.saturating_mul(scale),
            period: cycle.period.saturating_mul(scale),
            ..cycle
        }))
    }

    /// Gives the terms of `heaps` in order, a block at a time.
    pub fn scan(
        self,
        level: Level,
        heaps: Range<u64>,
        effort: &dyn Effort,
        take: Take<'_>,
    ) -> Result<()> {
        // Moves that no heap can make would only cost memory, so they are dropped. The kernel needs
        // at least one move: if none is left, it gets the shortest that is still too long.
        let beyond = heaps.end.saturating_add(self.seed.len() as u64).max(1);
        let too_long = [beyond as u32];
        let moves = match self.moves.partition_point(|&step| u64::from(step) < beyond) {
            0 => &too_long,
            usable => &self.moves[..usable],
        };
        let (mut kernel, state) = WordKernel::new(level, Game { moves, ..self }, effort)?;
        let mut window = SlidingWindow::new(&kernel, state);
        // Each call of the kernel copies max(A) bits of state, so it is given a whole block.
        let block = 64 * kernel.block() as u64;
        for skipped in (0..heaps.start).step_by(SKIP_BLOCK.max(block) as usize).skip(1) {
            window.cover(&mut kernel, skipped..skipped, effort)?;
            effort.tick(skipped, Some(heaps.start))?;
        }
        let (mut terms, mut covered) = (Vec::new(), heaps.start);
        for heap in heaps.clone().step_by(SCAN_BLOCK as usize) {
            let end = heaps.end.min(heap.saturating_add(SCAN_BLOCK));
            if covered < end {
                covered = heap.saturating_add(block).clamp(end, heaps.end);
                window.cover(&mut kernel, heap..covered, effort)?;
            }
            dispatch!(level, simd => window.decode(simd, heap..end, &mut terms));
            take(&terms[heap as usize % 64..][..(end - heap) as usize])?;
            effort.tick(end, Some(heaps.end))?;
        }
        Ok(())
    }
}
