//! `run --checkpoint`: a long run's state in a file.

use std::fs::{self, File};
use std::path::Path;

use gridgame_core::{Count, Universe};
use gridgame_formats::CheckpointCodec;

use crate::checkpoint_file::CheckpointFile;
use crate::console::Console;
use crate::error::{Error, Result};

pub(super) struct Checkpoint<'a> {
    file: CheckpointFile<'a>,
    codec: CheckpointCodec,
}

impl<'a> Checkpoint<'a> {
    /// The checkpoint at `path` of the run from `start` to the turn `last`. It need not exist.
    pub(super) fn new(
        console: &'a Console,
        path: &'a Path,
        start: &Universe,
        last: &Count,
    ) -> Result<Self> {
        let file = CheckpointFile::new(console, path)?;
        Ok(Self { file, codec: CheckpointCodec::of_universe(start, last)? })
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    /// The state that was saved, if any was, with the settings of `start`.
    pub(super) fn load(&self, start: &Universe) -> Result<Option<Universe>> {
        let Some(mut universe) = self.file.load(|file| self.codec.read_universe(file))? else {
            return Ok(None);
        };
        universe.set_settings(start.settings())?;
        Ok(Some(universe))
    }

    pub(super) fn is_due(&self) -> bool {
        self.file.is_due()
    }

    pub(super) fn save(&mut self, universe: &Universe) -> Result {
        self.file.save(|out| self.codec.write_universe(universe, out))
    }

    /// Removes the file once the answer is safe, unless the answer has taken its place.
    pub(super) fn remove(self) -> Result {
        let path = self.path();
        if File::open(path).is_ok_and(CheckpointCodec::recognises) {
            fs::remove_file(path).map_err(|error| Error::io("remove", path.display(), error))?;
        }
        Ok(())
    }
}
