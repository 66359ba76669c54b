//! Counting solutions without keeping any.
//!
//! A clause against each would slow the solver ever more. So they are walked as the leaves of a
//! tree: the next one agrees with the last in as many of the first cells as it can.

use super::Ending;
use super::budget::{Budget, Halt};
use super::formula::Formula;
use super::results::{Problem, unlike};
use super::solver::Solver;

/// Keeps `count` up to date, for the case of a halt.
pub(super) fn count(
    problem: &dyn Problem,
    budget: &Budget,
    count: &mut u64,
) -> Result<Ending, Halt> {
    budget.record_count(0);
    let mut solver = Solver::new(Formula::new(budget));
    let start = problem.encode(&mut solver.formula)?;
    // The values of the first cells, each with whether its opposite has been walked already.
    let (mut path, mut is_second) = (Vec::new(), Vec::new());
    loop {
        if solver.solve(&path)? {
            let values = solver.values(&start.cells);
            problem.world(&start, &values)?;
            *count += 1;
            budget.record_count(*count);
            path = unlike(&start.cells, values.into_iter()).map(|literal| !literal).collect();
            is_second.resize(path.len(), false);
        }
        let Some(fork) = is_second.iter().rposition(|&is_second| !is_second) else {
            return Ok(Ending::Exhausted);
        };
        path.truncate(fork + 1);
        is_second.truncate(fork + 1);
        (path[fork], is_second[fork]) = (!path[fork], true);
    }
}
