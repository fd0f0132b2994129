use super::*;
use crate::base::words::joined;
use crate::related::efforts;

fn solved(matrix: &Matrix, effort: &Effort) -> Equilibrium {
    solve((matrix.len(), matrix[0].len()), |row| matrix[row].clone(), effort).unwrap()
}

#[test]
fn a_small_game_has_its_one_solution() {
    for effort in efforts() {
        let found = solved(&[vec![3, -1], vec![-2, 1]], &effort);
        let all = [vec![found.value], found.rows, found.columns].concat();
        assert_eq!(joined(all, " "), "1/7 3/7 4/7 2/7 5/7");
    }
}

#[test]
fn the_check_refuses_a_mix_that_is_not_optimal() {
    let check = |down: [i32; 2], across: [i32; 2]| {
        let weights = [down, across].map(|side| side.map(BigInt::from).to_vec());
        checked(&[vec![3, -1], vec![-2, 1]], weights).is_some()
    };
    assert!(check([3, 4], [4, 10]));
    assert!(!check([4, 3], [2, 5]) && !check([3, 4], [1, 2]) && !check([0, 0], [2, 5]));
}

#[test]
fn random_games_agree_with_the_exact_simplex_method() {
    let mut random = fastrand::Rng::with_seed(2);
    for most in [1, 3, 1000, MAX_PAYOFF as i64].repeat(50) {
        let (height, width) = (random.usize(1..9), random.usize(1..9));
        let matrix: Vec<Vec<i64>> =
            (0..height).map(|_| (0..width).map(|_| random.i64(-most..=most)).collect()).collect();
        let [fast, plain] = efforts().map(|effort| solved(&matrix, &effort).value);
        assert_eq!(fast, plain);

        // The fast route must get there by itself, without the fallback.
        let positive: Vec<Vec<i64>> =
            matrix.iter().map(|row| row.iter().map(|entry| entry + most + 1).collect()).collect();
        let found = refined(&positive, &Effort::new()).unwrap().unwrap();
        assert_eq!(checked(&matrix, found).unwrap().value, plain);
    }
}

/// The least chances in this game are far below the noise, so the first guess is wrong.
#[test]
fn refinement_mends_a_wrong_guess() {
    let row = |x: i64| {
        (0..200).map(|y| 201 + (y - x).signum() * (2 * x.max(y) - x.min(y) - 200)).collect()
    };
    let (matrix, effort) = ((0..200).map(row).collect::<Vec<Vec<i64>>>(), Effort::new());
    let basis = float::Tableau::new(&matrix, 399).optimise(&effort).unwrap().unwrap();
    assert!(checked(&matrix, weights(&matrix, &basis, &effort).unwrap().unwrap()).is_none());
    let found = checked(&matrix, refined(&matrix, &effort).unwrap().unwrap());
    assert_eq!(found.unwrap().value, 201.into());
}

#[test]
fn payoffs_too_fine_for_floating_point_are_still_exact() {
    let huge = MAX_PAYOFF as i64;
    let matrix = [vec![3, -1, huge], vec![-2, 1, huge], vec![-huge, -huge, 0]];
    assert_eq!(solved(&matrix, &Effort::new()).value, Fraction::new(1, 7));
}

#[test]
fn on_a_finite_group_the_value_is_the_share_of_the_winning_set() {
    for (order, winning) in [(5, vec![0, 2]), (6, vec![1, 2, 4]), (6, vec![5])] {
        let row = |a| (0..order).map(|b| winning.contains(&((a + b) % order)).into()).collect();
        let matrix: Vec<Vec<i64>> = (0..order).map(row).collect();
        assert_eq!(solved(&matrix, &Effort::new()).value, Fraction::new(winning.len(), order));
    }
}
