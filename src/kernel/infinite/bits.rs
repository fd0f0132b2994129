//! Sets of heaps as bytes, least bit first, so that a shift by whole bytes is only another address.

use fearless_simd::{prelude::*, u64x8};

/// Bytes in a vector.
pub(super) const VECTOR: usize = 64;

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
    // SAFETY: both arrays have 64 bytes, and any bytes are a valid `u64`.
    let words = unsafe { std::mem::transmute::<[u8; VECTOR], [u64; 8]>(*bytes) };
    u64x8::load_array(simd, little_endian(words))
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: u64x8<S>, bytes: &mut [u8; VECTOR]) {
    let words = little_endian(vector.to_array());
    // SAFETY: both arrays have 64 bytes, and any bytes are valid.
    *bytes = unsafe { std::mem::transmute::<[u64; 8], [u8; VECTOR]>(words) };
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

/// Visits the set bits of whole vectors, ascending.
///
/// Most words are empty and the rest hold a bit or two, so a loop for each word would be
/// mispredicted at every turn. This is one loop for 64 words.
#[inline(always)]
pub(super) fn ones<S: Simd>(simd: S, bytes: &[u8], mut visit: impl FnMut(usize)) {
    for (index, chunk) in bytes.chunks(8 * VECTOR).enumerate() {
        let mut occupied = occupied(simd, chunk);
        let mut unseen = u64::MAX;
        while occupied != 0 {
            let at = occupied.trailing_zeros() as usize;
            let bits = word(chunk, at) & unseen;
            visit(4096 * index + 64 * at + bits.trailing_zeros() as usize);
            let rest = bits & bits.wrapping_sub(1);
            unseen = std::hint::select_unpredictable(rest == 0, u64::MAX, rest);
            occupied &= occupied - u64::from(rest == 0);
        }
    }
}

/// Lists the set bits of whole vectors, if there are at most `most`.
#[inline(always)]
pub(super) fn few<S: Simd>(simd: S, bytes: &[u8], most: usize, list: &mut Vec<u32>) -> bool {
    let mut count = 0;
    for chunk in bytes.chunks(4 * VECTOR) {
        let words = chunk.as_chunks().0.iter();
        count += words.map(|&word| u64::from_ne_bytes(word).count_ones() as usize).sum::<usize>();
        if count > most {
            return false;
        }
    }
    list.clear();
    if count > 0 {
        ones(simd, bytes, |bit| list.push(bit as u32));
    }
    true
}
