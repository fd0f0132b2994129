//! Sets of moves by their largest move, then lexicographically, from any rank.

/// The subset of this rank, with bit i - 1 for the move i.
///
/// The sets whose largest move is m have the ranks from 2^(m-1) - 1 on. Among them, the one that holds
/// the least differing move comes first, so the other moves are a falling counter, read backwards.
#[inline]
pub(super) fn subset(rank: u64) -> u64 {
    let below = (rank + 1).ilog2();
    (1 << below) | ((!(rank + 1)).reverse_bits() >> 1 >> (63 - below))
}

/// Adds the same for each of `ranks` to `masks`. While only the low byte of the counter changes, so do only the
/// eight moves below the largest.
pub(super) fn push_subsets(mut ranks: std::ops::Range<u64>, masks: &mut Vec<u64>) {
    let reversed: [u8; 256] = std::array::from_fn(|byte| (byte as u8).reverse_bits());
    while !ranks.is_empty() {
        let Some(kept) = (ranks.start + 1).ilog2().checked_sub(8) else {
            masks.extend(ranks.next().map(subset));
            continue;
        };
        let low = (ranks.start + 1) % 256;
        let (first, count) = (subset(ranks.start - low), (256 - low).min(ranks.end - ranks.start));
        let bytes = &reversed[low as usize..][..count as usize];
        masks.extend(bytes.iter().map(|&byte| first ^ u64::from(byte) << kept));
        ranks.start += count;
    }
}

/// n choose k, or `u64::MAX` if it is more.
pub(super) fn binomial(n: u64, k: u64) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    let step = |count: u64, index: u64| {
        u64::try_from(u128::from(count) * u128::from(n - index) / u128::from(index + 1)).ok()
    };
    (0..k.min(rest)).try_fold(1, step).unwrap_or(u64::MAX)
}

/// Takes the greatest `binomial(n, k)` with n below `end` from `rank`, and gives that n.
fn take_binomial(rank: &mut u64, k: usize, end: u32) -> u32 {
    let (mut low, mut high) = (k as u32 - 1, end);
    while high - low > 1 {
        let middle = low.midpoint(high);
        *(if binomial(middle.into(), k as u64) <= *rank { &mut low } else { &mut high }) = middle;
    }
    *rank -= binomial(low.into(), k as u64);
    low
}

/// The set of `size` moves, none above `max`, that has this rank.
pub(super) fn of_size(size: usize, max: u32, mut rank: u64) -> Vec<u32> {
    let below = take_binomial(&mut rank, size, max);
    // Lexicographic order is the reverse of the colexicographic order of the mirror images.
    let mut mirrored = binomial(below.into(), size as u64 - 1) - 1 - rank;
    let others = (1..size).rev().map(|k| below - take_binomial(&mut mirrored, k, below));
    others.chain([below + 1]).collect()
}

/// Steps to the next set of the same size.
#[inline]
pub(in crate::sweep) fn advance(set: &mut [u32]) {
    let last = set.len() - 1;
    let (from, start) = match (0..last).rfind(|&at| set[at] + 1 < set[at + 1]) {
        Some(at) => (at, set[at] + 1),
        None => {
            set[last] += 1;
            (0, 1)
        }
    };
    set[from..last].iter_mut().zip(start..).for_each(|(member, next)| *member = next);
}

/// Fills `out` with `set` and the sets that follow it.
///
/// Along a run of sets only the last move but one changes. So a small set is kept in a vector, and each is written
/// whole, over the spare end of the one before.
pub(super) fn write_from(set: &mut [u32], mut out: &mut [u32]) {
    const WIDE: usize = 8;
    let size = set.len();
    while (2..=WIDE).contains(&size) && out.len() >= size + WIDE {
        let rising = size - 2;
        let length = ((set[size - 1] - set[rising]) as usize).min((out.len() - WIDE) / size);
        let mut wide: [u32; WIDE] = std::array::from_fn(|at| set.get(at).copied().unwrap_or(0));
        let step: [u32; WIDE] = std::array::from_fn(|at| u32::from(at == rising));
        for _ in 0..length {
            out[..WIDE].copy_from_slice(&wide);
            wide = std::array::from_fn(|at| wide[at] + step[at]);
            out = &mut out[size..];
        }
        set[rising] += length as u32 - 1;
        advance(set);
    }
    for members in out.chunks_exact_mut(size) {
        members.copy_from_slice(set);
        advance(set);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_the_largest_move_and_then_the_dictionary() {
        let members =
            |mask: u64| (1..=9).filter(|m| mask >> (m - 1) & 1 == 1).collect::<Vec<u32>>();
        let mut all: Vec<Vec<u32>> = (1..512).map(members).collect();
        all.sort_by_key(|set| (set.last().copied(), set.clone()));
        assert_eq!((0..511).map(subset).map(members).collect::<Vec<_>>(), all);
        for ranks in [0..1600, 77..130, 700..1030, (1 << 43) - 99..(1 << 43) + 99] {
            let mut masks = Vec::new();
            push_subsets(ranks.clone(), &mut masks);
            assert!(masks.into_iter().eq(ranks.map(subset)));
        }
        for size in 1..=9 {
            let mut stepped = of_size(size, 9, 0);
            for (rank, set) in (0..).zip(all.iter().filter(|set| set.len() == size)) {
                assert_eq!((&of_size(size, 9, rank), &stepped), (set, set));
                advance(&mut stepped);
            }
            let expected: Vec<u32> =
                all.iter().filter(|set| set.len() == size).flatten().copied().collect();
            let mut written = vec![0; expected.len()];
            let (early, late) = written.split_at_mut(expected.len() / size / 3 * size);
            let mut set = of_size(size, 9, 0);
            write_from(&mut set, early);
            write_from(&mut set, late);
            assert_eq!(written, expected);
        }
        assert_eq!(binomial(4096, 3), 11_444_858_880);
        assert_eq!(of_size(3, 4096, 11_444_858_879), [4094, 4095, 4096]);
        assert_eq!(binomial(1_000_000_000, 500), u64::MAX);
    }
}
