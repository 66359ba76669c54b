//! The turns that a run still owes, and the observer who may call it off.

use std::ops::ControlFlow;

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
        Self {
            progress: Progress {
                done: Count::ZERO,
                total,
                engine: Engine::Dense,
            },
            observer,
        }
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

    /// Reports to the observer. A run that has finished can no longer be stopped.
    pub(super) fn check_in(&mut self, engine: Engine) -> Result<(), AdvanceError> {
        self.progress.engine = engine;
        match (self.observer)(&self.progress) {
            ControlFlow::Break(()) if !self.is_finished() => Err(AdvanceError::Stopped),
            _ => Ok(()),
        }
    }
}
