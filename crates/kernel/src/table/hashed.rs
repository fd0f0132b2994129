//! A hash table whose entries all have one, two or three words.
//!
//! The lowest 8 bits of a key take no room: they choose one of 256 shards, and an entry never leaves
//! its shard. There it stands in the first free slot from the place that its hash gives.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::memory::{self, Full};
use crate::prefetch::prefetch;

const SHARDS: usize = 256;
const FIRST_SLOTS: usize = 4;
/// Shards lie together in blocks of up to this size. A table grows block by block, so it needs little
/// more memory than it ends with.
const BLOCK_BYTES: usize = if cfg!(test) { 1 << 14 } else { 32 << 20 };

/// A key as the table holds it.
pub(super) struct Packed<const BITS: u32> {
    /// The words of its entry, with a value of 0 in the low bits of the first.
    words: [u64; 3],
    pub width: usize,
    shard: usize,
    hash: u64,
}

impl<const BITS: u32> Packed<BITS> {
    #[inline(always)]
    pub fn new(key: u128) -> Self {
        let high = key >> (72 - BITS);
        let words = [((key >> 8) as u64) << BITS, high as u64, (high >> 64) as u64];
        let (width, hash) = (1 + usize::from(high != 0) + usize::from(words[2] != 0), hash(words));
        Self { words, width, shard: (key as usize ^ hash as usize) % SHARDS, hash }
    }

    /// If the entry has one word, or two. The compiler then leaves out all that concerns the others.
    #[inline(always)]
    pub fn of_width(key: u128, width: usize) -> Option<Self> {
        let bits = 64 * width as u32 + 8 - BITS;
        let fits = key >> bits == 0 && (width == 1 || key >> (bits - 64) != 0);
        fits.then(|| Self { width, ..Self::new(key & ((1 << bits) - 1)) })
    }
}

#[inline(always)]
fn hash([low, middle, high]: [u64; 3]) -> u64 {
    let fold = |word: u64, factor: u128| {
        let product = u128::from(word) * factor;
        (product >> 64) as u64 ^ product as u64
    };
    fold(low ^ fold(middle ^ high.rotate_left(37), 0xd6e8_feb8_6659_fd93), 0x9e37_79b9_7f4a_7c15)
}

#[derive(Default)]
pub(super) struct Hashed<const BITS: u32> {
    blocks: Vec<Box<[AtomicU64]>>,
    /// A block holds 2 to this power shards.
    block_shift: u32,
    /// The slots of a shard, and its words.
    slots: usize,
    words: usize,
}

impl<const BITS: u32> Hashed<BITS> {
    /// As a value, it marks an entry whose other words are still being written.
    const MASK: u64 = (1 << BITS) - 1;

    pub fn slots(&self) -> usize {
        self.slots * SHARDS
    }

    pub fn bytes(&self) -> u64 {
        (8 * self.words * SHARDS) as u64
    }

    #[inline(always)]
    fn shard(&self, shard: usize) -> Option<&[AtomicU64]> {
        let start = (shard & ((1 << self.block_shift) - 1)) * self.words;
        self.blocks.get(shard >> self.block_shift)?.get(start..)?.get(..self.words)
    }

    /// The first slot in which an entry with this hash may stand. Its shard took the low bits.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &Packed<BITS>) {
        let home = self.home(key.hash) * key.width;
        if let Some(word) = self.shard(key.shard).and_then(|words| words.get(home)) {
            prefetch(word);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &Packed<BITS>) -> u32 {
        self.find(key).map_or(0, |(_, first)| (first & Self::MASK) as u32)
    }

    /// The entry of `key` or else the free slot for it, with its first word. `None` if the shard is full.
    #[inline(always)]
    fn find(&self, key: &Packed<BITS>) -> Option<(&[AtomicU64], u64)> {
        let (words, width) = (self.shard(key.shard)?, key.width);
        let home = self.home(key.hash) * width;
        let mut at = home;
        loop {
            let entry = words.get(at..)?.get(..width)?;
            let first = entry[0].load(Acquire);
            let has =
                |index: usize| index >= width || entry[index].load(Relaxed) == key.words[index];
            if (first == 0) | (first ^ key.words[0] < Self::MASK && has(1) && has(2)) {
                return Some((entry, first));
            }
            at = if at + width == words.len() { 0 } else { at + width };
            if at == home {
                return None;
            }
        }
    }

