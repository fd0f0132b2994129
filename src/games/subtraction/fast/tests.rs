//! Every kernel against the plain twin, at every instruction level.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use grundy_kernel::level::distinct;

use super::super::batch::Batch;
use super::super::{plain, provable};
use super::*;
use crate::base::checkpoint::Checkpoint;
use crate::base::{ErrorKind, Status};
use crate::notation::MoveSet;
use crate::ruleset::batch::{BatchSolver, PeriodSummary, Sets};
use crate::sequence::HeapGame;

const SEQUENCES: [Sequence; 3] = [Sequence::Grundy, Sequence::Outcome, Sequence::Misere];

fn game(moves: &[u32]) -> Subtraction {
    Subtraction::new(MoveSet::new(moves.iter().copied()).unwrap())
}

fn seeded(moves: &[u32], seed: impl IntoIterator<Item = bool>) -> Subtraction {
    Subtraction { seed: Some(seed.into_iter().collect()), ..game(moves) }
}

fn random_set(random: &mut Rng, count: usize, least: u32, largest: u32) -> Vec<u32> {
    let moves: Vec<u32> = (0..count).map(|_| random.u32(least..=largest)).collect();
    game(&moves).moves.to_vec()
}

/// Sets for each way of applying a move: within a word, within a chunk, beyond it, and by pushing.
fn assorted_sets(random: &mut Rng) -> Vec<Vec<u32>> {
    let mut sets = vec![vec![1], vec![64], vec![63, 64, 65], vec![32, 128, 512], vec![6, 15, 21]];
    for (count, least, largest) in
        [(3, 1, 20), (4, 1, 90), (3, 64, 300), (3, 512, 900), (12, 1, 40)]
    {
        sets.extend((0..4).map(|_| random_set(random, count, least, largest)));
    }
    sets.extend(
        (0..4).map(|_| [random_set(random, 2, 1, 70), vec![random.u32(500..700)]].concat()),
    );
    sets.extend([random_set(random, 90, 1, 130), random_set(random, 150, 40, 700)]);
    sets
}

