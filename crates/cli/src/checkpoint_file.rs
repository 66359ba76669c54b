//! The file of `--checkpoint`, and when it is saved.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use gridgame_formats::ErrorKind;

use crate::console::{Console, Output};
use crate::error::{Error, Result};

/// Saves come soon at first and then ever more rarely, down to one in this time.
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);
const FIRST_INTERVAL: Duration = Duration::from_secs(1);

const LEFT_ALONE: &str = "it was left as it is; name another file, or remove it to start afresh";

type Formatted<T> = Result<T, gridgame_formats::Error>;

pub(crate) struct CheckpointFile<'a> {
    console: &'a Console<'a>,
    path: &'a Path,
    interval: Duration,
    due: Instant,
}

impl<'a> CheckpointFile<'a> {
    /// It need not exist.
    pub(crate) fn new(console: &'a Console, path: &'a Path) -> Result<Self> {
        if path == "-" || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            let cause = format!("{} is not a regular file", path.display());
            return Err(Error::usage(cause).hint(LEFT_ALONE));
        }
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")) {
            return Err(
                Error::usage("a checkpoint cannot be zipped").hint("choose a name without .gz")
            );
        }
        drop(console.output(Some(path))?);
        Ok(Self { console, path, interval: FIRST_INTERVAL, due: Instant::now() + FIRST_INTERVAL })
    }

    pub(crate) fn path(&self) -> &'a Path {
        self.path
    }

    /// What was saved, if anything was.
    pub(crate) fn load<T>(&self, read: impl FnOnce(File) -> Formatted<T>) -> Result<Option<T>> {
        let unreadable = |error| Error::io("read", self.path.display(), error);
        let file = match File::open(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(unreadable)?,
        };
        // An empty file, as `mktemp` makes it, holds nothing that could be lost.
        if file.metadata().map_err(unreadable)?.len() == 0 {
            return Ok(None);
        }
        read(file).map(Some).map_err(|error| {
            match error.kind() == ErrorKind::Input && error.hint().is_none() {
                true => self.refuse(error.into()),
                false => Error::from(error).within(self.path.display()),
            }
        })
    }

    /// The error for a file that holds something else.
    pub(crate) fn refuse(&self, error: Error) -> Error {
        error.within(self.path.display()).hint(LEFT_ALONE)
    }

    pub(crate) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub(crate) fn save(&mut self, write: impl FnOnce(&mut Output) -> Formatted<()>) -> Result {
        let started = Instant::now();
        let mut file = self.console.output(Some(self.path))?;
        write(&mut file)?;
        file.finish()?;
        // However large the state, saving takes at most a twentieth of the time.
        self.interval = LONGEST_INTERVAL.min(2 * self.interval);
        self.due = Instant::now() + self.interval.max(20 * started.elapsed());
        Ok(())
    }
}
