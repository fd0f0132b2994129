//! The options of one value, in the order of the rules, from a table or a period without saltus.

use num_bigint::BigUint;

use super::arithmetic::Classes;
use super::moves::Moves;
use super::recurrence;
use crate::base::{Effort, Step, Stop};
use crate::kernel::split::Sums;
use crate::sequence::{Cycle, Lookup, VisitHeaps};

/// Up to this heap the options of a game with a saltus come from a table too.
const TABULATED: u64 = 1000;
/// A heap past this stands in for all larger ones of its residue. Only the last part of an option
/// tells them apart, since no list is long enough for the others to grow so far.
const FAR: u64 = 1 << 60;

pub(super) fn options_worth(
    moves: &Moves,
    heap: &BigUint,
    target: &BigUint,
    values: &mut Lookup<'_>,
    visit: VisitHeaps<'_, BigUint>,
) -> Step {
    values.value(heap)?;
    let effort = values.effort().clone();
    let cycle = values.cycle();
    values.extend(cycle.map_or(0, Cycle::end))?;
    if let Some(cycle) = cycle.filter(|cycle| cycle.saltus > 0 && *heap > TABULATED.into()) {
        // Only CUT has a proved saltus here: it removes nothing, and its period starts at heap 1.
        let period = &values.terms()[1..cycle.end() as usize];
        let classes = Classes::new((1..).zip(period.iter().copied()), cycle.period, cycle.saltus);
        let mut parts = moves.iter().map(|it| it.parts);
        return parts.try_for_each(|parts| classes.splits(heap, parts, target, &effort, visit));
    }
    let Ok(target) = u32::try_from(target) else { return Ok(()) };
    let excess = match cycle {
        Some(cycle) if *heap > FAR.into() => (heap - FAR) / cycle.period * cycle.period,
        _ => BigUint::ZERO,
    };
    let heap: u64 = (heap - &excess).iter_u64_digits().sum();

    let parts = moves.most_parts();
    let table = Table { terms: values.terms(), cycle };
    let mut search = Search { moves, table, sums: None, effort: &effort, chosen: Vec::new() };
    if parts > 3 {
        let end = search.settled(parts).min(heap) + 1;
        let terms: Vec<u32> = (0..end).map(|heap| search.table.value(heap)).collect();
        search.sums = Some(recurrence::sums(&terms, parts, terms.len(), &effort)?);
    }
    let mut visit = |option: &[u64]| {
        let mut option: Vec<BigUint> = option.iter().map(|&part| part.into()).collect();
        option.last_mut().into_iter().for_each(|last| *last += &excess);
        visit(&option)
    };
    moves.iter().take_while(|it| it.removed as u64 <= heap).try_for_each(|it| {
        match (it.parts, heap - it.removed as u64) {
            (0, 0) if target == 0 => visit(&[0]),
            (0, _) | (_, 0) => Ok(()),
            (parts, total) => search.split(total, parts, target, &mut visit).map(drop),
        }
    })
}

struct Table<'a> {
    terms: &'a [u32],
    cycle: Option<Cycle>,
}

impl Table<'_> {
    fn value(&self, heap: u64) -> u32 {
        match self.cycle {
            Some(Cycle { preperiod, period, saltus }) if heap >= self.terms.len() as u64 => {
                let (laps, rest) = ((heap - preperiod) / period, (heap - preperiod) % period);
                self.terms[(preperiod + rest) as usize] + (laps * saltus) as u32
            }
            _ => self.terms[heap as usize],
        }
    }
}

struct Search<'a> {
    moves: &'a Moves,
    table: Table<'a>,
    /// With many parts, this keeps the search out of branches that hold nothing.
    sums: Option<Sums>,
    effort: &'a Effort,
    chosen: Vec<u64>,
}

impl Search<'_> {
    fn plain_cycle(&self) -> Option<Cycle> {
        self.table.cycle.filter(|cycle| cycle.saltus == 0)
    }

    /// From this total on, some part lies past the first period, so a total one period less has
    /// the same values.
    fn settled(&self, parts: usize) -> u64 {
        self.plain_cycle().map_or(u64::MAX, |cycle| parts as u64 * (cycle.end() + 1))
    }

    /// A total no greater than [`settled`](Self::settled) with the same values as `total`.
    fn reduced(&self, total: u64, parts: usize) -> u64 {
        let over = total.saturating_sub(self.settled(parts));
        self.plain_cycle().map_or(total, |cycle| total - over.next_multiple_of(cycle.period))
    }

    /// Visits the ways to complete the option with `parts` heaps, and says whether there was one.
    fn split(
        &mut self,
        total: u64,
        parts: usize,
        target: u32,
        visit: VisitHeaps<'_>,
    ) -> Result<bool, Stop> {
        let least = self.moves.least_after(&self.chosen);
        if parts == 1 {
            let found = total >= least && self.table.value(total) == target;
            if found {
                visit(&[&self.chosen[..], &[total]].concat())?;
            }
            return Ok(found);
        }
        let reduced = self.reduced(total, parts) as usize;
        if self.sums.as_ref().is_some_and(|sums| !sums.contains(parts, reduced, target)) {
            return Ok(false);
        }
        self.effort.check()?;
        // A periodic part can give a period to the last one, so a period without a hit is the end.
        let end_after = |part: u64, cycle: Cycle| part.max(cycle.preperiod) + cycle.period;
        let cycle = self.plain_cycle();
        let (mut found, mut end) = (false, cycle.map_or(u64::MAX, |it| end_after(least, it)));
        for part in least..=total / parts as u64 {
            if part >= end {
                break;
            }
            self.chosen.push(part);
            if self.split(total - part, parts - 1, target ^ self.table.value(part), visit)? {
                (found, end) = (true, cycle.map_or(end, |it| end_after(part + 1, it)));
            }
            self.chosen.pop();
        }
        Ok(found)
    }
}
