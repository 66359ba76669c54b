//! Runs the open plane, on the engine that was asked for or that the [`Wager`] favours.

use std::time::Instant;

use super::hashlife::HashLife;
use super::monitor::Monitor;
use super::sparse::Sparse;
use super::wager::Wager;
use crate::{AdvanceError, Count, Engine, Pattern, Rule, Settings, TooLarge};

pub(crate) struct Open {
    rule: Rule,
    settings: Settings,
    running: Option<Running>,
    wager: Wager,
}

enum Running {
    Sparse(Box<Sparse>),
    HashLife(Box<HashLife>),
}

/// One engine's part of a call to advance.
struct Stint<'a, 'm> {
    pattern: &'a mut Pattern,
    monitor: &'a mut Monitor<'m>,
    wager: &'a mut Wager,
    odd: bool,
    may_switch: bool,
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
            wager: Wager::new(Sparse::most_tiles(settings), settings.instruction_set()),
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
        let mut running = self.resume(pattern, &monitor.remaining());
        loop {
            let odd = odd != monitor.done().is_odd();
            let mut stint = Stint { pattern, monitor, wager: &mut self.wager, odd, may_switch };
            let outcome = match &mut running {
                Running::Sparse(engine) => stint.sparse(engine),
                Running::HashLife(engine) => stint.hashlife(engine),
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

    /// The engine to begin a call with. A run that comes in short calls is only reviewed here.
    fn resume(&mut self, pattern: &Pattern, remaining: &Count) -> Running {
        let hashlife = match (self.settings.engine(), &self.running) {
            (Engine::Auto, None) => self.wager.open(pattern.extent(), remaining),
            (Engine::Auto, Some(Running::Sparse(_))) => self.wager.is_worth_placing(remaining),
            (Engine::Auto, Some(Running::HashLife(_))) => {
                self.wager.allowed_seconds(remaining, remaining) > 0.0
                    || !self.wager.is_lost(pattern.extent())
            }
            (forced, _) => forced == Engine::HashLife,
        };
        let running = self.running.take();
        let running = running.filter(|running| matches!(running, Running::HashLife(_)) == hashlife);
        running.unwrap_or_else(|| self.engine(hashlife))
    }

    fn engine(&self, hashlife: bool) -> Running {
        if hashlife {
            Running::HashLife(Box::new(HashLife::new(&self.rule, self.settings)))
        } else {
            Running::Sparse(Box::new(Sparse::new(&self.rule, None, self.settings)))
        }
    }
}

impl Stint<'_, '_> {
    fn sparse(&mut self, engine: &mut Sparse) -> Result<Handback, AdvanceError> {
        engine.read(self.pattern, self.odd)?;
        let outcome = loop {
            let start = Instant::now();
            let (turns, played) = engine.play(self.monitor.remaining().saturating_u64());
            self.wager.sparse_played(turns, engine.tiles(), start.elapsed());
            self.monitor.record(turns);
            if played.is_ok() && engine.is_settled() {
                self.monitor.record(self.monitor.remaining() / 2 * 2);
            }
            let go_on = self.monitor.check_in(Engine::Sparse);
            if let Err(error) = go_on.and(played.map_err(AdvanceError::from)) {
                break Err(error);
            } else if self.monitor.is_finished() {
                break Ok(Handback::Finished);
            } else if self.may_switch && self.wager.is_worth_placing(&self.monitor.remaining()) {
                break Ok(Handback::OtherLooksBetter);
            }
        };
        *self.pattern = engine.write();
        outcome
    }

    fn hashlife(&mut self, engine: &mut HashLife) -> Result<Handback, AdvanceError> {
        let (mut start, mut written_at) = (Instant::now(), self.monitor.done().clone());
        engine.read(self.pattern, self.odd)?;
        let outcome = loop {
            let remaining = self.monitor.remaining();
            let exponent = engine.next_leap(&remaining);
            let turns = Count::power_of_two(exponent);
            let allowed = self.wager.allowed_seconds(&turns, &remaining);

            let (mut go_on, mut is_late) = (Ok(()), false);
            let landed = engine.leap(exponent, &mut || {
                go_on = self.monitor.check_in(Engine::HashLife);
                is_late = self.may_switch && start.elapsed().as_secs_f64() > allowed;
                go_on.is_err() || is_late
            });
            let played = if landed == Ok(true) { turns } else { Count::ZERO };
            is_late |= self.may_switch && start.elapsed().as_secs_f64() > allowed;
            self.wager
                .hashlife_played(&played, std::mem::replace(&mut start, Instant::now()).elapsed());
            self.monitor.record(played);

            let go_on = go_on.and_then(|()| self.monitor.check_in(Engine::HashLife));
            if let Err(error) = go_on.and(landed.map_err(AdvanceError::from)) {
                break Err(error);
            } else if self.monitor.is_finished() {
                break Ok(Handback::Finished);
            } else if is_late {
                self.keep(engine, &mut written_at)?;
                if self.wager.is_lost(self.pattern.extent()) {
                    return Ok(Handback::OtherLooksBetter);
                }
            }
        };
        self.keep(engine, &mut written_at)?;
        self.wager.hashlife_played(&Count::ZERO, start.elapsed());
        outcome
    }

    /// Writes HashLife's cells out. If they do not fit, the run falls back to `written_at`, where
    /// the pattern stands.
    fn keep(&mut self, engine: &mut HashLife, written_at: &mut Count) -> Result<(), TooLarge> {
        *self.pattern = engine.write().inspect_err(|_| self.monitor.rewind(written_at.clone()))?;
        written_at.clone_from(self.monitor.done());
        Ok(())
    }
}
