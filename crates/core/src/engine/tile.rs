//! 64x64 cells as the sparse engine and HashLife's leaves step them.

use bytemuck::{Pod, Zeroable};

use super::kernel::{Line, oriented};
use super::simd::{Block, RowCode, Simd, Vector};
use crate::pattern::Rows;
use crate::rule::circuit::Gates;

/// Row r is word r / 8 of block r % 8, so the rows above and below a block's are whole blocks too,
/// except at the first and the last.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Tile(pub(super) [Block; 8]);

impl Tile {
    pub(super) const EMPTY: Self = Self([Block::ZERO; 8]);

    pub(super) fn from_rows(rows: &Rows) -> Self {
        Self(std::array::from_fn(|block| Block(std::array::from_fn(|word| rows[8 * word + block]))))
    }

    pub(super) fn rows(&self) -> Rows {
        std::array::from_fn(|y| self.row(y))
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> u64 {
        self.0[y % 8].0[y / 8 % 8]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8].0[y / 8 % 8]
    }

    /// One vector's worth of a block, from its word `word` on.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, block: usize, word: usize) -> S::Vector {
        simd.load(&self.0[block].0[word..])
    }

    /// The counterpart of [`load`](Self::load). Returns the cells that changed.
    #[inline(always)]
    fn replace<S: Simd>(
        &mut self,
        simd: S,
        block: usize,
        word: usize,
        cells: S::Vector,
    ) -> S::Vector {
        let old = self.load(simd, block, word);
        cells.store(&mut self.0[block].0[word..]);
        old ^ cells
    }
}

/// The rows that a tile's future depends on, each as the cells to the left, its own, and those to
/// the right.
pub(super) trait Surroundings {
    /// One vector's worth of a block, from its word `word` on.
    fn rows<S: Simd>(&self, simd: S, block: usize, word: usize) -> [S::Vector; 3];

    /// A single row, from -1 to 64.
    fn row(&self, y: isize) -> [u64; 3];
}

/// Makes `next` the tile's next turn, and returns the columns in which `next` has changed.
#[inline(always)]
pub(super) fn step<S: Simd, G: Gates<S::Vector>>(
    simd: S,
    gates: &G,
    code: Option<&RowCode>,
    input: &impl Surroundings,
    next: &mut Tile,
) -> u64 {
    if let (false, Some(code)) = (G::ONLY_COUNTS, code) {
        return step_by_code::<S, G>(simd, code, input, next);
    }
    let mut changed = simd.splat(0);
    for word in (0..8).step_by(S::Vector::WORDS) {
        let [top, first, last, bottom] = outer_lines::<S, G>(simd, input, word);
        let mut lines = [top, first];
        // Left as a loop, the compiler would keep the match, and share no gates between windows.
        macro_rules! blocks {
            ($($block:literal)*) => {$(
                let lower = match $block {
                    7 => bottom,
                    6 => last,
                    _ => G::line(input.rows(simd, $block + 1, word)),
                };
                let window = oriented::<S, G>([lines[0], lines[1], lower], $block % 2 == 1);
                let cells = gates.next(window);
                changed = changed | next.replace(simd, $block, word, cells);
                lines.copy_from_slice(&[window[1], lower]);
            )*};
        }
        blocks!(0 1 2 3 4 5 6 7);
    }
    changed.fold_or()
}

#[inline(always)]
fn step_by_code<S: Simd, G: Gates<S::Vector>>(
    simd: S,
    code: &RowCode,
    input: &impl Surroundings,
    next: &mut Tile,
) -> u64 {
    let mut lines = [[Block::ZERO; 10]; 3];
    for word in (0..8).step_by(S::Vector::WORDS) {
        let [top, .., bottom] = outer_lines::<S, G>(simd, input, word);
        for index in 0..10 {
            let line = match index {
                0 => top,
                9 => bottom,
                _ => input.rows(simd, index - 1, word),
            };
            for (cells, blocks) in line.into_iter().zip(&mut lines) {
                cells.store(&mut blocks[index].0[word..]);
            }
        }
    }
    let [left, own, right] = &mut lines;
    code.run(left, own, right);

    let mut changed = simd.splat(0);
    for word in (0..8).step_by(S::Vector::WORDS) {
        for (block, cells) in left[1..9].iter().enumerate() {
            changed = changed | next.replace(simd, block, word, simd.load(&cells.0[word..]));
        }
    }
    changed.fold_or()
}

/// The lines above the first block's, of the first and of the last block, and below the last's.
/// Those above are the last block's, moved on by a word, and likewise below.
#[inline(always)]
fn outer_lines<S: Simd, G: Gates<S::Vector>>(
    simd: S,
    input: &impl Surroundings,
    word: usize,
) -> [Line<S>; 4] {
    let (first, last) = (G::line(input.rows(simd, 0, word)), G::line(input.rows(simd, 7, word)));
    let above = G::line(input.row(8 * word as isize - 1));
    let below = G::line(input.row(8 * (word + S::Vector::WORDS) as isize));
    let (mut top, mut bottom) = (last, first);
    for place in 0..3 {
        top[place] = last[place].push_front(above[place]);
        bottom[place] = first[place].push_back(below[place]);
    }
    [top, first, last, bottom]
}
