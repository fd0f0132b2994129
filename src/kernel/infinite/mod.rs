//! Kernels for infinite subtraction sets.
//!
//! All of them but [`thin`] solve Eppstein's *hotspot game* (*Faster Evaluation of Subtraction
//! Games*, FUN 2018): a heap is cold if it is no hotspot and no move leads from it to a cold heap.
//! With no hotspots that gives the outcomes; with the terminal heaps, the misère outcomes; and with
//! the heaps of value below v, the *layer* of heaps whose value is v.

mod bits;
pub(crate) mod cold;
mod convolve;
mod gather;
pub(crate) mod layers;
mod mark;
mod mirror;
pub(crate) mod modulus;
mod near;
pub(crate) mod plan;
mod sieve;
#[cfg(test)]
mod tests;
pub(crate) mod thin;
