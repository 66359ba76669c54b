//! A world's cells, and what the engines keep between runs.
//!
//! Writing the cells out of an engine costs as much as many turns, so it waits until somebody asks
//! for them. Whoever wants only the population or the bounds gets those from the engine.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::AdvanceError;
use crate::engine::{Runner, State, Summary, Task};
use crate::progress::Monitor;
use crate::runtime::yielding;

pub(super) struct Store {
    /// Empty after a run, until the cells are asked for.
    state: OnceLock<State>,
    engine: Option<Box<Mutex<Kept>>>,
}

/// What is kept from one run to the next.
struct Kept {
    runner: Runner,
    /// What the cells are to be written to, while the store has none.
    outdated: Option<State>,
    summary: Option<Summary>,
}

impl Store {
    pub(super) fn new(state: State) -> Self {
        Self { state: state.into(), engine: None }
    }

    pub(super) fn state(&self) -> &State {
        let write_out = || {
            let mut engine = self.engine().expect("only a run takes the cells");
            let mut state = engine.outdated.take().expect("the run has left them here");
            engine.runner.catch_up(&mut state);
            state
        };
        self.state.get_or_init(|| yielding::never(write_out))
    }

    /// The open plane's engines find what was changed for themselves, and keep their caches.
    pub(super) fn state_mut(&mut self) -> &mut State {
        if let State::Bounded(_) = self.state() {
            self.engine = None;
        }
        self.state.get_mut().expect("the cells have just been written")
    }

    pub(super) fn drop_engine(&mut self) {
        self.state();
        self.engine = None;
    }

    /// `None` if the cells themselves should be asked.
    pub(super) fn summary(&self) -> Option<Summary> {
        let mut engine = self.engine().filter(|engine| engine.outdated.is_some())?;
        if engine.summary.is_none() {
            engine.summary = yielding::never(|| engine.runner.summary());
        }
        engine.summary.clone()
    }

    pub(super) fn repeat(&self) -> Option<u64> {
        self.engine()?.runner.repeat()
    }

    /// See [`Runner::advance`].
    pub(super) fn advance(
        &mut self,
        task: Task,
        odd: bool,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let current = self.state.take();
        let engine = self.engine.get_or_insert_with(|| {
            let runner = Runner::new(task, current.as_ref().expect("only a run takes the cells"));
            Box::new(Mutex::new(Kept { runner, outdated: None, summary: None }))
        });
        let Kept { runner, outdated, summary } =
            engine.get_mut().unwrap_or_else(PoisonError::into_inner);
        (*outdated, *summary) = (current.or(outdated.take()), None);
        runner.advance(outdated.as_mut().expect("the cells were in one place"), odd, monitor)
    }

    fn engine(&self) -> Option<MutexGuard<'_, Kept>> {
        Some(self.engine.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
