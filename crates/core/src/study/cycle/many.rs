//! The cycles of one start under many rules.

use super::kind::Cycle;
use crate::engine::Lane;
use crate::engine::lanes::{Fate, find_cycles};
use crate::progress::Monitor;
use crate::{AdvanceError, Count, Rule, World};

/// Each horizon is played from the start, and is this many times as far as the one before.
const GROWTH: u64 = 16;

/// With more cell updates for each rule, a survey would not be seen to advance. Lanes then only pick
/// out what settles early. A tiny grid counts as 1,024 cells.
const MOST_UPDATES: u64 = 1 << 34;
const EARLY: u64 = 1 << 14;

/// What a rule has done to a start within some turns.
pub(in crate::study) struct Run {
    pub(in crate::study) cycle: Option<Cycle>,
    pub(in crate::study) last: World,
}

/// The run of the bounded `start` under each rule, except where it has to be played alone.
pub(in crate::study) fn play_in_lanes(
    start: &World,
    rules: &[Rule],
    turns: &Count,
    monitor: &mut Monitor,
) -> Result<Vec<Option<Run>>, AdvanceError> {
    let so_far = |(&rule, (fate, horizon)): (&Rule, (Fate, u64))| {
        let (cycle, cells, left) = match fate {
            Fate::Unsettled(last) if *turns == horizon => (None, last, Count::ZERO),
            Fate::Settled { last, settles_at, period } => {
                let cycle = Cycle { settles_at, period, displacement: (0, 0) };
                (Some(cycle), last, turns.saturating_sub(&horizon.into()) % period)
            }
            Fate::Unsettled(_) | Fate::Unknown => return None,
        };
        Some((Run { cycle, last: start.with_grid(cells, rule) }, left))
    };
    let fates = fates(start, rules, turns, monitor)?;
    let mut runs: Vec<_> = rules.iter().zip(fates).map(so_far).collect();
    let rest = runs.iter_mut().flatten().map(|(run, left)| (&mut run.last, &*left));
    World::advance_all(rest, |_| monitor.flow())?;
    Ok(runs.into_iter().map(|run| Some(run?.0)).collect())
}

/// What lanes can find out about each rule, and by which horizon.
fn fates(
    start: &World,
    rules: &[Rule],
    turns: &Count,
    monitor: &mut Monitor,
) -> Result<Vec<(Fate, u64)>, AdvanceError> {
    let mut fates = vec![(Fate::Unknown, 0); rules.len()];
    let Some(lane) = start.lane(&1.into()) else {
        return Ok(fates);
    };
    let (settings, turns) = (start.settings(), turns.saturating_u64());
    let cells = (lane.grid.width() * lane.grid.height()).max(16) as u64;
    let farthest = if turns <= MOST_UPDATES / cells.max(1024) { turns } else { EARLY };
    // The larger the grid, the later its runs settle.
    let nearest = cells / 4;
    let nearer = |&horizon: &u64| Some(horizon / GROWTH).filter(|&it| it >= nearest);
    let horizons: Vec<_> = std::iter::successors(Some(farthest), nearer).collect();
    let fits = |&horizon: &u64| horizon > 0 && Fate::bytes(horizon) <= settings.max_memory() / 2;
    let mut open: Vec<_> = (0..rules.len()).collect();
    for horizon in horizons.into_iter().rev().filter(fits) {
        let under = |&index: &usize| Lane { rule: rules[index], turns: horizon, ..lane.clone() };
        let found = find_cycles(&open.iter().map(under).collect::<Vec<_>>(), settings, monitor)?;
        open.iter().zip(found).for_each(|(&index, fate)| fates[index] = (fate, horizon));
        open.retain(|&index| matches!(fates[index].0, Fate::Unsettled(_)));
    }
    Ok(fates)
}
