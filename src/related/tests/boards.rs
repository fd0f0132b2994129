use super::*;

fn saturated(n: usize, k: usize) -> (usize, usize) {
    let game = saturation(n, k, &Effort::new()).unwrap();
    let meet = |a: &Vec<usize>, b: &Vec<usize>| a.iter().any(|member| b.contains(member));
    for line in [&game.fast_line, &game.slow_line] {
        assert!(
            (0..line.len())
                .all(|at| line[..at].iter().all(|set| *set != line[at] && meet(set, &line[at])))
        );
    }
    (game.fast_starts, game.slow_starts)
}

#[test]
fn saturation_numbers() {
    assert_eq!(
        [4, 5, 6, 7, 8].map(|n| saturated(n, 3)),
        [(4, 4), (10, 10), (10, 10), (11, 12), (14, 12)]
    );
    assert!((4..=10).all(|n| saturated(n, 2) == (3, n - 1)));
    assert!([1, 5, 128].iter().all(|&n| saturated(n, 1) == (1, 1)));
    assert_eq!(
        [saturated(7, 4), saturated(9, 5), saturated(8, 4)],
        [(35, 35), (126, 126), (35, 35)]
    );
}

#[test]
fn saturation_agrees_with_plain_search() {
    for (n, k) in (1..=5).flat_map(|n| (1..=n).map(move |k| (n, k))).chain([(6, 2), (7, 2), (6, 3)])
    {
        agrees((n, k), |effort| saturation(n, k, effort));
    }
}

#[test]
#[ignore = "slow"]
fn saturation_agrees_with_plain_search_on_seven_points() {
    agrees((7, 3), |effort| saturation(7, 3, effort));
}

/// The counts of 90 and 356232 plays are published, in OEIS A342329.
#[test]
fn boxes_have_their_results_and_counts() {
    use Winner::{Draw, First};
    let solved = |board: &Board| positional(board, &Effort::new()).unwrap();
    for (shape, in_a_row, gravity, expected) in [
        ([2, 2], 2, true, (6, First, 13, 6)),
        ([3, 3], 3, false, (8, Draw, 5478, 255_168)),
        ([3, 3], 3, true, (8, Draw, 694, 1310)),
        ([4, 3], 3, true, (14, First, 7157, 133_656)),
        ([3, 4], 3, true, (14, Draw, 2715, 11_004)),
        ([3, 2], 4, true, (0, Draw, 116, 90)),
        ([4, 3], 4, true, (3, Draw, 12_031, 356_232)),
        ([4, 4], 4, true, (10, Draw, 161_029, 47_982_540)),
    ] {
        let board = Board::grid(&shape, in_a_row, gravity).unwrap();
        let (game, census) = (solved(&board), board.census(&Effort::new()).unwrap());
        assert_eq!((game.winning_sets, game.result, census.positions, census.plays), expected);
    }
    assert_eq!(solved(&Board::grid(&[5, 4], 4, true).unwrap()).result, Draw);
    for gravity in [false, true] {
        assert_eq!(solved(&Board::grid(&[3, 3, 3], 3, gravity).unwrap()).result, First);
    }
}

#[test]
fn boxes_have_their_lines() {
    let lines =
        |shape: &[usize], in_a_row| Board::grid(shape, in_a_row, true).unwrap().winning_sets();
    for (n, d) in [(3usize, 2), (3, 3), (4, 3), (8, 2), (2, 6)] {
        assert_eq!(lines(&vec![n; d as usize], n), ((n + 2).pow(d) - n.pow(d)) / 2);
    }
    assert_eq!(lines(&[7, 6], 4), 69);
}

#[test]
fn with_an_order_the_second_player_can_win() {
    let board: Board = "top\nbottom < top".parse().unwrap();
    assert_eq!(agrees(&board, |effort| positional(&board, effort))["result"], "second");
}

#[test]
fn positional_games_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..400 {
        let (cells, mut text) = (random.usize(2..=9), String::new());
        for _ in 0..random.usize(1..9) {
            text += &format!(
                "{}\n",
                joined((0..random.usize(2..5)).map(|_| random.usize(..cells)), " ")
            );
            let high = random.usize(1..cells);
            text.extend(random.bool().then(|| format!("{} < {high}\n", random.usize(..high))));
        }
        agrees(&text, |effort| positional(&text.parse()?, effort));
    }
}
