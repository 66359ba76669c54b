//! `gridgame survey`.

mod ranking;
mod report;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use gridgame_core::study::{self, Outcome, Shard};
use gridgame_core::{AdvanceError, Grid};
use gridgame_formats::RuleSpec;

use self::ranking::{Key, Ranking};
use self::report::{Form, Report};
use super::{FamilyArg, by_extension, under_any_rule};
use crate::arguments::{TurnsArg, WorldArgs, no_effect, positive_size, two_state};
use crate::commands::examples;
use crate::console::Console;
use crate::error::{Error, Result, Status};
use crate::words::{counted, exact};

/// Play the same start under every rule
///
/// For each rule: what became of the grid within k turns, when it settled, its period, its final
/// population, and its activity, which is the share of cells that one more turn would change.
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("The puzzle under all 512 rule lists", "gridgame survey puzzle.json -k 100"),
    ("The ten longest periods", "gridgame survey puzzle.json -k 1000 --sort period --reverse --top 10"),
    ("A contact sheet", "gridgame survey --random 0.5 --size 32x32 -k 1000 -o sheet.png"),
    ("Every Life-like rule, in four jobs", "parallel -k gridgame survey soup.txt -k 1000 --family life-like --csv --shard {}/4 ::: 1 2 3 4"),
]))]
#[command(mut_arg("rule", |flag| flag.hide(true)), mut_arg("alive", |flag| flag.hide(true)))]
pub(in crate::commands) struct Survey {
    /// The puzzle or pattern, on a bounded grid [default: stdin]
    file: Option<PathBuf>,

    #[command(flatten)]
    turns: TurnsArg,

    /// The rules to try
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    family: FamilyArg,

    /// Only the Ith of N parts, from 1/N to N/N; their lines in order are the whole
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,

    /// Order by this column, from the lowest; rules without a value come last
    #[arg(long, value_name = "COLUMN", value_enum, ignore_case = true)]
    sort: Option<Key>,

    /// From the highest
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// Only the first N in that order
    #[arg(long, value_name = "N", value_parser = positive_size, requires = "sort")]
    top: Option<NonZeroUsize>,

    /// Answer with JSON Lines
    #[arg(long)]
    json: bool,

    /// Answer with CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Write to a file: .csv, .jsonl, .txt, or .png for a contact sheet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    world: WorldArgs,
}

impl Survey {
    pub(super) fn execute(self, console: &Console) -> Result<Status> {
        let form = self.form()?;
        self.refuse_a_rule()?;
        if self.shard.is_some() && self.world.random.is_some() && self.world.seed.is_none() {
            return Err(Error::usage("--shard with --random needs --seed")
                .hint("without one, each shard would start from another grid"));
        }
        let output = console.output(self.output.as_deref())?;
        let document = self.world.document(self.file.as_deref(), console)?;
        let world = two_state(under_any_rule(&document, &self.world)?, "survey")?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let survey = study::Survey::new(&world, self.turns.required(&document.details)?)?
            .with_family(self.family.into())
            .with_shard(shard)
            .with_grids(form == Form::Png);

        let start = world.grid().expect("a survey has a bounded grid");
        let shown = survey.rule_count().min(self.top.map_or(usize::MAX, NonZeroUsize::get));
        let mut report = Report::new(form, start, shown, output, console)?;
        if shard.number() == 1 {
            report.heading()?;
        }
        if let Some(key) = self.sort {
            let mut ranking = Ranking::new(key, self.reverse, shown);
            if form == Form::Png {
                check_room(start, ranking.most_held(), world.settings().max_memory())?;
            }
            run(&survey, console, |outcome| {
                ranking.add(outcome);
                Ok(())
            })?;
            ranking.finish().iter().try_for_each(|it| report.add(it))?;
        } else {
            run(&survey, console, |outcome| report.add(&outcome))?;
        }
        report.finish()?;
        Ok(Status::Done)
    }

    fn form(&self) -> Result<Form> {
        let flag = (self.json.then_some(Form::Json)).or(self.csv.then_some(Form::Csv));
        let Some(path) = self.output.as_deref().filter(|&path| path != "-") else {
            return Ok(flag.unwrap_or(Form::Txt));
        };
        let name = path.display();
        match (flag, by_extension(path)) {
            (Some(flag), Some(named)) if named != flag && named != Form::Txt => {
                let flag = if self.json { "--json" } else { "--csv" };
                let cause = format!("{flag} does not go with the name {name}");
                Err(Error::usage(cause).hint(format!("leave out {flag}, or change the name")))
            }
            (Some(form), _) | (None, Some(form)) => Ok(form),
            (None, None) => Err(Error::usage(format!("the name {name} tells no format"))
                .hint("end it in .csv, .jsonl, .txt or .png, or pass --csv or --json")),
        }
    }

    /// A rule may still be given for the sake of its suffix, which alone can name Golly's edges.
    fn refuse_a_rule(&self) -> Result {
        let has_no_suffix = |rule: &str| rule.parse().is_ok_and(|it: RuleSpec| it.size().is_none());
        let flag = match &self.world {
            WorldArgs { alive: Some(_), .. } => "--alive",
            flags if flags.rule.as_deref().is_some_and(has_no_suffix) => "--rule",
            _ => return Ok(()),
        };
        Err(no_effect(flag, "on `survey`, which tries every rule"))
    }
}

fn run(
    survey: &study::Survey,
    console: &Console,
    mut each: impl FnMut(Outcome) -> Result,
) -> Result {
    let total = survey.rule_count() as u64;
    let bar = console.progress(total, "rules");
    let (mut done, mut written) = (0, Ok(()));
    let outcome = survey.run(
        |outcome| {
            done += 1;
            written = each(outcome);
            written.as_ref().map_or(ControlFlow::Break(()), |()| ControlFlow::Continue(()))
        },
        |progress| {
            bar.set(progress.done());
            console.interrupt().flow()
        },
    );
    written?;
    outcome.map_err(|error| match error {
        AdvanceError::Stopped => {
            let (done, total) = (exact(done), counted(total, "rule"));
            Error::interrupted(format!("interrupted after {done} of {total}"))
        }
        _ => error.into(),
    })
}

/// A sorted contact sheet holds its grids until the last rule is in.
fn check_room(start: &Grid, grids: usize, budget: u64) -> Result {
    let bytes = 8 * start.width().div_ceil(64) as u64 * start.height() as u64;
    if bytes.saturating_mul(grids as u64) > budget {
        let cause =
            format!("{grids} grids of this size are too large to sort within the memory limit");
        return Err(Error::limit(cause).hint("keep fewer with --top, or leave out --sort"));
    }
    Ok(())
}

pub(super) fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/');
    numbers
        .and_then(|(number, of)| Shard::new(number.parse().ok()?, of.parse().ok()?))
        .ok_or("give a part from 1/N to N/N, as in 2/8")
}
