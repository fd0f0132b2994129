//! One search on several threads, without locks.
//!
//! The threads work in rounds. Within a round the shared table is only read and each thread keeps
//! its news to itself; between rounds the news is merged. All walk from the same root, and each
//! puts off the options that another is searching. Only true facts are ever stored, so the answer
//! is the same for any number of threads.

use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::ImpartialGame;
use super::memo::{Full, Known, Memo, Table};
use super::walk::{Halt, Rules, Walk};

/// Options for each thread in a round. Longer rounds wait less and repeat more of each other's work.
const ROUND: u64 = if cfg!(test) { 1 << 8 } else { 1 << 17 };
/// A deeper search is a chain, which threads would only repeat.
const MAX_DEPTH: usize = 1 << 11;
/// Merging takes about as long as the rounds of this many threads.
const MAX_THREADS: usize = 32;

struct Member<P> {
    walk: Walk<P>,
    news: Table<P>,
}

struct View<'a, P> {
    shared: &'a Table<P>,
    news: &'a mut Table<P>,
    taken: &'a FxHashSet<P>,
}

impl<P: Clone + Eq + Hash> Memo<P> for View<'_, P> {
    #[inline]
    fn get(&self, at: &P) -> Known {
        let known = self.shared.get(at);
        if known.value().is_some() { known } else { known.max(self.news.get(at)) }
    }

    fn get_all(&self, all: &[P], found: &mut Vec<Known>) {
        let start = found.len();
        self.shared.get_all(all, found);
        for (known, at) in found[start..].iter_mut().zip(all) {
            if known.value().is_none() {
                *known = self.news.get(at).max(*known);
            }
        }
    }

    fn put(&mut self, at: &P, known: Known, room: u64) -> Result<(), Full> {
        self.news.put(at, known, room)
    }

    fn bytes(&self) -> u64 {
        self.news.bytes()
    }

    fn is_taken(&self, at: &P) -> bool {
        self.taken.contains(at)
    }
}

/// Works on the question of `walk` until it is settled or threads are of no more use.
pub(super) fn search<G>(
    rules: &Rules<G>,
    table: &mut Table<G::Position>,
    walk: Walk<G::Position>,
) -> Result<(), Halt>
where
    G: ImpartialGame<Position: Send + Sync> + Sync,
{
    let effort = &rules.effort;
    let Some((root, goal)) = walk.path().next().map(|(root, goal)| (root.clone(), goal)) else {
        return Ok(());
    };
    let mut team = vec![Member { walk, news: Table::new() }];
    let held = |member: &Member<G::Position>| member.walk.bytes() + member.news.bytes();
    while !table.get(&root).settles(goal) {
        if team.iter().any(|member| member.walk.path().len() > MAX_DEPTH) {
            break;
        }
        // One joins in each round, so that it sees where the others are.
        if team.len() < effort.threads().min(MAX_THREADS) {
            team.push(Member { walk: Walk::new(&root, goal), news: Table::new() });
        }
        let paths = team.iter().flat_map(|member| member.walk.path());
        let taken: FxHashSet<G::Position> = paths.map(|(at, _)| at.clone()).collect();
        let used = table.bytes() + team.iter().map(held).sum::<u64>();
        let spare = rules.room.saturating_sub(used) / team.len() as u64;
        let (shared, taken) = (&*table, &taken);
        effort.pool()?.install(|| {
            team.par_iter_mut().try_for_each(|member| {
                let room = held(member) + spare;
                let mut view = View { shared, news: &mut member.news, taken };
                member.walk.advance(rules, &mut view, ROUND, room)
            })
        })?;

        let room = rules.room.saturating_sub(team.iter().map(held).sum());
        for (at, known) in team.iter_mut().flat_map(|member| member.news.drain()) {
            table.put(&at, known, room)?;
        }
        for Member { walk, .. } in &mut team {
            let settled = walk.path().position(|(at, goal)| table.get(at).settles(goal));
            settled.into_iter().for_each(|depth| walk.retreat(depth));
        }
        effort.tick(table.len(), None, "positions")?;
    }
    Ok(())
}
