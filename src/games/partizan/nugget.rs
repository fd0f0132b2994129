//! Golden Nugget: Left takes a lower Wythoff number A(n) = floor(nφ), and Right an upper one,
//! B(n) = A(n) + n. Larsson, McKay, Nowakowski and Siegel (arXiv:1510.07155) prove that every heap
//! is a number or reduces to a number or a switch. F(1) = F(2) = 1 are the Fibonacci numbers.

use num_bigint::{BigInt, BigUint};

use crate::partizan::{Dyadic, Outcome};

/// A(n), for n below 2^62.
pub(super) fn lower(n: u64) -> u64 {
    let n = u128::from(n);
    ((n + (5 * n * n).isqrt()) / 2) as u64
}

/// 1/φ to enough binary places that its multiples, up to some heap, have the right integer parts:
/// n/φ is further than 1/3n from any integer.
pub(super) struct Wythoff {
    inverse: BigUint,
    places: u64,
}

impl Wythoff {
    pub fn up_to(heap: &BigUint) -> Self {
        let places = 2 * heap.bits() + 8;
        let root = (BigUint::from(5u8) << (2 * places)).sqrt();
        Self { inverse: (root - (BigUint::from(1u8) << places)) >> 1, places }
    }

    /// Left, starting, always wins: she takes a lower number whole, and takes 1 from an upper one,
    /// which leaves a lower one. So Right wins only by taking all.
    pub fn outcome(&self, heap: &BigUint) -> Outcome {
        if *heap == BigUint::ZERO {
            return Outcome::P;
        }
        let scaled = heap * &self.inverse;
        let is_lower = (&scaled + &self.inverse) >> self.places != scaled >> self.places;
        if is_lower { Outcome::L } else { Outcome::N }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The value is exactly this.
    Number(Dyadic),
    /// The reduced form is 1.
    NearlyOne,
    /// The reduced form is {1|x}.
    Switch(Dyadic),
}

pub(super) fn classify(heap: &BigUint) -> Kind {
    if let Ok(small @ ..=1) = i64::try_from(heap) {
        return Kind::Number(small.into());
    }
    if let Some(n) = switch(heap) {
        // 0, 1/2, 5/8, 21/32, ..., which is (2/3)(1 - 4^-n).
        return Kind::Switch(Dyadic::new(((BigInt::from(1) << (2 * n)) - 1) / 3 * 2, 2 * n));
    }
    // The digits, each at most 2, in the base 1, 3, 8, 21, ...
    let indices = greedy(heap, 2);
    if indices.last() == Some(&2) {
        return Kind::NearlyOne;
    }
    let (mut bits, mut next) = (Vec::new(), 4);
    for equal in indices.chunk_by(|a, b| a == b).rev() {
        bits.extend((next..equal[0]).step_by(2).map(|_| 0));
        bits.extend(match (equal.len(), bits.last()) {
            (1, Some(1)) => &[1][..],
            (1, _) => &[1, 0],
            _ => &[1, 1],
        });
        next = equal[0] + 2;
    }
    let numerator = BigUint::from_radix_be(&bits, 2).unwrap_or_default();
    Kind::Number(Dyadic::new(numerator, bits.len() as u64))
}

/// The n for which `heap` is A(i) F(2n+2) + i F(2n+1) + F(2n+3) - 2 with some i >= 1. That says that
/// heap + 2 - 2 F(2n+3) is a sum of Zeckendorf terms from F(2n+4) up. Unless n is 0, the least term
/// of heap + 2 is then F(2n+1) or F(2n+3).
fn switch(heap: &BigUint) -> Option<u64> {
    let shifted = heap + 2u8;
    let half = greedy(&shifted, 1).last()? / 2;
    [0, half - 1, half].into_iter().find(|&n| {
        let taken = fibonacci(|index, _| index == 2 * n + 3).1[0].clone() * 2u8;
        taken <= shifted && greedy(&(&shifted - taken), 1).last().is_none_or(|&it| it >= 2 * n + 4)
    })
}

/// The first index k from 2 at which `stop(k, F(k))` holds, with F(k) and F(k + 1).
fn fibonacci(stop: impl Fn(u64, &BigUint) -> bool) -> (u64, [BigUint; 2]) {
    let (mut index, mut this, mut next) = (2, BigUint::from(1u8), BigUint::from(2u8));
    while !stop(index, &this) {
        this += &next;
        std::mem::swap(&mut this, &mut next);
        index += 1;
    }
    (index, [this, next])
}

/// The indices, descending, of the Fibonacci numbers that greed takes from `number` when it may use
/// those whose index is a multiple of `step` and at least 2.
fn greedy(number: &BigUint, step: u64) -> Vec<u64> {
    let (top, [mut this, mut next]) = fibonacci(|_, this| this > number);
    let (mut rest, mut indices) = (number.clone(), Vec::new());
    for index in (2..=top).rev() {
        while index.is_multiple_of(step) && this <= rest {
            rest -= &this;
            indices.push(index);
        }
        next -= &this;
        std::mem::swap(&mut this, &mut next);
    }
    indices
}
