//! One turn of one row of blocks: the inner loop of the dense engine.

use super::plan::Plan;
use super::seams::DeadBits;
use crate::engine::kernel::{Line, oriented};
use crate::engine::simd::{Block, RowCode, Simd, Vector};
use crate::rule::circuit::{Bits, Logic};

/// A block of each of three rows, as zipping them gives it.
type Column<'a> = ((&'a mut Block, &'a Block), &'a Block);

/// A rule, ready to advance rows.
pub(super) struct RowRule<'a, S: Simd, L: Logic> {
    pub(super) simd: S,
    logic: &'a L,
    constants: L::Constants<S::Vector>,
    code: Option<&'a RowCode>,
}

impl<'a, S: Simd, L: Logic> RowRule<'a, S, L> {
    #[inline(always)]
    pub(super) fn new(simd: S, logic: &'a L, code: Option<&'a RowCode>) -> Self {
        Self { simd, logic, constants: logic.constants(simd), code }
    }

    /// Overwrites the first of three rows with the future of the second, halo columns included.
    #[inline(always)]
    pub(super) fn step(&self, plan: &Plan, [above, centre, below]: [&mut [Block]; 3]) {
        match self.code {
            Some(code) => code.run(above, centre, below),
            None => self.step_cells(above, centre, below),
        }
        mend_columns(self.simd, plan, above);
    }

    #[inline(always)]
    fn step_cells(&self, above: &mut [Block], centre: &[Block], below: &[Block]) {
        for word in (0..8).step_by(S::Vector::WORDS) {
            let mut columns = above.iter_mut().zip(centre).zip(below);
            let (Some(first), Some(second)) = (columns.next(), columns.next()) else {
                return;
            };
            let (left, middle) = (self.line(word, &first), self.line(word, &second));
            let ((target, _), _) = second;
            if S::HAS_THREE_INPUT_GATES {
                self.slide_by_threes(word, [left, middle], target, columns);
            } else {
                self.slide_by_twos(word, [left, middle], target, columns);
            }
        }
    }

    /// The registers change roles, so that nothing has to move.
    #[inline(always)]
    fn slide_by_threes<'r>(
        &self,
        word: usize,
        [left, middle]: [Line<S>; 2],
        mut target: &'r mut Block,
        mut columns: impl Iterator<Item = Column<'r>>,
    ) {
        let mut lines = [left, middle, middle];
        loop {
            for newest in [2, 0, 1] {
                let Some(column) = columns.next() else { return };
                lines[newest] = self.line(word, &column);
                let window = [lines[(newest + 1) % 3], lines[(newest + 2) % 3], lines[newest]];
                self.logic.next(&self.constants, window).store(&mut target.0[word..]);
                ((target, _), _) = column;
            }
        }
    }

    /// Each two windows share some gates.
    #[inline(always)]
    fn slide_by_twos<'r>(
        &self,
        word: usize,
        [mut left, mut middle]: [Line<S>; 2],
        mut target: &'r mut Block,
        mut columns: impl Iterator<Item = Column<'r>>,
    ) {
        loop {
            for is_odd in [false, true] {
                let Some(column) = columns.next() else { return };
                let right = self.line(word, &column);
                let window = oriented::<S, L>([left, middle, right], is_odd);
                self.logic.next(&self.constants, window).store(&mut target.0[word..]);
                (left, middle, ((target, _), _)) = (middle, right, column);
            }
        }
    }

    #[inline(always)]
    fn line(&self, word: usize, ((above, centre), below): &Column) -> Line<S> {
        let simd = self.simd;
        L::line([
            simd.load(&above.0[word..]),
            simd.load(&centre.0[word..]),
            simd.load(&below.0[word..]),
        ])
    }
}

/// Renews a row's halo columns from its own.
#[inline(always)]
pub(super) fn mend_columns<S: Simd>(simd: S, plan: &Plan, row: &mut [Block]) {
    for seam in &plan.columns.seams {
        let from = row[seam.from + 1];
        simd.patch(&mut row[seam.to], &from, &seam.patch);
    }
    for dead in &plan.columns.dead {
        clear(simd, &mut row[dead.at..=dead.at], dead);
    }
}

#[inline(always)]
pub(super) fn clear<S: Simd>(simd: S, blocks: &mut [Block], dead: &DeadBits) {
    for block in blocks {
        for word in (0..8).step_by(S::Vector::WORDS) {
            let (cells, dead) = (simd.load(&block.0[word..]), simd.load(&dead.bits.0[word..]));
            cells.without(dead).store(&mut block.0[word..]);
        }
    }
}
