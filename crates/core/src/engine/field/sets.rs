//! Sets of tiles, and their outlines.

use std::ops::Range;

use super::tiles::{FIELD, TILE, Tile, first_cell};
use crate::geometry::set_bits;

/// A column's bits take this many words. Most soups never leave the middle one.
pub(super) const CHUNKS: usize = FIELD[1] / 64;

/// A bit for each tile.
pub(super) struct TileSet {
    /// By chunk and column.
    pub(super) rows: [[u64; FIELD[0]]; CHUNKS],
    /// For each chunk, the columns that may have a tile in it.
    pub(super) columns: [u64; CHUNKS],
}

impl TileSet {
    pub(super) const EMPTY: Self = Self { rows: [[0; FIELD[0]]; CHUNKS], columns: [0; CHUNKS] };

    #[inline(always)]
    pub(super) fn add(&mut self, chunk: usize, column: usize, rows: u64) {
        self.rows[chunk][column % FIELD[0]] |= rows;
        self.columns[chunk] |= u64::from(rows != 0) << (column % FIELD[0]);
    }

    /// Adds those `rows` and the next ones down, or the next ones up.
    #[inline(always)]
    pub(super) fn add_with_next(&mut self, chunk: usize, column: usize, rows: u64, is_down: bool) {
        let (next, carry) = if is_down { (rows << 1, rows >> 63) } else { (rows >> 1, rows << 63) };
        self.add(chunk, column, rows | next);
        if carry != 0 {
            self.add(if is_down { chunk + 1 } else { chunk - 1 }, column, carry);
        }
    }

    pub(super) fn insert(&mut self, Tile([column, row]): Tile) {
        self.add(row / 64, column, 1 << (row % 64));
    }

    pub(super) fn remove(&mut self, Tile([column, row]): Tile) {
        self.rows[row / 64][column] &= !(1 << (row % 64));
    }

    pub(super) fn clear(&mut self) {
        for (rows, columns) in self.rows.iter_mut().zip(&mut self.columns) {
            set_bits([std::mem::take(columns)]).for_each(|column| rows[column] = 0);
        }
    }

    /// The chunks and columns that may have tiles, each with its rows.
    fn words(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        let places = set_bits(self.columns).map(|bit| (bit / 64, bit % 64));
        places.map(|(chunk, column)| (chunk, column, self.rows[chunk][column]))
    }

    pub(super) fn len(&self) -> usize {
        self.words().map(|(.., rows)| rows.count_ones() as usize).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Tile> {
        self.words().flat_map(|(chunk, column, rows)| {
            set_bits([rows]).map(move |row| Tile([column, 64 * chunk + row]))
        })
    }

    /// The area of the tiles that are not in `other`.
    pub(super) fn area_without(&self, other: &Self) -> Area {
        self.words().fold(Area::default(), |mut area, (chunk, column, rows)| {
            let rows = rows & !other.rows[chunk][column];
            area.0[0][0] |= u64::from(rows != 0) << column;
            area.0[1][chunk] |= rows;
            area
        })
    }
}

/// The columns (on axis 0) and the rows in which some tiles lie, a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Area([[u64; CHUNKS]; 2]);

impl Area {
    /// How far cells may lie from the middle, along either axis. The field is 96 cells wider.
    pub(crate) const RADIUS: i64 = 672;

    pub(crate) fn is_empty(&self) -> bool {
        self.0[0][0] == 0
    }

    /// Whether a tile lies beyond [`Self::RADIUS`]. If none does, 48 more turns are safe.
    pub(crate) fn is_near_edge(&self) -> bool {
        self.span().iter().any(|span| span.start < -Self::RADIUS || span.end > Self::RADIUS)
    }

    /// The cells that it spans along each axis.
    pub(crate) fn span(&self) -> [Range<i64>; 2] {
        [0, 1].map(|axis| match self.ends(axis) {
            Some([first, last]) => first_cell(axis, first)..first_cell(axis, last + 1),
            None => 0..0,
        })
    }

    /// Its first or its last lines on an axis, as far as a gap of 24 cells, unless `other` has one
    /// of them.
    pub(crate) fn band(&self, axis: usize, is_last: bool, other: &Self) -> Option<Range<usize>> {
        let outer = self.ends(axis)?[usize::from(is_last)];
        let (mut inner, mut line) = (outer, outer);
        while line.abs_diff(inner) <= TILE[0] / TILE[axis] {
            if other.has(axis, line) {
                return None;
            }
            inner = if self.has(axis, line) { line } else { inner };
            line = if is_last { line - 1 } else { line + 1 };
        }
        Some(inner.min(outer)..inner.max(outer) + 1)
    }

    fn has(&self, axis: usize, line: usize) -> bool {
        self.0[axis][line / 64] >> (line % 64) & 1 == 1
    }

    /// Its first and its last line.
    fn ends(&self, axis: usize) -> Option<[usize; 2]> {
        let words = &self.0[axis];
        let first = words.iter().position(|&word| word != 0)?;
        let last = words.iter().rposition(|&word| word != 0)?;
        let bits = [words[first].trailing_zeros(), words[last].ilog2()];
        Some([64 * first + bits[0] as usize, 64 * last + bits[1] as usize])
    }
}

impl FromIterator<Tile> for Area {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::default(), |mut area, Tile(place)| {
            (0..2).for_each(|axis| area.0[axis][place[axis] / 64] |= 1 << (place[axis] % 64));
            area
        })
    }
}
