//! An arena in which no two items have the same key.

use bytemuck::{Pod, Zeroable};

use crate::engine::buffer::Buffer;
use crate::engine::simd::prefetch;

pub(super) trait Item: Pod {
    type Key: Key;
    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
}

pub(super) trait Key: Pod {
    /// All 64 bits must be well mixed.
    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;
}

/// The keys whose cache misses overlap.
const BATCH: usize = 64;

/// Mixes two words through the full product, whose middle bits depend on all of theirs.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

/// Item 0 is all zeros, and has no slot.
pub(super) struct Table<T> {
    items: Buffer<T>,
    len: usize,
    /// Open addressing, at most half full. A slot has an item's number in the bits that index the
    /// slots, and more of its hash above them, which spares most probes a look at the item.
    slots: Buffer<u32>,
    mask: u32,
    /// The length at which one of the buffers must grow.
    room: usize,
}

impl<T: Item> Table<T> {
    /// What an item costs, with the most slots that it can have.
    pub(super) const ITEM_BYTES: u64 = size_of::<T>() as u64 + 16;

    pub(super) fn new() -> Self {
        let (items, slots) = (
            Buffer::Small(vec![T::zeroed(); 64]),
            Buffer::Small(vec![0; 128]),
        );
        Self {
            items,
            len: 1,
            slots,
            mask: 127,
            room: 64,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    /// No key may be changed.
    #[inline(always)]
    pub(super) fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Calls `found` with the number of each key's item, which is added if it is new. The table
    /// never grows beyond `most` items.
    #[inline(always)]
    pub(super) fn intern_all(
        &mut self,
        keys: &[T::Key],
        most: usize,
        mut found: impl FnMut(u32),
    ) -> Option<()> {
        if self.len + keys.len() > self.room {
            self.reserve(keys.len(), most)?;
        }
        let (items, slots, mask) = (&mut *self.items, &mut *self.slots, self.mask);
        let mut hashes = [0; BATCH];
        for keys in keys.chunks(BATCH) {
            for (hash, key) in hashes.iter_mut().zip(keys) {
                *hash = key.hash();
                prefetch(&slots[(*hash as u32 & mask) as usize]);
            }
            for &hash in &hashes[..keys.len()] {
                let slot = slots[(hash as u32 & mask) as usize];
                let is_likely = (slot ^ (hash >> 32) as u32) & !mask == 0;
                prefetch(&items[((slot & mask) * u32::from(is_likely)) as usize]);
            }
            for (&hash, key) in hashes.iter().zip(keys) {
                if key.same(&Zeroable::zeroed()) {
                    found(0);
                    continue;
                }
                let (mut at, tag) = (hash as u32 & mask, (hash >> 32) as u32 & !mask);
                found(loop {
                    let slot = slots[at as usize];
                    if slot == 0 {
                        items[self.len] = T::new(key);
                        slots[at as usize] = tag | self.len as u32;
                        self.len += 1;
                        break self.len as u32 - 1;
                    }
                    if slot & !mask == tag && items[(slot & mask) as usize].key().same(key) {
                        break slot & mask;
                    }
                    at = (at + 1) & mask;
                });
            }
        }
        Some(())
    }

    /// Makes room for `more` items, but never for more than `most` in all.
    #[cold]
    fn reserve(&mut self, more: usize, most: usize) -> Option<()> {
        let (wanted, most) = (self.len + more, most.min(1 << 30));
        if wanted > most {
            return None;
        }
        if wanted > self.items.len() {
            // Untouched pages cost nothing, but a copy needs room for two. So the last step is long.
            self.items
                .grow(if wanted > most / 16 { most } else { 4 * wanted })?;
        }
        if wanted > self.slots.len() / 2 {
            let growth = if wanted < (1 << 20).min(most / 4) {
                4
            } else {
                2
            };
            self.slots = Buffer::zeroed((growth * wanted).next_power_of_two())?;
            self.mask = self.slots.len() as u32 - 1;
            self.index();
        }
        self.room = self.items.len().min(self.slots.len() / 2);
        Some(())
    }

    /// Keeps the items for which `keep` gives a replacement, in order, and numbers them anew.
    pub(super) fn compact(&mut self, mut keep: impl FnMut(u32, &T) -> Option<T>) {
        let old_len = std::mem::replace(&mut self.len, 1);
        let items = &mut *self.items;
        for number in 1..old_len {
            if let Some(item) = keep(number as u32, &items[number]) {
                items[self.len] = item;
                self.len += 1;
            }
        }
        self.slots.fill(0);
        self.index();
    }

    /// Enters all items into empty slots.
    fn index(&mut self) {
        let (slots, mask) = (&mut *self.slots, self.mask);
        for (batch, first) in self.items[1..self.len]
            .chunks(BATCH)
            .zip((1..).step_by(BATCH))
        {
            let mut hashes = [0; BATCH];
            for (hash, item) in hashes.iter_mut().zip(batch) {
                *hash = item.key().hash();
                prefetch(&slots[(*hash as u32 & mask) as usize]);
            }
            for (number, &hash) in (first..).zip(&hashes[..batch.len()]) {
                let mut at = hash as u32 & mask;
                while slots[at as usize] != 0 {
                    at = (at + 1) & mask;
                }
                slots[at as usize] = (hash >> 32) as u32 & !mask | number;
            }
        }
    }
}
