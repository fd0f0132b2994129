//! Joins the shards of a sweep to the result of the whole.

use std::io::Write;

use super::shard::{Shard, Wish};
use super::tally::Tally;
use super::{Answer, Outlet, View};
use crate::base::{Cell, Effort, Error, Result, Sink, words};

/// The most missing shards that a refusal names.
const NAMED: usize = 20;
/// Rows between two reports of progress.
const TICK_ROWS: u64 = 1 << 14;

/// Joins all the shards of one sweep, in any order, to what [`Sweep::run`](super::Sweep::run) would
/// give. Rows and records go to `sink`. A missing, repeated or foreign shard is an error.
///
/// ```
/// use grundy::sweep::{Shard, Sweep, View, merge};
/// use grundy::{Effort, Table};
///
/// let (sweep, effort) = (Sweep::sets(3, 12)?, Effort::new());
/// let mut shards = Vec::new();
/// for index in 1..=3 {
///     let mut bytes = Vec::new();
///     sweep.shard(&View::Rows, index, 3, &mut bytes, &effort)?; // perhaps on another machine
///     shards.push(Shard::from_bytes(bytes)?);
/// }
/// let (mut merged, mut whole) = (Table::default(), Table::default());
/// merge(&shards, &mut merged, &effort)?;
/// sweep.rows(&mut whole, &effort)?;
/// assert_eq!(merged, whole);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn merge(shards: &[Shard], sink: &mut dyn Sink, effort: &Effort) -> Result<Answer> {
    Merge::new(shards)?.answer(&mut Outlet::sink(sink), effort)
}

/// Every shard of one sweep, once each and in order.
pub(crate) struct Merge<'a>(Vec<&'a Shard>);

impl<'a> Merge<'a> {
    pub(crate) fn new(shards: &'a [Shard]) -> Result<Self> {
        let first = shards.first().ok_or_else(|| Error::input("there are no shards to merge"))?;
        let count = first.trailer.share.count;
        let mut seats: Vec<Option<&Shard>> = vec![None; count as usize];
        for shard in shards {
            let (name, share) = (shard.name(), shard.trailer.share);
            if shard.job != first.job || share.count != count {
                let how = if shard.job == first.job { "division of the sweep" } else { "sweep" };
                return Err(Error::input(format!(
                    "{name} belongs to another {how} than {}; merge the shards of one run\n  {}\n  {}",
                    first.name(),
                    shard.job,
                    first.job,
                )));
            }
            if let Some(earlier) = seats[share.index as usize - 1].replace(shard) {
                let earlier = earlier.name();
                return Err(Error::input(format!(
                    "{name} is repeated: it is the same share as {earlier}; give each shard once"
                )));
            }
        }
        let empty = (1..).zip(&seats).filter(|(_, seat)| seat.is_none());
        let missing: Vec<String> = empty.map(|(index, _)| format!("{index}/{count}")).collect();
        let named = words::joined(missing.iter().take(NAMED), ", ");
        let missing = match missing.len() {
            0 => return Ok(Self(seats.into_iter().flatten().collect())),
            1 => format!("shard {named} is"),
            2..=NAMED => format!("shards {named} are"),
            all => format!("shards {named} and {} more are", all - NAMED),
        };
        Err(Error::input(format!("{missing} missing; give every shard of\n  {}", first.job)))
    }

    pub(crate) fn job(&self) -> &str {
        &self.0[0].job
    }

    pub(crate) fn view(&self) -> &View {
        &self.0[0].trailer.view
    }

    pub(crate) fn wish(&self) -> &Wish {
        &self.0[0].trailer.wish
    }

    pub(crate) fn answer<W: Write>(
        &self,
        outlet: &mut Outlet<'_, W>,
        effort: &Effort,
    ) -> Result<Answer> {
        let trailer = &self.0[0].trailer;
        outlet.lay_out(trailer.layout.clone());
        if trailer.view == View::Rows {
            outlet.start(&trailer.columns)?;
            self.rows(outlet, effort)?;
        }
        let mut tally = Tally::default();
        self.0.iter().for_each(|shard| tally.join(shard.trailer.tally.clone()));
        tally.answer(&trailer.view, &trailer.columns, outlet)
    }

    /// Copies the stripes in the order of their ranks, with one file open at a time.
    fn rows<W: Write>(&self, outlet: &mut Outlet<'_, W>, effort: &Effort) -> Result<()> {
        let mut stripes = Vec::new();
        for (seat, shard) in self.0.iter().enumerate() {
            let (share, written) = (shard.trailer.share, &shard.trailer.tally.written);
            stripes.extend(written.iter().map(|(&round, &rows)| (share.start(round), seat, rows)));
        }
        stripes.sort_unstable();
        let total = stripes.iter().map(|(.., rows)| rows).sum();
        let is_csv = outlet.fork().is_some_and(|encoder| encoder.is_csv());
        let mut offsets: Vec<u64> = self.0.iter().map(|shard| shard.rows_start).collect();
        let mut done = 0;
        for (_, seat, rows) in stripes {
            let shard = self.0[seat];
            let changed = || Error::input(format!("{} changed during the merge", shard.name()));
            let mut lines = shard.lines(offsets[seat])?;
            for _ in 0..rows {
                let line = lines.next()?.ok_or_else(changed)?;
                if is_csv {
                    outlet.put(line)?;
                    outlet.put(b"\n")?;
                } else {
                    let is_whole = |row: &Vec<Cell<'_>>| row.len() == shard.trailer.columns.len();
                    outlet.row(&cells(line).filter(is_whole).ok_or_else(changed)?)?;
                }
                if done % TICK_ROWS == 0 {
                    effort.tick(done, Some(total), "rows")?;
                }
                done += 1;
            }
            offsets[seat] = lines.offset;
        }
        Ok(())
    }
}

/// A row as a sweep wrote it: only the game, which comes first, can hold a comma.
fn cells(line: &[u8]) -> Option<Vec<Cell<'_>>> {
    let line = str::from_utf8(line).ok()?;
    let (game, rest) = line
        .strip_prefix('"')
        .map_or_else(|| line.split_once(','), |line| line.split_once("\","))?;
    let word = |text| Cell::from(Some(text).filter(|text: &&str| !text.is_empty()));
    let values =
        rest.split(',').map(|text| text.parse().map_or_else(|_| word(text), Cell::Integer));
    Some([word(game)].into_iter().chain(values).collect())
}
