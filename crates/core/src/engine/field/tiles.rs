//! Where a field's tiles lie, in the plane and in memory.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

/// The cells along a tile.
pub(crate) const SIDE: usize = 24;

/// The tiles along a field.
const ACROSS: usize = 128;

/// The tiles at each edge that are left empty, so that life can spread by one without a look.
const BORDER: usize = 4;

/// Every fourth row of a column of tiles makes a *strand*, with two rows to a word. So a vector of one
/// strand has the rows above those of the next, and runs on into the tile below.
pub(super) const STRANDS: usize = 4;
pub(super) const TILE_WORDS: usize = SIDE / STRANDS / 2;
/// With room for a vector to overhang, which also spreads the strands over the sets of the cache.
pub(super) const STRAND_WORDS: usize = ACROSS * TILE_WORDS + 8;
pub(super) const COLUMN_WORDS: usize = STRANDS * STRAND_WORDS;

/// A tile's number. They count down each column in turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tile(u16);

impl Tile {
    pub(super) const COUNT: usize = ACROSS * ACROSS;
    const ORIGIN: i64 = (ACROSS * SIDE / 2) as i64;

    /// The tile of a cell, and the cell's column and row in it.
    pub(super) fn of(x: i64, y: i64) -> (Self, usize, usize) {
        let [x, y] = [x, y].map(|place| (place + Self::ORIGIN) as usize);
        (Self((x / SIDE * ACROSS + y / SIDE) as u16), x % SIDE, y % SIDE)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// Its column and its row.
    #[inline(always)]
    pub(crate) fn place(self) -> [usize; 2] {
        [self.index() / ACROSS, self.index() % ACROSS]
    }

    /// Its top left cell.
    pub(super) fn corner(self) -> [i64; 2] {
        self.place().map(first_cell)
    }

    /// Its first word in [`Cells`].
    #[inline(always)]
    pub(super) fn offset(self) -> usize {
        let [column, row] = self.place();
        column * COLUMN_WORDS + row * TILE_WORDS
    }
}

fn first_cell(line: usize) -> i64 {
    (line * SIDE) as i64 - Tile::ORIGIN
}

/// The columns and the rows in which some tiles lie, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Area([u128; 2]);

impl Area {
    /// How far cells may lie from the middle, along either axis.
    pub(crate) const RADIUS: i64 = ((ACROSS / 2 - BORDER) * SIDE) as i64;

    pub(crate) fn is_empty(self) -> bool {
        self.0[0] == 0
    }

    /// Whether a tile lies beyond [`Self::RADIUS`]. If none does, [`SIDE`] more turns are safe.
    pub(crate) fn is_near_edge(self) -> bool {
        self.0.iter().any(|lines| lines & !(u128::MAX << (2 * BORDER) >> BORDER) != 0)
    }

    /// The cells that it spans along each axis.
    pub(crate) fn span(self) -> [Range<i64>; 2] {
        self.0.map(|lines| match lines {
            0 => 0..0,
            _ => {
                first_cell(lines.trailing_zeros() as usize)..first_cell(lines.ilog2() as usize + 1)
            }
        })
    }

    /// Its first or last columns (on axis 0) or rows, as far as a gap. It must not be empty.
    pub(crate) fn outermost(self, axis: usize, is_last: bool) -> Range<usize> {
        let lines = self.0[axis];
        if is_last {
            let end = lines.ilog2() as usize + 1;
            end - (lines << (ACROSS - end)).leading_ones() as usize..end
        } else {
            let start = lines.trailing_zeros() as usize;
            start..start + (lines >> start).trailing_ones() as usize
        }
    }
}

impl FromIterator<Tile> for Area {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(tiles.into_iter().fold([0; 2], |[columns, rows], tile| {
            let [column, row] = tile.place();
            [columns | 1 << column, rows | 1 << row]
        }))
    }
}

/// All tiles at one step. A row is the low 24 bits of half a word, with the leftmost cell lowest.
pub(super) struct Cells(pub(super) Vec<u64>);

impl Cells {
    pub(super) const BYTES: u64 = (ACROSS * COLUMN_WORDS * size_of::<u64>()) as u64;

    pub(super) fn new() -> Self {
        Self(vec![0; ACROSS * COLUMN_WORDS])
    }

    /// A tile, strand by strand.
    pub(super) fn words(&self, tile: Tile) -> [u64; STRANDS * TILE_WORDS] {
        let words = &self.0[tile.offset()..][..COLUMN_WORDS];
        std::array::from_fn(|index| words[index / TILE_WORDS * STRAND_WORDS + index % TILE_WORDS])
    }

    /// The row that is in this half of the [`words`](Self::words).
    pub(super) fn row_of(half: usize) -> usize {
        half % (2 * TILE_WORDS) * STRANDS + half / (2 * TILE_WORDS)
    }

    pub(super) fn hash(&self, tile: Tile) -> u64 {
        let hash = FxBuildHasher.hash_one((tile.0, self.words(tile)));
        // These are added up, so they must not be nearly linear in the cells.
        hash.wrapping_mul(hash.rotate_left(32) | 1)
    }

    pub(super) fn insert(&mut self, tile: Tile, column: usize, row: usize) {
        let (strand, half) = (row % STRANDS, row / STRANDS);
        self.0[tile.offset() + strand * STRAND_WORDS + half / 2] |= 1 << (half % 2 * 32 + column);
    }

    pub(super) fn clear(&mut self, tile: Tile) {
        for strand in 0..STRANDS {
            self.0[tile.offset() + strand * STRAND_WORDS..][..TILE_WORDS].fill(0);
        }
    }
}

/// Tiles in the order of their insertion, which takes no branch.
pub(super) struct TileSet {
    tiles: Box<[Tile; Tile::COUNT]>,
    len: usize,
    has: Box<[bool; Tile::COUNT]>,
}

impl TileSet {
    pub(super) fn new() -> Self {
        Self {
            tiles: Box::new([Tile(0); Tile::COUNT]),
            len: 0,
            has: Box::new([false; Tile::COUNT]),
        }
    }

    #[inline(always)]
    pub(super) fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.len]
    }

    pub(super) fn contains(&self, tile: Tile) -> bool {
        self.has[tile.index()]
    }

    #[inline(always)]
    pub(super) fn insert_if(&mut self, tile: Tile, condition: bool) {
        let (len, had) = (self.len, self.has[tile.index()]);
        self.tiles[len % Tile::COUNT] = tile;
        self.has[tile.index()] = had | condition;
        self.len = len + usize::from(condition & !had);
    }

    /// Inserts some of the four tiles that are made from `tile`: the one in its place, and those
    /// that overlap its columns, its rows and its corner.
    #[inline(always)]
    pub(super) fn wake(&mut self, tile: Tile, is_odd: bool, conditions: [bool; 4]) {
        let down = if is_odd { 1 } else { -1 };
        let across = down * ACROSS as i16;
        for (step, condition) in [0, across, down, across + down].into_iter().zip(conditions) {
            self.insert_if(Tile(tile.0.wrapping_add_signed(step)), condition);
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        for tile in &self.tiles[..self.len] {
            self.has[tile.index()] = false;
        }
        self.len = 0;
    }
}
