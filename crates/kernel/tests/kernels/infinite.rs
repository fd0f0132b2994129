//! The kernels for infinite subtraction sets.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use grundy_kernel::infinite::layout::{Crossovers, Layout};
use grundy_kernel::infinite::{cold, layers, masks, modulus};
use grundy_kernel::{Error, Level, Result, Take, level};

use crate::support::{Caller, Store};

const NEVER: usize = usize::MAX;

/// Each way to strike out heaps by itself, and then their mixtures.
const METHODS: [(&str, Crossovers); 6] = [
    ("sieve", Crossovers { push: 4096, pull: 0, convolve: NEVER }),
    ("planes", Crossovers { push: 0, pull: 0, convolve: NEVER }),
    ("search", Crossovers { push: 0, pull: 4096, convolve: NEVER }),
    ("convolution", Crossovers { push: 0, pull: 0, convolve: 0 }),
    ("mixed", Crossovers { push: 40, pull: 60, convolve: 1 }),
    ("measured", Crossovers::MEASURED),
];

/// The mex of each heap's options. In misère play a terminal heap counts as 1.
fn by_the_rules(moves: &[u64], end: u64, misere: bool) -> Vec<u32> {
    let (mut values, mut seen) = (Vec::<u32>::new(), vec![u64::MAX; moves.len() + 2]);
    for heap in 0..end {
        for amount in moves.iter().take_while(|&&amount| amount <= heap) {
            seen[values[(heap - amount) as usize] as usize] = heap;
        }
        let mex = seen.iter().take_while(|&&stamp| stamp == heap).count();
        values.push(if misere && heap < moves[0] { 1 } else { mex as u32 });
    }
    values
}

fn outcomes(values: &[u32]) -> Vec<u32> {
    values.iter().map(|&value| value.min(1)).collect()
}

