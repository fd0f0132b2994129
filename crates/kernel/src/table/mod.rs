//! A table from keys of up to 128 bits to small values, which threads share without locks.
//!
//! Keys are stored exactly, so a match is never a coincidence. An entry is one word if the key and the
//! value fit, and otherwise two or three. If the keys turn out to be small and close together, they
//! become the indices of an array, and are not stored at all.
//!
//! Writing needs only `&self`, but growing needs `&mut self`. So threads work in rounds, and the table
//! grows between them.

mod dense;
mod hashed;
mod memory;
#[cfg(test)]
mod tests;

use crate::prefetch::prefetch;
use dense::Dense;
use hashed::{Hashed, Packed};
pub use memory::Full;

/// The share of slots in use at which a hash table doubles. A fuller one takes more probes.
const USUAL_LOAD: f64 = 0.55;
/// The share that it fills when it has no room to grow.
const MAX_LOAD: f64 = 0.88;
/// An array is so much faster that it may take this many times the memory of a hash table.
const DENSE_FACTOR: u64 = 8;

/// How many entries a thread may add: to the array, and of one, two and three words.
pub type Allowance = [u64; 4];

/// Maps keys to values of `BITS` bits, which is 16 or 32. The value 0 means that there is no entry, and
/// the greatest value is not allowed.
#[derive(Default)]
pub struct CompactTable<const BITS: u32> {
    dense: Dense<BITS>,
    /// The entries of one, two and three words.
    hashed: [Hashed<BITS>; 3],
    /// The number of entries of each kind, as in an [`Allowance`].
    lens: [u64; 4],
}

impl<const BITS: u32> CompactTable<BITS> {
    /// The number of entries, without those that threads have added and not yet [counted](Self::count).
    pub fn len(&self) -> u64 {
        self.lens.iter().sum()
    }

    /// Whether [`len`](Self::len) is 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.dense.bytes() + self.hashed.iter().map(Hashed::bytes).sum::<u64>()
    }

    /// Whether a look at it is too quick to gain from [`prefetch`](Self::prefetch). The processor
    /// overlaps looks at the array by itself.
    pub fn is_near(&self) -> bool {
        self.bytes() - self.dense.bytes() <= 16 << 20
    }

    /// Starts to fetch the entry of `key` from memory, so that a later `get` need not wait.
    #[inline]
    pub fn prefetch(&self, key: u128) {
        if let Some(word) = self.dense.word(key) {
            return prefetch(word);
        }
        match Packed::of_width(key, 2) {
            Some(packed) => self.hashed[1].prefetch(&packed),
            None => {
                let packed = Packed::new(key);
                self.hashed[packed.width - 1].prefetch(&packed);
            }
        }
    }

    /// The value of `key`, or 0.
    #[inline(always)]
    pub fn get(&self, key: u128) -> u32 {
        if let Some(packed) = Packed::of_width(key, 2) {
            return self.hashed[1].get(&packed);
        }
        match (self.dense.get(key), Packed::of_width(key, 1)) {
            (Some(value), _) => value,
            (None, Some(packed)) => self.hashed[0].get(&packed),
            (None, None) => self.get_long(key),
        }
    }

    #[inline(never)]
    fn get_long(&self, key: u128) -> u32 {
        let packed = Packed::new(key);
        self.hashed[packed.width - 1].get(&packed)
    }

    /// Replaces the value of `key`, or 0, by what `change` makes of it, which must not be 0. A new
    /// entry uses up one of the `allowance` for its kind.
    ///
    /// Two threads that add one key at the same moment may each get an entry. Later calls then all
    /// see the same one of the two.
    pub fn update(
        &self,
        key: u128,
        allowance: &mut Allowance,
        change: &dyn Fn(u32) -> u32,
    ) -> Result<(), Full> {
        if let Some(is_new) = self.dense.update(key, change) {
            allowance[0] -= u64::from(is_new);
            return Ok(());
        }
        let packed = Packed::new(key);
        let left = &mut allowance[packed.width];
        *left -= u64::from(self.hashed[packed.width - 1].update(&packed, *left > 0, change)?);
        Ok(())
    }

    /// As [`update`](Self::update), but the table grows if it can do so within `room` bytes.
    pub fn put(&mut self, key: u128, room: u64, change: &dyn Fn(u32) -> u32) -> Result<(), Full> {
        let width = Packed::<BITS>::new(key).width;
        if self.lens[width] > self.capacity(width, USUAL_LOAD) {
            self.grow(width, room)?;
        }
        loop {
            let mut before = [1; 4];
            before[width] = u64::from(self.lens[width] < self.capacity(width, MAX_LOAD));
            let mut after = before;
            if self.update(key, &mut after, change).is_ok() {
                self.count(before, after);
                return Ok(());
            } else if !self.grow(width, room)? {
                return Err(Full);
            }
        }
    }

    /// Grows, as far as `room` allows, so that `more` entries fit of each kind that is in use. It
    /// returns how many do.
    pub fn reserve(&mut self, more: u64, room: u64) -> Result<Allowance, Full> {
        let mut allowance = [u64::MAX; 4];
        for (width, allowed) in allowance.iter_mut().enumerate().skip(1) {
            let is_short = |table: &Self| {
                let len = table.lens[width];
                len > table.capacity(width, USUAL_LOAD)
                    || len > 0 && len + more > table.capacity(width, MAX_LOAD)
            };
            while is_short(self) && self.grow(width, room)? {}
            *allowed = self.capacity(width, MAX_LOAD).saturating_sub(self.lens[width]);
        }
        Ok(allowance)
    }

    /// Counts the entries that a thread has added, from its allowance before and after.
    pub fn count(&mut self, before: Allowance, after: Allowance) {
        for (kind, len) in self.lens.iter_mut().enumerate() {
            *len += before[kind] - after[kind];
        }
    }

    fn capacity(&self, width: usize, load: f64) -> u64 {
        (self.hashed[width - 1].slots() as f64 * load) as u64
    }

    /// Makes room for more entries of one width, if it can. If the system refuses the memory, entries
    /// may be lost.
    fn grow(&mut self, width: usize, room: u64) -> Result<bool, Full> {
        let spare = room.saturating_sub(self.bytes());
        if width == 1 && self.move_to_array(spare)? {
            return Ok(true);
        }
        self.hashed[width - 1].grow(width, spare).inspect_err(|_| self.lens[width] = 0)
    }

    /// Makes the array long enough for all the short keys, unless they lie too far apart.
    fn move_to_array(&mut self, spare: u64) -> Result<bool, Full> {
        let affordable = (DENSE_FACTOR * 16 * (self.lens[0] + self.lens[1])).min(spare / 2);
        let limit = affordable * 8 / u64::from(BITS);
        let largest = self.hashed[0]
            .short_entries()
            .try_fold(0, |largest, (key, _)| (key < limit / 2).then_some(key.max(largest)));
        let Some(largest) = largest.filter(|_| self.lens[1] > 0) else { return Ok(false) };
        self.dense.lengthen((largest + 1).next_power_of_two())?;
        for (key, value) in std::mem::take(&mut self.hashed[0]).short_entries() {
            self.dense.update(key.into(), &|_| value);
        }
        self.lens[0] += std::mem::take(&mut self.lens[1]);
        Ok(true)
    }
}
