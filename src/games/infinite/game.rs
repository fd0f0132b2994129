//! The subtraction game of an infinite set, and the choice of a kernel for it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigUint;

use super::set::InfiniteSet;
use super::{fox, period, progression};
use crate::base::{Effort, Error, Result, Sequence, Step, words};
use crate::kernel::infinite::layout::{Crossovers, Layout};
use crate::kernel::infinite::{cold, layers, masks, modulus};
use crate::kernel::{self, level};
use crate::sequence::{Finding, HeapGame, HeapValues, Take, VisitHeaps, subtract};

/// The most moves from one heap that are listed one by one.
const MOST_LISTED: u64 = 20_000_000;
/// The most bits of a heap whose moves, of `fox` or a set of powers, are all held at once.
const MOST_LISTED_BITS: u64 = 40_000;
/// The kernel for layers gives no value until it has them all. So a range this many times shorter
/// is computed first, at almost no cost, and a reader who stops early need not wait for the rest.
const PREVIEW: u64 = 64;

pub(super) struct InfiniteSubtraction {
    set: InfiniteSet,
    /// A bound, and the members up to it.
    listed: Mutex<(u64, Arc<[u64]>)>,
}

impl InfiniteSubtraction {
    pub(super) fn new(set: InfiniteSet) -> Self {
        Self { set, listed: Mutex::default() }
    }

    /// The members up to `heap`, and perhaps some more.
    fn listed(&self, heap: u64) -> Result<Arc<[u64]>> {
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        if listed.0 < heap {
            if self.set.most(heap) > MOST_LISTED {
                return Err(self.too_many_moves(heap));
            }
            let bound = heap.saturating_add(heap / 4);
            *listed = (bound, self.set.members(bound).into());
        }
        Ok(Arc::clone(&listed.1))
    }

    fn too_many_moves(&self, heap: impl fmt::Display) -> Error {
        let heap = words::shortened(&heap.to_string(), 40);
        Error::undecided(format!("heap {heap} of {self} has too many moves to list; use less"))
    }

    /// Fails unless a kernel that holds `need(moves)` bytes can take the heaps below `end`.
    fn check_memory(&self, end: u64, effort: &Effort, need: impl Fn(u64) -> u64) -> Result<()> {
        if end > Layout::MOST_HEAPS {
            return Err(Error::input(format!("{self} is computed only below heap 2^35; use less")));
        }
        let job = format_args!("computing {} of {self}", words::counted(end, "heap"));
        effort.check_memory(need(self.set.most(end)), job)
    }

    /// The layout for the heaps below `end`, and the first heap that has a move.
    fn layout(&self, end: u64) -> Result<(Layout, u64)> {
        let (level, moves) = (level::chosen()?, self.set.members(end - 1));
        let modulus = modulus::choose(level, &moves, end);
        let layout = Layout::new(level, Crossovers::MEASURED, &moves, end, modulus);
        Ok((layout, moves.first().copied().unwrap_or(end)))
    }

    /// The layers start again from heap 0, but give only the values that the masks have not.
    fn masks_then_layers(&self, heaps: Range<u64>, effort: &Effort, take: Take<'_>) -> Step {
        let (level, moves) = (level::chosen()?, self.set.members(heaps.end - 1));
        let mut rest = heaps.clone();
        kernel::scan(effort, take, |effort, take| {
            rest.start = rest.start.max(masks::scan(level, &moves, heaps, effort, take)?);
            Ok(())
        })?;
        if rest.is_empty() { Ok(()) } else { self.layers(rest, effort, take) }
    }

    fn layers(&self, mut heaps: Range<u64>, effort: &Effort, take: Take<'_>) -> Step {
        let preview = heaps.end / PREVIEW;
        if preview > heaps.start.max(1000) {
            self.layers(heaps.start..preview, &effort.quiet(), take)?;
            heaps.start = preview;
        }
        let (layout, _) = self.layout(heaps.end)?;
        kernel::scan(effort, take, |effort, take| layers::scan(&layout, heaps.start, effort, take))
    }
}

impl HeapGame for InfiniteSubtraction {
    fn options(&self, heap: u64, visit: VisitHeaps<'_>) -> Step {
        let moves = self.listed(heap)?;
        moves
            .iter()
            .map_while(|&amount| heap.checked_sub(amount))
            .try_for_each(|rest| visit(&[rest]))
    }

    fn default_limit(&self) -> u64 {
        10_000_000
    }

