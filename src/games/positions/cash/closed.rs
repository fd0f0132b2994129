//! The rich, the poor and the middle class, after Gasarch, Purtilo and Ulrich.
//!
//! The rules for who wins are tested against the game on small positions, and not proved here.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

/// What the classes are on one heap. Each pair is for the mover and then the opponent.
#[derive(Debug, PartialEq)]
pub(super) struct Thresholds {
    /// A player with this much is rich.
    pub rich: [BigInt; 2],
    /// A player with less is poor.
    pub poor: [BigInt; 2],
    /// Whether the heap is cold when cash is no object.
    pub cold: bool,
}

/// Whole laps of `length` in `heap`, and what is left.
fn laps(heap: &BigUint, length: i64) -> (BigInt, i64) {
    let (laps, rest) = heap.div_rem(&length.unsigned_abs().into());
    (laps.into(), rest.iter_u64_digits().sum::<u64>() as i64)
}

/// What the players would need if both always took the least move.
pub(super) fn poor(least: u32, heap: &BigUint) -> [BigInt; 2] {
    let least = i64::from(least);
    let (laps, rest) = laps(heap, 2 * least);
    [least.min(rest + 1), 0.max(rest + 1 - least)].map(|more| &laps * least + more)
}

impl Thresholds {
    /// Whether the mover wins, unless both players are middle class.
    pub fn mover_wins(&self, least: u32, purses: &[BigInt; 2]) -> Option<bool> {
        let rich = [0, 1].map(|player| purses[player] >= self.rich[player]);
        let poor = [0, 1].map(|player| purses[player] < self.poor[player]);
        match (rich, poor) {
            ([true, true], _) => Some(!self.cold),
            ([mover, opponent], _) if mover != opponent => Some(mover),
            (_, [true, true]) => Some(&purses[0] / least > &purses[1] / least),
            (_, [mover, opponent]) => (mover != opponent).then_some(opponent),
        }
    }
}

/// The sets with closed forms, by their L, which is at least 2.
#[derive(Clone, Copy)]
pub(super) enum Family {
    /// {1, L}.
    Pair(i64),
    /// {1, L, L + 1}.
    Triple(i64),
}

impl Family {
    pub fn of(moves: &[u32]) -> Option<Self> {
        match *moves {
            [1, l] => Some(Self::Pair(l.into())),
            [1, l, next] if next == l + 1 => Some(Self::Triple(l.into())),
            _ => None,
        }
    }

    /// From heap L on, both rich thresholds rise by the second number in each lap of the first.
    pub fn lap(self) -> (i64, i64) {
        match self {
            Self::Pair(l) if l % 2 == 1 => (2, 1),
            Self::Pair(l) => (l + 1, l),
            Self::Triple(l) => (2 * l + l % 2, l + (l + 1) / 2),
        }
    }

    pub fn thresholds(self, heap: &BigUint) -> Thresholds {
        let (Self::Pair(l) | Self::Triple(l)) = self;
        let ((length, rise), half) = (self.lap(), (l + 1) / 2);
        let (laps, i) = laps(heap, length);
        let by_ones = |stones: i64| [(stones + 1) / 2, stones / 2];
        let within = match self {
            Self::Pair(_) if l % 2 == 1 || laps == BigInt::ZERO && i < l => by_ones(i),
            Self::Triple(_) if i < 2 * half => by_ones(i),
            _ if i == 2 * half => [i, half],
            Self::Pair(_) if i % 2 == 1 => [(i + 1) / 2, (i + 1) / 2 - half],
            Self::Pair(_) => [i / 2 - half + 1, i / 2],
            Self::Triple(_) => by_ones(i - 2 * half - l % 2).map(|more| 2 * half + more),
        };
        let rich = within.map(|more| &laps * rise + more);
        Thresholds { rich, poor: poor(1, heap), cold: i % 2 == 0 && i < l }
    }

    /// Whether the mover wins when both are middle class: a staircase in how far each is from rich.
    pub fn middle_class(self, heap: &BigUint, classes: &Thresholds, purses: &[BigInt; 2]) -> bool {
        let [u, v] = [0, 1].map(|player| &classes.rich[player] - 1i64 - &purses[player]);
        let level = classes.rich[0] == classes.rich[1];
        match self {
            Self::Pair(l) => v / (l - 1) >= u / (l - 1) + i64::from(classes.cold),
            Self::Triple(l) if l % 2 == 0 => v / (l / 2) >= u / (l / 2) + i64::from(level),
            Self::Triple(l) if level => v >= (u + (l + 1) / 2) / l * l,
            Self::Triple(l) if laps(heap, self.lap().0).1 == l + 1 => v >= u / l * l,
            Self::Triple(l) => v >= u / l * l + l / 2,
        }
    }
}
