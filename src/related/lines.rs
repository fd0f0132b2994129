//! Files of short rows, as people save them: any separator, brackets, comments, a title and a header.

use std::path::Path;

use crate::base::{Error, Result, file, words};

/// The largest edge list, word list or table.
const MAX_BYTES: usize = 64 << 20;
/// A header stands within this many rows of the start.
const HEAD: usize = 20;

/// A line that holds something.
pub(super) struct Row<'a> {
    pub number: usize,
    pub fields: Vec<&'a str>,
}

impl Row<'_> {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        let shown = words::shortened(&self.fields.join(" "), 40);
        Error::input(format!("line {}, `{shown}`: {message}", self.number))
    }

    /// The fields after the first, if that is one of `keywords`.
    pub fn after(&self, keywords: &[&str]) -> Option<&[&str]> {
        let first = self.fields[0].trim_end_matches(':');
        keywords.iter().any(|word| word.eq_ignore_ascii_case(first)).then(|| &self.fields[1..])
    }
}

/// Gives the text of a file, or of standard input for `-`, to `parse`, and names it in an error.
pub(crate) fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(&file::read_text(path)?).map_err(|error| error.within(name(path)))
}

pub(super) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The lines with their numbers, whatever ends them.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The rows of data, and the header if there is one. A header is made of the words in `columns`,
/// or stands above rows that hold only numbers; what is above it is a title.
pub(super) fn rows<'a>(text: &'a str, columns: &[&str]) -> Result<(Vec<Row<'a>>, Vec<&'a str>)> {
    if text.len() > MAX_BYTES {
        return Err(Error::input(format!("the limit is {}", words::bytes(MAX_BYTES as u64))));
    }
    let mut rows: Vec<Row<'a>> = numbered(text)
        .filter(|(_, line)| !line.trim_start().starts_with('%'))
        .map(|(number, line)| Row { number, fields: fields(line) })
        .filter(|row| !row.fields.is_empty())
        .collect();

    let is_column = |field: &&str| {
        let word = field.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        columns.iter().any(|name| {
            word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&format!("{name}s"))
        })
    };
    let named = rows.iter().take(HEAD).position(|row| {
        let known = row.fields.iter().filter(|field| is_column(field)).count();
        2 * known > row.fields.len() && !is_number(row.fields[0])
    });
    let has_letters = |row: &Row<'_>| {
        row.fields.iter().any(|field| !is_number(field) && field.contains(char::is_alphabetic))
    };
    let above_numbers = rows.iter().rposition(has_letters).filter(|&last| {
        let only_words = !rows[last].fields.iter().any(|field| is_number(field));
        last < HEAD && last + 1 < rows.len() && only_words && rows[..last].iter().all(has_letters)
    });
    let header = named.or(above_numbers).and_then(|last| rows.drain(..=last).next_back());
    Ok((rows, header.map_or(Vec::new(), |header| header.fields)))
}

/// Refuses a first row of long words that no other row uses, which could be a title or data.
pub(super) fn no_title(rows: &[Row<'_>]) -> Result<()> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let others = || rest.iter().flat_map(|row| &row.fields);
    let longest = others().map(|field| field.len()).max().unwrap_or(usize::MAX).max(3);
    let is_long = |field: &&str| field.len() > longest && field.contains(char::is_alphabetic);
    if first.fields.iter().take(HEAD).any(|field| is_long(field))
        && !others()
            .any(|field| field.len() > 1 && first.fields.iter().take(HEAD).any(|it| it == field))
    {
        return Err(first.error("if this is a title, put # before it; if it is data, move it down"));
    }
    Ok(())
}

fn is_number(field: &str) -> bool {
    let digits = field.trim_start_matches(['-', '+', '.']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_digit() || ".eE-+/%".contains(c))
}

/// The fields of a line, up to a `#`. Double quotes keep spaces in a name, unless they hold it all.
pub(crate) fn fields(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    let split = |quotes: bool| -> Vec<&str> {
        let pieces = line.split('"').enumerate().flat_map(|(index, piece)| {
            let quoted = quotes && index % 2 == 1;
            piece.split(move |c: char| ",;|\t()[]{}".contains(c) || !quoted && c.is_whitespace())
        });
        let bare = pieces.map(|field| field.trim().trim_matches('\''));
        bare.filter(|field| !field.is_empty()).map(without_zero_decimal).collect()
    };
    Some(split(true)).filter(|fields| fields.len() != 1).unwrap_or_else(|| split(false))
}

/// A spreadsheet may save 3 as `3.0`.
fn without_zero_decimal(field: &str) -> &str {
    let whole = field.strip_suffix(".0").or(field.strip_suffix(".00"));
    whole.filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(field)
}

/// Numbers names in the order in which they first come.
#[derive(Default)]
pub(super) struct Names<'a> {
    numbers: std::collections::HashMap<&'a str, usize>,
    pub list: Vec<&'a str>,
}

impl<'a> Names<'a> {
    /// The distinct `names`, by size if all are integers.
    pub fn sorted(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut seen = Self::default();
        for name in names {
            seen.number(name);
        }
        if seen.list.iter().all(|name| name.parse::<i64>().is_ok()) {
            seen.list.sort_by_cached_key(|name| name.parse::<i64>().ok());
            seen.numbers = seen.list.iter().copied().zip(0..).collect();
        }
        seen
    }

    pub fn number(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len() - 1
        })
    }

    pub fn owned(&self) -> Vec<String> {
        self.list.iter().map(|&name| name.to_owned()).collect()
    }
}

/// Where semicolons or tabs separate numbers, a comma is a decimal point.
pub(super) fn with_decimal_points(text: &str) -> Result<String> {
    if !text.contains([';', '\t']) {
        return Ok(text.to_owned());
    }
    let doubtful = |field: &&str| {
        let (whole, places) = field.split_once(',').unwrap_or_default();
        places.len() == 3 && is_number(places) && whole.parse::<u16>().is_ok_and(|whole| whole > 0)
    };
    match text.split([';', '\t', '\r', '\n', '"', ' ']).find(doubtful) {
        Some(field) => Err(Error::input(format!(
            "`{field}` may hold decimals or thousands; write it with a dot, or as plain digits"
        ))),
        None => Ok(text.replace(',', ".")),
    }
}
