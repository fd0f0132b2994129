//! What the filter and the view make of a solved block.

use std::collections::BTreeMap;

use super::View;
use super::answer::COUNTEREXAMPLES;
use super::block::Block;
use super::plan::Plan;
use super::tally::{Kept, Tally};
use crate::base::{Result, Status};
use crate::notation::Expr;

impl Plan {
    /// The tally of `block`. In a table of rows, `shown` becomes those to write.
    pub(super) fn judge(&self, block: &Block, shown: &mut Vec<usize>) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut values = self.blank();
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
            (View::Summary, _) => self.summarise(block, shown, &mut tally)?,
            (View::Records, _) => self.find_records(block, shown, &mut tally)?,
            (_, Some(check)) => {
                for &row in &*shown {
                    match holds(check, row, false)? {
                        Some(true) => {}
                        None => tally.counts.undecided += 1,
                        Some(false) => {
                            tally.failures += 1;
                            if tally.counterexamples.len() < COUNTEREXAMPLES {
                                tally.counterexamples.push(self.keep(block, row, 0)?);
                            }
                        }
                    }
                }
            }
            _ => {
                let unproved = shown.iter().filter(|&&row| !block.is_proved(row)).count() as u64;
                tally.counts.undecided += unproved - tally.counts.invalid;
                let mut rest = &shown[..];
                while let Some(&first) = rest.first() {
                    let round = |row: usize| self.share.round(block.ranks[row]);
                    let count = rest.partition_point(|&row| round(row) == round(first));
                    tally.written.insert(round(first), count as u64);
                    rest = &rest[count..];
                }
            }
        }
        Ok(tally)
    }

    fn summarise(&self, block: &Block, rows: &[usize], tally: &mut Tally) -> Result<()> {
        let (mut preperiods, mut periods, mut undecided) = (0u128, 0u128, 0);
        // One more than the longest so far, and its row.
        let (mut preperiod, mut period) = ((0, 0), (0, 0));
        for &row in rows {
            let verdict = &block.verdicts[row];
            if verdict.status != Status::Proved {
                undecided += 1;
                continue;
            }
            preperiods += u128::from(verdict.preperiod);
            periods += u128::from(verdict.period);
            if verdict.preperiod >= preperiod.0 {
                preperiod = (verdict.preperiod + 1, row);
            }
            if verdict.period >= period.0 {
                period = (verdict.period + 1, row);
            }
        }
        let keep = |(above, row): (u64, usize)| {
            above.checked_sub(1).map(|length| self.keep(block, row, length)).transpose()
        };
        tally.counts.undecided += undecided;
        (tally.preperiod_sum, tally.period_sum) = (preperiods, periods);
        (tally.longest_preperiod, tally.longest_period) = (keep(preperiod)?, keep(period)?);
        Ok(())
    }

    fn find_records(&self, block: &Block, rows: &[usize], tally: &mut Tally) -> Result<()> {
        let mut best = BTreeMap::new();
        // Neighbours mostly share their largest move, so the last record spares a look in the map.
        let mut last = (0, 0);
        for &row in rows {
            let verdict = &block.verdicts[row];
            let Some(largest) = block.largest(row).filter(|_| verdict.status == Status::Proved)
            else {
                tally.counts.undecided += 1;
                continue;
            };
            if largest != last.0 || verdict.period > last.1 {
                let record = best.entry(largest).or_insert((0, row));
                if verdict.period > record.0 {
                    *record = (verdict.period, row);
                }
                last = (largest, record.0);
            }
        }
        for (largest, (period, row)) in best {
            tally.records.insert(largest, self.keep(block, row, period)?);
        }
        Ok(())
    }

    fn keep(&self, block: &Block, row: usize, score: u64) -> Result<Kept> {
        let mut kept = Kept::new(block.ranks[row], score, &[]);
        self.cells(block, &[row], |cells| {
            kept = Kept::new(block.ranks[row], score, cells);
            Ok(())
        })?;
        Ok(kept)
    }
}
