//! A power of two of turns, as one sum of shifted grids.

use std::cell::LazyCell;

use super::axis::Axis;
use super::sum::Sum;
use crate::{Edges, Grid, Rule, TooLarge};

/// 2^`exponent` turns.
#[derive(Clone)]
pub(super) struct Leap {
    exponent: u32,
    sum: Sum,
    across: Axis,
    down: Axis,
    constant: Constant,
}

/// What the turns make of an empty grid, which they add to what they make of any other.
#[derive(Clone)]
enum Constant {
    Uniform { alive: bool },
    Cells(Grid),
}

impl Leap {
    /// `None` unless the rule is a sum that can leap on this grid.
    pub(super) fn one_turn(rule: &Rule, edges: Edges, grid: &Grid) -> Option<Self> {
        // A rule without neighbours repeats within two turns, which any engine sees sooner.
        let sum = Sum::of(rule).filter(|sum| sum.has_neighbours())?;
        Some(Self {
            exponent: 0,
            sum,
            across: Axis::new(grid.width(), edges, [sum.column(-1), sum.column(1)])?,
            down: Axis::new(grid.height(), edges, [sum.row(-1), sum.row(1)])?,
            constant: Constant::Uniform { alive: sum.adds_one },
        })
    }

    pub(super) fn exponent(&self) -> u32 {
        self.exponent
    }

    /// The leap of twice as many turns, for grids of the size of `cells`.
    pub(super) fn doubled(&self, cells: &Grid) -> Result<Self, TooLarge> {
        let constant = match &self.constant {
            Constant::Uniform { alive: false } => self.constant.clone(),
            Constant::Uniform { alive: true } => {
                Constant::Cells(self.apply(&uniform(cells, true)?)?)
            }
            Constant::Cells(constant) => Constant::Cells(self.apply(constant)?),
        };
        let (across, down) = (self.across.doubled(), self.down.doubled());
        Ok(Self { exponent: self.exponent + 1, sum: self.sum, across, down, constant })
    }

    /// The cells after the leap.
    pub(super) fn apply(&self, cells: &Grid) -> Result<Grid, TooLarge> {
        let mut total = match &self.constant {
            Constant::Uniform { alive } => uniform(cells, *alive)?,
            Constant::Cells(constant) => constant.clone(),
        };
        let mirrored = LazyCell::new(|| cells.flipped_horizontally());
        // Rows of the window that add the same cells share their sum.
        let mut rows = [-1, 0, 1];
        rows.sort_unstable_by_key(|&dy| self.sum.row(dy));
        for alike in rows.chunk_by(|&a, &b| self.sum.row(a) == self.sum.row(b)) {
            let mut row_sums = uniform(cells, false)?;
            let terms = (-1..=1).filter(|&dx| self.sum.has(dx, alike[0]));
            for image in terms.flat_map(|dx| self.across.images(dx)) {
                row_sums.xor(image.start, 0, if image.is_mirrored { &mirrored } else { cells });
            }
            let upturned = LazyCell::new(|| row_sums.flipped_vertically());
            for image in alike.iter().flat_map(|&dy| self.down.images(dy)) {
                total.xor(0, image.start, if image.is_mirrored { &upturned } else { &row_sums });
            }
        }
        Ok(total)
    }
}

/// A grid of the size of `like`.
fn uniform(like: &Grid, alive: bool) -> Result<Grid, TooLarge> {
    let mut grid = Grid::new(like.width(), like.height())?;
    if alive {
        grid.invert();
    }
    Ok(grid)
}
