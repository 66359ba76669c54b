//! Ctrl-C, `SIGTERM`, and the `SIGHUP` of a terminal that closes.
//!
//! The signal raises a flag, which long work polls so that it can stop tidily. Work that cannot
//! poll, such as a blocked read, is cut short by a watchdog. A further signal ends the process at
//! once.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::lock;
use crate::error::{Error, Result, Status};

const TICK: Duration = Duration::from_millis(10);
/// The watchdog ends the process when nobody has been polling for this long.
const GRACE_PERIOD: Duration = Duration::from_millis(100);
/// Signals this close together count as one: `timeout`, for one, sends each twice.
const DEBOUNCE: Duration = Duration::from_millis(300);

/// Whether the user has asked to stop.
#[derive(Default)]
pub(crate) struct Interrupt {
    requested: Arc<AtomicBool>,
    /// Whether the next signal ends the process.
    armed: Arc<AtomicBool>,
    pollers: AtomicUsize,
    temporary_files: Mutex<Vec<PathBuf>>,
}

impl Interrupt {
    /// One that the process's signals raise.
    pub(super) fn from_signals() -> io::Result<Arc<Self>> {
        let interrupt = Arc::<Self>::default();
        let watchdog = Arc::clone(&interrupt);
        let stopping: Vec<_> = [SIGINT, SIGTERM].into_iter().chain(hangup()).collect();
        #[cfg(unix)]
        let mut signals = signal_hook::iterator::Signals::new(&stopping)?;
        for signal in stopping {
            signal_hook::flag::register(signal, Arc::clone(&interrupt.requested))?;
        }
        // A hangup may come twice with nobody being impatient, so it never cuts a save short.
        for signal in [SIGINT, SIGTERM] {
            let (status, armed) = (Status::Interrupted as i32, Arc::clone(&interrupt.armed));
            signal_hook::flag::register_conditional_shutdown(signal, status, armed)?;
        }
        // Should there be no thread to spare, the flag still works.
        let _ = thread::Builder::new().spawn(move || {
            #[cfg(unix)]
            signals.forever().next();
            while !watchdog.is_requested() {
                thread::sleep(TICK);
            }
            watchdog.exit_when_unpolled();
        });
        Ok(interrupt)
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.requested.load(SeqCst)
    }

    /// The answer for an engine's observer.
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        if self.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn check(&self) -> Result {
        if self.is_requested() {
            return Err(Error::interrupted("interrupted"));
        }
        Ok(())
    }

    /// Keeps the watchdog off while the result lives. Its holder promises to poll.
    pub(crate) fn polling(&self) -> PollingGuard<'_> {
        self.pollers.fetch_add(1, SeqCst);
        PollingGuard(self)
    }

    /// Names a temporary file for the watchdog to remove, as it runs no destructors.
    pub(super) fn remove_on_exit(&self, path: &Path) {
        let mut temporary_files = lock(&self.temporary_files);
        temporary_files.retain(|path| path.exists());
        temporary_files.push(path.to_owned());
    }

    fn exit_when_unpolled(&self) -> ! {
        let (signalled, mut polled) = (Instant::now(), Instant::now());
        while polled.elapsed() < GRACE_PERIOD {
            thread::sleep(TICK);
            self.armed.store(signalled.elapsed() > DEBOUNCE, SeqCst);
            if self.pollers.load(SeqCst) > 0 {
                polled = Instant::now();
            }
        }
        for path in lock(&self.temporary_files).iter() {
            let _ = std::fs::remove_file(path);
        }
        let _ = writeln!(io::stderr(), "interrupted");
        std::process::exit(Status::Interrupted as i32)
    }
}

/// `SIGHUP`, unless the process was started with it ignored, as `nohup` does.
#[cfg(target_os = "linux")]
fn hangup() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

/// Elsewhere only unsafe code can ask whether it is ignored, and a handler would defeat `nohup`.
#[cfg(not(target_os = "linux"))]
fn hangup() -> Option<i32> {
    None
}

/// See [`Interrupt::polling`].
#[must_use]
pub(crate) struct PollingGuard<'a>(&'a Interrupt);

impl Drop for PollingGuard<'_> {
    fn drop(&mut self) {
        self.0.pollers.fetch_sub(1, SeqCst);
    }
}
