//! Infinite subtraction sets.

use crate::ruleset::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
