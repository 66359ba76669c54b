//! Building a pattern from many cells at once.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{
    BRANCH_BYTES, Pattern, Rows, Square, TILE_BYTES, TILE_LEVEL, level_holding, quadrant_of,
};
use crate::geometry::low_bits;
use crate::limits::default_memory_budget;
use crate::runtime::yielding;
use crate::{Run, TooLarge};

/// What a tile costs at the peak of building: once here, once in the pattern, and the indices.
const PEAK_TILE_BYTES: u64 = 2 * TILE_BYTES + 2 * BRANCH_BYTES;

/// Collects live cells, in any order, far faster than [`Pattern::set`] would.
///
/// ```
/// use gridgame_core::{PatternBuilder, Run};
///
/// let mut builder = PatternBuilder::new();
/// builder.add_run(Run { x: -100, y: 0, length: 200 })?;
/// builder.add_word(0, 1, 0b101)?;
/// assert_eq!(builder.build()?.population(), 202);
/// # Ok::<(), gridgame_core::TooLarge>(())
/// ```
pub struct PatternBuilder {
    tiles: FxHashMap<(i64, i64), Box<Rows>>,
    budget: u64,
}

impl PatternBuilder {
    /// A builder that may use the default memory budget.
    pub fn new() -> Self {
        Self::with_max_memory(default_memory_budget())
    }

    /// A builder that refuses to use more than `bytes`.
    pub fn with_max_memory(bytes: u64) -> Self {
        Self { tiles: FxHashMap::default(), budget: bytes }
    }

    /// Brings to life the cells from (`x`, `y`) rightwards whose bit is set in `cells`, the first
    /// being the lowest.
    pub fn add_word(&mut self, x: i64, y: i64, cells: u64) -> Result<(), TooLarge> {
        yielding::offer(4);
        let last = cells.checked_ilog2().unwrap_or(0);
        x.checked_add(last.into()).ok_or(TooLarge::Coordinates)?;
        let spread = u128::from(cells) << (x & 63);
        for (tile_x, part) in [(x >> 6, spread as u64), ((x >> 6) + 1, (spread >> 64) as u64)] {
            if part != 0 {
                let rows = self.tiles.entry((tile_x, y >> 6)).or_insert_with(|| Box::new([0; 64]));
                rows[y as usize % 64] |= part;
            }
        }
        self.check(self.tiles.len() as u64 * PEAK_TILE_BYTES)
    }

    /// Brings a run of cells to life.
    pub fn add_run(&mut self, run: Run) -> Result<(), TooLarge> {
        self.check((run.length / 64).saturating_mul(PEAK_TILE_BYTES))?;
        (0..run.length).step_by(64).try_for_each(|done| {
            let x = run.x.checked_add_unsigned(done).ok_or(TooLarge::Coordinates)?;
            self.add_word(x, run.y, low_bits((run.length - done).min(64) as usize))
        })
    }

    /// The pattern of all the cells that were added.
    pub fn build(mut self) -> Result<Pattern, TooLarge> {
        let tiles = std::mem::take(&mut self.tiles);
        let level = tiles.keys().map(|&(x, y)| level_holding(x, y)).max().unwrap_or(TILE_LEVEL);
        let mut bytes = tiles.len() as u64 * TILE_BYTES;
        let mut squares: Vec<_> =
            tiles.into_iter().map(|(at, rows)| (at, Square::tile(*rows))).collect();
        for _ in TILE_LEVEL..level {
            let mut parents = FxHashMap::<(i64, i64), [Square; 4]>::default();
            for ((x, y), square) in squares {
                parents.entry((x >> 1, y >> 1)).or_default()[(x & 1 | (y & 1) << 1) as usize] =
                    square;
            }
            bytes += parents.len() as u64 * BRANCH_BYTES;
            self.check(bytes)?;
            squares =
                parents.into_iter().map(|(at, quarters)| (at, Square::branch(quarters))).collect();
        }
        let mut quadrants: [Square; 4] = Default::default();
        for ((x, y), square) in squares {
            quadrants[quadrant_of(x, y)] = square;
        }
        Ok(Pattern::from_quadrants(quadrants, level))
    }

    fn check(&self, bytes: u64) -> Result<(), TooLarge> {
        if bytes > self.budget { Err(TooLarge::Pattern { budget: self.budget }) } else { Ok(()) }
    }
}

impl Default for PatternBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for PatternBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternBuilder").field("tiles", &self.tiles.len()).finish_non_exhaustive()
    }
}
