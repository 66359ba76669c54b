//! One turn of one row of blocks: the inner loop of the dense engine.

use super::plan::Plan;
use super::seams::Void;
use crate::engine::logic::{Line, Logic};
use crate::engine::simd::{Block, RowCode, Simd, Vector};

/// A block of each of three rows, as zipping them gives it.
type Column<'a> = ((&'a mut Block, &'a Block), &'a Block);

/// A rule, ready to advance rows.
pub(super) struct RowRule<'a, S: Simd, L: Logic> {
    simd: S,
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
            let middle = self.line(word, &second);
            let mut lines = [self.line(word, &first), middle, middle];
            let ((mut target, _), _) = second;
            // Three at a time, so that the registers change roles and nothing has to move.
            'row: loop {
                for newest in [2, 0, 1] {
                    let Some(column) = columns.next() else {
                        break 'row;
                    };
                    lines[newest] = self.line(word, &column);
                    let window = [lines[(newest + 1) % 3], lines[(newest + 2) % 3], lines[newest]];
                    self.logic.next(&self.constants, window).store(&mut target.0[word..]);
                    ((target, _), _) = column;
                }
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
    for void in &plan.columns.voids {
        clear(&mut row[void.at..=void.at], void);
    }
}

#[inline(always)]
pub(super) fn clear(blocks: &mut [Block], void: &Void) {
    for block in blocks {
        *block = block.combine(&void.bits, |cells, void| cells & !void);
    }
}
