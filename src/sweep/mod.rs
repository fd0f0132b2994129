//! Many games at once: tables of periods, their summaries and records, and tests of conjectures.
//!
//! The games are solved on every thread, and the result does not depend on how many there are.
//!
//! ```
//! use grundy::sweep::Sweep;
//! use grundy::{Effort, Table};
//!
//! let effort = Effort::new();
//! assert_eq!(Sweep::sets(3, 10)?.summary(&effort)?.games, 120);
//!
//! let pairs = Sweep::family("a,b", ["a=1..10", "b=a+1..20"])?.with_filter("gcd(a,b) = 1");
//! assert_eq!(pairs.check("period = a+b or period = 2a", &effort)?.failures, 0);
//!
//! let mut table = Table::default();
//! pairs.rows(&mut table, &effort)?;
//! assert_eq!(table.rows[0][0].to_string(), "{1,2}");
//! # Ok::<(), grundy::Error>(())
//! ```

mod answer;
mod block;
mod fit;
mod judge;
mod merge;
pub(crate) mod ordered;
mod plan;
mod run;
mod shard;
mod share;
mod source;
pub(crate) mod stream;
mod tally;
#[cfg(test)]
mod tests;
mod verify;

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Effort, Result, Sequence, Sink, Table};
use crate::report::{Format, Writer};
pub use answer::{Answer, Check, Counts, Summary};
pub use fit::{Class, Fit, Formula};
#[cfg(feature = "cli")]
pub(crate) use merge::Merge;
pub use merge::merge;
pub(crate) use plan::Plan;
pub(crate) use run::{Outlet, State};
pub use shard::Shard;
pub(crate) use shard::Wish;
use source::{List, Source};
use tally::Tally;
pub use verify::{Mistake, Verification, verify};

/// Some games in a fixed order, and what to find out about each. Cloning is cheap.
///
/// A row holds `game`, the parameters, `sequence`, `status`, `preperiod`, `period`, `saltus` and
/// `max_value`. Filters and conjectures are expressions over the parameters and the numeric columns.
/// A sweep has at most 500 billion games.
#[derive(Clone)]
pub struct Sweep {
    source: Arc<Source>,
    sequence: Sequence,
    both: bool,
    last_heap: Option<u64>,
    filter: Option<String>,
}

/// What to make of the rows of a sweep.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// As [`Sweep::rows`].
    #[default]
    Rows,
    /// As [`Sweep::summary`].
    Summary,
    /// As [`Sweep::records`].
    Records,
    /// As [`Sweep::check`], of this conjecture.
    Check(String),
}

impl Sweep {
    fn new(source: Source) -> Self {
        let source = Arc::new(source);
        Self { source, sequence: Sequence::Grundy, both: false, last_heap: None, filter: None }
    }

    /// Every subtraction set of `size` moves up to `max`, by largest move and then lexicographically.
    /// The parameters are the moves, `a < b < c` and so on; past 26 moves, `size` and `largest`.
    pub fn sets(size: u64, max: u64) -> Result<Self> {
        Source::sets(Some(size), max).map(Self::new)
    }

    /// Every subtraction set with moves up to `max`, in the same order. The parameters are `size` and
    /// `largest`.
    pub fn subsets(max: u64) -> Result<Self> {
        Source::sets(None, max).map(Self::new)
    }

    /// A game with parameters, such as `a,b,a+b` or `cut:1,2c`, under nested loops such as `a=1..20`
    /// and `b=a+1..40`. A row whose parameters give no legal game has the status `invalid`.
    pub fn family(game: &str, loops: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let loops: Vec<_> = loops.into_iter().collect();
        Source::family(game, &loops.iter().map(AsRef::as_ref).collect::<Vec<_>>()).map(Self::new)
    }

