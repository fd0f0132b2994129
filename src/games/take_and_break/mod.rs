//! Games that may split a heap, and all-but sets.

use crate::ruleset::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
