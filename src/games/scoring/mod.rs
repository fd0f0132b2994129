//! Subtraction games in which the players keep what they take.

use crate::ruleset::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
