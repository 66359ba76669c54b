//! Clauses, on their way to the solver or to a file.

use std::fmt::{self, Write};
use std::ops::{BitXor, Not};

use super::budget::{Budget, Halt, VARIABLE_BYTES, clause_bytes};

/// A variable or its negation, numbered as in DIMACS, or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal(i32);

impl Literal {
    pub(super) const TRUE: Self = Self(i32::MAX);
    pub(super) const FALSE: Self = Self(-i32::MAX);

    pub(super) fn constant(value: bool) -> Self {
        Self::FALSE ^ value
    }

    pub(super) fn value(self) -> Option<bool> {
        (self.0.abs() == i32::MAX).then_some(self.0 > 0)
    }

    /// The variable's index from 0, and whether it is not negated.
    pub(super) fn parts(self) -> (u32, bool) {
        (self.0.unsigned_abs() - 1, self.0 > 0)
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

impl BitXor<bool> for Literal {
    type Output = Self;

    fn bitxor(self, negates: bool) -> Self {
        if negates { !self } else { self }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Ends a clause.
const END: Literal = Literal(0);

pub(super) struct Formula<'a, 'o> {
    pub(super) budget: &'a Budget<'o>,
    variables: u32,
    /// The clauses that the solver has not taken yet.
    literals: Vec<Literal>,
    /// What all variables and clauses so far take in the solver.
    bytes: u64,
}

impl<'a, 'o> Formula<'a, 'o> {
    pub(super) fn new(budget: &'a Budget<'o>) -> Self {
        Self { budget, variables: 0, literals: Vec::new(), bytes: 0 }
    }

    pub(super) fn variables(&self) -> u32 {
        self.variables
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Refuses at once if `count` further things of so many `bytes` will not fit.
    pub(super) fn check_room(&self, count: u64, bytes: u64) -> Result<(), Halt> {
        self.budget.check_memory(count.saturating_mul(bytes).saturating_add(self.bytes))
    }

    pub(super) fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.bytes += VARIABLE_BYTES;
        Literal(self.variables as i32)
    }

    /// Demands that one of the literals be true.
    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = Literal>) -> Result<(), Halt> {
        let start = self.literals.len();
        self.literals.extend(clause.into_iter().filter(|&literal| literal != Literal::FALSE));
        if self.literals[start..].contains(&Literal::TRUE) {
            self.literals.truncate(start);
        } else {
            self.bytes += clause_bytes(self.literals.len() - start);
            self.literals.push(END);
        }
        self.budget.step(self.bytes)
    }

    /// Hands over the clauses that have been added since the last time.
    pub(super) fn drain(&mut self, mut take: impl FnMut(&[Literal])) -> Result<(), Halt> {
        for clause in std::mem::take(&mut self.literals).split_inclusive(|&it| it == END) {
            take(&clause[..clause.len() - 1]);
            self.budget.step(self.bytes)?;
        }
        Ok(())
    }

    pub(super) fn into_dimacs(mut self, comment: &str) -> Result<String, Halt> {
        let mut text: String = comment.lines().map(|line| format!("c {line}\n")).collect();
        let clauses = self.literals.iter().filter(|&&literal| literal == END).count();
        text += &format!("p cnf {} {clauses}\n", self.variables);
        self.drain(|clause| {
            clause.iter().for_each(|literal| _ = write!(text, "{literal} "));
            text += "0\n";
        })?;
        Ok(text)
    }
}
