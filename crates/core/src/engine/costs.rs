//! When to run HashLife, and when the sparse engine.
//!
//! The sparse engine's cost is steady and easy to foresee. HashLife's is neither: it starts slowly
//! and may then become faster without limit. So HashLife is given trials. In each it may fall behind
//! the sparse engine by an allowance; once that is used up, the sparse engine runs until the loss is
//! again a small share of all the time spent.

use std::time::Duration;

use crate::pattern::Extent;
use crate::{Count, InstructionSet};

/// What a tile is taken to cost the sparse engine each turn, until it has been measured.
fn seconds_per_tile(set: InstructionSet) -> f64 {
    match set {
        InstructionSet::Avx512 => 30e-9,
        InstructionSet::Avx2 => 60e-9,
        InstructionSet::Neon | InstructionSet::Simd128 | InstructionSet::Portable => 120e-9,
    }
}

/// What it costs to take a tile into the sparse engine and to write it out again.
const SECONDS_PER_NEW_TILE: f64 = 1e-6;

/// Short of this many turns, HashLife seldom has time to pay off unless the pattern repeats itself.
const LONG_RUN: f64 = 8192.0;

/// HashLife's leaves take this many turns at a time, and fewer would waste them.
const SHORTEST_LEAP: u64 = 16;

/// The share of the sparse engine's time that may be lost on trials of HashLife.
const ALLOWANCE: f64 = 0.2;

pub(super) struct Costs {
    /// The tiles that the sparse engine has room for.
    most_tiles: u64,
    /// The pattern's size when it was last seen, and what each tile of it costs the sparse engine.
    tiles: u64,
    seconds_per_tile: f64,
    /// The time and the turns of all runs so far.
    seconds: f64,
    turns: f64,
    /// How far HashLife is behind the sparse engine, or what that has yet to make up.
    lost_seconds: f64,
}

impl Costs {
    pub(super) fn new(most_tiles: u64, set: InstructionSet) -> Self {
        Self {
            most_tiles,
            tiles: 0,
            seconds_per_tile: seconds_per_tile(set),
            seconds: 0.0,
            turns: 0.0,
            lost_seconds: 0.0,
        }
    }

    /// Whether to give a pattern of this `extent` to HashLife.
    pub(super) fn favour_hashlife(&mut self, extent: Extent, remaining: &Count) -> bool {
        self.tiles = extent.tiles;
        let repeats_itself = extent.tiles / 8 > extent.distinct_tiles;
        repeats_itself || self.is_hashlife_worth_trying(remaining)
    }

    /// Whether to leave the sparse engine for HashLife.
    pub(super) fn is_hashlife_worth_trying(&self, remaining: &Count) -> bool {
        self.lost_seconds == 0.0
            && *remaining >= SHORTEST_LEAP
            && self.horizon(remaining) >= LONG_RUN
    }

    /// How long HashLife may take over its next `turns` before it is late.
    pub(super) fn allowed_seconds(&self, turns: &Count, remaining: &Count) -> f64 {
        // Somebody who watches an endless run will not wait for a fifth of for ever.
        let patience = 1.0 + self.seconds / 2.0;
        // The least allowance is the time in which HashLife can set itself up.
        let allowance =
            (ALLOWANCE * self.sparse_seconds(self.horizon(remaining))).clamp(0.002, patience);
        self.sparse_seconds(turns.to_f64()) + allowance - self.lost_seconds
    }

    /// Whether to stay with HashLife although it is late, now that the pattern has this `extent`.
    pub(super) fn keep_late_hashlife(&mut self, extent: Extent) -> bool {
        // The sparse engine would have been late too if the pattern has grown.
        let has_grown = extent.tiles / 5 * 4 > self.tiles;
        // Or it may lack the room, or take longer to read the pattern than all runs so far.
        let is_too_large = extent.tiles > self.most_tiles / 2
            || extent.tiles as f64 * SECONDS_PER_NEW_TILE > self.seconds;
        self.tiles = extent.tiles;
        if is_too_large {
            self.lost_seconds = 0.0;
        }
        has_grown || is_too_large
    }

    pub(super) fn sparse_played(&mut self, turns: u64, tiles: u64, took: Duration) {
        let seconds = self.account(turns as f64, took);
        self.tiles = tiles;
        self.seconds_per_tile = seconds / (turns.max(1) as f64 * tiles.max(1) as f64);
        self.lost_seconds = (self.lost_seconds - ALLOWANCE * seconds).max(0.0);
    }

    pub(super) fn hashlife_played(&mut self, turns: &Count, took: Duration) {
        let behind = self.account(turns.to_f64(), took) - self.sparse_seconds(turns.to_f64());
        self.lost_seconds = (self.lost_seconds + behind).max(0.0);
    }

    /// A caller who has come a long way in short calls is likely to go as far again.
    fn horizon(&self, remaining: &Count) -> f64 {
        remaining.to_f64() + self.turns
    }

    fn sparse_seconds(&self, turns: f64) -> f64 {
        turns.min(1e30) * self.tiles.max(1) as f64 * self.seconds_per_tile
    }

    fn account(&mut self, turns: f64, took: Duration) -> f64 {
        self.seconds += took.as_secs_f64();
        self.turns += turns;
        took.as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLION: u64 = 1_000_000;

    fn soup(tiles: u64) -> Extent {
        Extent { tiles, distinct_tiles: tiles, bytes: 0 }
    }

    fn costs() -> Costs {
        Costs::new(MILLION, InstructionSet::Avx512)
    }

    fn on_trial() -> Costs {
        let mut costs = costs();
        assert!(costs.favour_hashlife(soup(1000), &MILLION.into()));
        costs
    }

    #[test]
    fn a_short_run_is_left_to_the_sparse_engine_unless_the_pattern_repeats_itself() {
        assert!(!costs().favour_hashlife(soup(1000), &100.into()));
        assert!(costs().favour_hashlife(Extent { distinct_tiles: 3, ..soup(1000) }, &100.into()));
    }

    #[test]
    fn a_failed_trial_is_repeated_once_its_time_has_been_made_up() {
        let mut costs = on_trial();
        costs.hashlife_played(&Count::ZERO, Duration::from_secs(3));
        assert!(costs.allowed_seconds(&256.into(), &MILLION.into()) < 0.0);
        assert!(!costs.keep_late_hashlife(soup(1000)));

        costs.sparse_played(1000, 1000, Duration::from_secs(10));
        assert!(!costs.is_hashlife_worth_trying(&MILLION.into()));
        costs.sparse_played(1000, 1000, Duration::from_secs(10));
        assert!(costs.is_hashlife_worth_trying(&MILLION.into()));
    }

    #[test]
    fn hashlife_keeps_a_pattern_that_has_grown_or_would_not_fit() {
        let mut costs = on_trial();
        costs.hashlife_played(&Count::ZERO, Duration::from_secs(3));
        assert!(costs.keep_late_hashlife(soup(2000)));
        assert!(costs.keep_late_hashlife(soup(MILLION)));
        assert!(costs.keep_late_hashlife(soup(MILLION)));
    }
}
