//! One turn of the active tiles.

use super::atlas::{Around, Border, Changes};
use crate::engine::logic::{Line, Logic, RuleKernel};
use crate::engine::simd::{Simd, Vector};
use crate::engine::tile::{Tile, line, lines_above, lines_below};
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
            *changes = step(simd, logic, &constants, &input, next);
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
            [
                west << (64 - west_width),
                own | east.unbounded_shl(width as u32),
                east,
            ]
        };
        for y in 0..64 {
            let words = if y == height { row(2, 0) } else { row(1, y) };
            mended
                .iter_mut()
                .zip(words)
                .for_each(|(tile, word)| *tile.row_mut(y) = word);
        }
        Self {
            above: row(0, north_height - 1),
            beside: [&mended[0], &mended[1], &mended[2]],
            below: row(2, 0),
        }
    }

    #[inline(always)]
    fn lines<S: Simd, L: Logic>(&self, simd: S, block: usize, word: usize) -> Line<S> {
        let [west, own, east] = self.beside;
        line::<_, L>([
            west.load(simd, block, word),
            own.load(simd, block, word),
            east.load(simd, block, word),
        ])
    }

    #[inline(always)]
    fn row(&self, y: usize) -> [u64; 3] {
        [
            self.beside[0].row(y),
            self.beside[1].row(y),
            self.beside[2].row(y),
        ]
    }
}

/// Clears what lies past the end of a bounded grid.
#[cold]
fn trim((width, height): (usize, usize), tile: &mut Tile, before: &Tile) -> Changes {
    (0..64).for_each(|y| *tile.row_mut(y) &= if y < height { low_bits(width) } else { 0 });
    if tile == before {
        Changes::NONE
    } else {
        Changes::EVERYWHERE
    }
}

#[inline(always)]
fn step<S: Simd, L: Logic>(
    simd: S,
    logic: &L,
    constants: &L::Constants<S::Vector>,
    input: &Input,
    next: &mut Tile,
) -> Changes {
    let (old_top, old_bottom) = (next.row(0), next.row(63));
    let mut changed = simd.splat(0);
    for word in (0..8).step_by(S::Vector::WORDS) {
        let end = word + S::Vector::WORDS;
        let above = if word == 0 {
            input.above
        } else {
            input.row(8 * word - 1)
        };
        let below = if end == 8 {
            input.below
        } else {
            input.row(8 * end)
        };
        let (first, last) = (
            input.lines::<S, L>(simd, 0, word),
            input.lines::<S, L>(simd, 7, word),
        );
        let (mut upper, mut middle) = (lines_above(last, line::<_, L>(above)), first);
        for block in 0..8 {
            let lower = match block {
                7 => lines_below(first, line::<_, L>(below)),
                6 => last,
                _ => input.lines::<S, L>(simd, block + 1, word),
            };
            let cells = logic.next(constants, [upper, middle, lower]);
            changed = changed | (cells ^ next.load(simd, block, word));
            cells.store(&mut next.0[block].0[word..]);
            (upper, middle) = (middle, lower);
        }
    }
    Changes::new(
        old_top ^ next.row(0),
        changed.fold_or(),
        old_bottom ^ next.row(63),
    )
}
