//! OEIS b-files: on each line an index, one space and a value, with consecutive indices.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Encode;
use crate::base::{Cell, Error, Result};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Bfile {
    index: Index,
    /// The column of the values.
    column: usize,
}

#[derive(Clone, Serialize, Deserialize)]
enum Index {
    Column(usize),
    /// The next index of a list.
    Next(i128),
}

pub(super) fn not_a_sequence() -> Error {
    Error::input(
        "a b-file holds one sequence of integers, and this result is not one; use --format csv",
    )
}

impl Bfile {
    /// With an offset the table is a list: of its periods if it has them, or else of its first column.
    /// Without one, periods are indexed by the column `by`, if there is one.
    pub fn new(names: &[&str], offset: Option<i64>, by: Option<&str>) -> Result<Self> {
        let column = |wanted: &str| names.iter().position(|&name| name == wanted);
        let list = Index::Next(offset.map_or(1, i128::from));
        let (index, column) = match (column("period"), names, offset) {
            (Some(period), _, None) => (by.and_then(column).map_or(list, Index::Column), period),
            (Some(period), ..) => (list, period),
            (None, [_], _) | (None, [_, _], Some(_)) => (list, 0),
            (None, ["heap", "score", ..] | [_, _], None) => (Index::Column(0), 1),
            _ => return Err(not_a_sequence()),
        };
        Ok(Self { index, column })
    }
}

impl Encode for Bfile {
    fn row(&mut self, cells: &[Cell<'_>], out: &mut Vec<u8>) -> Result<()> {
        let is_unproved = |cell: &Cell<'_>| matches!(cell, Cell::Text(status) if ["observed", "unknown", "invalid"].contains(&&**status));
        if let Some(status) = cells.iter().find(|cell| is_unproved(cell)) {
            return Err(Error::input(format!(
                "a b-file cannot say that a row is {status}; add --where proved, or use --format csv"
            )));
        }
        let value = match cells.get(self.column) {
            Some(value @ (Cell::Integer(_) | Cell::Big(_))) => value,
            Some(Cell::Text(outcome)) if outcome == "P" => &Cell::Integer(0),
            Some(Cell::Text(outcome)) if outcome == "N" => &Cell::Integer(1),
            _ => return Err(not_a_sequence()),
        };
        match &mut self.index {
            Index::Next(next) => writeln!(out, "{} {value}", std::mem::replace(next, *next + 1))?,
            Index::Column(index) => writeln!(out, "{} {value}", cells[*index])?,
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        matches!(self.index, Index::Column(_))
    }
}
