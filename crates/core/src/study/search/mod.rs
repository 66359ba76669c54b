//! Searches: among random soups, and with a SAT solver.

pub(super) mod sat;
pub(super) mod soups;
