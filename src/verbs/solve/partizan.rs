//! Sums with a partizan component. An impartial component of Grundy value n is the form *n.

use std::fmt;

use serde::Serialize;

use super::solution::write_moves;
use crate::base::{Status, words};
use crate::impartial::Move;
use crate::partizan::Outcome;

/// Who wins a sum with a partizan component, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartizanSolution {
    /// Who wins.
    pub outcome: Outcome,
    /// The canonical form, abbreviated with `...` if its text is enormous. `None` if only the
    /// outcome was asked for, or if a closed form gives only the reduced form.
    pub value: Option<String>,
    /// The reduced canonical form, unless only the outcome was asked for.
    pub reduced: Option<String>,
    /// `Observed` if the answer rests on a formula that has only been tested.
    pub status: Status,
    /// How it was found, in words that may change.
    pub method: String,
    /// Whether a player may have more winning moves than are listed.
    pub truncated: bool,
    /// The moves by which Left wins when Left starts: by component, then smallest amount first.
    pub left_moves: Vec<Move<String>>,
    /// The same for Right.
    pub right_moves: Vec<Move<String>>,
}

impl fmt::Display for PartizanSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.outcome, self.outcome.meaning())?;
        let lines = [
            ("value", self.value.clone()),
            ("reduced form", self.reduced.clone()),
            ("status", Some(self.status.to_string())),
            ("method", Some(self.method.clone())),
        ];
        words::labelled(f, &lines)?;
        write_moves(f, "Left's winning moves", &self.left_moves, false)?;
        write_moves(f, "Right's winning moves", &self.right_moves, false)?;
        if self.truncated {
            writeln!(f, "There may be more winning moves; raise --max-moves to look further")?;
        }
        Ok(())
    }
}
