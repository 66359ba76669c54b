//! Four turns of the tiles that are awake.

use super::sets::{CHUNKS, TileSet};
use super::tiles::{COLUMN_WORDS, Cells, STRAND_WORDS, STRANDS, TILE, Tile};
use crate::engine::kernel::{RuleKernel, oriented};
use crate::engine::simd::{RowCode, Simd, Vector};
use crate::geometry::low_bits;
use crate::rule::circuit::{Bits, Gates};

const TURNS: usize = 4;

const WIDTH: usize = TILE[0];

/// The columns that a tile gives its neighbour.
const OVERLAP: usize = 2 * TURNS;

/// The tiles that are made at once, from one more.
const BATCH: usize = 3;

/// From a tile's first word to the end of the widest vector of its last strand.
const SPAN: usize = (STRANDS - 1) * STRAND_WORDS + 8;

/// 32x32 cells: the upper vector of each strand and, if vectors have only two words, the lower.
type Frame<V> = [[V; STRANDS]; 2];

/// The low `count` bits of both halves of a word.
const fn low_columns(count: usize) -> u64 {
    low_bits(count) * (1 << 32 | 1)
}

const MADE: [u64; 8] = [low_columns(WIDTH), low_columns(WIDTH), low_columns(WIDTH), 0, 0, 0, 0, 0];

/// Makes the tiles of `awake` and empties it. `woken` gets those that their changes reach.
pub(super) struct Step<'a> {
    pub(super) from: &'a Cells,
    pub(super) to: &'a mut Cells,
    pub(super) awake: &'a mut TileSet,
    pub(super) woken: &'a mut TileSet,
    pub(super) used: &'a mut TileSet,
    /// Given exactly if the tiles that are made are even.
    pub(super) occupied: Option<&'a mut TileSet>,
}

/// Some tiles of a column, a bit for each.
#[derive(Default)]
struct Made {
    all: u64,
    changed: u64,
    /// In the columns that the neighbour is given.
    changed_beside: u64,
    occupied: u64,
}

impl RuleKernel for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, G: Gates<S::Vector>>(mut self, simd: S, gates: &G, _: Option<&RowCode>) {
        let is_odd = self.occupied.is_none();
        // An odd tile's frame starts at its own corner, and an even one's within the tile up left.
        let (back, skipped) = if is_odd { (0, 0) } else { (COLUMN_WORDS + 1, WIDTH - OVERLAP) };
        let given = simd.splat(low_columns(OVERLAP) << (WIDTH - OVERLAP - skipped));
        for chunk in 0..CHUNKS {
            let mut columns = std::mem::take(&mut self.awake.columns[chunk]);
            self.used.columns[chunk] |= columns;
            while columns != 0 {
                let column = columns.trailing_zeros() as usize;
                columns &= columns - 1;
                let rows = std::mem::take(&mut self.awake.rows[chunk][column]);
                let mut made = Made::default();
                // To make a sleeping tile does no harm.
                while rows & !made.all != 0 {
                    let row = ((rows & !made.all).trailing_zeros() as usize).min(64 - BATCH);
                    let offset = Tile([column, 64 * chunk + row]).offset();
                    let source = &self.from.0[offset - back..][..COLUMN_WORDS + SPAN];
                    let mut frame = load(simd, source, skipped);
                    for _ in 0..TURNS {
                        frame = turn::<S, G>(gates, frame);
                    }
                    store(simd, frame, &mut self.to.0[offset..][..SPAN], given, row, &mut made);
                }
                let beside = if is_odd { column + 1 } else { column - 1 };
                self.woken.add_with_next(chunk, column, made.changed, is_odd);
                self.woken.add_with_next(chunk, beside, made.changed_beside, is_odd);
                self.used.rows[chunk][column] |= made.changed;
                if let Some(occupied) = &mut self.occupied {
                    occupied.rows[chunk][column] &= !made.all;
                    occupied.add(chunk, column, made.occupied);
                }
            }
        }
    }
}

/// How many vectors a strand of a frame takes. A wider one carries rows that are never stored.
#[inline(always)]
fn parts<S: Simd>() -> usize {
    (BATCH + 1).div_ceil(S::Vector::WORDS)
}

/// The left column of tiles without its `skipped` cells, filled up from the right one.
#[inline(always)]
fn load<S: Simd>(simd: S, source: &[u64], skipped: usize) -> Frame<S::Vector> {
    let from_left = simd.splat(low_columns(WIDTH - skipped));
    let mut frame = [[from_left; STRANDS]; 2];
    for (part, vectors) in frame.iter_mut().enumerate().take(parts::<S>()) {
        for (strand, vector) in vectors.iter_mut().enumerate() {
            let words = &source[strand * STRAND_WORDS + part * S::Vector::WORDS..];
            let left = simd.load(words).shift_right(skipped as u32);
            let right = simd.load(&words[COLUMN_WORDS..]).shift_left((WIDTH - skipped) as u32);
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

/// Overwrites the tiles from `row` on, and adds them to `made`.
#[inline(always)]
fn store<S: Simd>(
    simd: S,
    frame: Frame<S::Vector>,
    target: &mut [u64],
    given: S::Vector,
    row: usize,
    made: &mut Made,
) {
    made.all |= low_bits(BATCH) << row;
    for (part, vectors) in frame.into_iter().enumerate().take(parts::<S>()) {
        let first = part * S::Vector::WORDS;
        let (mask, mut changed) = (simd.load(&MADE[first..]), simd.splat(0));
        for (strand, new) in vectors.into_iter().enumerate() {
            let words = &mut target[strand * STRAND_WORDS + first..];
            let old = simd.load(words);
            let change = (old ^ new) & mask;
            (old ^ change).store(words);
            changed = changed | change;
        }
        let cells = (vectors[0] | vectors[1] | vectors[2] | vectors[3]) & mask;
        made.changed |= changed.nonzero_words() << (row + first);
        made.changed_beside |= (changed & given).nonzero_words() << (row + first);
        made.occupied |= cells.nonzero_words() << (row + first);
    }
}
