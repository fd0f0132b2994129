//! All that a sweep keeps of the rows that it has seen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::View;
use super::answer::{Answer, COUNTEREXAMPLES, Check, Counts, Summary, json};
use crate::base::{Cell, Result, Sink, Table};

/// Tallies of disjoint sets of rows join in any order to the same tally. Units of work, checkpoints
/// and shards all rest on that.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub counts: Counts,
    pub failures: u64,
    pub preperiod_sum: u128,
    pub period_sum: u128,
    pub longest_preperiod: Option<Kept>,
    pub longest_period: Option<Kept>,
    /// By largest move.
    pub records: BTreeMap<u64, Kept>,
    pub counterexamples: Vec<Kept>,
    /// In a shard, how many rows were written in each round of stripes.
    pub written: BTreeMap<u64, u64>,
}

/// A row that stands out by its `score`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Kept {
    rank: u64,
    score: u64,
    cells: Vec<Value>,
}

impl Kept {
    pub fn new(rank: u64, score: u64, cells: &[Cell<'_>]) -> Self {
        Self { rank, score, cells: cells.iter().map(json).collect() }
    }

    fn beats(&self, other: &Self) -> bool {
        (self.score, other.rank) > (other.score, self.rank)
    }

    fn game(&self) -> Option<String> {
        self.cells.first()?.as_str().map(str::to_owned)
    }

    fn row(&self) -> Vec<Cell<'_>> {
        let cells = self.cells.iter();
        cells.map(|cell| cell.as_str().map_or_else(|| cell.as_i64().into(), Cell::from)).collect()
    }
}

impl Tally {
    pub fn join(&mut self, other: Self) {
        self.counts.games += other.counts.games;
        self.counts.undecided += other.counts.undecided;
        self.counts.invalid += other.counts.invalid;
        self.failures += other.failures;
        self.preperiod_sum += other.preperiod_sum;
        self.period_sum += other.period_sum;
        for (ours, theirs) in [
            (&mut self.longest_preperiod, other.longest_preperiod),
            (&mut self.longest_period, other.longest_period),
        ] {
            if theirs.as_ref().is_some_and(|row| ours.as_ref().is_none_or(|best| row.beats(best))) {
                *ours = theirs;
            }
        }
        for (largest, row) in other.records {
            if self.records.get(&largest).is_none_or(|best| row.beats(best)) {
                self.records.insert(largest, row);
            }
        }
        self.counterexamples.extend(other.counterexamples);
        self.counterexamples.sort_by_key(|row| row.rank);
        self.counterexamples.truncate(COUNTEREXAMPLES);
        for (round, rows) in other.written {
            *self.written.entry(round).or_default() += rows;
        }
    }

    pub fn summary(&self) -> Summary {
        let (preperiod, period) = (self.longest_preperiod.as_ref(), self.longest_period.as_ref());
        Summary {
            games: self.counts.games,
            undecided: self.counts.undecided,
            preperiod_sum: self.preperiod_sum,
            period_sum: self.period_sum,
            max_preperiod: preperiod.map(|row| row.score),
            max_period: period.map(|row| row.score),
            max_preperiod_game: preperiod.and_then(Kept::game),
            max_period_game: period.and_then(Kept::game),
        }
    }

    pub fn check(&self, conjecture: &str, columns: &[String]) -> Check {
        let row = |kept: &Kept| kept.row().iter().map(Cell::to_static).collect();
        let rows = self.counterexamples.iter().map(row).collect();
        let first = Table { columns: columns.to_vec(), rows };
        Check::new(conjecture, self.counts, self.failures, first)
    }

    /// The answer to `view`. Records go to `sink`.
    pub fn answer(&self, view: &View, columns: &[String], sink: &mut dyn Sink) -> Result<Answer> {
        Ok(match view {
            View::Rows => Answer::Rows(self.counts),
            View::Summary => Answer::Summary(self.summary()),
            View::Check(conjecture) => Answer::Check(self.check(conjecture, columns)),
            View::Records => {
                let (names, added) = with_largest(columns);
                sink.columns(&names)?;
                for (&largest, kept) in &self.records {
                    let mut row = kept.row();
                    added.inspect(|&at| row.insert(at, largest.into()));
                    sink.row(&row)?;
                }
                Answer::Rows(self.counts)
            }
        })
    }
}

/// The columns of records, and where `largest` was added if the rows lack it.
pub(super) fn with_largest(columns: &[String]) -> (Vec<&str>, Option<usize>) {
    let mut names: Vec<&str> = columns.iter().map(String::as_str).collect();
    let added = names.iter().position(|&name| name == "sequence");
    let added = added.filter(|_| !names.contains(&"largest"));
    added.inspect(|&at| names.insert(at, "largest"));
    (names, added)
}
