//! The least preperiod and period of one game, however long, in little memory.
//!
//! Landmarks are left along the sequence. Each stores the hash of its window at all 64 bit offsets,
//! so that later windows need looking up only at word boundaries, by one rolling hash. A match is
//! checked term by term, and the exact figures come from replaying short stretches from landmarks.

use fearless_simd::{Level, dispatch};
use hashbrown::HashTable;

use super::tape::Tape;
use super::words::{Words, funnel};
use super::{Cycle, Game};
use crate::base::{Effort, Result};

/// Landmarks are this fraction of the distance from heap 0 apart. Closer ones would cost memory,
/// and sparser ones longer replays.
const SPACING: u64 = 16;
/// They are also at least this many windows apart, since each costs 64 hashes of a window.
const LEAST_WINDOWS: u64 = 32;
/// A filter of this many words keeps nearly all look-ups out of the table, and fits in the cache.
const FILTER_WORDS: usize = 1 << 11;
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Finds the cycle whenever `preperiod + period + max A <= limit`, and sometimes when not.
pub(super) fn cycle(
    level: Level,
    game: Game<'_>,
    limit: u64,
    effort: &Effort,
) -> Result<Option<Cycle>> {
    let (kernel, state) = Words::new(level, game, effort)?;
    let mut search = Search {
        tape: Tape::new(&kernel, state),
        kernel,
        effort,
        words: game.window().div_ceil(64),
        landmarks: Vec::new(),
        table: HashTable::new(),
        filter: Box::new([0; FILTER_WORDS]),
    };
    let Some((landmark, multiple)) = search.repeat(level, limit)? else { return Ok(None) };
    let period = search.least_period(landmark, multiple)?;
    let preperiod = search.preperiod(landmark, period)?;
    Ok(Some(Cycle { preperiod, period, largest: search.tape.largest() }))
}

struct Search<'a> {
    kernel: Words,
    effort: &'a Effort,
    /// The length of a window: whole words, and at least the largest move.
    words: u64,
    tape: Tape,
    /// Each holds the 64 windows that start in its first word. The first is at heap 0.
    landmarks: Vec<Tape>,
    /// The hash of each such window, and `64 * landmark + offset`.
    table: HashTable<(u64, usize)>,
    filter: Box<[u64; FILTER_WORDS]>,
}

