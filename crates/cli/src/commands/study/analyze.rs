//! `gridgame analyze`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use gridgame_core::study::{Analysis, DEFAULT_MAX_TURNS, Kind, analyze_universe};
use gridgame_core::{AdvanceError, Count, Universe};

use super::write_json_line;
use crate::arguments::WorldArgs;
use crate::commands::examples;
use crate::console::Console;
use crate::error::{Error, Result, Status};
use crate::records::AnalysisRecord;
use crate::style::Tone;
use crate::words::exact;

/// Find out what becomes of it: dies, still, oscillator, spaceship or debris
///
/// The answer is proved by comparing cells. A run counts as settled if the first turn of its cycle
/// plus the period is within --max-turns; otherwise it is "unsettled". A gun, a puffer or a rake
/// never settles, and is named with its period and what it emits.
///
/// Every rule is taken. Heat, volatility and the range of rules that do the same need a two-state
/// 3x3 rule. Objects are named and counted, and escaping ships and growth found, only under such a
/// rule on the open plane.
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("When does the puzzle repeat?", "gridgame analyze puzzle.json"),
    ("What does the R-pentomino leave behind?", "echo 'b2o$2o$bo!' | gridgame analyze"),
    ("A random soup, for a script", "gridgame analyze --random 0.5 --size 16x16 --edges open --rule life --json"),
]))]
pub(in crate::commands) struct Analyze {
    /// The puzzle or pattern [default: stdin]
    file: Option<PathBuf>,

    /// Give up after this many turns
    #[arg(long, value_name = "N", allow_hyphen_values = true, default_value_t = Count::from(DEFAULT_MAX_TURNS))]
    max_turns: Count,

    /// Answer with one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    world: WorldArgs,
}

impl Analyze {
    pub(super) fn execute(self, console: &Console) -> Result<Status> {
        let (universe, _) = self.world.universe(self.file.as_deref(), console)?;
        if !universe.turn().is_zero() {
            let generation = exact(universe.turn());
            console.note(format!("turn 0 here is the input's generation {generation}"));
        }
        let analysis = self.analyze(&universe, console)?;
        let is_left_whole = universe.world().is_none() && !universe.edges().is_bounded();
        if is_left_whole && analysis.kind == Kind::Unsettled {
            console.note(
                "only the pattern as a whole was compared: a census of ships and debris needs a \
                 two-state 3x3 rule on the open plane",
            );
        }
        let mut out = console.stdout();
        if self.json {
            write_json_line(&mut out, &AnalysisRecord::new(&analysis, &universe))?;
            return Ok(Status::Done);
        }
        let report = format!("{analysis}\n");
        let (headline, facts) = report.split_once('\n').unwrap_or_default();
        write!(out, "{}\n{facts}", console.palette().paint(Tone::Strong, headline))?;
        let is_unknown = analysis.kind == Kind::Unsettled && !analysis.grows;
        if is_unknown && console.stdout_columns().is_some() {
            console.note("--max-turns looks further");
        }
        Ok(Status::Done)
    }

    fn analyze(&self, universe: &Universe, console: &Console) -> Result<Analysis> {
        // No search gets this far, so a higher limit means the same.
        let limit = self.max_turns.to_u64().unwrap_or(u64::MAX);
        let (bar, mut reached) = (console.progress(limit, "turns"), Count::ZERO);
        let _polling = console.interrupt().polling();
        let analysis = analyze_universe(universe, limit, |progress| {
            reached.clone_from(progress.done());
            bar.set(progress.done());
            console.interrupt().flow()
        });
        analysis.map_err(|error| match error {
            AdvanceError::Stopped => Error::interrupted_at(&reached),
            _ if reached.is_zero() => error.into(),
            _ => Error::from(error).hint(format!("it got as far as turn {}", exact(reached))),
        })
    }
}
