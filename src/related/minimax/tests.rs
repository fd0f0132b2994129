use super::*;
use crate::related::efforts;

/// For each position its side, and its moves as points and a target.
struct Drawn(Vec<(Side, Vec<(i32, usize)>)>);

impl ScoredGame for &Drawn {
    type Position = usize;
    type Move = usize;

    fn side(&self, &at: &usize) -> Side {
        self.0[at].0
    }

    fn moves(&self, &at: &usize, visit: &mut impl FnMut(usize, i32, usize) -> Step) -> Step {
        (0..).zip(&self.0[at].1).try_for_each(|(name, &(points, next))| visit(name, points, next))
    }
}

#[test]
fn random_games_agree_with_backward_induction() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (mut game, mut values, mut best) = (Drawn(Vec::new()), Vec::new(), Vec::new());
        for at in 0..30 {
            let side = if random.bool() { Side::Maximiser } else { Side::Minimiser };
            let moves: Vec<(i32, usize)> = (0..random.usize(..5).min(at))
                .map(|_| (random.i32(-9..=9), random.usize(..at)))
                .collect();
            let scores: Vec<i32> = moves.iter().map(|&(points, to)| points + values[to]).collect();
            let value =
                if side == Side::Maximiser { scores.iter().max() } else { scores.iter().min() };
            values.push(value.copied().unwrap_or(0));
            best.push((0..moves.len()).filter(|&it| scores[it] == values[at]).collect::<Vec<_>>());
            game.0.push((side, moves));
        }
        for effort in efforts() {
            let mut search = Minimax::new(&game, &effort);
            for at in (0..30).rev() {
                assert_eq!(search.value(&at).unwrap(), values[at]);
                assert_eq!(search.best_moves(&at).unwrap(), best[at]);
            }
        }
    }
}

#[test]
fn endless_play_and_huge_scores_are_errors() {
    let step = |points, next| (Side::Maximiser, vec![(points, next)]);
    let huge = vec![step(i32::MAX, 1), step(i32::MAX, 2), (Side::Maximiser, Vec::new())];
    for game in [Drawn(vec![step(0, 0)]), Drawn(huge)] {
        let error = Minimax::new(&game, &Effort::new()).value(&0).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rules);
    }
}
