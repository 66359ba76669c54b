//! When a run starts to repeat.

use std::fmt;
use std::ops::ControlFlow;

use super::board::Board;
use super::plane::Plane;
use super::search::{Orbit, Search, Stage};
use super::watch::Watch;
use crate::{AdvanceError, Cells, Progress, World};

/// The part of a run that repeats for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cycle {
    /// The first turn whose state comes back.
    pub settles_at: u64,
    /// The least number of turns after which it does.
    pub period: u64,
    /// How far right and down it has moved by then. Only a spaceship on the open plane moves.
    pub displacement: (i64, i64),
}

impl Cycle {
    pub(super) fn is_within(&self, limit: u64) -> bool {
        self.settles_at.saturating_add(self.period) <= limit
    }
}

/// What becomes of a run, from the dullest outcome to the liveliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell is left alive, for good.
    Dies,
    /// Nothing changes any more.
    Still,
    /// It repeats in place.
    Oscillator,
    /// It repeats further along, on the open plane.
    Spaceship,
    /// It repeats but for ships that fly off, on the open plane.
    Escapes,
    /// Nothing is proved within the limit.
    Unsettled,
}

impl Kind {
    /// The name in lower case, such as `oscillator`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Still => "still",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Escapes => "escapes",
            Self::Unsettled => "unsettled",
        }
    }

    /// The kind of a run with this cycle, in which `has_life` says whether any cell ever lives.
    pub(super) fn of(cycle: Option<Cycle>, has_life: bool) -> Self {
        match cycle {
            None => Self::Unsettled,
            Some(_) if !has_life => Self::Dies,
            Some(cycle) if cycle.displacement != (0, 0) => Self::Spaceship,
            Some(cycle) if cycle.period == 1 => Self::Still,
            Some(_) => Self::Oscillator,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The cycle that `world` runs into, exactly if `settles_at + period` is at most `max_turns`.
///
/// On the open plane a state may come back in another place. Where a B0 rule makes the background
/// alternate, the background is part of the state, so every period is even.
///
/// The search keeps a few copies of the cells, and about √n numbers for n turns.
///
/// ```
/// use std::ops::ControlFlow;
/// use gridgame_core::study::find_cycle;
/// use gridgame_core::{Edges, Rule, World};
///
/// let glider = ".#..../..#.../###.../....../......".parse()?;
/// let world = World::new(glider, Rule::LIFE, Edges::Wrap)?;
///
/// let cycle = find_cycle(&world, 1000, |_| ControlFlow::Continue(()))?;
/// assert_eq!(cycle.map(|cycle| (cycle.settles_at, cycle.period)), Some((0, 120)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_cycle(
    world: &World,
    max_turns: u64,
    mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Option<Cycle>, AdvanceError> {
    let watch = &mut Watch::new(max_turns, &mut observer);
    Ok(match world.cells() {
        Cells::Bounded(grid) => follow(&Board::of(world, grid)?, max_turns, watch)?.0,
        Cells::Open(_) => follow(&Plane::of(world), max_turns, watch)?.0,
    })
}

/// The cycle within `limit` and its first state, or else the state at the limit.
pub(super) fn follow<O: Orbit>(
    start: &O,
    limit: u64,
    watch: &mut Watch,
) -> Result<(Option<Cycle>, O), AdvanceError> {
    let last = Search::new(start.clone(), limit).finish(watch)?;
    conclude(start, last, limit, watch)
}

/// What [`follow`] makes of the last stage of its search.
pub(super) fn conclude<O: Orbit>(
    start: &O,
    last: Stage<O>,
    limit: u64,
    watch: &mut Watch,
) -> Result<(Option<Cycle>, O), AdvanceError> {
    match last {
        Stage::Horizon(_, state) => Ok((None, state)),
        Stage::Repeat(repeat) => match repeat.locate(start, watch)? {
            (cycle, first) if cycle.is_within(limit) => Ok((Some(cycle), first)),
            _ => Ok((None, start.after(limit, watch)?)),
        },
    }
}
