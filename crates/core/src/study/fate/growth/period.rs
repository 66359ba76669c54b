//! What the populations of a run say about steady growth. They only ever suggest it.

use crate::AdvanceError;
use crate::progress::Monitor;
use crate::study::cycle::{Orbit, Plane};

/// The most turns whose populations are counted one by one, and the most cells in all of them.
const MAX_TURNS: u64 = 1 << 14;
const MAX_CELLS: u128 = 1 << 29;

const FIRST_TURNS: usize = 128;

/// Whether the last three quarters of these populations rise in a straight line, but for noise.
pub(super) fn is_steady(marks: &[u128]) -> bool {
    let length = marks.len() * 3 / 16;
    if length < 3 {
        return false;
    }
    let marks: Vec<_> = marks[marks.len() - 4 * length..].iter().map(|&it| it as f64).collect();
    let bends = marks.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs());
    let noise = bends.sum::<f64>() / marks.len() as f64 * (length as f64).sqrt();
    let sums: Vec<f64> = marks.chunks(length).map(|part| part.iter().sum()).collect();
    let rise = (sums[3] - sums[0]) / 3.0;
    let is_even = |pair: &[f64]| (pair[1] - pair[0] - rise).abs() <= rise / 16.0 + noise;
    sums.windows(2).all(|pair| pair[1] > pair[0] && is_even(pair))
}

/// The least period in which the population gains the same each time from `state` on, and those
/// gains summed over the turns of a period. It watches for up to half as long as the run has lasted.
pub(super) fn of_populations(
    state: &Plane,
    turn: u64,
    monitor: &mut Monitor,
) -> Result<Option<(u64, u64)>, AdvanceError> {
    let affordable = (MAX_CELLS / state.population().max(1)) as u64;
    let most = (turn / 2).min(MAX_TURNS).min(affordable) as usize;
    let (mut state, mut populations) = (state.clone(), Vec::new());
    while populations.len() < most {
        for _ in populations.len()..(2 * populations.len()).max(FIRST_TURNS).min(most) {
            populations.push(state.population() as i64);
            state.advance(1, monitor)?;
        }
        // Half a period is left over, so that a match is no accident.
        for period in 1..=populations.len() * 2 / 5 {
            monitor.tick()?;
            let gain = |turn: usize| populations[turn + period] - populations[turn];
            let mut turns = 0..populations.len() - 2 * period;
            if turns.all(|turn| gain(turn) > 0 && gain(turn) == gain(turn + period)) {
                return Ok(Some((period as u64, (0..period).map(gain).sum::<i64>() as u64)));
            }
        }
    }
    Ok(None)
}