    fn scan(&self, sequence: Sequence, heaps: Range<u64>, effort: &Effort, take: Take<'_>) -> Step {
        let (end, misere) = (heaps.end, sequence == Sequence::Misere);
        if effort.reference() || heaps.is_empty() {
            return self.scan_by_rules(sequence, heaps, effort, take);
        }
        if self.set == InfiniteSet::Fox && !misere {
            return fox::scan(sequence, heaps, effort, take);
        }
        let few = self.set.most(end) <= masks::FEW_MOVES as u64;
        match &self.set {
            InfiniteSet::Polynomial(polynomial) if !few && polynomial.is_linear() => {
                self.check_memory(end, effort, |_| progression::need(end))?;
                progression::scan(polynomial, sequence, heaps, effort, take)
            }
            _ if sequence.is_outcomes() => {
                self.check_memory(end, effort, |moves| cold::bytes_needed(end, moves))?;
                let (layout, least) = self.layout(end)?;
                // In misère play a heap with no move is won.
                let first = if misere { least } else { 0 };
                kernel::scan(effort, take, |effort, take| {
                    cold::scan(&layout, first, heaps.start, effort, take)
                })
            }
            _ if few => {
                self.check_memory(end, effort, |_| masks::bytes_needed(end))?;
                self.masks_then_layers(heaps, effort, take)
            }
            set => {
                let saves = effort.checkpoint().is_some();
                self.check_memory(end, effort, |moves| layers::bytes_needed(end, moves, saves))?;
                if masks::suits(set.most(end), end) {
                    return self.masks_then_layers(heaps, effort, take);
                }
                self.layers(heaps, effort, take)
            }
        }
    }

    fn can_prove(&self, _: Sequence) -> bool {
        period::may_be_proved(&self.set)
    }

    /// A scan starts again from heap 0, so a search comes only before a long one, and is short.
    fn search_before_scan(&self, end: u64) -> u64 {
        match end {
            _ if end <= self.default_limit() => 0,
            ..=Layout::MOST_HEAPS => period::SHORT_SEARCH,
            _ => end,
        }
    }

    fn period(&self, sequence: Sequence, effort: &Effort) -> Result<Finding> {
        period::find(self, &self.set, sequence, effort)
    }

    fn formula(&self, heap: &BigUint) -> Option<BigUint> {
        (self.set == InfiniteSet::Fox).then(|| fox::value(heap).into())
    }

    fn amounts(&self, heap: &BigUint) -> Option<Result<Vec<BigUint>>> {
        Some(match u64::try_from(heap) {
            Ok(heap) => self.listed(heap).map(|moves| {
                moves
                    .iter()
                    .take_while(|&&amount| amount <= heap)
                    .map(|&amount| amount.into())
                    .collect()
            }),
            Err(_) if self.set == InfiniteSet::Fox && heap.bits() <= MOST_LISTED_BITS => {
                Ok(fox::moves().take_while(|amount| amount <= heap).collect())
            }
            Err(_)
                if matches!(self.set, InfiniteSet::Powers(_))
                    && heap.bits() <= MOST_LISTED_BITS =>
            {
                let powers = period::members_from(&self.set, &BigUint::ZERO);
                Ok(powers.take_while(|amount| amount <= heap).collect())
            }
            Err(_) => Err(self.too_many_moves(heap)),
        })
    }

    fn plays_like_nim(&self) -> bool {
        true
    }

    fn options_worth(
        &self,
        heap: &BigUint,
        target: &BigUint,
        values: &mut dyn HeapValues,
        visit: VisitHeaps<'_, BigUint>,
    ) -> Step {
        if let Some(cycle) = values.cycle() {
            return period::options_worth(&self.set, cycle, heap, target, values, visit);
        }
        // The lookup has a formula only for `fox`, and then for Grundy values or outcomes.
        match (values.formula(&BigUint::ZERO), u64::try_from(heap)) {
            (Some(_), _) => fox::options_worth(heap, target, values, visit),
            (None, Ok(last)) if self.set.most(last) <= MOST_LISTED => {
                values.effort().check_memory(8 * self.set.most(last), "the list of moves")?;
                let mut amounts = self.set.members(last).into_iter();
                subtract::options_worth(heap, &mut amounts, target, values, visit)
            }
            (None, _) => values.search_options(heap, target, visit),
        }
    }
}

impl fmt::Display for InfiniteSubtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.set.fmt(f)
    }
}
