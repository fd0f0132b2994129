//! The answer about a sum.

use std::fmt;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::{PartizanSolution, ScoringSolution, SelfInterestSolution};
use crate::base::error::stopped;
use crate::base::{Cell, Error, Outcome, Report, Result, Status, Step, Stop, row, words};
use crate::impartial::Move;
use crate::ruleset::VisitText;

/// What [`solve`](crate::solve) found, by the kind of game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Solution {
    /// Every component is impartial.
    Impartial(ImpartialSolution),
    /// Some component is partizan.
    Partizan(PartizanSolution),
    /// A heap of a zero-sum scoring game.
    Scoring(ScoringSolution),
    /// A heap of a scoring game in which each player counts only their own total.
    SelfInterest(Box<SelfInterestSolution>),
}

/// Who wins a sum of impartial games, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ImpartialSolution {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, if it was asked for and the sum has one.
    #[serde(serialize_with = "decimal")]
    pub grundy: Option<BigUint>,
    /// `Observed` if the answer rests on a formula that has only been tested.
    pub status: Status,
    /// How it was found, in words that may change.
    pub method: String,
    /// Whether the list of winning moves was cut short.
    pub truncated: bool,
    /// Why, if it was the effort that ran out. The outcome and the value hold all the same.
    #[serde(skip)]
    pub unfinished: Option<String>,
    /// The winning moves: by component, then in the order of the rules, smallest amount first.
    pub moves: Vec<Move<String>>,
}

fn decimal<S: Serializer>(value: &Option<BigUint>, to: S) -> std::result::Result<S::Ok, S::Error> {
    value.as_ref().map(BigUint::to_string).serialize(to)
}

/// Collects winning moves until there are too many.
pub(super) struct Moves {
    pub moves: Vec<Move<String>>,
    pub truncated: bool,
    most: usize,
}

impl Moves {
    pub fn new(most: usize) -> Self {
        Self { moves: Vec::new(), truncated: false, most }
    }

    pub fn is_full(&self) -> bool {
        self.moves.len() == self.most
    }

    pub fn push(&mut self, index: usize, from: &str, to: Vec<String>) {
        self.moves.push(Move { component: index + 1, from: from.into(), to });
    }

    /// Adds the options that `search` visits, as moves in the component at `index`.
    pub fn gather(
        &mut self,
        index: usize,
        from: &str,
        search: impl FnOnce(VisitText<'_>) -> Step,
    ) -> Result<()> {
        self.truncated = self.truncated
            || stopped(search(&mut |to| {
                if self.is_full() {
                    return Err(Stop::Enough);
                }
                self.push(index, from, to.to_vec());
                Ok(())
            }))?;
        Ok(())
    }

    pub fn solution(
        self,
        outcome: Outcome,
        grundy: Option<BigUint>,
        status: Status,
        method: String,
    ) -> ImpartialSolution {
        ImpartialSolution {
            outcome,
            grundy,
            status,
            method,
            truncated: self.truncated,
            unfinished: None,
            moves: self.moves,
        }
    }
}

/// `5 -> 3`, with the amount taken where both are heaps.
pub(crate) fn describe(step: &Move<String>) -> String {
    let heap = |text: &String| text.parse::<BigUint>().ok();
    let left: Option<BigUint> = step.to.iter().map(heap).sum();
    let taken = match (heap(&step.from), left) {
        (Some(from), Some(left)) if left < from => format!("take {}: ", from - left),
        _ => String::new(),
    };
    format!("{taken}{} -> {}", step.from, option(step))
}

fn option(step: &Move<String>) -> String {
    if step.to.is_empty() { "nothing".to_owned() } else { step.to.join(" + ") }
}

/// Puts moves into the cell `column` as `1: 5 -> 3; 2: 7 -> 1 + 4`.
pub(crate) fn spell_moves(cells: &mut [(String, Cell<'_>)], column: &str, moves: &[Move<String>]) {
    let spelled =
        |step: &Move<String>| format!("{}: {} -> {}", step.component, step.from, option(step));
    if let Some((_, Cell::Nested { text, .. })) = cells.iter_mut().find(|(name, _)| name == column)
    {
        *text = words::joined(moves.iter().map(spelled), "; ");
    }
}

/// A heading and a line for each move.
pub(crate) fn write_moves(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    moves: &[Move<String>],
    truncated: bool,
) -> fmt::Result {
    if moves.is_empty() {
        let remedy = "are not listed; raise --max-moves";
        return if truncated { writeln!(f, "{heading} {remedy}") } else { Ok(()) };
    }
    writeln!(f, "{heading}")?;
    for step in moves {
        writeln!(f, "  component {}, {}", step.component, describe(step))?;
    }
    if truncated {
        writeln!(f, "  and more; raise --max-moves to list them")?;
    }
    Ok(())
}

impl fmt::Display for ImpartialSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.outcome == Outcome::N { "wins" } else { "loses" };
        writeln!(f, "{}: the player to move {verb}", self.outcome)?;
        let lines = [
            ("Grundy value", self.grundy.as_ref().map(BigUint::to_string)),
            ("status", Some(self.status.to_string())),
            ("method", Some(self.method.clone())),
        ];
        words::labelled(f, &lines)?;
        if self.unfinished.is_some() {
            return write_moves(f, "Winning moves found so far", &self.moves, false);
        }
        write_moves(f, "Winning moves", &self.moves, self.truncated)
    }
}

impl Solution {
    /// Fails as undecided if the effort ran out while the moves were being listed.
    pub(crate) fn finished(self) -> Result<Self> {
        match &self {
            Self::Impartial(ImpartialSolution { outcome, unfinished: Some(why), .. }) => {
                let known =
                    format!("the outcome is {outcome}, but not all winning moves are known");
                Err(Error::undecided(format!("{known}: {why}")))
            }
            _ => Ok(self),
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impartial(solution) => solution.fmt(f),
            Self::Partizan(solution) => solution.fmt(f),
            Self::Scoring(solution) => solution.fmt(f),
            Self::SelfInterest(solution) => solution.fmt(f),
        }
    }
}

impl Report for Solution {
    fn cells(&self) -> Vec<(String, Cell<'static>)> {
        let mut cells = row::fields(self);
        match self {
            Self::Impartial(solution) => spell_moves(&mut cells, "moves", &solution.moves),
            Self::Partizan(solution) => {
                spell_moves(&mut cells, "left_moves", &solution.left_moves);
                spell_moves(&mut cells, "right_moves", &solution.right_moves);
            }
            Self::Scoring(solution) => spell_moves(&mut cells, "moves", &solution.moves),
            Self::SelfInterest(_) => {}
        }
        cells
    }
}
