//! A run of games with their results, stored by columns so that a row costs no allocation.

use std::ops::Range;

use super::ordered::Worker;
use super::plan::Plan;
use crate::base::{Effort, Result, Sequence, Status};
use crate::games::Game;
use crate::games::subtraction::batch::{Batch, Sets, Verdict};
use crate::report::put_integer;
use crate::sequence::Finding;
use crate::verbs::period::{find, resolve};

/// A block is full once its sets have this many moves in all.
const MOST_MOVES: usize = 1 << 20;
const UNKNOWN: Verdict = Verdict { status: Status::Unknown, max_value: 0, preperiod: 0, period: 0 };

/// The games are in `masks`, in `moves` and `ends`, or in `others`.
#[derive(Default)]
pub(super) struct Block {
    pub ranks: Vec<u64>,
    pub masks: Vec<u64>,
    moves: Vec<u32>,
    ends: Vec<u32>,
    others: Vec<Other>,
    /// In a family, the parameters of each row in turn.
    pub parameters: Vec<Option<i64>>,
    /// Empty if every row is legal.
    pub invalid: Vec<bool>,
    pub verdicts: Vec<Verdict>,
    /// With `--both`, the verdicts on the outcomes.
    outcomes: Vec<Verdict>,
}

/// A game that is not solved in a batch.
struct Other {
    game: Option<Game>,
    largest: Option<u64>,
    sequence: Option<Sequence>,
    /// A value for each of the plan's results; none if it was undecided.
    results: Vec<Option<i64>>,
}

impl Block {
    pub fn clear(&mut self) {
        self.ranks.clear();
        self.masks.clear();
        self.moves.clear();
        self.ends.clear();
        self.others.clear();
        self.parameters.clear();
        self.invalid.clear();
        self.verdicts.clear();
        self.outcomes.clear();
    }

    /// Returns whether the block is now full.
    #[inline]
    pub fn push_set(&mut self, rank: u64, set: &[u32]) -> bool {
        self.ranks.push(rank);
        // A loop, since a call of `memcpy` costs more than a few moves do.
        set.iter().for_each(|&member| self.moves.push(member));
        self.ends.push(self.moves.len() as u32);
        self.is_full()
    }

    /// Makes room for sets of `size` moves with as many of these ranks as fit, and gives their end.
    pub fn push_room(&mut self, ranks: Range<u64>, size: usize) -> (u64, &mut [u32]) {
        let start = self.moves.len();
        let end = ranks.end.min(ranks.start + (MOST_MOVES - start).div_ceil(size) as u64);
        let count = (end - ranks.start) as usize;
        self.ranks.extend(ranks.start..end);
        self.ends.extend((0..count as u32).map(|set| start as u32 + (set + 1) * size as u32));
        self.moves.resize(start + count * size, 0);
        (end, &mut self.moves[start..])
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.moves.len() >= MOST_MOVES
    }

    pub fn push_game(&mut self, rank: u64, game: Option<Game>, largest: Option<u64>) {
        self.ranks.push(rank);
        self.invalid.push(game.is_none());
        self.others.push(Other { game, largest, sequence: None, results: Vec::new() });
    }

    pub fn solve(&mut self, plan: &Plan, batch: &mut Batch, worker: &Worker<'_>) -> Result<()> {
        for other in &mut self.others {
            let (verdict, outcome) =
                other.solve(plan, worker).map_err(|error| match &other.game {
                    Some(game) => error.within(format_args!("{game:.60}")),
                    None => error,
                })?;
            self.verdicts.push(verdict);
            self.outcomes.extend(plan.both.then_some(outcome));
        }
        if self.ranks.len() == self.others.len() {
            return Ok(());
        }
        let sets = match self.masks[..] {
            [] => Sets::Lists { moves: &self.moves, ends: &self.ends },
            _ => Sets::Masks(&self.masks),
        };
        solve_sets(batch, sets, plan.sequence, worker, &mut self.verdicts)?;
        if plan.both {
            solve_sets(batch, sets, Sequence::Outcome, worker, &mut self.outcomes)?;
        }
        for (row, _) in self.invalid.iter().enumerate().filter(|(_, invalid)| **invalid) {
            self.verdicts[row] = UNKNOWN;
            self.outcomes.get_mut(row).into_iter().for_each(|outcome| *outcome = UNKNOWN);
        }
        Ok(())
    }

