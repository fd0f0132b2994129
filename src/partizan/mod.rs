//! Partizan games: canonical forms, reduced forms and thermographs.

mod outcome;

pub use outcome::{Outcome, Player};
