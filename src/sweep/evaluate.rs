//! What the filter and the view make of a solved block.

use std::collections::BTreeMap;

use super::block::Block;
use super::prepared::PreparedSweep;
use super::tally::{NotableRow, StoredRow, Tally};
use super::view::View;
use crate::base::{Result, Status};
use crate::notation::Expr;
use crate::report::check::COUNTEREXAMPLES;
use crate::ruleset::batch::PeriodSummary;

impl PreparedSweep {
    /// The tally of `block`. In a table of rows, `shown` becomes those to write, and in a check those
    /// that fail it.
    pub fn evaluate_rows(&self, block: &Block, shown: &mut Vec<usize>) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut values = self.empty_values();
        let mut holds = |condition: &Expr, row: usize, observed: bool| {
            self.values(block, row, observed, &mut values);
            condition.holds(&values).map_err(|error| {
                let mut name = b"at ".to_vec();
                block.name(row, &mut name);
                error.within(String::from_utf8_lossy(&name))
            })
        };
        let is_table = self.view == View::Rows;
        shown.clear();
        match &self.late_filter {
            // The commonest sweep needs no list of its rows.
            None if self.view == View::Summary && block.invalid.is_empty() => {
                tally.counts.games = block.ranks.len() as u64;
                self.summarise(block, block.periods.iter().enumerate(), &mut tally)?;
                return Ok(tally);
            }
            None => shown.extend(0..block.ranks.len()),
            Some(filter) => {
                for row in 0..block.ranks.len() {
                    match holds(filter, row, false)? {
                        Some(true) => shown.push(row),
                        Some(false) => {}
                        None if is_table && block.is_invalid(row) => {}
                        // A table can show an observed row, since its status says what it is.
                        None if is_table && holds(filter, row, true)? == Some(true) => {
                            shown.push(row)
                        }
                        None => {
                            tally.counts.games += 1;
                            tally.counts.undecided += 1;
                        }
                    }
                }
            }
        }
        tally.counts.games += shown.len() as u64;
        if !block.invalid.is_empty() {
            tally.counts.invalid = shown.iter().filter(|&&row| block.invalid[row]).count() as u64;
        }
        match (&self.view, &self.check) {
            (View::Summary, _) => self.summarise(
                block,
                shown.iter().map(|&row| (row, &block.periods[row])),
                &mut tally,
            )?,
            (View::Records, _) => self.find_records(block, shown, &mut tally)?,
            (_, Some(check)) => {
                for row in std::mem::take(shown) {
                    match holds(check, row, false)? {
                        Some(true) => {}
                        None => tally.counts.undecided += 1,
                        Some(false) => {
                            tally.failures += 1;
                            shown.push(row);
                            if tally.counterexamples.len() < COUNTEREXAMPLES {
                                tally.counterexamples.push(self.notable(block, row, 0)?);
                            }
                        }
                    }
                }
            }
            _ => {
                let unproved = shown.iter().filter(|&&row| !block.is_proved(row)).count() as u64;
                tally.counts.undecided += unproved - tally.counts.invalid;
                // A merge needs to know how many rows a shard wrote in each round.
                let mut rest = &shown[..];
                while let Some(&first) = rest.first() {
                    let round = |row: usize| self.range.round(block.ranks[row]);
                    let count = rest.partition_point(|&row| round(row) == round(first));
                    tally.written.insert(round(first), count as u64);
                    rest = &rest[count..];
                }
            }
        }
        Ok(tally)
    }

    fn summarise<'a>(
        &self,
        block: &Block,
        rows: impl Iterator<Item = (usize, &'a PeriodSummary)>,
        tally: &mut Tally,
    ) -> Result<()> {
        let (mut preperiods, mut periods, mut undecided) = (0u128, 0u128, 0);
        // Each holds the greatest length so far plus one, or 0 before the first, and the row that has it.
        let (mut preperiod, mut period) = ((0, 0), (0, 0));
        for (row, found) in rows {
            if found.status() != Status::Proved {
                undecided += 1;
                continue;
            }
            preperiods += u128::from(found.preperiod);
            periods += u128::from(found.period);
            if found.preperiod >= preperiod.0 || found.period >= period.0 {
                note_longer(&mut preperiod, found.preperiod, row);
                note_longer(&mut period, found.period, row);
            }
        }
        let keep = |(above, row): (u64, usize)| {
            above.checked_sub(1).map(|length| self.notable(block, row, length)).transpose()
        };
        tally.counts.undecided += undecided;
        (tally.preperiod_sum, tally.period_sum) = (preperiods, periods);
        (tally.longest_preperiod, tally.longest_period) = (keep(preperiod)?, keep(period)?);
        Ok(())
    }

    fn find_records(&self, block: &Block, rows: &[usize], tally: &mut Tally) -> Result<()> {
        let mut best = BTreeMap::new();
        // The largest move of the row before, and its record. Neighbours mostly have the same largest
        // move, so few rows need a look in the map.
        let mut last = (0, 0);
        for &row in rows {
            let found = &block.periods[row];
            let Some(largest) = block.largest(row).filter(|_| found.status() == Status::Proved)
            else {
                tally.counts.undecided += 1;
                continue;
            };
            if largest != last.0 || found.period > last.1 {
                let record = best.entry(largest).or_insert((0, row));
                if found.period > record.0 {
                    *record = (found.period, row);
                }
                last = (largest, record.0);
            }
        }
        for (largest, (period, row)) in best {
            tally.records.insert(largest, self.notable(block, row, period)?);
        }
        Ok(())
    }

    fn notable(&self, block: &Block, row: usize, score: u64) -> Result<NotableRow> {
        let mut notable = NotableRow { rank: block.ranks[row], score, cells: StoredRow::default() };
        self.cells(block, &[row], &mut |cells| {
            notable.cells = StoredRow::new(cells);
            Ok(())
        })?;
        Ok(notable)
    }
}

#[cold]
fn note_longer(longest: &mut (u64, usize), length: u64, row: usize) {
    if length >= longest.0 {
        *longest = (length + 1, row);
    }
}
