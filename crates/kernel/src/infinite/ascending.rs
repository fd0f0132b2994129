//! Offsets that are known to ascend, so that a check of the first and the last covers them all.

use std::ops::{Deref, Range};

/// A `Vec<u32>` or a `&[u32]` in ascending order.
#[derive(Clone, Copy)]
pub(super) struct Ascending<T>(T);

impl<T: Deref<Target = [u32]>> Ascending<T> {
    pub(super) fn new(offsets: T) -> Self {
        assert!(offsets.is_sorted());
        Self(offsets)
    }
}

impl Ascending<Vec<u32>> {
    #[inline(always)]
    pub(super) fn part(&self, places: Range<usize>) -> Ascending<&[u32]> {
        Ascending(&self.0[places])
    }
}

impl Ascending<&[u32]> {
    #[inline(always)]
    pub(super) fn split_at(self, place: usize) -> (Self, Self) {
        let (low, high) = self.0.split_at(place);
        (Self(low), Self(high))
    }
}

impl<T: Deref<Target = [u32]>> Deref for Ascending<T> {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.0
    }
}
