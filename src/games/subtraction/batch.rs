//! The periods of many sets at a call, for sweeps.

use super::Subtraction;
use crate::base::{Effort, Result, Sequence, Status};
use crate::notation::MoveSet;
use crate::sequence::HeapGame;

/// Sets of moves, none empty.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sets<'a> {
    /// Bit i - 1 stands for the move i.
    Masks(&'a [u64]),
    /// Set i is `moves[ends[i - 1]..ends[i]]`, ascending.
    Lists { moves: &'a [u32], ends: &'a [u32] },
}

impl Sets<'_> {
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Masks(masks) => masks.len(),
            Self::Lists { ends, .. } => ends.len(),
        }
    }

    /// Replaces `members` with the moves of one set.
    pub(crate) fn members(self, index: usize, members: &mut Vec<u32>) {
        members.clear();
        match self {
            Self::Masks(masks) => {
                let mut rest = masks[index];
                while rest != 0 {
                    members.push(rest.trailing_zeros() + 1);
                    rest &= rest - 1;
                }
            }
            Self::Lists { moves, ends } => {
                let start = index.checked_sub(1).map_or(0, |before| ends[before]);
                members.extend(&moves[start as usize..ends[index] as usize]);
            }
        }
    }
}

/// What `period` says of one set. The numbers are 0 if the status is unknown, and `max_value` is 0
/// for outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub status: Status,
    pub max_value: u32,
    pub preperiod: u64,
    pub period: u64,
}

/// One thread's scratch space.
#[derive(Default)]
pub(crate) struct Batch {
    members: Vec<u32>,
}

impl Batch {
    /// Replaces `verdicts` with one for each set, in order.
    pub(crate) fn solve(
        &mut self,
        sets: &Sets<'_>,
        sequence: Sequence,
        effort: &Effort,
        verdicts: &mut Vec<Verdict>,
    ) -> Result<()> {
        verdicts.clear();
        for index in 0..sets.len() {
            sets.members(index, &mut self.members);
            let game = Subtraction::new(MoveSet::new(self.members.iter().copied())?);
            let finding = game.period(sequence, effort)?;
            let cycle = finding.periodicity.cycle();
            verdicts.push(Verdict {
                status: finding.periodicity.status(),
                max_value: finding.max_value.unwrap_or(0) as u32,
                preperiod: cycle.map_or(0, |cycle| cycle.preperiod),
                period: cycle.map_or(0, |cycle| cycle.period),
            });
        }
        Ok(())
    }
}
