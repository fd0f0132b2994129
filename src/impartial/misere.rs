//! Misère play: the player who cannot move wins.
//!
//! Values do not add, so a sum is searched as a whole, as a sorted multiset. Giving each ended sum
//! one last move turns misère play into normal play.

use super::{ImpartialGame, Solver};
use crate::base::error::stopped;
use crate::base::{Effort, Outcome, Result, Step, Stop};

pub(crate) struct Misere<G: ImpartialGame<Position: Ord>>(Solver<Sums<G>>);

impl<G: ImpartialGame<Position: Ord>> Misere<G> {
    pub(crate) fn new(game: G, effort: &Effort) -> Self {
        Self(Solver::new(Sums(game), effort))
    }

    pub(crate) fn game(&self) -> &G {
        &self.0.game().0
    }

    /// Whether the player to move wins `sum`.
    pub(crate) fn wins(&mut self, sum: &[G::Position]) -> Result<bool> {
        let sum = self.0.game().sorted(&[], sum)?;
        Ok(self.0.outcome(&[sum])? == Outcome::N)
    }
}

struct Sums<G>(G);

impl<G: ImpartialGame<Position: Ord>> Sums<G> {
    /// `kept` with those of `added` in which a move is left.
    fn sorted(&self, kept: &[G::Position], added: &[G::Position]) -> Result<Box<[G::Position]>> {
        let mut sum = kept.to_vec();
        for part in added {
            if stopped(self.0.options(part, &mut |_| Err(Stop::Enough)))? {
                sum.push(part.clone());
            }
        }
        sum.sort_unstable();
        Ok(sum.into())
    }
}

impl<G: ImpartialGame<Position: Ord>> ImpartialGame for Sums<G> {
    type Position = Box<[G::Position]>;

    fn options(
        &self,
        sum: &Self::Position,
        visit: &mut impl FnMut(&[Self::Position]) -> Step,
    ) -> Step {
        if sum.is_empty() {
            return visit(&[]);
        }
        for index in (0..sum.len()).filter(|&index| index == 0 || sum[index - 1] != sum[index]) {
            let others = [&sum[..index], &sum[index + 1..]].concat();
            self.0.options(&sum[index], &mut |option| visit(&[self.sorted(&others, option)?]))?;
        }
        Ok(())
    }
}
