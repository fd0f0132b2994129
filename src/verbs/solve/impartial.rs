//! Normal play: by Sprague and Grundy, the value of a sum is the exclusive or of its values.

use num_bigint::BigUint;

use super::ImpartialSolution;
use super::solution::Moves;
use super::sum::Component;
use crate::base::{ErrorKind, Outcome, Result, Sequence, Status, words};
use crate::ruleset::Summand;

pub(super) fn solve(
    summands: &mut [&mut dyn Summand],
    components: &[Component],
    sequence: Sequence,
    max_moves: usize,
) -> Result<ImpartialSolution> {
    let mut moves = Moves::new(max_moves);
    let mut listed = Ok(());
    let (outcome, grundy) = if let ([(game, at)], Sequence::Outcome) = (components, sequence) {
        let outcome = summands[*game].outcome(at)?;
        // A hot position has a winning move, which may be far harder to find than the outcome.
        moves.truncated = outcome == Outcome::N && max_moves == 0;
        if outcome == Outcome::N {
            listed = moves.gather(0, at, |visit| summands[*game].cold_options(at, visit));
        }
        (outcome, None)
    } else {
        let value = |(game, at): &Component| summands[*game].value(at);
        let values: Vec<BigUint> = components.iter().map(value).collect::<Result<_>>()?;
        let total = values.iter().fold(BigUint::ZERO, |total, value| total ^ value);
        let outcome = Outcome::mover_wins(total != BigUint::ZERO);
        for (index, (game, at)) in components.iter().enumerate().filter(|_| outcome == Outcome::N) {
            let target = &total ^ &values[index];
            listed = listed.and_then(|()| {
                moves.gather(index, at, |visit| summands[*game].options_worth(at, &target, visit))
            });
        }
        (outcome, (sequence == Sequence::Grundy).then_some(total))
    };

    // The moves can cost far more than the outcome, which must not be lost with them.
    let unfinished = match listed {
        Err(error) if error.kind() == ErrorKind::Undecided => Some(error.to_string()),
        listed => listed.map(|()| None)?,
    };
    moves.truncated |= unfinished.is_some();

    let (statuses, mut methods): (Vec<Status>, Vec<String>) =
        summands.iter().map(|summand| summand.basis()).unzip();
    let status = statuses.into_iter().find(|&status| status != Status::Proved);
    methods.dedup();
    let method = words::joined(methods, "; ");
    let solution = moves.solution(outcome, grundy, status.unwrap_or(Status::Proved), method);
    Ok(ImpartialSolution { unfinished, ..solution })
}
