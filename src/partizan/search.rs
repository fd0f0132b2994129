//! The rules of a partizan game, and its values by memoised search on an explicit stack.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Form, Forms, Outcome, Player};
use crate::base::error::stopped;
use crate::base::{Effort, Error, ErrorKind, Result, Step};
use crate::impartial::Move;

/// Options between two looks at the memory and the cancellation flag.
const TICK: usize = 1 << 12;

/// The rules of a partizan game: play must end, and whoever cannot move loses.
///
/// ```
/// use grundy::partizan::{PartizanGame, Player, Solver};
/// use grundy::{Effort, Step};
///
/// /// Left cuts a cake between columns, and Right between rows.
/// struct Cutcake;
///
/// impl PartizanGame for Cutcake {
///     type Position = (u32, u32);
///
///     fn options(
///         &self,
///         &(rows, columns): &(u32, u32),
///         player: Player,
///         visit: &mut impl FnMut(&[(u32, u32)]) -> Step,
///     ) -> Step {
///         match player {
///             Player::Left => (1..columns).try_for_each(|c| visit(&[(rows, c), (rows, columns - c)])),
///             Player::Right => (1..rows).try_for_each(|r| visit(&[(r, columns), (rows - r, columns)])),
///         }
///     }
/// }
///
/// let mut solver = Solver::new(Cutcake, &Effort::new());
/// let value = solver.value(&[(2, 7)])?;
/// assert_eq!(solver.forms().text(value), "2");
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait PartizanGame {
    /// Everything that decides how play can go on.
    type Position: Clone + Eq + Hash;

    /// Calls `visit` for each move of `player` from `at`, and passes on its [`Stop`](crate::Stop)
    /// with `?`.
    ///
    /// An option is a sum of positions: usually one, two after a split, none if nothing is left.
    fn options(
        &self,
        at: &Self::Position,
        player: Player,
        visit: &mut impl FnMut(&[Self::Position]) -> Step,
    ) -> Step;

    /// Calls `part` with positions whose sum has the same value as `at`: its components, each in a
    /// standard form under symmetry. An effort [`with_reference`](Effort::with_reference) ignores it.
    fn simplify(&self, at: &Self::Position, part: &mut impl FnMut(Self::Position)) {
        part(at.clone());
    }
}

/// Solves sums of positions of one partizan game, and remembers what it has found.
#[derive(Debug)]
pub struct Solver<G: PartizanGame> {
    game: G,
    reference: bool,
    forms: Forms,
    /// `None` marks a position whose search has begun; to meet it again is a cycle.
    values: FxHashMap<G::Position, Option<Form>>,
}

enum Task<P> {
    /// Put the parts of its options on the stack.
    Open(P),
    /// They are all known now.
    Close(P),
}

impl<G: PartizanGame> Solver<G> {
    /// A solver that knows nothing yet.
    pub fn new(game: G, effort: &Effort) -> Self {
        let (reference, forms) = (effort.reference(), Forms::new(effort));
        Self { game, reference, forms, values: FxHashMap::default() }
    }

    /// The store that holds the values of this solver.
    pub fn forms(&mut self) -> &mut Forms {
        &mut self.forms
    }

    /// The canonical form of a sum.
    pub fn value(&mut self, sum: &[G::Position]) -> Result<Form> {
        let parts = self.parts(sum);
        if let Err(error) = self.search(parts.iter().cloned().map(Task::Open).collect()) {
            self.values.retain(|_, value| value.is_some());
            return Err(error);
        }
        self.forms.sum(parts.iter().filter_map(|part| self.values[part]))
    }

    /// Who wins a sum in normal play.
    pub fn outcome(&mut self, sum: &[G::Position]) -> Result<Outcome> {
        let value = self.value(sum)?;
        self.forms.outcome(value)
    }

    /// The moves by which `player` wins when starting: by component, then in the order of the rules.
    pub fn winning_moves(
        &mut self,
        sum: &[G::Position],
        player: Player,
    ) -> Result<Vec<Move<G::Position>>> {
        let mut moves = Vec::new();
        for (index, from) in sum.iter().enumerate() {
            let rest = self.value(&[&sum[..index], &sum[index + 1..]].concat())?;
            let needed = self.forms.negate(rest)?;
            for to in self.options(from, player)? {
                let value = self.value(&to)?;
                if self.forms.is_as_good(player, value, needed)? {
                    moves.push(Move { component: index + 1, from: from.clone(), to });
                }
            }
        }
        Ok(moves)
    }

    fn parts(&self, sum: &[G::Position]) -> Vec<G::Position> {
        if self.reference {
            return sum.to_vec();
        }
        let mut parts = Vec::new();
        sum.iter().for_each(|at| self.game.simplify(at, &mut |part| parts.push(part)));
        parts
    }

    fn options(&self, at: &G::Position, player: Player) -> Result<Vec<Vec<G::Position>>> {
        let mut options = Vec::new();
        stopped(self.game.options(at, player, &mut |option| {
            options.push(option.to_vec());
            if options.len().is_multiple_of(TICK) {
                self.look(options.len())?;
            }
            Ok(())
        }))?;
        Ok(options)
    }

    /// Fails if the tables and this many more positions do not fit.
    fn look(&self, positions: usize) -> Result<()> {
        let positions = (self.values.capacity() + positions) as u64;
        self.forms.look(3 * positions * (size_of::<G::Position>() as u64 + 16))
    }

    fn search(&mut self, mut stack: Vec<Task<G::Position>>) -> Result<()> {
        while let Some(task) = stack.pop() {
            match task {
                Task::Open(at) => match self.values.get(&at) {
                    Some(Some(_)) => {}
                    Some(None) => {
                        let message = "the rules allow endless play: a position can come back";
                        return Err(Error::new(ErrorKind::Rules, message));
                    }
                    None => {
                        self.values.insert(at.clone(), None);
                        stack.push(Task::Close(at.clone()));
                        for player in Player::BOTH {
                            let parts = self.parts(&self.options(&at, player)?.concat());
                            let is_open =
                                |part: &_| !matches!(self.values.get(part), Some(Some(_)));
                            stack.extend(parts.into_iter().filter(is_open).map(Task::Open));
                        }
                        if self.values.len().is_multiple_of(64) {
                            self.look(stack.len())?;
                        }
                    }
                },
                Task::Close(at) => {
                    let mut sides = [Vec::new(), Vec::new()];
                    for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
                        for option in self.options(&at, player)? {
                            let known = |part| self.values.get(part).copied().flatten();
                            let parts = self.parts(&option);
                            let parts: Option<Vec<Form>> = parts.iter().map(known).collect();
                            side.push(self.forms.sum(parts.ok_or_else(|| {
                                let message = "the rules gave different options for one position";
                                Error::new(ErrorKind::Rules, message)
                            })?)?);
                        }
                    }
                    self.values.insert(at, Some(self.forms.with_options(&sides[0], &sides[1])?));
                }
            }
        }
        Ok(())
    }
}
