//! Aligned columns for people. The first rows set the widths, and the rest stream.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Encode;
use crate::base::{Cell, Result};

/// Rows held back to measure the columns.
const MEASURED: usize = 1000;
/// A longer cell does not widen its column.
const WIDEST: usize = 48;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Text {
    held: Vec<Vec<String>>,
    widths: Vec<usize>,
    /// Numbers are aligned on the right.
    numeric: Vec<bool>,
}

impl Text {
    pub fn new(names: &[&str]) -> Self {
        Self {
            held: vec![names.iter().map(|&name| name.to_owned()).collect()],
            widths: names.iter().map(|name| name.chars().count()).collect(),
            numeric: vec![false; names.len()],
        }
    }

    fn line(&self, cells: &[impl std::fmt::Display], out: &mut Vec<u8>) -> Result<()> {
        for ((cell, &width), &numeric) in cells.iter().zip(&self.widths).zip(&self.numeric) {
            if numeric {
                write!(out, "{cell:>width$}  ")?
            } else {
                write!(out, "{cell:<width$}  ")?
            }
        }
        while out.pop_if(|byte| *byte == b' ').is_some() {}
        out.push(b'\n');
        Ok(())
    }
}

impl Encode for Text {
    fn row(&mut self, cells: &[Cell<'_>], out: &mut Vec<u8>) -> Result<()> {
        if self.held.is_empty() {
            return self.line(cells, out);
        }
        let texts: Vec<String> = cells.iter().map(Cell::to_string).collect();
        for (index, (cell, text)) in cells.iter().zip(&texts).enumerate().take(self.widths.len()) {
            self.numeric[index] |= matches!(cell, Cell::Integer(_) | Cell::Big(_) | Cell::Float(_));
            let width = text.chars().count();
            if width <= WIDEST || self.numeric[index] {
                self.widths[index] = self.widths[index].max(width.min(u16::MAX.into()));
            }
        }
        self.held.push(texts);
        if self.held.len() > MEASURED { self.end(out) } else { Ok(()) }
    }

    fn is_settled(&self) -> bool {
        self.held.is_empty()
    }

    fn end(&mut self, out: &mut Vec<u8>) -> Result<()> {
        std::mem::take(&mut self.held).iter().try_for_each(|cells| self.line(cells, out))
    }
}
