//! The terms of sixteen games, a word of heaps at a step, with a bit plane for each value.

use fearless_simd::{prelude::*, u32x16};

use super::word::Word;

/// The work grows as the square of the number of moves.
pub(in crate::finite) const MAX_MOVES: usize = 8;
const DIGITS: usize = digits(MAX_MOVES);
/// Words compared together.
pub(super) const BLOCK: usize = 4;

/// The digits in the Gray code of terms up to `top`.
///
/// If `top` is a power of two from 2 on, it shares the code of 0, which saves a digit. Say that heaps n and n - p
/// differ in value but not in code. Just one of them has value 0, so by Ferguson's theorem just one of the heaps
/// min(A) later has value 1, and those do differ in code. So if the codes agree over a run of heaps, the values
/// agree over all of it but the last min(A), and the last heap at which values differ is one at which codes do.
pub(super) const fn digits(top: usize) -> usize {
    if top == 1 { 1 } else { (top - 1).ilog2() as usize + 1 }
}

/// What the terms are computed in.
pub(super) struct Tables<W> {
    /// For each recent word, the heaps of each value that is looked up.
    planes: Vec<W>,
    /// The Gray code of each term. Each table starts with `BLOCK` words of zeros.
    pub digits: [Vec<W>; DIGITS],
}

impl<W: Copy> Tables<W> {
    pub fn new() -> Self {
        Self { planes: Vec::new(), digits: Default::default() }
    }

    /// Fills `digits` with the terms, none of which passes `top`, and returns the largest. Each of
    /// `moves` spans the same number of whole words in every lane.
    ///
    /// For an unrolled copy, `MOVES` is the number of moves and `TOP` is `top`: 1, 3, 4 or 5. For the
    /// general copy both are 0. At most `NEAR` moves are shorter than a word, and exactly so many if
    /// that is 0 or 1.
    #[inline(always)]
    pub fn compute<S: Simd, const MOVES: usize, const TOP: usize, const NEAR: usize>(
        &mut self,
        moves: &[u32x16<S>],
        words: usize,
        top: usize,
    ) -> u32x16<S>
    where
        W: Word<S>,
    {
        let (moves, top) = if MOVES > 0 { (&moves[..MOVES], TOP) } else { (moves, top) };
        let simd = moves[0].simd;
        let zero = W::all(simd, 0);
        // Value 1 follows from value 0, and the top value is what is left.
        let stride = top.max(2) - 1;
        let before = (moves[moves.len() - 1][0] / W::HEAPS) as usize + 1;
        let mut shifts = [W::shift(moves[0]); MAX_MOVES];
        let mut backs = [0; MAX_MOVES];
        for ((shift, back), &heaps) in shifts.iter_mut().zip(&mut backs).zip(moves) {
            (*shift, *back) = (W::shift(heaps), ((heaps[0] / W::HEAPS) as usize + 1) * stride);
            assert!(*back <= before * stride);
        }
        let (shifts, backs) = (&shifts[..moves.len()], &backs[..moves.len()]);
        let scan = Scan::<S, W, NEAR>::new(moves);
        // The planes slide, so that they stay in the cache.
        let rows = (2 * before).max(128);
        grow(&mut self.planes, (before + rows) * stride, zero);
        let planes = &mut self.planes[..(before + rows) * stride];
        planes[..before * stride].fill(zero);
        let used = digits(top);
        for digit in &mut self.digits[..used] {
            grow(digit, BLOCK + words, zero);
        }
        let digits = self.digits.each_mut().map(Vec::as_mut_ptr);
        // The heap min(A) has value 1.
        let mut reached = [zero; MAX_MOVES];
        reached[0] = !zero;
        for first in (0..words).step_by(rows) {
            if first > 0 {
                planes.copy_within(rows * stride.., 0);
            }
            let mut row = planes.as_mut_ptr().wrapping_add(before * stride);
            for word in first..words.min(first + rows) {
                let (mut free, mut ones) = (!zero, zero);
                let mut code = [zero; DIGITS];
                // A macro, since the compiler would not unroll so long a loop.
                macro_rules! give {
                    ($value:expr) => {{
                        let mut taken = ones;
                        if $value != 1 {
                            // SAFETY: `row` has `before` rows of `planes` behind it and is one itself,
                            // and the column is below `stride`. Each `back` is from `stride` to
                            // `before * stride`, as asserted.
                            (taken, ones) = unsafe {
                                let at = row.add(usize::saturating_sub($value, 1));
                                take(at, stride, backs, shifts, &scan, free)
                            };
                        }
                        free = free & !taken;
                        let digit = &mut code[(usize::trailing_zeros($value + 1) as usize).min(used - 1)];
                        (*digit, reached[$value]) = (*digit ^ free, reached[$value] | free);
                    }};
                }
                if const { TOP > 0 } {
                    give!(0);
                }
                if const { TOP > 2 } {
                    give!(1);
                    give!(2);
                }
                if const { TOP > 3 } {
                    give!(3);
                }
                if const { TOP > 4 } {
                    give!(4);
                }
                if const { TOP == 0 } {
                    for value in 0..top {
                        give!(value);
                    }
                }
                for (digit, code) in digits[..used].iter().zip(code) {
                    // SAFETY: each of these tables was grown to `BLOCK + words`.
                    unsafe { *digit.add(BLOCK + word) = code };
                }
                row = row.wrapping_add(stride);
            }
        }
        let mut largest = u32x16::splat(simd, 0);
        for reached in &reached[..top] {
            largest += reached.any();
        }
        largest
    }
}

