//! Eppstein's Boolean convolution of cold heaps with moves, by the fast Fourier transform.
//!
//! It is exact. A transform of length n errs by at most about 10 ε log2(n) |x| |y| in any term
//! (Percival, Math. Comp. 72, 2003), and for zeros and ones with n at most 2^20 that is below
//! 10^-7. So even the sum over 2^16 blocks tells a count of 0 from a count of 1.

use realfft::RealFftPlanner;
use realfft::num_complex::Complex;

use super::plan::Group;

pub(super) struct Convolver(RealFftPlanner<f64>);

impl Default for Convolver {
    fn default() -> Self {
        Self(RealFftPlanner::new())
    }
}

impl Convolver {
    /// Bytes of memory for each byte of a block.
    pub(super) const MEMORY: u64 = 8 * 2 * 8 * 7;

    /// Clears the bits of `open`, the block that follows `source`, from which one of the moves, made
    /// longer by `carry` bits, leads to a set bit. The first block of `source` is left out.
    pub(super) fn strike(&mut self, source: &[u8], groups: &[Group], carry: u32, open: &mut [u8]) {
        const SIZED: &str = "the transform made these buffers";
        let (block, bits) = (open.len(), 8 * open.len());
        let (forward, inverse) =
            (self.0.plan_fft_forward(2 * bits), self.0.plan_fft_inverse(2 * bits));
        let mut signal = forward.make_input_vec();
        let [mut moves, mut cold, mut sum] = [(); 3].map(|()| forward.make_output_vec());

        // The moves of one to two blocks reach the two blocks before the last, and so on.
        for distance in (block..source.len()).step_by(block) {
            let window = &source[source.len() - distance - block..][..2 * block];
            let within = |group: &Group| group.below(distance)..group.below(distance + block);
            if groups.iter().all(|group| within(group).is_empty())
                || window.iter().all(|&byte| byte == 0)
            {
                continue;
            }
            signal.fill(0.0);
            for group in groups {
                for &offset in &group.offsets[within(group)] {
                    signal[8 * (offset as usize - distance) + (group.shift + carry) as usize] = 1.0;
                }
            }
            forward.process(&mut signal, &mut moves).expect(SIZED);
            for (terms, byte) in signal.as_chunks_mut::<8>().0.iter_mut().zip(window) {
                *terms = std::array::from_fn(|bit| f64::from(byte >> bit & 1));
            }
            forward.process(&mut signal, &mut cold).expect(SIZED);
            for (sum, (moves, cold)) in sum.iter_mut().zip(moves.iter().zip(&cold)) {
                *sum += moves * cold;
            }
        }
        for end in [0, bits] {
            sum[end] = Complex::new(sum[end].re, 0.0);
        }
        inverse.process(&mut sum, &mut signal).expect(SIZED);
        // The transforms multiply each count by their length, 2 * bits. The first half has wrapped.
        for (byte, counts) in open.iter_mut().zip(signal[bits..].as_chunks::<8>().0) {
            *byte &=
                counts.iter().rfold(0, |kept, &count| kept << 1 | u8::from(count < bits as f64));
        }
    }
}
