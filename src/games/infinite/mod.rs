//! Infinite subtraction sets.

mod fox;
mod polynomial;
pub(crate) mod set;

use crate::ruleset::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