fn collected(scan: impl FnOnce(Take<'_>) -> Step) -> Vec<u32> {
    let mut terms = Vec::new();
    let mut keep = |block: &[u32]| {
        terms.extend_from_slice(block);
        Ok(())
    };
    scan(&mut keep).unwrap();
    terms
}

fn check_scan(game: &Subtraction, sequence: Sequence, heaps: Range<u64>) {
    let effort = Effort::new();
    let expected = collected(|take| plain::scan(game, sequence, heaps.clone(), &effort, take));
    for level in distinct() {
        let terms = collected(|take| scan(level, game, sequence, heaps.clone(), &effort, take));
        assert!(terms == expected, "{game} {sequence} {heaps:?} {level:?}");
    }
}

/// Checks that the cycle is found with no limit, and under the least limit that proves it. Returns
/// `None` if the plain search finds no cycle within `limit`, and then the kernel must prove none.
fn check_cycle(game: &Subtraction, sequence: Sequence, limit: u64) -> Option<Cycle> {
    let effort = Effort::new();
    let Some((expected, largest)) = plain::cycle(game, sequence, limit, &effort).unwrap() else {
        for level in distinct() {
            let found = cycle(level, game, sequence, limit, &effort).unwrap();
            let proved = found.filter(|(cycle, _)| provable(*cycle, game.moves.largest(), limit));
            assert_eq!(proved, None, "{game} {sequence} {level:?}");
        }
        return None;
    };
    let needed = expected.end() + u64::from(game.moves.largest());
    for (level, limit) in distinct().into_iter().flat_map(|it| [(it, needed), (it, u64::MAX)]) {
        let found = cycle(level, game, sequence, limit, &effort).unwrap();
        assert_eq!(found, Some((expected, largest)), "{game} {sequence} {level:?}");
    }
    Some(expected)
}

fn verdicts(
    mut batch: Batch,
    sets: Sets<'_>,
    sequence: Sequence,
    effort: &Effort,
) -> Vec<PeriodSummary> {
    let mut verdicts = Vec::new();
    batch.solve(&sets, sequence, effort, &mut verdicts).unwrap();
    verdicts
}

/// Returns how many sets were proved.
fn check_batch(sets: Sets<'_>, sequence: Sequence, limit: u64) -> usize {
    let effort = Effort::new().with_limit(limit);
    let expected = verdicts(Batch::default(), sets, sequence, &effort.clone().with_reference(true));
    for level in distinct() {
        let found = verdicts(Batch::at(level), sets, sequence, &effort);
        assert_eq!(found.len(), sets.len());
        if let Some(index) = (0..sets.len()).find(|&index| found[index] != expected[index]) {
            let mut moves = Vec::new();
            sets.members(index, &mut moves);
            panic!("{moves:?} {sequence} {level:?}: {:?}, not {:?}", found[index], expected[index]);
        }
    }
    expected.iter().filter(|verdict| verdict.status() == Status::Proved).count()
}

fn check_lists(sets: &[Vec<u32>], sequence: Sequence, limit: u64) -> usize {
    let mut end = 0;
    let ends = sets.iter().map(|set| {
        end += set.len() as u32;
        end
    });
    check_batch(
        Sets::Lists { moves: &sets.concat(), ends: &ends.collect::<Vec<_>>() },
        sequence,
        limit,
    )
}

#[test]
fn scans_equal_the_plain_one() {
    let mut random = Rng::with_seed(1);
    for moves in assorted_sets(&mut random) {
        for sequence in SEQUENCES {
            let start = random.u64(0..3000);
            check_scan(&game(&moves), sequence, start..start + random.u64(0..9000));
            check_scan(&game(&moves), sequence, 0..random.u64(0..100));
        }
    }
    check_scan(&game(&[5, 70, 40_000, 1_000_000_000]), Sequence::Grundy, 70_001..90_000);
}

#[test]
fn values_can_pass_255() {
    let moves: Vec<u32> = (1..=300).chain([420, 777]).collect();
    check_scan(&game(&moves), Sequence::Grundy, 0..3000);
    assert!(game(&moves).table(Sequence::Grundy, 400, &Effort::new()).unwrap().contains(&300));
    check_cycle(&game(&moves), Sequence::Grundy, 20_000).unwrap();
}

#[test]
fn cycles_equal_the_plain_ones() {
    let small = (1..128).map(|mask| (1..=7).filter(|step| mask >> (step - 1) & 1 == 1).collect());
    let mut found = 0;
    for moves in small.chain(assorted_sets(&mut Rng::with_seed(2))) {
        let limit = 100_000 / moves.len() as u64;
        found +=
            SEQUENCES.iter().filter_map(|&each| check_cycle(&game(&moves), each, limit)).count();
    }
    assert!(found > 440, "{found}");
}

#[test]
fn batches_of_small_moves_equal_the_plain_search() {
    let every: Vec<u64> = (1..1 << 12).collect();
    let mut random = Rng::with_seed(3);
    let mut wide: Vec<u64> = (0..600).map(|_| random.u64(1..1 << 26)).collect();
    wide.extend((0..200).map(|_| random.u64(..) & random.u64(..) & random.u64(..) | 1 << 63));
    wide.extend([u64::MAX, u64::MAX >> 1, 1 << 63]);
    for sequence in SEQUENCES {
        assert_eq!(check_batch(Sets::Masks(&every), sequence, 10_000), every.len());
        assert!(check_batch(Sets::Masks(&wide), sequence, 3000) > 700);
    }
}

#[test]
fn batches_of_few_moves_equal_the_plain_search() {
    let mut random = Rng::with_seed(4);
    let mut sets: Vec<_> = (1..70).flat_map(|b| (1..b).map(move |a| vec![a, b, 70])).collect();
    for (count, largest) in
        [(1, 99), (2, 99), (3, 400), (4, 70), (4, 200), (5, 70), (8, 90), (10, 90)]
    {
        sets.extend((0..60).map(|_| random_set(&mut random, count, 1, largest)));
    }
    for sequence in SEQUENCES {
        assert!(check_lists(&sets, sequence, 8000) > sets.len() - 100);
    }
}

/// With 2, 4 or 8 moves, the top value shares the code of 0.
#[test]
fn batches_tell_the_top_value_from_zero() {
    let mut sets: Vec<_> = (1..60).map(|a| vec![a, 60]).collect();
    for c in 3..36 {
        sets.extend((2..c).flat_map(|b| (1..b).map(move |a| vec![a, b, c, 36])));
    }
    sets.extend((8..70).map(|g| vec![1, 2, 3, 4, 5, 6, g, 70]));
    assert!(check_lists(&sets, Sequence::Grundy, 3000) > sets.len() - 100);
}

/// So many that the first group of a batch is cut short.
#[test]
fn a_long_batch_can_start_at_any_subset() {
    let masks: Vec<u64> = (300..9000u64).map(|rank| rank.reverse_bits() >> 50 | 1 << 14).collect();
    assert_eq!(check_batch(Sets::Masks(&masks), Sequence::Grundy, 10_000), masks.len());
}

#[test]
fn a_batch_keeps_the_status_rule() {
    let every: Vec<u64> = (1..1 << 9).collect();
    for sequence in SEQUENCES {
        let proved =
            [5, 17, 18, 26, 40].map(|limit| check_batch(Sets::Masks(&every), sequence, limit));
        assert!(proved.is_sorted_by(|fewer, more| fewer < more), "{proved:?}");
    }
}

#[test]
fn seeds_equal_the_plain_ones() {
    let (mut random, mut found) = (Rng::with_seed(5), 0);
    for moves in assorted_sets(&mut random) {
        let length = random.usize(0..2 * moves[moves.len() - 1] as usize);
        let game = seeded(&moves, (0..length).map(|_| random.u8(..) > 40));
        check_scan(&game, Sequence::Outcome, 0..random.u64(0..2000));
        found += usize::from(check_cycle(&game, Sequence::Outcome, 20_000).is_some());
    }
    assert!(found >= 25, "only {found} of the cycles were compared");
}

/// The two families of Miklós and Post, "Superpolynomial period lengths of the winning positions in
/// the subtraction game", arXiv 2312.02426.
#[test]
fn seeds_give_the_periods_of_miklos_and_post() {
    let period = |game: Subtraction| {
        game.period(Sequence::Outcome, &Effort::new()).unwrap().periodicity.proved().unwrap()
    };
    for (k, b) in [(1, 7), (2, 11), (3, 21), (10, 49)] {
        let seed = [false, true, true, true].repeat(k as usize);
        assert_eq!(
            period(seeded(&[1, b, b + 1], seed)),
            Cycle::new(0, (2 * (k + 1) * b + 1).into())
        );
    }
    for (n, expected) in (1..).zip([7, 870, 208_035, 83_287_204]) {
        let seed = (1..n).flat_map(|j| (0..4 * n).map(move |at| at >= j));
        assert_eq!(period(seeded(&[n, 4 * n * n - n, 4 * n * n], seed)).period, expected);
    }
}

#[test]
fn a_long_search_fits_in_little_memory_and_can_be_cancelled() {
    let game = game(&[20, 80, 241, 321]);
    let effort = Effort::new().with_memory(1 << 20);
    let found = game.period(Sequence::Outcome, &effort).unwrap().periodicity.proved().unwrap();
    assert_eq!(found.period, 56 * 8000 + 52 * 400 + 9 * 20 + 1);
    let cancelled = effort.with_cancel(Arc::new(true.into()));
    assert_eq!(game.period(Sequence::Grundy, &cancelled).unwrap_err().kind(), ErrorKind::Cancelled);
}

/// Cancels each run at its third report of progress and resumes it, until one ends. Returns the
/// cycle and how many runs that took. `reference` says which runs follow the rules.
fn in_many_runs(game: &Subtraction, reference: impl Fn(u32) -> bool) -> (Cycle, u32) {
    let folder = tempfile::tempdir().unwrap();
    for run in 1..500 {
        let checkpoint = Checkpoint::open(&folder.path().join("out"), "job", true).unwrap();
        let (cancel, reports) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
        let effort = Effort::new()
            .with_reference(reference(run))
            .with_checkpoint(Arc::new(checkpoint))
            .with_cancel(Arc::clone(&cancel))
            .with_progress(move |_| cancel.store(reports.fetch_add(1, Relaxed) >= 2, Relaxed));
        match game.period(Sequence::Grundy, &effort) {
            Ok(found) => return (found.periodicity.proved().unwrap(), run),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled),
        }
    }
    panic!("the runs do not build on one another");
}

