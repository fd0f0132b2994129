use super::*;
use crate::base::{Outcome, words};

fn solved(sum: &Sum, effort: &Effort) -> ImpartialSolution {
    let solution = solve(sum, effort).unwrap();
    let Solution::Impartial(solution) = solution else { panic!("{solution:?}") };
    ImpartialSolution { method: String::new(), ..solution }
}

fn sum(game: &str, at: &str) -> Sum {
    Sum::new(&game.parse().unwrap(), at).unwrap()
}

#[test]
fn shortcuts_give_the_moves_that_the_rules_give() {
    let mut random = fastrand::Rng::with_seed(5);
    let reference = Effort::new().with_reference(true);
    for _ in 0..150 {
        let mut part = || {
            let game = random.choice(["2,4,7", "3..7", "2,9", "nim", "4,6,11,14"]).unwrap();
            format!("{game}@{}", random.u32(0..if game == "nim" { 20 } else { 900 }))
        };
        let (first, second) = (part(), part());
        let (game, at) = first.split_once('@').unwrap();
        for sum in [sum(game, at), sum(game, at).plus_text(&second).unwrap()] {
            let whole = solved(&sum, &Effort::new());
            assert_eq!(whole, solved(&sum, &reference), "{sum:?}");
            let outcome = solved(&sum.asking(Sequence::Outcome), &Effort::new());
            assert_eq!(outcome, ImpartialSolution { grundy: None, ..whole });
        }
    }
}

#[test]
fn misere_nim_equals_the_search() {
    for code in 0..6u32.pow(4) {
        let heaps = words::joined([1, 6, 36, 216].map(|place| code / place % 6), " ");
        let sum = sum("nim", &heaps).asking(Sequence::Misere);
        let searched = solved(&sum, &Effort::new().with_reference(true));
        assert_eq!(solved(&sum, &Effort::new()), searched, "{heaps}");
    }
}

#[test]
fn one_misere_heap_equals_the_search() {
    for heap in 0..60 {
        let [alone, with_empty] = [format!("{heap}"), format!("{heap} 0")]
            .map(|at| solved(&sum("2,5,7", &at).asking(Sequence::Misere), &Effort::new()));
        assert_eq!(alone, with_empty);
    }
}

#[test]
fn the_list_of_moves_is_cut_only_when_there_are_more() {
    let cut = |most| solved(&sum("1,2,4,8,16,32", "100").with_max_moves(most), &Effort::new());
    let rests: Vec<String> = cut(3).moves.into_iter().flat_map(|step| step.to).collect();
    assert_eq!(rests, ["99", "96", "84"]);
    assert_eq!([cut(3).truncated, cut(2).truncated, cut(0).truncated], [false, true, true]);
    assert_eq!(cut(0).outcome, Outcome::N);
}
