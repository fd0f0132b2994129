//! The moves within a smallest block, which must be followed heap by heap in the natural order.

use fearless_simd::{prelude::*, u64x8};

use super::bits::{Aligned, STRIP, VECTOR, load, occupied, ones, set_word, store, word};
use super::layout::Layout;

/// The most moves that are followed one by one.
const LISTED: usize = 20;

type Strip<S> = [u64x8<S>; STRIP / VECTOR];

pub(super) struct ShortMoves {
    modulus: usize,
    /// 2^32 / modulus, rounded up: exact for the heaps of a block while the modulus is below 1024.
    reciprocal: u64,
    /// The moves below 64, and the move 0.
    short: u64,
    /// The moves, if they are so few that a word of cold heaps at a time should push them.
    /// Otherwise each cold heap lays down a stencil.
    listed: Option<Vec<usize>>,
    /// The heaps of this block and the next that have a listed move to a cold heap.
    struck: Aligned,
    /// Eight stencils: the moves as holes, with a full strip on either side, shifted by 0 to 7
    /// bits.
    stencils: Vec<u8>,
    /// For each cold heap whose moves reach the current strip, oldest first: where in `stencils`
    /// they do.
    places: Vec<usize>,
    /// How many of them lie in each of the last strips, as a ring.
    counts: Vec<usize>,
    /// The heaps of the block that longer moves have left open.
    open: Aligned,
    /// Where in the planes the next block starts.
    at: usize,
}

impl ShortMoves {
    pub(super) fn new(layout: &Layout) -> Self {
        let (modulus, moves) = (layout.modulus, &layout.short);
        let bytes = STRIP * modulus;
        let short = moves
            .iter()
            .filter(|&&amount| amount < 64)
            .fold(1, |short, amount| short | 1 << amount);
        let mut stencils = vec![u8::MAX; 8 * (bytes + 2 * STRIP)];
        for (shift, stencil) in stencils.chunks_mut(bytes + 2 * STRIP).enumerate() {
            for bit in moves.iter().map(|amount| amount + shift) {
                stencil[STRIP + bit / 8] &= !(1 << (bit % 8));
            }
        }
        Self {
            modulus,
            reciprocal: (1u64 << 32).div_ceil(modulus as u64),
            short,
            listed: (moves.len() <= LISTED).then(|| moves.clone()),
            struck: Aligned::new(2 * bytes + VECTOR),
            stencils,
            places: Vec::new(),
            counts: vec![0; modulus],
            open: Aligned::new(bytes),
            at: 0,
        }
    }

    /// Forgets the cold heaps so far.
    pub(super) fn reset(&mut self) {
        self.struck.fill(0);
        self.places.clear();
        self.counts.fill(0);
    }

