//! Asking for ever fewer live cells.

use super::budget::{Halt, clause_bytes};
use super::formula::{Formula, Literal};
use super::solver::Solver;

#[derive(Default)]
pub(super) struct Population {
    /// Literal n is true if more than n cells are alive. They go only as far as has been needed.
    exceeds: Vec<Literal>,
    /// It is proved that no solution has fewer.
    least: usize,
}

impl Population {
    /// Leaves a solution with the fewest live `cells` in `best`, or after a halt the best so far.
    pub(super) fn minimise(
        &mut self,
        solver: &mut Solver,
        cells: &[Literal],
        best: &mut Option<Vec<bool>>,
    ) -> Result<(), Halt> {
        // The next result is likely to have as many cells as the last.
        if let Some(&more) = self.exceeds.get(self.least) {
            if solver.solve(&[!more])? {
                *best = Some(solver.values(cells));
                return Ok(());
            }
            self.least += 1;
        }
        let mut bound = None;
        while solver.solve(bound.as_slice())? {
            let live = live(best.insert(solver.values(cells)));
            if live == self.least {
                break;
            }
            if live > self.exceeds.len() {
                let most = (live + 1).max(2 * self.exceeds.len());
                solver.formula.check_room((cells.len() * live / 2) as u64, clause_bytes(3))?;
                self.exceeds = totalizer(cells, most, &mut solver.formula)?;
            }
            bound = Some(!self.exceeds[live - 1]);
        }
        self.least = best.as_deref().map_or(self.least, live);
        Ok(())
    }
}

fn live(values: &[bool]) -> usize {
    values.iter().filter(|&&alive| alive).count()
}

/// Bailleux and Boufkhad's unary sum of the cells, up to `most`, as far as an upper bound needs it.
fn totalizer(cells: &[Literal], most: usize, formula: &mut Formula) -> Result<Vec<Literal>, Halt> {
    if cells.len() == 1 {
        return Ok(cells.to_vec());
    }
    let (left, right) = cells.split_at(cells.len() / 2);
    let (left, right) = (totalizer(left, most, formula)?, totalizer(right, most, formula)?);
    let sum: Vec<_> = (0..cells.len().min(most)).map(|_| formula.variable()).collect();
    let at_least = |sum: &[Literal], count: usize| match count {
        0 => Literal::TRUE,
        _ => sum[count - 1],
    };
    for some in 0..=left.len() {
        for more in 0..=right.len().min(sum.len() - some) {
            formula.add([
                !at_least(&left, some),
                !at_least(&right, more),
                at_least(&sum, some + more),
            ])?;
        }
    }
    Ok(sum)
}
