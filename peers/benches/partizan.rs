//! Canonical forms of partizan subtraction games.

use std::collections::HashMap;

use cgt::short::partizan::canonical_form::CanonicalForm;
use grundy::Effort;
use grundy::partizan::{Form, Forms, Player};
use grundy_peers::{Bench, group};

/// Left's moves and Right's.
type Moves<'a> = [&'a [usize]; 2];

const MOVES: Moves<'static> = [&[1, 3], &[2, 3]];

/// Prints the digest of the canonical form of each heap up to its argument.
const PYCGT: &str = "
import functools, sys
from pycgt.game import game
sys.setrecursionlimit(100_000)

@functools.cache
def digest(form):
    left, right = (sum(digest(it) ** 3 for it in side) for side in (form.left, form.right))
    return (1 + 31 * left + 97 * right) % 1_000_000_007

values = []
for heap in range(int(sys.argv[1]) + 1):
    left, right = ([values[heap - n] for n in side if n <= heap] for side in ((1, 3), (2, 3)))
    values.append(game(left, right))
print(*map(digest, values))
";

fn main() {
    group("Partizan subtraction", &[("partizan", partizan), ("small-partizan", small_partizan)]);
}

fn partizan(bench: &Bench) {
    let last = bench.size(200, 40);
    let grundy = |effort: &Effort| {
        let ((mut forms, values), mut known) = (by_grundy(MOVES, last, effort)?, HashMap::new());
        Ok(values.into_iter().map(|value| digest(value, &mut forms, &mut known)).collect())
    };
    let read =
        |text: &str| text.split_whitespace().map(|it| it.parse().unwrap()).collect::<Vec<_>>();
    bench.race(format!("canonical forms of partizan:1,3/2,3 to heap {last}"), grundy).program(
        "`pycgt`",
        &["python3", "-c", PYCGT, &last.to_string()],
        read,
    );
}

/// `cgt` keeps a form as a tree, whose size is exponential in the heap, so it cannot reach heap 200.
fn small_partizan(bench: &Bench) {
    let last = bench.size(24, 16);
    let grundy = |effort: &Effort| {
        let (mut forms, values) = by_grundy(MOVES, last, effort)?;
        values.into_iter().map(|it| Ok(forms.options(it, Player::Left)?.len())).collect()
    };
    bench.race(format!("the same to heap {last}"), grundy).rival("`cgt`", || {
        by_cgt(MOVES, last).iter().map(|value| value.left_moves().count()).collect::<Vec<_>>()
    });

    // The race compares the numbers of options. Whole forms are compared off the clock.
    let sets: [&[usize]; 7] = [&[1], &[2], &[1, 2], &[1, 3], &[2, 3], &[1, 4], &[1, 2, 5]];
    let others = sets.into_iter().flat_map(|left| sets.map(|right| ([left, right], 12)));
    for (moves, last) in others.chain([(MOVES, last)]) {
        let (mut forms, values) = by_grundy(moves, last, &Effort::new()).unwrap();
        for (heap, (&ours, theirs)) in values.iter().zip(by_cgt(moves, last)).enumerate() {
            assert_eq!(copied(&theirs, &mut forms), ours, "`cgt` differs on {moves:?} at {heap}");
        }
    }
}

fn options<T: Clone>(moves: Moves<'_>, earlier: &[T]) -> [Vec<T>; 2] {
    let option = |amount: &usize| earlier.get(earlier.len().checked_sub(*amount)?).cloned();
    moves.map(|side| side.iter().filter_map(option).collect())
}

fn by_grundy(moves: Moves<'_>, last: usize, effort: &Effort) -> grundy::Result<(Forms, Vec<Form>)> {
    let (mut forms, mut values) = (Forms::new(effort), Vec::new());
    for _ in 0..=last {
        let [left, right] = options(moves, &values);
        values.push(forms.with_options(&left, &right)?);
    }
    Ok((forms, values))
}

fn by_cgt(moves: Moves<'_>, last: usize) -> Vec<CanonicalForm> {
    let mut values = Vec::new();
    for _ in 0..=last {
        let [left, right] = options(moves, &values);
        values.push(CanonicalForm::new_from_moves(left, right));
    }
    values
}

/// A hash of the shape of a form, as the Python program computes it.
fn digest(form: Form, forms: &mut Forms, known: &mut HashMap<Form, u128>) -> u128 {
    if let Some(&digest) = known.get(&form) {
        return digest;
    }
    let [left, right] = [Player::Left, Player::Right].map(|player| {
        let options = forms.options(form, player).unwrap().to_vec();
        options.into_iter().map(|option| digest(option, forms, known).pow(3)).sum::<u128>()
    });
    *known.entry(form).or_insert((1 + 31 * left + 97 * right) % 1_000_000_007)
}

/// The same form in `forms`, which must find nothing to simplify at any level.
fn copied(theirs: &CanonicalForm, forms: &mut Forms) -> Form {
    let left: Vec<Form> = theirs.left_moves().map(|option| copied(&option, forms)).collect();
    let right: Vec<Form> = theirs.right_moves().map(|option| copied(&option, forms)).collect();
    let form = forms.with_options(&left, &right).unwrap();
    for (player, theirs) in [(Player::Left, left), (Player::Right, right)] {
        let ours = forms.options(form, player).unwrap();
        assert!(ours.len() == theirs.len() && ours.iter().all(|option| theirs.contains(option)));
    }
    form
}
