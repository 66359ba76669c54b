//! Exactly when each of many worlds settles, in little more than the time to play them once.
//!
//! 1. Play to the horizon, and keep every turn's fingerprint. A run has closed a cycle by then if,
//!    and only if, its last state came up before. Where the last fingerprint did not, it has not.
//! 2. Otherwise the latest turn with that fingerprint suggests the period p, and the earliest, t,
//!    says that the cycle starts after t − p.
//! 3. Play two copies from there, p turns apart. The first turn at which their cells are the same is
//!    the start of the cycle, and proves it. If none is by t, the fingerprints have misled.

use std::sync::Arc;

use super::advance_where;
use super::layout::{Lane, plan};
use super::pack::{Fingerprint, Pack};
use crate::engine::simd::{Block, Processor};
use crate::progress::Monitor;
use crate::runtime::Buffer;
use crate::{AdvanceError, Grid, Settings, TooLarge};

/// What a run has done by the horizon.
#[derive(Clone)]
pub(crate) enum Fate {
    Unsettled(Arc<Grid>),
    /// With the cells at the horizon, as above.
    Settled {
        last: Arc<Grid>,
        settles_at: u64,
        period: u64,
    },
    /// It has to be found out in another way.
    Unknown,
}

impl Fate {
    /// The memory that [`find_cycles`] takes for each turn.
    pub(crate) const BYTES_PER_TURN: u64 = size_of::<Fingerprint>() as u64;
}

/// The turns at which a run had the fingerprint of its last turn.
#[derive(Clone, Copy, Default)]
struct Visits {
    earliest: Option<u64>,
    latest: Option<u64>,
}

/// The fate of each of `lanes` within its turns, which must be the same for all, and not zero.
pub(crate) fn find_cycles(
    lanes: &[Lane],
    settings: Settings,
    monitor: &mut Monitor,
) -> Result<Vec<Fate>, AdvanceError> {
    let mut fates = vec![Fate::Unknown; lanes.len()];
    let (mut suspects, mut behind) = (Vec::new(), Vec::new());
    let horizon = lanes.first().map_or(0, |lane| lane.turns);
    let history = Buffer::zeroed(horizon as usize + 1, settings.max_memory());
    let mut history = history.ok_or(TooLarge::Refused)?;
    for layout in plan(lanes) {
        let mut pack = Pack::new(&layout, lanes, horizon, settings)?;
        let visits = trace(&mut pack, &mut history, settings, monitor)?;
        for ((place, last), visits) in
            layout.places.iter().zip(pack.grids(&pack.snapshot()?)?).zip(visits)
        {
            let Some((earliest, latest)) = visits.earliest.zip(visits.latest) else {
                fates[place.index] = Fate::Unsettled(last.into());
                continue;
            };
            let period = horizon - latest;
            let start = (earliest + 1).saturating_sub(period);
            behind.push(Lane { turns: start, ..lanes[place.index].clone() });
            suspects.push((place.index, Arc::new(last), start..=earliest, period));
        }
    }

    let play_all = |lanes: &mut [Lane], monitor: &mut Monitor| {
        advance_where(lanes, |_| true, settings, monitor, |_| ())
    };
    play_all(&mut behind, monitor)?;
    let mut ahead = behind.clone();
    ahead.iter_mut().zip(&suspects).for_each(|(lane, &(.., period))| lane.turns = period);
    play_all(&mut ahead, monitor)?;
    for (lane, (_, _, turns, _)) in behind.iter_mut().zip(&suspects) {
        lane.turns = turns.end() - turns.start() + 1;
    }
    for (suspect, turns) in meetings(&behind, &ahead, settings, monitor)? {
        let (index, ref last, ref span, period) = suspects[suspect];
        fates[index] =
            Fate::Settled { last: Arc::clone(last), settles_at: span.start() + turns, period };
    }
    Ok(fates)
}

/// Plays one turn less than `history` has room for.
fn trace(
    pack: &mut Pack,
    history: &mut [Fingerprint],
    settings: Settings,
    monitor: &mut Monitor,
) -> Result<Vec<Visits>, AdvanceError> {
    let (last, earlier) = history.split_last_mut().expect("there is a turn 0");
    for fingerprint in &mut *earlier {
        monitor.poll()?;
        pack.fingerprint(fingerprint);
        pack.step(1);
    }
    pack.fingerprint(last);
    let matches: Vec<Block> = Processor::new(settings.instruction_set()).vectorise(
        #[inline(always)]
        || {
            let mut matches = Vec::with_capacity(earlier.len());
            for sums in &*earlier {
                matches
                    .push(!sums.iter().zip(&*last).fold(Block::ZERO, |all, (&a, &b)| all | a ^ b));
            }
            matches
        },
    );

    let layout = pack.layout;
    let mut visits = vec![Visits::default(); layout.places.len()];
    let [mut forwards, mut backwards] = [layout.mask(|_| true); 2];
    for (turn, same) in matches.iter().enumerate() {
        let worlds = layout.take_worlds(same, &mut forwards);
        worlds.into_iter().for_each(|world| visits[world].earliest = Some(turn as u64));
    }
    for (turn, same) in matches.iter().enumerate().rev() {
        let worlds = layout.take_worlds(same, &mut backwards);
        worlds.into_iter().for_each(|world| visits[world].latest = Some(turn as u64));
    }
    Ok(visits)
}

/// Each lane whose two copies become the same in fewer turns than `behind` has, and in how many.
fn meetings(
    behind: &[Lane],
    ahead: &[Lane],
    settings: Settings,
    monitor: &mut Monitor,
) -> Result<Vec<(usize, u64)>, AdvanceError> {
    let mut meetings = Vec::new();
    for layout in plan(behind) {
        let mut first = Pack::new(&layout, behind, layout.turns, settings)?;
        let mut second = Pack::new(&layout, ahead, layout.turns, settings)?;
        let mut apart = layout.mask(|_| true);
        for turn in 0..layout.turns {
            let met = first.unchanged(&second.snapshot()?, &mut apart);
            let met = met.into_iter().map(|world| (layout.places[world].index, turn));
            meetings.extend(met.filter(|&(index, _)| turn < behind[index].turns));
            if apart == Block::ZERO {
                break;
            }
            monitor.poll()?;
            first.step(1);
            second.step(1);
        }
    }
    Ok(meetings)
}
