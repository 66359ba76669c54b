//! Parents, and patterns to order, by a SAT solver.
//!
//! Every cell of every turn is a literal, and the rule ties each to its window of the turn before.
//! [`Reverse`] fixes the last turn, and [`Find`] makes it the first one again. Whatever the solver
//! gives is played forward by an engine before anyone sees it.

mod budget;
mod conclusion;
mod count;
mod encoding;
mod find;
mod formula;
mod frame;
mod goal;
mod population;
mod relation;
mod results;
mod reverse;
mod solver;
mod symmetry;

pub use conclusion::{Conclusion, Ending};
pub use find::Find;
pub use goal::Goal;
pub use reverse::Reverse;
pub use symmetry::BoxSymmetry;
