//! 64x64 cells as the sparse engine and HashLife's leaves step them.

use bytemuck::{Pod, Zeroable};

use super::logic::Logic;
use super::simd::{Block, Simd, Vector};
use crate::pattern::Rows;

/// Row r is word r / 8 of block r % 8, so the rows above and below a block's are whole blocks too,
/// except at the first and the last.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Tile(pub(super) [Block; 8]);

impl Tile {
    pub(super) const EMPTY: Self = Self([Block::ZERO; 8]);

    pub(super) fn from_rows(rows: &Rows) -> Self {
        Self(std::array::from_fn(|block| {
            Block(std::array::from_fn(|word| rows[8 * word + block]))
        }))
    }

    pub(super) fn rows(&self) -> Rows {
        std::array::from_fn(|y| self.row(y))
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> u64 {
        self.0[y % 8].0[y / 8 % 8]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8].0[y / 8 % 8]
    }

    /// One vector's worth of a block, from its word `word` on.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, block: usize, word: usize) -> S::Vector {
        simd.load(&self.0[block].0[word..])
    }
}

/// Digests rows, given the same rows of the tiles to the west and to the east.
#[inline(always)]
pub(super) fn line<V: Vector, L: Logic>([west, own, east]: [V; 3]) -> [V; 3] {
    L::line([
        own.shift_left(1) | west.shift_right(63),
        own,
        own.shift_right(1) | east.shift_left(63),
    ])
}

/// The lines above those of the first block: the last block's, moved one word on.
#[inline(always)]
pub(super) fn lines_above<V: Vector>(last: [V; 3], above: [u64; 3]) -> [V; 3] {
    [
        last[0].push_front(above[0]),
        last[1].push_front(above[1]),
        last[2].push_front(above[2]),
    ]
}

/// The lines below those of the last block: the first block's, moved one word back.
#[inline(always)]
pub(super) fn lines_below<V: Vector>(first: [V; 3], below: [u64; 3]) -> [V; 3] {
    [
        first[0].push_back(below[0]),
        first[1].push_back(below[1]),
        first[2].push_back(below[2]),
    ]
}
