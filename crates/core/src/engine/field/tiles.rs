//! Where a field's tiles lie, in the plane and in memory.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// A tile's width and height in cells.
pub(super) const TILE: [usize; 2] = [24, 8];

/// A field's width and height in tiles.
pub(super) const FIELD: [usize; 2] = [64, 192];

/// Every fourth row of a column of tiles makes a *strand*, with a word for each tile. So a vector of
/// one strand has the rows above those of the next, for several tiles at once.
pub(super) const STRANDS: usize = 4;
/// With room for a vector to overhang, which also spreads the strands over the sets of the cache.
pub(super) const STRAND_WORDS: usize = FIELD[1] + 8;
pub(super) const COLUMN_WORDS: usize = STRANDS * STRAND_WORDS;

/// A tile's column and row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tile(pub(crate) [usize; 2]);

impl Tile {
    /// The tile of a cell, and the cell's column and row in it.
    pub(super) fn of(x: i64, y: i64) -> (Self, [usize; 2]) {
        let (x, y) = ((x - first_cell(0, 0)) as usize, (y - first_cell(1, 0)) as usize);
        (Self([x / TILE[0], y / TILE[1]]), [x % TILE[0], y % TILE[1]])
    }

    /// Its top left cell.
    pub(super) fn corner(self) -> [i64; 2] {
        [0, 1].map(|axis| first_cell(axis, self.0[axis]))
    }

    /// Its first word in [`Cells`].
    #[inline(always)]
    pub(super) fn offset(self) -> usize {
        self.0[0] * COLUMN_WORDS + self.0[1]
    }
}

/// Where a column of tiles (on axis 0) or a row of them begins.
pub(super) fn first_cell(axis: usize, line: usize) -> i64 {
    (line as i64 - FIELD[axis] as i64 / 2) * TILE[axis] as i64
}

/// All tiles at one step. A row is the low 24 bits of half a word, with the leftmost cell lowest.
pub(super) struct Cells(pub(super) Vec<u64>);

impl Cells {
    pub(super) const BYTES: u64 = (FIELD[0] * COLUMN_WORDS * size_of::<u64>()) as u64;

    pub(super) fn new() -> Self {
        Self(vec![0; FIELD[0] * COLUMN_WORDS])
    }

    /// A tile's rows, from the top.
    pub(super) fn rows(&self, tile: Tile) -> [u32; TILE[1]] {
        let words = &self.0[tile.offset()..][..COLUMN_WORDS];
        let row = |row: usize| words[row % STRANDS * STRAND_WORDS] >> (row / STRANDS * 32);
        std::array::from_fn(|index| row(index) as u32)
    }

    pub(super) fn hash(&self, tile: Tile) -> u64 {
        FxBuildHasher.hash_one((tile.offset(), self.rows(tile)))
    }

    pub(super) fn insert(&mut self, tile: Tile, [column, row]: [usize; 2]) {
        self.0[tile.offset() + row % STRANDS * STRAND_WORDS] |= 1 << (row / STRANDS * 32 + column);
    }

    pub(super) fn clear(&mut self, tile: Tile) {
        (0..STRANDS).for_each(|strand| self.0[tile.offset() + strand * STRAND_WORDS] = 0);
    }
}
