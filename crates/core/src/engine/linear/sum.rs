//! A rule as a sum modulo 2.

use crate::Rule;

/// The next state is the sum of some cells of the window, and perhaps of 1.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    /// The cells that are added, as a window.
    terms: u16,
    pub(super) adds_one: bool,
}

impl Sum {
    /// `None` unless the rule is such a sum.
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let adds_one = rule.has_b0();
        let terms: u16 =
            (0..9).map(|bit| 1 << bit).filter(|&cell| rule.next(cell) != adds_one).sum();
        let is_odd = |window: u16| (window & terms).count_ones() % 2 == 1;
        let holds = (0..512).all(|window| rule.next(window) == is_odd(window) ^ adds_one);
        holds.then_some(Self { terms, adds_one })
    }

    /// Whether it adds the cell that lies `dx` rightwards and `dy` downwards, each from -1 to 1.
    pub(super) fn has(self, dx: i64, dy: i64) -> bool {
        self.terms >> (4 - 3 * dy - dx) & 1 == 1
    }

    pub(super) fn has_neighbours(self) -> bool {
        self.terms & !Rule::CENTRE != 0
    }

    /// Which cells it adds of the column that lies `dx` rightwards.
    pub(super) fn column(self, dx: i64) -> [bool; 3] {
        [-1, 0, 1].map(|dy| self.has(dx, dy))
    }

    /// Which cells it adds of the row that lies `dy` downwards.
    pub(super) fn row(self, dy: i64) -> [bool; 3] {
        [-1, 0, 1].map(|dx| self.has(dx, dy))
    }
}
