//! The cycles of one start under many rules.

use super::kind::Cycle;
use crate::engine::Lane;
use crate::engine::lanes::{Fate, find_cycles};
use crate::progress::Monitor;
use crate::{AdvanceError, Count, Rule, World};

/// The horizons that are tried in lanes, each from the start. The first spares most small grids
/// the second, and the last is as far as the fingerprints are worth their memory.
const HORIZONS: [u64; 4] = [48, 2048, 1 << 14, 1 << 17];

/// Beyond this many cells, too few runs settle at once for the first horizon to pay.
const TINY_GRID: usize = 144;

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
    let farthest = settings.max_memory() / 2 / Fate::BYTES_PER_TURN;
    let (mut open, mut reached): (Vec<_>, _) = ((0..rules.len()).collect(), 0);
    let is_tiny = lane.grid.width() * lane.grid.height() <= TINY_GRID;
    for &horizon in &HORIZONS[usize::from(!is_tiny)..] {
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
