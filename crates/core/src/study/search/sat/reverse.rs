//! Going backwards.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::budget::{Budget, Halt};
use super::conclusion::Subject;
use super::encoding::Encoding;
use super::formula::{Formula, Literal};
use super::frame::{Frame, area, grown};
use super::results::{self, Problem};
use super::solver::Solver;
use super::{Conclusion, Ending, Goal, count};
use crate::study::StudyError;
use crate::{Count, Pattern, Progress, Rect, TooLarge, World};

/// More turns or a wider margin fit no memory either, and up to here no sum overflows.
const FURTHEST: u64 = 1 << 32;

/// A proof beyond the margin gets this many conflicts, and a few times those of the proof within it.
const LEAST_CONFLICTS: u64 = 100_000;

/// Looks for parents: worlds that become a given one in a turn, or in several.
///
/// A parent has the world's rule, edges and settings. Its turn is that much earlier, but not below 0;
/// and where the background flashes it is odd or even as it must be.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use gridgame_core::study::{Goal, Reverse};
/// use gridgame_core::{Edges, Rule, World};
///
/// let block = World::new("11/11".parse()?, Rule::LIFE, Edges::Open)?;
/// let (goal, mut parents) = (Goal::default().with_fewest_cells(true), Vec::new());
/// Reverse::new(&block).run(goal, |parent| Continue(parents.push(parent)), |_| Continue(()))?;
///
/// assert_eq!(parents[0].population(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reverse {
    end: World,
    turns: u64,
    margin: Option<u64>,
}

impl Reverse {
    /// A search for what `world` was one turn ago, within the memory of its settings.
    pub fn new(world: &World) -> Self {
        Self { end: world.clone(), turns: 1, margin: None }
    }

    /// Goes back so many turns, of which there must be at least one.
    #[must_use]
    pub fn with_turns(self, turns: u64) -> Self {
        Self { turns: turns.min(FURTHEST), ..self }
    }

    /// On the open plane, how far a parent may reach beyond the pattern's bounding box. The default
    /// is two cells more than the turns. The turns in between may spread as they will.
    #[must_use]
    pub fn with_margin(self, margin: u64) -> Self {
        Self { margin: Some(margin.min(FURTHEST)), ..self }
    }

