//! Where the games of a sweep come from. Each has a rank, its place in the order, counted from 0.

mod limit;
mod list;
mod loops;
mod sets;

use std::ops::Range;

use super::block::Block;
use crate::base::{Error, ErrorKind, Result, words};
use crate::games::batch::SETS;
use crate::games::{Family, Game};
use crate::notation::moves::MAX_MOVE;
use crate::notation::{Expr, Span};
use crate::ruleset::batch::BatchRuleset;
use crate::ruleset::{Along, Sweeps};
use limit::MAX_GAMES;
pub(super) use limit::MAX_SUBSETS;
use limit::too_many;
pub(super) use list::List;
pub(super) use loops::Loops;
pub(super) use sets::advance as advance_set;

/// The most moves in each set of a sweep by size.
const MAX_SIZE: u64 = 1000;
/// What comes before the digits in the name of an octal code.
const CODE: &str = "octal:0.";
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

pub(super) struct Source {
    kind: Kind,
    pub count: u64,
    pub parameters: Vec<String>,
    /// The arguments that make this source, in one spelling.
    pub arguments: String,
    /// The ruleset that solves the games in batches, if each of them is a set of moves.
    pub batch: Option<&'static dyn BatchRuleset>,
}

enum Kind {
    Subsets,
    Sized { size: usize, max: u32 },
    Family(Box<Family>, Loops),
    Built(Build, Option<Along>, Loops),
    List(List),
    Codes,
}

/// The sets of a source that have one largest move.
pub(super) struct Group {
    pub largest: u32,
    /// The number of moves, if it is fixed.
    pub size: Option<u32>,
    pub ranks: Range<u64>,
}

/// Makes the caller's own game for the values of the parameters.
type Build = Box<dyn Fn(&[i64]) -> Result<Game> + Send + Sync>;

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

impl Source {
    pub fn sets(size: Option<u64>, max: u64) -> Result<Self> {
        if !(1..=MAX_MOVE.into()).contains(&max) {
            let most = words::grouped(MAX_MOVE);
            return Err(Error::input(format!("[[max]] is the largest move; use from 1 to {most}")));
        }
        let mut parameters = names(&["size", "largest"]);
        let Some(size) = size else {
            let most = MAX_SUBSETS.ilog2();
            if max > most.into() {
                return Err(Error::input(format!(
                    "a sweep may have at most 2^{most} subsets; 1..{max} has 2^{max}, so add [[size]], or lower [[max]] to {most} or less"
                )));
            }
            let (count, arguments) = ((1 << max) - 1, format!("--max {max}"));
            return Ok(Self {
                kind: Kind::Subsets,
                count,
                parameters,
                arguments,
                batch: Some(SETS),
            });
        };
        if !(1..=max.min(MAX_SIZE)).contains(&size) {
            return Err(Error::input(format!(
                "[[size]] is the number of moves, at most [[max]] and at most {MAX_SIZE}; use from 1 to {}",
                max.min(MAX_SIZE),
            )));
        }
        let count = sets::binomial(max, size);
        if count > MAX_GAMES {
            return Err(too_many("lower [[max]] or [[size]]"));
        }
        if let Some(letters) = LETTERS.get(..size as usize) {
            parameters = letters.chars().map(String::from).collect();
        }
        let kind = Kind::Sized { size: size as usize, max: max as u32 };
        let arguments = format!("--size {size} --max {max}");
        Ok(Self { kind, count, parameters, arguments, batch: Some(SETS) })
    }

    pub fn family(game: &str, loops: &[&str]) -> Result<Self> {
        if loops.is_empty() {
            let mut list = List::default();
            list.push(game)?;
            return Ok(Self::list(list));
        }
        let arguments = loops.iter().map(|text| format!(" --for {}", quoted(text)));
        let arguments: String = arguments.collect();
        let loops = Loops::parse(loops)?;
        let (count, parameters) = (loops.count, loops.names.clone());
        let family =
            Family::parse(game, &parameters.iter().map(String::as_str).collect::<Vec<_>>())?;
        let arguments = quoted(family.rules.as_deref().unwrap_or(game)) + &arguments;
        if family.sweep_columns() == Sweeps::Nothing {
            return Err(Error::input(format!(
                "sweep does not apply to games such as {}, which have no period; solve does",
                family.entry.example,
            )));
        }
        let batch = family.batched().map(|(ruleset, _)| ruleset);
        Ok(Self { kind: Kind::Family(family.into(), loops), count, parameters, arguments, batch })
    }

