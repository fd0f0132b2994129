//! Kernels for games that split heaps.
//!
//! [`Pairs`] plays finite octal games and Grundy's game; [`Sums`] serves any number of parts.

mod block;
mod marks;
mod mask;
mod pairs;
mod plan;
mod planes;
mod search;
mod sieve;
mod sums;
#[cfg(test)]
mod tests;

pub(crate) use pairs::{Octal, Pairs};
pub(crate) use sums::Sums;

/// Heaps in a block: the bits of the widest vector.
const BLOCK: usize = 512;

/// A heap that splits are listed with, and its value.
#[derive(Clone, Copy)]
struct Rare {
    heap: u32,
    value: u16,
}
