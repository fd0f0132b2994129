//! Subtraction games in which the players keep what they take.

mod closed;
mod cumulative;
mod scan;
mod self_interest;
#[cfg(test)]
mod tests;

use crate::ruleset::Entry;

pub(super) const ENTRIES: &[Entry] = &[cumulative::ENTRY, self_interest::ENTRY];