    /// The moves in terms of the parameters, if this is a family of finite subtraction sets.
    pub fn moves(&self) -> Option<&crate::notation::List> {
        match &self.kind {
            Kind::Family(family, _) => family.sets.as_ref(),
            _ => None,
        }
    }

    pub fn built(name: &str, at: Option<&str>, loops: &[&str], build: Build) -> Result<Self> {
        if loops.is_empty() {
            return Err(Error::input("a family needs a loop over a parameter, such as a=1..20"));
        }
        let name = at.map_or(name.to_owned(), |at| format!("{name}@{at}"));
        let arguments = loops.iter().map(|text| format!(" --for {}", quoted(text)));
        let arguments = format!("(own family {}){}", quoted(&name), arguments.collect::<String>());
        let loops = Loops::parse(loops)?;
        let (count, parameters) = (loops.count, loops.names.clone());
        let names: Vec<&str> = parameters.iter().map(String::as_str).collect();
        let along = at.map(|at| Along::parse(&Span::new(at).trim(), &names)).transpose()?;
        let kind = Kind::Built(build, along, loops);
        Ok(Self { kind, count, parameters, arguments, batch: None })
    }

    pub fn list(list: List) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        list.games.iter().for_each(|game| hasher.update(format!("{game}\n").as_bytes()));
        let count = list.games.len() as u64;
        let arguments = format!("--list ({count} games with checksum {:08x})", hasher.finalize());
        let batch = list.games.iter().all(Game::is_bare_set).then_some(SETS);
        Self { kind: Kind::List(list), count, parameters: Vec::new(), arguments, batch }
    }

    pub fn codes(places: u64) -> Result<Self> {
        let most = MAX_GAMES.ilog(8);
        if !(1..=most.into()).contains(&places) {
            return Err(too_many(&format!(
                "[[codes]] is a number of places, so use from 1 to {most}"
            )));
        }
        let (count, arguments) = ((1 << (3 * places)) - 1, format!("--codes {places}"));
        Ok(Self { kind: Kind::Codes, count, parameters: Vec::new(), arguments, batch: None })
    }

    /// Whether the games are compared heap by heap, and the columns that are their own.
    pub fn columns(&self) -> Result<(bool, Vec<&'static str>)> {
        let kinds = match &self.kind {
            Kind::Family(family, _) => vec![family.sweep_columns()],
            Kind::List(list) => {
                let is_survey = |kind: &Sweeps| matches!(kind, Sweeps::Heaps(_));
                for (kind, game) in &list.kinds {
                    let (first_kind, first) = &list.kinds[0];
                    if *kind == Sweeps::Nothing {
                        return Err(game.refuse("sweep"));
                    } else if kind != first_kind && (is_survey(kind) || is_survey(first_kind)) {
                        return Err(Error::input(format!(
                            "{first:.60} and {game:.60} have different columns; put them in two lists"
                        )));
                    }
                }
                list.kinds.iter().map(|(kind, _)| *kind).collect()
            }
            _ => Vec::new(),
        };
        let mut columns = Vec::new();
        for kind in &kinds {
            if let Sweeps::Periods(more) | Sweeps::Heaps(more) = kind {
                columns.extend(
                    more.iter().filter(|name| !columns.contains(*name)).collect::<Vec<_>>(),
                );
            }
        }
        Ok((matches!(kinds[..], [Sweeps::Heaps(_)]), columns))
    }

    /// The rank of a game whose name and parameters are likely to be the longest.
    pub fn widest(&self) -> Option<u64> {
        let last = self.count.checked_sub(1)?;
        Some(if matches!(self.kind, Kind::Subsets) { last / 2 } else { last })
    }

    /// Whether each game has a largest move. That of a code is its number of places.
    pub fn has_largest(&self) -> bool {
        self.batch.is_some() || matches!(self.kind, Kind::Codes)
    }

    /// The group of the set with this rank, if the source is all sets, or all of one size.
    pub fn group(&self, rank: u64) -> Option<Group> {
        let (largest, size) = match self.kind {
            Kind::Subsets => ((rank + 1).ilog2() + 1, None),
            Kind::Sized { size, max } => (sets::of_size(size, max, rank).pop()?, Some(size as u32)),
            _ => return None,
        };
        Some(Group { largest, size, ranks: self.end_of(largest - 1)..self.end_of(largest) })
    }

    /// A rank from which on every game has a move above `largest`.
    pub fn end_of(&self, largest: u32) -> u64 {
        self.count.min(match self.kind {
            Kind::Subsets => 1u64.checked_shl(largest).map_or(u64::MAX, |power| power - 1),
            Kind::Sized { size, .. } => sets::binomial(largest.into(), size as u64),
            _ => u64::MAX,
        })
    }

    /// Adds the games of these ranks to `block`, but for those whose parameters make `filter` false.
    /// Returns the rank at which it stopped, which is early if the block is full.
    pub fn fill(&self, ranks: Range<u64>, filter: Option<&Expr>, block: &mut Block) -> Result<u64> {
        let mut values = vec![None; self.parameters.len()];
        let drops = |filter: &Expr, values: &[Option<i64>]| match filter.holds(values) {
            Ok(holds) => Ok(holds == Some(false)),
            Err(error) => Err(error.within(self.describe(values))),
        };
        match &self.kind {
            Kind::Subsets => match filter {
                None => {
                    block.ranks.extend(ranks.clone());
                    sets::push_subsets(ranks.clone(), &mut block.masks);
                }
                Some(filter) => {
                    for (rank, mask) in ranks.clone().map(|rank| (rank, sets::subset(rank))) {
                        if !drops(filter, &size_and_largest(mask))? {
                            block.ranks.push(rank);
                            block.masks.push(mask);
                        }
                    }
                }
            },
            Kind::Sized { size, max } => {
                let mut set = sets::of_size(*size, *max, ranks.start);
                let Some(filter) = filter else {
                    let (end, moves) = block.push_blank_sets(ranks, *size);
                    sets::write_from(&mut set, moves);
                    return Ok(end);
                };
                for rank in ranks.clone() {
                    members(&set, &mut values);
                    if !drops(filter, &values)? && block.push_set(rank, &set) {
                        return Ok(rank + 1);
                    }
                    sets::advance(&mut set);
                }
            }
            Kind::Family(family, loops) => {
                block.set_prefix.clone_from(&family.set_prefix);
                let (mut step, mut set) = (loops.step_at(ranks.start)?, Vec::new());
                for rank in ranks.clone() {
                    if !filter.map_or(Ok(false), |filter| drops(filter, &step.values))? {
                        block.parameters.extend_from_slice(&step.values);
                        if let Some((_, moves)) = family.batched() {
                            let is_listed =
                                legal(moves.set_into(&step.values, &mut set))?.is_some();
                            let mut is_legal = is_listed;
                            if !is_listed
                                && let Some(Some(interval)) = legal(moves.interval(&step.values))?
                            {
                                block.note_interval(interval, family.game(&step.values)?);
                                is_legal = true;
                            }
                            block.invalid.push(!is_legal);
                            // A set that costs nothing holds the place of one that is not listed.
                            if block.push_set(rank, if is_listed { &set } else { &[1] }) {
                                return Ok(rank + 1);
                            }
                        } else {
                            block.push_game(rank, legal(family.game(&step.values))?, None);
                        }
                    }
                    loops.advance(&mut step)?;
                }
            }
            Kind::Built(build, along, loops) => {
                let mut step = loops.step_at(ranks.start)?;
                for rank in ranks.clone() {
                    if !filter.map_or(Ok(false), |filter| drops(filter, &step.values))? {
                        block.parameters.extend_from_slice(&step.values);
                        let mut game =
                            build(&step.values.iter().flatten().copied().collect::<Vec<_>>());
                        if let Some(along) = along {
                            game = game.and_then(|game| game.along_parsed(along, &step.values));
                        }
                        block.push_game(rank, legal(game)?, None);
                    }
                    loops.advance(&mut step)?;
                }
            }
            _ if filter.map_or(Ok(false), |filter| drops(filter, &[]))? => {}
            Kind::List(list) => {
                for (rank, game) in ranks.clone().map(|rank| (rank, &list.games[rank as usize])) {
                    match self.batch.and(game.finite_set()) {
                        Some(set) if block.push_set(rank, set) => return Ok(rank + 1),
                        Some(_) => {}
                        None => block.push_game(rank, Some(game.clone()), None),
                    }
                }
            }
            Kind::Codes => {
                for (rank, digits) in ranks.clone().map(|rank| (rank, code(rank))) {
                    let game = format!("{CODE}{digits}").parse()?;
                    block.push_game(rank, Some(game), Some(digits.len() as u64));
                }
            }
        }
        Ok(ranks.end)
    }

    /// In a family with one parameter, the first two neighbouring values that `filter` keeps and that
    /// are not consecutive. It looks at no more than `most` games.
    pub fn first_gap(&self, filter: Option<&Expr>, most: u64) -> Result<Option<(i64, i64)>> {
        let (Kind::Family(_, loops) | Kind::Built(_, _, loops)) = &self.kind else {
            return Ok(None);
        };
        if self.count == 0 || self.parameters.len() > 1 {
            return Ok(None);
        }
        let (mut step, mut previous) = (loops.step_at(0)?, None::<i64>);
        for _ in 0..self.count.min(most) {
            let is_dropped =
                filter.is_some_and(|it| matches!(it.holds(&step.values), Ok(Some(false))));
            if let Some(value) = step.values[0].filter(|_| !is_dropped)
                && let Some(before) = previous.replace(value)
                && before.checked_add(1) != Some(value)
            {
                return Ok(Some((before, value)));
            }
            loops.advance(&mut step)?;
        }
        Ok(None)
    }

    /// Sets `values` to the parameters of a row of `block`.
    #[inline]
    pub fn parameters_of(&self, block: &Block, row: usize, values: &mut [Option<i64>]) {
        match self.kind {
            Kind::Subsets => values.copy_from_slice(&size_and_largest(block.masks[row])),
            Kind::Sized { .. } => members(block.list(row), values),
            _ => values.copy_from_slice(&block.parameters[row * values.len()..][..values.len()]),
        }
    }

    /// `at a = 1, b = 2`, for an error.
    fn describe(&self, values: &[Option<i64>]) -> String {
        let pairs = self.parameters.iter().zip(values.iter().flatten());
        let pairs = words::joined(pairs.map(|(name, value)| format!("{name} = {value}")), ", ");
        if pairs.is_empty() { "[[where]]".to_owned() } else { format!("at {pairs}") }
    }
}

