//! The vector kernels of `grundy`. Use that crate: this one has no stable
//! interface. It is apart so that it is compiled once, and optimised even in a debug build.
//!
//! A kernel is generic over `fearless_simd::Simd` and takes the [`Level`] to run at. Tests compare
//! it with a plain twin that follows the rules, at each level that the processor has.
#![allow(unsafe_code, reason = "the one crate that may use it, each use with its argument")]

#[macro_use]
pub mod level;

pub mod cram;
mod effort;
pub mod finite;
pub mod infinite;
pub mod options;
mod prefetch;
pub mod split;
pub mod table;

pub use effort::{Checkpoint, Effort, Error, Result, Take};
pub use fearless_simd::Level;

/// The least number that is not in `set`, where bit `i % 64` of word `i / 64` stands for `i`.
#[inline]
pub fn mex(set: &[u64]) -> usize {
    let full = set.iter().take_while(|&&word| word == u64::MAX).count();
    64 * full + set.get(full).map_or(0, |word| word.trailing_ones() as usize)
}
