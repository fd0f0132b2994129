//! `grundy verify`.

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::options::EffortArgs;
use super::output::OutputArgs;
use crate::base::Result;
use crate::sweep::verify;

const EXAMPLES: &str = "\
Examples:
  grundy verify triples.csv
  grundy sweep --max 16 --records --format csv | grundy verify -

The exit status is 1 if a row is wrong, and otherwise 3 if a row is undecided or none is confirmed.";

/// Recheck each row of a saved sweep by the rules alone, and that its period is the least
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Verify {
    /// The rows or records of a sweep, as CSV; - is standard input
    file: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        self.output.spare([&self.file])?;
        let output = self.output.open()?;
        let found = verify(&self.file, &self.effort.effort())?;
        output.report(&found)?;
        Ok(match (found.wrong, found.undecided, found.confirmed) {
            (1.., ..) => Exit::CheckFailed,
            (0, 0, 1..) => Exit::Answered,
            _ => Exit::Undecided,
        })
    }
}
