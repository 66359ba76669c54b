//! The commands that ask a SAT solver.

mod find;
mod reverse;
mod search;

use clap::Subcommand;

use crate::console::Console;
use crate::error::{Result, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Sat {
    Reverse(reverse::Reverse),
    Find(find::Find),
}

impl Sat {
    pub(super) fn execute(self, console: &Console) -> Result<Status> {
        match self {
            Self::Reverse(command) => command.execute(console),
            Self::Find(command) => command.execute(console),
        }
    }
}
