//! Combinatorial game theory.
#![allow(dead_code)]

mod base;
mod impartial;
mod kernel;
mod notation;
mod picture;

pub use base::{
    Cell, Effort, Error, ErrorKind, Nimber, Outcome, Progress, Report, Result, Sequence, Sink,
    Status, Step, Stop, Table,
};
pub use impartial::{ImpartialGame, Move, Solver};
