//! How far long work has come, and the observer who may call it off.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::runtime::Instant;
use crate::{Count, Engine, TooLarge};

/// The least time between two [polls](Monitor::poll) that reach the observer.
const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// How many [ticks](Monitor::tick), each of well under a microsecond, share one look at the clock.
pub(crate) const TICKS_PER_POLL: u64 = 1024;

/// How far a call such as [`World::advance_with`](crate::World::advance_with) has come.
#[derive(Clone, Debug)]
pub struct Progress {
    done: Count,
    total: Count,
    engine: Engine,
}

impl Progress {
    /// The progress of longer work that is made of such calls.
    pub fn new(done: impl Into<Count>, total: impl Into<Count>) -> Self {
        Self { done: done.into(), total: total.into(), engine: Engine::Dense }
    }

    /// The turns that this call has completed.
    pub fn done(&self) -> &Count {
        &self.done
    }

    /// The turns that this call was asked for.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// The completed share, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        const STEPS: u64 = 1 << 53;
        (&self.done * STEPS / self.total.clone().max(1.into())).to_f64() / STEPS as f64
    }

    /// The engine at work, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }
}

/// Why a world did not advance all the way. It stands at the last turn that it completed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AdvanceError {
    /// The observer asked to stop.
    #[error("the run was stopped")]
    Stopped,
    /// The cells outgrew a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// Keeps the progress of a run or a study, and shows it to the observer.
pub(crate) struct Monitor<'a> {
    progress: Progress,
    observer: Observer<'a>,
    polled: Option<Instant>,
    ticks: u64,
}

impl<'a> Monitor<'a> {
    pub(crate) fn new(total: impl Into<Count>, observer: Observer<'a>) -> Self {
        Self { progress: Progress::new(0, total), observer, polled: None, ticks: 0 }
    }

    pub(crate) fn done(&self) -> &Count {
        &self.progress.done
    }

    pub(crate) fn remaining(&self) -> Count {
        self.progress.total.saturating_sub(&self.progress.done)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.progress.done == self.progress.total
    }

    pub(crate) fn record(&mut self, turns: impl Into<Count>) {
        self.progress.done += turns;
    }

    /// Takes back turns whose result could not be kept.
    pub(crate) fn rewind(&mut self, done: Count) {
        self.progress.done = done;
    }

    /// A study's progress never runs backwards, although a proof may replay earlier turns.
    pub(crate) fn reach(&mut self, done: u64) {
        if self.progress.done < done {
            self.progress.done = self.progress.total.clone().min(done.into());
        }
    }

    pub(crate) fn set_engine(&mut self, engine: Engine) {
        self.progress.engine = engine;
    }

    /// Asks the observer whether to go on.
    pub(crate) fn report(&mut self) -> Result<(), AdvanceError> {
        match (self.observer)(&self.progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(AdvanceError::Stopped),
        }
    }

    /// Reports, unless the observer has said no during the slice. A run that has finished can no
    /// longer be stopped.
    pub(crate) fn end_slice(
        &mut self,
        go_on: Result<(), AdvanceError>,
    ) -> Result<(), AdvanceError> {
        let go_on = go_on.and_then(|()| self.report());
        if self.is_finished() { Ok(()) } else { go_on }
    }

    /// Reports, unless it did so a moment ago.
    pub(crate) fn poll(&mut self) -> Result<(), AdvanceError> {
        if self.polled.is_none_or(|at| at.elapsed() >= POLL_INTERVAL) {
            self.report()?;
            self.polled = Some(Instant::now());
        }
        Ok(())
    }

    /// A poll, as the answer for the observer of some part of the work.
    pub(crate) fn flow(&mut self) -> ControlFlow<()> {
        self.poll().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    /// Does `work` that the observer can stop, but whose turns are no part of this progress.
    pub(crate) fn uncounted<T>(&mut self, work: impl FnOnce(&mut Monitor) -> T) -> T {
        work(&mut Monitor::new(0, &mut |_| self.flow()))
    }

    /// A poll that is cheap enough for an inner loop.
    pub(crate) fn tick(&mut self) -> Result<(), AdvanceError> {
        self.ticks = (self.ticks + 1) % TICKS_PER_POLL;
        if self.ticks == 0 { self.poll() } else { Ok(()) }
    }
}
