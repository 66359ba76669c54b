//! The observer of a study.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::{AdvanceError, Engine, Progress};

const REPORT_EVERY: Duration = Duration::from_millis(4);

/// How many ticks, each of well under a microsecond, share one look at the clock.
pub(super) const TICKS_PER_POLL: u64 = 1024;

pub(super) struct Watch<'a> {
    observer: &'a mut dyn FnMut(&Progress) -> ControlFlow<()>,
    done: u64,
    total: u64,
    engine: Engine,
    reported: Option<Instant>,
    ticks: u64,
}

impl<'a> Watch<'a> {
    pub(super) fn new(
        total: u64,
        observer: &'a mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Self {
        Self {
            observer,
            done: 0,
            // A share of nothing has no meaning.
            total: total.max(1),
            engine: Engine::Dense,
            reported: None,
            ticks: 0,
        }
    }

    /// Progress never runs backwards, although a proof may replay earlier turns.
    pub(super) fn reach(&mut self, done: u64) {
        self.done = done.clamp(self.done, self.total);
    }

    pub(super) fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// Asks the observer, unless it was asked a moment ago.
    pub(super) fn poll(&mut self) -> Result<(), AdvanceError> {
        if self.reported.is_some_and(|at| at.elapsed() < REPORT_EVERY) {
            return Ok(());
        }
        let answer = (self.observer)(&Progress {
            done: self.done.into(),
            total: self.total.into(),
            engine: self.engine,
        });
        if answer.is_break() {
            return Err(AdvanceError::Stopped);
        }
        self.reported = Some(Instant::now());
        Ok(())
    }

    /// A poll that is cheap enough for an inner loop.
    pub(super) fn tick(&mut self) -> Result<(), AdvanceError> {
        self.ticks = (self.ticks + 1) % TICKS_PER_POLL;
        if self.ticks == 0 { self.poll() } else { Ok(()) }
    }
}
