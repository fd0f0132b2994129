//! `grundy merge`.

use std::path::PathBuf;

use clap::Args;

use super::output::OutputArgs;
use super::picture::PlotArgs;
use super::sweep::{conclude, refuse_misfits};
use super::{Exit, progress};
use crate::base::{Effort, Result, words};
use crate::sweep::{self, Outlet, Shard};

const EXAMPLES: &str = "\
Examples:
  grundy sweep --size 3 --max 64 --shard 1/2 -o part1.csv
  grundy sweep --size 3 --max 64 --shard 2/2 -o part2.csv
  grundy merge part1.csv part2.csv -o triples.csv

The result and the exit status are those of the same sweep without --shard. Unless --format or the
extension after -o names a format, it is the one that the shards were given.";

/// Join the shards of a sweep
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Merge {
    /// Every file that `grundy sweep --shard I/N` wrote for one sweep, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    plot: PlotArgs,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let effort = progress::watch(Effort::new());
        self.output.spare(&self.files)?;
        let mut output = self.output.open()?;
        let open = |(done, path)| {
            effort.tick(done, Some(self.files.len() as u64), "shards")?;
            Shard::open(path)
        };
        let shards = (0..).zip(&self.files).map(open).collect::<Result<Vec<_>>>()?;
        let merge = sweep::Merge::new(&shards)?;
        let mut canvas = self.plot.open(words::shortened(merge.job(), 80))?;
        if !self.output.names_format() {
            output.format = merge.wish().format();
        }
        output.offset = output.offset.or(merge.wish().offset);
        refuse_misfits(merge.view(), output.format, &canvas)?;
        let answer = output.write(|writer| {
            let sink = canvas.is_wanted().then_some(&mut canvas as _);
            let answer = merge.answer(&mut Outlet { writer: Some(writer), sink }, &effort)?;
            answer.report(writer).map(|()| answer)
        })?;
        canvas.finish()?;
        Ok(conclude(&answer))
    }
}