    /// Hands each parent to `each` as it is found.
    ///
    /// If there is none within the margin, a limited effort goes into proving that there is none
    /// at all. Either closure can stop the search. Progress is counted in the solver's conflicts.
    pub fn run(
        &self,
        goal: Goal,
        mut each: impl FnMut(World) -> ControlFlow<()>,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Conclusion, StudyError> {
        let budget = Budget::new(self.end.settings(), goal.time_limit, &mut observer);
        self.concluded(results::run(self, goal, &budget, &mut each)?, &budget)
    }

    /// Counts the parents, one by one. Progress is counted in them.
    pub fn count(
        &self,
        time_limit: Option<Duration>,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Conclusion, StudyError> {
        let (budget, mut found) = (Budget::new(self.end.settings(), time_limit, &mut observer), 0);
        let ending = count::count(self, &budget, &mut found).or_else(Halt::ending)?;
        self.concluded(Conclusion::new(&self.subject(), found, ending, false), &budget)
    }

    /// The problem in DIMACS CNF, for another solver. Its comments say which variables are the cells.
    pub fn to_dimacs(
        &self,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<String, StudyError> {
        let Rect { x, y, .. } = self.bounds()?;
        results::dimacs(self, &Budget::new(self.end.settings(), None, &mut observer), &|start| {
            let (x, y) = (
                i128::from(x) + i128::from(start.rect.x),
                i128::from(y) + i128::from(start.rect.y),
            );
            format!("Under {}, in rows from ({x}, {y})", self.end.rule())
        })
    }

    fn is_open(&self) -> bool {
        !self.end.edges().is_bounded()
    }

    fn margin(&self) -> u64 {
        self.margin.unwrap_or(self.turns + 2)
    }

    /// The grid, or the bounding box. Frames count their places from its corner.
    fn bounds(&self) -> Result<Rect, TooLarge> {
        match self.end.pattern() {
            Some(pattern) => pattern.bounding_rect(),
            None => Ok(self.end.grid().map(|grid| grid.rect()).unwrap_or_default()),
        }
    }

    fn first_turn(&self) -> Count {
        let flashes = self.is_open() && self.end.rule().strobes();
        let is_odd = flashes && (self.end.turn() + self.turns).is_odd();
        self.end.turn().checked_sub(&self.turns.into()).unwrap_or(u64::from(is_odd).into())
    }

    /// Writes the turns that lead to the end, each of which `reach`es so far beyond its bounds.
    fn encode_within(
        &self,
        reach: &dyn Fn(u64) -> u64,
        formula: &mut Formula,
    ) -> Result<Frame, Halt> {
        if self.turns == 0 {
            return Err(Halt::unsuited("a parent lies at least one turn back"));
        }
        let (bounds, rule) = (self.bounds()?, self.end.rule());
        let rect = |turn| grown(Rect { x: 0, y: 0, ..bounds }, reach(turn));
        let mut encoding = Encoding::new(rule);
        let cell_bytes = encoding.cell_bytes(true) + (self.turns - 1) * encoding.cell_bytes(false);
        formula.check_room(area(rect(self.turns / 2)).max(1), cell_bytes)?;

        let is_odd = self.first_turn().is_odd();
        let frame = |turn: u64, formula: &mut Formula| {
            let background = self.is_open() && rule.background(is_odd != (turn % 2 == 1));
            Frame::new(rect(turn), self.end.edges(), background, &mut |x, y| {
                if turn < self.turns {
                    return formula.variable();
                }
                let place = x.checked_add(bounds.x).zip(y.checked_add(bounds.y));
                Literal::constant(place.is_some_and(|(x, y)| self.end.get(x, y)))
            })
        };
        let start = frame(0, formula);
        let mut now = start.clone();
        for turn in 1..=self.turns {
            let next = frame(turn, formula);
            now.lead_to(&next, next.rect, &mut encoding, formula)?;
            now = next;
        }
        Ok(start)
    }

    /// Whether it is proved that nothing at all leads to the cells within `reach` of the bounds.
    fn is_orphan(&self, reach: u64, conflicts: u64, budget: &Budget) -> Result<bool, StudyError> {
        let mut solver = Solver::new(Formula::new(budget));
        solver.limit_conflicts(conflicts);
        let encoded = self.encode_within(&|turn| reach + self.turns - turn, &mut solver.formula);
        match encoded.and_then(|_| solver.solve(&[])) {
            Ok(is_solved) => Ok(!is_solved),
            // What is proved within the margin still stands.
            Err(Halt::TimedOut | Halt::Failed(StudyError::Memory { .. })) => Ok(false),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Makes as much of "none" as can be proved.
    fn concluded(&self, within: Conclusion, budget: &Budget) -> Result<Conclusion, StudyError> {
        if (within.found, within.ending) != (0, Ending::Exhausted) {
            return Ok(within);
        }
        let conflicts = LEAST_CONFLICTS + 4 * budget.conflicts();
        let (ending, scope) = if !self.is_open() {
            (Ending::Exhausted, "")
        } else if !self.is_orphan(self.margin() + self.turns, conflicts, budget)? {
            let words = format!("{within} One that reaches further is not ruled out.");
            return Ok(Conclusion::none(Ending::Exhausted, words));
        } else if self.is_orphan(0, conflicts, budget)? {
            (Ending::Orphan, ", whatever surrounds it")
        } else {
            (Ending::NoneAnywhere, ", within any margin")
        };
        let words = match self.turns {
            1 => format!("This is a Garden of Eden: it has no parent{scope}."),
            turns => format!("It has no ancestor {turns} turns back{scope}."),
        };
        Ok(Conclusion::none(ending, words))
    }
}

impl Problem for Reverse {
    fn subject(&self) -> Subject {
        let (noun, mut scope) = match self.turns {
            1 => ("parent", String::new()),
            turns => ("ancestor", format!(" {turns} turns back")),
        };
        if self.is_open() {
            scope += &format!(" within a margin of {}", self.margin());
        }
        Subject { noun, scope }
    }

    fn encode(&self, formula: &mut Formula) -> Result<Frame, Halt> {
        self.encode_within(&|turn| if self.is_open() { self.margin() + turn } else { 0 }, formula)
    }

    fn world(&self, start: &Frame, values: &[bool]) -> Result<World, Halt> {
        let (grid, rule) = (start.grid(values)?, self.end.rule());
        let mut parent = if self.is_open() {
            let Rect { x, y, .. } = self.bounds()?;
            let cells = Pattern::from_grid(&grid, start.rect.x, start.rect.y)?;
            World::open(cells.translated(x, y)?, rule)
        } else {
            self.end.with_grid(Arc::new(grid), rule)
        };
        parent.set_settings(self.end.settings()).expect("the edges are the same");
        parent.set_turn(self.first_turn());

        let mut played = parent.clone();
        played.advance(self.turns)?;
        assert!(played.cells() == self.end.cells(), "the solver's answer is no parent");
        Ok(parent)
    }
}
