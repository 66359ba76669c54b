//! The commands that ask a SAT solver.

use clap::Subcommand;

use crate::console::Console;
use crate::error::{Result, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Sat {}

impl Sat {
    pub(super) fn execute(self, _: &Console) -> Result<Status> {
        match self {}
    }
}
