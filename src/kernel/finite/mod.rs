//! Kernels for finite subtraction sets; `docs/kernels.md` explains them.
//!
//! [`Game`] runs one set for as long as it takes, and [`Batch`] runs many side by side. Inside,
//! a term is kept as its Gray code, with a table of bits for each digit.

/// Runs `$work` with the instructions of `$level`, or those that every such processor has. Unlike
/// `fearless_simd::dispatch!`, this leaves out copies that gain nothing and take minutes to compile.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        macro_rules! with {
            ($token:ident) => {
                fearless_simd::Simd::vectorize($token, #[inline(always)] || {
                    let $simd = $token;
                    $work
                })
            };
        }
        match ($level, fearless_simd::Level::baseline()) {
            #[cfg(target_arch = "x86_64")]
            (fearless_simd::Level::Avx512(token), _) => with!(token),
            #[cfg(target_arch = "x86_64")]
            (fearless_simd::Level::Avx2(token), _) => with!(token),
            #[cfg(target_arch = "x86_64")]
            (_, baseline) => {
                let token = baseline.as_sse2().expect("x86-64 includes SSE2");
                with!(token)
            }
            #[cfg(not(target_arch = "x86_64"))]
            (_, baseline) => fearless_simd::dispatch!(baseline, $simd => $work),
        }
    }};
}

/// Compiles `$work` as a function of its own. One huge function would take minutes to optimise.
macro_rules! apart {
    ($simd:expr, $work:expr) => {
        $crate::kernel::finite::out_of_line(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}

mod batch;
mod lanes;
mod near;
mod pull;
mod search;
mod skew;
mod sliced;
mod tape;
mod words;

use std::ops::Range;

use fearless_simd::{Level, Simd};
use num_integer::Integer;

use crate::base::{Effort, Result, Step};
pub(crate) use batch::{Batch, Sets};
use tape::Tape;
use words::Words;

/// Heaps handed over at a time by a scan: enough to hide the call, few enough to stay in the cache.
const SCAN_BLOCK: u64 = 1 << 13;

/// Which sequence to compute, in normal play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terms {
    Values,
    /// 0 for a cold heap and 1 for a hot one.
    Outcomes,
}

/// The least preperiod and period, proved by a window that repeats, and the largest term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub preperiod: u64,
    pub period: u64,
    pub largest: u32,
}

/// How many times its largest move each game of a batch runs for in a round. The first round settles
/// about two games in three. The lengths of the rest are heavy-tailed, so they are regrouped.
fn windows(round: usize) -> usize {
    (0..round).fold(4, |windows, _| windows * 5 / 2 + 2)
}

#[inline(never)]
fn out_of_line<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

/// One sequence of one set.
#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    /// Ascending, and not empty.
    pub moves: &'a [u32],
    pub terms: Terms,
    /// For outcomes: whether each heap just below 0 is hot, ending at heap -1. All earlier ones are.
    pub seed: &'a [bool],
}

impl Game<'_> {
    fn window(self) -> u64 {
        self.moves[self.moves.len() - 1].into()
    }

    /// Finds the cycle whenever `preperiod + period + max A <= limit`, and sometimes when not.
    pub fn cycle(self, level: Level, limit: u64, effort: &Effort) -> Result<Option<Cycle>> {
        if limit <= self.window() {
            return Ok(None);
        }
        // Multiplying the moves by d repeats each term d times. A seed need not keep that pattern.
        let common = self.moves.iter().fold(0, |common, step| step.gcd(&common));
        let common = if self.seed.is_empty() { common } else { 1 };
        let moves: Vec<u32> = self.moves.iter().map(|step| step / common).collect();
        let (game, scale) = (Game { moves: &moves, ..self }, u64::from(common));
        let cycle = search::cycle(level, game, limit / scale, effort)?;
        Ok(cycle.map(|cycle| Cycle {
            preperiod: cycle.preperiod.saturating_mul(scale),
            period: cycle.period.saturating_mul(scale),
            ..cycle
        }))
    }

    /// Gives the terms of `heaps` in order, a block at a time.
    pub fn scan(
        self,
        level: Level,
        heaps: Range<u64>,
        effort: &Effort,
        take: &mut dyn FnMut(&[u32]) -> Step,
    ) -> Step {
        // Moves that no heap can make would only cost memory. One of them is kept if all are such.
        let beyond = heaps.end.saturating_add(self.seed.len() as u64).max(1);
        let idle = [beyond as u32];
        let moves = match self.moves.partition_point(|&step| u64::from(step) < beyond) {
            0 => &idle,
            usable => &self.moves[..usable],
        };
        let (mut kernel, state) = Words::new(level, Game { moves, ..self }, effort)?;
        let mut tape = Tape::new(&kernel, state);
        let mut terms = Vec::new();
        let mut heap = heaps.start;
        while heap < heaps.end {
            let end = heaps.end.min(heap.saturating_add(SCAN_BLOCK));
            tape.cover(&mut kernel, heap..end, effort)?;
            dispatch!(level, simd => tape.decode(simd, heap..end, &mut terms));
            take(&terms[heap as usize % 64..][..(end - heap) as usize])?;
            effort.tick(end, Some(heaps.end), "heaps")?;
            heap = end;
        }
        Ok(())
    }
}
