//! A caller for the kernels, with a checkpoint in memory.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grundy_kernel::{Checkpoint, Effort, Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub struct Caller<'a> {
    pool: ThreadPool,
    pub store: Option<&'a Store>,
    /// The work is cancelled once it reports more heaps than this,
    pub last_heap: u64,
    /// or has asked so many times whether it is cancelled.
    pub most_checks: u64,
    checks: AtomicU64,
    /// The fewest and the most heaps that were reported.
    pub least_done: AtomicU64,
    pub most_done: AtomicU64,
}

impl Caller<'_> {
    pub fn new(threads: usize) -> Self {
        Self {
            pool: ThreadPoolBuilder::new().num_threads(threads).build().unwrap(),
            store: None,
            last_heap: u64::MAX,
            most_checks: u64::MAX,
            checks: 0.into(),
            least_done: u64::MAX.into(),
            most_done: 0.into(),
        }
    }
}

impl Effort for Caller<'_> {
    fn check(&self) -> Result<()> {
        let cancelled = self.checks.fetch_add(1, Relaxed) >= self.most_checks
            || self.most_done.load(Relaxed) > self.last_heap;
        if cancelled { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn tick(&self, done: u64, _: Option<u64>) -> Result<()> {
        self.least_done.fetch_min(done, Relaxed);
        self.most_done.fetch_max(done, Relaxed);
        self.check()
    }

    fn memory(&self) -> u64 {
        u64::MAX
    }

    fn check_memory(&self, _: u64, _: &str) -> Result<()> {
        Ok(())
    }

    fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    fn pool(&self) -> Result<&ThreadPool> {
        Ok(&self.pool)
    }

    fn checkpoint(&self) -> Option<&dyn Checkpoint> {
        self.store.map(|store| store as _)
    }
}

#[derive(Default)]
pub struct Store {
    pub state: Mutex<Option<Vec<u8>>>,
    pub always_due: bool,
}

impl Checkpoint for Store {
    fn take_saved(&self) -> Option<Vec<u8>> {
        self.state.lock().unwrap().clone()
    }

    fn saved_bytes(&self) -> u64 {
        self.state.lock().unwrap().as_ref().map_or(0, |state| state.len() as u64)
    }

    fn damaged(&self) -> Error {
        Error::Caller(Box::new("damaged"))
    }

    fn due(&self) -> bool {
        self.always_due
    }

    fn save(&self, state: &[u8]) -> Result<()> {
        *self.state.lock().unwrap() = Some(state.to_vec());
        Ok(())
    }

    fn exists(&self) -> bool {
        self.state.lock().unwrap().is_some()
    }
}
