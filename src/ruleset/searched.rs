//! Makes any impartial game whose positions have a text a component of sums.

use std::slice;

use num_bigint::BigUint;

use super::{Summand, VisitText};
use crate::base::{Effort, Nimber, Outcome, Result, Status, Step};
use crate::impartial::{ImpartialGame, Solver};

/// An impartial game as the command line sees it.
pub(crate) trait Written: ImpartialGame<Position: Send + Sync> + Sync + Clone {
    /// The same game on a compact type, which holds only the smaller positions.
    type Packed: ImpartialGame<Position: Send + Sync> + Sync + Default;

    /// What `simplify` and the closed forms use, as it follows "search with".
    const SHORT_CUTS: &'static str;

    /// A position from its standard text.
    fn read(&self, text: &str) -> Result<Self::Position>;

    fn write(&self, at: &Self::Position) -> String;

    /// A simplified position in the compact type, if it fits.
    fn pack(&self, at: &Self::Position) -> Option<<Self::Packed as ImpartialGame>::Position>;
}

/// Lists moves by the plain rules, and evaluates them in the compact type wherever they fit.
pub(crate) struct Searched<G: Written> {
    game: G,
    general: Solver<G>,
    packed: Solver<G::Packed>,
    effort: Effort,
}

type Packed<G> = <<G as Written>::Packed as ImpartialGame>::Position;

impl<G: Written> Searched<G> {
    pub(crate) fn new(game: G, effort: &Effort) -> Self {
        Self {
            general: Solver::parallel(game.clone(), effort),
            packed: Solver::parallel(G::Packed::default(), effort),
            game,
            effort: effort.clone(),
        }
    }

    /// The parts of `sum` in the compact type, unless some do not fit or none needs a search.
    fn packed(&self, sum: &[G::Position]) -> Option<Vec<Packed<G>>> {
        if self.effort.reference() {
            return None;
        }
        let mut parts = Vec::new();
        sum.iter().for_each(|at| self.game.simplify(at, &mut |part| parts.push(part)));
        parts.iter().find(|part| self.game.closed_form(part).is_none())?;
        parts.iter().map(|part| self.game.pack(part)).collect()
    }

    fn is_worth(&mut self, sum: &[G::Position], target: Nimber) -> Result<bool> {
        match self.packed(sum) {
            Some(sum) => self.packed.beside(&self.general).is_worth(&sum, target),
            None => self.general.beside(&self.packed).is_worth(sum, target),
        }
    }

    fn texts(game: &G, sum: &[G::Position]) -> Vec<String> {
        sum.iter().map(|at| game.write(at)).collect()
    }
}

impl<G: Written> Summand for Searched<G> {
    fn value(&mut self, at: &str) -> Result<BigUint> {
        let sum = [self.game.read(at)?];
        let value = match self.packed(&sum) {
            Some(sum) => self.packed.beside(&self.general).value(&sum),
            None => self.general.beside(&self.packed).value(&sum),
        };
        Ok(value?.0.into())
    }

    fn outcome(&mut self, at: &str) -> Result<Outcome> {
        let at = self.game.read(at)?;
        match self.game.closed_outcome(&at).filter(|_| !self.effort.reference()) {
            Some(outcome) => Ok(outcome),
            None => Ok(Outcome::mover_wins(!self.is_worth(slice::from_ref(&at), Nimber(0))?)),
        }
    }

    fn options_worth(&mut self, at: &str, target: &BigUint, visit: VisitText<'_>) -> Step {
        let Ok(target) = u64::try_from(target) else { return Ok(()) };
        let game = self.game.clone();
        game.options(&game.read(at)?, &mut |to| {
            self.effort.check()?;
            if self.is_worth(to, Nimber(target))? { visit(&Self::texts(&game, to)) } else { Ok(()) }
        })
    }

    fn options(&self, at: &str, visit: VisitText<'_>) -> Step {
        self.game.options(&self.game.read(at)?, &mut |to| visit(&Self::texts(&self.game, to)))
    }

    fn basis(&self) -> (Status, String) {
        let how = if self.effort.reference() { "the rules alone" } else { G::SHORT_CUTS };
        (Status::Proved, format!("search with {how}"))
    }
}
