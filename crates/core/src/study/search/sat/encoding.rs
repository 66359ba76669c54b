//! A rule's [`Circuit`] as clauses.
//!
//! As in the kernels, a rule that counts adds up each line of three cells once, for all windows that
//! share it. But the sum is unary: "at least one", "at least two", "three". A solver learns far more
//! from those than from the bits of an adder, about which a known cell or two say nothing.

use rustc_hash::FxHashMap;

use super::budget::{Halt, VARIABLE_BYTES};
use super::formula::{Formula, Literal};
use super::relation::Relation;
use crate::Rule;
use crate::rule::circuit::{Circuit, Counting};

type Line = [Literal; 3];

pub(super) struct Encoding {
    /// What must hold in a window for its cell to be dead next turn, and for it to be alive.
    verdicts: [Relation; 2],
    /// Three cells and their sum, if the rule only counts.
    sum: Option<Relation>,
    sums: FxHashMap<Line, Line>,
}

impl Encoding {
    pub(super) fn new(rule: Rule) -> Self {
        // Bit n is the nth cell in reading order.
        let counting = match Circuit::from_fn(|window| rule.next(window.reverse_bits() >> 7)) {
            Circuit::Life => Counting::LIFE,
            Circuit::Counting(counting) => counting,
            Circuit::Table(table) => return Self::of(&|window| Some(table.next(window)), None),
        };
        let next = |window: usize| {
            let is_sum = is_unary(window & 7) && is_unary(window >> 6);
            is_sum.then(|| counting.next(window >> 4 & 1 == 1, window.count_ones() as usize))
        };
        let sum = Relation::new(6, |row| Some(row >> 3 == (1 << (row & 7).count_ones()) - 1));
        Self::of(&next, Some(sum))
    }

    fn of(next: &dyn Fn(usize) -> Option<bool>, sum: Option<Relation>) -> Self {
        let verdict = |alive| Relation::new(9, |window| Some(next(window)? == alive));
        Self { verdicts: [false, true].map(verdict), sum, sums: FxHashMap::default() }
    }

    /// About the least memory that a cell takes, if what it becomes `is_known` or not.
    pub(super) fn cell_bytes(&self, is_known: bool) -> u64 {
        let [dead, alive] = self.verdicts.each_ref().map(Relation::bytes);
        let sum = self.sum.as_ref().map_or(0, |sum| sum.bytes() + 3 * VARIABLE_BYTES);
        VARIABLE_BYTES + sum + if is_known { dead.min(alive) } else { dead + alive }
    }

    /// Demands that the middle cell of a window become `next`.
    pub(super) fn add(
        &mut self,
        [above, level, below]: [Line; 3],
        next: Literal,
        formula: &mut Formula,
    ) -> Result<(), Halt> {
        let window = [self.digest(above, formula)?, level, self.digest(below, formula)?];
        let [dead, alive] = &self.verdicts;
        dead.add(window.as_flattened(), next, formula)?;
        alive.add(window.as_flattened(), !next, formula)
    }

    fn digest(&mut self, mut line: Line, formula: &mut Formula) -> Result<Line, Halt> {
        let Some(relation) = &self.sum else {
            return Ok(line);
        };
        // With at most one cell unknown, the line in this order is its own sum.
        line.sort_unstable_by(|first, second| second.cmp(first));
        if line.iter().filter(|cell| cell.value().is_none()).count() < 2 {
            return Ok(line);
        }
        if let Some(&sum) = self.sums.get(&line) {
            return Ok(sum);
        }
        let sum = line.map(|cell| if cell.value().is_some() { cell } else { formula.variable() });
        relation.add([line, sum].as_flattened(), Literal::FALSE, formula)?;
        self.sums.insert(line, sum);
        Ok(sum)
    }
}

fn is_unary(bits: usize) -> bool {
    bits & (bits + 1) == 0
}
