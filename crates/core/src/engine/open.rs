//! Runs the open plane, and moves between the sparse engine and HashLife.
//!
//! The sparse engine's cost is steady and easy to foresee. HashLife's is neither: it starts slowly
//! and may then become faster without limit. So HashLife is a bet. It is allowed to fall behind the
//! sparse engine by a stake, and when that is lost the sparse engine has to earn the next one.

use std::time::Instant;

use super::hashlife::HashLife;
use super::monitor::Monitor;
use super::sparse::Sparse;
use crate::{AdvanceError, Count, Engine, Pattern, Rule, Settings, TooLarge};

/// What a tile is taken to cost each turn, and to take in and write out, before it is measured.
const SECONDS_PER_TILE: f64 = 25e-9;
const SECONDS_PER_NEW_TILE: f64 = 1e-6;

/// Short of this many turns, HashLife seldom has time to pay off unless the pattern repeats itself.
const LONG_RUN: f64 = 8192.0;

pub(crate) struct Open {
    rule: Rule,
    settings: Settings,
    running: Option<Running>,
    /// The sparse engine's cost, as last measured or estimated.
    seconds_per_turn: f64,
    /// The time and the turns of all runs so far.
    seconds: f64,
    turns: f64,
    /// How far HashLife is behind the sparse engine, or what the sparse engine has yet to earn back.
    lost_seconds: f64,
}

enum Running {
    Sparse(Box<Sparse>),
    HashLife(Box<HashLife>),
}

/// Why an engine handed the run back.
enum Handback {
    Finished,
    OtherLooksBetter,
}

impl Open {
    pub(crate) fn new(rule: Rule, settings: Settings) -> Self {
        Self {
            rule,
            settings,
            running: None,
            seconds_per_turn: 0.0,
            seconds: 0.0,
            turns: 0.0,
            lost_seconds: 0.0,
        }
    }

    /// `odd` is the parity of the turn at which the monitor's run began.
    pub(crate) fn advance(
        &mut self,
        pattern: &mut Pattern,
        odd: bool,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let mut may_switch = self.settings.engine() == Engine::Auto;
        let mut running = self
            .running
            .take()
            .unwrap_or_else(|| self.first_engine(pattern, monitor));
        loop {
            let odd = odd != monitor.done().is_odd();
            let outcome = match &mut running {
                Running::Sparse(engine) => {
                    self.run_sparse(engine, pattern, odd, may_switch, monitor)
                }
                Running::HashLife(engine) => {
                    self.run_hashlife(engine, pattern, odd, may_switch, monitor)
                }
            };
            match outcome {
                Ok(Handback::OtherLooksBetter) => {}
                // What one engine cannot hold, the other may.
                Err(AdvanceError::TooLarge(_)) if may_switch => may_switch = false,
                Err(error @ AdvanceError::TooLarge(_)) => return Err(error),
                Ok(Handback::Finished) | Err(AdvanceError::Stopped) => {
                    self.running = Some(running);
                    return outcome.map(drop);
                }
            }
            running = self.engine(matches!(running, Running::Sparse(_)));
        }
    }

    fn engine(&self, hashlife: bool) -> Running {
        if hashlife {
            Running::HashLife(Box::new(HashLife::new(&self.rule, self.settings)))
        } else {
            Running::Sparse(Box::new(Sparse::new(&self.rule, None, self.settings)))
        }
    }

    fn first_engine(&mut self, pattern: &Pattern, monitor: &Monitor) -> Running {
        if self.settings.engine() != Engine::Auto {
            return self.engine(self.settings.engine() == Engine::HashLife);
        }
        let extent = pattern.extent();
        self.seconds_per_turn = extent.tiles as f64 * SECONDS_PER_TILE;
        let repeats_itself = extent.tiles / 8 > extent.distinct_tiles;
        self.engine(repeats_itself || self.is_long(&monitor.remaining()))
    }

    fn is_long(&self, remaining: &Count) -> bool {
        *remaining >= 256 && remaining.to_f64() + self.turns >= LONG_RUN
    }

