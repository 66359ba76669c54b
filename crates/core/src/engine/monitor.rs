//! The turns that a run still owes, and the observer who may call it off.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::{AdvanceError, Count, Engine, Progress};

pub(crate) struct Monitor<'a> {
    progress: Progress,
    observer: &'a mut dyn FnMut(&Progress) -> ControlFlow<()>,
}

impl<'a> Monitor<'a> {
    pub(crate) fn new(
        total: Count,
        observer: &'a mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Self {
        Self { progress: Progress { done: Count::ZERO, total, engine: Engine::Dense }, observer }
    }

    pub(crate) fn done(&self) -> &Count {
        &self.progress.done
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.progress.done == self.progress.total
    }

    pub(super) fn remaining(&self) -> Count {
        self.progress.total.saturating_sub(&self.progress.done)
    }

    pub(super) fn record(&mut self, turns: impl Into<Count>) {
        self.progress.done += turns;
    }

    /// Takes back turns whose result could not be kept.
    pub(super) fn rewind(&mut self, done: Count) {
        self.progress.done = done;
    }

    /// Reports to the observer. A run that has finished can no longer be stopped.
    pub(super) fn check_in(&mut self, engine: Engine) -> Result<(), AdvanceError> {
        self.progress.engine = engine;
        match (self.observer)(&self.progress) {
            ControlFlow::Break(()) if !self.is_finished() => Err(AdvanceError::Stopped),
            _ => Ok(()),
        }
    }
}

/// Finds how many turns fit between two reports to the observer.
pub(super) struct Pace {
    turns: u64,
}

impl Pace {
    pub(super) fn new(first_guess: u64) -> Self {
        Self { turns: first_guess.max(1).next_power_of_two() }
    }

    /// Has `work` play a slice of at most `most` turns.
    pub(super) fn slice<T>(&mut self, most: u64, work: impl FnOnce(u64) -> T) -> T {
        let start = Instant::now();
        let result = work(self.turns.min(most));
        let elapsed = start.elapsed();
        if elapsed > Self::longest(self.turns) * 5 / 4 {
            self.turns = (self.turns / 2).max(1);
        } else if most >= self.turns && elapsed * 2 < Self::longest(2 * self.turns) {
            self.turns = (2 * self.turns).min(1 << 40);
        }
        result
    }

    /// Long enough to hide the start of threads, short enough to feel immediate. A grid so large
    /// that a few turns take this long is allowed more: each slice drags it through the cache.
    fn longest(turns: u64) -> Duration {
        Duration::from_millis(if turns <= 16 { 64 } else { 24 })
    }
}