/// `text` with single spaces, in quotes if a shell would need them.
pub(super) fn quoted(text: &str) -> String {
    let text = words::joined(text.split_whitespace(), " ");
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "+-=.,:/%^_".contains(c));
    if is_plain { text } else { format!("'{text}'") }
}

/// The number of places of a game as [`Source::codes`] names it, which is its largest move.
pub(super) fn code_places(name: &str) -> Option<u64> {
    name.strip_prefix(CODE).map(|digits| digits.len() as u64)
}

/// `None` for a game that its parameters make illegal.
fn legal<T>(built: Result<T>) -> Result<Option<T>> {
    match built {
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        built => built.map(Some),
    }
}

#[inline]
fn size_and_largest(mask: u64) -> [Option<i64>; 2] {
    [mask.count_ones(), mask.ilog2() + 1].map(|value| Some(value.into()))
}

/// The moves as parameters, or the size and the largest move where the letters run out.
#[inline]
fn members(set: &[u32], values: &mut [Option<i64>]) {
    if set.len() == values.len() {
        values.iter_mut().zip(set).for_each(|(value, &member)| *value = Some(member.into()));
    } else {
        values.copy_from_slice(&[Some(set.len() as i64), Some(set[set.len() - 1].into())]);
    }
}

/// The digits of a code, by length and then in order. None ends in 0, which would add nothing.
fn code(rank: u64) -> String {
    let before_last = (rank + 1).ilog(8);
    let index = rank + 1 - 8u64.pow(before_last);
    format!("{:0width$o}", index / 7 * 8 + index % 7 + 1, width = before_last as usize + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_come_by_length_and_never_end_in_zero() {
        let digits =
            |places: usize| (0..1 << (3 * places)).map(move |code| format!("{code:0places$o}"));
        let expected = (1..=3).flat_map(digits).filter(|code| !code.ends_with('0'));
        assert!((0..Source::codes(3).unwrap().count).map(code).eq(expected));
    }
}