impl Search<'_> {
    /// Runs until a window equals one of a landmark. Returns that landmark and their distance.
    fn repeat(&mut self, level: Level, limit: u64) -> Result<Option<(usize, u64)>> {
        let words = self.words;
        let (mut mixed, mut candidates) = (Vec::new(), Vec::new());
        // Windows that start at words up to `done` have been looked up.
        let mut done = 0;
        loop {
            let gap = (done / SPACING).max((LEAST_WINDOWS * words).min(limit / 256 + 1));
            self.tape.cover(&mut self.kernel, 64 * done..64 * (done + words + 1), self.effort)?;
            dispatch!(level, _ => self.leave_landmark(&mut mixed))?;
            let next = done + gap;
            while done < next {
                // Some landmark lies less than a gap past the preperiod, and recurs a period later.
                if done > limit / 64 + gap + 1 {
                    return Ok(None);
                }
                self.effort.tick(64 * done, None, "heaps")?;
                let count = (next - done).min((self.kernel.block() as u64).max(4 * words));
                let heaps = 64 * (done + 1)..64 * (done + count + words);
                self.tape.cover(&mut self.kernel, heaps.clone(), self.effort)?;
                dispatch!(level, _ => {
                    mix(&self.tape, heaps.start, (count + words - 1) as usize, &mut mixed);
                    self.look_up(&mixed, &mut candidates);
                });
                for &(index, hash) in &candidates {
                    if let Some(found) = self.confirm(heaps.start + 64 * index as u64, hash) {
                        return Ok(Some(found));
                    }
                }
                done += count;
            }
        }
    }

    #[inline(always)]
    fn leave_landmark(&mut self, mixed: &mut Vec<u64>) -> Result<()> {
        let count = self.landmarks.len();
        let bytes = (count as u64 + 10) * self.tape.bytes();
        self.effort.afford(bytes, "the search for a period")?;
        for offset in 0..64 {
            self.effort.check()?;
            mix(&self.tape, self.tape.start() + offset as u64, self.words as usize, mixed);
            let hash = hash(mixed);
            let (word, bits) = filter_bits(hash);
            self.filter[word] |= bits;
            self.table.insert_unique(hash, (hash, 64 * count + offset), |entry| entry.0);
        }
        self.landmarks.push(self.tape.clone());
        Ok(())
    }

    /// Lists the windows of `mixed` whose hash passes the filter.
    #[inline(always)]
    fn look_up(&self, mixed: &[u64], candidates: &mut Vec<(usize, u64)>) {
        let words = self.words as usize;
        let (oldest, filter) = (BASE.wrapping_pow(words as u32), &*self.filter);
        let (mut hash, mut leaving) = (hash(&mixed[..words - 1]), 0u64);
        candidates.clear();
        for (index, (&new, &old)) in mixed[words - 1..].iter().zip(mixed).enumerate() {
            hash = hash.wrapping_add(new.wrapping_sub(leaving)).wrapping_mul(BASE);
            leaving = old.wrapping_mul(oldest);
            let (word, bits) = filter_bits(hash);
            if !filter[word] & bits == 0 {
                candidates.push((index, hash));
            }
        }
    }

    /// A landmark whose window really equals the one at `heap`, and the distance.
    fn confirm(&self, heap: u64, hash: u64) -> Option<(usize, u64)> {
        self.table.iter_hash(hash).filter(|entry| entry.0 == hash).find_map(|&(_, place)| {
            let landmark = &self.landmarks[place / 64];
            let earlier = landmark.start() + place as u64 % 64;
            let equal = self.tape.agrees_from(heap, landmark, earlier, 64 * self.words) == 0;
            equal.then(|| (place / 64, heap - earlier))
        })
    }

    /// A tape that holds the window at `heap`.
    fn replay(&mut self, heap: u64) -> Result<Tape> {
        let passed = self.landmarks.partition_point(|landmark| landmark.start() <= heap);
        let mut tape = self.landmarks[passed - 1].clone();
        tape.cover(&mut self.kernel, heap..heap + 64 * self.words, &self.effort.quiet())?;
        Ok(tape)
    }

    /// The least period divides every other, so primes are divided out while it stays one.
    fn least_period(&mut self, landmark: usize, multiple: u64) -> Result<u64> {
        let periodic = self.landmarks[landmark].start() + 63;
        let mut period = multiple;
        for prime in primes(multiple) {
            while period.is_multiple_of(prime) {
                let heap = periodic + period / prime;
                let (later, length) = (self.replay(heap)?, 64 * self.words);
                if later.agrees_from(heap, &self.landmarks[landmark], periodic, length) > 0 {
                    break;
                }
                period /= prime;
            }
        }
        Ok(period)
    }

    /// Compares the sequence with itself a period later, one gap at a time from `landmark` back.
    fn preperiod(&mut self, landmark: usize, period: u64) -> Result<u64> {
        let mut end = self.landmarks[landmark].start() + 64;
        for index in (0..=landmark.saturating_sub(1)).rev() {
            let mut early = self.landmarks[index].clone();
            let start = early.start();
            let mut late = self.replay(start + period)?;
            let stride = 64 * self.kernel.block() as u64;
            let mut preperiod = 0;
            for heap in (start..end).step_by(stride as usize) {
                let length = stride.min(end - heap);
                early.cover(&mut self.kernel, heap..heap + length, self.effort)?;
                late.cover(&mut self.kernel, heap + period..heap + period + length, self.effort)?;
                match early.agrees_from(heap, &late, heap + period, length) {
                    0 => {}
                    settled => preperiod = heap + settled,
                }
            }
            if preperiod > 0 {
                return Ok(preperiod);
            }
            end = start;
        }
        Ok(0)
    }
}

/// Stirs the digits of each of `count` words, starting at any `heap`, into one word.
#[inline(always)]
fn mix(tape: &Tape, heap: u64, count: usize, mixed: &mut Vec<u64>) {
    mixed.clear();
    mixed.resize(count, 0);
    // The shift brings high bits down, where multiplying by `BASE` can spread them.
    let stir = |mixed: u64, word: u64| (mixed ^ word).rotate_left(29).wrapping_add(word >> 7);
    for digit in tape.digits(heap) {
        if heap.is_multiple_of(64) {
            for (mixed, &word) in mixed.iter_mut().zip(digit) {
                *mixed = stir(*mixed, word);
            }
        } else {
            for (mixed, (&low, &high)) in mixed.iter_mut().zip(digit.iter().zip(&digit[1..])) {
                *mixed = stir(*mixed, funnel(high, low, 64 - heap as u32 % 64));
            }
        }
    }
}

#[inline(always)]
fn hash(mixed: &[u64]) -> u64 {
    mixed.iter().fold(0, |hash, &word| hash.wrapping_add(word).wrapping_mul(BASE))
}

/// A word of the filter and two bits in it, from the top of the hash, which is its best part.
#[inline(always)]
fn filter_bits(hash: u64) -> (usize, u64) {
    let word = (hash >> (64 - FILTER_WORDS.ilog2())) as usize;
    (word, 1 << (hash >> 40 & 63) | 1 << (hash >> 46 & 63))
}

/// The distinct prime factors.
fn primes(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut trial = 2;
    while number > 1 {
        if trial * trial > number {
            trial = number;
        }
        if number.is_multiple_of(trial) {
            primes.push(trial);
            while number.is_multiple_of(trial) {
                number /= trial;
            }
        }
        trial += 1;
    }
    primes
}
