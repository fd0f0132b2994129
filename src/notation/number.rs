//! Single numbers: `1000000`, `1_000_000`, `1e6`, `10^6`, `2^20+1`, and sizes such as `512MB`.

use num_bigint::{BigInt, BigUint};

use super::{Expr, Span};
use crate::base::Result;

/// An integer of any size, up to the limit on digits.
pub(crate) fn integer(span: &Span) -> Result<BigInt> {
    let expr = Expr::parse(span, &[])?;
    expr.require_number()?;
    Ok(expr.big(&[])?.unwrap_or_default())
}

pub(crate) fn natural(span: &Span) -> Result<BigUint> {
    integer(span)?.try_into().map_err(|_| span.error("this cannot be negative; use 0 or more"))
}

/// A natural number that fits in 64 bits.
pub(crate) fn count(span: &Span) -> Result<u64> {
    natural(span)?.try_into().map_err(|_| span.error("this must be below 2^64; use less"))
}

/// Bytes, in powers of 1024: `65536`, `64M`, `512 MB`, `1.5GiB`.
pub(crate) fn size(span: &Span) -> Result<u64> {
    let text = span.text().trim();
    let amount = text.trim_end_matches(char::is_alphabetic);
    let unit = text[amount.len()..].to_ascii_lowercase();
    let power = ["", "k", "m", "g", "t"].iter().position(|prefix| {
        unit.strip_prefix(prefix).is_some_and(|rest| ["", "b", "ib"].contains(&rest))
    });
    let amount = (amount.trim().parse::<f64>().ok())
        .or_else(|| count(&Span::new(amount)).ok().map(|count| count as f64));
    match amount.zip(power).map(|(amount, power)| amount * 1024f64.powi(power as i32)) {
        Some(bytes) if (1.0..u64::MAX as f64).contains(&bytes) => Ok(bytes as u64),
        _ => Err(span.error("write a size as 512MB or 4GB")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_exact() {
        for text in ["1000000", "1_000_000", "1e6", "10^6", " 1E6 ", "2e6/2"] {
            assert_eq!(count(&Span::new(text)).unwrap(), 1_000_000, "{text}");
        }
        for text in ["-1", "7/2", "2^64", "1<2", "1,000", "1 000", "ten", "1e-3"] {
            assert!(count(&Span::new(text)).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_take_units() {
        for text in ["1536M", "1.5 GB", "1.5gib", "3*2^29", "1610612736"] {
            assert_eq!(size(&Span::new(text)).unwrap(), 3 << 29, "{text}");
        }
        for text in ["", "GB", "-1G", "0", "5 apples", "1e30T", "inf"] {
            assert!(size(&Span::new(text)).is_err(), "{text}");
        }
    }
}
