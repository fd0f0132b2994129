//! Subtraction games in which Left and Right have different moves.

use crate::ruleset::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
