//! Receiving a batch's answers, and keeping stderr short however many there are.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ordered::Sink;
use crate::console::{Console, ProgressBar, Source};
use crate::error::{Error, Result, Status};
use crate::words::counted;

/// This many errors are shown in full, and this many different notes.
const SHOWN: usize = 10;

pub(super) enum Outcome {
    /// With these notes.
    Answered(Vec<String>),
    /// The item that starts on this line is at fault.
    Refused(u64, Error),
    Fatal(Error),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) seen: u64,
    pub(super) failed: u64,
}

pub(super) struct BatchWriter<'a> {
    console: &'a Console<'a>,
    source: &'a Source<'a>,
    out: &'a mut (dyn Write + Send),
    bar: &'a ProgressBar<'a>,
    /// The items seen, where the workers can read it to keep the bar alive.
    seen: &'a AtomicU64,
    failed: u64,
    notes: HashSet<String>,
}

impl<'a> BatchWriter<'a> {
    pub(super) fn new(
        console: &'a Console,
        source: &'a Source,
        out: &'a mut (dyn Write + Send),
        bar: &'a ProgressBar,
        seen: &'a AtomicU64,
    ) -> Self {
        Self { console, source, out, bar, seen, failed: 0, notes: HashSet::new() }
    }

    pub(super) fn tally(&self) -> Tally {
        Tally { seen: self.seen.load(Relaxed), failed: self.failed }
    }
}

impl Sink<Outcome> for BatchWriter<'_> {
    fn finish_item(&mut self, outcome: Outcome) -> Result {
        match outcome {
            Outcome::Answered(notes) => {
                for note in notes {
                    if self.notes.len() < SHOWN && self.notes.insert(note.clone()) {
                        self.console.note(note);
                    }
                }
            }
            Outcome::Refused(line, error) => {
                self.failed += 1;
                if self.failed <= SHOWN as u64 {
                    self.console.report(&error.within_line(self.source.name(), line));
                }
            }
            Outcome::Fatal(error) if error.status() == Status::Interrupted => {
                let done = counted(self.tally().seen, "puzzle");
                return Err(Error::interrupted(format!("{}, after {done}", error.cause())));
            }
            Outcome::Fatal(error) => return Err(error),
        }
        self.bar.set(self.seen.fetch_add(1, Relaxed) + 1);
        Ok(())
    }
}

impl Write for BatchWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
