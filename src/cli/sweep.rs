//! `grundy sweep`.

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::options::{self, EffortArgs, SequenceArgs};
use super::output::{OutputArgs, ResumeArg};
use super::{Exit, note};
use crate::base::{Error, Result, words};
use crate::report::{Format, Writer};
use crate::sweep::{self, Answer, Outlet, Plan, State, View};

const EXAMPLES: &str = "\
Examples:
  grundy sweep --size 3 --max 64 -o triples.csv
  grundy sweep a,b,a+b --for a=1..20 --for b=a+1..40 --where 'gcd(a,b) = 1'
  grundy sweep --max 22 --records
  grundy sweep --size 3 --max 100 --check 'period <= 2c'
  grundy sweep --max 30 --summary --shard 2/8 -o part2.csv --resume

Expressions take + - * / % ^, products such as 4n, comparisons, and, or, not, gcd, lcm, min, max,
abs and if(c,x,y), over the parameters, the numeric columns, `largest`, `size` and `proved`.
The exit status is 1 if a check fails, and otherwise 3 if some row is undecided.";

/// The periods of many games: a table, its summary or records, or the test of a conjecture
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("source"))]
pub(super) struct Sweep {
    /// A game with parameters, such as a,b,a+b or cut:1,2c
    #[arg(id = "game", value_name = "FAMILY", group = "source", allow_negative_numbers = true)]
    family: Vec<String>,
    /// The values of a parameter, such as b=a+1..40; the loops nest as typed
    #[arg(long = "for", value_name = "LOOP", conflicts_with_all = ["max", "list", "codes"])]
    loops: Vec<String>,
    /// With --max, only the sets of this many moves, which are named a < b < c ...
    #[arg(long, value_name = "K", value_parser = options::count, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["game", "list", "codes"])]
    size: Option<u64>,
    /// Every subtraction set with moves up to this one
    #[arg(long, value_name = "MOVE", group = "source")]
    #[arg(value_parser = options::count, allow_negative_numbers = true)]
    max: Option<u64>,
    /// The games in this file: one on each line, or a column named game; - is standard input
    #[arg(long, value_name = "FILE", group = "source")]
    list: Option<PathBuf>,
    /// Every octal code of up to this many places
    #[arg(long, value_name = "PLACES", group = "source")]
    #[arg(value_parser = options::count, allow_negative_numbers = true)]
    codes: Option<u64>,
    /// Keep the rows where this holds, by parameters or by results; several must all hold
    #[arg(long = "where", value_name = "EXPR")]
    filters: Vec<String>,
    #[command(flatten)]
    sequence: SequenceArgs,
    /// Add the preperiod and period of the outcomes
    #[arg(long)]
    both: bool,
    /// The last heap, for self-interest games
    #[arg(long, value_name = "HEAPS", value_parser = options::count, allow_negative_numbers = true)]
    to: Option<u64>,
    /// Give only the sums and the maxima
    #[arg(long, group = "view")]
    summary: bool,
    /// Give, for each largest move, the row with the longest period
    #[arg(long, group = "view")]
    records: bool,
    /// Test a conjecture, and give its first counterexamples
    #[arg(long, value_name = "EXPR", group = "view")]
    check: Option<String>,
    #[command(flatten)]
    resume: ResumeArg,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

impl Sweep {
    fn sweep(&self) -> Result<sweep::Sweep> {
        use sweep::Sweep;
        let sweep = match (self.size, self.max, &self.list, self.codes) {
            (Some(size), Some(max), ..) => Sweep::sets(size, max),
            (_, Some(max), ..) => Sweep::subsets(max),
            (Some(_), ..) => Err(Error::input("--size needs the largest move; add --max 20, say")),
            (_, _, Some(path), _) => Sweep::read_list(path),
            (.., Some(places)) => Sweep::codes(places),
            _ if self.family.is_empty() => Err(Error::input(
                "say which games to sweep: --size 3 --max 64, a family such as 2,5,c --for c=6..40, \
                --list FILE or --codes 2",
            )),
            _ => Sweep::family(&self.family.join(" "), &self.loops),
        };
        let mut sweep = sweep?.with_sequence(self.sequence.sequence()).with_both(self.both);
        sweep = self.to.into_iter().fold(sweep, Sweep::with_last_heap);
        Ok(match &self.filters[..] {
            [] => sweep,
            [filter] => sweep.with_filter(filter),
            filters => sweep.with_filter(format!("({})", filters.join(") and ("))),
        })
    }

    pub fn run(self) -> Result<Exit> {
        let view = match &self.check {
            Some(conjecture) => View::Check(conjecture.clone()),
            None if self.summary => View::Summary,
            None if self.records => View::Records,
            None => View::Rows,
        };
        let effort = self.effort.effort();
        let plan = Plan::new(&self.sweep()?, &view, &effort)?;
        let mut output = self.output.open()?;
        if output.format == Format::Bfile && (self.summary || self.check.is_some()) {
            return Err(Error::input("a b-file holds rows or --records; use --format csv"));
        }
        let mut job = format!("{} --format {}", plan.job, output.format);
        job.extend(output.offset.map(|offset| format!(" --offset {offset}")));
        let effort = output.resumable(effort, &job, self.resume.resume)?;
        let state = State::saved(&effort)?;
        let answer = output.write_from(state.mark.clone(), |writer| {
            writer.index_by(plan.index());
            let answer = plan.answer(state, &mut Outlet::Writer(writer), &effort)?;
            report(&answer, writer).map(|()| answer)
        })?;
        Ok(conclude(&answer))
    }
}

/// Writes a summary or a check. Rows are written already.
pub(super) fn report(answer: &Answer, writer: &mut Writer<impl Write>) -> Result<()> {
    match answer {
        Answer::Rows(_) => Ok(()),
        Answer::Summary(summary) => writer.report(summary),
        Answer::Check(check) => writer.report(check),
    }
}

/// Says what a table cannot, and gives the exit status.
pub(super) fn conclude(answer: &Answer) -> Exit {
    if let Answer::Rows(counts) = answer {
        let of = |count| format!("{} of {}", words::grouped(count), words::counted(counts.games, "row"));
        if counts.invalid > 0 {
            note(format_args!("invalid: {}, where the parameters give no legal game", of(counts.invalid)));
        }
        if counts.undecided > 0 {
            note(format_args!("undecided: {}, for want of a proved value", of(counts.undecided)));
        }
    }
    match answer {
        Answer::Check(check) if check.failures > 0 => Exit::CheckFailed,
        _ if answer.undecided() > 0 => Exit::Undecided,
        _ => Exit::Answered,
    }
}
