//! Live cells on the open plane, as a persistent quadtree.
//!
//! Squares are shared, within a pattern and between patterns, so a few of them can describe more
//! cells than could ever be listed. Every walk that may meet a square twice therefore remembers
//! where it has been.

mod builder;
mod combine;
mod measure;
mod quadtree;
mod read;
mod square;
mod transform;

use std::fmt;

pub use builder::PatternBuilder;
pub(crate) use measure::Extent;
pub use quadtree::{QuadNode, QuadtreeError};
pub(crate) use square::{BRANCH_BYTES, Place, Rows, Square, TILE_BYTES, TILE_LEVEL};

use crate::{Grid, TooLarge};

/// Live cells on the unbounded plane.
///
/// Cloning costs next to nothing, and reading or editing costs what it touches.
///
/// ```
/// use gridgame_core::Pattern;
///
/// let mut pattern = Pattern::new();
/// pattern.set(i64::MIN, 0, true);
/// pattern.set(i64::MAX, 7, true);
/// assert_eq!(pattern.population(), 2);
/// assert_eq!(pattern.runs()?.map(|run| run.y).collect::<Vec<_>>(), [0, 7]);
/// # Ok::<(), gridgame_core::TooLarge>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    /// The four squares that touch the origin, in reading order.
    quadrants: [Square; 4],
    /// Their level: the least that holds every live cell, so that equal patterns have equal trees.
    level: u32,
}

impl Pattern {
    /// The empty plane.
    pub fn new() -> Self {
        Self { quadrants: Default::default(), level: TILE_LEVEL }
    }

    /// The live cells of `grid`, with its top-left cell at (`x`, `y`).
    pub fn from_grid(grid: &Grid, x: i64, y: i64) -> Result<Self, TooLarge> {
        let mut builder = PatternBuilder::new();
        for (column, row, cells) in grid.placed_words().filter(|&(.., cells)| cells != 0) {
            let place = x.checked_add(column).zip(y.checked_add(row));
            let (x, y) = place.ok_or(TooLarge::Coordinates)?;
            builder.add_word(x, y, cells)?;
        }
        builder.build()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.quadrants.iter().all(Square::is_empty)
    }

    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.tile(x >> 6, y >> 6).rows()[y as usize % 64] >> (x & 63) & 1 == 1
    }

    /// Makes a cell alive or dead.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        if self.get(x, y) != alive {
            let mut rows = *self.tile(x >> 6, y >> 6).rows();
            rows[y as usize % 64] ^= 1 << (x & 63);
            self.put_tile(x >> 6, y >> 6, Square::tile(rows));
        }
    }

    pub(crate) fn from_quadrants(quadrants: [Square; 4], level: u32) -> Self {
        let mut pattern = Self { quadrants, level };
        pattern.shrink();
        pattern
    }

    pub(crate) fn quadrants(&self) -> &[Square; 4] {
        &self.quadrants
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// The quadrants at a level that is no less than the pattern's own.
    pub(crate) fn quadrants_at(&self, level: u32) -> [Square; 4] {
        std::array::from_fn(|index| {
            (self.level..level).fold(self.quadrants[index].clone(), |inner, _| {
                let mut quarters: [Square; 4] = Default::default();
                quarters[3 - index] = inner;
                Square::branch(quarters)
            })
        })
    }

    /// The tile that starts at (64 `x`, 64 `y`).
    pub(crate) fn tile(&self, x: i64, y: i64) -> &Square {
        if level_holding(x, y) > self.level {
            return &Square::Empty;
        }
        (TILE_LEVEL..self.level).rev().fold(&self.quadrants[quadrant_of(x, y)], |square, below| {
            &square.quarters()[square::quarter_towards(below + 1, x, y)]
        })
    }

    pub(crate) fn put_tile(&mut self, x: i64, y: i64, tile: Square) {
        let level = level_holding(x, y);
        if level > self.level {
            *self = Self { quadrants: self.quadrants_at(level), level };
        }
        let clears = tile.is_empty();
        self.quadrants[quadrant_of(x, y)].put_tile(self.level, x, y, tile);
        if clears {
            self.shrink();
        }
    }

    fn shrink(&mut self) {
        let only_inner_lives = |(index, quadrant): (usize, &Square)| {
            (0..4).all(|quarter| quarter == 3 - index || quadrant.quarters()[quarter].is_empty())
        };
        while self.level > TILE_LEVEL && self.quadrants.iter().enumerate().all(only_inner_lives) {
            self.quadrants = std::array::from_fn(|i| self.quadrants[i].quarters()[3 - i].clone());
            self.level -= 1;
        }
    }

    fn placed_quadrants(&self) -> impl Iterator<Item = (&Square, Place)> {
        (0..4).map(|index| (&self.quadrants[index], Place::quadrant(self.level, index)))
    }
}

fn quadrant_of(x: i64, y: i64) -> usize {
    usize::from(x >= 0) + 2 * usize::from(y >= 0)
}

/// The least level whose quadrants hold the tile with index (`x`, `y`).
fn level_holding(x: i64, y: i64) -> u32 {
    TILE_LEVEL + 64 - (x.max(!x) | y.max(!y)).leading_zeros()
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let small = self.bounding_rect().ok().filter(|rect| rect.width.max(rect.height) <= 128);
        match small.and_then(|rect| Some((rect, self.to_grid(rect).ok()?))) {
            Some((rect, grid)) => write!(f, "Pattern({grid:?} at {}, {})", rect.x, rect.y),
            None => write!(f, "Pattern({} alive in {:?})", self.population(), self.bounds()),
        }
    }
}