    #[inline]
    pub fn list(&self, row: usize) -> &[u32] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.moves[start as usize..self.ends[row] as usize]
    }

    #[inline]
    pub fn is_invalid(&self, row: usize) -> bool {
        self.invalid.get(row) == Some(&true)
    }

    /// Whether all that was asked about the game is proved.
    #[inline]
    pub fn is_proved(&self, row: usize) -> bool {
        let proved = |verdict: &Verdict| verdict.status == Status::Proved;
        proved(&self.verdicts[row]) && self.outcomes.get(row).is_none_or(proved)
    }

    #[inline]
    pub fn largest(&self, row: usize) -> Option<u64> {
        match (self.masks.get(row), self.ends.get(row)) {
            (Some(mask), _) => Some((mask.ilog2() + 1).into()),
            _ if self.is_invalid(row) => None,
            (_, Some(&end)) => Some(self.moves[end as usize - 1].into()),
            _ => self.others[row].largest,
        }
    }

    #[inline]
    pub fn size(&self, row: usize) -> Option<u64> {
        match self.masks.get(row) {
            Some(mask) => Some(mask.count_ones().into()),
            None => (self.others.is_empty() && !self.is_invalid(row))
                .then(|| self.list(row).len() as u64),
        }
    }

    #[inline]
    pub fn sequence(&self, row: usize, plan: &Plan) -> Sequence {
        self.others.get(row).and_then(|other| other.sequence).unwrap_or(plan.sequence)
    }

    /// Sets `values` to the results of a row. What is merely observed is left out unless `observed`.
    #[inline]
    pub fn results(&self, row: usize, plan: &Plan, observed: bool, values: &mut [Option<i64>]) {
        let verdict = &self.verdicts[row];
        let shown = |verdict: &Verdict, observed: bool| {
            verdict.status == Status::Proved || (observed && verdict.status == Status::Observed)
        };
        let is_shown = shown(verdict, observed);
        if let Some(other) = self.others.get(row) {
            values.fill(None);
            if is_shown || observed {
                values[..other.results.len()].copy_from_slice(&other.results);
            }
        } else {
            let has_values = !plan.sequence.is_outcomes();
            values[0] = is_shown.then_some(verdict.preperiod as i64);
            values[1] = is_shown.then_some(verdict.period as i64);
            values[2] = is_shown.then_some(0);
            values[3] = (is_shown && has_values).then_some(verdict.max_value.into());
        }
        if let (Some(outcome), [.., preperiod, period]) = (self.outcomes.get(row), values) {
            // A row that says `proved` holds nothing that is not.
            let is_shown = shown(outcome, observed && verdict.status != Status::Proved);
            *preperiod = is_shown.then_some(outcome.preperiod as i64);
            *period = is_shown.then_some(outcome.period as i64);
        }
    }

    /// Appends the name of the game; nothing if the row is invalid.
    #[inline]
    pub fn name(&self, row: usize, out: &mut Vec<u8>) {
        if let Some(other) = self.others.get(row) {
            out.extend(other.game.iter().flat_map(|game| game.to_string().into_bytes()));
        } else if !self.is_invalid(row) {
            let mut before = b'{';
            let mut put = |member: u32| {
                out.push(std::mem::replace(&mut before, b','));
                put_integer(member.into(), out);
            };
            match self.masks.get(row).copied() {
                Some(mut rest) => {
                    while rest != 0 {
                        put(rest.trailing_zeros() + 1);
                        rest &= rest - 1;
                    }
                }
                None => self.list(row).iter().copied().for_each(put),
            }
            out.push(b'}');
        }
    }
}

fn solve_sets(
    batch: &mut Batch,
    sets: Sets<'_>,
    sequence: Sequence,
    worker: &Worker<'_>,
    verdicts: &mut Vec<Verdict>,
) -> Result<()> {
    if worker.attempt(|effort| batch.solve(&sets, sequence, effort, verdicts))?.is_some() {
        return Ok(());
    }
    // Some set outgrew the memory. Only such sets are unknown.
    verdicts.clear();
    let (mut moves, mut one) = (Vec::new(), Vec::new());
    for index in 0..sets.len() {
        sets.members(index, &mut moves);
        let set = Sets::Lists { moves: &moves, ends: &[moves.len() as u32] };
        let solved = worker.attempt(|effort| batch.solve(&set, sequence, effort, &mut one))?;
        verdicts.push(solved.map_or(UNKNOWN, |()| one[0]));
    }
    Ok(())
}

impl Other {
    /// The verdicts on the sequence and on the outcomes.
    fn solve(&mut self, plan: &Plan, worker: &Worker<'_>) -> Result<(Verdict, Verdict)> {
        let Some(game) = &self.game else { return Ok((UNKNOWN, UNKNOWN)) };
        let small = |value: Option<u64>| value.and_then(|value| i64::try_from(value).ok());
        if let Some(last) = plan.last_heap {
            let survey = worker.attempt(|effort| game.rules().survey(last, effort))?;
            let Some(values) = survey else { return Ok((UNKNOWN, UNKNOWN)) };
            self.results = values.into_iter().chain([Some(last)]).map(small).collect();
            return Ok((Verdict { status: Status::Proved, ..UNKNOWN }, UNKNOWN));
        }
        let search = |sequence| worker.attempt(|effort: &Effort| find(game, sequence, effort));
        let sequence = resolve(game, plan.sequence, "sweep")?;
        let finding = search(sequence)?;
        let outcome =
            if plan.both { search(resolve(game, Sequence::Outcome, "sweep")?)? } else { None };
        self.sequence = Some(sequence);
        if let Some(finding) = &finding {
            self.results = plan.results.iter().map(|name| small(field(finding, name))).collect();
        }
        Ok((verdict(finding.as_ref()), verdict(outcome.as_ref())))
    }
}

/// The value that a finding gives to a column.
pub(super) fn field(finding: &Finding, column: &str) -> Option<u64> {
    let cycle = finding.periodicity.cycle();
    match column {
        "preperiod" => cycle.map(|cycle| cycle.preperiod),
        "period" => cycle.map(|cycle| cycle.period),
        "saltus" => cycle.map(|cycle| cycle.saltus),
        "max_value" => finding.max_value,
        "convergence" => finding.convergence,
        "vertical_period" => finding.vertical_period,
        _ => None,
    }
}

fn verdict(finding: Option<&Finding>) -> Verdict {
    let periodicity = finding.map(|finding| &finding.periodicity);
    match periodicity.and_then(|found| Some((found.status(), found.cycle()?))) {
        Some((status, cycle)) => {
            Verdict { status, preperiod: cycle.preperiod, period: cycle.period, ..UNKNOWN }
        }
        None => UNKNOWN,
    }
}
