//! What the populations of a run say about steady growth. They only ever suggest it.

use crate::AdvanceError;
use crate::progress::Monitor;
use crate::study::cycle::{Orbit, Plane};

/// The fewest and the most turns from one count to the next. A few cost little more than one.
const STRIDES: (u64, u64) = (4, 16);

/// The counts that are first searched for a period, the most that are taken, and the most cells in
/// all of them.
const FIRST_COUNTS: usize = 64;
const MAX_COUNTS: u64 = 1 << 11;
const MAX_CELLS: u128 = 1 << 26;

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

/// A period in which the population gains the same each time from `state` on, the least that is a
/// multiple of the stride. It watches for at most as long as the run has lasted.
pub(super) fn of_populations(
    state: &Plane,
    turn: u64,
    monitor: &mut Monitor,
) -> Result<Option<u64>, AdvanceError> {
    let stride = (1 << (turn / MAX_COUNTS).max(1).ilog2()).clamp(STRIDES.0, STRIDES.1);
    let affordable = (MAX_CELLS / state.population().max(1)) as u64;
    let most = (turn / stride).min(MAX_COUNTS).min(affordable) as usize;
    let (mut state, mut counts) = (state.clone(), Vec::new());
    while counts.len() < most {
        for _ in counts.len()..(counts.len() * 3 / 2).max(FIRST_COUNTS).min(most) {
            counts.push(state.population() as i64);
            state.advance(stride, monitor)?;
        }
        let is_period = |&lag: &usize| {
            let gain = |index: usize| counts[index + lag] - counts[index];
            (0..counts.len() - 2 * lag).all(|it| gain(it) > 0 && gain(it) == gain(it + lag))
        };
        // Half a period is left over, so that a match is no accident.
        if let Some(lag) = (1..=counts.len() * 2 / 5).find(is_period) {
            return Ok(Some(lag as u64 * stride));
        }
    }
    Ok(None)
}
