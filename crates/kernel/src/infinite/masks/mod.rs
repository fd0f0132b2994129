//! Grundy values in the order of the heaps, while they are so small that those of a heap's options fit in a mask.
//!
//! A heap's moves are of three kinds. A *far* one passes two blocks, so other threads can take it while the
//! block before is finished. A *long* one passes a run of heaps, which take it at once. A *short* one is
//! followed heap by heap.

mod finish;
mod seen;
mod table;

use std::ops::Range;

use fearless_simd::Level;

use crate::{Effort, Result, Take};
use finish::TOO_LARGE;
use table::{BLOCK, PIECE, Table};

/// With at most so many moves, [`scan`] always reaches the end, and is too quick to need a checkpoint.
pub const FEW_MOVES: usize = 63;
/// A block keeps only some five threads busy. With more than these, layers are sooner done.
const MOST_THREADS: usize = 12;

/// Whether to try this kernel before the layers. Those are faster for many moves, and for moves so close
/// together that each reads what the one before has left in the cache.
pub fn suits(moves: u64, end: u64) -> bool {
    moves <= 1500 && end >= 4096 * moves
}

/// The bytes that [`scan`] holds for `end` heaps.
pub fn bytes_needed(end: u64) -> u64 {
    end + 40 * end.min(BLOCK as u64)
}

/// Gives the values of `heaps` for the ascending `moves`. Returns the heap below which it has found them all.
/// That is before the end if layers are the better way on.
///
/// The state in a checkpoint is a byte for each heap so far. A longer one is left for the layers.
pub fn scan(
    level: Level,
    moves: &[u64],
    heaps: Range<u64>,
    effort: &dyn Effort,
    take: Take<'_>,
) -> Result<u64> {
    let is_few = moves.len() <= FEW_MOVES;
    let checkpoint = effort.checkpoint().filter(|_| !is_few);
    if checkpoint.is_some_and(|it| it.saved_bytes() > heaps.end) {
        return Ok(0);
    }
    let moves: Vec<usize> = moves.iter().map(|&amount| amount as usize).collect();
    let (start, end) = (heaps.start as usize, heaps.end as usize);
    let mut table = Table::new(level, &moves, end);
    if let Some(checkpoint) = checkpoint
        && let Some(saved) = checkpoint.take_saved()
    {
        if saved.iter().any(|&value| value >= TOO_LARGE) {
            return Err(checkpoint.damaged());
        }
        table.push(&saved[..saved.len() / BLOCK * BLOCK]);
    }
    if !is_few && effort.threads() > MOST_THREADS && table.values().is_empty() {
        return Ok(0);
    }
    let is_shared = !is_few && end > 16 * BLOCK && effort.threads() > 1;
    let pool = is_shared.then(|| effort.pool()).transpose()?;
    let (mut given, mut terms) = (start, Vec::new());
    loop {
        let known = table.values().len();
        let mut give = || {
            for values in table.values()[given.min(known)..].chunks(PIECE) {
                terms.clear();
                terms.extend(values.iter().map(|&value| u32::from(value)));
                take(&terms)?;
                effort.check()?;
            }
            effort.tick(known as u64, Some(heaps.end))
        };
        let gave = give();
        if let Some(checkpoint) = checkpoint.filter(|it| gave.is_err() || it.due()) {
            checkpoint.save(table.values())?;
        }
        gave?;
        given = given.max(known);
        // No value passes the number of moves. The growth is judged once, just after a 32nd of the heaps.
        let is_hopeless = || {
            moves.len() >= TOO_LARGE.into()
                && known / BLOCK == end / 32 / BLOCK + 1
                && will_outgrow(&table.values()[..end / 32])
        };
        if known == end || is_hopeless() || !table.advance(pool) {
            return Ok(known as u64);
        }
    }
}

/// Whether the values of 32 times as many heaps will be too large, if they keep growing as a power of the heap.
fn will_outgrow(values: &[u8]) -> bool {
    let bound =
        |values: &[u8]| values.iter().fold(0, |largest, &value| value.max(largest)) as usize + 1;
    bound(values).pow(2) > usize::from(TOO_LARGE) * bound(&values[..values.len() / 32])
}
