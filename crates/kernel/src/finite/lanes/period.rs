//! The periods of sixteen games: a guess from a digest of the last window, then an exact
//! comparison.

use std::cell::Cell;

use fearless_simd::{prelude::*, u16x32, u32x16};

use super::terms::{BLOCK, grow};
use super::word::Word;
use super::{LANES, Lanes};

impl<S: Simd> Lanes<S> {
    /// Computes the digest of the last `depth + 1` words: a bit for each heap, which is the XOR of
    /// bits of the terms at fixed distances before it. Any 16 bits in a row depend on at least
    /// max(A) terms, and equal terms give equal bits wherever they stand. Returns where in `work`
    /// the digest starts, and how many terms 16 of its bits depend on.
    #[inline(always)]
    pub(super) fn digest(
        &mut self,
        words: usize,
        digits: usize,
        depth: usize,
        round: usize,
    ) -> (usize, usize) {
        let zero = self.splat(0);
        // The delays vary with the round, so that a game is not misled twice in the same way.
        let spacing = 3 + round % 5;
        let mut delays = [(0, 0); 20];
        let (mut stages, mut covered, mut longest) = (0, 16, 11 + 2 * (round % 8));
        while covered < self.window {
            // Each stage XORs the sequence with two delayed copies. With only one, a sequence whose
            // second half is the complement of the first would seem to have half its period. The
            // delays overlap, so that one changed term alters the digest differently at each place.
            let far = longest.min(self.window - covered + 7 + round);
            delays[stages] = ((far / 3).next_multiple_of(3), far);
            (stages, covered, longest) = (stages + 1, covered + far, 2 * longest + 3);
        }
        // The stages look back so many words before the first word of the digest.
        let before: usize = delays[..stages].iter().map(|(_, far)| far / 32 + 1).sum();
        let length = before + depth + 1;
        grow(&mut self.work, length, zero);
        let work = &mut self.work[..length];
        let first = length.saturating_sub(words);
        let source = BLOCK + words.saturating_sub(length);
        work[..first].fill(zero);
        let ones = &self.long.digits[0][source..BLOCK + words];
        if digits == 1 {
            work[first..].copy_from_slice(ones);
        }
        for digit in 1..digits {
            let bits = u32x16::shift(u32x16::splat(self.simd, (digit * spacing) as u32));
            let pairs = self.long.digits[digit][source - 1..].windows(2);
            for ((row, pair), one) in work[first..].iter_mut().zip(pairs).zip(ones) {
                *row = *(if digit == 1 { one } else { &*row }) ^ pair[1].funnel(pair[0], &bits);
            }
        }
        if digits > 1 && round > 0 {
            // An AND of two digits, since XORs alone miss a shift that only swaps values in pairs.
            let [low, high] = [0, 1].map(|digit| self.long.digits[digit][source - 1..].windows(2));
            for (row, (low, high)) in work[first..].iter_mut().zip(low.zip(high)) {
                *row ^= (low[1] & high[1]) << 1 | (low[0] & high[0]) >> 31;
            }
        }
        let mut from = 0;
        let work = Cell::from_mut(work).as_slice_of_cells();
        for &(near, far) in delays[..stages].iter().rev() {
            from += far / 32 + 1;
            let rows = &work[from..];
            let back = |words: usize| &work[from - words..][..rows.len()];
            let (near_high, near_low) = (back(near / 32), back(near / 32 + 1));
            let (far_high, far_low) = (back(far / 32), back(far / 32 + 1));
            let near = u32x16::shift(u32x16::splat(self.simd, near as u32));
            let far = u32x16::shift(u32x16::splat(self.simd, far as u32));
            for at in (0..rows.len()).rev() {
                let near = near_high[at].get().funnel(near_low[at].get(), &near);
                let far = far_high[at].get().funnel(far_low[at].get(), &far);
                rows[at].set(rows[at].get() ^ near ^ far);
            }
        }
        (before, covered + (digits - 1) * spacing)
    }

