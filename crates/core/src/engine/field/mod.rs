//! A square of the open plane, on which small soups are played one after another.
//!
//! A soup's life is a few dozen cells across, so the sparse engine's tiles are far too coarse for
//! it. These have 24x24 cells, and lie in a flat array that needs no map.
//!
//! A step is four turns. It takes a tile with 8 more columns and rows, as 32x32 cells in registers,
//! and leaves the middle 24x24. So the tiles of an odd step lie four cells right of and below those
//! of an even one, and each is made from four tiles, not nine. A tile sleeps while those four are as
//! they were two steps ago, which they are around anything whose period divides 8.

mod bitmap;
mod kernel;
mod tiles;

pub(crate) use bitmap::{Bitmap, BitmapRule};
pub(crate) use tiles::{Area, SIDE, Tile};

use super::kernel::CompiledRule;
use super::simd::Processor;
use crate::geometry::set_bits;
use crate::rule::circuit::Circuit;
use crate::{Rule, Settings};
use kernel::Step;
use tiles::{Cells, TileSet};

/// The turns in which the tiles come back to their places. Cells are seen only then.
pub(crate) const ROUND: u64 = 8;

/// The cells that differ from the background, with (0, 0) in the middle.
///
/// The caller must keep life out of the outermost tiles: see [`Area::is_near_edge`].
pub(crate) struct Field {
    rule: CompiledRule,
    even: Cells,
    odd: Cells,
    /// The tiles that the next step makes, and a spare set for the step after it.
    awake: [TileSet; 2],
    /// Every tile that may have held a cell, on an even step or an odd one.
    used: TileSet,
    /// For each tile, whether it holds a cell now.
    is_occupied: Box<[bool; Tile::COUNT]>,
    /// What was written by hand is not what the last step made, so the next must make it anew.
    edited: Vec<Tile>,
}

impl Field {
    /// What one takes.
    pub(crate) const BYTES: u64 = 2 * Cells::BYTES + 10 * Tile::COUNT as u64;

    pub(crate) fn new(rule: &Rule, settings: Settings) -> Self {
        // A background that strobes is dead again after each step, so the rule can run as it is.
        let circuit = Circuit::from_fn(|window| match rule.strobes() {
            true => rule.next(window),
            false => rule.differs_next(rule.background(false), window),
        });
        Self {
            rule: CompiledRule::new(circuit, Processor::new(settings.instruction_set())),
            even: Cells::new(),
            odd: Cells::new(),
            awake: [TileSet::new(), TileSet::new()],
            used: TileSet::new(),
            is_occupied: Box::new([false; Tile::COUNT]),
            edited: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        for &tile in self.used.tiles() {
            self.even.clear(tile);
            self.odd.clear(tile);
            self.is_occupied[tile.index()] = false;
        }
        self.used.clear();
        self.awake[0].clear();
        self.edited.clear();
    }

    pub(crate) fn insert(&mut self, (x, y): (i64, i64)) {
        let (tile, column, row) = Tile::of(x, y);
        self.even.insert(tile, column, row);
        self.is_occupied[tile.index()] = true;
        if self.edited.last() != Some(&tile) {
            self.wake_around(tile);
        }
    }

    pub(crate) fn clear_tile(&mut self, tile: Tile) {
        self.even.clear(tile);
        self.is_occupied[tile.index()] = false;
        self.wake_around(tile);
    }

    fn wake_around(&mut self, tile: Tile) {
        self.awake[0].wake(tile, false, [true; 4]);
        self.used.insert_if(tile, true);
        self.edited.push(tile);
    }

    /// Plays a [`ROUND`].
    pub(crate) fn advance(&mut self) {
        let Self { rule, even, odd, awake: [first, second], used, is_occupied, edited } = self;
        let (from, to, awake, woken) = (&*even, &mut *odd, &mut *first, &mut *second);
        rule.run(Step { from, to, awake, woken, used, is_occupied: None });
        edited.drain(..).for_each(|tile| second.insert_if(tile, true));
        let is_occupied = Some(&mut **is_occupied);
        rule.run(Step { from: odd, to: even, awake: second, woken: first, used, is_occupied });
    }

    /// How many tiles the next step makes. With none, every round leaves the cells as they are.
    pub(crate) fn awake_count(&self) -> usize {
        self.awake[0].tiles().len()
    }

    /// True of every tile that the last round changed.
    pub(crate) fn is_awake(&self, tile: Tile) -> bool {
        self.awake[0].contains(tile)
    }

    /// A hash of the tiles that are awake.
    pub(crate) fn fingerprint(&self) -> u64 {
        let hashes = self.awake[0].tiles().iter().map(|&tile| self.even.hash(tile));
        hashes.fold(0, u64::wrapping_add)
    }

    pub(crate) fn occupied(&self) -> impl Iterator<Item = Tile> {
        self.used.tiles().iter().copied().filter(|tile| self.is_occupied[tile.index()])
    }

    /// The tiles that life has been in, or next to, since the field was cleared.
    pub(crate) fn used_area(&self) -> Area {
        self.used.tiles().iter().copied().collect()
    }

    pub(crate) fn population_of(&self, tile: Tile) -> usize {
        self.even.words(tile).iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn cells_of(&self, tile: Tile) -> impl Iterator<Item = (i64, i64)> {
        let [left, top] = tile.corner();
        set_bits(self.even.words(tile))
            .map(move |bit| (left + bit as i64 % 32, top + Cells::row_of(bit / 32) as i64))
    }

    /// Copies the cells, which must lie within `area`, with dead ones for `margin` around that.
    pub(crate) fn copy_to(&self, bitmap: &mut Bitmap, area: Area, margin: i64) {
        let [columns, rows] = area.span().map(|span| span.start - margin..span.end + margin);
        bitmap.reset((columns.end - columns.start) as usize, (rows.end - rows.start) as usize);
        for tile in self.occupied() {
            let [left, top] = tile.corner();
            let (left, top) = ((left - columns.start) as usize, (top - rows.start) as usize);
            let halves: [u32; SIDE] = bytemuck::cast(self.even.words(tile).map(u64::to_le));
            for (index, cells) in halves.into_iter().enumerate() {
                bitmap.insert_row(left, top + Cells::row_of(index), u32::from_le(cells));
            }
        }
    }
}
