//! The values so far, which grow by a block at a time.

use fearless_simd::Level;
use rayon::prelude::*;

use super::finish::finish;
use super::seen::{self, NO_VALUE, RUN, Row};

/// Heaps in a block, and in the part of it that a thread takes.
pub(super) const BLOCK: usize = 1 << 14;
pub(super) const PIECE: usize = 1 << 12;
/// Far moves taken together: so few that what each has fetched ahead stays in the first-level cache.
const STREAMS: usize = 32;

pub(super) struct Table<'a> {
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
    pub(super) fn new(level: Level, moves: &'a [usize], end: usize) -> Self {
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

    pub(super) fn values(&self) -> &[u8] {
        &self.bytes[2 * self.block..]
    }

    pub(super) fn push(&mut self, values: &[u8]) {
        self.largest = values.iter().fold(self.largest, |largest, &value| value.max(largest));
        self.bytes.extend_from_slice(values);
    }

    /// Adds a block, unless it has a value that is too large.
    pub(super) fn advance(&mut self, pool: Option<&rayon::ThreadPool>) -> bool {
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