    /// Leaves only the cold heaps in the block at byte `at` of `planes`, and adds them to `cold`
    /// ascending, counting the first heap of the block as `start`.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(
        &mut self,
        simd: S,
        planes: &mut [Aligned],
        at: usize,
        start: u32,
        cold: &mut Vec<u32>,
    ) {
        if std::mem::replace(&mut self.at, at + STRIP) != at {
            self.reset();
        }
        let (modulus, known) = (self.modulus, cold.len());
        let open = &mut self.open[..];
        if let [plane] = planes {
            open.copy_from_slice(&plane[at..at + STRIP]);
        } else {
            open.fill(0);
            for (class, plane) in planes.iter_mut().enumerate() {
                let block = &mut plane[at..at + STRIP];
                ones(simd, block, |bit| {
                    let heap = bit * modulus + class;
                    open[heap / 8] |= 1 << (heap % 8);
                });
                block.fill(0);
            }
        }

        if self.listed.is_some() {
            self.by_words(simd, start, cold);
        } else {
            self.by_stencils(simd, start, cold);
        }

        if let [plane] = planes {
            return plane[at..at + STRIP].copy_from_slice(&self.open);
        }
        for heap in cold[known..].iter().map(|heap| (heap - start) as usize) {
            let bit = ((heap as u64 * self.reciprocal) >> 32) as usize;
            planes[heap - bit * modulus][at + bit / 8] |= 1 << (bit % 8);
        }
    }

    /// Leaves only the cold heaps in `open`. Each word of them pushes the listed moves.
    #[inline(always)]
    fn by_words<S: Simd>(&mut self, simd: S, start: u32, cold: &mut Vec<u32>) {
        let (struck, bytes) = (&mut self.struck[..], self.open.len());
        for (first, strip) in (0..).step_by(STRIP / 8).zip(self.open.chunks_mut(STRIP)) {
            let mut words = occupied(simd, strip);
            while words != 0 {
                let index = first + words.trailing_zeros() as usize;
                words &= words - 1;
                let (mut rest, mut found) = (word(strip, index - first) & !word(struck, index), 0);
                while rest != 0 {
                    let bit = rest.trailing_zeros();
                    rest &= !(self.short << bit);
                    found |= 1 << bit;
                    cold.push(start + 64 * index as u32 + bit);
                }
                set_word(strip, index - first, found);
                for &amount in self.listed.iter().flatten() {
                    let (index, spread) = (index + amount / 64, u128::from(found) << (amount % 64));
                    set_word(struck, index, word(struck, index) | spread as u64);
                    set_word(struck, index + 1, word(struck, index + 1) | (spread >> 64) as u64);
                }
            }
        }
        struck.copy_within(bytes..2 * bytes, 0);
        struck[bytes..].fill(0);
    }

    /// Leaves only the cold heaps in `open`. Each strip stays in registers while the stencils of
    /// the cold heaps before it, and then of its own, are taken from it.
    #[inline(always)]
    fn by_stencils<S: Simd>(&mut self, simd: S, start: u32, cold: &mut Vec<u32>) {
        let Self { stencils, places, counts, open, .. } = self;
        let length = stencils.len() / 8;
        let strips = open.as_chunks_mut::<STRIP>().0.iter_mut().zip(counts);
        for (first, (strip, count)) in (start..).step_by(8 * STRIP).zip(strips) {
            let vectors = strip.as_chunks().0;
            let mut rest: Strip<S> = std::array::from_fn(|index| load(simd, &vectors[index]));
            for place in places.iter_mut() {
                *place += STRIP;
                strike(simd, &mut rest, &stencils[*place..]);
            }
            places.drain(..*count);
            let older = places.len();

            write(rest, strip);
            let (mut words, mut unseen) = (occupied(simd, strip), u64::MAX);
            while words != 0 {
                let index = words.trailing_zeros() as usize;
                let bits = word(strip, index) & unseen;
                let mut later = 0;
                if bits != 0 {
                    let bit = bits.trailing_zeros() as usize;
                    let heap = 64 * index + bit;
                    let place = heap % 8 * length + STRIP - heap / 8;
                    cold.push(first + heap as u32);
                    places.push(place);
                    strike(simd, &mut rest, &stencils[place..]);
                    write(rest, strip);
                    later = bits & !(self.short << bit);
                }
                unseen = std::hint::select_unpredictable(later == 0, u64::MAX, later);
                words &= words - u64::from(later == 0);
            }
            *count = places.len() - older;
        }
    }
}

#[inline(always)]
fn strike<S: Simd>(simd: S, strip: &mut Strip<S>, stencil: &[u8]) {
    for (vector, moves) in strip.iter_mut().zip(stencil[..STRIP].as_chunks().0) {
        *vector &= load(simd, moves);
    }
}

#[inline(always)]
fn write<S: Simd>(strip: Strip<S>, bytes: &mut [u8; STRIP]) {
    for (vector, bytes) in strip.into_iter().zip(bytes.as_chunks_mut().0) {
        store(vector, bytes);
    }
}
