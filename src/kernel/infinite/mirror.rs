//! A second copy of a plane, from which 32 bytes at any offset come out of a single cache line.
//!
//! A load that straddles two lines costs as much as three or four that do not, and a move's offset
//! is arbitrary. Here line i holds the bytes from 32 i to 32 i + 64.

use std::mem::MaybeUninit;

use fearless_simd::{prelude::*, u64x4};

use super::bits::little_endian;
use super::mark::{MOST_MOVES, Moves, STRIP};

const HALF: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Line([[u8; HALF]; 2]);

pub(super) struct Mirror(Vec<Line>);

impl Mirror {
    /// For an empty plane of this length.
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![Line::default(); bytes / HALF + 1])
    }

    /// Copies the bytes of the plane from `at` on. Both ends are positive multiples of 32.
    #[inline(always)]
    pub(super) fn copy(&mut self, at: usize, bytes: &[u8]) {
        for (line, half) in (at / HALF..).zip(bytes.as_chunks().0) {
            (self.0[line - 1].0[1], self.0[line].0[0]) = (*half, *half);
        }
    }

    /// As [`mark::planes`](super::mark::planes), with this in place of `moves.past`.
    #[inline(always)]
    pub(super) fn planes<S: Simd>(&self, simd: S, moves: Moves<'_>, open: &mut [u8]) {
        let Moves { past, offsets, shift } = moves;
        // SAFETY: a line is 64 bytes, with no padding.
        let lines = unsafe {
            std::slice::from_raw_parts(self.0.as_ptr().cast::<u8>(), size_of_val(&*self.0))
        };
        let first_lines = &lines[..lines.len().saturating_sub(2 * open.len())];

        // A place is that of the byte before what a move reaches, in the first half of a line.
        let mut places = [MaybeUninit::<usize>::uninit(); MOST_MOVES];
        let places = &mut places[..offsets.len()];
        let mut before = 0;
        for (place, &offset) in places.iter_mut().zip(offsets) {
            let start = past.len().wrapping_sub(offset as usize + 1);
            before |= first_lines[*place.write(start.wrapping_add(start & !(HALF - 1)))];
        }

        let mut before = u64x4::splat(simd, u64::from(before) << 56);
        for (index, strip) in open.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let mut unions = [u64x4::splat(simd, 0); STRIP / HALF];
            let origin = lines[2 * index * STRIP + 1..].as_ptr();
            for place in &*places {
                // SAFETY: every place was written, and is an index of `first_lines`. So `lines` has
                // twice the length of `open` after it, and these are the lines of one strip.
                let reached = unsafe {
                    &*origin.add(place.assume_init()).cast::<[[[u8; HALF]; 2]; STRIP / HALF]>()
                };
                for (union, line) in unions.iter_mut().zip(reached) {
                    *union |= load(simd, &line[0]);
                }
            }
            for (union, vector) in unions.into_iter().zip(strip.as_chunks_mut().0) {
                let hot = (union << shift) | ((before.slide::<3>(union) >> 56) >> (8 - shift));
                store(load(simd, vector) & !hot, vector);
                before = union;
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8; HALF]) -> u64x4<S> {
    // SAFETY: both arrays have 32 bytes, and any bytes are a valid `u64`.
    let words = unsafe { std::mem::transmute::<[u8; HALF], [u64; 4]>(*bytes) };
    u64x4::load_array(simd, little_endian(words))
}

#[inline(always)]
fn store<S: Simd>(vector: u64x4<S>, bytes: &mut [u8; HALF]) {
    // SAFETY: both arrays have 32 bytes, and any bytes are valid.
    *bytes =
        unsafe { std::mem::transmute::<[u64; 4], [u8; HALF]>(little_endian(vector.to_array())) };
}
