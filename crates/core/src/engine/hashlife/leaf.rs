//! The bottom of the tree: 32x32 cells, four of which are stepped by the vector kernels.

use bytemuck::{Pod, Zeroable};

use super::table::{Item, Key, mix};
use crate::engine::logic::{Line, Logic, RuleKernel};
use crate::engine::simd::{Simd, Vector, prefetch};
use crate::engine::tile::{Tile, lines_above, lines_below};

const LOW_HALF: u64 = 0xffff_ffff;

/// Word `[p][w]` holds row 8w + 2p in its low half and the next row in its high half, so that four
/// leaves become a [`Tile`] through a shift and a select.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Leaf([[u64; 4]; 4]);

impl Leaf {
    /// The cells of a tile from (`x`, `y`) on, where `y` is a multiple of eight.
    #[inline(always)]
    pub(super) fn cut(tile: &Tile, x: u32, y: usize) -> Self {
        let mut leaf = Self::zeroed();
        for (pair, words) in leaf.0.iter_mut().enumerate() {
            for (index, word) in words.iter_mut().enumerate() {
                let row = |block: usize| tile.0[block].0[y / 8 + index] >> x;
                *word = row(2 * pair) & LOW_HALF | row(2 * pair + 1) << 32;
            }
        }
        leaf
    }

    /// The tile with these quarters.
    #[inline(always)]
    pub(super) fn join(quarters: [&Self; 4]) -> Tile {
        let mut tile = Tile::EMPTY;
        for pair in 0..4 {
            for index in 0..8 {
                let word = |side: usize| quarters[index / 4 * 2 + side].0[pair][index % 4];
                tile.0[2 * pair].0[index] = word(0) & LOW_HALF | word(1) << 32;
                tile.0[2 * pair + 1].0[index] = word(0) >> 32 | word(1) & !LOW_HALF;
            }
        }
        tile
    }

    pub(super) fn prefetch(&self) {
        prefetch(&self.0[0]);
        prefetch(&self.0[2]);
    }
}

impl Item for Leaf {
    type Key = Self;

    fn new(key: &Self) -> Self {
        *key
    }

    fn key(&self) -> &Self {
        self
    }
}

impl Key for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let pairs = self.0.as_flattened().as_chunks::<2>().0.iter().zip(1u64..);
        let salted = |(&[a, b], place): (&[u64; 2], u64)| {
            mix(a.wrapping_add(place.wrapping_mul(0xd6e8_feb8_6659_fd93)), b)
        };
        mix(pairs.map(salted).fold(0, u64::wrapping_add), 0)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        let words = self.0.as_flattened().iter().zip(other.0.as_flattened());
        words.fold(0, |all, (own, theirs)| all | own ^ theirs) == 0
    }
}

/// The middle of four leaves after up to 16 turns, which is as long as nothing outside can reach it.
pub(super) struct Middle<'a> {
    pub(super) quarters: [&'a Leaf; 4],
    pub(super) turns: u32,
}

impl RuleKernel for Middle<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<S: Simd, L: Logic>(self, simd: S, logic: &L) -> Leaf {
        let mut tile = Leaf::join(self.quarters);
        Turns(&mut tile, self.turns).run(simd, logic);
        Leaf::cut(&tile, 16, 16)
    }
}

/// Steps a tile without regard to what lies around it, which spoils one more cell of its rim a turn.
pub(super) struct Turns<'a>(pub(super) &'a mut Tile, pub(super) u32);

impl RuleKernel for Turns<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, L: Logic>(self, simd: S, logic: &L) {
        let (Self(tile, turns), constants) = (self, logic.constants(simd));
        for _ in 0..turns {
            let mut above = 0;
            for word in (0..8).step_by(S::Vector::WORDS) {
                let end = word + S::Vector::WORDS;
                let below = if end == 8 { 0 } else { tile.row(8 * end) };
                let (first, last) = (
                    lines::<S, L>(simd, tile, 0, word),
                    lines::<S, L>(simd, tile, 7, word),
                );
                let (mut upper, mut middle) = (lines_above(last, line::<_, L>(above)), first);
                above = if end == 8 { 0 } else { tile.row(8 * end - 1) };
                for block in 0..8 {
                    let lower = match block {
                        7 => lines_below(first, line::<_, L>(below)),
                        6 => last,
                        _ => lines::<S, L>(simd, tile, block + 1, word),
                    };
                    logic
                        .next(&constants, [upper, middle, lower])
                        .store(&mut tile.0[block].0[word..]);
                    (upper, middle) = (middle, lower);
                }
            }
        }
    }
}

#[inline(always)]
fn lines<S: Simd, L: Logic>(simd: S, tile: &Tile, block: usize, word: usize) -> Line<S> {
    line::<_, L>(tile.load(simd, block, word))
}

#[inline(always)]
fn line<V: Vector, L: Logic>(rows: V) -> [V; 3] {
    L::line([rows.shift_left(1), rows, rows.shift_right(1)])
}
