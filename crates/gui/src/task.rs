//! Work on a worker, whose newest report wins.
//!
//! Dropping a [`Task`] cancels it and closes its mailbox, so a late report can never arrive.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use web_time::Instant;

use crate::platform::worker::{self, Worker, lock};

/// Breaks once some work has been cancelled.
pub(crate) type Flow<'a> = &'a dyn Fn() -> ControlFlow<()>;

/// Tells whoever shows the session that a task has news.
#[derive(Clone)]
pub struct Waker {
    wake: Arc<dyn Fn() + Send + Sync>,
    /// Why a task could not be started, until the session has told the user.
    refusal: Arc<Mutex<Option<io::Error>>>,
}

impl Waker {
    /// A waker that calls `wake`, from any thread.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), refusal: Arc::default() }
    }

    pub(crate) fn take_refusal(&self) -> Option<io::Error> {
        lock(&self.refusal).take()
    }
}

impl fmt::Debug for Waker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Waker")
    }
}

struct Shared<T> {
    mailbox: Mutex<Option<T>>,
    cancelled: AtomicBool,
    finished: AtomicBool,
}

/// The owner's end of some work.
pub(crate) struct Task<T> {
    shared: Arc<Shared<T>>,
    worker: Option<Worker>,
}

/// What a task has to say.
pub(crate) struct News<T> {
    pub(crate) report: Option<T>,
    /// No report will follow this one.
    pub(crate) finished: bool,
}

impl<T: Send + 'static> Task<T> {
    /// If the system refuses a thread, the task finishes at once with no report.
    pub(crate) fn spawn(waker: &Waker, work: impl FnOnce(&Link<T>) + Send + 'static) -> Self {
        let shared = Arc::new(Shared {
            mailbox: Mutex::new(None),
            cancelled: AtomicBool::new(false),
            finished: AtomicBool::new(false),
        });
        let link = Link { shared: Arc::clone(&shared), waker: waker.clone() };
        let spawned = Worker::spawn(move || work(&link));
        Self { shared, worker: spawned.map_err(|error| *lock(&waker.refusal) = Some(error)).ok() }
    }

    /// A task whose one report is its result.
    pub(crate) fn compute(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(waker, |link| link.post(work()))
    }
}

impl<T> Task<T> {
    /// Takes the news of the task in `slot`, and empties the slot once that task has finished.
    pub(crate) fn poll(slot: &mut Option<Self>) -> News<T> {
        let Some(Self { shared, .. }) = slot else {
            return News { report: None, finished: false };
        };
        // Read in this order, the last report cannot be missed.
        let finished = shared.finished.load(Ordering::Acquire);
        let report = lock(&shared.mailbox).take();
        if finished {
            *slot = None;
        }
        News { report, finished }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
        if let Some(worker) = &self.worker {
            worker.unpark();
        }
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Task").field(&self.worker).finish()
    }
}

/// The worker's end of a task.
pub(crate) struct Link<T> {
    shared: Arc<Shared<T>>,
    waker: Waker,
}

impl<T> Link<T> {
    /// Reports, in place of any report that has not been read.
    pub(crate) fn post(&self, report: T) {
        self.amend(|_| report);
    }

    /// Reports, keeping what matters of the report that has not been read.
    pub(crate) fn amend(&self, report: impl FnOnce(Option<T>) -> T) {
        let mut mailbox = lock(&self.shared.mailbox);
        *mailbox = Some(report(mailbox.take()));
        drop(mailbox);
        self.wake();
    }

    /// Breaks once the task has been cancelled. In a browser, others may have a turn meanwhile.
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        worker::yield_if_due();
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed)
    }

    /// Waits for `deadline`, or breaks as soon as the task is cancelled.
    pub(crate) fn sleep_until(&self, deadline: Instant) -> ControlFlow<()> {
        loop {
            self.flow()?;
            match deadline.checked_duration_since(Instant::now()) {
                Some(left) => worker::park_timeout(left),
                None => return ControlFlow::Continue(()),
            }
        }
    }

    fn wake(&self) {
        if !self.is_cancelled() {
            (self.waker.wake)();
        }
    }
}

// In `drop`, so that nobody waits for ever on work that has panicked.
impl<T> Drop for Link<T> {
    fn drop(&mut self) {
        self.shared.finished.store(true, Ordering::Release);
        self.wake();
    }
}
