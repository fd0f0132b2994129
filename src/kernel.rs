//! The way to the vector kernels of `grundy-kernel`: it lends them an [`Effort`], and words their
//! errors.

use grundy_kernel as kernel;
pub(crate) use grundy_kernel::{Level, cram, finite, infinite, mex, options, split, table};

use crate::base::checkpoint::Checkpoint;
use crate::base::{Effort, Error, ErrorKind, Result, Step, Stop};

/// The instruction set that kernels run at: the processor's best, capped by `GRUNDY_SIMD`.
pub(crate) mod level {
    use std::sync::LazyLock;

    use super::{Error, Level, Result};

    /// The processor is examined once.
    pub(crate) fn chosen() -> Result<Level> {
        static CHOSEN: LazyLock<std::result::Result<Level, String>> = LazyLock::new(|| {
            let cap = std::env::var_os("GRUNDY_SIMD").unwrap_or_default();
            let cap = cap.to_string_lossy().trim().to_lowercase();
            grundy_kernel::level::capped(&cap).ok_or(cap)
        });
        CHOSEN.as_ref().copied().map_err(|cap| {
            Error::input(format!(
                "GRUNDY_SIMD is `{cap}`; set it to scalar, neon, avx2 or avx512, or unset it"
            ))
        })
    }
}

/// Runs a kernel within `effort`.
pub(crate) fn run<T>(
    effort: &Effort,
    work: impl FnOnce(&dyn kernel::Effort) -> kernel::Result<T>,
) -> Result<T> {
    work(&Lent { effort, checkpoint: effort.checkpoint().map(LentCheckpoint) }).map_err(error)
}

/// Runs a kernel that gives its terms to `take`.
pub(crate) fn scan(
    effort: &Effort,
    take: &mut dyn FnMut(&[u32]) -> Step,
    work: impl FnOnce(&dyn kernel::Effort, kernel::Take<'_>) -> kernel::Result<()>,
) -> Step {
    let mut enough = false;
    let mut take = |terms: &[u32]| match take(terms) {
        Ok(()) => Ok(()),
        Err(Stop::Failed(error)) => Err(for_kernel(error)),
        Err(Stop::Enough) => {
            enough = true;
            Err(kernel::Error::Cancelled)
        }
    };
    let result = run(effort, |effort| work(effort, &mut take));
    if enough { Err(Stop::Enough) } else { Ok(result?) }
}

/// A kernel's error as the library's.
pub(crate) fn error(error: kernel::Error) -> Error {
    match error {
        kernel::Error::Cancelled => Error::new(ErrorKind::Cancelled, "interrupted"),
        kernel::Error::ValueTooLarge => {
            Error::input("a value of this game exceeds 32,767; add [[reference]]")
        }
        kernel::Error::TooManyLayers => Error::input(
            "the values of this set pass 65,534, the most there is room for; use fewer heaps",
        ),
        kernel::Error::Caller(cause) => *cause.downcast().expect("`for_kernel` boxed an `Error`"),
    }
}

fn for_kernel(error: Error) -> kernel::Error {
    match error.kind() {
        ErrorKind::Cancelled => kernel::Error::Cancelled,
        _ => kernel::Error::Caller(Box::new(error)),
    }
}

/// The kernels' traits are implemented on wrappers, so that they stay out of the public interface.
struct Lent<'a> {
    effort: &'a Effort,
    checkpoint: Option<LentCheckpoint<'a>>,
}

impl kernel::Effort for Lent<'_> {
    fn check(&self) -> kernel::Result<()> {
        self.effort.check().map_err(for_kernel)
    }

    fn tick(&self, done: u64, total: Option<u64>) -> kernel::Result<()> {
        self.effort.tick(done, total, "heaps").map_err(for_kernel)
    }

    fn memory(&self) -> u64 {
        self.effort.memory()
    }

    fn check_memory(&self, bytes: u64, job: &str) -> kernel::Result<()> {
        self.effort.check_memory(bytes, job).map_err(for_kernel)
    }

    fn threads(&self) -> usize {
        self.effort.threads()
    }

    fn pool(&self) -> kernel::Result<&rayon::ThreadPool> {
        self.effort.pool().map_err(for_kernel)
    }

    fn checkpoint(&self) -> Option<&dyn kernel::Checkpoint> {
        self.checkpoint.as_ref().map(|checkpoint| checkpoint as _)
    }
}

struct LentCheckpoint<'a>(&'a Checkpoint);

impl kernel::Checkpoint for LentCheckpoint<'_> {
    fn take_saved(&self) -> Option<Vec<u8>> {
        self.0.take_saved()
    }

    fn saved_bytes(&self) -> u64 {
        self.0.saved_bytes()
    }

    fn damaged(&self) -> kernel::Error {
        for_kernel(self.0.damaged())
    }

    fn due(&self) -> bool {
        self.0.due()
    }

    fn save(&self, state: &[u8]) -> kernel::Result<()> {
        self.0.save(state).map_err(for_kernel)
    }

    fn exists(&self) -> bool {
        self.0.exists()
    }
}
