//! One turn of the active tiles.

use super::atlas::{Around, Border, Changes};
use crate::engine::logic::{Logic, RuleKernel};
use crate::engine::simd::Simd;
use crate::engine::tile::{Surroundings, Tile, spread, step};
use crate::geometry::low_bits;

/// A share of a turn's work.
pub(super) struct Sweep<'a> {
    pub(super) now: &'a [Tile],
    /// The tiles from number `first` on. They hold the previous turn, and are given the next.
    pub(super) next: &'a mut [Tile],
    pub(super) first: usize,
    pub(super) around: &'a [Around],
    pub(super) border: Option<Border>,
    pub(super) active: &'a [u32],
    /// For each active tile, where it differs from two turns before.
    pub(super) changes: &'a mut [Changes],
}

impl RuleKernel for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, L: Logic>(self, simd: S, logic: &L) {
        let constants = logic.constants(simd);
        let mut mended = [Tile::EMPTY; 4];
        for (&number, changes) in self.active.iter().zip(self.changes) {
            let around = &self.around[number as usize];
            let tile = |index: usize| &self.now[around.tiles[index] as usize];
            let next = &mut self.next[number as usize - self.first];
            let ragged = self.border.filter(|_| around.ragged);
            let input = match ragged {
                None => Input {
                    above: [tile(0).row(63), tile(1).row(63), tile(2).row(63)],
                    beside: [tile(3), tile(4), tile(5)],
                    below: [tile(6).row(0), tile(7).row(0), tile(8).row(0)],
                },
                Some(border) => {
                    mended[3] = *next;
                    Input::mended(border, around, self.now, &mut mended)
                }
            };
            let (old_top, old_bottom) = (next.row(0), next.row(63));
            let columns = step(simd, logic, &constants, &input, next);
            *changes = Changes::new(old_top ^ next.row(0), columns, old_bottom ^ next.row(63));
            if let Some(border) = ragged {
                *changes = trim(border.size_of(around.place), next, &mended[3]);
            }
        }
    }
}

/// What a tile's future depends on. Each triple is west, own and east.
struct Input<'a> {
    above: [u64; 3],
    beside: [&'a Tile; 3],
    below: [u64; 3],
}

impl<'a> Input<'a> {
    /// Where a bounded grid ends within a tile, moves the cells beyond the gap up to it.
    #[cold]
    fn mended(border: Border, around: &Around, tiles: &[Tile], mended: &'a mut [Tile; 4]) -> Self {
        let (x, y) = around.place;
        let ((width, height), (west_width, north_height)) =
            (border.size_of((x, y)), border.size_of((x - 1, y - 1)));
        let row = |band: usize, y: usize| {
            let [west, own, east] =
                [0, 1, 2].map(|index| tiles[around.tiles[3 * band + index] as usize].row(y));
            [west << (64 - west_width), own | east.unbounded_shl(width as u32), east]
        };
        for y in 0..64 {
            let words = if y == height { row(2, 0) } else { row(1, y) };
            mended.iter_mut().zip(words).for_each(|(tile, word)| *tile.row_mut(y) = word);
        }
        Self {
            above: row(0, north_height - 1),
            beside: [&mended[0], &mended[1], &mended[2]],
            below: row(2, 0),
        }
    }
}

impl Surroundings for Input<'_> {
    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, block: usize, word: usize) -> [S::Vector; 3] {
        let [west, own, east] = self.beside;
        spread([
            west.load(simd, block, word),
            own.load(simd, block, word),
            east.load(simd, block, word),
        ])
    }

    #[inline(always)]
    fn row(&self, y: isize) -> [u64; 3] {
        let [west, own, east] = self.beside;
        spread(match y {
            -1 => self.above,
            64 => self.below,
            _ => [west.row(y as usize), own.row(y as usize), east.row(y as usize)],
        })
    }
}

/// Clears what lies past the end of a bounded grid.
#[cold]
fn trim((width, height): (usize, usize), tile: &mut Tile, before: &Tile) -> Changes {
    (0..64).for_each(|y| *tile.row_mut(y) &= if y < height { low_bits(width) } else { 0 });
    if tile == before { Changes::NONE } else { Changes::EVERYWHERE }
}
