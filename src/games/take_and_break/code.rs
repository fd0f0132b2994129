//! Octal and hexadecimal codes, as text: `0.77`, `.77`, `4.07`, `0.3F`, `0.1[37]`.

use std::fmt;

use super::moves::{Move, Moves};
use crate::base::Result;
use crate::notation::Span;

const MAX_PLACES: usize = 1000;

/// Bit j of the digit at place k allows a move that removes k and leaves j heaps. A code is kept
/// in its shortest form.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Code {
    /// From place 0, before the point.
    digits: Vec<u8>,
    /// The digits that then repeat for ever; none in a finite code.
    repeating: Vec<u8>,
}

impl Code {
    pub fn lasker() -> Self {
        Self { digits: vec![4], repeating: vec![3] }
    }

    pub fn parse(span: &Span) -> Result<Self> {
        let text = span.text();
        let (point, mark) = text
            .match_indices(['.', '·'])
            .next()
            .ok_or_else(|| span.error("a code needs its point, as in 0.77, 4.07, 0.3F or 0.[3]"))?;
        let lead = span.part(0..point);
        let lead = match lead.text() {
            "" | "0" => 0,
            "4" => 4,
            "8" => 8,
            "c" | "C" => 12,
            "4!" => return Err(lead.error("write the split into unequal heaps as grundys-game")),
            _ => {
                return Err(lead.error(
                    "the leading digit of a code must be 0, 4, 8 or C, since a move that removes \
                     nothing has to split the heap; a subtraction set takes whole numbers, as in 1,5",
                ));
            }
        };
        let start = point + mark.len();
        let (finite, repeating) = match text[start..].find(['[', '(']).map(|at| start + at) {
            None => (start..text.len(), 0..0),
            Some(open) => {
                let close = if text[open..].starts_with('[') { ']' } else { ')' };
                if !text.ends_with(close) || open + 2 == text.len() {
                    let message = "repeating digits stand in brackets at the end, as in 0.1[37]";
                    return Err(span.part(open..text.len()).error(message));
                }
                (start..open, open + 1..text.len() - 1)
            }
        };
        if point == 0 && start == text.len() {
            return Err(span.error("this code has no digits; write one such as 0.77"));
        }
        let (finite, repeating) = (digits(&span.part(finite))?, digits(&span.part(repeating))?);
        if finite.len() + repeating.len() > MAX_PLACES {
            return Err(span.error(format!("a code may have at most {MAX_PLACES} places")));
        }
        Ok(Self { digits: [vec![lead], finite].concat(), repeating }.shortest())
    }

    fn shortest(mut self) -> Self {
        let Self { digits, repeating } = &mut self;
        if repeating.is_empty() {
            repeating.push(0);
        }
        let repeats =
            |length: &usize| repeating.chunks(*length).all(|it| it == &repeating[..*length]);
        let length = (1..repeating.len()).find(repeats).unwrap_or(repeating.len());
        repeating.truncate(length);
        while digits.len() > 1 && digits.last() == repeating.last() {
            digits.pop();
            repeating.rotate_right(1);
        }
        if *repeating == [0] {
            repeating.clear();
        }
        self
    }

    pub fn is_lasker(&self) -> bool {
        *self == Self::lasker()
    }

    /// The amounts that may not be taken, if this is an all-but set.
    pub fn barred(&self) -> Option<Vec<u32>> {
        let subtracts = self.digits.iter().all(|digit| matches!(digit, 0 | 3));
        let barred = (0..).zip(&self.digits).skip(1).filter(|(_, digit)| **digit == 0);
        (subtracts && self.repeating == [3]).then(|| barred.map(|(place, _)| place).collect())
    }

    pub fn moves(&self) -> Moves {
        let moves = |first: usize, digits: &[u8]| {
            let all = (0..digits.len()).flat_map(|at| (0..4).map(move |parts| (at, parts)));
            all.filter(|&(at, parts)| digits[at] >> parts & 1 == 1)
                .map(|(at, parts)| Move { removed: first + at, parts })
                .collect()
        };
        Moves {
            once: moves(0, &self.digits),
            repeating: moves(self.digits.len(), &self.repeating),
            stride: self.repeating.len(),
            unequal: false,
        }
    }
}

fn digits(span: &Span) -> Result<Vec<u8>> {
    let digit = |(at, letter): (usize, char)| {
        letter.to_digit(16).map(|digit| digit as u8).ok_or_else(|| {
            let message = match letter {
                '.' | '…' => "write digits that repeat in brackets, as in 0.[3]".to_owned(),
                _ => format!(
                    "`{}` is not a digit of a code; use 0 to 7, or 8 to F to leave three heaps",
                    letter.escape_debug()
                ),
            };
            span.part(at..at + letter.len_utf8()).error(message)
        })
    };
    span.text().char_indices().map(digit).collect()
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |digits: &[u8]| digits.iter().map(|it| format!("{it:X}")).collect::<String>();
        write!(f, "{:X}.{}", self.digits[0], text(&self.digits[1..]))?;
        match (self.digits.len(), self.repeating.len()) {
            (1, 0) => f.write_str("0"),
            (_, 0) => Ok(()),
            _ => write!(f, "[{}]", text(&self.repeating)),
        }
    }
}
