//! Which items survive a collection, and the numbers that they then have.

use crate::geometry::set_bits;

/// A bit for each item, so that even a full store's marks stay in the cache.
pub(super) struct Marks {
    bits: Vec<u64>,
    /// The marks before each word of `bits`, once [`count`](Self::count) has been called.
    before: Vec<u32>,
}

impl Marks {
    /// Item 0 is marked from the start.
    pub(super) fn new(items: usize) -> Self {
        let mut marks = Self { bits: vec![0; items.div_ceil(64)], before: Vec::new() };
        marks.mark(0);
        marks
    }

    /// Whether the item had no mark yet.
    pub(super) fn mark(&mut self, number: u32) -> bool {
        let (word, bit) = (&mut self.bits[number as usize / 64], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    pub(super) fn count(&mut self) {
        let running_total = |total: &mut u32, word: &u64| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        };
        self.before = self.bits.iter().scan(0, running_total).collect();
    }

    /// The item's place among the marked ones, if it is one of them.
    pub(super) fn rank(&self, number: u32) -> Option<u32> {
        let (index, bit) = (number as usize / 64, 1 << (number % 64));
        let word = self.bits.get(index).filter(|&word| word & bit != 0)?;
        Some(self.before[index] + (word & (bit - 1)).count_ones())
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = usize> {
        set_bits(self.bits.iter().copied())
    }
}
