//! Tables and results as text, CSV, JSON, Markdown, LaTeX and OEIS b-files.

mod bfile;
mod csv;
mod json;
mod markup;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use crate::base::{Cell, Error, Report, Result, Sink, words};

/// Bytes gathered before a write.
const BUFFER: usize = 1 << 16;

/// A format of output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people. The layout may change.
    #[default]
    Text,
    /// Comma-separated values, with a header.
    Csv,
    /// One object for a result, and an array of objects for a table.
    Json,
    /// One object on each line.
    Jsonl,
    /// A Markdown table.
    Markdown,
    /// A LaTeX `tabular`.
    Latex,
    /// An OEIS b-file: an index and a value on each line.
    Bfile,
}

/// Each format with its name, which comes first, and its extensions.
const NAMES: [(Format, &[&str]); 7] = [
    (Format::Text, &["text", "txt"]),
    (Format::Csv, &["csv"]),
    (Format::Json, &["json"]),
    (Format::Jsonl, &["jsonl", "ndjson"]),
    (Format::Markdown, &["markdown", "md"]),
    (Format::Latex, &["latex", "tex"]),
    (Format::Bfile, &["bfile", "b-file"]),
];

impl Format {
    /// The format that a file's name asks for. `b014586.txt` is a b-file.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let number = name.strip_prefix('b').and_then(|name| name.strip_suffix(".txt"));
        if number.is_some_and(|number| number.parse::<u64>().is_ok()) {
            return Ok(Self::Bfile);
        }
        let Some(extension) = path.extension() else { return Ok(Self::Text) };
        extension.to_string_lossy().parse().map_err(|_| {
            Error::input(format!(
                "cannot tell a format from the name {}; end it in .csv, .json, .jsonl, .md, .tex or .txt, \
                or add --format (a picture goes after --plot)",
                path.display()
            ))
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let name = name.trim().to_lowercase();
        let known = NAMES.iter().find(|(_, names)| names.contains(&name.as_str()));
        known.map(|(format, _)| *format).ok_or_else(|| {
            let names = words::joined(NAMES.map(|(_, names)| names[0]), ", ");
            Error::input(format!("there is no such format; choose from {names}"))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|(format, _)| format == self).try_for_each(|(_, names)| f.pad(names[0]))
    }
}

/// Turns one table into bytes.
trait Encoder {
    fn row(&mut self, cells: &[Cell<'_>], out: &mut Vec<u8>) -> Result<()>;

    fn end(&mut self, _out: &mut Vec<u8>) -> Result<()> {
        Ok(())
    }
}

/// Writes one table, as a [`Sink`], or one [`Report`]. Call [`finish`](Self::finish) afterwards.
///
/// ```
/// use grundy::{Effort, Format, Keep, Sequence, Writer};
///
/// let mut writer = Writer::new(Format::Csv, Vec::new());
/// grundy::sequence(&"1,3,4".parse()?, Sequence::Outcome, 0..=2u8, &Effort::new())?
///     .write(Keep::All, &mut writer)?;
/// assert_eq!(writer.finish()?, b"heap,outcome\n0,P\n1,N\n2,P\n");
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Writer<W: Write> {
    format: Format,
    offset: Option<i64>,
    encoder: Option<Box<dyn Encoder>>,
    buffer: Vec<u8>,
    out: W,
}

impl<W: Write> Writer<W> {
    /// Writes to `out`, which needs no buffer of its own.
    pub fn new(format: Format, out: W) -> Self {
        Self { format, offset: None, encoder: None, buffer: Vec::new(), out }
    }

    /// Makes a b-file a list: the first column of each row, numbered from `offset`.
    #[must_use]
    pub fn with_offset(self, offset: i64) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// Writes a single result.
    pub fn report(&mut self, report: &impl Report) -> Result<()> {
        match self.format {
            Format::Text => return Ok(write!(self.buffer, "{report}")?),
            Format::Json => self.format = Format::Jsonl,
            Format::Bfile => return Err(bfile::not_a_sequence()),
            _ => {}
        }
        let (names, cells): (Vec<String>, Vec<Cell<'_>>) = report.cells().into_iter().unzip();
        self.columns(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
        self.row(&cells)
    }

    /// Ends the table, flushes, and gives the destination back.
    pub fn finish(mut self) -> Result<W> {
        if let Some(encoder) = &mut self.encoder {
            encoder.end(&mut self.buffer)?;
        }
        self.out.write_all(&self.buffer)?;
        self.out.flush()?;
        Ok(self.out)
    }
}

impl<W: Write> Sink for Writer<W> {
    fn columns(&mut self, names: &[&str]) -> Result<()> {
        let out = &mut self.buffer;
        self.encoder = Some(match self.format {
            Format::Text => Box::new(text::Text::new(names)),
            Format::Csv => Box::new(csv::Csv::new(names, out)?),
            Format::Json | Format::Jsonl => {
                Box::new(json::Json::new(names, self.format == Format::Json)?)
            }
            Format::Markdown => Box::new(markup::Markdown::new(names, out)?),
            Format::Latex => Box::new(markup::Latex::new(names, out)?),
            Format::Bfile => Box::new(bfile::Bfile::new(names, self.offset)?),
        });
        Ok(())
    }

    fn row(&mut self, cells: &[Cell<'_>]) -> Result<()> {
        let encoder = self.encoder.as_mut();
        encoder
            .ok_or_else(|| Error::input("a row came before the columns"))?
            .row(cells, &mut self.buffer)?;
        if self.buffer.len() >= BUFFER {
            let written = self.out.write_all(&self.buffer);
            self.buffer.clear();
            written?;
        }
        Ok(())
    }
}

impl<W: Write> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("format", &self.format).finish_non_exhaustive()
    }
}

#[inline]
fn put_integer(value: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}
