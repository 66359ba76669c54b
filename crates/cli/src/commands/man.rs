//! `gridgame man`, a hidden command for those who package the program.

use std::path::PathBuf;

use clap::{Args, CommandFactory};

use super::Cli;
use crate::console::Console;
use crate::error::{Error, Result, Status};

/// Write the manual pages into a folder
#[derive(Args, Debug)]
pub(super) struct Man {
    /// The folder, which is made if need be
    folder: PathBuf,
}

impl Man {
    pub(super) fn execute(self, _console: &Console) -> Result<Status> {
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &self.folder))
            .map_err(|error| Error::io("write to", self.folder.display(), error))?;
        Ok(Status::Done)
    }
}
