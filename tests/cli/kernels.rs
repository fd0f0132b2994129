//! The kernels for finite sets give known answers, and the same bytes at every instruction level.

use crate::support::{Folder, finish, grundy, json};

#[test]
fn periods_equal_the_known_ones() {
    let table = include_str!("../data/subtraction-periods.csv");
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(table.as_bytes());
    let rows: Vec<(String, String, Option<u64>, u64, String)> =
        reader.deserialize().collect::<Result<_, _>>().unwrap();
    assert!(rows.len() > 30);
    for (set, sequence, preperiod, period, _) in rows {
        let flag = if sequence == "outcome" { "--outcomes" } else { "" };
        let found = json(&format!("period {set} {flag} --memory 16M"));
        assert_eq!(found["status"], "proved", "{set} {sequence}");
        assert_eq!(found["period"], period, "{set} {sequence}");
        assert!(preperiod.is_none_or(|heap| found["preperiod"] == heap), "{set} {sequence}");
    }
}

#[test]
fn every_level_gives_the_bytes_of_the_reference() {
    let folder = Folder::new();
    for command in [
        "sweep --max 10",
        "sweep --size 4 --max 18 --misere",
        "sweep a,b,100 --for a=1..20 --for b=30..70 --limit 500",
        "seq 3,70,200,901 --from 5000 --to 7000",
        "seq 1,7,8 --seed 0111 --to 200",
    ] {
        let command = format!("{command} --format csv");
        let expected = grundy(&format!("{command} --reference"));
        assert!(expected.stdout.lines().count() > 200, "{expected:?}");
        for level in ["scalar", "neon", "avx2", "avx512"] {
            let run = finish(folder.command(&command).env("GRUNDY_SIMD", level), "");
            assert!(run.exits(expected.status) == expected.stdout, "{command} at {level}");
        }
    }
}

#[test]
fn a_long_period_is_proved_at_its_exact_limit() {
    let needed = 68_549 + 7_130_451 + 801;
    assert_eq!(json(&format!("period 50,200,601,801 --limit {needed}"))["period"], 7_130_451);
    let short = grundy(&format!("period 50,200,601,801 --limit {} --format csv", needed - 1));
    assert!(short.exits(3).contains("unknown"));
}

#[test]
fn a_common_factor_costs_nothing() {
    let found = json("period 2e8,4e8,7e8 --limit 1e10 --memory 1M");
    assert_eq!(found["preperiod"], 800_000_000);
    assert_eq!(found["period"], 300_000_000);
}
