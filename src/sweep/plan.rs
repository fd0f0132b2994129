//! A sweep that is ready to run: its columns, its parsed conditions, and the share of it to do.

use std::sync::Arc;

use super::block::Block;
use super::ordered::Pace;
use super::share::Share;
use super::source::{Source, quoted};
use super::tally::with_largest;
use super::{Sweep, View};
use crate::base::{Cell, Effort, Error, Result, Sequence, Status};
use crate::notation::{Expr, Span};
use crate::report::{Layout, put_integer};

/// The most sets in a batch: enough to fill the vectors, few enough to stay in the cache.
const BATCH_SETS: u64 = 1 << 14;
/// The most games of other kinds in a unit. One of them can cost a million of its neighbours.
const BATCH_GAMES: u64 = 2;
/// A thread gets at least this many units, so that all end at about the same time.
const UNITS_PER_THREAD: u64 = 64;

/// An expression sees a row as its parameters, then its results, then `proved`, `largest` and `size`.
pub(crate) struct Plan {
    pub(super) source: Arc<Source>,
    pub(super) view: View,
    pub(super) share: Share,
    pub(super) sequence: Sequence,
    pub(super) both: bool,
    /// `Some` for a survey of heaps, which has no periods.
    pub(super) last_heap: Option<u64>,
    pub(super) results: Vec<&'static str>,
    pub(super) columns: Vec<String>,
    /// The filter, if it can say anything before a game is solved, and if it can need the results.
    pub(super) early_filter: Option<Expr>,
    pub(super) late_filter: Option<Expr>,
    pub(super) check: Option<Expr>,
    /// Whether an expression uses a name that is not a column.
    uses_extras: bool,
    /// Every argument on which the result depends, but for the share.
    pub(crate) job: String,
}

impl Plan {
    pub(crate) fn new(sweep: &Sweep, view: &View, effort: &Effort) -> Result<Self> {
        let source = Arc::clone(&sweep.source);
        let (is_survey, own) = source.columns()?;
        refuse_misfits(sweep, view, is_survey)?;
        let mut results = own;
        if is_survey {
            results.push("to");
        } else {
            results.splice(0..0, ["preperiod", "period", "saltus", "max_value"]);
            results.extend(["outcome_preperiod", "outcome_period"].iter().filter(|_| sweep.both));
        }
        let mut names: Vec<&str> = source.parameters.iter().map(String::as_str).collect();
        let words = &["sequence", "status"][usize::from(is_survey)..];
        let columns = [&["game"], &names[..], words, &results].concat();
        let columns = columns.into_iter().map(str::to_owned).collect();

        let parameters = names.len();
        names.extend(&results);
        let shown = names.len();
        names.push("proved");
        let known = [("largest", source.has_largest()), ("size", source.is_sets)];
        let extras = known.iter().filter(|(name, known)| *known && !names.contains(name));
        names.extend(extras.map(|(name, _)| *name).collect::<Vec<_>>());
        let parse = |text: &String| Expr::parse(&Span::new(text), &names);
        let filter = sweep.filter.as_ref().map(parse).transpose()?;
        let check = if let View::Check(text) = view { Some(parse(text)?) } else { None };
        let late_filter = filter.clone().filter(|filter| filter.uses(|name| name >= parameters));
        let uses_extras = filter.iter().chain(&check).any(|expr| expr.uses(|name| name >= shown));
        let early_filter =
            filter.filter(|filter| late_filter.is_none() || filter.uses(|name| name < parameters));

        Ok(Self {
            job: job(sweep, view, effort),
            share: Share::whole(source.count),
            source,
            view: view.clone(),
            sequence: sweep.sequence,
            both: sweep.both,
            last_heap: sweep.last_heap,
            results,
            columns,
            early_filter,
            late_filter,
            check,
            uses_extras,
        })
    }

    /// The plan of share `index`, from 1, of `count`.
    pub(crate) fn shard(self, index: u64, count: u64) -> Result<Self> {
        Ok(Self { share: Share::new(self.source.count, index, count)?, ..self })
    }

    /// The columns of the records.
    pub(crate) fn record_columns(&self) -> Vec<&str> {
        with_largest(&self.columns).0
    }

    pub(super) fn layout(&self) -> Result<Layout> {
        let index = match (&self.view, &self.source.parameters[..]) {
            (View::Records, _) => Some("largest".to_owned()),
            (_, [parameter]) => Some(parameter.clone()),
            _ => None,
        };
        let mut widths = Vec::new();
        if let Some(rank) = self.source.widest().filter(|_| self.view == View::Rows) {
            let (mut block, mut name) = (Block::default(), Vec::new());
            self.source.fill(rank..rank + 1, None, &mut block)?;
            block.name(0, &mut name);
            let mut values = vec![None; self.source.parameters.len()];
            self.source.parameters_of(&block, 0, &mut values);
            widths.push(name.len());
            widths.extend(values.iter().flatten().map(|value| value.to_string().len()));
        }
        Ok(Layout { index, widths })
    }

    pub(super) fn pace(&self, threads: usize, layout: &Layout) -> Pace {
        let batch = if self.source.is_sets { BATCH_SETS } else { BATCH_GAMES };
        let most = batch.min(self.share.len() / (UNITS_PER_THREAD * threads as u64));
        let item_bytes = match self.view {
            View::Rows => layout.widths.first().unwrap_or(&0) + 16 * self.columns.len(),
            View::Records => 16,
            _ => 0,
        };
        Pace { most: most as usize, item_bytes }
    }

