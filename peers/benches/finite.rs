//! Finite subtraction sets.

use std::hint::black_box;
use std::io::Write;

use cgt::short::impartial::games::subtraction::Sub;
use grundy::sweep::Sweep;
use grundy::{Effort, Format, Keep, Sequence, Writer};
use grundy_peers::{Bench, group};
use ogs::Solver;

fn main() {
    group(
        "Finite subtraction sets",
        &[
            ("triples", |bench| census(bench, Some(3), bench.size(256, 40), Sequence::Grundy)),
            ("quadruples", |bench| census(bench, Some(4), bench.size(80, 24), Sequence::Grundy)),
            ("subsets", |bench| census(bench, None, bench.size(22, 14), Sequence::Grundy)),
            ("long-period", long_period),
            ("values", values),
            ("small-triples", small_triples),
            ("quintuples", |bench| census(bench, Some(5), bench.size(48, 20), Sequence::Grundy)),
            ("outcomes", |bench| census(bench, Some(3), bench.size(256, 40), Sequence::Outcome)),
            ("csv", csv),
        ],
    );
}

/// The number of games, the sum of their preperiods, and the sum of their periods.
type Totals = [u128; 3];

fn census(bench: &Bench, size: Option<usize>, max: usize, sequence: Sequence) {
    let moves = size.map_or("any number of".into(), |size| size.to_string());
    let about = format!("{sequence} periods, {moves} moves up to {max}");
    let mut plain = Plain::new(sequence);
    bench
        .race(about, |effort| swept(size, max, sequence, effort))
        .two_threads()
        .rival("plain loop", || totals(size, max, |moves| plain.cycle(moves)));
}

fn small_triples(bench: &Bench) {
    let (max, mut plain) = (bench.size(64, 24), Plain::new(Sequence::Grundy));
    let by_ogs = |moves: &[usize]| {
        let (mut solver, mut more) = (ogs_solver(moves), 2 * moves[2]);
        loop {
            solver.nth(more - 1);
            match solver.period() {
                Some(cycle) => return cycle,
                None => more = solver.nimbers().len(),
            }
        }
    };
    let about = format!("grundy periods, 3 moves up to {max}");
    bench
        .race(about, |effort| swept(Some(3), max, Sequence::Grundy, effort))
        .rival("plain loop", || totals(Some(3), max, |moves| plain.cycle(moves)))
        .rival("`ogs`", || totals(Some(3), max, by_ogs));
}

fn long_period(bench: &Bench) {
    let s = bench.size(200, 20);
    let moves = [s, 4 * s, 12 * s + 1, 16 * s + 1];
    let game = grundy::Game::subtraction(moves.map(|amount| amount as u64)).unwrap();
    let grundy = |effort: &Effort| {
        let effort = effort.clone().with_limit(100_000_000_000);
        let cycle = grundy::period(&game, Sequence::Grundy, &effort)?.periodicity.proved();
        Ok(cycle.map(|cycle| (cycle.preperiod as usize, cycle.period as usize)))
    };
    bench
        .race(format!("the period of {game}"), grundy)
        .rival("plain loop", || Some(Plain::new(Sequence::Grundy).cycle(&moves)));
}

fn values(bench: &Bench) {
    let (moves, count) = ([2, 5, 7], bench.size(20_000_000, 200_000));
    let grundy = |effort: &Effort| {
        grundy::sequence(&"2,5,7".parse()?, Sequence::Grundy, 0..=count - 1, effort)?.to_vec()
    };
    let by_cgt = || Sub::new(moves.map(|amount| amount as u32).into()).grundy_sequence();
    bench
        .race(format!("a list of {count} values of {{2,5,7}}"), grundy)
        .rival("plain loop", || {
            let mut plain = Plain::new(Sequence::Grundy);
            plain.grow(&moves, count);
            plain.terms.into_iter().map(u64::from).collect()
        })
        .rival("`cgt`", || by_cgt().take(count).map(|value| value.value().into()).collect())
        .rival("`ogs`", || ogs_solver(&moves).take(count).map(u64::from).collect());
}

