//! Proving that a run grows steadily for ever, as guns, puffers and rakes do.
//!
//! 1. The populations suggest a period (`period`).
//! 2. Guess the [tracks](Track) that the cells follow from one period to the next. They predict the
//!    cells after any number of periods. A wrong guess can only fail.
//! 3. The ends of the tracks drift apart. Once they are far enough, every neighbourhood is a copy of
//!    one a few periods earlier (`separation`), so a prediction that holds then holds for ever.
//!    Play the run that far, and compare the cells.
//! 4. Cut one period's length out of each stream, to see what it is made of (`emitter`).

mod emitter;
mod period;
mod separation;
mod track;

pub use emitter::{Emitter, EmitterKind};
use separation::Separation;
use track::{Samples, Track};

use crate::pattern::TILE_BYTES;
use crate::progress::Monitor;
use crate::study::cycle::{MAX_LISTED, Orbit, Plane};
use crate::{AdvanceError, Pattern};

/// The multiples of the populations' period to try. A population cannot tell a pattern from its
/// rotations and reflections.
const MULTIPLES: [u64; 4] = [1, 2, 3, 4];

/// A proof may play this many turns, or [`PLAY_FACTOR`] times as many as the run has had.
const PLAY_TURNS: u64 = 1 << 18;
const PLAY_FACTOR: u64 = 16;

/// The turns between two looks at the population, which keep a proof from playing an explosion.
const LEAP: u64 = 2048;

/// Looks for proofs at the horizons of one run.
#[derive(Default)]
pub(super) struct GrowthSearch {
    /// The run has been seen to grow steadily until about this turn, and no further.
    disturbed_at: u64,
}

/// Tracks that a run follows for ever.
pub(super) struct Proof {
    /// The state at period 0 of the tracks.
    start: Plane,
    period: u64,
    tracks: Vec<Track>,
    separation: Separation,
    /// The state after [`Separation::periods`].
    late: Plane,
}

impl GrowthSearch {
    /// The run is in `state` at `turn`, and `marks` are its populations at even steps until then.
    pub(super) fn prove(
        &mut self,
        (turn, state): (u64, &Plane),
        marks: &[u128],
        monitor: &mut Monitor,
    ) -> Result<Option<Proof>, AdvanceError> {
        let is_in_reach = state.population() <= MAX_LISTED / 4 && state.is_central();
        if turn < self.disturbed_at || !is_in_reach || !period::is_steady(marks) {
            return Ok(None);
        }
        let Some(least) = period::of_populations(state, turn, monitor)? else {
            return Ok(None);
        };
        for multiple in MULTIPLES {
            let period = least * multiple;
            let mut samples = Samples::new(state, period, turn / period);
            let Some(tracks) = samples.tracks(monitor)? else {
                continue;
            };
            let bounds = state.pattern().bounding_rect()?;
            let Some(separation) = Separation::new(&tracks, bounds, period) else {
                return Ok(None);
            };
            let (start, late) = (state.clone(), state.clone());
            let mut proof = Proof { start, period, tracks, separation, late };
            return Ok(self.verify(&mut proof, turn, monitor)?.then_some(proof));
        }
        Ok(None)
    }

    /// Plays `proof.late` from the start to its place, and tells whether the tracks hold there.
    fn verify(
        &mut self,
        proof: &mut Proof,
        turn: u64,
        monitor: &mut Monitor,
    ) -> Result<bool, AdvanceError> {
        let (period, Separation { periods, cycle, .. }) = (proof.period, proof.separation);
        let first = proof.start.population();
        let gain = proof.start.after(period, monitor)?.population().saturating_sub(first);
        let population = |periods: u64| first + gain * u128::from(periods);
        if periods > PLAY_TURNS.max(turn.saturating_mul(PLAY_FACTOR)) / period
            || population(periods) > MAX_LISTED
        {
            return Ok(false);
        }
        let mut played = 0;
        while played < periods {
            let leap = LEAP.div_ceil(period).min(periods - played);
            proof.late.advance(leap * period, monitor)?;
            if proof.late.population() != population(played + leap) {
                self.disturbed_at = turn + played * period;
                return Ok(false);
            }
            played += leap;
        }
        let mut state = proof.late.clone();
        for periods in periods..=periods + cycle {
            // Unlike the engine's, the predicted tiles are not shared.
            state.make_room(state.pattern().extent().tiles.saturating_mul(4 * TILE_BYTES))?;
            let mut predicted = Pattern::new();
            for track in &proof.tracks {
                predicted.add(&track.after(periods, monitor)?);
            }
            if predicted != *state.pattern() || state.background() != proof.start.background() {
                return Ok(false);
            }
            state.advance(period, monitor)?;
        }
        Ok(true)
    }
}
