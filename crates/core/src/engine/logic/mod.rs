//! A rule as gates on vectors, each bit of which is a cell of its own.
//!
//! Kernels slide along three lines of three cells at a time. Whatever can be worked out from one
//! line alone is done once, in [`Logic::line`], and serves three neighbouring windows.

mod counting;
mod phases;
mod polynomial;
mod table;

use std::sync::Arc;

pub(super) use counting::Increments;
use counting::{Counting, Life};
pub(super) use phases::Phases;
use table::Table;

use super::simd::{Bits, Fill, Kernel, Processor, RowCode, Simd};
use crate::{Neighbourhood, Rule};

/// A rule in the form that evaluates fastest. Its windows are three lines, the first highest.
#[derive(Clone)]
pub(super) enum Program {
    Life,
    Counting(Counting),
    Table(Box<Table>),
}

impl Program {
    pub(super) fn from_fn(next: impl Fn(u16) -> bool) -> Self {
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
    pub(super) fn by_columns(rule: &Rule) -> Self {
        if let (Some((birth, survival)), Neighbourhood::Moore) =
            (rule.birth_and_survival(), rule.neighbourhood())
        {
            return Self::counting(Counting([birth.bits(), survival.bits() << 1]));
        }
        let transposed =
            |window: u16| (0..9).map(|bit| (window >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
        Self::from_fn(|window| rule.next(transposed(window)))
    }

    /// Only a table is slow enough for a tile to gain by a detour through generated code.
    fn with_code(mut self, processor: Processor) -> Self {
        let code = matches!(self, Self::Table(_)).then(|| RowCode::new(processor, &self));
        if let Self::Table(table) = &mut self {
            table.code = code.flatten().map(Arc::new);
        }
        self
    }

    fn counting(counting: Counting) -> Self {
        if counting == Counting::LIFE { Self::Life } else { Self::Counting(counting) }
    }

    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "only generated code needs it")
    )]
    pub(super) fn counts(&self) -> Option<Counting> {
        match self {
            Self::Life => Some(Counting::LIFE),
            Self::Counting(counting) => Some(*counting),
            Self::Table(_) => None,
        }
    }

    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "only generated code needs it")
    )]
    pub(super) fn next(&self, window: u16) -> bool {
        match self {
            Self::Life => Counting::LIFE.of_window(window),
            Self::Counting(counting) => counting.of_window(window),
            Self::Table(table) => table.verdicts[usize::from(window)],
        }
    }

    #[inline]
    pub(super) fn run<K: RuleKernel>(&self, processor: Processor, kernel: K) -> K::Output {
        match self {
            Self::Life => processor.run(With(kernel, &Life)),
            Self::Counting(counting) => processor.run(WithCounting(kernel, counting)),
            Self::Table(table) => processor.run(With(kernel, &**table)),
        }
    }
}

/// A [`Kernel`] that is also compiled for each form of rule.
pub(super) trait RuleKernel {
    type Output;
    fn run<S: Simd, L: Logic>(self, simd: S, logic: &L) -> Self::Output;
}

struct With<'a, K, L>(K, &'a L);

impl<K: RuleKernel, L: Logic> Kernel for With<'_, K, L> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        self.0.run(simd, self.1)
    }
}

/// Chooses between the two circuits for a Life-like rule.
struct WithCounting<'a, K>(K, &'a Counting);

impl<K: RuleKernel> Kernel for WithCounting<'_, K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        if const { S::HAS_THREE_INPUT_GATES } {
            self.0.run(simd, self.1)
        } else {
            self.0.run(simd, &Increments::from(*self.1))
        }
    }
}

pub(super) type Line<S> = [<S as Simd>::Vector; 3];

pub(super) trait Logic {
    const ONLY_COUNTS: bool = true;

    /// What is loaded into registers before a loop.
    type Constants<V: Bits>;

    fn constants<F: Fill>(&self, source: F) -> Self::Constants<F::Bits>;

    /// Digests three cells in a line. For rules that count: their sum's bits, around the middle cell.
    #[inline(always)]
    fn line<V: Bits>([first, cell, last]: [V; 3]) -> [V; 3] {
        let (low, high) = first.add(cell, last);
        [low, cell, high]
    }

    /// Turns every other window round, if the rule cannot tell. Two windows in a row then begin by
    /// adding the same two lines, and the compiler does that once.
    #[inline(always)]
    fn window<S: Simd>([first, middle, last]: [Line<S>; 3], is_odd: bool) -> [Line<S>; 3] {
        if is_odd && Self::ONLY_COUNTS && !S::HAS_THREE_INPUT_GATES {
            [last, middle, first]
        } else {
            [first, middle, last]
        }
    }

    /// Generated code for this rule, which takes lines undigested.
    #[inline(always)]
    fn code(&self) -> Option<&RowCode> {
        None
    }

    /// What the middle cell of the middle line becomes.
    fn next<V: Bits>(&self, constants: &Self::Constants<V>, lines: [[V; 3]; 3]) -> V;
}
