//! `gridgame exercise`.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use gridgame_formats::printable;

use super::examples;
use crate::console::Console;
use crate::error::{Error, Result, Status};

const LEAST: i64 = gridgame_judge::Exercise::LEAST_PUZZLES as i64;

/// Write the exercise for a class: a statement, starter files and test data
///
/// The folder is a problem package as Kattis and DOMjudge read it. Its puzzles reach the limits of
/// the problem, and catch every classic mistake. No file is ever overwritten.
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("Set the exercise, with puzzles that students cannot draw again", "gridgame exercise -o gridgame --seed 90210"),
    ("Score what they hand in on those puzzles", "gridgame check gridgame/data --solution submissions/"),
]))]
pub(super) struct Exercise {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// How many puzzles there are, with the two samples; at least 10
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(LEAST..=10_000))]
    puzzles: u32,

    /// The seed of the secret puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Exercise {
    pub(super) fn execute(self, console: &Console) -> Result<Status> {
        use gridgame_judge::Error::Io;

        let exercise = gridgame_judge::Exercise::new(self.seed, self.puzzles as usize);
        // Ctrl-C must not leave half a package.
        let _polling = console.interrupt().polling();
        exercise.write(&self.output).map_err(|error| match error {
            Io { action, source } if source.kind() == ErrorKind::AlreadyExists => {
                Error::usage(format!("cannot {action}: it exists, and is never overwritten"))
                    .hint("nothing was written; choose a new folder")
            }
            error => error.into(),
        })?;
        let samples = gridgame_judge::Exercise::SAMPLES;
        let secret = self.puzzles as usize - samples;
        writeln!(
            console.stdout(),
            "Wrote the exercise to {}\n\n\
             For the students:\n  \
               problem.txt     the statement\n  \
               attachments/    a starter file for each language\n  \
               data/sample/    {samples} puzzles with their answers\n\
             For you alone:\n  \
               data/secret/    {secret} puzzles with their answers\n  \
               submissions/    a solution",
            printable(&self.output.to_string_lossy())
        )?;
        Ok(Status::Done)
    }
}
