//! The one loop that drives every engine: play a slice, tell the observer, review the choice. Once
//! the cells repeat, the rest of the run is arithmetic.

use super::algorithm::{Candidate, Situation, Slice, State, Task};
use super::costs::Costs;
use super::selector::{Running, select};
use super::sparse;
use crate::progress::Monitor;
use crate::{AdvanceError, Engine, TooLarge};

/// What is kept from one call to the next, so that a run in short calls costs little more.
pub(crate) struct Runner {
    task: Task,
    running: Option<Running>,
    costs: Costs,
    played: u64,
    repeat: Option<u64>,
}

/// One call of [`Runner::advance`].
struct Call<'a, 'm> {
    state: &'a mut State,
    monitor: &'a mut Monitor<'m>,
    /// Whether it began at an odd turn.
    odd: bool,
    /// The engines that have run out of memory.
    failed: Vec<Engine>,
}

impl Runner {
    pub(crate) fn new(task: Task) -> Self {
        let costs = Costs::new(sparse::most_tiles(task.settings), task.settings.instruction_set());
        Self { task, running: None, costs, played: 0, repeat: None }
    }

    /// A number of turns after which the cells that were last written out come back.
    pub(crate) fn repeat(&self) -> Option<u64> {
        self.repeat
    }

    /// Plays the monitor's turns, the first of which is `odd` or even. A bounded grid must be as the
    /// last call left it; the open plane may be anything.
    pub(crate) fn advance(
        &mut self,
        state: &mut State,
        odd: bool,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        self.repeat = self.repeat.filter(|_| self.task.edges.is_bounded());
        let call = &mut Call { state, monitor, odd, failed: Vec::new() };
        let mut running = self.running.take();
        let mut kept =
            running.as_ref().filter(|it| !self.wants_review(it, call)).map(|it| it.candidate);
        let mut error = TooLarge::Refused;
        loop {
            let failed = call.failed.clone();
            let choose = || select(running.as_mut(), &mut self.situation(call), &failed);
            let Some(candidate) = kept.take().or_else(choose) else {
                return Err(error.into());
            };
            match self.run(candidate, &mut running, call) {
                Ok(()) if !call.monitor.is_finished() => {}
                Err(AdvanceError::TooLarge(cause)) => {
                    call.failed.push(candidate.name);
                    (running, error) = (None, cause);
                }
                outcome => {
                    self.running = running;
                    return outcome;
                }
            }
        }
    }

    /// Hands the cells to an engine, and takes them back at the end or for a review.
    fn run(
        &mut self,
        candidate: &'static Candidate,
        running: &mut Option<Running>,
        call: &mut Call,
    ) -> Result<(), AdvanceError> {
        // The old engine's memory is freed before the new one takes any.
        running.take_if(|it| it.candidate.name != candidate.name);
        let situation = &self.situation(call);
        let running = match running {
            Some(running) => running.algorithm.resume(situation).map(|()| running)?,
            None => running.insert(Running { candidate, algorithm: (candidate.start)(situation)? }),
        };
        let written_at = call.monitor.done().clone();
        call.monitor.set_engine(candidate.name);
        let outcome = loop {
            let outcome = self.play_slice(running, call);
            if outcome.is_err() || call.monitor.is_finished() || self.wants_review(running, call) {
                break outcome;
            }
        };
        running.algorithm.write(call.state).inspect_err(|_| call.monitor.rewind(written_at))?;
        outcome
    }

    fn play_slice(&mut self, running: &mut Running, call: &mut Call) -> Result<(), AdvanceError> {
        let may_switch = self.may_switch(call);
        let monitor = &mut *call.monitor;
        if let Some(repeat) = self.repeat {
            monitor.record(monitor.remaining() / repeat * repeat);
        }
        let (mut go_on, mut outcome) = (Ok(()), Ok(()));
        if !monitor.is_finished() {
            let played = running.algorithm.play(Slice {
                remaining: &monitor.remaining(),
                seeks_repeat: self.task.settings.skips_cycles() && self.repeat.is_none(),
                may_switch,
                costs: &mut self.costs,
                should_stop: &mut || {
                    go_on = monitor.report();
                    go_on.is_err()
                },
            });
            self.played = self.played.saturating_add(played.turns.saturating_u64());
            (self.repeat, outcome) = (self.repeat.or(played.repeat), played.outcome);
            monitor.record(played.turns);
        }
        // A run that has finished can no longer be stopped.
        go_on
            .and_then(|()| monitor.report())
            .or_else(|stop| monitor.is_finished().then_some(()).ok_or(stop))?;
        Ok(outcome?)
    }

    fn may_switch(&self, call: &Call) -> bool {
        self.task.settings.engine() == Engine::Auto && call.failed.is_empty()
    }

    fn wants_review(&self, running: &Running, call: &Call) -> bool {
        self.may_switch(call)
            && running.algorithm.wants_review(&self.costs, &call.monitor.remaining())
    }

    fn situation<'a>(&'a mut self, call: &'a Call) -> Situation<'a> {
        Situation {
            task: &self.task,
            state: call.state,
            odd: call.odd != call.monitor.done().is_odd(),
            played: self.played,
            remaining: call.monitor.remaining(),
            costs: &mut self.costs,
        }
    }
}
