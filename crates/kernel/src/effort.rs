//! What a kernel asks of its caller: bounds, cancellation, progress and a checkpoint.
//!
//! These are trait objects, so that no kernel is generic over its caller and all are compiled here.

use std::any::Any;

use rayon::ThreadPool;

/// The result of a kernel.
pub type Result<T> = std::result::Result<T, Error>;

/// Receives the terms of a sequence in order, a block at a time. An error ends the scan.
pub type Take<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

/// Why a kernel stopped early.
#[derive(Debug)]
pub enum Error {
    /// The caller cancelled the work.
    Cancelled,
    /// A value of a splitting game passes 32,767.
    ValueTooLarge,
    /// A value of an infinite subtraction set passes 65,534.
    TooManyLayers,
    /// A reason of the caller's own, which the kernel hands back.
    Caller(Box<dyn Any + Send + Sync>),
}

/// The bounds on a kernel, and the way to watch or cancel it.
pub trait Effort: Sync {
    /// Fails with [`Error::Cancelled`] once the caller has cancelled.
    fn check(&self) -> Result<()>;

    /// Reports that so many heaps are done, and then acts as [`check`](Self::check).
    fn tick(&self, done: u64, total: Option<u64>) -> Result<()>;

    /// The bytes that tables may take.
    fn memory(&self) -> u64;

    /// Fails if `job`, which holds `bytes` in all, does not fit.
    fn check_memory(&self, bytes: u64, job: &str) -> Result<()>;

    /// How many threads the pool has.
    fn threads(&self) -> usize;

    /// The threads, started on first use.
    fn pool(&self) -> Result<&ThreadPool>;

    /// Where to save the work, if anywhere.
    fn checkpoint(&self) -> Option<&dyn Checkpoint>;
}

/// Keeps a kernel's state from one run to the next.
pub trait Checkpoint: Sync {
    /// Takes the state that an earlier run saved last.
    fn take_saved(&self) -> Option<Vec<u8>>;

    /// The length of that state, or 0 if there is none to take.
    fn saved_bytes(&self) -> u64;

    /// The refusal of a state that the kernel cannot use.
    fn damaged(&self) -> Error;

    /// Whether it is time to save. Kernels also save when they are cancelled.
    fn due(&self) -> bool;

    /// Replaces the saved state.
    fn save(&self, state: &[u8]) -> Result<()>;

    /// Whether this run or an earlier one has saved.
    fn exists(&self) -> bool;
}
