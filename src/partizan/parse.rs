//! Reads the notation of the field: `3/4`, `*2`, `^`, `1v*`, `{2||1|0}`, `+-1`, and sums of those.

use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;

use super::canonical::too_many_ups;
use super::forms::UpStar;
use super::{Dyadic, Form, Forms};
use crate::base::{Error, Result, words};
use crate::notation::Span;

/// The most brackets that may be open at once.
pub(super) const MAX_DEPTH: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;
const MAX_DIGITS: usize = 100_000;
const MAX_BARS: usize = 16;

const MISSING: &str = "a form is missing here";

/// Each spelling with the character it stands for. A spelling comes before its own prefixes.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("+-", "±"), ("+/-", "±"), ("\\pm", "±"), ("−", "-"), ("–", "-"),
    ("↑", "^"), ("⇑", "^^"), ("\\uparrow", "^"), ("\\Uparrow", "^^"),
    ("↓", "v"), ("⇓", "vv"), ("\\downarrow", "v"), ("\\Downarrow", "vv"), ("V", "v"),
    ("∗", "*"), ("⋆", "*"), ("\\ast", "*"), ("\\star", "*"),
    ("∣", "|"), ("‖", "||"), ("\\|", "||"), ("\\mid", "|"),
    ("\\{", "{"), ("\\}", "}"), ("\\left", ""), ("\\right", ""), ("\\,", " "),
    ("...", "…"), ("·", "."), ("∅", "."), ("$", " "), ("\u{feff}", " "),
];

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// Before a number it belongs to the number alone: -1^ is -1 + ^.
    Minus,
    /// A minus that follows a term takes away all of the next.
    Subtract,
    PlusMinus,
}

enum Item {
    Option(Form),
    Bars(usize, Range<usize>),
}

/// What has been read inside one pair of brackets, or outside all of them.
#[derive(Default)]
struct Level {
    /// The place of the opening bracket.
    opened: usize,
    items: Vec<Item>,
    /// The sum so far of the option that is being read.
    sum: Option<Form>,
    /// The signs before the next term; `Some` if a term must follow.
    signs: Option<Vec<Sign>>,
}

struct Reader<'a> {
    forms: &'a mut Forms,
    span: Span,
    /// Each character in its standard spelling, with the bytes that were typed for it.
    marks: Vec<(char, Range<usize>)>,
    next: usize,
}

impl Forms {
    /// Reads a form or a sum of forms, such as `{2||1|0} + 3/4 - ^*2 + +-1`.
    ///
    /// The text may have 1 MB and 10,000 levels of brackets. An error marks the place of the fault.
    pub fn parse(&mut self, text: &str) -> Result<Form> {
        if text.len() > MAX_BYTES {
            return Err(Error::input("the text of a form may have at most 1 MB; use less"));
        }
        let mut reader = Reader { forms: self, span: Span::new(text), marks: marks(text), next: 0 };
        reader.check_brackets()?;
        reader.read()
    }
}

fn marks(text: &str) -> Vec<(char, Range<usize>)> {
    let (mut marks, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let own = &text[at..at + first.len_utf8()];
        let spelling = SPELLINGS.iter().find(|(typed, _)| text[at..].starts_with(typed));
        let &(typed, meant) = spelling.unwrap_or(&(own, own));
        marks.extend(meant.chars().map(|mark| (mark, at..at + typed.len())));
        at += typed.len();
    }
    marks
}

