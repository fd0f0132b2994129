//! Grundy values in the order of the heaps, while they are so small that those of a heap's options fit in a mask.
//!
//! A value v is the mask 1 << v, and the mex of a union u is !u & (u + 1). A heap's moves are of three kinds. A
//! *far* one passes two blocks, so other threads can take it while the block before is finished. A *long* one
//! passes a run of heaps, which take it at once. A *short* one is followed heap by heap.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Level, Simd};
use num_traits::{PrimInt, WrappingAdd};
use rayon::prelude::*;

use super::seen::{self, NO_VALUE, RUN, Row};
use crate::{Effort, Result, Take};

/// With at most so many moves, [`scan`] always reaches the end, and is too quick to need a checkpoint.
pub const FEW_MOVES: usize = 63;
/// No mask holds this value.
const TOO_LARGE: u8 = 128;

/// Heaps in a block, and in the part of it that a thread takes.
const BLOCK: usize = 1 << 14;
const PIECE: usize = 1 << 12;
/// Far moves taken together: so few that the processor can fetch ahead for each.
const STREAMS: usize = 32;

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

/// The values so far.
struct Table<'a> {
    level: Level,
    moves: &'a [usize],
    end: usize,
    /// The heaps in a block: fewer if that is all of them.
    block: usize,
    /// Two blocks of heaps below 0, and then the others.
    bytes: Vec<u8>,
    largest: u8,
    /// The last two blocks and the one under way.
    recent: Vec<u8>,
    /// For each run of the block under way, and of the next, the options by far moves.
    far: [Vec<Row>; 2],
}

impl<'a> Table<'a> {
    fn new(level: Level, moves: &'a [usize], end: usize) -> Self {
        let block = BLOCK.min(end.next_multiple_of(RUN));
        let mut bytes = Vec::with_capacity(2 * block + end);
        bytes.resize(2 * block, NO_VALUE);
        Self {
            level,
            moves,
            end,
            block,
            bytes,
            largest: 0,
            recent: Vec::new(),
            far: Default::default(),
        }
    }

    fn values(&self) -> &[u8] {
        &self.bytes[2 * self.block..]
    }

    fn push(&mut self, values: &[u8]) {
        self.largest = values.iter().fold(self.largest, |largest, &value| value.max(largest));
        self.bytes.extend_from_slice(values);
    }

    /// Adds a block, unless it has a value that is too large.
    fn advance(&mut self, pool: Option<&rayon::ThreadPool>) -> bool {
        let Self { level, end, block, largest, .. } = *self;
        let (known, bytes, recent) = (self.values().len(), &self.bytes[..], &mut self.recent);
        let (near, far) =
            self.moves.split_at(self.moves.partition_point(|&amount| amount < 2 * block));
        // The options by far moves for the block that starts at heap `first`.
        let gather = |first: usize, rows: &mut Vec<Row>| {
            let count = seen::rows_for(largest);
            rows.clear();
            rows.resize(count * block / RUN, [0; RUN]);
            let moves = &far[..far.partition_point(|&amount| amount < first + block)];
            let gather_piece = |(piece, rows): (usize, &mut [Row])| {
                let first = 2 * block + first + piece * PIECE;
                dispatch!(level, simd => for moves in moves.chunks(STREAMS) {
                    for (at, rows) in (first..).step_by(RUN).zip(rows.chunks_exact_mut(count)) {
                        seen::add(simd, bytes, at, moves, rows);
                    }
                });
            };
            match pool {
                Some(_) => {
                    rows.par_chunks_mut(count * PIECE / RUN).enumerate().for_each(gather_piece)
                }
                None => rows.chunks_mut(count * PIECE / RUN).enumerate().for_each(gather_piece),
            }
        };
        let [rows, next_rows] = &mut self.far;
        let mut finish = || {
            if rows.is_empty() {
                gather(known, rows);
            }
            let mut by = |finish: fn(_, _, &[Row], _, &mut Vec<u8>) -> bool| {
                recent.clear();
                recent.extend_from_slice(&bytes[known..]);
                finish(level, near, rows, largest, recent)
            };
            largest < 64 && by(finish::<u64>) || by(finish::<u128>)
        };
        let mut gather_next = || {
            if known + block < end {
                gather(known + block, next_rows);
            }
        };
        let fits = match pool {
            Some(pool) => pool.join(finish, gather_next).0,
            None => (finish(), gather_next()).0,
        };
        if fits {
            let recent = std::mem::take(&mut self.recent);
            self.push(&recent[2 * block..][..block.min(end - known)]);
            self.recent = recent;
            self.far.reverse();
        }
        fits
    }
}

