//! `check --command`: setting a program its puzzles.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridgame_core::{Cells, Grid};
use gridgame_formats::{Document, Format, ReadOptions};
use serde_json::json;

use super::Feed;
use super::cases::for_each_case;
use super::program::{Ending, Program};
use super::report::{Findings, describe, verdict, write_findings};
use crate::console::Console;
use crate::error::{Error, Result, Status};
use crate::judge::{Failure, Puzzle, Reply, diagnose, random_puzzles, shrink};
use crate::words::counted;

/// Shrinking starts no further run after this time.
const SHRINKING_TIME: Duration = Duration::from_secs(30);

pub(super) struct Trial<'a> {
    pub(super) console: &'a Console<'a>,
    pub(super) program: Program<'a>,
    pub(super) time_limit: Option<Duration>,
    pub(super) feed: Feed,
}

impl Trial<'_> {
    /// Sets the fixtures and `random` further puzzles, the easiest first, up to the first failure.
    pub(super) fn hold(&self, fixtures: &[PathBuf], random: usize, seed: u64) -> Result<Status> {
        let mut puzzles = self.fixtures(fixtures)?;
        let label = format!("random, seed {seed}");
        puzzles.extend(random_puzzles(seed, random).map(|puzzle| (label.clone(), puzzle)));
        puzzles.sort_by_key(|(_, puzzle)| puzzle.work());
        let total = puzzles.len() as u64;
        if total == 0 {
            return Err(Error::usage("no fixture lies within the limits of the original problem")
                .hint("it has nine rules, dead edges, 1 to 1,000 cells and k up to 1,000"));
        }

        let bar = self.console.progress(total, "puzzles");
        let mut slowest = (Duration::ZERO, String::new());
        for (number, (label, puzzle)) in (1..).zip(puzzles) {
            let started = Instant::now();
            let reply = self.ask(&puzzle)?;
            slowest = slowest.max((started.elapsed(), describe(&puzzle)));
            if let Some(failure) = Failure::of(puzzle, reply) {
                drop(bar);
                self.investigate(failure, &format!("puzzle {number} of {total}: {label}"))?;
                return Ok(Status::No);
            }
            bar.set(number);
        }
        drop(bar);
        verdict(
            self.console,
            true,
            format!("Accepted: {total} of {} passed", counted(total, "puzzle")),
        )?;
        let (time, puzzle) = slowest;
        self.console.note(format!("the slowest took {:.2} s: {puzzle}", time.as_secs_f64()));
        Ok(Status::Done)
    }

    fn fixtures(&self, paths: &[PathBuf]) -> Result<Vec<(String, Puzzle)>> {
        let (mut puzzles, mut skipped) = (Vec::new(), 0);
        for_each_case(paths, self.console, |case| {
            let turns = case.turns.to_u64();
            match turns.and_then(|turns| Puzzle::within_limits(&case.world, turns)) {
                Some(puzzle) if puzzle.answer() == case.expected => {
                    puzzles.push((case.label, puzzle));
                }
                Some(_) => {
                    let cause = format!("the expected grid of {} is wrong", case.label);
                    return Err(
                        Error::usage(cause).hint("`check` without --command shows the right one")
                    );
                }
                None => skipped += 1,
            }
            Ok(())
        })?;
        if skipped > 0 && !paths.is_empty() {
            let skipped = counted(skipped, "fixture");
            self.console
                .note(format!("skipped {skipped} beyond the limits of the original problem"));
        }
        Ok(puzzles)
    }

    /// Looks for a classic mistake and a smallest puzzle, and reports them.
    fn investigate(&self, failure: Failure, label: &str) -> Result {
        let bar = self.console.counter("tries to shrink the failure");
        let (mut tries, mut stop) = (0, None);
        let mut ask = |puzzle: &Puzzle| {
            tries += 1;
            bar.set(tries);
            self.ask(puzzle).map_err(|error| stop = Some(error)).ok()
        };
        let mistake = diagnose(&failure, &mut ask);
        let (started, mut in_time) = (Instant::now(), true);
        let failure = shrink(failure, |puzzle| {
            in_time = started.elapsed() < SHRINKING_TIME;
            in_time.then(|| ask(puzzle))?
        });
        drop(bar);
        let findings = Findings {
            label,
            program: &self.program,
            input: &self.input(&failure.puzzle)?,
            time_limit: self.time_limit(&failure.puzzle),
            failure,
            is_smallest: in_time && stop.is_none(),
            mistake,
        };
        write_findings(self.console, &findings)?;
        stop.map_or(Ok(()), Err)
    }

    /// By default a hang is found soon, and yet a plain solution in a slow language passes.
    fn time_limit(&self, puzzle: &Puzzle) -> Duration {
        const UPDATES_A_SECOND: u64 = 20_000;
        self.time_limit.unwrap_or(Duration::from_secs(5 + puzzle.work() / UPDATES_A_SECOND))
    }

    fn input(&self, puzzle: &Puzzle) -> Result<String> {
        let world = puzzle.world_after(0);
        match self.feed {
            // Only the problem's own three keys, without the version that a saved puzzle has.
            Feed::Json => {
                let (grid, rules) = (json!(puzzle.grid.to_rows()), json!(world.rule().words()));
                Ok(format!("{{\"grid\": {grid}, \"rules\": {rules}, \"k\": {}}}\n", puzzle.turns))
            }
            Feed::Judge => {
                let (mut document, mut input) = (Document::new(world), Vec::new());
                document.details.turns = Some(puzzle.turns.into());
                document.write(Format::Judge, &mut input)?;
                Ok(text(&input))
            }
        }
    }

    fn ask(&self, puzzle: &Puzzle) -> Result<Reply> {
        let input = self.input(puzzle)?.into_bytes();
        Ok(match self.program.run(input, self.time_limit(puzzle), self.console.interrupt())? {
            Ending::TimedOut => Reply::TimedOut,
            Ending::Flooded { stdout } => Reply::Flooded { output: text(&stdout) },
            // This is how a shell says that there is no such program, or that it may not be run.
            Ending::Exited { status, stderr, .. } if matches!(status.code(), Some(126 | 127)) => {
                let cause = format!("the command `{}` cannot be started", self.program.command);
                return Err(Error::usage(cause)
                    .hint(text(&stderr).lines().last().unwrap_or("check its name")));
            }
            Ending::Exited { status, stderr, .. } if !status.success() => {
                Reply::Crashed { how: status.to_string(), stderr: text(&stderr) }
            }
            Ending::Exited { stdout, .. } => match read_grid(&stdout) {
                Ok(grid) => Reply::Grid(grid),
                Err(why) => Reply::Unreadable { output: text(&stdout), why },
            },
        })
    }
}

/// Takes a table or JSON rows, and like any judge nothing besides.
fn read_grid(output: &[u8]) -> Result<Grid, String> {
    if output.trim_ascii().is_empty() {
        return Err("it printed nothing".to_owned());
    }
    let document =
        Document::parse(output, &ReadOptions::default()).map_err(|error| error.to_string())?;
    let is_plain =
        matches!(document.format, Format::Text | Format::Csv | Format::Json | Format::Puzzle);
    match document.cells() {
        Cells::Bounded(grid) if is_plain && document.notes.is_empty() => Ok(grid.clone()),
        _ => Err("it printed something besides the rows of the grid".to_owned()),
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
