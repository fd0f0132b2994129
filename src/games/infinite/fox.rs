//! The game of Larsson and Fox, whose values are 0, 1 and 2 and never become periodic
//! (*An Aperiodic Subtraction Game of Nim-Dimension Two*, J. Integer Sequences 18, 2015).

use std::iter::successors;

use num_bigint::BigUint;

/// F(2k + 1) - 1 for k = 1, 2, 3, ...
pub(super) fn moves() -> impl Iterator<Item = BigUint> {
    let first = (BigUint::ZERO, BigUint::from(1u8));
    let pairs = successors(Some(first), |(a, b)| Some((b.clone(), b * 3u8 + 1u8 - a)));
    pairs.map(|(_, amount)| amount)
}
