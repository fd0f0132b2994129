//! Zero-sum matrix games, exactly.
//!
//! With every payoff raised to 1 or more, the game is the linear programme: maximise the sum of y,
//! where My <= 1 and y >= 0. Floating point only guesses its optimal basis. The mixes are then found
//! in integers and checked against every pure strategy; if that fails, the exact simplex method runs.

mod float;
mod lifting;
mod simplex;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Fraction;
use crate::base::{Effort, Error, Result};

/// No payoff is larger than this in size.
pub(super) const MAX_PAYOFF: u64 = 1_000_000_000_000_000_000;

type Matrix = [Vec<i64>];

/// The value for the row player, who maximises, and an optimal mix for each side.
pub(super) struct Equilibrium {
    pub value: Fraction,
    pub rows: Vec<Fraction>,
    pub columns: Vec<Fraction>,
}

/// The weights of the rows and of the columns, in any proportion.
type Weights = [Vec<BigInt>; 2];

/// Solves the game whose matrix has this many rows and columns, at least one of each.
pub(super) fn solve(
    (height, width): (usize, usize),
    mut row: impl FnMut(usize) -> Vec<i64>,
    effort: &Effort,
) -> Result<Equilibrium> {
    // The payoffs, those that are distinct, a tableau, and a basis with its factors.
    effort.afford(40 * (height * width) as u64, "the matrix")?;
    let payoffs = (0..height).map(|at| effort.check().map(|()| row(at)));
    let payoffs: Vec<Vec<i64>> = payoffs.collect::<Result<_>>()?;

    let rows = distinct(payoffs.iter());
    let columns =
        distinct((0..width).map(|at| payoffs.iter().map(|row| row[at]).collect::<Vec<_>>()));
    let lift = 1 - payoffs.iter().flatten().min().unwrap_or(&0);
    let raised = |row: &usize| columns.iter().map(|&at| payoffs[*row][at] + lift).collect();
    let positive: Vec<Vec<i64>> = rows.iter().map(raised).collect();
    let check = |[down, across]: Weights| {
        checked(&payoffs, [scattered(down, &rows, height), scattered(across, &columns, width)])
    };

    for noise in if effort.reference() { &[][..] } else { &[1e-7, 1e-10] } {
        if let Some(basis) = float::basis(&positive, *noise, effort)?
            && let Some(found) = weights(&positive, &basis, effort)?.and_then(check)
        {
            return Ok(found);
        }
    }
    check(simplex::weights(&positive, effort)?).ok_or_else(|| {
        Error::undecided("the mixes that were found are not optimal; please report this")
    })
}

/// Where each different item first comes.
fn distinct<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut seen = HashSet::new();
    items.enumerate().filter_map(|(at, item)| seen.insert(item).then_some(at)).collect()
}

/// `length` weights, which are 0 except at `places`.
fn scattered(weights: Vec<BigInt>, places: &[usize], length: usize) -> Vec<BigInt> {
    let mut all = vec![BigInt::ZERO; length];
    weights.into_iter().zip(places).for_each(|(weight, &place)| all[place] = weight);
    all
}

/// The weights on a square of rows and columns that leave the opponent indifferent within it.
fn weights(matrix: &Matrix, basis: &[Vec<usize>; 2], effort: &Effort) -> Result<Option<Weights>> {
    let [rows, columns] = basis;
    let square: Vec<Vec<i64>> =
        rows.iter().map(|&row| columns.iter().map(|&at| matrix[row][at]).collect()).collect();
    let turned: Vec<Vec<i64>> =
        (0..square.len()).map(|at| square.iter().map(|row| row[at]).collect()).collect();
    let both = lifting::level(&turned, effort)?.zip(lifting::level(&square, effort)?);
    Ok(both.map(|(down, across)| {
        [scattered(down, rows, matrix.len()), scattered(across, columns, matrix[0].len())]
    }))
}

/// The equilibrium, if the rows' mix earns at least as much as the columns' mix concedes at most.
fn checked(payoffs: &Matrix, [down, across]: Weights) -> Option<Equilibrium> {
    let total = |weights: &[BigInt]| {
        let total: BigInt = weights.iter().sum();
        (total.is_positive() && !weights.iter().any(Signed::is_negative)).then_some(total)
    };
    let (down_total, across_total) = (total(&down)?, total(&across)?);
    let earned = (0..across.len()).map(|at| dot(&down, payoffs.iter().map(|row| row[at]))).min()?;
    let conceded = payoffs.iter().map(|row| dot(&across, row.iter().copied())).max()?;
    let mix = |weights: Vec<BigInt>, total: &BigInt| {
        weights.into_iter().map(|weight| Fraction::new(weight, total.clone())).collect()
    };
    (&earned * &across_total == conceded * &down_total).then(|| Equilibrium {
        value: Fraction::new(earned, down_total.clone()),
        rows: mix(down, &down_total),
        columns: mix(across, &across_total),
    })
}

fn dot(weights: &[BigInt], payoffs: impl Iterator<Item = i64>) -> BigInt {
    let terms =
        weights.iter().zip(payoffs).filter(|(weight, payoff)| !weight.is_zero() && *payoff != 0);
    terms.map(|(weight, payoff)| weight * payoff).sum()
}
