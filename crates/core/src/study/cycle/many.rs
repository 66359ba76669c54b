//! The cycles of one start under many rules.

use std::sync::Arc;

use super::board::Board;
use super::kind::Cycle;
use crate::engine::Lane;
use crate::engine::lanes::{Fate, find_cycles};
use crate::progress::Monitor;
use crate::{AdvanceError, Count, Grid, Rule, World};

/// The horizons that are tried in lanes, each from the start. The first spares most small grids
/// the second, and the last is as far as the fingerprints are worth their memory.
const HORIZONS: [u64; 4] = [48, 2048, 1 << 14, 1 << 17];

/// Beyond this many cells, too few runs settle at once for the first horizon to pay.
const TINY_GRID: usize = 144;

/// For each rule, the cycle of the bounded `start` within `turns`, and the world after them.
pub(in crate::study) fn play_under_each(
    start: &World,
    rules: &[Rule],
    turns: &Count,
    monitor: &mut Monitor,
) -> Result<(Vec<Option<Cycle>>, Vec<World>), AdvanceError> {
    let grid = start.grid().expect("the world is bounded");
    let mut board = None;
    let (mut cycles, mut runs) = (Vec::new(), Vec::new());
    for (&rule, (fate, horizon)) in rules.iter().zip(fates(start, grid, rules, turns, monitor)?) {
        let (cycle, cells, left) = match fate {
            Fate::Unsettled(last) if *turns == horizon => (None, last, Count::ZERO),
            Fate::Settled { last, settles_at, period } => {
                let cycle = Cycle { settles_at, period, displacement: (0, 0) };
                (Some(cycle), last, turns.saturating_sub(&horizon.into()) % period)
            }
            Fate::Unsettled(_) | Fate::Unknown => {
                let board = board.get_or_insert_with(|| Board::of(start, grid));
                let (cycle, last) =
                    board.as_ref().map_err(Clone::clone)?.with_rule(rule).play(turns, monitor)?;
                (cycle, Arc::new(last.to_grid()?), Count::ZERO)
            }
        };
        cycles.push(cycle);
        runs.push((start.with_grid(cells, rule), left));
    }
    World::advance_all(runs.iter_mut().map(|(world, left)| (world, &*left)), |_| monitor.flow())?;
    Ok((cycles, runs.into_iter().map(|(world, _)| world).collect()))
}

/// What lanes can find out about each rule, and by which horizon.
fn fates(
    start: &World,
    grid: &Grid,
    rules: &[Rule],
    turns: &Count,
    monitor: &mut Monitor,
) -> Result<Vec<(Fate, u64)>, AdvanceError> {
    let mut fates = vec![(Fate::Unknown, 0); rules.len()];
    let Some(lane) = start.lane(&1.into()) else {
        return Ok(fates);
    };
    let (settings, turns) = (start.settings(), turns.saturating_u64());
    let farthest = settings.max_memory() / 2 / Fate::BYTES_PER_TURN;
    let (mut open, mut reached): (Vec<_>, _) = ((0..rules.len()).collect(), 0);
    for horizon in HORIZONS.into_iter().skip(usize::from(grid.width() * grid.height() > TINY_GRID))
    {
        let horizon = horizon.min(turns).min(farthest);
        if horizon == std::mem::replace(&mut reached, horizon) || open.is_empty() {
            break;
        }
        let under = |&index: &usize| Lane { rule: rules[index], turns: horizon, ..lane.clone() };
        let found = find_cycles(&open.iter().map(under).collect::<Vec<_>>(), settings, monitor)?;
        open.iter().zip(found).for_each(|(&index, fate)| fates[index] = (fate, horizon));
        open.retain(|&index| matches!(fates[index].0, Fate::Unsettled(_)));
    }
    Ok(fates)
}
