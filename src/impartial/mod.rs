//! Impartial games in general: the trait, and the search that solves any of them.

pub(crate) mod game;
mod memo;
pub(crate) mod misere;
pub(crate) mod search;
mod team;
#[cfg(test)]
mod tests;
mod walk;

pub use game::ImpartialGame;
pub use search::{Move, Solver};
