//! `grundy sweep`.

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::options::{self, EffortArgs, SequenceArgs};
use super::output::{OutputArgs, ResumeArg};
use super::picture::{Canvas, PlotArgs};
use super::{Exit, note};
use crate::base::{Error, Result, Sequence, Sink, words};
use crate::report::{Format, Writer};
use crate::sweep::{self, Answer, Outlet, Plan, State, View, Wish};

const EXAMPLES: &str = "\
Examples:
  grundy sweep --size 3 --max 64 -o triples.csv
  grundy sweep a,b,a+b --for a=1..20 --for b=a+1..40 --where 'gcd(a,b) = 1'
  grundy sweep 2,5,c --for c=6..200 --plot period.png --color c%7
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
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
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
    #[arg(long, value_name = "EXPR", group = "view", allow_hyphen_values = true)]
    check: Option<String>,
    /// Do only share I of N, for `grundy merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    #[command(flatten)]
    resume: ResumeArg,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    plot: PlotArgs,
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
        let mut plan = Plan::new(&self.sweep()?, &view, &effort)?;
        let mut job = plan.job.clone();
        if let Some((index, count)) = self.shard {
            plan = plan.shard(index, count)?;
            job += &format!(" --shard {index}/{count}");
        }
        let mut canvas = self.plot.open(self.subject())?;
        if canvas.is_wanted() && self.shard.is_some() {
            return Err(Error::input("a shard holds only part of the rows; give --plot to merge"));
        }
        if view == View::Records {
            // Records come at the end, and a slip in --x must not wait until then.
            self.plot.open("")?.columns(&plan.record_columns())?;
        }
        self.output.spare(&self.list)?;
        let mut output = match self.shard {
            Some(_) => self.output.or_format(Format::Csv).open()?,
            None => self.output.open()?,
        };
        refuse_misfits(&view, output.format, &canvas)?;
        job += &format!(" --format {}", output.format);
        job.extend(output.offset.map(|offset| format!(" --offset {offset}")));
        let effort = output.resumable(effort, &job, self.resume.resume)?;
        let state = State::saved(&effort)?;
        let mark = state.mark.clone();

        if self.shard.is_some() {
            let wish = Wish::new(output.format, output.offset);
            output.format = Format::Csv;
            let work = |writer: &mut Writer<&mut dyn Write>| {
                plan.write_shard(state, wish, writer, &effort)
            };
            return Ok(conclude(&output.write_from(mark, work)?));
        }
        // The picture of a resumed table needs the earlier rows too, so it is drawn from the file.
        let is_resumed = canvas.is_wanted() && view == View::Rows && !state.is_fresh();
        let saved = self.output.path().filter(|_| is_resumed);
        if saved.is_some() && output.format != Format::Csv {
            return Err(Error::input(
                "a resumed table can be drawn only from CSV; leave out --plot",
            ));
        }
        let answer = output.write_from(mark, |writer| {
            let sink = (canvas.is_wanted() && saved.is_none()).then_some(&mut canvas as _);
            let answer = plan.answer(state, &mut Outlet { writer: Some(writer), sink }, &effort)?;
            answer.report(writer).map(|()| answer)
        })?;
        match saved {
            Some(path) => canvas.finish_with(|plot| plot.read(path, &effort))?,
            None => canvas.finish()?,
        }
        Ok(conclude(&answer))
    }

    /// The games, as the title of a picture names them.
    fn subject(&self) -> String {
        let games = match (self.size, self.max, &self.list, self.codes) {
            (Some(size), Some(max), ..) => {
                format!("sets of {} up to {max}", words::counted(size, "move"))
            }
            (_, Some(max), ..) => format!("subsets of 1..{max}"),
            (_, _, Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
            (.., Some(places)) => {
                format!("octal codes of up to {}", words::counted(places, "place"))
            }
            _ => words::shortened(&self.family.join(","), 80),
        };
        match self.sequence.sequence() {
            Sequence::Outcome => format!("{games} (outcomes)"),
            Sequence::Misere => format!("{games} (misère)"),
            _ => games,
        }
    }
}

fn shard(text: &str) -> Result<(u64, u64)> {
    let number = |text: &str| text.trim().parse().ok();
    let share = text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
    share.ok_or_else(|| Error::input("write a shard as I/N, as in 2/8 for the second of eight"))
}

/// Refuses, before any work is done, what only a table can be.
pub(super) fn refuse_misfits(view: &View, format: Format, canvas: &Canvas) -> Result<()> {
    match view {
        View::Rows | View::Records => Ok(()),
        _ if format == Format::Bfile => {
            Err(Error::input("a b-file holds rows or --records; use --format csv"))
        }
        _ if canvas.is_wanted() => {
            Err(Error::input("a summary or a check has no picture; draw the rows or --records"))
        }
        _ => Ok(()),
    }
}

/// Says what a table cannot, and gives the exit status.
pub(super) fn conclude(answer: &Answer) -> Exit {
    if let Answer::Rows(counts) = answer {
        let of =
            |count| format!("{} of {}", words::grouped(count), words::counted(counts.games, "row"));
        if counts.invalid > 0 {
            note(format_args!(
                "invalid: {}, where the parameters give no legal game",
                of(counts.invalid)
            ));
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
