//! Running a kernel for a rule: compiled ahead for each form of [`Circuit`] and each instruction
//! set, with generated code for the rule itself where that is faster.

use std::sync::Arc;

use super::simd::{Kernel, Processor, RowCode, Simd};
use crate::rule::circuit::{Circuit, Counting, Increments, Life, Logic};
use crate::{Rule, Settings};

/// A [`Kernel`] that is also compiled for each form of rule.
pub(super) trait RuleKernel {
    type Output;

    /// `code` computes the same as `logic`, from lines that are not digested.
    fn run<S: Simd, L: Logic>(self, simd: S, logic: &L, code: Option<&RowCode>) -> Self::Output;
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

    pub(super) fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// Does nothing where the processor or the system does not allow it.
    pub(super) fn generate_code(&mut self) {
        self.code = RowCode::new(self.processor, &self.circuit).map(Arc::new);
    }

    #[inline]
    pub(super) fn run<K: RuleKernel>(&self, kernel: K) -> K::Output {
        let (processor, code) = (self.processor, self.code.as_deref());
        match &self.circuit {
            Circuit::Life => processor.run(With(kernel, &Life, code)),
            Circuit::Counting(counting) => processor.run(WithCounting(kernel, counting, code)),
            Circuit::Table(table) => processor.run(With(kernel, &**table, code)),
        }
    }
}

struct With<'a, K, L>(K, &'a L, Option<&'a RowCode>);

impl<K: RuleKernel, L: Logic> Kernel for With<'_, K, L> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        self.0.run(simd, self.1, self.2)
    }
}

/// Chooses between the two circuits for a Life-like rule.
struct WithCounting<'a, K>(K, &'a Counting, Option<&'a RowCode>);

impl<K: RuleKernel> Kernel for WithCounting<'_, K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        if const { S::HAS_THREE_INPUT_GATES } {
            self.0.run(simd, self.1, self.2)
        } else {
            self.0.run(simd, &Increments::from(*self.1), self.2)
        }
    }
}

/// Three cells in a line, [digested](Logic::line).
pub(super) type Line<S> = [<S as Simd>::Vector; 3];

/// Turns every other window round, if the rule cannot tell. Two windows in a row then begin by
/// adding the same two lines, and the compiler does that once.
#[inline(always)]
pub(super) fn oriented<S: Simd, L: Logic>(lines: [Line<S>; 3], is_odd: bool) -> [Line<S>; 3] {
    let [first, middle, last] = lines;
    if is_odd && L::ONLY_COUNTS && !S::HAS_THREE_INPUT_GATES {
        [last, middle, first]
    } else {
        lines
    }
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
