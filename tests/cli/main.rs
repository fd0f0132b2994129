//! The `grundy` program, run as a user would run it.
#![cfg(feature = "cli")]

mod census;
mod fit;
mod infinite;
mod kernels;
mod manual;
mod partizan;
mod pictures;
mod play;
mod positions;
mod reactive;
mod related;
mod scoring;
mod subtraction;
mod support;
mod sweep;
mod take_and_break;
