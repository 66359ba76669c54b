//! `gridgame completions`.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, NAME, examples};
use crate::console::Console;
use crate::error::{Result, Status};

/// Print a script with which a shell completes commands and flags
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("Bash", "gridgame completions bash > ~/.local/share/bash-completion/completions/gridgame"),
    ("Zsh, with ~/.zfunc in $fpath", "gridgame completions zsh > ~/.zfunc/_gridgame"),
    ("Fish", "gridgame completions fish > ~/.config/fish/completions/gridgame.fish"),
]))]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(self, console: &Console) -> Result<Status> {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), NAME, &mut script);
        console.stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}
