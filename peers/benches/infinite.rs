//! Infinite subtraction sets.

use cgt::short::impartial::games::subtraction::Sub;
use grundy::{BigUint, Effort, Sequence};
use grundy_peers::{Bench, group};

fn main() {
    group(
        "Infinite subtraction sets",
        &[
            ("squares", |bench| values(bench, "squares", bench.size(4_000_000, 200_000))),
            ("small-squares", small_squares),
            ("triangular", |bench| values(bench, "triangular", bench.size(3_000_000, 100_000))),
            ("cubes", |bench| values(bench, "cubes", bench.size(20_000_000, 500_000))),
            ("primes", |bench| values(bench, "primes", bench.size(400_000, 30_000))),
            ("fibonacci", |bench| values(bench, "fibonacci", bench.size(100_000_000, 1_000_000))),
            ("factorials", |bench| values(bench, "factorials", bench.size(300_000_000, 1_000_000))),
            ("cold-squares", |bench| cold(bench, "squares", bench.size(1 << 27, 1 << 22))),
            ("cold-cubes", |bench| cold(bench, "cubes", bench.size(1 << 27, 1 << 22))),
        ],
    );
}

/// The number of cold heaps and, for values, their sum.
type Totals = (BigUint, Option<BigUint>);

fn values(bench: &Bench, set: &str, last: usize) {
    let moves = members(set, last);
    bench
        .race(format!("values to {last}"), |effort| summary(set, Sequence::Grundy, last, effort))
        .two_threads()
        .rival("plain loop", || plain_values(&moves, last));
}

fn small_squares(bench: &Bench) {
    let last = bench.size(1_000_000, 50_000);
    let moves = members("squares", last);
    let grundy = |effort: &Effort| summary("squares", Sequence::Grundy, last, effort);
    let by_cgt = || Sub::new(moves.iter().map(|&amount| amount as u32).collect()).grundy_sequence();
    bench
        .race(format!("values to {last}"), grundy)
        .rival("plain loop", || plain_values(&moves, last))
        .rival("`cgt`", || totals(by_cgt().take(last + 1).map(|value| value.value().into())));
}

fn cold(bench: &Bench, set: &str, last: usize) {
    let moves = members(set, last);
    bench
        .race(format!("outcomes to {last}"), |effort| summary(set, Sequence::Outcome, last, effort))
        .two_threads()
        .rival("plain sieve", || (plain_cold(&moves, last).into(), None));
}

fn summary(set: &str, sequence: Sequence, last: usize, effort: &Effort) -> grundy::Result<Totals> {
    let summary = grundy::sequence(&set.parse()?, sequence, 0..=last, effort)?.summary()?;
    Ok((summary.cold, summary.sum))
}

fn totals(values: impl Iterator<Item = u64>) -> Totals {
    let (cold, sum) = values.fold((0, 0), |(cold, sum), n| (cold + u64::from(n == 0), sum + n));
    (cold.into(), Some(sum.into()))
}

fn members(set: &str, last: usize) -> Vec<usize> {
    let is_prime = |n: &usize| (2..=n.isqrt()).all(|factor| !n.is_multiple_of(factor));
    let members: Box<dyn Iterator<Item = usize>> = match set {
        "squares" => Box::new((1..).map(|k| k * k)),
        "triangular" => Box::new((1..).map(|k| k * (k + 1) / 2)),
        "cubes" => Box::new((1..).map(|k| k * k * k)),
        "primes" => Box::new((2..).filter(is_prime)),
        "fibonacci" => Box::new((1..).map(|k| (0..k).fold((1, 1), |(a, b), _| (b, a + b)).0)),
        "factorials" => Box::new((1..).map(|k| (1..=k).product())),
        _ => unreachable!("{set} has no workload"),
    };
    members.take_while(|&member| member <= last).collect()
}

/// The mex of every heap's options: by a bit mask where that is wide enough, or else by stamping
/// each value with the last heap that saw it.
fn plain_values(moves: &[usize], last: usize) -> Totals {
    let (mut values, mut stamps) = (vec![0u16; last + 1], Box::new([u32::MAX; 1 << 16]));
    for heap in 0..=last {
        let options = moves.iter().map_while(|&amount| values.get(heap.wrapping_sub(amount)));
        values[heap] = if moves.len() < 64 {
            options.fold(0u64, |seen, value| seen | 1 << value).trailing_ones() as u16
        } else {
            options.for_each(|&value| stamps[usize::from(value)] = heap as u32);
            stamps.iter().take_while(|&&stamp| stamp == heap as u32).count() as u16
        };
    }
    totals(values.into_iter().map(u64::from))
}

/// The sieve, in segments that fit in the cache. Each move remembers the next cold heap that it has
/// not been added to.
fn plain_cold(moves: &[usize], last: usize) -> usize {
    const SEGMENT: usize = 1 << 18;
    let (mut cold, mut next) = (Vec::new(), vec![0; moves.len()]);
    let (short, long) = moves.split_at(moves.partition_point(|&amount| amount < SEGMENT));
    let mut hot = vec![false; 2 * SEGMENT];
    for start in (0..=last).step_by(SEGMENT) {
        for (amount, next) in long.iter().zip(&mut next) {
            for heap in cold[*next..].iter().take_while(|&heap| heap + amount < start + SEGMENT) {
                hot[heap + amount - start] = true;
                *next += 1;
            }
        }
        for at in 0..SEGMENT.min(last + 1 - start) {
            if !hot[at] {
                cold.push(start + at);
                short.iter().for_each(|amount| hot[at + amount] = true);
            }
        }
        hot.copy_within(SEGMENT.., 0);
        hot[SEGMENT..].fill(false);
    }
    cold.len()
}
