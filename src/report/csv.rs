//! Comma-separated values.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::{Encode, put_integer};
use crate::base::{Cell, Result};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Csv;

impl Csv {
    pub fn new(names: &[&str], out: &mut Vec<u8>) -> Result<Self> {
        Self.row(&names.iter().map(|&name| name.into()).collect::<Vec<_>>(), out)?;
        Ok(Self)
    }
}

impl Encode for Csv {
    fn row(&mut self, cells: &[Cell<'_>], out: &mut Vec<u8>) -> Result<()> {
        for (index, cell) in cells.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            match cell {
                Cell::Integer(value) => put_integer(*value, out),
                Cell::Text(text) => put_text(text, out),
                Cell::Nested { text, .. } => put_text(text, out),
                _ => write!(out, "{cell}")?,
            }
        }
        out.push(b'\n');
        Ok(())
    }
}

fn put_text(text: &str, out: &mut Vec<u8>) {
    let quoted = text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r'));
    out.extend(quoted.then_some(b'"'));
    out.extend(is_formula(text).then_some(b'\''));
    if text.contains('"') {
        out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
    } else {
        out.extend_from_slice(text.as_bytes());
    }
    out.extend(quoted.then_some(b'"'));
}

/// Whether a spreadsheet could run it. Signed numbers and forms such as `-1/2v*` call nothing.
fn is_formula(text: &str) -> bool {
    match text.as_bytes() {
        [b'=' | b'@' | b'\t' | b'\r', _, ..] => true,
        [b'+' | b'-', rest @ ..] => {
            !rest.iter().all(|byte| b"0123456789+-/.*^v{}|, ".contains(byte))
        }
        _ => false,
    }
}
