//! What a verb may ask of any game. By default nothing applies; no verb names a game.

pub(crate) mod entry;
pub(crate) mod heaps;
pub(crate) mod summand;

use std::fmt::Display;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::base::{Effort, Result, Sequence, Sink};
use crate::notation::Span;
use crate::picture::Picture;
use crate::sequence::{Finding, HeapGame};
pub(crate) use entry::{Args, Builder, Entry, Sweeps};
pub(crate) use summand::{Evaluator, Summand, VisitText};

/// Displays as the game's name, in a form that parses back. A [`HeapGame`] is one already.
pub(crate) trait Ruleset: Display + Send + Sync {
    /// Reads what follows `--at`: a position for each component, each in its standard spelling.
    fn positions(&self, text: &Span) -> Result<Vec<String>>;

    /// For `solve` and `play`.
    fn evaluator(&self, _effort: &Effort) -> Option<Evaluator<'_>> {
        None
    }

    /// For `seq`, `period` and all else that takes an impartial game on one heap.
    fn heap_game(&self) -> Option<&dyn HeapGame> {
        None
    }

    /// For `seq` on any other game.
    fn heap_table(&self) -> Option<&dyn HeapTable> {
        None
    }

    /// For `period` on any other game.
    fn periodic(&self) -> Option<&dyn Periodic> {
        None
    }

    /// For `table`.
    fn grid(&self) -> Option<&dyn Grid> {
        None
    }

    /// For a sweep by [`Sweeps::Heaps`]: a value for each of its columns, from heaps up to `last`.
    fn survey(&self, _last: u64, _effort: &Effort) -> Result<Vec<Option<u64>>> {
        Ok(Vec::new())
    }
}

/// A game whose heaps have columns of their own.
pub(crate) trait HeapTable {
    /// Gives the columns, `heap` first, and a row for each heap.
    fn rows(
        &self,
        heaps: &RangeInclusive<BigUint>,
        effort: &Effort,
        sink: &mut dyn Sink,
    ) -> Result<()>;

    fn picture(&self, heaps: &RangeInclusive<BigUint>, effort: &Effort) -> Result<Picture>;
}

/// A game with a period that is not that of an impartial heap game.
pub(crate) trait Periodic {
    /// The sequence to give when `asked` is asked for, or why there is none.
    fn sequence(&self, asked: Sequence) -> Result<Sequence>;

    fn period(&self, sequence: Sequence, effort: &Effort) -> Result<Finding>;

    /// The picture that shows `finding`.
    fn picture(&self, sequence: Sequence, finding: &Finding, effort: &Effort) -> Result<Picture>;
}

/// The corner of a table over two coordinates, each from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub x: u64,
    pub y: u64,
    /// A third coordinate that the table holds fixed.
    pub at: Option<u64>,
    pub sequence: Sequence,
}

/// A game with a table over two coordinates.
pub(crate) trait Grid {
    /// Gives the columns, `x` and `y` first, and a row for each position.
    fn rows(&self, corner: Corner, effort: &Effort, sink: &mut dyn Sink) -> Result<()>;

    fn picture(&self, corner: Corner, effort: &Effort) -> Result<Picture>;
}
