//! The arguments that several verbs share.

use clap::Args;
use num_bigint::BigUint;

use super::progress;
use crate::base::{Effort, Result, Sequence};
use crate::games::Game;
use crate::notation::{Span, number};

pub(super) fn natural(text: &str) -> Result<BigUint> {
    number::natural(&Span::new(text))
}

pub(super) fn count(text: &str) -> Result<u64> {
    number::count(&Span::new(text))
}

pub(super) fn integer(text: &str) -> Result<i64> {
    let span = Span::new(text);
    number::integer(&span)?.try_into().map_err(|_| span.error("this must be below 2^63 in size"))
}

fn size(text: &str) -> Result<u64> {
    number::size(&Span::new(text))
}

fn threads(text: &str) -> Result<usize> {
    match count(text)? {
        threads @ 1..=1024 => Ok(threads as usize),
        _ => Err(Span::new(text).error("use from 1 to 1024 threads")),
    }
}

#[derive(Args)]
pub(super) struct GameArg {
    /// A subtraction set such as 2,5,7 or 1..4,9, or any game that `grundy games` lists
    #[arg(id = "game", value_name = "GAME", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
}

impl GameArg {
    pub fn game(&self) -> Result<Game> {
        self.words.join(" ").parse()
    }
}

#[derive(Args)]
pub(super) struct SeedArg {
    /// Fix the outcomes below heap 0: a word of 0 (cold) and 1 (hot) that ends at heap -1
    #[arg(long, value_name = "WORD")]
    seed: Option<String>,
}

impl SeedArg {
    pub fn applied_to(&self, game: Game) -> Result<Game> {
        self.seed.as_ref().map_or(Ok(game.clone()), |seed| game.with_seed(seed))
    }
}

#[derive(Args)]
pub(super) struct SequenceArgs {
    /// Who wins (N or P) instead of Grundy values; the period can be shorter
    #[arg(long)]
    outcomes: bool,
    /// Misère play, where the player who cannot move wins; outcomes only
    #[arg(long)]
    misere: bool,
}

impl SequenceArgs {
    pub fn sequence(&self) -> Sequence {
        match (self.misere, self.outcomes) {
            (true, _) => Sequence::Misere,
            (_, true) => Sequence::Outcome,
            _ => Sequence::Grundy,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Effort")]
pub(super) struct EffortArgs {
    /// Compute only heaps below this one [default: 1e9 for a finite set, less for slower games]
    #[arg(long, value_name = "HEAPS", value_parser = count, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Keep tables within this size, such as 512MB [default: 4GB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Use this many threads; the output is the same [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Use only the rules and plain search: no closed form, no vector kernel
    #[arg(long)]
    reference: bool,
}

impl EffortArgs {
    pub fn effort(&self) -> Effort {
        let mut effort = Effort::new().with_threads(self.threads.unwrap_or(0));
        effort = self.limit.into_iter().fold(effort, Effort::with_limit);
        effort = self.memory.into_iter().fold(effort, Effort::with_memory);
        progress::watch(effort.with_reference(self.reference))
    }
}
