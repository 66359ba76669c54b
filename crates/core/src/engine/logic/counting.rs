//! Rules that only count their eight neighbours.

use super::Logic;
use crate::Rule;
use crate::engine::simd::{Simd, Vector};

/// Bits s, k, t and u such that the window's total is s + 2k + 2t + 4u.
#[inline(always)]
fn total<V: Vector>([first, middle, last]: [[V; 3]; 3]) -> [V; 4] {
    let (s, k) = first[0].add(middle[0], last[0]);
    let (t, u) = first[2].add(middle[2], last[2]);
    [s, k, t, u]
}

pub(super) struct Life;

impl Logic for Life {
    type Constants<V: Vector> = ();

    fn constants<S: Simd>(&self, _: S) {}

    #[inline(always)]
    fn next<V: Vector>(&self, (): &(), lines: [[V; 3]; 3]) -> V {
        V::life(lines[1][1], total(lines))
    }
}

/// A Life-like rule: for a dead cell and a live one, the window totals that give life.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) struct Counting(pub(super) [u16; 2]);

impl Counting {
    pub(super) const LIFE: Self = Self([0b1000, 0b1_1000]);

    pub(in crate::engine) fn next(self, alive: bool, total: usize) -> bool {
        self.0[usize::from(alive)] >> total & 1 == 1
    }

    pub(super) fn of_window(self, window: u16) -> bool {
        self.next(window & Rule::CENTRE != 0, window.count_ones() as usize)
    }
}

impl Logic for Counting {
    /// All ones or all zeros, by state and total.
    type Constants<V: Vector> = [[V; 10]; 2];

    #[inline(always)]
    fn constants<S: Simd>(&self, simd: S) -> [[S::Vector; 10]; 2] {
        let mut verdicts = [[simd.splat(0); 10]; 2];
        for (verdicts, totals) in verdicts.iter_mut().zip(self.0) {
            for (total, verdict) in verdicts.iter_mut().enumerate() {
                *verdict = simd.splat(u64::from(totals >> total & 1).wrapping_neg());
            }
        }
        verdicts
    }

    #[inline(always)]
    fn next<V: Vector>(&self, [dead, live]: &[[V; 10]; 2], lines: [[V; 3]; 3]) -> V {
        let (cell, [s, k, t, u]) = (lines[1][1], total(lines));
        // A live cell has no total of 0, and a dead one none of 9.

        let by_pairs = [
            s.select(cell.select(live[1], dead[1]), dead[0]),
            s.select(cell.select(live[3], dead[3]), cell.select(live[2], dead[2])),
            s.select(cell.select(live[5], dead[5]), cell.select(live[4], dead[4])),
            s.select(cell.select(live[7], dead[7]), cell.select(live[6], dead[6])),
            s.select(live[9], cell.select(live[8], dead[8])),
        ];
        let one_of_two = k ^ t;
        let even = k.select(u.select(by_pairs[4], by_pairs[2]), u.select(by_pairs[2], by_pairs[0]));
        one_of_two.select(u.select(by_pairs[3], by_pairs[1]), even)
    }
}
