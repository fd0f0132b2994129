//! Games that are not played on heaps. Where the plain search is quick enough, it is the rival.

use grundy::related::{self, Board, GuessingRule, Spreading};
use grundy::{Effort, Result};
use grundy_peers::{Bench, group};

fn main() {
    group(
        "Related games",
        &[
            ("saturation", saturation),
            ("connect-four", connect_four),
            ("containment", containment),
            ("lights-out", lights_out),
            ("guessing", guessing),
            ("multiplication", multiplication),
            ("styles", styles),
        ],
    );
}

fn against_reference<A: PartialEq + std::fmt::Debug>(
    bench: &Bench,
    about: String,
    solve: impl Fn(&Effort) -> Result<A>,
) {
    let plain = Effort::new().with_reference(true);
    bench.race(about, &solve).rival("`--reference`", || solve(&plain).expect("the case is small"));
}

fn saturation(bench: &Bench) {
    let n = bench.size(8, 6);
    bench.race(format!("the 3-subsets of 1..{n}"), |effort| {
        related::saturation(n, 3, effort).map(|game| (game.fast_starts, game.slow_starts))
    });
}

fn connect_four(bench: &Bench) {
    let width = bench.size(5, 3);
    against_reference(bench, format!("{width}x4, four in a row, with gravity"), |effort| {
        let game = related::positional(&Board::grid(&[width, 4], 4, true)?, effort)?;
        Ok((game.result, game.moves))
    });
}

fn containment(bench: &Bench) {
    let side = bench.size(4, 3);
    against_reference(bench, format!("the {side}x{side} grid from an inner cell"), |effort| {
        let (grid, rules) =
            (format!("grid:{side}x{side}").parse()?, Spreading::new(Some(1), 1.into()));
        Ok(related::containment(&grid, &[side + 1], &rules, effort)?.occupied)
    });
}

fn lights_out(bench: &Bench) {
    bench.race("the 30x30 grid modulo 6, all labels 1", |effort| {
        let game = related::lights_out(&"grid:30x30".parse()?, 6, Some(&[1; 900]), effort)?;
        Ok((game.kernel_size, game.toggles))
    });
}

fn guessing(bench: &Bench) {
    let weights = vec![1.into(); bench.size(200, 40)];
    bench.race(format!("{} points, no overbid", weights.len()), |effort| {
        Ok(related::guessing(&weights, GuessingRule::NoOverbid, effort)?.strategy)
    });
}

fn multiplication(bench: &Bench) {
    let numbers: Vec<u64> = (10..=99).collect();
    against_reference(bench, "10..99 on both sides".to_owned(), |effort| {
        Ok(related::multiplication(&numbers, &numbers, &[1, 2, 3], 10, effort)?.value)
    });
}

fn styles(bench: &Bench) {
    let games = bench.size(1000, 100);
    bench.race(format!("a match of {games} games, exactly"), |effort| {
        Ok(related::styles(&".45,0,.55".parse()?, &"0,.9,.1".parse()?, games, effort)?.gain)
    });
}
