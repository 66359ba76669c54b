//! What ends a search early: the observer, the time limit and the memory limit.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::Ending;
use crate::progress::{Monitor, Observer};
use crate::runtime::Instant;
use crate::study::StudyError;
use crate::{AdvanceError, Settings, TooLarge};

/// The solver numbers the words of its clauses with 32 bits.
const MOST_BYTES: u64 = 16 << 30;

/// So many steps, each a clause or a decision, share one look at the clock.
const STEPS_PER_POLL: u32 = 32;

/// Why a search did not go on.
#[derive(Clone, Debug)]
pub(super) enum Halt {
    TimedOut,
    Failed(StudyError),
}

impl Halt {
    pub(super) fn unsuited(cause: &'static str) -> Self {
        Self::Failed(StudyError::Unsuited { cause })
    }

    /// Running out of time is an answer, and no error.
    pub(super) fn ending(self) -> Result<Ending, StudyError> {
        match self {
            Self::TimedOut => Ok(Ending::Unknown),
            Self::Failed(error) => Err(error),
        }
    }

    /// For work that has no time limit.
    pub(super) fn error(self) -> StudyError {
        self.ending().expect_err("there is no time limit")
    }
}

impl From<AdvanceError> for Halt {
    fn from(error: AdvanceError) -> Self {
        Self::Failed(error.into())
    }
}

impl From<TooLarge> for Halt {
    fn from(error: TooLarge) -> Self {
        Self::Failed(error.into())
    }
}

/// Shared by reference, as the solver asks whether to stop through `&self`.
pub(super) struct Budget<'a> {
    monitor: RefCell<Monitor<'a>>,
    deadline: Option<Instant>,
    max_memory: u64,
    steps: Cell<u32>,
    conflicts: Cell<u64>,
    /// What progress is measured in, if not in conflicts.
    counted: Cell<Option<u64>>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(settings: Settings, time: Option<Duration>, observer: Observer<'a>) -> Self {
        Self {
            // Nobody knows how long a search will take.
            monitor: RefCell::new(Monitor::new(u64::MAX, observer)),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            max_memory: settings.max_memory().min(MOST_BYTES),
            steps: Cell::new(0),
            conflicts: Cell::new(0),
            counted: Cell::new(None),
        }
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts.get()
    }

    pub(super) fn record_conflict(&self) {
        self.conflicts.set(self.conflicts() + 1);
    }

    pub(super) fn record_count(&self, count: u64) {
        self.counted.set(Some(count));
    }

    pub(super) fn check_memory(&self, bytes: u64) -> Result<(), Halt> {
        if bytes > self.max_memory {
            return Err(Halt::Failed(StudyError::Memory { budget: self.max_memory }));
        }
        Ok(())
    }

    /// Whether work that holds so many `bytes` may take another step.
    pub(super) fn step(&self, bytes: u64) -> Result<(), Halt> {
        let steps = self.steps.replace((self.steps.get() + 1) % STEPS_PER_POLL);
        if steps == 0 {
            let mut monitor = self.monitor.borrow_mut();
            monitor.reach(self.counted.get().unwrap_or(self.conflicts()));
            monitor.poll()?;
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Halt::TimedOut);
            }
        }
        self.check_memory(bytes)
    }
}

/// The memory that a variable takes in the solver, with room for its lists to double.
pub(super) const VARIABLE_BYTES: u64 = 200;

/// The same for a clause, with its header, its two watches, and its copy while they are compacted.
pub(super) fn clause_bytes(literals: usize) -> u64 {
    56 + 12 * literals as u64
}