impl Reader<'_> {
    fn error(&self, marks: Range<usize>, message: impl std::fmt::Display) -> Error {
        let end = self.span.text().len();
        let place = |mark: usize| self.marks.get(mark).map_or(end..end, |mark| mark.1.clone());
        let (first, last) = (place(marks.start), place(marks.end.max(marks.start + 1) - 1));
        self.span.part(first.start..last.end).error(message)
    }

    fn peek(&self) -> Option<char> {
        self.marks.get(self.next).map(|mark| mark.0)
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.peek() == Some(mark);
        self.next += usize::from(found);
        found
    }

    /// Before any work is done.
    fn check_brackets(&self) -> Result<()> {
        let mut open = Vec::new();
        for (at, &(mark, _)) in self.marks.iter().enumerate() {
            let message = match mark {
                '{' | '(' if open.len() == MAX_DEPTH => {
                    format!("a form may be nested at most {} deep", words::grouped(MAX_DEPTH))
                }
                '{' | '(' => {
                    open.push((at, if mark == '{' { '}' } else { ')' }));
                    continue;
                }
                '}' | ')' if open.pop().is_none_or(|(_, closer)| closer != mark) => {
                    "this bracket matches none before it".to_owned()
                }
                '…' => {
                    "this form was abbreviated, so it cannot be read; give all of it".to_owned()
                }
                _ => continue,
            };
            return Err(self.error(at..at, message));
        }
        open.pop().map_or(Ok(()), |(at, _)| Err(self.error(at..at, "this bracket is never closed")))
    }

    fn read(&mut self) -> Result<Form> {
        let (mut level, mut outer) = (Level::default(), Vec::new());
        while let Some(mark) = self.peek() {
            let at = self.next;
            let is_term = matches!(mark, '{' | '(' | '^' | 'v' | '*' | '0'..='9');
            if is_term && level.sum.is_some() && level.signs.is_none() {
                return Err(self.error(at..at, "put a comma, a bar or + before this"));
            }
            self.next += 1;
            let term = match mark {
                '{' | '(' => {
                    outer.push(std::mem::replace(
                        &mut level,
                        Level { opened: at, ..Level::default() },
                    ));
                    continue;
                }
                '}' | ')' => {
                    let inner = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                    self.close(inner, at, level.signs.as_mut())?
                }
                _ if is_term => {
                    self.next = at;
                    let signs = level.signs.as_mut().filter(|_| mark.is_ascii_digit());
                    self.simple(signs.and_then(|it| it.pop_if(|it| *it == Sign::Minus)).is_some())?
                }
                _ => {
                    self.punctuate(&mut level, mark, at)?;
                    continue;
                }
            };
            let signs = level.signs.take().unwrap_or_default();
            let term = signs.into_iter().try_rfold(term, |term, sign| match sign {
                Sign::Minus | Sign::Subtract => self.forms.negate(term),
                Sign::PlusMinus => self.plus_minus(&[term]),
            })?;
            level.sum = Some(self.forms.add(level.sum.unwrap_or(Form::ZERO), term)?);
        }
        self.close(level, self.next, None)
    }

    fn punctuate(&mut self, level: &mut Level, mark: char, at: usize) -> Result<()> {
        match mark {
            '+' => drop(level.signs.get_or_insert_default()),
            '-' if level.sum.is_some() && level.signs.is_none() => {
                level.signs = Some(vec![Sign::Subtract])
            }
            '-' => level.signs.get_or_insert_default().push(Sign::Minus),
            '±' => level.signs.get_or_insert_default().push(Sign::PlusMinus),
            ',' if level.sum.is_none() => return Err(self.error(at..at, MISSING)),
            ',' => {
                self.end_option(level, at)?;
                level.signs = Some(Vec::new());
            }
            '|' => {
                self.end_option(level, at)?;
                while self.eat('|') {}
                if self.next - at > MAX_BARS {
                    let message = format!("at most {MAX_BARS} bars may stand together; use braces");
                    return Err(self.error(at..self.next, message));
                }
                level.items.push(Item::Bars(self.next - at, at..self.next));
            }
            // A dot may stand for an empty side.
            '.' if level.sum.is_none() && !self.peek().is_some_and(|it| it.is_ascii_digit()) => {}
            _ if mark.is_whitespace() => {}
            _ => {
                let message = "this is no part of a form; write forms such as 0.75, 3/4, *2, ^, v*, +-1 or {1|0}";
                return Err(self.error(at..at, message));
            }
        }
        Ok(())
    }

    fn end_option(&self, level: &mut Level, at: usize) -> Result<()> {
        if level.signs.is_some() {
            return Err(self.error(at..at, MISSING));
        }
        level.items.extend(level.sum.take().map(Item::Option));
        Ok(())
    }

    /// The form of a level that ends at the mark `at`. `signs` stand before its bracket.
    fn close(
        &mut self,
        mut level: Level,
        at: usize,
        signs: Option<&mut Vec<Sign>>,
    ) -> Result<Form> {
        self.end_option(&mut level, at)?;
        let options = self.side(&level.items)?;
        let has_bar = level.items.iter().any(|item| matches!(item, Item::Bars(..)));
        let braced = self.marks.get(at).is_some_and(|mark| mark.0 == '}');
        match options[..] {
            [form] if has_bar || !braced => Ok(form),
            [] => Err(self.error(at..at, "a form is missing here; zero is 0 or {|}")),
            _ if signs.and_then(|it| it.pop_if(|it| *it == Sign::PlusMinus)).is_some() => {
                self.plus_minus(&options)
            }
            _ => Err(self.error(
                level.opened..at + 1,
                "put a bar between Left's options and Right's, as in {1|0}, and quote the whole form",
            )),
        }
    }

    /// A list of options, or the one game that its longest bar divides.
    fn side(&mut self, items: &[Item]) -> Result<Vec<Form>> {
        let (mut options, mut bars) = (Vec::new(), Vec::new());
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Option(form) => options.push(*form),
                Item::Bars(length, place) => bars.push((length, index, place)),
            }
        }
        bars.sort_by_key(|&(length, index, _)| (length, index));
        match bars[..] {
            [] => Ok(options),
            [.., (first, ..), (second, _, place)] if first == second => Err(self.error(
                place.clone(),
                "two bars of one length are ambiguous; double one or add braces, as in {2||1|0}",
            )),
            [.., (_, index, _)] => {
                let (left, right) = (self.side(&items[..index])?, self.side(&items[index + 1..])?);
                Ok(vec![self.forms.with_options(&left, &right)?])
            }
        }
    }

    fn plus_minus(&mut self, left: &[Form]) -> Result<Form> {
        let right = left.iter().map(|&option| self.forms.negate(option));
        let right = right.collect::<Result<Vec<_>>>()?;
        self.forms.with_options(left, &right)
    }

    /// A number, ups and a nimber, any of which may be absent.
    fn simple(&mut self, negative: bool) -> Result<Form> {
        let start = self.next;
        let number = self.number()?;
        let mut rest = UpStar::default();
        while let Some(mark @ ('^' | 'v' | '*')) = self.peek() {
            let at = self.next;
            self.next += 1;
            let count = self.digits()?;
            if mark == '^' && count.is_some() && at > start && self.marks[at - 1].0.is_ascii_digit()
            {
                let message = "this could be a power or ups; write the power out, or write 2+^3 for 2 and three ups";
                return Err(self.error(start..self.next, message));
            }
            let count = count.map_or(Ok(1), u64::try_from);
            let count = count
                .map_err(|_| self.error(at..self.next, "this must be below 2^64; use less"))?;
            let ups = match mark {
                '*' => {
                    rest.star ^= count;
                    continue;
                }
                '^' => rest.ups.checked_add_unsigned(count),
                _ => rest.ups.checked_sub_unsigned(count).filter(|&ups| ups != i64::MIN),
            };
            rest.ups = ups.ok_or_else(|| self.error(at..self.next, too_many_ups()))?;
        }
        Ok(self.forms.simple(if negative { -&number } else { number }, rest))
    }

    fn number(&mut self) -> Result<Dyadic> {
        let start = self.next;
        let Some(mut numerator) = self.digits()? else { return Ok(Dyadic::ZERO) };
        let is_decimal = self.eat('.');
        if !is_decimal && !self.eat('/') {
            return Ok(Dyadic::new(numerator, 0));
        }
        let from = self.next;
        let mut denominator =
            self.digits()?.ok_or_else(|| self.error(from..from, "digits are missing here"))?;
        if is_decimal {
            let unit = BigInt::from(10).pow((self.next - from) as u32);
            (numerator, denominator) = (numerator * &unit + denominator, unit);
        }
        let twos = denominator.trailing_zeros();
        match twos.map(|twos| (numerator.div_rem(&(denominator >> twos)), twos)) {
            Some(((numerator, rest), twos)) if rest == BigInt::ZERO => {
                Ok(Dyadic::new(numerator, twos))
            }
            _ => Err(self.error(
                start..self.next,
                "the denominator of a finite game is a power of two, as in 3/4",
            )),
        }
    }

    fn digits(&mut self) -> Result<Option<BigInt>> {
        let start = self.next;
        let marks = self.marks[start..].iter().map(|mark| mark.0);
        let digits: String = marks.take_while(char::is_ascii_digit).collect();
        self.next += digits.len();
        if digits.len() > MAX_DIGITS {
            let message =
                format!("a number may have at most {} digits", words::grouped(MAX_DIGITS));
            return Err(self.error(start..self.next, message));
        }
        Ok(digits.parse().ok())
    }
}
