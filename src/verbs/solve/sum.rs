//! The evaluators of a sum, and the choice of theory that fits them.

use super::{Solution, Sum, impartial, misere, scoring};
use crate::base::{Effort, Error, Result, Sequence};
use crate::games::Game;
use crate::ruleset::{Evaluator, Summand};

/// A position, with the index of its game in the [`Session`].
pub(crate) type Component = (usize, String);

/// One evaluator for each different game of a sum.
pub(crate) struct Session<'a> {
    pub games: Vec<&'a Game>,
    pub evaluators: Vec<Evaluator<'a>>,
    /// The index of the game of each part of the sum.
    indices: Vec<usize>,
    effort: &'a Effort,
}

impl<'a> Session<'a> {
    pub(crate) fn new(sum: &'a Sum, effort: &'a Effort) -> Result<Self> {
        let mut session =
            Self { games: Vec::new(), evaluators: Vec::new(), indices: Vec::new(), effort };
        for (game, _) in &sum.parts {
            let known = session.games.iter().position(|known| known.is(game));
            session.indices.push(known.unwrap_or(session.games.len()));
            if known.is_none() {
                session.games.push(game);
                let evaluator = game.rules().evaluator(effort);
                session.evaluators.push(evaluator.ok_or_else(|| game.refuse("solve"))?);
            }
        }
        Ok(session)
    }

    /// The components of `sum`, which has the games that this session was made for.
    pub(crate) fn components(&self, sum: &Sum) -> Vec<Component> {
        let parts = self.indices.iter().zip(&sum.parts);
        parts.flat_map(|(&game, (_, at))| at.iter().map(move |at| (game, at.clone()))).collect()
    }

    pub(crate) fn solve(&mut self, sum: &Sum) -> Result<Solution> {
        self.solve_at(&self.components(sum), sum.sequence, sum.max_moves)
    }

    pub(crate) fn solve_at(
        &mut self,
        components: &[Component],
        mut sequence: Sequence,
        max_moves: usize,
    ) -> Result<Solution> {
        let effort = self.effort;
        if let Some(index) = self.evaluators.iter().position(is_scoring) {
            self.refuse_scoring_sum(index, components)?;
        }
        let all_nim = self.games.iter().all(|game| game.is_nim());
        let mut summands: Vec<&mut dyn Summand> = Vec::new();
        for (game, evaluator) in self.games.iter().zip(&mut self.evaluators) {
            summands.push(match evaluator {
                Evaluator::Impartial(summand) => &mut **summand,
                Evaluator::Alone(_, reason) if components.len() > 1 => {
                    return Err(Error::input(format!(
                        "{game:.60} cannot be part of a sum: {reason}; solve one position at a time"
                    )));
                }
                Evaluator::Alone(summand, _) => {
                    sequence =
                        if sequence == Sequence::Grundy { Sequence::Outcome } else { sequence };
                    &mut **summand
                }
                Evaluator::Scoring(scorer) => {
                    let at = &components[0].1;
                    return scoring::solve(game, &mut **scorer, at, sequence, max_moves);
                }
                Evaluator::Partizan(_) => return Err(game.refuse("solve")),
            });
        }
        let solution = match sequence {
            Sequence::Misere if all_nim && !effort.reference() => {
                misere::nim(components, max_moves)
            }
            Sequence::Misere => {
                misere::solve(&self.games, &summands, components, max_moves, effort)
            }
            Sequence::Score => Err(Error::input("an impartial game has no score")),
            _ => impartial::solve(&mut summands, components, sequence, max_moves),
        };
        solution.map(Solution::Impartial)
    }

    /// Fails unless the scoring game at `index` is the only component.
    fn refuse_scoring_sum(&self, index: usize, components: &[Component]) -> Result<()> {
        let game = self.games[index];
        match self.evaluators.iter().position(|evaluator| !is_scoring(evaluator)) {
            Some(other) => Err(Error::input(format!(
                "{game:.60} is won on points and {:.60} by the last move, so their sum has no winner; solve each alone",
                self.games[other]
            ))),
            None if components.len() > 1 => Err(Error::input(format!(
                "{game:.60} is played on one heap: the score of a sum does not follow from the scores of its heaps; solve one heap at a time"
            ))),
            None => Ok(()),
        }
    }
}

fn is_scoring(evaluator: &Evaluator<'_>) -> bool {
    matches!(evaluator, Evaluator::Scoring(_))
}