fn collected(scan: impl FnOnce(Take<'_>) -> Result<()>) -> Result<Vec<u32>> {
    let mut terms = Vec::new();
    scan(&mut |block| {
        terms.extend(block);
        Ok(())
    })?;
    Ok(terms)
}

/// The terms that the masks give, which must be those up to the heap that they report.
fn by_masks(level: Level, moves: &[u64], heaps: Range<u64>, effort: &Caller) -> Result<Vec<u32>> {
    let mut reached = 0;
    let terms = collected(|take| {
        reached = masks::scan(level, moves, heaps.clone(), effort, take)?;
        Ok(())
    })?;
    assert_eq!(terms.len() as u64, reached.saturating_sub(heaps.start));
    Ok(terms)
}

fn powers(exponent: u32, end: u64) -> Vec<u64> {
    (1u64..).map(|k| k.pow(exponent)).take_while(|&amount| amount < end).collect()
}

/// Moves of every size, some at the edges of words and blocks.
fn random_moves(random: &mut fastrand::Rng, count: usize, end: u64, modulus: u64) -> Vec<u64> {
    let edges = [8, 64, 2048 * modulus, 4096 * modulus, 32768 * modulus];
    let mut moves: Vec<u64> = edges.map(|edge| edge + random.u64(0..3) - 1).into();
    moves.extend((0..count).map(|_| (end as f64).powf(random.f64().sqrt()) as u64));
    moves.retain(|&amount| amount < end);
    moves.sort_unstable();
    moves.dedup();
    moves
}

fn best() -> Level {
    level::available().pop().unwrap()
}

#[test]
fn every_method_follows_the_rules_at_every_level() {
    let (mut random, effort) = (fastrand::Rng::with_seed(7), Caller::new(1));
    for (modulus, count, end) in [(1, 10, 9000), (2, 150, 30_001), (5, 0, 45_000), (13, 60, 90_000)]
    {
        let moves = match count {
            0 => powers(2, end),
            _ => random_moves(&mut random, count, end, modulus as u64),
        };
        let [values, misere] = [false, true].map(|misere| by_the_rules(&moves, end, misere));
        for level in level::distinct() {
            for (name, crossovers) in METHODS {
                let layout = Layout::new(level, crossovers, &moves, end, modulus);
                let case = format!("{name} modulo {modulus} at {level:?}");
                let start = random.usize(0..end as usize / 2);
                let cold = |first| {
                    collected(|take| cold::scan(&layout, first, start as u64, &effort, take))
                        .unwrap()
                };
                assert!(cold(0) == outcomes(&values[start..]), "{case}");
                assert!(cold(moves[0]) == outcomes(&misere[start..]), "{case}");
                // Transforms are slow in this build.
                if crossovers.convolve > 1 || modulus == 1 {
                    let layers =
                        collected(|take| layers::scan(&layout, start as u64, &effort, take));
                    assert!(layers.unwrap() == values[start..], "{case}");
                }
            }
        }
    }
}

#[test]
fn short_ranges_end_anywhere() {
    let (moves, effort) = (powers(2, 2100), Caller::new(2));
    let values = by_the_rules(&moves, 2100, false);
    for end in (1..70).chain(2040..2056) {
        let moves = &moves[..moves.partition_point(|&amount| amount < end)];
        let layout = Layout::new(best(), Crossovers::MEASURED, moves, end, 1 + end as usize % 3);
        let values = &values[..end as usize];
        assert_eq!(collected(|take| layers::scan(&layout, 0, &effort, take)).unwrap(), values);
        assert_eq!(
            collected(|take| cold::scan(&layout, 0, 0, &effort, take)).unwrap(),
            outcomes(values)
        );
        assert_eq!(by_masks(best(), moves, 0..end, &effort).unwrap(), values);
    }
}

#[test]
fn the_methods_agree_over_two_tiers_and_on_any_number_of_threads() {
    let end = 300_000;
    let moves = random_moves(&mut fastrand::Rng::with_seed(3), 90, end, 2);
    let values = by_the_rules(&moves, end, false);
    for (threads, (name, crossovers)) in (1..).zip(METHODS) {
        let layout = Layout::new(best(), crossovers, &moves, end, 2);
        assert_eq!(layout.tier_count(), 2);
        let effort = Caller::new(threads);
        let cold = collected(|take| cold::scan(&layout, 0, 0, &effort, take)).unwrap();
        assert!(cold == outcomes(&values), "{name}");
        if crossovers.convolve > 1 {
            assert!(
                collected(|take| layers::scan(&layout, 0, &effort, take)).unwrap() == values,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_methods_agree_over_three_tiers() {
    let (end, effort) = (26_000_000, Caller::new(2));
    let moves = powers(3, end);
    let values = by_the_rules(&moves, end, false);
    for (name, crossovers) in METHODS {
        let layout = Layout::new(best(), crossovers, &moves, end, 2);
        assert_eq!(layout.tier_count(), 3);
        let cold = collected(|take| cold::scan(&layout, 0, 0, &effort, take)).unwrap();
        assert!(cold == outcomes(&values), "{name}");
    }
    let layout = Layout::new(best(), Crossovers::MEASURED, &moves, end, 2);
    assert!(collected(|take| layers::scan(&layout, 0, &effort, take)).unwrap() == values);
}

#[test]
fn masks_follow_the_rules_at_every_level() {
    let (mut random, effort, end) = (fastrand::Rng::with_seed(5), Caller::new(1), 70_001);
    let mut sets: Vec<Vec<u64>> =
        (0..12).map(|count| random_moves(&mut random, 5 * count, end, 1)).collect();
    // Each number of rows and each width of mask, with moves at the edges of runs and blocks.
    sets.extend([15, 16, 31, 40, 63, 64, 90, 100, 120].map(|largest| {
        (1..=largest).chain([127, 128, 16_384, 32_767, 32_768, 32_769, 49_152]).collect()
    }));
    sets.push((1..=127).collect());
    // Values that pass 63 only by far moves, within a block.
    sets.push((1..=50).chain(40_000..40_040).collect());
    for moves in sets {
        let values = by_the_rules(&moves, end, false);
        for level in level::distinct() {
            let start = random.u64(0..end);
            let terms = by_masks(level, &moves, start..end, &effort).unwrap();
            assert!(terms == values[start as usize..], "{moves:?} at {level:?}");
        }
    }
}

#[test]
fn masks_stop_before_a_value_that_is_too_large() {
    let (effort, end) = (Caller::new(1), 90_000);
    let late: Vec<u64> = (1..=100).chain(50_000..50_101).collect();
    let values = by_the_rules(&late, end, false);
    let first = values.iter().position(|&value| value >= 128).unwrap();
    let terms = by_masks(best(), &late, 0..end, &effort).unwrap();
    assert!(first - 20_000 < terms.len() && terms.len() <= first && values.starts_with(&terms));
    assert_eq!(by_masks(best(), &Vec::from_iter(1..=128), 0..end, &effort).unwrap(), []);

    // The squares pass 127 only after heap 400,000, but their growth shows much sooner that they will.
    let (moves, end) = (powers(2, 2_000_000), 2_000_000);
    let terms = by_masks(best(), &moves, 0..end, &effort).unwrap();
    assert!((1..100_000).contains(&terms.len()));
    assert!(terms == by_the_rules(&moves, terms.len() as u64, false));
}

#[test]
fn masks_resume_on_any_number_of_threads_and_leave_the_state_of_layers_alone() {
    let end = 400_000;
    let moves = powers(3, end);
    let (store, mut reached) = (Store::default(), 0);
    assert_eq!(by_masks(best(), &moves, 0..end, &Caller::new(13)).unwrap(), []);
    for threads in [1, 13, 3] {
        let mut effort = Caller::new(threads);
        (effort.store, effort.last_heap) = (Some(&store), reached + 100_000);
        assert!(matches!(by_masks(best(), &moves, 0..end, &effort), Err(Error::Cancelled)));
        assert_eq!(effort.least_done.load(Relaxed), reached);
        reached = effort.most_done.load(Relaxed);
    }
    let mut effort = Caller::new(2);
    effort.store = Some(&store);
    assert!(
        by_masks(best(), &moves, 7..end, &effort).unwrap() == by_the_rules(&moves, end, false)[7..]
    );

    *store.state.lock().unwrap() = Some(vec![128; 100]);
    assert!(matches!(by_masks(best(), &moves, 0..end, &effort), Err(Error::Caller(_))));
    *store.state.lock().unwrap() = Some(vec![0; 2 + 2 * end as usize]);
    assert_eq!(by_masks(best(), &moves, 0..end, &effort).unwrap(), []);
}

#[test]
fn a_run_that_is_cancelled_again_and_again_resumes_to_the_same_terms() {
    let end = 200_000;
    let moves = powers(2, end);
    let values = by_the_rules(&moves, end, false);
    for (name, expected, stride) in
        [("cold", outcomes(&values), 50_000), ("layers", values, 60_000)]
    {
        let (store, mut reached, mut runs) = (Store::default(), 0, 0);
        let terms = loop {
            runs += 1;
            let mut effort = Caller::new(2);
            (effort.store, effort.last_heap) = (Some(&store), reached + stride);
            // The blocks need not line up with those of the run that saved.
            let layout =
                Layout::new(best(), Crossovers::MEASURED, &moves, end, [5, 1, 3][runs % 3]);
            let terms = collected(|take| match name {
                "cold" => cold::scan(&layout, 0, 0, &effort, take),
                _ => layers::scan(&layout, 0, &effort, take),
            });
            // Only the layers under way may be lost.
            assert!(name == "cold" || effort.least_done.load(Relaxed) + 20_000 > reached);
            reached = effort.most_done.load(Relaxed).max(reached);
            match terms {
                Ok(terms) => break terms,
                Err(error) => assert!(matches!(error, Error::Cancelled)),
            }
        };
        assert!(runs >= 3 && terms == expected, "{name}");
    }
}

#[test]
fn the_modulus_follows_the_cold_heaps() {
    assert_eq!(modulus::choose(best(), &powers(2, 1 << 22), 1 << 22), 5);
    let primes: Vec<u64> = primal::Primes::all().take(50_000).map(|prime| prime as u64).collect();
    assert_eq!(modulus::choose(best(), &primes, 600_000), 2);
}
