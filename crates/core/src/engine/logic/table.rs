//! Rules that depend on where the live neighbours are.

use std::sync::Arc;

use super::Logic;
use crate::engine::simd::{RowCode, Simd, Vector};

/// Any rule, as a tree of selects. Its leaves are functions of the two cells beside the middle one.
#[derive(Clone)]
pub(in crate::engine) struct Table {
    pub(super) verdicts: [bool; 512],
    /// The corners that the rule looks at, as line and place. Each doubles the work.
    corners: Vec<(usize, usize)>,
    /// For each state of those corners and of the middle cells of the lines, a leaf's truth table.
    leaves: Vec<[u8; 8]>,
    pub(super) code: Option<Arc<RowCode>>,
}

impl Table {
    pub(super) fn new(next: impl Fn(u16) -> bool) -> Self {
        let verdicts: [bool; 512] = std::array::from_fn(|window| next(window as u16));
        let bit = |(line, place): (usize, usize)| 256 >> (3 * line + place);
        let matters =
            |&corner: &_| (0..512).any(|window| verdicts[window] != verdicts[window ^ bit(corner)]);
        let corners: Vec<_> =
            [(0, 0), (0, 2), (2, 0), (2, 2)].into_iter().filter(matters).collect();
        let window = |cells: &[(usize, usize)], states: usize| -> usize {
            cells.iter().enumerate().map(|(index, &cell)| (states >> index & 1) * bit(cell)).sum()
        };
        let leaf = |fixed: usize| {
            (0..4)
                .map(|sides| u8::from(verdicts[fixed | window(&[(1, 0), (1, 2)], sides)]) << sides)
                .sum()
        };
        let leaves = (0..1 << corners.len())
            .map(|states| window(&corners, states))
            .map(|fixed| {
                std::array::from_fn(|middles| {
                    leaf(fixed | window(&[(0, 1), (1, 1), (2, 1)], middles))
                })
            })
            .collect();
        Self { verdicts, corners, leaves, code: None }
    }
}

impl Logic for Table {
    /// All ones.
    type Constants<V: Vector> = V;

    #[inline(always)]
    fn constants<S: Simd>(&self, simd: S) -> S::Vector {
        simd.splat(!0)
    }

    #[inline(always)]
    fn line<V: Vector>(cells: [V; 3]) -> [V; 3] {
        cells
    }

    #[inline(always)]
    fn code(&self) -> Option<&RowCode> {
        self.code.as_deref()
    }

    #[inline(always)]
    fn next<V: Vector>(&self, &ones: &V, lines: [[V; 3]; 3]) -> V {
        let [[_, first, _], [left, cell, right], [_, last, _]] = lines;
        let of_left = [ones.without(ones), ones ^ left, left, ones];
        let mut of_sides = [ones; 16];
        for (table, function) in of_sides.iter_mut().enumerate() {
            *function = right.select(of_left[table / 4], of_left[table % 4]);
        }
        let mut results = [ones; 16];
        for (result, leaves) in results.iter_mut().zip(&self.leaves) {
            let mut pairs = [ones; 4];
            for (pair, leaves) in pairs.iter_mut().zip(leaves.as_chunks::<2>().0) {
                *pair = first.select(
                    of_sides[usize::from(leaves[1] % 16)],
                    of_sides[usize::from(leaves[0] % 16)],
                );
            }
            *result = last.select(cell.select(pairs[3], pairs[2]), cell.select(pairs[1], pairs[0]));
        }
        let mut count = self.leaves.len();
        for &(line, place) in &self.corners {
            count /= 2;
            for index in 0..count.min(8) {
                results[index] =
                    lines[line][place].select(results[2 * index + 1], results[2 * index]);
            }
        }
        results[0]
    }
}
