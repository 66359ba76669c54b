//! A square of the open plane, on which small soups are played one after another.
//!
//! A soup's life is a few dozen cells across, so the sparse engine's tiles are far too coarse for
//! it. These are 24 cells wide and 8 high, and lie in a flat array that needs no map.
//!
//! A step is four turns. It takes 32x32 cells into registers, and leaves the middle 24x24, which
//! are three tiles of a column. So the tiles of an odd step lie four cells right of and below those
//! of an even one, and each depends on four tiles, not nine. A tile sleeps while those four are as
//! they were two steps ago, which they are around anything whose period divides 8.

mod bitmap;
mod kernel;
mod sets;
mod tiles;

pub(crate) use bitmap::{Bitmap, BitmapRule};
pub(crate) use sets::Area;
pub(crate) use tiles::Tile;

use super::kernel::CompiledRule;
use super::simd::Processor;
use crate::geometry::set_bits;
use crate::rule::circuit::Circuit;
use crate::{Rule, Settings};
use kernel::Step;
use sets::TileSet;
use tiles::Cells;

/// The turns in which the tiles come back to their places. Cells are seen only then.
pub(crate) const ROUND: u64 = 8;

/// The cells that differ from the background, with (0, 0) in the middle.
///
/// The caller must keep life out of the outermost tiles: see [`Area::is_near_edge`].
pub(crate) struct Field {
    rule: CompiledRule,
    even: Cells,
    odd: Cells,
    /// The tiles that the next step makes, and those for the step after it.
    awake: [TileSet; 2],
    /// Every tile that may have held a cell, on an even step or an odd one.
    used: TileSet,
    /// Those that hold a cell now.
    occupied: TileSet,
}

impl Field {
    /// What one takes.
    pub(crate) const BYTES: u64 = 2 * Cells::BYTES + size_of::<Self>() as u64;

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
            awake: [TileSet::EMPTY; 2],
            used: TileSet::EMPTY,
            occupied: TileSet::EMPTY,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.used.iter().for_each(|tile| {
            self.even.clear(tile);
            self.odd.clear(tile);
        });
        let [first, second] = &mut self.awake;
        [first, second, &mut self.used, &mut self.occupied].into_iter().for_each(TileSet::clear);
    }

    pub(crate) fn insert(&mut self, (x, y): (i64, i64)) {
        let (tile, cell) = Tile::of(x, y);
        self.even.insert(tile, cell);
        self.occupied.insert(tile);
        self.wake_around(tile);
    }

    pub(crate) fn clear_tile(&mut self, tile: Tile) {
        self.even.clear(tile);
        self.occupied.remove(tile);
        self.wake_around(tile);
    }

    fn wake_around(&mut self, tile @ Tile([column, row]): Tile) {
        for column in [column - 1, column] {
            self.awake[0].add_with_next(row / 64, column, 1 << (row % 64), false);
        }
        // It is not what the last step made, so the next even one must make it in any case.
        self.awake[1].insert(tile);
        self.used.insert(tile);
    }

    /// Plays a [`ROUND`].
    pub(crate) fn advance(&mut self) {
        let Self { rule, even, odd, awake: [first, second], used, occupied } = self;
        rule.run(Step { from: even, to: odd, awake: first, woken: second, used, occupied: None });
        let occupied = Some(occupied);
        rule.run(Step { from: odd, to: even, awake: second, woken: first, used, occupied });
    }

    /// How many tiles the next step makes. With none, every round leaves the cells as they are.
    pub(crate) fn awake_count(&self) -> usize {
        self.awake[0].len()
    }

    /// A hash of the tiles that are awake.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.awake[0].iter().fold(0, |hash, tile| hash.rotate_left(7) ^ self.even.hash(tile))
    }

    pub(crate) fn occupied(&self) -> impl Iterator<Item = Tile> {
        self.occupied.iter()
    }

    pub(crate) fn occupied_area(&self) -> Area {
        self.occupied.area_without(&TileSet::EMPTY)
    }

    /// That of the occupied tiles in and around which the last round changed nothing.
    pub(crate) fn sleeping_area(&self) -> Area {
        self.occupied.area_without(&self.awake[0])
    }

    /// That of the tiles which life has been in, or next to, since the field was cleared.
    pub(crate) fn used_area(&self) -> Area {
        self.used.area_without(&TileSet::EMPTY)
    }

    pub(crate) fn population_of(&self, tile: Tile) -> usize {
        let words: [u64; 4] = bytemuck::cast(self.even.rows(tile));
        words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn for_each_cell(&self, tile: Tile, mut visit: impl FnMut((i64, i64))) {
        let [left, top] = tile.corner();
        for (y, row) in (top..).zip(self.even.rows(tile)) {
            set_bits([row.into()]).for_each(|x| visit((left + x as i64, y)));
        }
    }

    /// Copies the cells, which must lie within `area`, with dead ones for `margin` around that.
    pub(crate) fn copy_to(&self, bitmap: &mut Bitmap, area: Area, margin: i64) {
        let [columns, rows] = area.span().map(|span| span.start - margin..span.end + margin);
        bitmap.reset((columns.end - columns.start) as usize, (rows.end - rows.start) as usize);
        self.occupied().for_each(|tile| {
            let [left, top] = tile.corner();
            for (y, cells) in ((top - rows.start) as usize..).zip(self.even.rows(tile)) {
                bitmap.insert_row((left - columns.start) as usize, y, cells);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use gridgame_conformance::{Dice, reference};

    use super::*;
    use crate::InstructionSet;

    /// The patches lie across the seams of a tile set's words, which few soups reach.
    #[test]
    fn it_plays_as_the_reference_does_with_edits_between_rounds() {
        let sets = InstructionSet::ALL.iter().filter(|set| set.is_available());
        let rules = ["B3/S23", "B36/S125", "B2-a/S12", "B2/S34H", "B013/S23"];
        for (&set, name) in sets.flat_map(|set| rules.map(|name| (set, name))) {
            let settings = Settings::default().with_instruction_set(set).unwrap();
            let mut field = Field::new(&name.parse().unwrap(), settings);
            let (rule, mut dice) = (reference::Rule::parse(name).unwrap(), Dice::new(1));
            let mut plane = reference::Plane::default();
            for top in [-264, 248, -264, 0, 248] {
                let left = dice.bits() as i64 % 30;
                for bit in set_bits([dice.bits(), dice.bits(), dice.bits()]) {
                    let cell = (left + bit as i64 % 12, top + bit as i64 / 12);
                    field.insert(cell);
                    plane.cells.insert(cell);
                }
                let cleared = field.occupied().next().unwrap();
                field.for_each_cell(cleared, |cell| _ = plane.cells.remove(&cell));
                field.clear_tile(cleared);

                (0..2).for_each(|_| field.advance());
                plane = plane.after(&rule, 2 * ROUND);
                let mut cells = BTreeSet::new();
                field.occupied().for_each(|it| field.for_each_cell(it, |it| _ = cells.insert(it)));
                assert_eq!(cells, plane.cells, "{name}, {set}");
            }
        }
    }
}
