//! Combinatorial game theory.
#![allow(dead_code)]

mod base;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod draw;
mod games;
mod impartial;
mod kernel;
mod notation;
pub mod partizan;
mod picture;
pub mod related;
mod report;
mod ruleset;
mod sequence;
pub mod sweep;
mod verbs;

pub use base::{
    Cell, Effort, Error, ErrorKind, Nimber, Outcome, Progress, Report, Result, Sequence, Sink,
    Status, Step, Stop, Table,
};
pub use games::game::{Game, Listing};
pub use impartial::{ImpartialGame, Move, Solver};
pub use num_bigint::{self, BigUint};
pub use picture::Picture;
pub use report::{Format, Writer};
pub use sequence::{Cycle, Periodicity, Proof};
pub use verbs::compare::{Comparison, Other, compare};
pub use verbs::expand::{Expansion, expand};
pub use verbs::period::{Period, period};
pub use verbs::play::{Match, play};
pub use verbs::reactive::{ReactiveGame, reactive};
pub use verbs::seq::{Histogram, Keep, Summary, Terms, sequence};
pub use verbs::solve::{
    ImpartialSolution, PartizanSolution, ScoringSolution, SelfInterestSolution, Solution, Sum,
    Totals, solve,
};
pub use verbs::value::{Evaluation, value};
pub use verbs::table::{Plane, table};
