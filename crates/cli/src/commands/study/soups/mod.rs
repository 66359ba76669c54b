//! `gridgame soups`.

mod merge;
mod report;
mod search;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use gridgame_core::study::{self, Census, DEFAULT_MAX_TURNS, Shard, SoupSymmetry};
use gridgame_core::{Count, Counts};
use gridgame_formats::{Document, Format};

use self::report::Report;
use self::search::Search;
use super::survey::shard;
use crate::arguments::{OutputArgs, WorldArgs, values};
use crate::commands::examples;
use crate::console::Console;
use crate::error::{Result, Status};

/// Play random soups by the million, and count the objects that they leave
///
/// The soups are Catagolue's, numbered from 0. Nothing is sent anywhere. The census does not depend
/// on threads, shards or interruptions, and Ctrl-C gives it as far as it has got.
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("What do Life's soups leave?", "gridgame soups --root mine --count 100000"),
    ("Symmetric soups of HighLife, with a picture", "gridgame soups --root mine --count 1e4 --rule B36/S23 --symmetry D8_1 -o census.png"),
    ("Look at one of them", "gridgame soups --root mine --soup 298 | gridgame run --watch"),
    ("A long search that can be taken up again", "gridgame soups --root mine --count 1e9 --checkpoint mine.json"),
    ("One of four machines", "gridgame soups --root mine --count 1e9 --shard 2/4 -o 2.json"),
    ("Their results together", "gridgame soups --merge 1.json 2.json 3.json 4.json"),
]))]
#[command(group(ArgGroup::new("task").args(["count", "soup", "merge"]).required(true)))]
#[command(mut_arg("to", |flag| flag.help("The format for --soup [default: by the extension of -o, else rle]").conflicts_with_all(["count", "merge"])))]
#[command(mut_arg("output", |flag| flag.help("Write to a file: .json, .txt, or .png for a picture beside the census on stdout")))]
pub(in crate::commands) struct Soups {
    /// Any text; each gives other soups
    #[arg(
        long,
        value_name = "TEXT",
        required_unless_present = "merge",
        allow_hyphen_values = true
    )]
    root: Option<String>,

    /// How many soups to play, such as 10000 or 1e6
    #[arg(short = 'n', long, value_name = "N", value_parser = number, allow_negative_numbers = true)]
    count: Option<u64>,

    /// Any two-state rule on the nearest cells: B36/S23, B2-a/S12, B2/S34H, MAP... [default: life]
    #[arg(short, long)]
    rule: Option<String>,

    /// The neighbour counts whose rule is alive, such as 3,5
    #[arg(long, value_name = "COUNTS", value_parser = values::counts, conflicts_with = "rule")]
    alive: Option<Counts>,

    /// The soups' symmetry or shape, as apgsearch names it
    #[arg(long, value_name = "NAME", default_value = "C1", ignore_case = true, value_parser = values::one_of(SoupSymmetry::all().collect(), SoupSymmetry::name))]
    symmetry: SoupSymmetry,

    /// Count a soup as unsettled after this many turns
    #[arg(long, value_name = "N", value_parser = number, default_value_t = DEFAULT_MAX_TURNS, allow_negative_numbers = true)]
    max_turns: u64,

    /// Only the Ith of N parts, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,

    /// Keep the census in this file as it grows, and go on from there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Play nothing, and write out the soup with this number
    #[arg(long, value_name = "NUMBER", value_parser = number, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["max_turns", "shard", "checkpoint", "json"])]
    soup: Option<u64>,

    /// Play nothing, and add up these results of --json or --checkpoint
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["root", "rule", "alive", "symmetry", "max_turns", "shard", "checkpoint"])]
    merge: Vec<PathBuf>,

    /// Answer with one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::positive_size)]
    threads: Option<NonZeroUsize>,

    /// The memory for cells and caches, such as 512M or 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    max_memory: Option<u64>,
}

impl Soups {
    pub(super) fn execute(mut self, console: &Console) -> Result<Status> {
        let Self { rule, alive, threads, max_memory, .. } = self;
        let flags = WorldArgs { rule, alive, threads, max_memory, ..WorldArgs::default() };
        let soups = study::Soups::new(self.root.unwrap_or_default())
            .with_rule(flags.plain_rule("soups")?)
            .with_symmetry(self.symmetry)
            .with_max_turns(self.max_turns);
        if let Some(number) = self.soup {
            return write_soup(&soups, number, &mut self.output, console);
        }
        let report = Report::open(self.output.output.as_deref(), self.json, console)?;
        let Some(count) = self.count else {
            return report.write(&merge::merge(&self.merge, console)?).map(|()| Status::Done);
        };
        let numbers = self.shard.unwrap_or(Shard::WHOLE).numbers(count);
        let mut search = Search::new(Census::new(soups), numbers, console);
        if let Some(path) = &self.checkpoint {
            report.spare(path)?;
            search.resume(path)?;
        }
        let _polling = console.interrupt().polling();
        let outcome = search.run(flags.settings()?);
        if outcome.is_ok() || search.census().played() > 0 {
            report.write(search.census())?;
        }
        outcome.map(|()| Status::Done)
    }
}

fn write_soup(
    soups: &study::Soups,
    number: u64,
    flags: &mut OutputArgs,
    console: &Console,
) -> Result<Status> {
    let mut output = flags.open(console)?;
    let format = flags.format(Format::Rle);
    let lost = Document::new(soups.world(number)).write(format, &mut output)?;
    output.finish()?;
    console.notes(&[Vec::from_iter(flags.note(format)), lost].concat());
    Ok(Status::Done)
}

fn number(text: &str) -> Result<u64, Box<dyn std::error::Error + Send + Sync>> {
    Ok(text.parse::<Count>()?.to_u64().ok_or("it must be below 2^64")?)
}
