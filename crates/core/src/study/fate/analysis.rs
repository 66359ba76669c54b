//! What becomes of a run.

use std::ops::ControlFlow;

use super::Analysis;
use super::activity::Activity;
use super::apgcode::apgcode;
use super::census::census;
use super::escape::{self, Escape};
use super::growth::GrowthSearch;
use super::layer::Layer;
use super::names::name;
use super::phases::Phase;
use super::populations::Populations;
use super::rule_range::Transitions;
use crate::progress::Monitor;
use crate::study::cycle::{
    Board, Cycle, MAX_LISTED, Orbit, Plane, QuietBoard, Search, Snapshot, Stage, conclude, follow,
};
use crate::{AdvanceError, Cells, Progress, Universe, World};

/// A limit for [`analyze`] within which nearly every small pattern settles.
pub const DEFAULT_MAX_TURNS: u64 = 100_000;

/// The turns that a ship gets, past the limit, to come clear enough of the debris to be seen.
const GRACE: u64 = 256;

/// From this population on, a proof is attempted only if the population repeats. One that fails
/// plays all islands at every scale and the debris as long again, which costs dozens of runs.
const MANY_CELLS: u128 = 1 << 14;

/// Runs a copy of `world` until its fate is proved, or for `max_turns`.
///
/// A run counts as settled if `settles_at + period` is at most `max_turns`.
///
/// ```
/// use std::ops::ControlFlow;
/// use gridgame_core::study::{DEFAULT_MAX_TURNS, Kind, analyze};
/// use gridgame_core::{Edges, Rule, World};
///
/// let world = World::new(".##/##./.#.".parse()?, Rule::LIFE, Edges::Open)?;
/// let analysis = analyze(&world, DEFAULT_MAX_TURNS, |_| ControlFlow::Continue(()))?;
///
/// assert_eq!(analysis.kind, Kind::Escapes);
/// assert_eq!(analysis.cycle.map(|cycle| cycle.settles_at), Some(1103));
/// assert_eq!(analysis.population, 116);
/// assert_eq!((analysis.census[1].count, analysis.census[1].name), (6, Some("glider")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(
    world: &World,
    max_turns: u64,
    mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Analysis, AdvanceError> {
    let monitor = &mut Monitor::new(max_turns, &mut observer);
    Question { world, limit: max_turns, is_brief: false }.answer(monitor)
}

/// What [`analyze`] finds, as far as a census needs it: no heat and no range of rules.
///
/// It returns as soon as growth is proved. The population is then that of the turn it had come to.
pub(in crate::study) fn fate(
    world: &World,
    max_turns: u64,
    monitor: &mut Monitor,
) -> Result<Analysis, AdvanceError> {
    Question { world, limit: max_turns, is_brief: true }.answer(monitor)
}

/// Like [`analyze`], which it is for a universe that holds a [`World`].
///
/// Any other is taken as a whole: it repeats once every cell is back in its state. So there is no
/// apgcode and no census, and a run from which ships escape is unsettled. On a strip, only a move
/// along it is a displacement.
///
/// ```
/// use std::ops::ControlFlow;
/// use gridgame_core::study::{Kind, analyze_universe};
/// use gridgame_core::{Edges, StateGrid, Universe};
///
/// // Two live cells, with two dying ones on their left.
/// let cells = StateGrid::from_fn(2, 2, |x, _| [2, 1][x])?;
/// let universe = Universe::new(cells, "/2/3".parse()?, Edges::Open)?;
/// let analysis = analyze_universe(&universe, 100, |_| ControlFlow::Continue(()))?;
///
/// assert_eq!(analysis.kind, Kind::Spaceship);
/// assert_eq!(analysis.cycle.map(|cycle| cycle.displacement), Some((1, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze_universe(
    universe: &Universe,
    max_turns: u64,
    mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Analysis, AdvanceError> {
    if let Some(world) = universe.world() {
        return analyze(world, max_turns, observer);
    }
    let monitor = &mut Monitor::new(max_turns, &mut observer);
    let (cycle, state) = follow(&Snapshot::of(universe.clone()), max_turns, monitor)?;
    Analysis::new(cycle, &state, max_turns, monitor)
}

/// What is asked of a two-state world.
struct Question<'a> {
    world: &'a World,
    limit: u64,
    /// Whether it is asked by [`fate`].
    is_brief: bool,
}

