//! Octal games.

use grundy::{BigUint, Effort, Sequence};
use grundy_peers::{Bench, group};
use ogs::{RC2Solver, Solver};

fn main() {
    group(
        "Octal games",
        &[
            ("officers", |bench| values(bench, "0.6", bench.size(1 << 20, 1 << 16))),
            ("treblecross", |bench| values(bench, "0.007", bench.size(1 << 20, 1 << 15))),
            ("few-values", |bench| values(bench, "0.14", bench.size(1 << 20, 1 << 16))),
            ("no-mask", |bench| values(bench, "0.004", bench.size(1 << 17, 1 << 15))),
        ],
    );
}

/// The sum of the values of the first `heaps` heaps. The rival is what `ogsolve -m rc2s` runs.
fn values(bench: &Bench, code: &str, heaps: usize) {
    let grundy = |effort: &Effort| {
        let mut values = grundy::sequence(&code.parse()?, Sequence::Grundy, 0..=heaps - 1, effort)?;
        Ok(values.summary()?.sum)
    };
    let by_ogs = || {
        let game = code.parse().expect("the code is octal");
        let values = RC2Solver::<false>::with_capacity(game, heaps).take(heaps);
        Some(BigUint::from(values.map(u64::from).sum::<u64>()))
    };
    bench.race(format!("{code}, {heaps} heaps"), grundy).two_threads().rival("`ogs`", by_ogs);
}
