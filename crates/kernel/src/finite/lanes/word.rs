//! A word of heaps for each of sixteen games, and shifts by a different count in each lane.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{prelude::*, u16x16, u32x16};

/// A bit for each of [`HEAPS`](Self::HEAPS) heaps in a row, in each lane.
pub(super) trait Word<S: Simd>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const HEAPS: u32;
    /// A number of heaps for each lane, in the form that the instructions take.
    type Shift: Copy;

    /// The low bits of `bits`, in every lane.
    fn all(simd: S, bits: u32) -> Self;

    /// `heaps` modulo the length of a word.
    fn shift(heaps: u32x16<S>) -> Self::Shift;

    /// Twice as far, which may be the whole word or more. The result is only for [`left`](Self::left).
    fn doubled(shift: Self::Shift) -> Self::Shift;

    fn left(self, shift: Self::Shift) -> Self;

    /// The bits that [`left`](Self::left) moves into the next word.
    fn carried(self, shift: &Self::Shift) -> Self;

    /// The bits that start `shift` before this word, where `low` is the word before it.
    fn funnel(self, low: Self, shift: &Self::Shift) -> Self;

    /// 1 in each lane that has a bit set, and otherwise 0.
    fn any(self) -> u32x16<S>;
}

/// A count for each lane, and 32 minus that count.
#[derive(Clone, Copy)]
pub(super) struct Counts<S: Simd> {
    count: u32x16<S>,
    rest: u32x16<S>,
}

impl<S: Simd> Word<S> for u32x16<S> {
    const HEAPS: u32 = 32;
    type Shift = Counts<S>;

    #[inline(always)]
    fn all(simd: S, bits: u32) -> Self {
        Self::splat(simd, bits)
    }

    #[inline(always)]
    fn shift(heaps: Self) -> Counts<S> {
        let count = heaps & 31;
        Counts { count, rest: Self::splat(heaps.simd, 32) - count }
    }

    #[inline(always)]
    fn doubled(shift: Counts<S>) -> Counts<S> {
        Counts { count: shift.count + shift.count, ..shift }
    }

    #[inline(always)]
    fn left(self, Counts { count, .. }: Counts<S>) -> Self {
        let simd = self.simd;
        #[cfg(target_arch = "x86_64")]
        {
            if let Some(avx512) = simd.level().as_avx512() {
                return x86::left_512(avx512, *self, *count).simd_into(simd);
            }
            if let Some(avx2) = simd.level().as_avx2() {
                return x86::left_256(avx2, *self, *count).simd_into(simd);
            }
        }
        count.simd_lt(32).select(self << (count & 31), Self::splat(simd, 0))
    }

    #[inline(always)]
    fn carried(self, shift: &Counts<S>) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let fearless_simd::Level::Avx2(avx2) = self.simd.level() {
            return x86::right_256(avx2, *self, shift.rest.as_array()).simd_into(self.simd);
        }
        (self >> 1) >> (shift.rest - 1)
    }

    #[inline(always)]
    fn funnel(self, low: Self, shift: &Counts<S>) -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            let simd = self.simd;
            if let Some(avx512) = simd.level().as_avx512() {
                return x86::funnel_512(avx512, *self, *low, *shift.count).simd_into(simd);
            }
            if let Some(avx2) = simd.level().as_avx2() {
                let kept = x86::left_by_memory_256(avx2, *self, shift.count.as_array());
                return low.carried(shift) | Self::simd_from(simd, kept);
            }
        }
        self << shift.count | low.carried(shift)
    }

    #[inline(always)]
    fn any(self) -> Self {
        self.min(1)
    }
}

/// Few processors shift lanes of 16 bits by different counts, but all multiply them. So a shift is a
/// power of two, and the high half of the product is what leaves the word.
impl<S: Simd> Word<S> for u16x16<S> {
    const HEAPS: u32 = 16;
    type Shift = Self;

    #[inline(always)]
    fn all(simd: S, bits: u32) -> Self {
        Self::splat(simd, bits as u16)
    }

    #[inline(always)]
    fn shift(heaps: u32x16<S>) -> Self {
        narrowed(u32x16::splat(heaps.simd, 1) << (heaps & 15))
    }

    #[inline(always)]
    fn doubled(shift: Self) -> Self {
        shift * shift
    }

    #[inline(always)]
    fn left(self, shift: Self) -> Self {
        self * shift
    }