/// Gives a value to the heaps of `free` that can take it, and records them at `at` in the plane of that
/// value. Returns them, and the heaps whose least move leads to that value. By Ferguson's theorem, these
/// have value 1 if it is 0.
///
/// A move reaches a word of heaps that starts `back` before `at`, and ends `stride` later.
///
/// # Safety
///
/// One table holds `at` and all from each `back` before it, and `stride <= back`.
#[inline(always)]
unsafe fn take<S: Simd, W: Word<S>, const NEAR: usize>(
    at: *mut W,
    stride: usize,
    backs: &[usize],
    shifts: &[W::Shift],
    scan: &Scan<S, W, NEAR>,
    free: W,
) -> (W, W) {
    let zero = W::all(scan.simd, 0);
    let (mut blocked, mut by_least) = (zero, zero);
    // A move within the word finds nothing here yet, and is left to the scan.
    if NEAR > 1 {
        // SAFETY: by the contract above.
        unsafe { *at = zero };
    }
    for index in (0..backs.len()).rev() {
        // SAFETY: by the contract above.
        let (low, high) = unsafe { (*at.sub(backs[index]), *at.sub(backs[index]).add(stride)) };
        let shift = &shifts[index];
        by_least =
            if NEAR == 1 && index == 0 { low.carried(shift) } else { high.funnel(low, shift) };
        blocked = blocked | by_least;
    }
    let taken = scan.settle(shifts, free & !blocked);
    // SAFETY: by the contract above.
    unsafe { *at = taken };
    (taken, if NEAR == 1 || scan.near > 0 { by_least | taken.left(shifts[0]) } else { by_least })
}

/// How to apply the moves that stay within a word.
struct Scan<S: Simd, W: Word<S>, const NEAR: usize> {
    simd: S,
    near: usize,
    /// A word is settled in so many stretches of one length, within which only the least move matters.
    stretches: u32,
    stretch: W::Shift,
    /// Doublings that carry the least move across a stretch.
    doublings: u32,
}

impl<S: Simd, W: Word<S>, const NEAR: usize> Scan<S, W, NEAR> {
    #[inline(always)]
    fn new(moves: &[u32x16<S>]) -> Self {
        let (simd, heaps) = (moves[0].simd, W::HEAPS);
        let near = match NEAR {
            0 | 1 => NEAR,
            _ => moves.iter().take_while(|step| step[0] < heaps).count(),
        };
        let mut shortest = [heaps; 2];
        for (shortest, step) in shortest.iter_mut().zip(&moves[..near]) {
            *shortest = step.reduce_min();
        }
        let stretches = heaps.div_ceil(shortest[1]);
        let stretch = heaps.div_ceil(stretches);
        let doublings = ((stretch - 1) / shortest[0]).max(1).ilog2();
        Self { simd, near, stretches, stretch: W::shift(u32x16::splat(simd, stretch)), doublings }
    }

    /// The heaps of `open` that take the value: those with no option that does.
    #[inline(always)]
    fn settle(&self, shifts: &[W::Shift], mut open: W) -> W {
        if NEAR != 1 && self.near == 0 {
            return open;
        }
        let mut taken = W::all(self.simd, 0);
        let mut later = W::all(self.simd, !0);
        for _ in 1..if NEAR > 1 { self.stretches } else { 1 } {
            later = later.left(self.stretch);
            let new = self.alternate(open, shifts[0]) & !later;
            (taken, open) = (taken | new, open & later);
            for (index, &shift) in shifts.iter().enumerate() {
                if index < 2 || index < self.near {
                    open = open & !new.left(shift);
                }
            }
        }
        taken | self.alternate(open, shifts[0])
    }

    /// Solves `x[n] = open[n] and not x[n - step]`: every other heap of each chain of open heaps.
    #[inline(always)]
    fn alternate(&self, open: W, mut step: W::Shift) -> W {
        let mut chain = open & open.left(step);
        let mut taken = open ^ chain;
        for _ in 0..self.doublings {
            step = W::doubled(step);
            taken = taken | chain & taken.left(step);
            chain = chain & chain.left(step);
        }
        taken
    }
}

#[inline(always)]
pub(super) fn grow<T: Copy>(table: &mut Vec<T>, rows: usize, zero: T) {
    if table.len() < rows {
        table.resize(rows, zero);
    }
}