    /// The least shift of at most `32 * depth + 16` at which the last 16 bits of the digest recur, or 0. Baby
    /// steps are the 16 offsets of those bits, and giant steps the halves of the words before them.
    #[inline(always)]
    pub(super) fn guess(&self, start: usize, depth: usize) -> u32x16<S> {
        let (zero, digest) = (self.splat(0), &self.work[start..][..=depth]);
        // Both halves of a word are tried at once, so each baby step stands in both.
        let twice = |half: u32x16<S>| -> u16x32<S> { (half | half << 16).bitcast() };
        let (low, high) = (twice(digest[depth] & 0xffff), twice(digest[depth] >> 16));
        let mut last = [high; 16];
        for offset in 1..16 {
            last[offset as usize] = high << offset | low >> (16 - offset);
        }
        // They are more than the registers hold, and are best left in memory.
        let last = std::hint::black_box(&last);
        let (mut giant, mut matched, mut searching) = (zero, zero, !zero);
        // The high half of the last word lies before no baby step.
        let mut barred = self.splat(1 << 16);
        for &word in digest.iter().rev() {
            let halves: u16x32<S> = word.bitcast();
            let mut least = [halves ^ last[0], halves ^ last[1]];
            for pair in &last.as_chunks::<2>().0[1..] {
                least = [least[0].min(halves ^ pair[0]), least[1].min(halves ^ pair[1])];
            }
            let least = least[0].min(least[1])
                | std::mem::replace(&mut barred, zero).bitcast::<u16x32<S>>();
            let hits: u32x16<S> = least.simd_eq(0).to_vector().bitcast();
            let misses: u32x16<S> = hits.simd_eq(0).to_vector().bitcast();
            matched |= word & searching & !misses;
            searching &= misses;
            giant -= searching;
            if searching.simd_eq(0).all_true() {
                break;
            }
        }
        // The least shift in the word that matched has the largest of these: the offset in the low half, or
        // 16 more in the high half.
        let halves: u16x32<S> = matched.bitcast();
        let mut baby = u16x32::splat(self.simd, 0);
        for (offset, last) in (1..).zip(last) {
            baby = baby.max(last.simd_eq(halves).to_vector().bitcast::<u16x32<S>>() & offset);
        }
        let baby: u32x16<S> = baby.bitcast();
        let is_high = baby.simd_gt(0xffff) & giant.simd_gt(0);
        let baby = is_high.select((baby >> 16) + 16, baby & 0xffff);
        ((giant << 5) + 17 - baby) & !searching
    }

    /// The least heap from which each term equals the one `period` earlier. Heaps below the period
    /// have no such term, so a result below the period means nothing.
    #[inline(always)]
    pub(super) fn compare(&self, words: usize, digits: usize, period: u32x16<S>) -> u32x16<S> {
        let zero = self.splat(0);
        // Few periods differ in their whole words, so a row of earlier terms is a few masked loads.
        let mut classes = [(0, zero.simd_gt(0)); LANES];
        let (mut members, mut count) = ([0; LANES], 0);
        let mut open = period.simd_gt(0).to_bitmask();
        let mut rest = open;
        while rest != 0 {
            let back = period[rest.trailing_zeros() as usize % LANES] / 32;
            let lanes = (period >> 5).simd_eq(back);
            (classes[count], members[count]) = ((back as usize, lanes), lanes.to_bitmask());
            (count, rest) = (count + 1, rest & !members[count]);
        }
        let shift = u32x16::shift(period);
        let (mut start, mut bits) = (zero, period.simd_eq(0).select(!zero, zero));
        let mut top = words;
        while top > 0 && open != 0 {
            let base = top.saturating_sub(BLOCK);
            // The classes that still have a lane with no difference.
            let mut needed = 0u32;
            for (class, members) in members[..count].iter().enumerate() {
                needed |= u32::from(members & open != 0) << class;
            }
            let mut differs = [zero; BLOCK];
            for digit in &self.long.digits[..digits] {
                let digit = &digit[..2 * BLOCK + base];
                let rows =
                    |back: usize| &digit[(BLOCK - 1 + base).saturating_sub(back)..][..=BLOCK];
                let first = rows(classes[needed.trailing_zeros() as usize % LANES].0);
                let mut earlier: [_; BLOCK + 1] = std::array::from_fn(|word| first[word]);
                let mut rest = needed & needed.wrapping_sub(1);
                while rest != 0 {
                    let (back, lanes) = classes[rest.trailing_zeros() as usize % LANES];
                    rest &= rest - 1;
                    let rows = rows(back);
                    for word in 0..=BLOCK {
                        earlier[word] = lanes.select(rows[word], earlier[word]);
                    }
                }
                let rows = &digit[BLOCK + base..][..BLOCK];
                for word in 0..BLOCK {
                    differs[word] |= rows[word] ^ earlier[word + 1].funnel(earlier[word], &shift);
                }
            }
            start = bits.simd_eq(0).select(self.splat(base + BLOCK), start);
            for differs in differs.into_iter().rev() {
                let is_open: u32x16<S> = bits.simd_eq(0).to_vector().bitcast();
                (start, bits) = (start + is_open, bits | differs & is_open);
            }
            (top, open) = (base, bits.simd_eq(0).to_bitmask());
        }
        for shift in [1, 2, 4, 8, 16] {
            bits |= bits >> shift;
        }
        (start << 5) + bits.count_ones()
    }
}
