//! Kernels for infinite subtraction sets.
//!
//! All of them but [`masks`] solve Eppstein's *hotspot game* (*Faster Evaluation of Subtraction
//! Games*, FUN 2018): a heap is cold if it is no hotspot and no move leads from it to a cold heap.
//! With no hotspots that gives the outcomes; with the terminal heaps, the misère outcomes; and with
//! the heaps of value below v, the *layer* of heaps whose value is v.
//!
//! A heap is *open* while it may yet be cold, and is *struck out* once a move from it to a cold
//! heap is found. A *class* is a residue class of the heaps, and its *plane* has a bit for each of
//! them.

mod ascending;
mod bits;
pub mod cold;
mod convolve;
mod gather;
pub mod layers;
pub mod layout;
mod mark;
pub mod masks;
pub mod modulus;
mod overlapped;
mod ranks;
mod short;
mod sieve;
