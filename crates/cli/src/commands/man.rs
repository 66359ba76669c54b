//! `gridgame man`, a hidden command for those who package the program.

use std::io;
use std::path::PathBuf;

use clap::{Args, Command, CommandFactory};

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
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        let shown = command.get_subcommands().filter(|command| !command.is_hide_set());
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| shown.chain([&command]).try_for_each(|command| self.write(command)))
            .map_err(|error| Error::io("write to", self.folder.display(), error))?;
        Ok(Status::Done)
    }

    fn write(&self, command: &Command) -> io::Result<()> {
        let (page, mut roff) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render(&mut roff)?;
        let roff = String::from_utf8_lossy(&roff).replace(".SH EXTRA\nExamples:", ".SH EXAMPLES");
        std::fs::write(self.folder.join(page.get_filename()), roff)
    }
}
