//! What becomes of a run.

use std::ops::{ControlFlow, RangeInclusive};

use super::apgcode::apgcode;
use super::census::census;
use super::escape::{self, Escape};
use super::layer::Layer;
use super::names::name;
use super::populations::Populations;
use super::{Speed, Tally};
use crate::progress::Monitor;
use crate::study::cycle::{
    Board, Cycle, Kind, MAX_LISTED, Orbit, Plane, QuietBoard, Search, Snapshot, Stage, conclude,
    follow,
};
use crate::{AdvanceError, BigUint, Cells, Count, Progress, Universe, World};

/// A limit for [`analyze`] within which nearly every small pattern settles.
pub const DEFAULT_MAX_TURNS: u64 = 100_000;

/// The turns that a ship gets, past the limit, to come clear enough of the debris to be seen.
const GRACE: u64 = 256;

/// From this population on, a proof is attempted only if the population repeats. One that fails
/// plays all islands at every scale and the debris as long again, which costs dozens of runs.
const MANY_CELLS: u128 = 1 << 14;

/// What becomes of a run. It prints as a short report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The outcome.
    pub kind: Kind,
    /// The cycle, unless the run is unsettled.
    ///
    /// If it escapes, this starts at the first turn from which debris and ships each go their own
    /// way. The period is that of the debris or, if there is none, of all the ships together.
    pub cycle: Option<Cycle>,
    /// The limit that was set.
    pub max_turns: u64,
    /// The live cells on the turn at which the run settles, or else at the limit.
    pub population: Count,
    /// The fewest and the most live cells once it has settled.
    pub population_range: Option<RangeInclusive<Count>>,
    /// The code of all that is left, if it repeats as a whole on the open plane and is small enough
    /// to have one.
    pub apgcode: Option<String>,
    /// The everyday name that goes with the code, such as `glider`.
    pub name: Option<&'static str>,
    /// The objects that are left on the open plane, the commonest first. It is empty for a pattern
    /// of more than 2^21 cells or with a period above 2^20.
    pub census: Vec<Tally>,
}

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
    fate(world, max_turns, &mut Monitor::new(max_turns, &mut observer))
}

/// What [`analyze`] finds, as far as a census needs it.
pub(in crate::study) fn fate(
    world: &World,
    max_turns: u64,
    monitor: &mut Monitor,
) -> Result<Analysis, AdvanceError> {
    match world.cells() {
        Cells::Bounded(grid) => {
            let on_tiles = |start: &QuietBoard| analyze_whole(start, max_turns, monitor);
            match QuietBoard::attempt(world, grid, max_turns, on_tiles)? {
                Some(analysis) => Ok(analysis),
                None => analyze_whole(&Board::of(world, grid)?, max_turns, monitor),
            }
        }
        Cells::Open(_) => analyze_open(&Plane::of(world), max_turns, monitor),
    }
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
    analyze_whole(&Snapshot::of(universe.clone()), max_turns, monitor)
}

fn analyze_whole(
    start: &impl Orbit,
    limit: u64,
    monitor: &mut Monitor,
) -> Result<Analysis, AdvanceError> {
    let (cycle, state) = follow(start, limit, monitor)?;
    Analysis::new(cycle, &state, limit, monitor)
}

fn analyze_open(
    start: &Plane,
    limit: u64,
    monitor: &mut Monitor,
) -> Result<Analysis, AdvanceError> {
    let mut search = Search::new(start.clone(), limit);
    let mut populations = Populations::default();
    let last = loop {
        let stage = search.next_stage(monitor, |turn, state| populations.record(turn, state))?;
        let Stage::Horizon(turn, state) = &stage else {
            break stage;
        };
        let is_last = *turn == limit;
        let is_worth_a_proof = match is_last {
            false => populations.end_in_a_repeat(),
            true if (MANY_CELLS..=MAX_LISTED).contains(&state.population()) => {
                populations.may_cycle((limit, state), limit + GRACE, search.stride(), monitor)?
            }
            true => true,
        };
        if is_worth_a_proof {
            let later = state.after(GRACE, monitor)?;
            if let Some((cycle, escape)) = escape::prove(start, &later, turn + GRACE, monitor)?
                && cycle.is_within(limit)
            {
                return Analysis::of_escape(cycle, &escape, limit, monitor);
            }
        }
        if is_last {
            break stage;
        }
    };
    drop(search);

    let (cycle, state) = conclude(start, last, limit, monitor)?;
    let mut analysis = Analysis::new(cycle, &state, limit, monitor)?;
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

impl Analysis {
    /// The speed of a spaceship.
    pub fn speed(&self) -> Option<Speed> {
        let cycle = self.cycle?;
        Some(Speed::new(cycle.displacement, cycle.period)).filter(Speed::is_moving)
    }

    /// `state` is the first of the cycle, or the one at the limit.
    fn new(
        cycle: Option<Cycle>,
        state: &impl Orbit,
        max_turns: u64,
        monitor: &mut Monitor,
    ) -> Result<Self, AdvanceError> {
        let population = state.population();
        let (mut phase, mut least, mut most) = (state.clone(), population, population);
        for _ in 1..cycle.map_or(0, |cycle| cycle.period) {
            phase.advance(1, monitor)?;
            let population = phase.population();
            (least, most) = (least.min(population), most.max(population));
        }
        let count = |cells: u128| Count::from(BigUint::from(cells));
        Ok(Self {
            kind: Kind::of(cycle, most > 0),
            cycle,
            max_turns,
            population: count(population),
            population_range: cycle.map(|_| count(least)..=count(most)),
            apgcode: None,
            name: None,
            census: Vec::new(),
        })
    }

    fn of_escape(
        cycle: Cycle,
        escape: &Escape,
        max_turns: u64,
        monitor: &mut Monitor,
    ) -> Result<Self, AdvanceError> {
        let (least, most) = escape.population_range(monitor)?.into_inner();
        Ok(Self {
            kind: Kind::Escapes,
            cycle: Some(cycle),
            max_turns,
            population: escape.population(cycle.settles_at as i64).into(),
            population_range: Some(least.into()..=most.into()),
            apgcode: None,
            name: None,
            census: census(&escape.layers, monitor)?,
        })
    }
}
