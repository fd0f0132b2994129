//! A second copy of a plane, from which 32 bytes at any offset come out of a single cache line.
//!
//! A load that straddles two lines costs as much as two that do not, and a move's offset is
//! arbitrary. Here line i holds the bytes from 32 i to 32 i + 64.

use std::mem::MaybeUninit;

use fearless_simd::{prelude::*, u64x4};

use super::bits::{Aligned, STRIP, VECTOR, little_endian};
use super::mark::{MOST_MOVES, Moves};

const HALF: usize = 32;

pub(super) struct OverlappedPlane(Aligned);

impl OverlappedPlane {
    /// AMD's processors, the only ones with SSE4a, are faster still with vectors as long as a cache line, though
    /// each straddles two. Intel's are not.
    pub(super) fn is_faster<S: Simd>(_: S) -> bool {
        #[cfg(target_arch = "x86_64")]
        if !std::arch::is_x86_feature_detected!("sse4a") {
            return true;
        }
        size_of::<S::u8s>() < VECTOR
    }

    /// For an empty plane of this length.
    pub(super) fn new(bytes: usize) -> Self {
        Self(Aligned::new(2 * bytes + VECTOR))
    }

    /// Copies the bytes of the plane from `at` on. Both ends are positive multiples of 32.
    #[inline(always)]
    pub(super) fn copy(&mut self, at: usize, bytes: &[u8]) {
        let pairs = self.0[2 * at - HALF..].as_chunks_mut::<HALF>().0.as_chunks_mut().0;
        for (pair, &half) in pairs.iter_mut().zip(bytes.as_chunks().0) {
            *pair = [half; 2];
        }
    }

    /// As [`mark::planes`](super::mark::planes), with this in place of `moves.past`.
    #[inline(always)]
    pub(super) fn planes<S: Simd>(&self, simd: S, moves: Moves<'_>, open: &mut [u8]) {
        let Moves { past, offsets, shift } = moves;
        let (lines, origin) = (&self.0[..], 2 * past.len() - HALF);
        let (Some(&least), Some(&largest)) = (offsets.first(), offsets.last()) else { return };
        // A move reads twice the length of `open`, from `origin - back` on, and the byte before.
        assert!(
            back(largest) < origin && origin - back(least) + 2 * open.len() <= lines.len(),
            "a move leaves the plane"
        );
        let mut backs = [MaybeUninit::<usize>::uninit(); MOST_MOVES];
        let backs = &mut backs[..offsets.len()];
        let mut before = u64x4::splat(simd, 0);
        for (index, strip) in open.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let start = lines.as_ptr().wrapping_add(origin + 2 * index * STRIP);
            let mut unions = [u64x4::splat(simd, 0); STRIP / HALF];
            if index == 0 {
                let mut byte = 0;
                for (kept, &offset) in backs.iter_mut().zip(&*offsets) {
                    let reached = start.wrapping_sub(*kept.write(back(offset)));
                    // SAFETY: the offsets ascend, so the assertion covers them all.
                    unsafe {
                        byte |= *reached.sub(1);
                        unite(simd, &mut unions, reached);
                    }
                }
                before = u64x4::splat(simd, u64::from(byte) << 56);
            } else {
                for back in &*backs {
                    // SAFETY: as for the first strip, which wrote each `back`.
                    unsafe { unite(simd, &mut unions, start.wrapping_sub(back.assume_init())) };
                }
            }
            let vectors = unions.into_iter().zip(strip.as_chunks_mut().0);
            if shift == 0 {
                for (union, vector) in vectors {
                    store(load(simd, vector) & !union, vector);
                }
                continue;
            }
            let [up, down] = [shift, 64 - shift].map(|bits| u64::from(bits % 64));
            let (up, down) = (u64x4::splat(simd, up), u64x4::splat(simd, down));
            for (union, vector) in vectors {
                let struck = (union << up) | (before.slide::<3>(union) >> down);
                store(load(simd, vector) & !struck, vector);
                before = union;
            }
        }
    }
}

/// Each 32 bytes of the plane fill 64 here, so an offset counts its whole multiples of 32 twice. A move then
/// starts at one of the bytes 1 to 32 of a line, and that one line holds both its first 32 bytes and the byte
/// before them.
#[inline(always)]
fn back(offset: u32) -> usize {
    offset as usize + (offset as usize & !(HALF - 1))
}

/// Adds to `unions` the strip that starts at `reached`.
///
/// # Safety
///
/// Twice the bytes of a strip can be read from there.
#[inline(always)]
unsafe fn unite<S: Simd>(simd: S, unions: &mut [u64x4<S>; STRIP / HALF], reached: *const u8) {
    // SAFETY: by the contract above.
    let reached = unsafe { &*reached.cast::<[[[u8; HALF]; 2]; STRIP / HALF]>() };
    for (union, line) in unions.iter_mut().zip(reached) {
        *union |= load(simd, &line[0]);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8; HALF]) -> u64x4<S> {
    let words = bytemuck::cast(*bytes);
    u64x4::load_array(simd, little_endian(words))
}

#[inline(always)]
fn store<S: Simd>(vector: u64x4<S>, bytes: &mut [u8; HALF]) {
    *bytes = bytemuck::cast(little_endian(vector.to_array()));
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::super::ascending::Ascending;
    use super::*;

    #[test]
    fn an_offset_out_of_range_is_refused_before_any_read() {
        let reads = |(past, offset): (usize, u32)| {
            let offsets = [offset];
            let moves =
                Moves { past: &[0; 2048][..past], offsets: Ascending::new(&offsets[..]), shift: 0 };
            let simd = fearless_simd::Fallback::new();
            let plane = OverlappedPlane::new(1024);
            catch_unwind(|| plane.planes(simd, moves, &mut [0; STRIP])).is_ok()
        };
        let cases = [(1024, 0), (1024, 256), (1024, 1023), (1024, 1024), (2048, 256)];
        assert_eq!(cases.map(reads), [false, true, true, false, false]);
    }
}