#[test]
fn a_cancelled_search_resumes_to_the_same_cycle() {
    let game = game(&[10, 40, 121, 161]);
    let expected = check_cycle(&game, Sequence::Grundy, 1 << 20).unwrap();
    for reference in [false, true] {
        let (cycle, runs) = in_many_runs(&game, |_| reference);
        assert!(cycle == expected && runs > 2, "{cycle:?} in {runs} runs");
        // Each search starts afresh from the checkpoint of the other.
        assert_eq!(in_many_runs(&game, |run| (run > 1) == reference), (expected, runs + 1));
    }
}

#[test]
#[ignore = "slow"]
fn many_random_batches_equal_the_plain_search() {
    let mut random = Rng::with_seed(6);
    let masks: Vec<u64> = (0..40_000).map(|_| random.u64(1..1 << 32)).collect();
    let mut sets = Vec::new();
    for (count, largest) in [(3, 200), (3, 1500), (4, 100), (5, 100), (6, 64), (8, 64), (20, 100)] {
        sets.extend((0..3000).map(|_| random_set(&mut random, count, 1, largest)));
    }
    for sequence in SEQUENCES {
        assert!(check_batch(Sets::Masks(&masks), sequence, 100_000) > 39_000);
        assert!(check_lists(&sets, sequence, 30_000) > 18_000);
    }
}
