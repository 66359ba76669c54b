//! One start under every rule of a family.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::sweep::Sweep;
use super::{Family, Shard, StudyError};
use crate::parallel::Deliver;
use crate::progress::Monitor;
use crate::study::cycle::{Board, Cycle, Kind, Run, play_in_lanes};
use crate::{AdvanceError, Count, Grid, Progress, Rule, World};

/// Plays one bounded grid under every rule of a family.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use gridgame_core::study::{Kind, Survey};
/// use gridgame_core::{Edges, Rule, World};
///
/// let world = World::new("0110/1100".parse()?, Rule::LIFE, Edges::Dead)?;
/// let mut outcomes = Vec::new();
/// Survey::new(&world, 1000)?.run(|outcome| Continue(outcomes.push(outcome)), |_| Continue(()))?;
///
/// assert_eq!(outcomes.len(), 512);
/// assert_eq!(outcomes[0].kind, Kind::Dies);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Survey {
    start: World,
    turns: Count,
    sweep: Sweep,
    family: Family,
    shard: Shard,
    keeps_grids: bool,
}

/// What one rule makes of the start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The rule.
    pub rule: Rule,
    /// Dies, still, oscillator or unsettled.
    pub kind: Kind,
    /// The cycle, exactly if `settles_at + period` is within the survey's turns.
    pub cycle: Option<Cycle>,
    /// The live cells of the final grid.
    pub population: u64,
    /// The share of the final grid's cells, from 0 to 1, that one more turn would change.
    pub activity: f64,
    /// The final grid, if [`Survey::with_grids`] asked for it.
    pub grid: Option<Grid>,
}

impl Survey {
    /// A survey of the 512 rule lists, with the grid, edges and settings of `world`.
    pub fn new(world: &World, turns: impl Into<Count>) -> Result<Self, StudyError> {
        let grid = world.grid().ok_or(StudyError::Unbounded)?;
        Board::check_room(grid, world.settings())?;
        let (mut start, turns) = (world.clone(), turns.into());
        let sweep = Sweep::new(world, &turns);
        start.set_settings(sweep.settings).expect("the engine is the same");
        Ok(Self {
            start,
            sweep,
            turns,
            family: Family::Game,
            shard: Shard::WHOLE,
            keeps_grids: false,
        })
    }

    /// Tries this family.
    #[must_use]
    pub fn with_family(self, family: Family) -> Self {
        Self { family, ..self }
    }

    /// Tries only a part of the family.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Whether each outcome holds its final grid.
    #[must_use]
    pub fn with_grids(self, keeps_grids: bool) -> Self {
        Self { keeps_grids, ..self }
    }

    /// The number of rules that will be tried.
    pub fn rule_count(&self) -> usize {
        self.shard.indices(self.family).len()
    }

    /// Hands each outcome to `each` as it comes in, in the order of [`Family::rules`].
    ///
    /// Both closures run on the calling thread, and either can stop the survey. Progress is counted
    /// in rules.
    pub fn run(
        &self,
        each: impl FnMut(Outcome) -> ControlFlow<()>,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), AdvanceError> {
        self.sweep.run(
            self.shard.indices(self.family),
            |indices, deliver, monitor| self.play(indices, deliver, monitor),
            each,
            &mut Monitor::new(self.rule_count() as u64, &mut observer),
        )
    }

    fn play(
        &self,
        indices: Range<usize>,
        deliver: Deliver<Vec<Outcome>>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let rules: Vec<_> = indices.map(|index| self.family.rule(index)).collect();
        let in_lanes = play_in_lanes(&self.start, &rules, &self.turns, monitor)?;
        let (mut runs, mut board) = (Vec::new(), None);
        for (rule, run) in rules.into_iter().zip(in_lanes) {
            if let Some(run) = run {
                runs.push(run);
                continue;
            }
            // This one may never end.
            deliver(self.outcomes(std::mem::take(&mut runs), monitor)?, monitor)?;
            let grid = self.start.grid().expect("the world is bounded");
            let board = board.get_or_insert_with(|| Board::of(&self.start, grid));
            let board = board.as_ref().map_err(Clone::clone)?.with_rule(rule);
            let (cycle, last) = board.play(&self.turns, monitor)?;
            runs.push(Run { cycle, last: self.start.with_grid(Arc::new(last.to_grid()?), rule) });
        }
        deliver(self.outcomes(runs, monitor)?, monitor)
    }

    fn outcomes(
        &self,
        runs: Vec<Run>,
        monitor: &mut Monitor,
    ) -> Result<Vec<Outcome>, AdvanceError> {
        let mut nexts: Vec<_> = runs.iter().map(|run| run.last.clone()).collect();
        World::advance_all(nexts.iter_mut().map(|world| (world, 1)), |_| monitor.flow())?;
        let outcome = |(Run { cycle, last }, next): (Run, World)| {
            let [grid, next] =
                [&last, &next].map(|world| world.grid().expect("the edges are the same"));
            let (population, changes) = (grid.population(), grid.distance(next));
            Outcome {
                rule: last.rule(),
                kind: Kind::of(cycle, population + changes > 0),
                cycle,
                population,
                activity: changes as f64
                    / (grid.width() as u64 * grid.height() as u64).max(1) as f64,
                grid: self.keeps_grids.then(|| grid.clone()),
            }
        };
        Ok(runs.into_iter().zip(nexts).map(outcome).collect())
    }
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Survey")
            .field("turns", &self.turns)
            .field("family", &self.family)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}
