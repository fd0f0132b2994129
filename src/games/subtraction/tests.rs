use super::*;
use crate::sequence::plain::{self as rules, searched};

fn game(moves: impl IntoIterator<Item = u32>) -> Subtraction {
    Subtraction::new(MoveSet::new(moves).unwrap())
}

fn reference() -> Effort {
    Effort::new().with_reference(true)
}

#[test]
fn the_closed_forms_equal_the_search() {
    let mut random = fastrand::Rng::with_seed(3);
    let small = (1..=14).flat_map(|b| (1..=b).map(move |a| (a, b)));
    let large: Vec<_> = (0..10).map(|_| (random.u32(1..60), random.u32(60..150))).collect();
    for game in small.chain(large).flat_map(|(a, b)| [game(a..=b), game([a, b])]) {
        for (heap, value) in searched(&game, 5 * u64::from(game.moves.largest())).iter().enumerate()
        {
            assert_eq!(game.formula(&heap.into()), Some((*value).into()), "{game} {heap}");
        }
        for sequence in [Sequence::Grundy, Sequence::Outcome] {
            let [fast, plain] = [Effort::new(), reference()].map(|effort| {
                let finding = game.period(sequence, &effort).unwrap();
                (finding.periodicity.proved().unwrap(), finding.max_value)
            });
            assert_eq!(fast, plain, "{game}");
        }
    }
}

#[test]
fn the_plain_period_is_the_least_that_the_rules_show() {
    for mask in 1..256u32 {
        let game = game((1..=8).filter(|amount| mask >> (amount - 1) & 1 == 1));
        for sequence in [Sequence::Grundy, Sequence::Outcome, Sequence::Misere] {
            let mut terms = Vec::new();
            let mut keep = |block: &[u32]| {
                terms.extend_from_slice(block);
                Ok(())
            };
            rules::scan(&game, sequence, 0..200, &reference(), &mut keep).unwrap();
            assert_eq!(game.table(sequence, 200, &reference()).unwrap(), terms);
            let cycle = observe::observed(&terms, 0, false).cycle().unwrap();

            let needed = cycle.end() + u64::from(game.moves.largest());
            for (limit, expected) in [(needed, Some(cycle)), (needed - 1, None)] {
                let finding = game.period(sequence, &reference().with_limit(limit)).unwrap();
                assert_eq!(finding.periodicity.proved(), expected, "{game} {sequence}");
            }
        }
    }
}

#[test]
fn three_repetitions_are_not_a_proof() {
    let period = |limit| {
        let effort = Effort::new().with_limit(limit);
        game([1, 2, 300]).period(Sequence::Grundy, &effort).unwrap().periodicity
    };
    assert_eq!(period(200), Periodicity::Observed(Cycle::new(0, 3)));
    assert_eq!(period(2000).proved().unwrap().period, 301);
}