    /// Returns whether the entry is new, which it may be only if `may_add`.
    #[inline]
    pub fn update(
        &self,
        key: &Packed<BITS>,
        may_add: bool,
        change: &dyn Fn(u32) -> u32,
    ) -> Result<bool, Full> {
        loop {
            let (entry, before) =
                self.find(key).filter(|found| found.1 != 0 || may_add).ok_or(Full)?;
            let value = u64::from(change((before & Self::MASK) as u32));
            assert!(value != 0 && value < Self::MASK, "this value cannot be stored");
            let is_long = before == 0 && key.width > 1;
            let first = key.words[0] | if is_long { Self::MASK } else { value };
            if entry[0].compare_exchange(before, first, Release, Relaxed).is_err() {
                continue;
            }
            if is_long {
                entry.iter().zip(key.words).skip(1).for_each(|(to, word)| to.store(word, Relaxed));
                entry[0].store(key.words[0] | value, Release);
            }
            return Ok(before == 0);
        }
    }

    /// The keys and the values, if the entries have one word.
    pub fn short_entries(&self) -> impl Iterator<Item = (u64, u32)> {
        (0..SHARDS).flat_map(|shard| {
            let words = self.shard(shard).unwrap_or_default().iter().map(|word| word.load(Relaxed));
            words.filter(|&word| word != 0).map(move |word| {
                let low = (shard as u64 ^ hash([word & !Self::MASK, 0, 0])) % SHARDS as u64;
                (word >> BITS << 8 | low, (word & Self::MASK) as u32)
            })
        })
    }

    /// Doubles the slots, or takes most of the `spare` bytes. `false` if that would gain little. If
    /// the system refuses the memory, the table is left empty.
    pub fn grow(&mut self, width: usize, spare: u64) -> Result<bool, Full> {
        // An old block and a new one are held together, and other tables may need some room too.
        let moving = self.bytes().min(2 * BLOCK_BYTES as u64).max(self.bytes() / 64);
        let affordable = spare.saturating_sub(moving) / 16 * 15 / (8 * width * SHARDS) as u64;
        let more = affordable.min(self.slots.max(FIRST_SLOTS) as u64) as usize;
        if more <= self.slots / 8 {
            return Ok(false);
        }
        *self = std::mem::take(self).with_more_slots(more, width)?;
        Ok(true)
    }

    fn with_more_slots(mut self, more: usize, width: usize) -> Result<Self, Full> {
        let (slots, words) = (self.slots + more, (self.slots + more) * width);
        let block_shift = (BLOCK_BYTES / (8 * words)).clamp(1, SHARDS).ilog2();
        let mut new = Self { blocks: Vec::new(), block_shift, slots, words };
        for shard in 0..SHARDS {
            if shard % (1 << block_shift) == 0 {
                new.blocks.push(memory::zeroed(words << block_shift)?);
            }
            let target = new.shard(shard).expect("its block has just been added");
            for entry in self.shard(shard).unwrap_or_default().chunks_exact(width) {
                let word = |index: usize| entry.get(index).map_or(0, |word| word.load(Relaxed));
                if word(0) == 0 {
                    continue;
                }
                let mut at = new.home(hash([word(0) & !Self::MASK, word(1), word(2)])) * width;
                while target[at].load(Relaxed) != 0 {
                    at = if at + width == words { 0 } else { at + width };
                }
                (0..width).for_each(|index| target[at + index].store(word(index), Relaxed));
            }
            if (shard + 1) % (1 << self.block_shift) == 0
                && let Some(block) = self.blocks.get_mut(shard >> self.block_shift)
            {
                *block = Box::default();
            }
        }
        Ok(new)
    }
}
