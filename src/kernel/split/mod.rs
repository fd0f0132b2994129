//! Kernels for games that split heaps.

mod mask;
mod pairs;
mod sums;

pub(crate) use pairs::{Octal, Pairs};
pub(crate) use sums::Sums;
