//! The evaluators of a sum, and the choice of theory that fits them.

use super::{Solution, Sum, impartial, misere, partizan, scoring};
use crate::base::{Effort, Error, Result, Sequence};
use crate::games::Game;
use crate::partizan::Forms;
use crate::ruleset::{Evaluator, Summand};

/// A position, with the index of its game in the [`Session`].
pub(crate) type Component = (usize, String);

/// One evaluator for each different game of a sum.
pub(crate) struct Session<'a> {
    pub games: Vec<&'a Game>,
    pub evaluators: Vec<Evaluator<'a>>,
    /// The index of the game of each part of the sum.
    indices: Vec<usize>,
    /// The values of partizan components.
    forms: Forms,
    effort: &'a Effort,
}

impl<'a> Session<'a> {
    pub(crate) fn new(sum: &'a Sum, effort: &'a Effort) -> Result<Self> {
        let mut session = Self {
            games: Vec::new(),
            evaluators: Vec::new(),
            indices: Vec::new(),
            forms: Forms::new(effort),
            effort,
        };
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
        self.check(components)?;
        let all_nim = self.games.iter().all(|game| game.is_nim());
        let mut summands: Vec<&mut dyn Summand> = Vec::new();
        if self.evaluators.iter().any(|evaluator| matches!(evaluator, Evaluator::Partizan(_))) {
            let (evaluators, forms) = (&mut self.evaluators[..], &mut self.forms);
            let sum = partizan::Mixed { evaluators, forms, components, max_moves };
            return sum.solve(sequence).map(Solution::Partizan);
        }
        for (game, evaluator) in self.games.iter().zip(&mut self.evaluators) {
            match evaluator {
                Evaluator::Impartial(summand) => summands.push(&mut **summand),
                Evaluator::Alone(summand, _) => {
                    sequence =
                        if sequence == Sequence::Grundy { Sequence::Outcome } else { sequence };
                    summands.push(&mut **summand);
                }
                Evaluator::Scoring(scorer) => {
                    let at = &components[0].1;
                    return scoring::solve(game, &mut **scorer, at, sequence, max_moves);
                }
                Evaluator::Partizan(_) => unreachable!("a partizan sum is solved above"),
            }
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

    /// Fails if a game that must be played alone is part of a sum.
    fn check(&self, components: &[Component]) -> Result<()> {
        let normal = self.evaluators.iter().position(|evaluator| !is_scoring(evaluator));
        let all = self.games.iter().zip(&self.evaluators);
        for (game, evaluator) in all.filter(|_| components.len() > 1) {
            let reason = match (evaluator, normal) {
                (Evaluator::Alone(_, reason), _) => (*reason).to_owned(),
                (Evaluator::Scoring(_), Some(other)) => format!(
                    "it is a scoring game, won on points, and {:.60} is won by the last move, so together they have no winner",
                    self.games[other]
                ),
                (Evaluator::Scoring(_), None) => {
                    "the score of a sum does not follow from the scores of its heaps".to_owned()
                }
                _ => continue,
            };
            return Err(Error::input(format!(
                "{game:.60} cannot be part of a sum: {reason}; solve one position at a time"
            )));
        }
        Ok(())
    }
}

fn is_scoring(evaluator: &Evaluator<'_>) -> bool {
    matches!(evaluator, Evaluator::Scoring(_))
}
