//! A whole program, which is started for each puzzle.

use std::fmt;
use std::time::{Duration, Instant};

use gridgame_core::{Cells, Grid};
use gridgame_formats::{Document, Format, ReadOptions};

use crate::error::{Error, Result};
use crate::process::{self, Ending, Stop, shell};
use crate::{Puzzle, Reply, Solution};

/// The form in which a program gets each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    /// Rows, columns, the cells, k, 9 and the nine rules, as an online judge sends them.
    Judge,
    /// One line with only the problem's own keys: `grid`, `rules` and `k`.
    Json,
}

impl Feed {
    /// What a program reads for this puzzle.
    pub fn input(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Judge => puzzle.to_judge_input(),
            Self::Json => puzzle.to_json(),
        }
    }
}

/// A shell command that reads a puzzle from stdin, and prints the grid and nothing else.
pub struct Program<'a> {
    /// The command.
    pub command: &'a str,
    /// What it reads.
    pub feed: Feed,
    /// Asked while it runs.
    pub stop: Stop<'a>,
}

impl Solution for Program<'_> {
    fn solve(&mut self, puzzle: &Puzzle, time_limit: Duration) -> Result<Reply> {
        let (deadline, input) = (Instant::now().checked_add(time_limit), self.feed.input(puzzle));
        Ok(match process::run(shell(self.command), input, deadline, self.stop)? {
            Ending::TimedOut => Reply::TimedOut,
            Ending::Flooded { stdout } => Reply::Flooded { output: stdout },
            // This is how a shell says that there is no such program, or that it may not be run.
            Ending::Exited { status, stderr, .. } if matches!(status.code(), Some(126 | 127)) => {
                let reason = stderr.lines().last().unwrap_or("check its name").to_owned();
                return Err(Error::Command { command: self.command.to_owned(), reason });
            }
            Ending::Exited { status, stderr, .. } if !status.success() => {
                Reply::Crashed { how: status.to_string(), stderr }
            }
            Ending::Exited { stdout, .. } => match read_grid(&stdout) {
                Ok(grid) => Reply::Grid(grid),
                Err(why) => Reply::Unreadable { output: stdout, why },
            },
        })
    }

    /// Its runtime has to start, too.
    fn least_time(&self) -> Duration {
        Duration::from_secs(5)
    }
}

impl fmt::Debug for Program<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("command", &self.command).finish_non_exhaustive()
    }
}

/// Takes a table or rows in brackets, and like any judge nothing besides.
fn read_grid(output: &str) -> Result<Grid, String> {
    if output.trim().is_empty() {
        return Err("it printed nothing".to_owned());
    }
    let document = Document::parse(output.as_bytes(), &ReadOptions::default());
    let document = document.map_err(|error| error.to_string())?;
    let is_plain =
        matches!(document.format, Format::Text | Format::Csv | Format::Json | Format::Puzzle);
    // One row in brackets has a note, but nothing beside it.
    let is_one_row = output.trim().lines().count() == 1 && output.trim().ends_with(']');
    match document.cells() {
        Cells::Bounded(grid) if is_plain && (document.notes.is_empty() || is_one_row) => {
            Ok(grid.clone())
        }
        _ => Err("it printed something besides the rows of the grid".to_owned()),
    }
}
