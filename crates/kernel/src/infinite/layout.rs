//! How the heaps are laid out and the moves sorted, once for all layers.
//!
//! The cold heaps of most sets crowd into a few residue classes: nearly all those of the squares
//! into two classes modulo 5. So each class has a bit plane of its own, in which heap n is bit
//! n / modulus, and a class that is nearly empty costs next to nothing.

use std::ops::Range;

use fearless_simd::Level;

use super::ascending::Ascending;
use super::bits::STRIP;

/// The blocks of one tier in a block of the next.
const FAN_OUT: usize = 16;
/// The bytes of one class in the largest block.
pub(super) const LARGEST_BLOCK: usize = 1 << 16;
/// The most heaps in a block.
pub(super) const MOST_IN_BLOCK: u64 = 1 << 23;

/// The crossovers between the ways to strike out heaps. Heaps in one byte of a plane count as one.
#[derive(Clone, Copy, Debug)]
pub struct Crossovers {
    /// Cold heaps push their moves while there are at most so many in 4096 heaps of their class.
    pub push: usize,
    /// Open heaps try their own moves once there are at most so many in 4096.
    pub pull: usize,
    /// A convolution costs as much as so many moves by planes, for each block that it reaches.
    pub convolve: usize,
}

impl Crossovers {
    /// The fastest, by measurement.
    pub const MEASURED: Self = Self { push: 8, pull: 12, convolve: 15_000 };
}

/// Moves that agree modulo 8 times the modulus.
pub(super) struct Group {
    /// A move is `(8 * offset + shift) * modulus + residue`.
    pub shift: u32,
    pub offsets: Ascending<Vec<u32>>,
}

impl Group {
    /// How many offsets are below `end`.
    #[inline(always)]
    pub(super) fn below(&self, end: usize) -> usize {
        match self.offsets[..] {
            [first, ..] if first as usize >= end => 0,
            [.., last] if (last as usize) < end => self.offsets.len(),
            _ => self.offsets.partition_point(|&offset| (offset as usize) < end),
        }
    }
}

/// One size of block, with the moves that are longer than such a block but not longer than a block
/// of the next tier. From any heap of a block, they lead to heaps before the block.
pub(super) struct Tier {
    /// The bytes of one class in a block: a power of two.
    pub block: usize,
    /// The moves of each residue.
    pub residues: Vec<Vec<Group>>,
    /// The largest offset.
    pub reach: usize,
}

/// The sizes of the blocks, and the moves sorted by length and residue, for one range of heaps.
pub struct Layout {
    pub(super) level: Level,
    pub(super) crossovers: Crossovers,
    pub(super) end: u64,
    pub(super) modulus: usize,
    /// How many moves there are.
    pub(super) moves: u64,
    /// The moves that are shorter than the smallest block.
    pub(super) short: Vec<usize>,
    /// Smallest blocks first.
    pub(super) tiers: Vec<Tier>,
}

impl Layout {
    /// The most heaps, so that an offset fits in 32 bits.
    pub const MOST_HEAPS: u64 = 1 << 35;

    /// The bytes for so many moves, with the list that they come from.
    pub(super) fn bytes_needed(moves: u64) -> u64 {
        moves.saturating_mul(16)
    }

    /// For the heaps below `end`, and the ascending `moves` below it.
    pub fn new(
        level: Level,
        crossovers: Crossovers,
        moves: &[u64],
        end: u64,
        modulus: usize,
    ) -> Self {
        assert!(end <= Self::MOST_HEAPS);
        let stride = 8 * modulus as u64;
        let below = |bytes: usize| moves.partition_point(|&amount| amount / stride < bytes as u64);
        let blocks = block_sizes(end, modulus);
        let tiers = blocks.iter().enumerate().map(|(index, &block)| {
            let last = blocks.get(index + 1).map_or(moves.len(), |&next| below(next));
            let moves = &moves[below(block)..last];
            let mut offsets = vec![Vec::new(); 8 * modulus];
            for amount in moves {
                offsets[(amount % stride) as usize].push((amount / stride) as u32);
            }
            let residues = (0..modulus).map(|residue| {
                let groups = (0..8).map(|shift| {
                    let mut offsets = std::mem::take(&mut offsets[shift * modulus + residue]);
                    offsets.shrink_to_fit();
                    Group { shift: shift as u32, offsets: Ascending::new(offsets) }
                });
                groups.filter(|group| !group.offsets.is_empty()).collect()
            });
            let residues = residues.collect();
            Tier { block, residues, reach: moves.last().map_or(0, |last| (last / stride) as usize) }
        });
        let short = moves[..below(STRIP)].iter().map(|&amount| amount as usize).collect();
        Self {
            level,
            crossovers,
            end,
            modulus,
            moves: moves.len() as u64,
            short,
            tiers: tiers.collect(),
        }
    }

    /// How many sizes of block there are.
    pub fn tier_count(&self) -> usize {
        self.tiers.len()
    }

    /// The bytes of one class in a largest block.
    pub(super) fn block(&self) -> usize {
        self.tiers[self.tiers.len() - 1].block
    }

    /// The heaps in a largest block.
    pub(super) fn heaps_in_block(&self) -> usize {
        8 * self.block() * self.modulus
    }

    /// How many largest blocks hold the heaps.
    pub(super) fn blocks(&self) -> usize {
        self.end.div_ceil(self.heaps_in_block() as u64) as usize
    }

    /// The heaps of a largest block.
    pub(super) fn heaps(&self, block: usize) -> Range<u64> {
        let length = self.heaps_in_block() as u64;
        block as u64 * length..self.end.min((block as u64 + 1) * length)
    }

    /// The byte and the bit in a [`mask`](Self::mask) of a heap, counted from the start of its
    /// block.
    pub(super) fn place(&self, heap: usize) -> (usize, u8) {
        let (bit, class) = (heap / self.modulus, heap % self.modulus);
        (class * self.block() + bit / 8, 1 << (bit % 8))
    }

    /// The heaps of a largest block from `first` on, class after class.
    pub(super) fn mask(&self, block: usize, first: u64) -> Vec<u8> {
        let start = self.heaps(block).start;
        let mut mask = vec![0; self.block() * self.modulus];
        for (class, bytes) in mask.chunks_mut(self.block()).enumerate() {
            let [from, to] = [first, self.end].map(|heap| {
                let bit = heap.saturating_sub(start + class as u64).div_ceil(self.modulus as u64);
                bit.min(8 * self.block() as u64) as usize
            });
            if from < to {
                bytes[from / 8..to.div_ceil(8)].fill(u8::MAX);
                bytes[from / 8] &= u8::MAX << (from % 8);
                bytes[(to - 1) / 8] &= u8::MAX >> (7 - (to - 1) % 8);
            }
        }
        mask
    }
}

/// A longer block spreads the cost of each move over more heaps. But the largest stays a small part
/// of the whole, so that little of it lies past the end, and layers can follow each other closely.
fn block_sizes(end: u64, modulus: usize) -> Vec<usize> {
    let fits = |&block: &usize| {
        let heaps = (8 * block * modulus) as u64;
        let parts = if block > STRIP * FAN_OUT { 24 } else { 4 };
        block <= LARGEST_BLOCK && heaps <= MOST_IN_BLOCK && heaps * parts <= end
    };
    std::iter::successors(Some(STRIP), |block| Some(block * FAN_OUT).filter(fits)).collect()
}
