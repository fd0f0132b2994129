//! Impartial games in general: the trait, and the search that solves any of them.

pub(crate) mod game;
pub(crate) mod misere;
pub(crate) mod search;

pub use game::ImpartialGame;
pub use search::{Move, Solver};
