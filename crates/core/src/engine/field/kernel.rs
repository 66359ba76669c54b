//! Four turns of the tiles that are awake.

use super::tiles::{COLUMN_WORDS, Cells, SIDE, STRAND_WORDS, STRANDS, TILE_WORDS, Tile, TileSet};
use crate::engine::kernel::{RuleKernel, oriented};
use crate::engine::simd::{RowCode, Simd, Vector};
use crate::geometry::low_bits;
use crate::rule::circuit::{Bits, Gates};

const TURNS: usize = 4;

/// The columns and the rows that a tile gives its neighbours.
const OVERLAP: usize = 2 * TURNS;

/// The words of a strand in 32 rows, which make up to two vectors.
const FRAME_WORDS: usize = TILE_WORDS + 1;

/// From a tile's first word to the end of the widest vector of its last strand.
const SPAN: usize = (STRANDS - 1) * STRAND_WORDS + 8;

/// 32x32 cells: the upper vector of each strand and, if vectors have only two words, the lower.
type Frame<V> = [[V; STRANDS]; 2];

/// The low `count` bits of both halves of a word.
const fn low_columns(count: usize) -> u64 {
    low_bits(count) * (1 << 32 | 1)
}

const TILE_MASK: [u64; 8] =
    [low_columns(SIDE), low_columns(SIDE), low_columns(SIDE), 0, 0, 0, 0, 0];

/// Makes the tiles of `awake` and empties it. `woken` gets those that their changes reach.
pub(super) struct Step<'a> {
    pub(super) from: &'a Cells,
    pub(super) to: &'a mut Cells,
    pub(super) awake: &'a mut TileSet,
    pub(super) woken: &'a mut TileSet,
    pub(super) used: &'a mut TileSet,
    /// Given exactly if the tiles that are made are even.
    pub(super) is_occupied: Option<&'a mut [bool; Tile::COUNT]>,
}

impl RuleKernel for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, G: Gates<S::Vector>>(mut self, simd: S, gates: &G, _: Option<&RowCode>) {
        let makes_odd = self.is_occupied.is_none();
        // An odd tile's frame starts at its own corner, and an even one's within the tile up left.
        let (back, skipped) = if makes_odd { (0, 0) } else { (COLUMN_WORDS + 1, SIDE - OVERLAP) };
        let (given_columns, given_word) = match makes_odd {
            true => (low_columns(OVERLAP) << (SIDE - OVERLAP), TILE_WORDS - 1),
            false => (low_columns(OVERLAP), 0),
        };
        for &tile in self.awake.tiles() {
            let source = &self.from.0[tile.offset() - back..][..COLUMN_WORDS + SPAN];
            let mut frame = load(simd, source, skipped);
            for _ in 0..TURNS {
                frame = turn::<S, G>(gates, frame);
            }
            let (changes, cells) = store(simd, frame, &mut self.to.0[tile.offset()..][..SPAN]);

            let anywhere = changes[0] | changes[1] | changes[2];
            let in_rows = if given_word == 0 { changes[0] } else { changes[TILE_WORDS - 1] };
            let reached = [anywhere, anywhere & given_columns, in_rows, in_rows & given_columns];
            self.woken.wake(tile, makes_odd, reached.map(|changes| changes != 0));
            self.used.insert_if(tile, anywhere != 0);
            if let Some(is_occupied) = &mut self.is_occupied {
                is_occupied[tile.index()] = cells.fold_or() != 0;
            }
        }
        self.awake.clear();
    }
}

/// How many vectors a strand of a frame takes. A wider one carries rows that are never stored.
#[inline(always)]
fn parts<S: Simd>() -> usize {
    FRAME_WORDS.div_ceil(S::Vector::WORDS)
}

/// The left column of tiles without its `skipped` cells, filled up from the right one.
#[inline(always)]
fn load<S: Simd>(simd: S, source: &[u64], skipped: usize) -> Frame<S::Vector> {
    let from_left = simd.splat(low_columns(SIDE - skipped));
    let mut frame = [[from_left; STRANDS]; 2];
    for (part, vectors) in frame.iter_mut().enumerate().take(parts::<S>()) {
        for (strand, vector) in vectors.iter_mut().enumerate() {
            let words = &source[strand * STRAND_WORDS + part * S::Vector::WORDS..];
            let left = simd.load(words).shift_right(skipped as u32);
            let right = simd.load(&words[COLUMN_WORDS..]).shift_left((SIDE - skipped) as u32);
            *vector = from_left.select(left, right);
        }
    }
    frame
}

/// Each cell takes the place of its window's top left corner, so the frame's last two columns and
/// rows are spoilt, and what stays exact stays at the top left.
#[inline(always)]
fn turn<S: Simd, G: Gates<S::Vector>>(gates: &G, mut frame: Frame<S::Vector>) -> Frame<S::Vector> {
    let mut lines = [[[frame[0][0]; 3]; STRANDS]; 2];
    for part in 0..parts::<S>() {
        for (line, rows) in lines[part].iter_mut().zip(frame[part]) {
            *line = G::line([rows, rows.shift_right(1), rows.shift_right(2)]);
        }
    }
    for part in 0..parts::<S>() {
        let [a, b, c, d] = lines[part];
        let [mut e, mut f] = [a, b];
        let below = &lines[(part + 1) % parts::<S>()];
        for bit in 0..3 {
            e[bit] = a[bit].push_back_half(below[0][bit]);
            f[bit] = b[bit].push_back_half(below[1][bit]);
        }
        frame[part] = [
            gates.next([a, b, c]),
            gates.next(oriented::<S, G>([b, c, d], true)),
            gates.next([c, d, e]),
            gates.next(oriented::<S, G>([d, e, f], true)),
        ];
    }
    frame
}

/// Gives the cells that changed and those that live, each with the strands OR-ed together.
#[inline(always)]
fn store<S: Simd>(simd: S, frame: Frame<S::Vector>, target: &mut [u64]) -> ([u64; 8], S::Vector) {
    let (mut changes, mut cells) = ([0; 8], simd.splat(0));
    for (part, vectors) in frame.into_iter().enumerate().take(parts::<S>()) {
        let first = part * S::Vector::WORDS;
        let (mask, mut changed) = (simd.load(&TILE_MASK[first..]), simd.splat(0));
        for (strand, new) in vectors.into_iter().enumerate() {
            let words = &mut target[strand * STRAND_WORDS + first..];
            let old = simd.load(words);
            let change = (old ^ new) & mask;
            (old ^ change).store(words);
            changed = changed | change;
        }
        changed.store(&mut changes[first..]);
        cells = cells | (vectors[0] | vectors[1] | vectors[2] | vectors[3]) & mask;
    }
    (changes, cells)
}
