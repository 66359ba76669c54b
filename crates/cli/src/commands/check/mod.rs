//! `gridgame check`.

mod cases;
mod compare;
mod program;
mod report;
mod trial;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};

use self::program::Program;
use self::trial::Trial;
use super::examples;
use crate::arguments::{no_effect, seconds};
use crate::console::Console;
use crate::error::{Error, Result, Status};

const JUDGE: &str = "Judging a program";

/// Compare answers with fixtures, or judge your own solution
///
/// A fixture is a JSON puzzle with an `expected` grid. Without --command, gridgame's own answers
/// are compared with those grids.
///
/// With --command, your program is started for each puzzle, reads it from stdin and prints the grid
/// after k turns, as rows of 0 and 1 or as JSON. A failure is shrunk to a smallest puzzle, and a
/// classic mistake is named.
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("Test this installation on the built-in fixtures", "gridgame check"),
    ("Test your own fixtures", "gridgame check cases/"),
    ("Judge a solution that reads an online judge's input", "gridgame check --command 'python3 mine.py'"),
    ("Judge one that reads JSON, and harder", "gridgame check --command 'node mine.js' --feed json --puzzles 1000"),
]))]
pub(super) struct Check {
    /// Fixture files, or folders of them; `-` is stdin [default: the built-in fixtures]
    #[arg(value_name = "FIXTURE")]
    fixtures: Vec<PathBuf>,

    /// The shell command that starts the program
    #[arg(long, value_name = "CMD", help_heading = JUDGE)]
    command: Option<String>,

    /// The form in which it gets each puzzle [default: judge]
    #[arg(long, help_heading = JUDGE)]
    feed: Option<Feed>,

    /// The time that it has for each puzzle [default: from 5 for a tiny one to 55 for the largest]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = JUDGE)]
    time_limit: Option<Duration>,

    /// How many random puzzles join the fixtures [default: 100, or 0 with FIXTURE]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=100_000), help_heading = JUDGE)]
    puzzles: Option<u32>,

    /// The seed of the random puzzles [default: 1]
    #[arg(long, value_name = "N", help_heading = JUDGE)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Feed {
    /// Rows, columns, the cells, k, 9, and the nine rules
    Judge,
    /// One line with "grid", "rules" and "k"
    Json,
}

impl Check {
    pub(super) fn execute(self, console: &Console) -> Result<Status> {
        let Some(command) = &self.command else {
            let judging_flags = [
                ("--feed", self.feed.is_some()),
                ("--time-limit", self.time_limit.is_some()),
                ("--puzzles", self.puzzles.is_some()),
                ("--seed", self.seed.is_some()),
            ];
            return match judging_flags.iter().find(|(_, given)| *given) {
                Some((flag, _)) => Err(no_effect(flag, "without --command")),
                None => compare::compare(&self.fixtures, console),
            };
        };
        if command.trim().is_empty() {
            return Err(Error::usage("--command is empty")
                .hint("give one, as in `--command 'python3 mine.py'`"));
        }
        let random = self.puzzles.unwrap_or(if self.fixtures.is_empty() { 100 } else { 0 });
        if random == 0 && self.seed.is_some() {
            return Err(no_effect("--seed", "without random puzzles").hint("--puzzles N adds some"));
        }
        let trial = Trial {
            console,
            program: Program { command },
            time_limit: self.time_limit,
            feed: self.feed.unwrap_or(Feed::Judge),
        };
        trial.hold(&self.fixtures, random as usize, self.seed.unwrap_or(1))
    }
}
