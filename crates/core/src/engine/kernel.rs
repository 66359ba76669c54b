//! Running a kernel for a rule: compiled ahead for each form of [`Circuit`] and each instruction
//! set, with generated code for the rule itself where that is faster.

use std::sync::Arc;

use super::simd::{Kernel, Processor, RowCode, Simd};
use crate::rule::circuit::{ByTotal, Circuit, Counting, Gates, Increments, Life, Table};
use crate::{Rule, Settings};

/// A [`Kernel`] that is also compiled for each form of rule.
pub(super) trait RuleKernel {
    type Output;

    /// `code` computes the same as `gates`, from lines that are not digested.
    fn run<S: Simd, G: Gates<S::Vector>>(
        self,
        simd: S,
        gates: &G,
        code: Option<&RowCode>,
    ) -> Self::Output;
}

/// A rule, ready to run kernels with.
#[derive(Clone)]
pub(super) struct CompiledRule {
    circuit: Circuit,
    processor: Processor,
    code: Option<Arc<RowCode>>,
}

impl CompiledRule {
    pub(super) fn new(circuit: Circuit, processor: Processor) -> Self {
        Self { circuit, processor, code: None }
    }

    /// The cell updates after which generated code for rows of this `length` has paid for the search
    /// for its gates, if it ever does.
    pub(super) fn updates_worth_code(&self, length: usize) -> Option<u64> {
        match self.circuit {
            Circuit::Life => None,
            // On a very short row the call costs more than it saves.
            Circuit::Counting(_) => (length >= 8).then_some(50_000_000),
            Circuit::Table(_) => Some(10_000_000),
        }
    }

    /// Does nothing where the processor or the system does not allow it.
    pub(super) fn generate_code(&mut self) {
        self.code = RowCode::new(self.processor, &self.circuit);
    }

    #[inline]
    pub(super) fn run<K: RuleKernel>(&self, kernel: K) -> K::Output {
        let (processor, code) = (self.processor, self.code.as_deref());
        match (&self.circuit, processor) {
            (Circuit::Life, _) => processor.run(With(kernel, Life, code)),
            (Circuit::Counting(counting), _) => processor.run(With(kernel, *counting, code)),
            #[cfg(target_arch = "aarch64")]
            (Circuit::Table(table), Processor::Neon(neon)) => {
                kernel.run(neon, &neon.lookup(&table.verdicts), None)
            }
            (Circuit::Table(table), _) => processor.run(With(kernel, &**table, code)),
        }
    }
}

/// A kernel with one form of circuit.
struct With<'a, K, C>(K, C, Option<&'a RowCode>);

impl<K: RuleKernel> Kernel for With<'_, K, Life> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        self.0.run(simd, &Life, self.2)
    }
}

impl<K: RuleKernel> Kernel for With<'_, K, Counting> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        if const { S::HAS_SELECT } {
            self.0.run(simd, &ByTotal::new(self.1, simd), self.2)
        } else {
            self.0.run(simd, &Increments::new(self.1, simd), self.2)
        }
    }
}

impl<K: RuleKernel> Kernel for With<'_, K, &Table> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        self.0.run(simd, &self.1.gates(simd), self.2)
    }
}

/// Three cells in a line, [digested](Gates::line).
pub(super) type Line<S> = [<S as Simd>::Vector; 3];

/// See [`Gates::oriented`]. With three-input gates, two windows have nothing to share.
#[inline(always)]
pub(super) fn oriented<S: Simd, G: Gates<S::Vector>>(
    lines: [Line<S>; 3],
    is_odd: bool,
) -> [Line<S>; 3] {
    G::oriented(lines, is_odd && !S::HAS_THREE_INPUT_GATES)
}

/// A rule as it acts on the cells that differ from the background, for a kernel whose lines are rows.
pub(super) struct Phases {
    even: CompiledRule,
    /// `None` if it is the same.
    odd: Option<CompiledRule>,
}

impl Phases {
    pub(super) fn new(rule: &Rule, settings: Settings) -> Self {
        let phase = |odd: bool| {
            let circuit =
                Circuit::from_fn(|window| rule.differs_next(rule.background(odd), window));
            let mut compiled =
                CompiledRule::new(circuit, Processor::new(settings.instruction_set()));
            // Only a table is slow enough for a tile to gain by a detour through generated code.
            if settings.generates_code() && matches!(compiled.circuit, Circuit::Table(_)) {
                compiled.generate_code();
            }
            compiled
        };
        Self { even: phase(false), odd: rule.strobes().then(|| phase(true)) }
    }

    pub(super) fn alternate(&self) -> bool {
        self.odd.is_some()
    }

    pub(super) fn on(&self, odd: bool) -> &CompiledRule {
        self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even)
    }
}
