//! The game of Larsson and Fox, whose values are 0, 1 and 2 and never become periodic
//! (*An Aperiodic Subtraction Game of Nim-Dimension Two*, J. Integer Sequences 18, 2015).
//!
//! With φ the golden ratio, heap n has value 0 if ⌊(n + 1) φ⌋ - ⌊n φ⌋ = 1, value 1 if heap n - 1
//! has value 0, and otherwise value 2.

use std::iter::successors;
use std::ops::Range;

use num_bigint::BigUint;

use crate::base::{Effort, Sequence, Step};
use crate::sequence::{BLOCK, Take, VisitHeaps};

/// The largest heap whose moves are all held at once.
pub(super) const MOST_LISTED_BITS: u64 = 40_000;

/// F(2k + 1) - 1 for k = 1, 2, 3, ...
pub(super) fn moves() -> impl Iterator<Item = BigUint> {
    let first = (BigUint::ZERO, BigUint::from(1u8));
    let pairs = successors(Some(first), |(a, b)| Some((b.clone(), b * 3u8 + 1u8 - a)));
    pairs.map(|(_, amount)| amount)
}

/// ⌊n φ⌋.
fn floor(n: &BigUint) -> BigUint {
    (n + (n * n * 5u8).sqrt()) >> 1
}

pub(super) fn value(heap: &BigUint) -> u8 {
    // x > y φ just if x^2 > y (x + y), and never x = y φ unless both are 0.
    let exceeds = |x: BigUint, y: BigUint| x.pow(2) > &y * (x + &y);
    let here = floor(heap);
    if exceeds(&here + 2u8, heap + 1u8) {
        0
    } else if !exceeds(here - 1u8, heap - 1u8) {
        1
    } else {
        2
    }
}

pub(super) fn scan(sequence: Sequence, heaps: Range<u64>, effort: &Effort, take: Take<'_>) -> Step {
    // The same comparison, for x = ⌊n φ⌋ + 2 and y = n + 1. The difference of its sides is below
    // 2^70, so it comes out right modulo 2^128.
    let first = BigUint::from(heaps.start);
    let mut x =
        floor(&first).iter_u64_digits().rfold(0, |x, digit| x << 64 | i128::from(digit)) + 2;
    let mut y = i128::from(heaps.start) + 1;
    let mut hot = if value(&first) == 1 { 1 } else { 2 };
    let cap = if sequence.is_outcomes() { 1 } else { 2 };
    let mut terms = Vec::with_capacity(BLOCK);
    for start in heaps.clone().step_by(BLOCK) {
        terms.clear();
        terms.extend((start..heaps.end).take(BLOCK).map(|_| {
            let cold = x.wrapping_mul(x - y).wrapping_sub(y.wrapping_mul(y)) > 0;
            let term = if cold { 0 } else { cap.min(hot) };
            (x, y, hot) = (x + 2 - i128::from(cold), y + 1, 2 - u32::from(cold));
            term
        }));
        take(&terms)?;
        effort.tick(start - heaps.start, Some(heaps.end - heaps.start), "heaps")?;
    }
    Ok(())
}

/// Visits the options of `heap` whose `term` is `target`, smallest move first, with few calls of `term`.
///
/// A value depends on which of three arcs of the circle holds n φ modulo 1, and none is shorter than
/// φ^-3. Move k leads to the point φ^-(2k+1) before (n + 1) φ. So as k rises, the value of the
/// option changes at most once.
pub(super) fn options_worth(
    heap: &BigUint,
    target: &BigUint,
    term: impl Fn(&BigUint) -> Option<BigUint>,
    visit: VisitHeaps<'_, BigUint>,
) -> Step {
    let options = || moves().take_while(|amount| amount <= heap).map(|amount| heap - amount);
    let is_worth = |option: &BigUint| term(option).as_ref() == Some(target);
    let [Some(first), Some(last)] =
        [options().next(), options().last()].map(|end| end.as_ref().map(is_worth))
    else {
        return Ok(());
    };
    let (mut same, mut changed) = (usize::MAX, first == last);
    let mut rest = options();
    let (mut passed, mut length) = (0, 16);
    while !changed {
        let chunk: Vec<BigUint> = rest.by_ref().take(length).collect();
        changed = chunk.last().is_none_or(|option| is_worth(option) != first);
        if changed {
            same = passed + chunk.partition_point(|option| is_worth(option) == first);
        }
        (passed, length) = (passed + length, (2 * length).min(4096));
    }
    let wanted = match (first, last) {
        (true, _) => 0..same,
        (false, true) => same..usize::MAX,
        (false, false) => 0..0,
    };
    options().take(wanted.end).skip(wanted.start).try_for_each(|option| visit(&[option]))
}
