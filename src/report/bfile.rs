//! OEIS b-files: on each line an index, one space and a value, with consecutive indices.

use std::io::Write;

use super::Encoder;
use crate::base::{Cell, Error, Result};

pub(super) struct Bfile {
    /// The next index of a list; `None` where the first column is the index.
    next: Option<i128>,
    /// The column of the values.
    column: usize,
}

pub(super) fn not_a_sequence() -> Error {
    Error::input(
        "a b-file holds one sequence of integers, and this result is not one; use --format csv",
    )
}

impl Bfile {
    /// With an offset the table is a list: of its periods if it has them, or else of its first column.
    pub fn new(names: &[&str], offset: Option<i64>) -> Result<Self> {
        let next = offset.map(i128::from);
        match (names.iter().position(|&name| name == "period"), names, next) {
            (Some(column), ..) => Ok(Self { next: next.or(Some(1)), column }),
            (None, [_], _) | (None, [_, _], Some(_)) => {
                Ok(Self { next: next.or(Some(1)), column: 0 })
            }
            (None, ["heap", "score", ..] | [_, _], None) => Ok(Self { next, column: 1 }),
            _ => Err(not_a_sequence()),
        }
    }
}

impl Encoder for Bfile {
    fn row(&mut self, cells: &[Cell<'_>], out: &mut Vec<u8>) -> Result<()> {
        let value = match cells.get(self.column) {
            Some(value @ (Cell::Integer(_) | Cell::Big(_))) => value,
            Some(Cell::Text(outcome)) if outcome == "P" => &Cell::Integer(0),
            Some(Cell::Text(outcome)) if outcome == "N" => &Cell::Integer(1),
            _ => return Err(not_a_sequence()),
        };
        match &mut self.next {
            Some(index) => writeln!(out, "{} {value}", std::mem::replace(index, *index + 1))?,
            None => writeln!(out, "{} {value}", cells[0])?,
        }
        Ok(())
    }
}
