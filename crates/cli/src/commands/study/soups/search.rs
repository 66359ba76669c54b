//! Playing the soups, with progress and a checkpoint.

use std::ops::{ControlFlow, Range};
use std::path::Path;

use gridgame_core::study::Census;
use gridgame_core::{AdvanceError, Settings};
use gridgame_formats::{read_census, write_census};

use crate::checkpoint_file::CheckpointFile;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::words::{counted, exact};

pub(super) struct Search<'a> {
    census: Census,
    numbers: Range<u64>,
    checkpoint: Option<CheckpointFile<'a>>,
    console: &'a Console<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(census: Census, numbers: Range<u64>, console: &'a Console) -> Self {
        Self { census, numbers, checkpoint: None, console }
    }

    pub(super) fn census(&self) -> &Census {
        &self.census
    }

    /// Takes up the census at `path`, if there is one, and keeps it there from now on.
    pub(super) fn resume(&mut self, path: &'a Path) -> Result {
        let file = CheckpointFile::new(self.console, path)?;
        if let Some(saved) = file.load(read_census)? {
            let refuse = |cause: String| file.refuse(Error::usage(cause));
            let merged = self.census.merge(&saved);
            merged
                .map_err(|error| refuse(format!("the flags do not fit the checkpoint: {error}")))?;
            let Range { start, end } = self.numbers;
            if let Some(other) = saved.ranges().iter().find(|it| it.start < start || it.end > end) {
                return Err(refuse(format!(
                    "the checkpoint has the soups {} to {}, and not all of those are asked for",
                    other.start,
                    other.end - 1
                )));
            }
            let done = counted(saved.played(), "soup");
            self.console.note(format!("going on after the {done} in {}", path.display()));
        }
        self.checkpoint = Some(file);
        Ok(())
    }

    pub(super) fn run(&mut self, settings: Settings) -> Result {
        let Self { census, numbers, checkpoint, console } = self;
        let total = numbers.end - numbers.start;
        let bar = console.progress(total, "soups").starting_at(census.played().into());
        let (mut is_first, mut saved) = (true, Ok(()));
        let each = |census: &Census| {
            if std::mem::take(&mut is_first) && census.explodes() == Some(true) {
                console.note(format!(
                    "soups explode under {}, so expect few objects; one counts as growing once \
                     192x192 cells are changing",
                    census.soups().rule()
                ));
            }
            if let Some(file) = checkpoint.as_mut().filter(|file| file.is_due()) {
                saved = file.save(|out| write_census(census, out));
            }
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = census.search(numbers.clone(), settings, each, |progress| {
            bar.set(progress.done());
            console.interrupt().flow()
        });
        saved?;
        let mut kept = String::new();
        if let Some(file) = checkpoint {
            file.save(|out| write_census(census, out))?;
            kept = format!("; the same command goes on from {}", file.path().display());
        }
        let done = format!("after {} of {}", exact(census.played()), counted(total, "soup"));
        outcome.map_err(|error| match error {
            AdvanceError::Stopped => Error::interrupted(format!("interrupted {done}{kept}")),
            _ => Error::from(error).hint(format!("it stopped {done}; raise --max-memory")),
        })
    }
}
