//! The values of one block of heaps, as the layers find them.

/// The list has room for one heap in so many, and so takes a bit for each heap.
const WAITING: usize = 32;

/// The *rank* of a heap is one more than its value, or 0 while it is in no layer.
///
/// The heaps of one layer lie so far apart that each would miss the cache. So they wait in a list, and those of
/// several layers are written together.
pub(super) struct Ranks {
    ranks: Vec<u16>,
    waiting: Vec<u32>,
    /// The rank of each layer that waits, and where in the list it ends.
    layers: Vec<(u16, usize)>,
}

impl Ranks {
    pub(super) fn new(ranks: Vec<u16>) -> Self {
        Self { waiting: Vec::with_capacity(ranks.len() / WAITING), layers: Vec::new(), ranks }
    }

    pub(super) fn set(&mut self, heaps: &[u32], rank: u16) {
        if self.waiting.len() + heaps.len() > self.waiting.capacity() {
            self.write();
            heaps.iter().for_each(|&heap| self.ranks[heap as usize] = rank);
        } else if !heaps.is_empty() {
            self.waiting.extend(heaps);
            self.layers.push((rank, self.waiting.len()));
        }
    }

    pub(super) fn all(&mut self) -> &[u16] {
        self.write();
        &self.ranks
    }

    fn write(&mut self) {
        // Read in order, the ranks come into the cache much sooner than one by one.
        std::hint::black_box(self.ranks.iter().step_by(32).fold(0, |any, rank| any | rank));
        let mut start = 0;
        for (rank, end) in self.layers.drain(..) {
            self.waiting[start..end].iter().for_each(|&heap| self.ranks[heap as usize] = rank);
            start = end;
        }
        self.waiting.clear();
    }
}
