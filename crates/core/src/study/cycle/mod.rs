//! When a run starts to repeat: one `search`, over a `board`, a `quiet` one, the `plane` or
//! a `snapshot` of any universe.

mod board;
mod fingerprint;
mod kind;
mod many;
mod plane;
mod quiet;
mod search;
mod snapshot;

use std::ops::ControlFlow;

pub(super) use board::Board;
pub use kind::{Cycle, Kind};
pub(super) use many::{Run, play_in_lanes};
pub(super) use plane::{Cell, MAX_LISTED, Plane, list};
pub(super) use quiet::QuietBoard;
pub(super) use search::{
    Offset, Orbit, Search, Stage, conclude, first_turn, follow, least_period, prime_factors,
};
pub(super) use snapshot::Snapshot;

use crate::progress::Monitor;
use crate::{AdvanceError, Cells, Progress, World};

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
    let monitor = &mut Monitor::new(max_turns, &mut observer);
    Ok(match world.cells() {
        Cells::Bounded(grid) => {
            let on_tiles = |start: &QuietBoard| follow(start, max_turns, monitor);
            match QuietBoard::attempt(world, grid, max_turns, on_tiles)? {
                Some((cycle, _)) => cycle,
                None => follow(&Board::of(world, grid)?, max_turns, monitor)?.0,
            }
        }
        Cells::Open(_) => follow(&Plane::of(world), max_turns, monitor)?.0,
    })
}