fn csv(bench: &Bench) {
    let count = bench.size(20_000_000, 200_000);
    let grundy = |effort: &Effort| {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(Format::Csv, &mut bytes);
        grundy::sequence(&"2,5,7".parse()?, Sequence::Grundy, 0..=count - 1, effort)?
            .write(Keep::All, &mut writer)?;
        writer.finish()?;
        Ok(bytes)
    };
    bench.race(format!("{count} values of {{2,5,7}} as CSV"), grundy).rival("plain loop", || {
        let (mut plain, mut bytes) = (Plain::new(Sequence::Grundy), b"heap,grundy\n".to_vec());
        plain.grow(&[2, 5, 7], count);
        for (heap, value) in plain.terms.iter().enumerate() {
            writeln!(bytes, "{heap},{value}").unwrap();
        }
        bytes
    });
}

fn swept(
    size: Option<usize>,
    max: usize,
    sequence: Sequence,
    effort: &Effort,
) -> grundy::Result<Totals> {
    let sweep = match size {
        Some(size) => Sweep::sets(size as u64, max as u64),
        None => Sweep::subsets(max as u64),
    };
    let summary = sweep?.with_sequence(sequence).summary(effort)?;
    Ok([summary.games.into(), summary.preperiod_sum, summary.period_sum])
}

/// Goes through the sets of `size` moves, or of any size, in lexicographic order.
fn totals(
    size: Option<usize>,
    max: usize,
    mut cycle: impl FnMut(&[usize]) -> (usize, usize),
) -> Totals {
    let (mut totals, mut moves, mut next) = ([0; 3], Vec::new(), 1);
    loop {
        if next <= max && size != Some(moves.len()) {
            moves.push(next);
            if size.is_none_or(|size| size == moves.len()) {
                let (preperiod, period) = cycle(&moves);
                totals
                    .iter_mut()
                    .zip([1, preperiod, period])
                    .for_each(|(sum, n)| *sum += n as u128);
            }
            next += 1;
        } else if let Some(last) = moves.pop() {
            next = last + 1;
        } else {
            return totals;
        }
    }
}

/// A subtraction game is the octal game with a 3 in the place of each move.
fn ogs_solver(moves: &[usize]) -> ogs::NaiveSolver {
    let places = 1..=moves[moves.len() - 1];
    let digits: String =
        places.map(|place| if moves.contains(&place) { '3' } else { '0' }).collect();
    ogs::NaiveSolver::new(format!("0.{digits}").parse().unwrap())
}

/// The loop that anyone would write: a mex by bit mask, and a search for a repeated window.
struct Plain {
    /// 1 for outcomes.
    cap: u8,
    terms: Vec<u8>,
}

impl Plain {
    fn new(sequence: Sequence) -> Self {
        Self { cap: if sequence == Sequence::Grundy { u8::MAX } else { 1 }, terms: Vec::new() }
    }

    fn grow(&mut self, moves: &[usize], count: usize) {
        let (moves, known) = (black_box(moves), self.terms.len());
        self.terms.resize(count, 0);
        let terms = &mut self.terms[..];
        for heap in known..count {
            let options = moves.iter().map_while(|&amount| terms.get(heap.wrapping_sub(amount)));
            let seen = options.fold(0u64, |seen, value| seen | 1 << value);
            terms[heap] = (seen.trailing_ones() as u8).min(self.cap);
        }
    }

    /// The least preperiod and period.
    fn cycle(&mut self, moves: &[usize]) -> (usize, usize) {
        let width = moves[moves.len() - 1];
        self.terms.clear();
        let period = loop {
            self.grow(moves, 2 * self.terms.len().max(2 * width));
            if let Some(period) = last_repeat(&self.terms, width) {
                break period;
            }
        };
        let mut pairs = self.terms.iter().zip(&self.terms[period..]);
        (pairs.rposition(|(term, later)| term != later).map_or(0, |last| last + 1), period)
    }
}

/// How far back the last `width` terms last stood, by Karp and Rabin's method.
fn last_repeat(terms: &[u8], width: usize) -> Option<usize> {
    const RADIX: u64 = 0x2545_f491_4f6c_dd1d;
    let roll = |hash: u64, term: &u8| hash.wrapping_mul(RADIX).wrapping_add((*term).into());
    let (earlier, window) = terms.split_at(terms.len() - width);
    let (target, weight) = (window.iter().rfold(0, roll), RADIX.wrapping_pow(width as u32));
    let mut hash = target;
    let found =
        earlier.iter().zip(&terms[width..]).enumerate().rfind(|&(at, (enters, &leaves))| {
            hash = roll(hash, enters).wrapping_sub(weight.wrapping_mul(leaves.into()));
            hash == target && terms[at..].starts_with(window)
        });
    found.map(|(at, _)| earlier.len() - at)
}
