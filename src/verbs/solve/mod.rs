//! Who wins a sum of positions, and by which moves.

mod impartial;
mod misere;
mod partizan;
mod scoring;
mod solution;
pub(crate) mod sum;
#[cfg(test)]
mod tests;

use crate::base::{Effort, Error, Result, Sequence};
use crate::games::Game;
use crate::notation::Span;
pub use partizan::PartizanSolution;
pub use scoring::{ScoringSolution, SelfInterestSolution, Totals};
pub use solution::{ImpartialSolution, Solution};
pub(crate) use solution::{spell_moves, write_moves};
use sum::Session;

/// A sum of positions, perhaps of different games, and what to ask about it.
#[derive(Clone, Debug)]
pub struct Sum {
    /// Each game with its positions, in standard spelling.
    pub(crate) parts: Vec<(Game, Vec<String>)>,
    pub(crate) sequence: Sequence,
    pub(crate) max_moves: usize,
}

impl Sum {
    /// One or more components of `game`. `at` is typed as after `--at`: `"10 20"` is two heaps.
    pub fn new(game: &Game, at: &str) -> Result<Self> {
        Self { parts: Vec::new(), sequence: Sequence::Grundy, max_moves: 1000 }.plus(game, at)
    }

    /// Adds more components.
    pub fn plus(mut self, game: &Game, at: &str) -> Result<Self> {
        self.parts.push((game.clone(), game.rules().positions(&Span::new(at).trim())?));
        Ok(self)
    }

    /// Asks only who wins ([`Sequence::Outcome`]), which can be much quicker than the value, or who
    /// wins in misère play ([`Sequence::Misere`]).
    #[must_use]
    pub fn asking(self, sequence: Sequence) -> Self {
        Self { sequence, ..self }
    }

    /// Lists at most this many winning moves. The default is 1000.
    #[must_use]
    pub fn with_max_moves(self, max_moves: usize) -> Self {
        Self { max_moves, ..self }
    }

    /// Adds `GAME@POSITION`.
    pub(crate) fn plus_text(self, text: &str) -> Result<Self> {
        let (game, at) = text.rsplit_once('@').ok_or_else(|| {
            Span::new(text).error("write a further component as GAME@POSITION, as in nim@5")
        })?;
        self.plus(&game.parse()?, at)
    }
}

/// Solves a sum: its outcome, its value and its winning moves.
///
/// ```
/// use grundy::{Effort, Outcome, Solution, Sum};
///
/// let sum = Sum::new(&"2,5,7".parse()?, "10^100")?.plus(&"nim".parse()?, "3")?;
/// let Solution::Impartial(solution) = grundy::solve(&sum, &Effort::new())? else { unreachable!() };
/// assert_eq!(solution.outcome, Outcome::N);
/// assert_eq!(solution.moves.last().unwrap().to, ["1"]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn solve(sum: &Sum, effort: &Effort) -> Result<Solution> {
    Session::new(sum, effort)?.solve(sum)
}

/// Solves many sums that differ only in the positions of their first game, with one set of tables.
pub(crate) fn solve_each(
    sum: &Sum,
    lines: &mut dyn Iterator<Item = (usize, &str)>,
    effort: &Effort,
    take: &mut dyn FnMut(&[String], Solution) -> Result<()>,
) -> Result<()> {
    let mut session = Session::new(sum, effort)?;
    let mut query = sum.clone();
    for (number, line) in lines {
        let place = |error: Error| error.within(format_args!("line {number}"));
        let (game, positions) = &mut query.parts[0];
        *positions = game.rules().positions(&Span::new(line).trim()).map_err(place)?;
        take(
            &query.parts[0].1,
            session.solve(&query).and_then(Solution::finished).map_err(place)?,
        )?;
    }
    Ok(())
}
