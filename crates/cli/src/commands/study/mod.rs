//! The commands that answer questions about a run.

use clap::Subcommand;

use crate::console::Console;
use crate::error::{Result, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Study {}

impl Study {
    pub(super) fn execute(self, _console: &Console) -> Result<Status> {
        match self {}
    }
}
