//! The positive values of a polynomial at k = 1, 2, 3, ...

use std::fmt::{self, Write};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::base::words;

/// A polynomial must be positive and rise for good by this k.
const LAST_TURN: u32 = 100_000;

/// Displays expanded, as `k^2+k` or `(k^2+k)/2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Polynomial {
    text: String,
    /// The positive values before it rises for good, in no order.
    early: Vec<u64>,
    /// The forward differences from there. None is negative, so none ever falls, and one that is
    /// capped at `u64::MAX` affects only values past 64 bits.
    differences: Vec<u64>,
}

impl Polynomial {
    /// From its coefficients, constant first. The error is the reason why it gives no infinite set.
    pub(super) fn new(coefficients: &[BigRational]) -> Result<Self, String> {
        match coefficients {
            [] | [_] => return Err("this is constant, and poly: needs k, as in poly:k^2+k".into()),
            [.., leading] if leading.is_negative() => {
                return Err("this is negative for all large k; list its few moves instead".into());
            }
            _ => {}
        }
        // Whole values at degree + 1 consecutive points make every difference, and value, whole.
        let mut table = Vec::new();
        for k in (1..=coefficients.len()).map(BigInt::from) {
            let value = coefficients.iter().rfold(BigRational::zero(), |sum, term| sum * &k + term);
            if !value.is_integer() {
                return Err(format!(
                    "at k = {k} this is {value}, and a move must be whole; in poly: `/` does not round"
                ));
            }
            table.push(value.to_integer());
        }
        for order in 1..table.len() {
            (order..table.len()).rev().for_each(|at| table[at] = &table[at] - &table[at - 1]);
        }

        let mut early = Vec::new();
        for _ in 0..LAST_TURN {
            if table[0].is_positive() && !table.iter().any(Signed::is_negative) {
                let capped = |number| u64::try_from(number).unwrap_or(u64::MAX);
                let differences = table.iter().map(capped).collect();
                return Ok(Self { text: text(coefficients), early, differences });
            }
            early.extend(u64::try_from(&table[0]).ok().filter(|&value| value > 0));
            for at in 1..table.len() {
                let (lower, higher) = table.split_at_mut(at);
                lower[at - 1] += &higher[0];
            }
        }
        let last = words::grouped(LAST_TURN);
        Err(format!("a polynomial must be positive and rise for good by k = {last}; shift k"))
    }

    /// Its values from 1 to `last`, in no order and perhaps with repeats.
    pub(super) fn values(&self, last: u64) -> impl Iterator<Item = u64> {
        let mut table = self.differences.clone();
        let rising = std::iter::repeat_with(move || {
            let value = table[0];
            (1..table.len()).for_each(|at| table[at - 1] = table[at - 1].saturating_add(table[at]));
            value
        });
        let wanted = move |&value: &u64| value <= last && value < u64::MAX;
        self.early.iter().copied().filter(wanted).chain(rising.take_while(wanted))
    }

    pub(super) fn is_linear(&self) -> bool {
        self.differences.len() == 2
    }

    /// The least value and the step, if it [is linear](Self::is_linear).
    pub(super) fn progression(&self) -> (u64, u64) {
        (self.differences[0], self.differences[1])
    }

    /// At least as many as it has [`values`](Self::values) up to `last`.
    pub(super) fn most(&self, last: u64) -> u64 {
        // After n steps the value exceeds C(n, d) >= (n - d)^d / d! times the difference of order d.
        let mut factorial = 1.0;
        let steps = self.differences.iter().zip(0u32..).skip(1).map(|(&difference, order)| {
            factorial *= f64::from(order);
            let root = (last as f64 * factorial / difference as f64).powf(1.0 / f64::from(order));
            ((root * 1.001) as u64).saturating_add(u64::from(order) + 2)
        });
        steps.min().unwrap_or(0).saturating_add(self.early.len() as u64)
    }
}

fn text(coefficients: &[BigRational]) -> String {
    let divisor = coefficients.iter().fold(BigInt::one(), |lcm, term| lcm.lcm(term.denom()));
    let mut text = String::new();
    for (power, term) in coefficients.iter().enumerate().rev().filter(|(_, term)| !term.is_zero()) {
        let size = (term * &divisor).abs();
        if !text.is_empty() {
            text.push(if term.is_negative() { '-' } else { '+' });
        }
        let factor = if size.is_one() && power > 0 { String::new() } else { size.to_string() };
        let _ = match power {
            0 => write!(text, "{factor}"),
            1 => write!(text, "{factor}k"),
            _ => write!(text, "{factor}k^{power}"),
        };
    }
    if divisor.is_one() { text } else { format!("({text})/{divisor}") }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
