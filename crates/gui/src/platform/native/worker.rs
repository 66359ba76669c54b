//! Workers are threads.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

pub(crate) use std::thread::park_timeout;

#[derive(Debug)]
pub(crate) struct Worker(JoinHandle<()>);

impl Worker {
    pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let spawned = thread::Builder::new().spawn(move || {
            lower_priority();
            work();
        });
        spawned.map(Self)
    }

    /// Ends its [`park_timeout`].
    pub(crate) fn unpark(&self) {
        self.0.thread().unpark();
    }

    /// Waits for it, as the process is about to end.
    pub(crate) fn join(self) {
        let _ = self.0.join();
    }
}

/// The system sees to that.
pub(crate) fn yield_if_due() {}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Linux would let a busy worker hold up a frame for several of its time slices. There the priority
/// is a thread's own, and the engine's threads inherit it.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    if rustix::process::nice(10).is_ok() {
        // A new thread may have pushed the window's aside.
        thread::yield_now();
    }
}
