//! The periods of many sets at a call, for sweeps.

use std::convert::identity;
use std::sync::Arc;

use super::closed::ClosedForm;
use super::{DEFAULT_LIMIT, Subtraction, fast};
use crate::base::{Effort, Error, Result, Sequence};
use crate::gpu::Gpu;
use crate::kernel::{self, finite, level};
use crate::notation::MoveSet;
use crate::ruleset::Ruleset;
use crate::ruleset::batch::{BatchRuleset, BatchSolver, GpuSolver, PeriodSummary, Sets};
use crate::sequence::{Cycle, HeapGame};

/// A kernel takes time in proportion to the largest move. Above this one, a closed form is quicker.
const LARGEST_FOR_KERNEL: u32 = 64;

pub(in crate::games) struct SubtractionSets;

impl BatchRuleset for SubtractionSets {
    fn check_sequence(&self, sequence: Sequence) -> Result<()> {
        match sequence {
            Sequence::Score => Err(Error::input(
                "a subtraction game has no scores; ask for its Grundy values or outcomes",
            )),
            _ => Ok(()),
        }
    }

    fn solver(&self) -> Box<dyn BatchSolver> {
        Box::<Batch>::default()
    }

    fn gpu_solver(&self, gpu: Gpu) -> Arc<dyn GpuSolver> {
        #[cfg(feature = "gpu")]
        return Arc::new(super::gpu::Solver::new(gpu));
        #[cfg(not(feature = "gpu"))]
        match gpu {}
    }

    fn game(&self, moves: &[u32]) -> Result<Arc<dyn Ruleset>> {
        Ok(Arc::new(Subtraction::new(MoveSet::new(moves.iter().copied())?)))
    }
}

/// One thread's scratch space.
#[derive(Default)]
pub(super) struct Batch {
    /// Made on first use, since choosing the instructions can fail.
    kernels: Option<finite::Batch>,
}

impl Batch {
    #[cfg(test)]
    pub(super) fn at(level: kernel::Level) -> Self {
        Self { kernels: Some(finite::Batch::new(level)) }
    }

    /// The cycle of each set in normal play. A period of 0 marks a set that must be solved alone.
    fn cycles(
        &mut self,
        sets: Sets<'_>,
        sequence: Sequence,
        effort: &Effort,
    ) -> Result<&[finite::PackedCycle]> {
        let level = level::chosen()?;
        let kernels = self.kernels.get_or_insert_with(|| finite::Batch::new(level));
        kernel::run(effort, |effort| kernels.solve(sets, fast::terms(sequence), effort))
    }

    /// The same for lists of which some may have a closed form.
    fn mixed_cycles(
        &mut self,
        moves: &[u32],
        ends: &[u32],
        sequence: Sequence,
        effort: &Effort,
    ) -> Result<Vec<finite::Cycle>> {
        let mut cycles = Vec::with_capacity(ends.len());
        let (mut start, mut other_moves, mut other_ends) = (0, Vec::new(), Vec::new());
        for &end in ends {
            let set = &moves[start..end as usize];
            start = end as usize;
            let form = ClosedForm::of(set).filter(|_| set[set.len() - 1] > LARGEST_FOR_KERNEL);
            cycles.push(form.map_or_else(Default::default, |form| {
                let Cycle { preperiod, period, .. } = form.cycle();
                finite::Cycle { preperiod, period, largest: form.max_value() as u32 }
            }));
            if form.is_none() {
                other_moves.extend_from_slice(set);
                other_ends.push(other_moves.len() as u32);
            }
        }
        let others = Sets::Lists { moves: &other_moves, ends: &other_ends };
        let slots = cycles.iter_mut().filter(|cycle| cycle.period == 0);
        slots
            .zip(self.cycles(others, sequence, effort)?)
            .for_each(|(slot, cycle)| *slot = cycle.unpack());
        Ok(cycles)
    }
}

/// Whether some list has only one or two moves, and so a closed form.
fn has_short_list(ends: &[u32]) -> bool {
    let first = ends.first().copied().unwrap_or(u32::MAX);
    ends.windows(2).map(|pair| pair[1] - pair[0]).fold(first, u32::min) <= 2
}

impl BatchSolver for Batch {
    fn solve(
        &mut self,
        sets: &Sets<'_>,
        sequence: Sequence,
        effort: &Effort,
        periods: &mut Vec<PeriodSummary>,
    ) -> Result<()> {
        match *sets {
            _ if effort.reference() => summarise(
                &vec![Default::default(); sets.len()],
                identity,
                sets,
                sequence,
                effort,
                periods,
            ),
            Sets::Lists { moves, ends } if has_short_list(ends) => {
                let cycles = self.mixed_cycles(moves, ends, sequence, effort)?;
                summarise(&cycles, identity, sets, sequence, effort, periods)
            }
            _ => {
                let cycles = self.cycles(*sets, sequence, effort)?;
                summarise(cycles, finite::PackedCycle::unpack, sets, sequence, effort, periods)
            }
        }
    }
}

/// Replaces `periods` with the summary of each set, given its cycle in normal play or a period of 0.
fn summarise<C: Copy>(
    cycles: &[C],
    unpack: impl Fn(C) -> finite::Cycle,
    sets: &Sets<'_>,
    sequence: Sequence,
    effort: &Effort,
    periods: &mut Vec<PeriodSummary>,
) -> Result<()> {
    let limit = effort.limit().unwrap_or(DEFAULT_LIMIT);
    let is_outcomes = sequence.is_outcomes();
    let summary = |found: finite::Cycle, cycle: Cycle, window: u32| {
        let max_value = if is_outcomes { 0 } else { found.largest };
        PeriodSummary::from_repeated_window(cycle, window, limit, max_value)
    };
    // Nearly every cycle is within the limit even with the largest move of the whole batch.
    let (window, is_misere) = (sets.largest_move(), sequence == Sequence::Misere);
    let mut others = Vec::new();
    periods.clear();
    periods.extend(cycles.iter().enumerate().map(|(index, &found)| {
        let found = unpack(found);
        let proved = summary(found, Cycle::new(found.preperiod, found.period), window);
        proved.filter(|_| !is_misere).unwrap_or_else(|| {
            others.push(index);
            PeriodSummary::UNKNOWN
        })
    }));
    for index in others {
        let (found, (least, largest)) = (unpack(cycles[index]), sets.extremes(index));
        let mut cycle = Cycle::new(found.preperiod, found.period);
        if is_misere {
            cycle = fast::in_misere_play(cycle, least);
        }
        periods[index] = match summary(found, cycle, largest) {
            Some(proved) => proved,
            None => alone(sets, index, cycle.period > 0, sequence, effort)?,
        };
    }
    Ok(())
}

/// One set by itself. `too_long` means that its cycle is known to pass the limit.
#[cold]
fn alone(
    sets: &Sets<'_>,
    index: usize,
    too_long: bool,
    sequence: Sequence,
    effort: &Effort,
) -> Result<PeriodSummary> {
    let mut moves = Vec::new();
    sets.members(index, &mut moves);
    let game = Subtraction::new(MoveSet::new(moves)?);
    // The default limit holds back neither a closed form nor a certificate.
    let finding =
        if too_long && game.closed_form(sequence, effort).is_none() && game.by_family.is_none() {
            game.unproved(sequence, game.limit(effort), effort)?
        } else {
            game.period(sequence, effort)?
        };
    Ok(PeriodSummary::of(&finding))
}
