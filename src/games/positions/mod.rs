//! Impartial games whose position is more than one heap.

use crate::ruleset::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
