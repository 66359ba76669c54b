//! A rule as gates.
//!
//! A [`Circuit`] is written once, over any [`Bits`]. On vectors it is the heart of every kernel, and
//! on wires that record their gates it gives a [`Netlist`], to generate code from. The SAT
//! searches make their clauses of the same forms and verdicts.
//!
//! Kernels slide along three lines of three cells at a time. Whatever can be worked out from one
//! line alone is done once, in [`Gates::line`], and serves three neighbouring windows.

mod bits;
mod counting;
mod polynomial;
mod table;

pub(crate) use bits::{Bits, Fill, Gates};
pub(crate) use counting::{ByCount, ByTotal, Counting, Increments, Life};
pub(crate) use table::Table;

// So far only generated code needs a netlist.
#[cfg(target_arch = "x86_64")]
mod formula;
#[cfg(target_arch = "x86_64")]
mod netlist;
#[cfg(target_arch = "x86_64")]
mod recording;
#[cfg(target_arch = "x86_64")]
mod synthesis;

#[cfg(target_arch = "x86_64")]
pub(crate) use {
    bits::{CARRY_FROM_SUM, XOR},
    netlist::{Basis, Gate, Netlist, Node, Value},
};

use super::{Neighbourhood, Rule};

/// A rule in the form that takes the fewest gates. Its windows are three lines, the first highest.
#[derive(Clone, PartialEq)]
pub(crate) enum Circuit {
    Life,
    Counting(Counting),
    Table(Box<Table>),
}

impl Circuit {
    pub(crate) fn from_fn(next: impl Fn(u16) -> bool) -> Self {
        // One window for each state and count, from which the rest follow if the rule only counts.
        let sample = |cell: u16, count: u16| {
            let neighbours = (1 << count) - 1;
            neighbours & 15 | cell << 4 | neighbours >> 4 << 5
        };
        let totals = |cell| {
            (0..=8).map(|count| u16::from(next(sample(cell, count))) << (count + cell)).sum()
        };
        let counting = Counting([totals(0), totals(1)]);
        if (0..512).all(|window| next(window) == counting.of_window(window)) {
            Self::counting(counting)
        } else {
            Self::Table(Box::new(Table::new(next)))
        }
    }

    /// The rule for a kernel whose lines are columns.
    pub(crate) fn by_columns(rule: &Rule) -> Self {
        if let (Some((birth, survival)), Neighbourhood::Moore) =
            (rule.birth_and_survival(), rule.neighbourhood())
        {
            return Self::counting(Counting([birth.bits(), survival.bits() << 1]));
        }
        let transposed =
            |window: u16| (0..9).map(|bit| (window >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
        Self::from_fn(|window| rule.next(transposed(window)))
    }

    fn counting(counting: Counting) -> Self {
        if counting == Counting::LIFE { Self::Life } else { Self::Counting(counting) }
    }
}
