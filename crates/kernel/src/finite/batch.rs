//! Many sets at a call, each sent to the kernel that suits it.

use std::slice::IterMut;

use fearless_simd::{Level, prelude::*};

use super::lanes::{self, Lanes, Lists};
use super::sliced::Sliced;
use super::{PackedCycle, Terms};
use crate::{Effort, Result};

/// Sets of moves, none empty.
#[derive(Clone, Copy, Debug)]
pub enum Sets<'a> {
    /// Bit i - 1 stands for the move i.
    Masks(&'a [u64]),
    /// Set i is `moves[ends[i - 1]..ends[i]]`, ascending.
    Lists {
        /// The moves of all the sets, end to end.
        moves: &'a [u32],
        /// Where in `moves` each set ends.
        ends: &'a [u32],
    },
}

impl Sets<'_> {
    /// Whether there are no sets.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// How many sets there are.
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Masks(masks) => masks.len(),
            Self::Lists { ends, .. } => ends.len(),
        }
    }

    /// The largest move of any set, or 0 if there are none.
    pub fn largest_move(self) -> u32 {
        match self {
            Self::Masks(masks) => 64 - masks.iter().fold(0, |all, mask| all | mask).leading_zeros(),
            Self::Lists { moves, ends } => {
                ends.iter().map(|&end| moves[end as usize - 1]).fold(0, u32::max)
            }
        }
    }

    /// The least and the largest move of one set.
    #[inline]
    pub fn extremes(self, index: usize) -> (u32, u32) {
        match self {
            Self::Masks(masks) => (masks[index].trailing_zeros() + 1, masks[index].ilog2() + 1),
            Self::Lists { moves, ends } => {
                let moves = Lists { moves, ends }.get(index as u32);
                (moves[0], moves[moves.len() - 1])
            }
        }
    }

    /// Replaces `members` with the moves of one set.
    pub fn members(self, index: usize, members: &mut Vec<u32>) {
        members.clear();
        match self {
            Self::Masks(masks) => unpack(masks[index], members),
            Self::Lists { moves, ends } => members.extend(Lists { moves, ends }.get(index as u32)),
        }
    }
}

#[inline(always)]
fn unpack(mut mask: u64, moves: &mut Vec<u32>) {
    while mask != 0 {
        moves.push(mask.trailing_zeros() + 1);
        mask &= mask - 1;
    }
}

/// One thread's tables, kept from call to call.
pub struct Batch(Box<dyn Solve + Send>);

impl Batch {
    /// Empty tables, for the instructions of `level`.
    pub fn new(level: Level) -> Self {
        Self(dispatch!(level, simd => Box::new(Kernels::new(simd)) as Box<dyn Solve + Send>))
    }

    /// The cycle of each set. A period of 0 marks one that is better left to [`super::Game`].
    pub fn solve(
        &mut self,
        sets: Sets<'_>,
        terms: Terms,
        effort: &dyn Effort,
    ) -> Result<&[PackedCycle]> {
        self.0.solve(sets, terms, effort)
    }
}

/// Hides the instruction level, on which the tables' type depends.
trait Solve {
    fn solve(
        &mut self,
        sets: Sets<'_>,
        terms: Terms,
        effort: &dyn Effort,
    ) -> Result<&[PackedCycle]>;
}

struct Kernels<S: Simd> {
    simd: S,
    sliced: Sliced<S>,
    lanes: Lanes<S>,
    /// The numbers of the sets for each kernel.
    dense: Vec<u32>,
    sparse: Vec<u32>,
    /// The sets converted to masks or to lists, for the kernel that needs the other form.
    masks: Vec<u64>,
    moves: Vec<u32>,
    ends: Vec<u32>,
    cycles: Vec<PackedCycle>,
}

/// Whether [`Sliced`] suits the set better than [`Lanes`]. The cost of the first grows with the
/// largest move, and that of the second with the number of moves.
#[inline(always)]
fn is_dense(count: usize, largest: u32) -> bool {
    largest <= 64 && 8 * count >= largest as usize
}

impl<S: Simd> Kernels<S> {
    fn new(simd: S) -> Self {
        let (sliced, lanes) = (Sliced::new(simd), Lanes::new(simd));
        let (dense, sparse, masks, moves, ends, cycles) = Default::default();
        Self { simd, sliced, lanes, dense, sparse, masks, moves, ends, cycles }
    }

    /// Lists each set as dense or sparse, and converts it to the form that its kernel takes. Returns the
    /// most moves of any dense set.
    #[inline(always)]
    fn distribute(&mut self, sets: Sets<'_>) -> usize {
        self.dense.resize(sets.len(), 0);
        self.sparse.resize(sets.len(), 0);
        let (mut dense, mut sparse) = (self.dense.iter_mut(), self.sparse.iter_mut());
        let list = |places: &mut IterMut<'_, u32>, game: u32| {
            *places.next().expect("a place for each set") = game
        };
        let mut most = 0;
        match sets {
            Sets::Masks(masks) => {
                self.moves.clear();
                self.ends.clear();
                for (game, &mask) in (0..).zip(masks) {
                    let count = mask.count_ones() as usize;
                    if is_dense(count, 64 - mask.leading_zeros()) {
                        most = most.max(count);
                        list(&mut dense, game);
                    } else {
                        self.ends.resize(game as usize, self.moves.len() as u32);
                        unpack(mask, &mut self.moves);
                        self.ends.push(self.moves.len() as u32);
                        list(&mut sparse, game);
                    }
                }
            }
            Sets::Lists { moves, ends } => {
                self.masks.resize(ends.len(), 0);
                let mut start = 0;
                for ((game, mask), &end) in (0..).zip(&mut self.masks).zip(ends) {
                    let moves = &moves[std::mem::replace(&mut start, end as usize)..end as usize];
                    if is_dense(moves.len(), moves[moves.len() - 1]) {
                        *mask = moves.iter().fold(0, |mask, step| mask | 1 << (step - 1));
                        most = most.max(moves.len());
                        list(&mut dense, game);
                    } else if moves.len() <= lanes::MAX_MOVES {
                        list(&mut sparse, game);
                    } else {
                        self.cycles[game as usize] = PackedCycle::default();
                    }
                }
            }
        }
        let (dense, sparse) = (sets.len() - dense.len(), sets.len() - sparse.len());
        self.dense.truncate(dense);
        self.sparse.truncate(sparse);
        most
    }
}

impl<S: Simd> Solve for Kernels<S> {
    fn solve(
        &mut self,
        sets: Sets<'_>,
        terms: Terms,
        effort: &dyn Effort,
    ) -> Result<&[PackedCycle]> {
        self.cycles.resize(sets.len(), PackedCycle::default());
        let most = out_of_line!(self.simd, self.distribute(sets));
        let top = if terms == Terms::Values { most } else { 1 };
        let (masks, lists) = match sets {
            Sets::Masks(masks) => (masks, Lists { moves: &self.moves, ends: &self.ends }),
            Sets::Lists { moves, ends } => (&self.masks[..], Lists { moves, ends }),
        };
        let cycles = &mut self.cycles;
        out_of_line!(self.simd, self.sliced.solve(masks, top, &mut self.dense, cycles, effort))?;
        out_of_line!(self.simd, self.lanes.solve(lists, terms, &mut self.sparse, cycles, effort))?;
        for &game in self.dense.iter().chain(&self.sparse) {
            self.cycles[game as usize] = PackedCycle::default();
        }
        Ok(&self.cycles)
    }
}
