//! Ctrl-C.
//!
//! The signal raises a flag, which long work polls so that it can stop tidily. Work that cannot
//! poll, such as a blocked read, is cut short by a watchdog. A second signal always ends the
//! process at once.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::lock;
use crate::error::{Error, Result, Status};

const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

/// Whether the user has asked to stop.
#[derive(Default)]
pub(crate) struct Interrupt {
    requested: Arc<AtomicBool>,
    attendants: AtomicUsize,
    litter: Mutex<Vec<PathBuf>>,
}

impl Interrupt {
    /// One that the process's signals raise.
    pub(super) fn from_signals() -> io::Result<Arc<Self>> {
        let interrupt = Arc::<Self>::default();
        for signal in SIGNALS {
            let (status, flag) = (Status::Interrupted as i32, &interrupt.requested);
            signal_hook::flag::register_conditional_shutdown(signal, status, Arc::clone(flag))?;
            signal_hook::flag::register(signal, Arc::clone(flag))?;
        }
        #[cfg(unix)]
        {
            let mut signals = signal_hook::iterator::Signals::new(SIGNALS)?;
            let interrupt = Arc::clone(&interrupt);
            std::thread::Builder::new().spawn(move || {
                if signals.forever().next().is_some() {
                    interrupt.end_when_unattended();
                }
            })?;
        }
        Ok(interrupt)
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.requested.load(SeqCst)
    }

    /// The answer for an engine's observer.
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        if self.is_requested() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub(crate) fn check(&self) -> Result {
        if self.is_requested() {
            return Err(Error::interrupted("interrupted"));
        }
        Ok(())
    }

    /// Keeps the watchdog off while the result lives. Its holder promises to poll.
    pub(crate) fn attend(&self) -> Attendant<'_> {
        self.attendants.fetch_add(1, SeqCst);
        Attendant(self)
    }

    /// Names a temporary file for the watchdog to remove, as it runs no destructors.
    pub(super) fn remove_on_exit(&self, path: &Path) {
        let mut litter = lock(&self.litter);
        litter.retain(|path| path.exists());
        litter.push(path.to_owned());
    }

    #[cfg_attr(not(unix), expect(dead_code))]
    fn end_when_unattended(&self) -> ! {
        const TICK: std::time::Duration = std::time::Duration::from_millis(10);
        const PATIENCE: u32 = 10;
        let mut unattended = 0;
        while unattended < PATIENCE {
            std::thread::sleep(TICK);
            unattended = match self.attendants.load(SeqCst) {
                0 => unattended + 1,
                _ => 0,
            };
        }
        for path in lock(&self.litter).iter() {
            let _ = std::fs::remove_file(path);
        }
        let _ = writeln!(io::stderr(), "interrupted");
        std::process::exit(Status::Interrupted as i32)
    }
}

/// See [`Interrupt::attend`].
#[must_use]
pub(crate) struct Attendant<'a>(&'a Interrupt);

impl Drop for Attendant<'_> {
    fn drop(&mut self) {
        self.0.attendants.fetch_sub(1, SeqCst);
    }
}
