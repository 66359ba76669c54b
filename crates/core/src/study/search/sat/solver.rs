//! The one place that knows the SAT crate.

use std::cell::OnceCell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::budget::{Budget, Halt, clause_bytes};
use super::formula::{Formula, Literal};

/// Takes the clauses of its formula as they come.
pub(super) struct Solver<'a, 'o> {
    pub(super) formula: Formula<'a, 'o>,
    inner: batsat::Solver<Hooks<'a, 'o>>,
}

struct Hooks<'a, 'o> {
    budget: &'a Budget<'o>,
    given_bytes: u64,
    learnt_bytes: u64,
    most_conflicts: u64,
    halt: OnceCell<Halt>,
}

impl Callbacks for Hooks<'_, '_> {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.learnt_bytes += clause_bytes(clause.len());
        self.budget.record_conflict();
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt_bytes -= clause_bytes(clause.len());
    }

    fn stop(&self) -> bool {
        if self.halt.get().is_none() {
            if let Err(halt) = self.budget.step(self.given_bytes + self.learnt_bytes) {
                _ = self.halt.set(halt);
            } else if self.budget.conflicts() > self.most_conflicts {
                _ = self.halt.set(Halt::TimedOut);
            }
        }
        self.halt.get().is_some()
    }
}

impl<'a, 'o> Solver<'a, 'o> {
    pub(super) fn new(formula: Formula<'a, 'o>) -> Self {
        let hooks = Hooks {
            budget: formula.budget,
            given_bytes: 0,
            learnt_bytes: 0,
            most_conflicts: u64::MAX,
            halt: OnceCell::new(),
        };
        // A longer memory and rarer restarts than MiniSat's suit lattices.
        let options = SolverOpts { var_decay: 0.99, luby_restart: false, ..SolverOpts::default() };
        Self { formula, inner: batsat::Solver::new(options, hooks) }
    }

    /// Times out after so many further conflicts, which unlike seconds are the same everywhere.
    pub(super) fn limit_conflicts(&mut self, conflicts: u64) {
        self.inner.cb_mut().most_conflicts = self.formula.budget.conflicts() + conflicts;
    }

    /// Whether the formula can hold with all of the `assumptions`, of which none is a constant.
    pub(super) fn solve(&mut self, assumptions: &[Literal]) -> Result<bool, Halt> {
        let Self { formula, inner } = self;
        while inner.num_vars() < formula.variables() {
            inner.new_var_default();
            formula.budget.step(formula.bytes())?;
        }
        let mut literals = Vec::new();
        formula.drain(|clause| {
            literals.clear();
            literals.extend(clause.iter().copied().map(lit));
            inner.add_clause_reuse(&mut literals);
        })?;
        inner.cb_mut().given_bytes = formula.bytes();

        literals.clear();
        literals.extend(assumptions.iter().copied().map(lit));
        let answer = inner.solve_limited(&literals);
        // The assumptions that failed are reported as a clause, but not kept.
        if let failed @ 1.. = inner.unsat_core().len() {
            inner.cb_mut().learnt_bytes -= clause_bytes(failed);
        }
        match inner.cb().halt.get() {
            Some(halt) if answer == lbool::UNDEF => Err(halt.clone()),
            _ => Ok(answer == lbool::TRUE),
        }
    }

    /// What these variables are in the solution that has just been found.
    pub(super) fn values(&self, variables: &[Literal]) -> Vec<bool> {
        variables.iter().map(|&it| self.inner.value_lit(lit(it)) == lbool::TRUE).collect()
    }
}

fn lit(literal: Literal) -> Lit {
    let (index, is_plain) = literal.parts();
    Lit::new(Var::unsafe_from_idx(index), is_plain)
}
