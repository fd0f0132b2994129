//! Sprague-Grundy values by memoised search. The stack is explicit, since a chain of ten million
//! moves is ordinary.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::ImpartialGame;
use crate::base::error::stopped;
use crate::base::{Effort, Error, ErrorKind, Nimber, Outcome, Result, Step};

/// Positions or options between two looks at the memory and the cancellation flag.
const TICK: usize = 1 << 12;

/// Solves sums of positions of one game, and remembers what it has found.
#[derive(Debug)]
pub struct Solver<G: ImpartialGame> {
    game: G,
    effort: Effort,
    /// `None` marks a position whose search has begun; to meet it again is a cycle.
    values: FxHashMap<G::Position, Option<Nimber>>,
}

/// A move in one component of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move<P> {
    /// Which component, counted from 1.
    pub component: usize,
    /// That component before the move.
    pub from: P,
    /// What replaces it: two positions after a split.
    pub to: Vec<P>,
}

enum Task<P> {
    /// Put the unknown parts of its options on the stack.
    Open(P),
    /// They are all known now; take the mex.
    Close(P),
}

impl<G: ImpartialGame> Solver<G> {
    /// A solver that knows nothing yet.
    pub fn new(game: G, effort: &Effort) -> Self {
        Self { game, effort: effort.clone(), values: FxHashMap::default() }
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of a sum.
    pub fn value(&mut self, sum: &[G::Position]) -> Result<Nimber> {
        let mut stack = Vec::new();
        self.known(sum, &mut |part| stack.push(Task::Open(part)));
        if let Err(error) = self.search(stack) {
            self.values.retain(|_, value| value.is_some());
            return Err(error);
        }
        Ok(self.known(sum, &mut |_| {}))
    }

    /// Who wins a sum in normal play.
    pub fn outcome(&mut self, sum: &[G::Position]) -> Result<Outcome> {
        if let [at] = sum
            && !self.effort.reference()
            && let Some(outcome) = self.game.closed_outcome(at)
        {
            return Ok(outcome);
        }
        Ok(self.value(sum)?.outcome())
    }

    /// Every move to a sum of value 0, by component and then in the order of the game's options.
    pub fn winning_moves(&mut self, sum: &[G::Position]) -> Result<Vec<Move<G::Position>>> {
        let total = self.value(sum)?;
        let mut moves = Vec::new();
        for (index, from) in sum.iter().enumerate().filter(|_| total != Nimber(0)) {
            let target = total + self.value(std::slice::from_ref(from))?;
            stopped(self.options_worth(from, target, &mut |to| {
                moves.push(Move { component: index + 1, from: from.clone(), to: to.to_vec() });
                Ok(())
            }))?;
        }
        Ok(moves)
    }

    /// Visits the options of `at` whose value is `target`.
    pub(crate) fn options_worth(
        &mut self,
        at: &G::Position,
        target: Nimber,
        visit: &mut dyn FnMut(&[G::Position]) -> Step,
    ) -> Step {
        let mut options = Vec::new();
        stopped(self.game.options(at, &mut |option| {
            options.push(option.to_vec());
            Ok(self.look_up_from_work(options.len(), 2 * options.len())?)
        }))?;
        for option in options {
            if self.value(&option)? == target {
                visit(&option)?;
            }
        }
        Ok(())
    }

    fn search(&mut self, mut stack: Vec<Task<G::Position>>) -> Result<()> {
        let (mut seen, mut steps) = (Vec::new(), 0);
        while let Some(task) = stack.pop() {
            let (Task::Open(at) | Task::Close(at)) = &task;
            match (&task, self.values.get(at)) {
                (_, Some(Some(_))) => continue,
                (Task::Open(_), Some(None)) => return Err(endless()),
                _ => {}
            }
            let depth = stack.len();
            stack.push(Task::Close(at.clone()));
            seen.clear();
            stopped(self.game.options(at, &mut |option| {
                seen.push(self.known(option, &mut |part| stack.push(Task::Open(part))));
                steps += 1;
                Ok(self.look_up_from_work(steps, stack.len() + seen.len())?)
            }))?;
            let complete = stack.len() == depth + 1;
            stack.truncate(if complete { depth } else { stack.len() });
            self.values.insert(at.clone(), complete.then(|| Nimber::mex(seen.iter().copied())));
        }
        Ok(())
    }

    /// The value of the parts of `sum` that are known; the others go to `unknown`.
    fn known(&self, sum: &[G::Position], unknown: &mut impl FnMut(G::Position)) -> Nimber {
        let plain = self.effort.reference();
        let mut total = Nimber(0);
        let mut add = |part: G::Position| {
            let closed = if plain { None } else { self.game.closed_form(&part) };
            match closed.or_else(|| self.values.get(&part).copied().flatten()) {
                Some(value) => total += value,
                None => unknown(part),
            }
        };
        for at in sum {
            if plain { add(at.clone()) } else { self.game.simplify(at, &mut add) }
        }
        total
    }

    fn look_up_from_work(&self, steps: usize, pending: usize) -> Result<()> {
        if !steps.is_multiple_of(TICK) {
            return Ok(());
        }
        // A table or a stack that doubles holds both copies for a moment.
        let entries = 3 * (self.values.capacity() + pending);
        let bytes = entries * size_of::<(G::Position, Option<Nimber>)>();
        self.effort.afford(bytes as u64, "the search")?;
        self.effort.tick(self.values.len() as u64, None, "positions")
    }
}

fn endless() -> Error {
    let message = "play can return to an earlier position, so the game has no Grundy values; \
        every move must make progress";
    Error::new(ErrorKind::Rules, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Rule(fn(u64) -> Vec<u64>);

    impl ImpartialGame for Rule {
        type Position = u64;

        fn options(&self, &at: &u64, visit: &mut impl FnMut(&[u64]) -> Step) -> Step {
            self.0(at).into_iter().try_for_each(|to| visit(&[to]))
        }
    }

    const COUNT_DOWN: Rule = Rule(|at| at.checked_sub(1).into_iter().collect());

    #[test]
    fn a_long_chain_does_not_overflow_the_stack() {
        assert_eq!(Solver::new(COUNT_DOWN, &Effort::new()).value(&[500_001]).unwrap(), Nimber(1));
    }

    #[test]
    fn a_cycle_is_an_error_and_the_solver_stays_usable() {
        let looping = Rule(|at| if at < 3 { vec![(at + 1) % 3] } else { vec![] });
        let mut solver = Solver::new(looping, &Effort::new());
        assert_eq!(solver.value(&[0]).unwrap_err().kind(), ErrorKind::Rules);
        assert_eq!(solver.value(&[5]).unwrap(), Nimber(0));
    }

    #[test]
    fn the_search_stops_at_its_memory() {
        let mut solver = Solver::new(COUNT_DOWN, &Effort::new().with_memory(1 << 20));
        assert_eq!(solver.value(&[u64::MAX]).unwrap_err().kind(), ErrorKind::Undecided);
    }

    #[test]
    fn every_winning_move_is_listed() {
        let mut nim = Solver::new(Rule(|at| (0..at).collect()), &Effort::new());
        let moves = nim.winning_moves(&[5, 6, 7]).unwrap();
        let moves: Vec<_> = moves.iter().map(|m| (m.component, m.to[0])).collect();
        assert_eq!(moves, [(1, 1), (2, 2), (3, 3)]);
        assert!(nim.winning_moves(&[1, 2, 3]).unwrap().is_empty());
    }
}
