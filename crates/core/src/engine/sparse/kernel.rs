//! One turn of the active tiles.

use super::tile_map::{Around, Border, Changes, TileMap};
use crate::engine::kernel::{CompiledRule, RuleKernel};
use crate::engine::simd::{RowCode, Simd, Vector, prefetch};
use crate::engine::tile::{Surroundings, Tile, step};
use crate::geometry::low_bits;
use crate::rule::circuit::Gates;
use crate::runtime::Fork;

/// The active tiles that the second-level cache is counted on to hold, with those around them.
const CACHED_TILES: usize = 256;

/// A share of a turn's work: it steps its tiles, and wakes those that their changes reach.
pub(super) struct Share<'a> {
    pub(super) map: &'a TileMap,
    pub(super) active: &'a [u32],
    pub(super) now: &'a [Tile],
    /// The tiles from number `first` on. They hold the previous turn, and are given the next.
    pub(super) next: &'a mut [Tile],
    /// What is out of date about each of those.
    pub(super) stale: &'a mut [Stale],
    pub(super) first: usize,
}

/// Whether a tile has changed since it was last written out, and since it was last summarised.
#[derive(Clone, Copy, Default)]
pub(super) struct Stale {
    pub(super) written: bool,
    pub(super) summary: bool,
}

impl Stale {
    #[inline(always)]
    fn mark(&mut self, has_changed: bool) {
        *self = Self { written: self.written | has_changed, summary: self.summary | has_changed };
    }
}

/// The tiles whose changes reach one that is missing.
pub(super) type Frontier = Vec<(u32, Changes)>;

impl Share<'_> {
    /// There must be a tile for each thread.
    pub(super) fn share_out(self, fork: Fork, rule: &CompiledRule) -> Frontier {
        let threads = fork.threads();
        if threads == 1 {
            return rule.run(self);
        }
        // The active tiles are in order, so each share of them has a stretch of `next` to itself.
        let active = self.active.split_at(self.active.len() * (threads / 2) / threads);
        let middle = active.1[0] as usize;
        let next = self.next.split_at_mut(middle - self.first);
        let stale = self.stale.split_at_mut(middle - self.first);
        let first = Share { active: active.0, next: next.0, stale: stale.0, ..self };
        let second =
            Share { active: active.1, next: next.1, stale: stale.1, first: middle, ..self };
        let (mut frontier, rest) =
            fork.join(|fork| first.share_out(fork, rule), |fork| second.share_out(fork, rule));
        frontier.extend(rest);
        frontier
    }
}

impl RuleKernel for Share<'_> {
    type Output = Frontier;

    #[inline(always)]
    fn run<S: Simd, G: Gates<S::Vector>>(
        self,
        simd: S,
        gates: &G,
        code: Option<&RowCode>,
    ) -> Self::Output {
        let (mut mended, mut frontier) = (None, Vec::new());
        let outgrows_cache = self.active.len() > CACHED_TILES;
        for (index, &number) in self.active.iter().enumerate() {
            if outgrows_cache && let Some(&later) = self.active.get(index + 1) {
                prefetch_ahead(&self.map.around[later as usize], self.now);
            }
            let (around, own) = (&self.map.around[number as usize], number as usize - self.first);
            let tile = |index: usize| &self.now[around.tiles[index] as usize];
            let next = &mut self.next[own];
            let ragged = self.map.border.filter(|_| around.ragged);
            let input = match ragged {
                None => Input {
                    above: [tile(0).row(63), tile(1).row(63), tile(2).row(63)],
                    beside: [tile(3), tile(4), tile(5)],
                    below: [tile(6).row(0), tile(7).row(0), tile(8).row(0)],
                },
                Some(border) => Input::mended(border, around, self.now, mended.insert([*next; 4])),
            };
            let (old_top, old_bottom) = (next.row(0), next.row(63));
            let columns = step(simd, gates, code, &input, next);
            let changes = match (ragged, &mended) {
                (Some(border), Some([.., old])) => trim(border.size_of(around.place), next, old),
                _ => Changes::new(old_top ^ next.row(0), columns, old_bottom ^ next.row(63)),
            };
            self.stale[own].mark(changes != Changes::NONE);
            if !self.map.wake_existing(around, changes) {
                frontier.push((number, changes));
            }
        }
        frontier
    }
}

/// Fetches what lies to the east and south, which no earlier tile of the share has needed.
#[inline(always)]
fn prefetch_ahead(around: &Around, tiles: &[Tile]) {
    let [east, south, south_east] = [5, 7, 8].map(|index| around.tiles[index] as usize);
    tiles[east].0.iter().for_each(prefetch);
    prefetch(&tiles[south]);
    prefetch(&tiles[south_east]);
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
        Vector::spread([
            west.load(simd, block, word),
            own.load(simd, block, word),
            east.load(simd, block, word),
        ])
    }

    #[inline(always)]
    fn row(&self, y: isize) -> [u64; 3] {
        let [west, own, east] = self.beside;
        Vector::spread(match y {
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
