//! Sets of heaps as bytes, least bit first, so that a shift by whole bytes is only another address.

use std::ops::{Deref, DerefMut};

use fearless_simd::{prelude::*, u8x64, u64x8};

/// Bytes in a vector.
pub(super) const VECTOR: usize = 64;
/// Bytes that stay in registers together.
pub(super) const STRIP: usize = 4 * VECTOR;

/// Whole vectors that each fill a cache line. A store that straddles two lines is slow.
#[derive(Default)]
pub(super) struct Aligned {
    buffer: Vec<u8>,
    /// Where in `buffer` the first whole cache line starts.
    start: usize,
}

impl Aligned {
    pub(super) fn new(bytes: usize) -> Self {
        let bytes = bytes.next_multiple_of(VECTOR);
        let mut buffer = vec![0; bytes + VECTOR];
        let start = buffer.as_ptr().addr().wrapping_neg() % VECTOR;
        buffer.truncate(start + bytes);
        Self { buffer, start }
    }
}

impl Deref for Aligned {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.buffer[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..]
    }
}

#[inline(always)]
pub(super) fn word(bytes: &[u8], index: usize) -> u64 {
    u64::from_le_bytes(bytes.as_chunks().0[index])
}

#[inline(always)]
pub(super) fn set_word(bytes: &mut [u8], index: usize, word: u64) {
    bytes.as_chunks_mut().0[index] = word.to_le_bytes();
}

#[inline(always)]
pub(super) fn little_endian<const N: usize>(words: [u64; N]) -> [u64; N] {
    if cfg!(target_endian = "big") { words.map(u64::swap_bytes) } else { words }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bytes: &[u8; VECTOR]) -> u64x8<S> {
    let words = bytemuck::cast(*bytes);
    u64x8::load_array(simd, little_endian(words))
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: u64x8<S>, bytes: &mut [u8; VECTOR]) {
    let words = little_endian(vector.to_array());
    *bytes = bytemuck::cast(words);
}

/// A bit for each word that is not empty, in at most eight whole vectors.
#[inline(always)]
pub(super) fn occupied<S: Simd>(simd: S, bytes: &[u8]) -> u64 {
    let mut occupied = 0;
    for (index, vector) in bytes.as_chunks().0.iter().enumerate() {
        occupied |= load(simd, vector).simd_ne(0).to_bitmask() << (8 * index);
    }
    occupied
}

/// Visits the set bits of whole vectors, in no useful order.
///
/// Most words are empty or hold a bit or two, so a loop for each word would be mispredicted at
/// every turn. This takes the first bit of each of 64 words, then the second, and so on.
#[inline(always)]
pub(super) fn ones<S: Simd>(simd: S, bytes: &[u8], mut visit: impl FnMut(usize)) {
    let mut rests = [0; 64];
    for (index, chunk) in bytes.chunks(8 * VECTOR).enumerate() {
        let mut occupied = occupied(simd, chunk);
        for (rest, &word) in rests.iter_mut().zip(chunk.as_chunks().0) {
            *rest = u64::from_le_bytes(word);
        }
        while occupied != 0 {
            let mut words = std::mem::take(&mut occupied);
            while words != 0 {
                let at = words.trailing_zeros() as usize;
                words &= words - 1;
                visit(4096 * index + 64 * at + rests[at].trailing_zeros() as usize);
                rests[at] &= rests[at] - 1;
                occupied |= u64::from(rests[at] != 0) << at;
            }
        }
    }
}

/// How many bits are set in whole words.
#[inline(always)]
pub(super) fn count(bytes: &[u8]) -> usize {
    bytes.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word).count_ones() as usize).sum()
}

/// Lists the set bits of whole strips, if at most `most` bytes have any. Bytes are quicker to count, and as good
/// where bits are rare.
#[inline(always)]
pub(super) fn few<S: Simd>(simd: S, bytes: &[u8], most: usize, list: &mut Vec<u32>) -> bool {
    let mut found = 0;
    for strip in bytes.as_chunks::<STRIP>().0 {
        for vector in strip.as_chunks().0 {
            let empty = u8x64::load_array_ref(simd, vector).simd_eq(0);
            found += empty.to_bitmask().count_zeros() as usize;
        }
        if found > most {
            return false;
        }
    }
    list.clear();
    if found > 0 {
        ones(simd, bytes, |bit| list.push(bit as u32));
    }
    true
}
