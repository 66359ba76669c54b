//! The benchmark: every speed target, measured beside the gate limit and the peers.

mod automata;
mod batch;
mod browser;
mod chart;
mod cliffs;
mod command_line;
mod kernel;
mod open_plane;
mod peers;
mod report;
mod sat;
mod sweep;
mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use gridgame_core::{Settings, Universe};
use gridgame_formats::{Document, Format};
use tempfile::TempDir;

use self::peers::Peers;
use self::report::Report;
use crate::workspace;

/// Measure speed beside the gate limit and other programs, and print Markdown tables
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The groups of rows to measure [default: all]
    groups: Vec<Group>,
    /// Of the open-plane patterns, the soups and the automata, only those with this in their name
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Draw the bounded grids' rates into docs/images/performance.svg
    #[arg(long)]
    chart: bool,
    /// The command line to time [default: a fresh release build]
    #[arg(long, value_name = "PATH")]
    gridgame: Option<PathBuf>,
    /// Golly's pattern collection
    #[arg(long, value_name = "FOLDER", default_value = crate::golly::PATTERNS)]
    patterns: PathBuf,
    #[command(flatten)]
    peers: peers::Paths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Group {
    /// Life on 4096x4096, beside Golly and avx23
    Life,
    /// Twenty random Life-like rules
    Rules,
    /// Isotropic and MAP rules
    Isotropic,
    /// Small, odd and huge grids
    Sizes,
    /// Two threads against one
    Threads,
    /// What the search for a cycle costs
    Search,
    /// A grid that is almost empty
    Quiet,
    /// Batches of puzzles
    Batch,
    /// A batch that is nearly all reading and writing
    Json,
    /// Peak memory on a huge grid
    Memory,
    /// Reading a large RLE
    Load,
    /// One start under every rule
    Survey,
    /// Parents under all 512 rule lists, and patterns to order
    Sat,
    /// Published patterns on the open plane
    Patterns,
    /// Random soups on the open plane
    Soups,
    /// Generations, Larger than Life and rule tables, beside Life and Golly
    Automata,
    /// The site in headless Chromium, which needs Node.js too
    Browser,
    /// Work that needs a short cut of its own
    Cliffs,
    /// Shapes, edges, rule families, densities and turns, each beside its neighbours
    Sweep,
}

/// What every group of rows works with.
struct Bench<'a> {
    options: &'a Options,
    peers: Peers,
    gridgame: Option<PathBuf>,
    scratch: TempDir,
    report: Report,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if cfg!(debug_assertions) {
        return run_optimised();
    }
    let mut bench = Bench {
        options,
        peers: Peers::at(&options.peers),
        gridgame: options.gridgame.clone(),
        scratch: TempDir::new()?,
        report: Report::default(),
    };
    let groups = match &options.groups[..] {
        [] => Group::value_variants(),
        chosen => chosen,
    };
    for group in groups {
        match group {
            Group::Life => kernel::life(&mut bench),
            Group::Rules => kernel::life_like_rules(&mut bench),
            Group::Isotropic => kernel::isotropic_rules(&mut bench),
            Group::Sizes => kernel::sizes(&mut bench),
            Group::Threads => kernel::threads(&mut bench),
            Group::Search => kernel::cycle_search(&mut bench),
            Group::Quiet => kernel::quiet_grid(&mut bench),
            Group::Batch => batch::batches(&mut bench),
            Group::Json => batch::json_lines(&mut bench),
            Group::Memory => command_line::memory(&mut bench),
            Group::Load => command_line::load(&mut bench),
            Group::Survey => batch::surveys(&mut bench),
            Group::Sat => sat::all(&mut bench),
            Group::Patterns => open_plane::patterns(&mut bench),
            Group::Soups => open_plane::soups(&mut bench),
            Group::Automata => automata::all(&mut bench),
            Group::Browser => browser::all(&mut bench),
            Group::Cliffs => cliffs::all(&mut bench),
            Group::Sweep => sweep::all(&mut bench),
        }?;
    }
    let settings = Settings::from_env()?;
    let (set, cores) = (settings.instruction_set(), settings.threads());
    println!("Instruction set: {set}. Cores: {cores}. {}\n", bench.peers);
    print!("{}", bench.report);
    if options.chart {
        let path = workspace::root().join("docs/images/performance.svg");
        let svg = chart::draw(&bench.report.bars)?;
        std::fs::write(&path, svg).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Starts this same command again in the release profile.
fn run_optimised() -> Result<()> {
    let mut cargo = workspace::cargo("run");
    cargo.args(["--release", "--package", "xtask", "--"]);
    let status = cargo.args(std::env::args_os().skip(1)).status()?;
    ensure!(status.success(), "the benchmark did not finish");
    Ok(())
}

impl Bench<'_> {
    fn program(&mut self) -> Result<Command> {
        Ok(Command::new(match &self.gridgame {
            Some(program) => program,
            None => (self.gridgame).insert(workspace::build_release("gridgame-cli")?),
        }))
    }

    /// The command line with these arguments, which are separated by blanks.
    fn gridgame(&mut self, arguments: &str) -> Result<Command> {
        let mut command = self.program()?;
        command.args(arguments.split(' '));
        Ok(command)
    }

    fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes a world or a universe for other programs to read.
    fn save(&self, start: &(impl Clone + Into<Universe>), format: Format) -> Result<PathBuf> {
        let path = self.scratch().join(format!("start.{}", format.extension()));
        Document::from(Into::<Universe>::into(start.clone())).save(&path, format)?;
        Ok(path)
    }
}
