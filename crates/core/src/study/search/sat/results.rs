//! One result after another, for either kind of search.

use std::ops::ControlFlow;

use super::budget::{Budget, Halt};
use super::conclusion::Subject;
use super::formula::{Formula, Literal};
use super::frame::Frame;
use super::population::Population;
use super::solver::Solver;
use super::{Conclusion, Ending, Goal};
use crate::study::StudyError;
use crate::{AdvanceError, World};

pub(super) trait Problem {
    fn subject(&self) -> Subject;

    /// Writes the clauses, and gives the turn that is sought, all of whose cells are variables.
    fn encode(&self, formula: &mut Formula) -> Result<Frame, Halt>;

    /// The world in which the cells have these values. It has been played forward as a check.
    fn world(&self, start: &Frame, values: &[bool]) -> Result<World, Halt>;

    /// Rules out a result, and all that would count as the same.
    fn exclude(&self, start: &Frame, values: &[bool], formula: &mut Formula) -> Result<(), Halt> {
        formula.add(unlike(&start.cells, values.iter().copied()))
    }
}

/// Literals of which one is true unless the cells have just these values.
pub(super) fn unlike(
    cells: &[Literal],
    values: impl Iterator<Item = bool>,
) -> impl Iterator<Item = Literal> {
    cells.iter().zip(values).map(|(&cell, value)| cell ^ value)
}

pub(super) fn run(
    problem: &dyn Problem,
    goal: Goal,
    budget: &Budget,
    each: &mut dyn FnMut(World) -> ControlFlow<()>,
) -> Result<Conclusion, StudyError> {
    let (mut found, mut is_tentative) = (0, false);
    let mut search = || {
        let mut solver = Solver::new(Formula::new(budget));
        let start = problem.encode(&mut solver.formula)?;
        let mut population = goal.wants_fewest.then(Population::default);
        loop {
            let mut best = None;
            let searched = match &mut population {
                Some(population) => population.minimise(&mut solver, &start.cells, &mut best),
                None => solver.solve(&[]).map(|is_solved| {
                    best = is_solved.then(|| solver.values(&start.cells));
                }),
            };
            let Some(values) = best else {
                return searched.map(|()| Ending::Exhausted);
            };
            let flow = each(problem.world(&start, &values)?);
            (found, is_tentative) = (found + 1, searched.is_err());
            searched?;
            if flow.is_break() {
                return Err(AdvanceError::Stopped.into());
            } else if found == goal.results.get() {
                return Ok(Ending::Enough);
            }
            problem.exclude(&start, &values, &mut solver.formula)?;
        }
    };
    let ending = search().or_else(Halt::ending)?;
    Ok(Conclusion::new(&problem.subject(), found, ending, is_tentative))
}

/// The problem for another solver. `place` says where its first cell lies, and what the cells are.
pub(super) fn dimacs(
    problem: &dyn Problem,
    budget: &Budget,
    place: &dyn Fn(&Frame) -> String,
) -> Result<String, StudyError> {
    let mut formula = Formula::new(budget);
    let start = problem.encode(&mut formula).map_err(Halt::error)?;
    let Subject { noun, scope } = problem.subject();
    let (place, legend) = (place(&start), start.legend());
    let comment = format!(
        "Each solution gives one {noun}{scope}.\n\
         {place}, these variables are true for its live cells:\n{legend}"
    );
    formula.into_dimacs(&comment).map_err(Halt::error)
}
