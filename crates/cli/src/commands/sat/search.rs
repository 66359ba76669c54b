//! What `reverse` and `find` share: their flags, writing results, and how they end.

use std::io::Write;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::Duration;

use clap::Args;
use gridgame_core::study::{Conclusion, Ending, Goal, StudyError};
use gridgame_core::{AdvanceError, Progress, World};
use gridgame_formats::{Details, Format, write_answer};

use crate::arguments::{OutputArgs, values};
use crate::console::{Console, Output};
use crate::error::{Error, Result, Status};
use crate::words::counted;

type Each<'a> = &'a mut dyn FnMut(World) -> ControlFlow<()>;
type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;
type Searched<T> = Result<T, StudyError>;

#[derive(Args, Debug)]
pub(super) struct SearchArgs {
    /// Give what has the fewest live cells
    #[arg(long)]
    fewest: bool,

    /// Give up to this many different results, or `all` [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::number_or_all, allow_negative_numbers = true)]
    results: Option<NonZeroU64>,

    /// Give up after this long, with what there is so far and status 3
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    pub(super) time_limit: Option<Duration>,

    /// Solve nothing, and write the problem as DIMACS CNF for another solver
    #[arg(long, conflicts_with_all = ["fewest", "results", "time_limit", "to"])]
    pub(super) dimacs: bool,

    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl SearchArgs {
    /// Writes the results as they come. Those so far are kept, however the search ends.
    pub(super) fn write_results(
        &self,
        search: &dyn Fn(Goal, Each, Observer) -> Searched<Conclusion>,
        (input, details): (Format, &Details),
        mut output: Output,
        console: &Console,
    ) -> Result<Conclusion> {
        let goal = Goal::default()
            .with_results(self.results.unwrap_or(NonZeroU64::MIN))
            .with_fewest_cells(self.fewest)
            .with_time_limit(self.time_limit);
        let format = self.output.format(input);
        let (mut found, mut notes, mut written) =
            (0, Vec::from_iter(self.output.note(format)), Ok(()));
        let mut write = |world: World| -> Result {
            if found > 0 {
                output.write_all(format.separator().as_bytes())?;
            }
            found += 1;
            let lost = write_answer(&world, details, format, &mut output)?;
            notes.extend(lost.into_iter().filter(|_| found == 1));
            Ok(())
        };
        let _polling = console.interrupt().polling();
        let searched = observed("conflicts", console, |observer| {
            let mut each = |world| {
                written = write(world);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            search(goal, &mut each, observer)
        });
        written?;
        if found == 0 {
            return searched;
        }
        output.finish()?;
        console.notes(&notes);
        searched.map_err(|error| {
            let doubt = if self.fewest { "; the last may not have the fewest cells" } else { "" };
            error.also(format!("it wrote {}{doubt}", counted(found, "result")))
        })
    }
}

pub(super) fn write_dimacs(
    encode: &dyn Fn(Observer) -> Searched<String>,
    mut output: Output,
    console: &Console,
) -> Result<Status> {
    let text = encode(&mut |_| console.interrupt().flow()).map_err(explained)?;
    output.write_all(text.as_bytes())?;
    output.finish().map(|()| Status::Done)
}

/// Does a search whose progress is counted in this `unit`.
pub(super) fn observed<T>(
    unit: &'static str,
    console: &Console,
    search: impl FnOnce(Observer) -> Searched<T>,
) -> Result<T> {
    let bar = console.counter(unit);
    let searched = search(&mut |progress| {
        bar.set(progress.done());
        console.interrupt().flow()
    });
    searched.map_err(explained)
}

fn explained(error: StudyError) -> Error {
    match error {
        StudyError::Memory { .. } => {
            Error::limit(error).hint("ask for fewer cells or turns, or raise --max-memory")
        }
        StudyError::Advance(AdvanceError::Stopped) => Error::interrupted("interrupted"),
        _ => error.into(),
    }
}

/// Says what was proved, on stderr: stdout has only what a pipe can read.
pub(super) fn conclude(conclusion: &Conclusion, console: &Console) -> Result<Status> {
    match conclusion.ending {
        Ending::Enough => {}
        Ending::Unknown => {
            let words = conclusion.to_string();
            let (first, rest) = words.trim_end_matches('.').split_at(1);
            return Err(Error::limit(first.to_lowercase() + rest).hint(
                "raise --time-limit, or take the problem to a stronger solver with --dimacs",
            ));
        }
        _ => console.tell(&format!("{conclusion}\n")),
    }
    Ok(if conclusion.found == 0 { Status::No } else { Status::Done })
}
