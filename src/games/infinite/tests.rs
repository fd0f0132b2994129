use num_bigint::BigUint;

use super::game::InfiniteSubtraction;
use super::set::SetFamily;
use super::set::tests::named;
use super::{ENTRIES, fox};
use crate::base::error::stopped;
use crate::base::{Effort, ErrorKind, Sequence};
use crate::kernel::infinite::masks;
use crate::notation::Span;
use crate::notation::texts::{check_all, generated, quick_and_long};
use crate::sequence::{HeapGame, HeapValues, Lookup};

fn game(name: &str) -> InfiniteSubtraction {
    InfiniteSubtraction::new(named(name))
}

fn scanned(game: &dyn HeapGame, sequence: Sequence, heaps: std::ops::Range<u64>) -> Vec<u32> {
    let mut terms = Vec::new();
    let step = game.scan(sequence, heaps, &Effort::new(), &mut |block| {
        terms.extend(block);
        Ok(())
    });
    stopped(step).unwrap();
    terms
}

#[test]
fn every_set_has_the_sequences_of_its_rules() {
    let others = [
        "poly:k",
        "poly:2k-1",
        "poly:3k+7",
        "poly:7k-30",
        "poly:90k",
        "poly:(k-70)^2",
        "poly:k^2+5000",
        "poly:k+10^30",
    ];
    let reference = Effort::new().with_reference(true);
    for name in ENTRIES.iter().map(|entry| entry.example).chain(others) {
        let game = game(name);
        let dense = named(name).most(5000) > 200;
        for (sequence, end) in
            [(Sequence::Grundy, 5000), (Sequence::Outcome, 2500), (Sequence::Misere, 1500)]
        {
            let end = if dense { end / 3 } else { end };
            let expected = game.table(sequence, end, &reference).unwrap();
            for heaps in [0..end, 0..1, 1..3, 4..end / 7, 99..end] {
                let expected = &expected[heaps.start as usize..heaps.end as usize];
                assert!(scanned(&game, sequence, heaps) == expected, "{name} {sequence}");
            }
        }
    }
}

/// The terms are published, in the OEIS entries named.
/// Multiplying the moves by d repeats each value d times. Masks take the first heaps, and layers the rest.
#[test]
fn the_layers_go_on_where_the_masks_stop() {
    let (scale, end) = (10, 6_000_000u64);
    let scaled = game("poly:10k^2");
    assert!(masks::suits((end / scale).isqrt(), end));
    let squares = scanned(&game("squares"), Sequence::Grundy, 0..end / scale);
    let values = scanned(&scaled, Sequence::Grundy, scale..end);
    assert!(squares.contains(&128));
    assert!(values.iter().step_by(scale as usize).eq(&squares[1..]));
}

#[test]
fn the_first_heaps_of_each_value_are_the_published_ones() {
    let a297963: &[usize] = &[
        0, 1, 4, 25, 28, 29, 75, 103, 200, 234, 315, 364, 479, 633, 802, 1054, 1173, 1311, 1894,
        2058, 2173, 2419, 3244, 3648, 4249, 4474, 4982, 5943, 6133, 6809,
    ];
    let a355556: &[usize] = &[0, 1, 2, 6, 5050, 5056, 5064, 40520, 40696, 630_373];
    for (name, end, published) in [("squares", 100_000, a297963), ("factorials", 700_000, a355556)]
    {
        let values = scanned(&game(name), Sequence::Grundy, 0..end);
        assert_eq!(values.len() as u64, end);
        for (value, &heap) in (0..).zip(published) {
            assert_eq!(values.iter().position(|&term| term == value), Some(heap), "{name}");
        }
    }
}

#[test]
fn the_formula_of_fox_gives_its_values_and_winning_moves() {
    let (game, effort) = (game("fox"), Effort::new());
    let values = game.table(Sequence::Grundy, 3000, &effort.clone().with_reference(true)).unwrap();
    assert!((0u32..).zip(values).all(|(heap, value)| value == u32::from(fox::value(&heap.into()))));
    let far = u64::MAX - 500..u64::MAX;
    let expected: Vec<u32> = far.clone().map(|heap| fox::value(&heap.into()).into()).collect();
    assert_eq!(scanned(&game, Sequence::Grundy, far), expected);

    // Next to a sum of two moves, the value of the option changes late.
    let moves: Vec<BigUint> = fox::moves().take(90).collect();
    let sums = (0..600).map(|index| &moves[89] + &moves[index / 8] + index % 8 - 1u8);
    for heap in (0..600u32).map(BigUint::from).chain(sums) {
        for sequence in [Sequence::Grundy, Sequence::Outcome] {
            let mut lookup = Lookup::new(&game, sequence, &effort);
            // The value is the mex of those of the options, at any size.
            let value = lookup.value(&heap).unwrap();
            let targets = if sequence == Sequence::Grundy { 0..3u8 } else { 0..1 };
            for target in targets.map(BigUint::from) {
                let (mut quick, mut all) = (Vec::new(), Vec::new());
                let step = game.options_worth(&heap, &target, &mut lookup, &mut |to| {
                    quick.push(to.to_vec());
                    Ok(())
                });
                stopped(step).unwrap();
                let step = lookup.search_options(&heap, &target, &mut |to| {
                    all.push(to.to_vec());
                    Ok(())
                });
                stopped(step).unwrap();
                assert_eq!(quick, all, "{heap} {target}");
                assert!(target > value || all.is_empty() == (target == value), "{heap} {target}");
            }
        }
    }
}

#[test]
fn a_run_that_cannot_fit_is_refused_before_its_first_term() {
    let effort = Effort::new().with_memory(64 << 20);
    for name in ["squares", "primes", "factorials", "poly:k"] {
        for sequence in [Sequence::Grundy, Sequence::Outcome] {
            for (end, kind) in [(1 << 30, ErrorKind::Undecided), (u64::MAX, ErrorKind::Input)] {
                let step = game(name).scan(sequence, 0..end, &effort, &mut |_| panic!("{name}"));
                assert_eq!(stopped(step).unwrap_err().kind(), kind);
            }
        }
    }
}

quick_and_long!(sets_read_back);
fn sets_read_back(count: usize) {
    let pieces = "k¦k¦k¦1¦2¦3¦+1¦+¦-¦*¦/¦^¦(¦)¦ ¦poly:k¦powers:2";
    let examples = "poly:k^2+k¦poly:k(k+1)/2¦poly:(k-9)^2-3¦poly:1/2*k^2+k/2¦powers:2¦Squares¦fox";
    let read = |text: &str| SetFamily::parse(&Span::new(text), &[]).ok()??.set(&[]).ok();
    check_all(&generated(pieces, examples, count), &mut |text| {
        let Some(set) = read(text) else { return false };
        let members = set.members(1000);
        assert!(members.is_sorted() && set.most(1000) >= members.len() as u64, "{text}");
        assert_eq!(read(&set.to_string()), Some(set), "{text}");
        true
    });
}