/// Adds a block to the two in `values`, of which none passes `largest`. `far` has the options by all but the
/// `near` moves. Fails at a value that has no mask.
fn finish<Mask: PrimInt + WrappingAdd>(
    level: Level,
    near: &[usize],
    far: &[Row],
    largest: u8,
    values: &mut Vec<u8>,
) -> bool {
    dispatch!(level, simd => finish_with::<_, Mask>(simd, near, far, largest, values))
}

#[inline(always)]
fn finish_with<S: Simd, Mask: PrimInt + WrappingAdd>(
    simd: S,
    near: &[usize],
    far: &[Row],
    mut largest: u8,
    values: &mut Vec<u8>,
) -> bool {
    let (short, long) = near.split_at(near.partition_point(|&amount| amount < RUN));
    let bits = 8 * size_of::<Mask>();
    // The last run and this one.
    let mut masks = [Mask::zero(); 2 * RUN];
    for (mask, &value) in masks.iter_mut().zip(&values[values.len() - RUN..]) {
        *mask = if value == NO_VALUE { Mask::zero() } else { Mask::one() << value.into() };
    }
    let mut rows = [[0; RUN]; TOO_LARGE as usize / 8];
    for far in far.chunks_exact(far.len() / (values.len() / 2 / RUN)) {
        let rows = &mut rows[..seen::rows_for(largest)];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = far.get(index).copied().unwrap_or([0; RUN]);
        }
        out_of_line!(simd, seen::add(simd, values, values.len(), long, rows));
        let mut seen = [Mask::zero(); RUN];
        for (index, row) in rows[..usize::from(largest) / 8 + 1].iter().enumerate() {
            for (seen, &byte) in seen.iter_mut().zip(row) {
                *seen = *seen | Mask::from(byte).unwrap_or(Mask::zero()) << (8 * index % bits);
            }
        }
        match short.len() {
            ..=4 => follow::<Mask, 3>(short, &seen, &mut masks),
            _ => follow::<Mask, 8>(short, &seen, &mut masks),
        }
        masks.copy_within(RUN.., 0);
        // A union with no gap gives the mask 0, and so the value `bits`.
        let found: [u8; RUN] = std::array::from_fn(|at| masks[at].trailing_zeros() as u8);
        largest = found.iter().fold(largest, |largest, &value| value.max(largest));
        if usize::from(largest) == bits {
            return false;
        }
        values.extend(found);
    }
    true
}

/// Fills the second half of `masks`, heap by heap. The move 1 stays in a register, and the next
/// `UNROLLED` moves need no loop.
#[inline(always)]
fn follow<Mask: PrimInt + WrappingAdd, const UNROLLED: usize>(
    short: &[usize],
    seen: &[Mask; RUN],
    masks: &mut [Mask; 2 * RUN],
) {
    let masks = Cell::from_mut(&mut masks[..]).as_slice_of_cells();
    let nothing: [_; RUN] = std::array::from_fn(|_| Cell::new(Mask::zero()));
    let (takes_one, short) =
        short.strip_prefix(&[1]).map_or((Mask::zero(), short), |rest| (!Mask::zero(), rest));
    let (unrolled, rest) = short.split_at(short.len().min(UNROLLED));
    let mut lanes = [&nothing; UNROLLED];
    for (lane, amount) in lanes.iter_mut().zip(unrolled) {
        *lane = masks[RUN - amount..].first_chunk().unwrap_or(&nothing);
    }
    let mut last = masks[RUN - 1].get();
    for at in 0..RUN {
        let union =
            rest.iter().fold(seen[at], |union, amount| union | masks[RUN + at - amount].get());
        let union =
            lanes.iter().rfold(union, |union, lane| union | lane[at].get()) | last & takes_one;
        last = !union & union.wrapping_add(&Mask::one());
        masks[RUN + at].set(last);
    }
}
