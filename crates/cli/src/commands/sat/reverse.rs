//! `gridgame reverse`.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use gridgame_core::study::{self, Conclusion, Ending};
use gridgame_core::{Count, Progress};
use gridgame_formats::Details;

use super::search::{SearchArgs, conclude, observed, write_dimacs};
use crate::arguments::{WorldArgs, no_effect, two_state, universe, values};
use crate::commands::examples;
use crate::console::{Console, Output};
use crate::error::{Error, Result, Status};
use crate::words::counted;

/// Find a grid that becomes this one
///
/// Every answer is played forward before it is shown. If it is proved that there is none, this is a
/// Garden of Eden, and the exit status is 1. On the open plane the message says how far the proof
/// reaches: within the margin, within any margin, or whatever surrounds the pattern.
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("What was it a turn ago?", "gridgame reverse grid.csv --alive 3,5"),
    ("The smallest grandparent of a glider", "echo xq4_153 | gridgame reverse -k 2 --fewest"),
    ("How many parents has a small grid?", "gridgame reverse puzzle.json --count"),
    ("A hard case, for a stronger solver", "gridgame reverse soup.rle -k 3 --dimacs -o soup.cnf"),
]))]
pub(in crate::commands) struct Reverse {
    /// The puzzle or pattern [default: stdin]
    file: Option<PathBuf>,

    /// The turns to go back; a k in the file plays no part
    #[arg(short = 'k', long, default_value = "1", value_parser = values::positive_number, allow_negative_numbers = true)]
    turns: NonZeroU64,

    /// On the open plane, how far a parent may reach beyond the bounding box [default: k + 2]
    #[arg(long, value_name = "CELLS", allow_negative_numbers = true)]
    margin: Option<u64>,

    /// Give only the number of parents; they are counted one by one, so the grid must be small
    #[arg(long, conflicts_with_all = ["fewest", "results", "dimacs", "to"])]
    count: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    world: WorldArgs,
}

impl Reverse {
    pub(super) fn execute(mut self, console: &Console) -> Result<Status> {
        let output = self.search.output.open(console)?;
        let mut document = self.world.read(self.file.as_deref(), console)?;
        let (format, notes) = (document.format, std::mem::take(&mut document.notes));
        let end = two_state(universe(document, self.world.settings()?)?.0, "reverse")?;
        let mut reverse = study::Reverse::new(&end).with_turns(self.turns.get());
        if let Some(margin) = self.margin {
            if end.edges().is_bounded() {
                return Err(no_effect("--margin", "on a bounded grid"));
            }
            reverse = reverse.with_margin(margin);
        }
        console.notes(&notes);

        let conclusion = if self.search.dimacs {
            return write_dimacs(&|observer| reverse.to_dimacs(observer), output, console);
        } else if self.count {
            self.write_count(&reverse, output, console)?
        } else {
            let mut details = Details::default();
            details.turns = Some(self.turns.get().into());
            let search = &self.search;
            search.write_results(
                &|goal, each, observer| reverse.run(goal, each, observer),
                (format, &details),
                output,
                console,
            )?
        };
        let status = conclude(&conclusion, console)?;
        if (status, conclusion.ending) == (Status::No, Ending::Exhausted) && end.grid().is_none() {
            console.note("--margin looks further");
        }
        Ok(status)
    }

    fn write_count(
        &self,
        reverse: &study::Reverse,
        mut output: Output,
        console: &Console,
    ) -> Result<Conclusion> {
        let (_polling, mut reached) = (console.interrupt().polling(), Count::ZERO);
        let conclusion = observed("parents", console, |observer| {
            reverse.count(self.search.time_limit, |progress: &Progress| {
                reached.clone_from(progress.done());
                observer(progress)
            })
        });
        let conclusion = conclusion.map_err(|error| match error.status() {
            Status::Interrupted => {
                Error::interrupted(format!("interrupted after {}", counted(reached, "parent")))
            }
            _ => error,
        })?;
        if conclusion.ending != Ending::Unknown {
            writeln!(output, "{}", conclusion.found)?;
            output.finish()?;
        }
        Ok(conclusion)
    }
}