    /// The games with these names, at most ten million.
    pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut list = List::default();
        names.into_iter().try_for_each(|name| list.push(name.as_ref()))?;
        Ok(Self::new(Source::list(list)))
    }

    /// The games in a file: one on each line, or a column named `game`.
    pub fn read_list(path: impl AsRef<Path>) -> Result<Self> {
        List::read(path.as_ref()).map(Source::list).map(Self::new)
    }

    /// Every octal code `0.d...` of up to `places` places whose last digit is not 0, shortest first.
    pub fn codes(places: u64) -> Result<Self> {
        Source::codes(places).map(Self::new)
    }

    /// Finds the periods of this sequence, and not of the Grundy values.
    #[must_use]
    pub fn with_sequence(self, sequence: Sequence) -> Self {
        Self { sequence, ..self }
    }

    /// If `true`, adds the columns `outcome_preperiod` and `outcome_period`.
    #[must_use]
    pub fn with_both(self, both: bool) -> Self {
        Self { both, ..self }
    }

    /// Looks at the heaps up to this one, in games that are compared heap by heap (`self-interest:`).
    #[must_use]
    pub fn with_last_heap(self, heap: u64) -> Self {
        Self { last_heap: Some(heap), ..self }
    }

    /// Keeps only the rows where `condition` holds, in place of any earlier filter. A game that its
    /// parameters rule out is not solved.
    #[must_use]
    pub fn with_filter(self, condition: impl Into<String>) -> Self {
        Self { filter: Some(condition.into()), ..self }
    }

    /// How many games there are before the filter.
    pub fn count(&self) -> u64 {
        self.source.count
    }

    /// Gives `sink` a row for each game, in order.
    pub fn rows(&self, sink: &mut dyn Sink, effort: &Effort) -> Result<Counts> {
        Ok(self.tally(&View::Rows, sink, effort)?.0.counts)
    }

    /// Sums and maxima of the proved preperiods and periods.
    pub fn summary(&self, effort: &Effort) -> Result<Summary> {
        Ok(self.tally(&View::Summary, &mut Table::default(), effort)?.0.summary())
    }

    /// Gives `sink`, for each largest move, the first row with the longest proved period. The rows
    /// have a column `largest`.
    pub fn records(&self, sink: &mut dyn Sink, effort: &Effort) -> Result<Counts> {
        let (tally, columns) = self.tally(&View::Records, sink, effort)?;
        tally.answer(&View::Records, &columns, sink).map(|_| tally.counts)
    }

    /// Tests a conjecture, such as `period <= 2c`, on proved values only.
    pub fn check(&self, conjecture: &str, effort: &Effort) -> Result<Check> {
        let view = View::Check(conjecture.to_owned());
        let (tally, columns) = self.tally(&view, &mut Table::default(), effort)?;
        Ok(tally.check(conjecture, &columns))
    }

    /// Does whichever of the four `view` names. Rows and records go to `sink`.
    pub fn run(&self, view: &View, sink: &mut dyn Sink, effort: &Effort) -> Result<Answer> {
        Plan::new(self, view, effort)?.answer(State::default(), &mut Outlet::sink(sink), effort)
    }

    /// Does share `index`, from 1, of `count` shares with about equal work, and writes it to `out` as a
    /// [`Shard`] for [`merge`]. The answer is that of this share alone.
    pub fn shard(
        &self,
        view: &View,
        index: u64,
        count: u64,
        out: impl Write,
        effort: &Effort,
    ) -> Result<Answer> {
        let plan = Plan::new(self, view, effort)?.shard(index, count)?;
        let mut writer = Writer::new(Format::Csv, out);
        let wish = Wish::new(Format::Csv, None);
        let answer = plan.write_shard(State::default(), wish, &mut writer, effort)?;
        writer.finish().map(|_| answer)
    }

    fn tally(
        &self,
        view: &View,
        sink: &mut dyn Sink,
        effort: &Effort,
    ) -> Result<(Tally, Vec<String>)> {
        let plan = Plan::new(self, view, effort)?;
        Ok((plan.run(State::default(), &mut Outlet::sink(sink), effort)?, plan.columns))
    }
}

impl fmt::Debug for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sweep")
            .field("games", &self.source.arguments)
            .field("sequence", &self.sequence)
            .field("filter", &self.filter)
            .finish_non_exhaustive()
    }
}
