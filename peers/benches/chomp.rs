//! The general search, on Chomp.

use grundy::{BigUint, Effort, Solution, Sum};
use grundy_peers::{Bench, group};

fn main() {
    group("The general search", &[("chomp", chomp)]);
}

fn chomp(bench: &Bench) {
    let side = bench.size("12", "9");
    let position = format!("{side}x{side}");
    bench
        .race(format!("the value of {position}"), |effort| value(&position, effort))
        .two_threads()
        .program("`igsolve`", &["igsolve", "chomp", "-r", side, "-c", side], |output| {
            let mut lines = output.lines();
            lines.find_map(|line| line.strip_prefix("Nimber of initial position: ")?.parse().ok())
        });
}

fn value(position: &str, effort: &Effort) -> grundy::Result<Option<BigUint>> {
    match grundy::solve(&Sum::new(&"chomp".parse()?, position)?, effort)? {
        Solution::Impartial(solution) => Ok(solution.grundy),
        other => unreachable!("Chomp is impartial, and this is not: {other}"),
    }
}