    #[inline(always)]
    fn carried(self, &shift: &Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd.level().as_avx2() {
            return x86::high_product(avx2, *self, *shift).simd_into(self.simd);
        }
        let zero = Self::splat(self.simd, 0);
        narrowed((joined(self, zero) * joined(shift, zero)) >> 16)
    }

    #[inline(always)]
    fn funnel(self, low: Self, shift: &Self) -> Self {
        (self * *shift) | low.carried(shift)
    }

    #[inline(always)]
    fn any(self) -> u32x16<S> {
        joined(self, Self::splat(self.simd, 0)).min(1)
    }
}

/// Two short words in a row as one long word.
#[inline(always)]
pub(super) fn joined<S: Simd>(low: u16x16<S>, high: u16x16<S>) -> u32x16<S> {
    let (first, second) = if cfg!(target_endian = "big") { (high, low) } else { (low, high) };
    let (early, late) = first.interleave(second);
    early.combine(late).bitcast()
}

/// The low half of each lane.
#[inline(always)]
pub(super) fn narrowed<S: Simd>(word: u32x16<S>) -> u16x16<S> {
    let (early, late) = word.split();
    early.narrow(late)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::asm;
    use std::arch::x86_64::{__m256i, _mm512_shldv_epi32, _mm512_sllv_epi32};

    use fearless_simd::{kernel, prelude::*, u16x16, u32x8, u32x16};

    type Lanes = [u32; 16];

    /// One instruction of AVX2, in a function that has its token. Rust defines the intrinsics of these
    /// by several steps, and LLVM does not put those together again once it has moved some out of a loop.
    macro_rules! instruction {
        ($name:literal, $first:expr, $second:expr) => {{
            let result: __m256i;
            // SAFETY: the token proves AVX2, and the instruction touches only these registers.
            unsafe {
                asm!(
                    concat!($name, " {}, {}, {}"),
                    lateout(ymm_reg) result,
                    in(ymm_reg) __m256i::from($first),
                    in(ymm_reg) __m256i::from($second),
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }};
    }

    kernel!(
        #[inline(always)]
        pub(super) fn high_product(simd: Avx2, one: [u16; 16], other: [u16; 16]) -> [u16; 16] {
            let (one, other) = (u16x16::simd_from(simd, one), u16x16::simd_from(simd, other));
            *u16x16::simd_from(simd, instruction!("vpmulhuw", one, other))
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn left_512(simd: Avx512, word: Lanes, count: Lanes) -> Lanes {
            let (word, count) = (u32x16::simd_from(simd, word), u32x16::simd_from(simd, count));
            *u32x16::simd_from(simd, _mm512_sllv_epi32(word.into(), count.into()))
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn funnel_512(simd: Avx512, high: Lanes, low: Lanes, count: Lanes) -> Lanes {
            let (high, low) = (u32x16::simd_from(simd, high), u32x16::simd_from(simd, low));
            let count = u32x16::simd_from(simd, count);
            *u32x16::simd_from(simd, _mm512_shldv_epi32(high.into(), low.into(), count.into()))
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn left_256(simd: Avx2, word: Lanes, count: Lanes) -> Lanes {
            let word = u32x16::simd_from(simd, word).split();
            let count = u32x16::simd_from(simd, count).split();
            let first = u32x8::simd_from(simd, instruction!("vpsllvd", word.0, count.0));
            *first.combine(u32x8::simd_from(simd, instruction!("vpsllvd", word.1, count.1)))
        }
    );

    /// The counts of all the moves do not fit in the registers, so these read theirs from memory.
    macro_rules! by_memory {
        ($name:ident, $shift:literal) => {
            kernel!(
                #[inline(always)]
                pub(super) fn $name(simd: Avx2, word: Lanes, count: &Lanes) -> Lanes {
                    let word = u32x16::simd_from(simd, word).split();
                    let (first, second): (__m256i, __m256i);
                    // SAFETY: the token proves AVX2, and the instructions read only the 64 bytes of
                    // `count` and these registers.
                    unsafe {
                        asm!(
                            concat!($shift, " {0}, {0}, [{2}]"),
                            concat!($shift, " {1}, {1}, [{2} + 32]"),
                            inout(ymm_reg) __m256i::from(word.0) => first,
                            inout(ymm_reg) __m256i::from(word.1) => second,
                            in(reg) count,
                            options(pure, readonly, nostack, preserves_flags),
                        );
                    }
                    *u32x8::simd_from(simd, first).combine(u32x8::simd_from(simd, second))
                }
            );
        };
    }
    by_memory!(left_by_memory_256, "vpsllvd");
    by_memory!(right_256, "vpsrlvd");
}
