//! What the kernels for finite sets take and give.

/// Which sequence to compute, in normal play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// Grundy values.
    Values,
    /// 0 for a cold heap (a P-position) and 1 for an N-position.
    Outcomes,
}

/// The least preperiod and period, proved by a window that repeats, and the largest term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cycle {
    /// The first heap from which the terms repeat.
    pub preperiod: u64,
    /// The length of the part that repeats.
    pub period: u64,
    /// The largest term of the whole sequence.
    pub largest: u32,
}

/// A [`Cycle`] in one word, so that those of a whole batch stay in the cache. The default is no cycle.
///
/// From the lowest bit it holds the heap from which each term equals the one a period earlier, the period,
/// and the largest term. If the preperiod is 0, that heap may be any number up to the period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedCycle(pub(super) u64);

impl PackedCycle {
    /// The bits at which the second and the third field start.
    pub(super) const PERIOD: usize = 32;
    pub(super) const LARGEST: usize = 56;

    /// A period of 0 means that there is none.
    #[inline(always)]
    pub fn unpack(self) -> Cycle {
        let period = self.0 >> Self::PERIOD & ((1 << (Self::LARGEST - Self::PERIOD)) - 1);
        let preperiod = u64::from(self.0 as u32).saturating_sub(period);
        Cycle { preperiod, period, largest: (self.0 >> Self::LARGEST) as u32 }
    }
}

/// How many times its largest move each game of a batch runs for in a round. The first round
/// settles about two games in three. The lengths of the rest are heavy-tailed, so they are
/// regrouped.
pub(super) fn round_length(round: usize) -> usize {
    (0..round).fold(4, |length, _| 2 * length + 1)
}

/// One sequence of one set.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    /// Ascending, and not empty.
    pub moves: &'a [u32],
    /// Values or outcomes.
    pub terms: Terms,
    /// For outcomes: whether each heap just below 0 is an N-position, ending at heap -1. All
    /// earlier heaps are N-positions.
    pub seed: &'a [bool],
}

impl Game<'_> {
    pub(super) fn largest_move(self) -> u64 {
        self.moves[self.moves.len() - 1].into()
    }
}