    /// Room for what [`values`](Self::values) gives.
    pub(super) fn blank(&self) -> Vec<Option<i64>> {
        vec![None; self.source.parameters.len() + self.results.len() + 3]
    }

    /// Sets `values` to those of a row. What is merely observed is left out unless `observed`.
    #[inline]
    pub(super) fn values(
        &self,
        block: &Block,
        row: usize,
        observed: bool,
        values: &mut [Option<i64>],
    ) {
        let (parameters, rest) = values.split_at_mut(self.source.parameters.len());
        let (results, extras) = rest.split_at_mut(self.results.len());
        self.source.parameters_of(block, row, parameters);
        block.results(row, self, observed, results);
        if self.uses_extras {
            let known = [Some(block.is_proved(row).into()), block.largest(row), block.size(row)];
            extras.copy_from_slice(&known.map(|value| value.map(|value| value as i64)));
        }
    }

    fn status(&self, block: &Block, row: usize) -> &'static str {
        match block.verdicts[row].status {
            _ if block.is_invalid(row) => "invalid",
            Status::Proved if self.last_heap.is_some() => "computed",
            status => status.name(),
        }
    }

    /// The CSV of these rows of a block of sets, several times faster than by way of their cells.
    pub(super) fn csv(&self, block: &Block, rows: &[usize], out: &mut Vec<u8>) {
        let put = |values: &[Option<i64>], out: &mut Vec<u8>| {
            for value in values {
                out.push(b',');
                value.inspect(|&value| put_integer(value, out));
            }
        };
        let (sequence, proved) =
            (format!(",{},", self.sequence), format!(",{},proved", self.sequence));
        let mut values = self.blank();
        for &row in rows {
            let has_comma = block.size(row) > Some(1);
            out.extend(has_comma.then_some(b'"'));
            block.name(row, out);
            out.extend(has_comma.then_some(b'"'));
            self.values(block, row, true, &mut values);
            let (parameters, results) = values.split_at(self.source.parameters.len());
            put(parameters, out);
            if block.verdicts[row].status == Status::Proved {
                out.extend_from_slice(proved.as_bytes());
            } else {
                out.extend(sequence.bytes().chain(self.status(block, row).bytes()));
            }
            put(&results[..self.results.len()], out);
            out.push(b'\n');
        }
    }

    /// Gives `take` the cells of each of these rows.
    pub(super) fn cells(
        &self,
        block: &Block,
        rows: &[usize],
        mut take: impl FnMut(&[Cell<'_>]) -> Result<()>,
    ) -> Result<()> {
        let (mut names, mut ends) = (Vec::new(), vec![0]);
        for &row in rows {
            block.name(row, &mut names);
            ends.push(names.len());
        }
        let names = str::from_utf8(&names).unwrap_or_default();
        let (mut values, mut cells) = (self.blank(), Vec::with_capacity(self.columns.len()));
        for (&row, name) in rows.iter().zip(ends.windows(2).map(|ends| &names[ends[0]..ends[1]])) {
            self.values(block, row, true, &mut values);
            let (parameters, results) = values.split_at(self.source.parameters.len());
            cells.clear();
            cells.push((!name.is_empty()).then_some(name).into());
            cells.extend(parameters.iter().map(|&value| Cell::from(value)));
            if self.last_heap.is_none() {
                cells.push(block.sequence(row, self).name().into());
            }
            cells.push(self.status(block, row).into());
            cells.extend(results[..self.results.len()].iter().map(|&value| Cell::from(value)));
            take(&cells)?;
        }
        Ok(())
    }
}

fn refuse_misfits(sweep: &Sweep, view: &View, is_survey: bool) -> Result<()> {
    let has_options = sweep.both || sweep.sequence != Sequence::Grundy;
    let message = match (is_survey, sweep.last_heap, view) {
        (true, None, _) => "these games are compared heap by heap; add --to with the last heap",
        (false, Some(_), _) => {
            "--to is for self-interest games; bound the search for a period with --limit"
        }
        (true, _, View::Summary | View::Records) => {
            "these games have no periods for --summary or --records; use --where or --check"
        }
        (true, ..) if has_options => {
            "these games have scores and no winner; leave out --outcomes, --misere and --both"
        }
        (_, _, View::Records) if !sweep.source.has_largest() => {
            "--records goes by the largest move, so it needs finite subtraction sets or --codes; use --summary"
        }
        _ if sweep.both && sweep.sequence == Sequence::Outcome => {
            "--both adds the outcomes to the Grundy values; leave out --outcomes"
        }
        _ if sweep.source.is_sets && sweep.sequence == Sequence::Score => {
            "a subtraction game has no scores; ask for its Grundy values or outcomes"
        }
        _ => return Ok(()),
    };
    Err(Error::input(message))
}

fn job(sweep: &Sweep, view: &View, effort: &Effort) -> String {
    let flag = |flag: &str, given: bool| given.then(|| flag.to_owned());
    let words = [
        Some(format!("sweep {}", sweep.source.arguments)),
        flag("--outcomes", sweep.sequence == Sequence::Outcome),
        flag("--misere", sweep.sequence == Sequence::Misere),
        flag("--both", sweep.both),
        sweep.last_heap.map(|last| format!("--to {last}")),
        sweep.filter.as_ref().map(|text| format!("--where {}", quoted(text))),
        flag("--summary", *view == View::Summary),
        flag("--records", *view == View::Records),
        if let View::Check(text) = view { Some(format!("--check {}", quoted(text))) } else { None },
        effort.limit().map(|limit| format!("--limit {limit}")),
    ];
    crate::base::words::joined(words.into_iter().flatten(), " ")
}