impl Question<'_> {
    fn answer(&self, monitor: &mut Monitor) -> Result<Analysis, AdvanceError> {
        let Cells::Bounded(grid) = self.world.cells() else {
            return self.open(&Plane::of(self.world), monitor);
        };
        let on_tiles = |start: &QuietBoard| self.bounded(start, monitor);
        match QuietBoard::attempt(self.world, grid, self.limit, on_tiles)? {
            Some(analysis) => Ok(analysis),
            None => self.bounded(&Board::of(self.world, grid)?, monitor),
        }
    }

    fn bounded(&self, start: &impl Phase, monitor: &mut Monitor) -> Result<Analysis, AdvanceError> {
        let (cycle, state) = follow(start, self.limit, monitor)?;
        self.whole(start, cycle, &state, monitor)
    }

    fn open(&self, start: &Plane, monitor: &mut Monitor) -> Result<Analysis, AdvanceError> {
        let limit = self.limit;
        let mut search = Search::new(start.clone(), limit);
        let (mut populations, mut growth) = (Populations::default(), GrowthSearch::default());
        let last = loop {
            let stage =
                search.next_stage(monitor, |turn, state| populations.record(turn, state))?;
            let Stage::Horizon(turn, state) = &stage else {
                break stage;
            };
            let marks = populations.every(search.stride(), *turn);
            if let Some(analysis) = self.growing(&mut growth, (*turn, state), &marks, monitor)? {
                return Ok(analysis);
            }
            let is_last = *turn == limit;
            let is_worth_a_proof = match is_last {
                false => populations.end_in_a_repeat(),
                true if (MANY_CELLS..=MAX_LISTED).contains(&state.population()) => populations
                    .may_cycle((limit, state), limit + GRACE, search.stride(), monitor)?,
                true => true,
            };
            if is_worth_a_proof {
                let later = state.after(GRACE, monitor)?;
                if let Some((cycle, escape)) = escape::prove(start, &later, turn + GRACE, monitor)?
                    && cycle.is_within(limit)
                {
                    return self.escaping(start, cycle, &escape, monitor);
                }
            }
            if is_last {
                break stage;
            }
        };
        drop(search);

        let (cycle, state) = conclude(start, last, limit, monitor)?;
        let mut analysis = self.whole(start, cycle, &state, monitor)?;
        if let Some(cycle) = cycle {
            let recurrence = (cycle.period, cycle.displacement);
            let code = apgcode(&state, recurrence, monitor)?;
            analysis.name = name(&code, state.rule());
            analysis.apgcode = Some(code).filter(|code| !code.starts_with("ov_"));
            let layer = Layer::new(state, recurrence, monitor)?;
            analysis.census = census(layer.as_slice(), monitor)?;
        }
        Ok(analysis)
    }

    /// `state` is the first of the cycle, or the one at the limit.
    fn whole<P: Phase>(
        &self,
        start: &P,
        cycle: Option<Cycle>,
        state: &P,
        monitor: &mut Monitor,
    ) -> Result<Analysis, AdvanceError> {
        let mut analysis = Analysis::new(cycle, state, self.limit, monitor)?;
        if let (Some(cycle), Some(range), false) =
            (cycle, &analysis.population_range, self.is_brief)
        {
            let most = range.end().saturating_u64().into();
            analysis.activity = if_room(Activity::of(self.world, (cycle, state), most, monitor))?;
            let turns = cycle.settles_at + cycle.period;
            let mut transitions = Transitions::new(self.world, turns);
            let watched = transitions.watch(start, turns, monitor);
            analysis.rule_range = if_room(watched.map(|()| transitions.range()))?;
        }
        Ok(analysis)
    }

    fn escaping(
        &self,
        start: &Plane,
        cycle: Cycle,
        escape: &Escape,
        monitor: &mut Monitor,
    ) -> Result<Analysis, AdvanceError> {
        let mut analysis = Analysis::of_escape(cycle, escape, self.limit, monitor)?;
        if !self.is_brief {
            let mut transitions = Transitions::new(self.world, cycle.settles_at);
            let watched = transitions
                .watch(start, cycle.settles_at, monitor)
                .and_then(|()| escape.show(cycle.settles_at, &mut transitions, monitor));
            analysis.rule_range = if_room(watched.map(|()| transitions.range()))?;
        }
        Ok(analysis)
    }

    /// The analysis, if the run can be proved to grow for ever from `state` at `turn`.
    fn growing(
        &self,
        search: &mut GrowthSearch,
        (turn, state): (u64, &Plane),
        marks: &[u128],
        monitor: &mut Monitor,
    ) -> Result<Option<Analysis>, AdvanceError> {
        let Some(proof) = if_room(search.prove((turn, state), marks, monitor))? else {
            return Ok(None);
        };
        let emitters = if_room(proof.emitters(monitor))?.unwrap_or_default();
        let (mut turn, mut state) = (turn, state.clone());
        drop(proof);
        while turn < self.limit && !self.is_brief {
            let leap = turn.min(self.limit - turn);
            state.advance(leap, monitor)?;
            turn += leap;
            monitor.reach(turn);
        }
        Ok(Some(Analysis {
            grows: true,
            emitters,
            ..Analysis::new(None, &state, self.limit, monitor)?
        }))
    }
}

/// Nothing in place of an error, where a finding is too large. The rest of the analysis stands.
fn if_room<T>(finding: Result<Option<T>, AdvanceError>) -> Result<Option<T>, AdvanceError> {
    match finding {
        Err(AdvanceError::TooLarge(_)) => Ok(None),
        finding => finding,
    }
}
