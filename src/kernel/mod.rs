//! Vector code, and the choice of instructions at run time.
//!
//! A kernel is generic over `fearless_simd::Simd` and takes the `Level` to run at. Its plain twin
//! lives with the rules, and a test compares the two at each of `level::available()`.
#![allow(unsafe_code, reason = "the one folder that may use it, each use with its argument")]

pub(crate) mod finite;
pub(crate) mod infinite;
pub(crate) mod level;
pub(crate) mod split;