    fn run_sparse(
        &mut self,
        engine: &mut Sparse,
        pattern: &mut Pattern,
        odd: bool,
        may_switch: bool,
        monitor: &mut Monitor,
    ) -> Result<Handback, AdvanceError> {
        engine.read(pattern, odd)?;
        let outcome = loop {
            let (start, remaining) = (Instant::now(), monitor.remaining());
            let (turns, played) = engine.play(remaining.saturating_u64());
            monitor.record(turns);
            if engine.is_settled() {
                monitor.record(monitor.remaining() / 2 * 2);
            }
            let seconds = self.account(start, turns as f64);
            self.seconds_per_turn = seconds / turns.max(1) as f64;
            self.lost_seconds = (self.lost_seconds - seconds / 6.0).max(0.0);
            if let Err(error) = played
                .map_err(AdvanceError::from)
                .and_then(|()| monitor.check_in(Engine::Sparse))
            {
                break Err(error);
            } else if monitor.is_finished() {
                break Ok(Handback::Finished);
            } else if may_switch && self.lost_seconds == 0.0 && self.is_long(&monitor.remaining()) {
                break Ok(Handback::OtherLooksBetter);
            }
        };
        *pattern = engine.write();
        outcome
    }

    fn run_hashlife(
        &mut self,
        engine: &mut HashLife,
        pattern: &mut Pattern,
        odd: bool,
        may_switch: bool,
        monitor: &mut Monitor,
    ) -> Result<Handback, AdvanceError> {
        let (mut start, mut written_at) = (Instant::now(), monitor.done().clone());
        engine.read(pattern, odd)?;
        let outcome = loop {
            let remaining = monitor.remaining();
            let exponent = engine.next_leap(&remaining);
            let turns = Count::power_of_two(exponent);
            let stake = if may_switch {
                self.stake(&remaining)
            } else {
                f64::INFINITY
            };
            let par = turns.to_f64().min(1e30) * self.seconds_per_turn;
            let allowed = par + stake - self.lost_seconds;

            let mut go_on = Ok(());
            let landed = engine.leap(exponent, &mut || {
                go_on = monitor.check_in(Engine::HashLife);
                go_on.is_err() || start.elapsed().as_secs_f64() > allowed
            });
            let (played, earned) = if landed == Ok(true) {
                (turns, par)
            } else {
                (Count::ZERO, 0.0)
            };
            self.lost_seconds =
                (self.lost_seconds + self.account(start, played.to_f64()) - earned).max(0.0);
            start = Instant::now();
            monitor.record(played);

            if let Err(error) = landed
                .map_err(AdvanceError::from)
                .and(go_on)
                .and_then(|()| monitor.check_in(Engine::HashLife))
            {
                break Err(error);
            } else if monitor.is_finished() {
                break Ok(Handback::Finished);
            } else if self.lost_seconds > stake {
                written_at = keep(engine, pattern, monitor, &written_at)?;
                if self.sparse_is_worth_a_try(pattern) {
                    break Ok(Handback::OtherLooksBetter);
                }
            }
        };
        keep(engine, pattern, monitor, &written_at)?;
        outcome
    }

    /// How far HashLife may fall behind: a small part of what the sparse engine would need to finish,
    /// and no more than a user who watches an endless run would put up with.
    fn stake(&self, remaining: &Count) -> f64 {
        let sparse_seconds = (remaining.to_f64() + self.turns).min(1e30) * self.seconds_per_turn;
        (sparse_seconds / 8.0).clamp(0.002, 1.0 + self.seconds / 2.0)
    }

    /// The pattern may have outgrown the sparse engine since its cost was last measured.
    fn sparse_is_worth_a_try(&mut self, pattern: &Pattern) -> bool {
        let tiles = pattern.extent().tiles;
        let worth_it = tiles < Sparse::most_tiles(self.settings) / 2
            && tiles as f64 * SECONDS_PER_NEW_TILE < self.seconds;
        if !worth_it {
            self.lost_seconds = 0.0;
        }
        worth_it
    }

    fn account(&mut self, start: Instant, turns: f64) -> f64 {
        let seconds = start.elapsed().as_secs_f64();
        self.seconds += seconds;
        self.turns += turns;
        seconds
    }
}

/// Writes HashLife's cells out and returns the turns that they stand at. If they do not fit, the
/// pattern stays as it was, at `written_at`.
fn keep(
    engine: &mut HashLife,
    pattern: &mut Pattern,
    monitor: &mut Monitor,
    written_at: &Count,
) -> Result<Count, TooLarge> {
    *pattern = engine
        .write()
        .inspect_err(|_| monitor.rewind(written_at.clone()))?;
    Ok(monitor.done().clone())
}
