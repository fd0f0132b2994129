//! Games that leave at most two heaps, by the rare-value method.

use fearless_simd::{Level, dispatch, prelude::*};

use super::mask::Mask;
use crate::base::{Error, Result};

/// The amounts that a move may remove, by the number of heaps that it leaves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Octal {
    pub leaving: [Vec<usize>; 3],
    /// Whether the two heaps of a split must differ.
    pub unequal: bool,
}

pub(crate) struct Pairs {
    rules: Octal,
    level: Level,
    values: Vec<u16>,
    /// A power of two above every value.
    span: usize,
    mask: Mask,
    rare: Vec<(u32, u16)>,
    seen: Vec<u8>,
}

impl Pairs {
    pub(crate) fn new(rules: Octal, level: Level) -> Self {
        let (values, rare, seen) = Default::default();
        Self { rules, level, values, span: 1, mask: Mask::default(), rare, seen }
    }

    pub(crate) fn values(&self) -> &[u16] {
        &self.values
    }

    /// Takes the value of the next heap as known.
    pub(crate) fn push(&mut self, value: usize) -> Result<()> {
        let value = u16::try_from(value).map_err(|_| {
            Error::input("a value of this game exceeds 65,535; add --reference to go on")
        })?;
        let heap = self.values.len();
        self.values.push(value);
        self.span = self.span.max((usize::from(value) + 1).next_power_of_two());
        if heap.is_power_of_two() {
            self.mask = Mask::best(&self.values, self.span, &self.rules.leaving[2]);
            let heaps = (0..).zip(self.values.iter().copied()).skip(1);
            self.rare =
                heaps.filter(|&(at, value)| !self.mask.is_common(at as usize, value)).collect();
        } else if heap > 0 && !self.mask.is_common(heap, value) {
            self.rare.push((heap as u32, value));
        }
        Ok(())
    }

    /// Computes some more heaps, all below `end`.
    pub(crate) fn advance(&mut self, end: usize) -> Result<()> {
        for _ in self.values.len()..end.min(self.values.len() + 256) {
            let value = dispatch!(self.level, simd => self.next(simd));
            self.push(value)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S) -> usize {
        let Self { rules, values, seen, .. } = self;
        let heap = values.len();
        seen.clear();
        seen.resize(self.span, 0);
        seen[0] = u8::from(rules.leaving[0].contains(&heap));
        for &removed in rules.leaving[1].iter().filter(|&&removed| removed < heap) {
            seen[usize::from(values[heap - removed])] = 1;
        }
        let totals = rules.leaving[2].iter().filter_map(|&removed| heap.checked_sub(removed));
        let most = |total: usize| total.saturating_sub(rules.unequal.into()) / 2;
        let sparse = self.rare.len() * 16 < heap;
        for total in totals.clone() {
            for &(at, value) in
                self.rare.iter().take_while(|rare| sparse && (rare.0 as usize) < total)
            {
                if !rules.unequal || 2 * at as usize != total {
                    seen[usize::from(value ^ values[total - at as usize])] = 1;
                }
            }
            for least in 1..=most(total).min(4 * self.span) {
                seen[usize::from(values[least] ^ values[total - least])] = 1;
            }
        }
        'values: for value in (0..self.span).filter(|&value| seen[value] == 0) {
            if !(sparse && self.mask.is_common(heap, value as u16)) {
                for total in totals.clone() {
                    if has_pair(simd, values, total, most(total), value as u16) {
                        continue 'values;
                    }
                }
            }
            return value;
        }
        self.span
    }
}

#[inline(always)]
fn has_pair<S: Simd>(simd: S, values: &[u16], total: usize, most: usize, value: u16) -> bool {
    let (lanes, mut least) = (S::u16s::LEN, 1);
    while least + lanes <= most + 1 {
        let low = S::u16s::from_slice(simd, &values[least..][..lanes]);
        let high = S::u16s::from_slice(simd, &values[total - least + 1 - lanes..][..lanes]);
        if (low ^ high.reverse()).simd_eq(value).any_true() {
            return true;
        }
        least += lanes;
    }
    (least..=most).any(|least| values[least] ^ values[total - least] == value)
}
