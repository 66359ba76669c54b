//! Searches: among random soups, and with a SAT solver.

mod sat;
mod soups;

pub use sat::*;
pub use soups::*;
