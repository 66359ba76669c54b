//! The other programs, each run as its own process.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::timing::{best_of_several, time_process};
use crate::golly::Bgolly;
use crate::process::{self, Limit, Transcript};

/// Where the peers are.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Peers (one that is absent is left out)")]
pub(super) struct Paths {
    /// Golly's command line
    #[arg(long, value_name = "PATH", default_value = "bgolly")]
    bgolly: PathBuf,
    /// A Python that has python-lifelib
    #[arg(long, value_name = "PATH")]
    lifelib: Option<PathBuf>,
    /// The command line of the crate `gol_engines`
    #[arg(long, value_name = "PATH")]
    gol_engines: Option<PathBuf>,
    /// The program of rokicki/lifealg, with its avx23 algorithm
    #[arg(long, value_name = "PATH")]
    avx23: Option<PathBuf>,
    /// apgsearch's program, built for Life and the symmetry C1
    #[arg(long, value_name = "PATH")]
    apgluxe: Option<PathBuf>,
    /// An earlier release of gridgame
    #[arg(long, value_name = "PATH")]
    earlier: Option<PathBuf>,
}

/// The peers that are present.
pub(super) struct Peers {
    pub(super) golly: Option<Golly>,
    pub(super) lifelib: Option<Lifelib>,
    pub(super) gol_engines: Option<GolEngines>,
    pub(super) avx23: Option<Avx23>,
    pub(super) apgluxe: Option<PathBuf>,
    pub(super) earlier: Option<PathBuf>,
}

impl Peers {
    pub(super) fn at(paths: &Paths) -> Self {
        Self {
            golly: Bgolly::find(&paths.bgolly).ok().map(Golly),
            lifelib: paths.lifelib.clone().map(Lifelib),
            gol_engines: paths.gol_engines.clone().map(GolEngines),
            avx23: paths.avx23.clone().map(Avx23),
            apgluxe: paths.apgluxe.clone(),
            earlier: paths.earlier.clone(),
        }
    }
}

impl fmt::Display for Peers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let golly = self.golly.as_ref().map(Golly::name);
        let peers = [
            (golly.as_deref().unwrap_or("Golly"), golly.is_some()),
            ("lifelib", self.lifelib.is_some()),
            ("gol_engines", self.gol_engines.is_some()),
            ("avx23", self.avx23.is_some()),
            ("apgluxe", self.apgluxe.is_some()),
            ("an earlier gridgame", self.earlier.is_some()),
        ];
        let note = |is_present| if is_present { "" } else { " (absent)" };
        let names = peers.map(|(name, is_present)| format!("{name}{}", note(is_present)));
        write!(f, "Peers: {}.", names.join(", "))
    }
}

/// How one program did on one pattern.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Done {
        seconds: f64,
        population: u64,
    },
    /// It was ended after this many seconds.
    Unfinished(f64),
    /// It is absent, or cannot take the task.
    NotRun,
}

impl Outcome {
    /// The time, which is infinite without an answer.
    pub(super) fn seconds(&self) -> f64 {
        match *self {
            Self::Done { seconds, .. } => seconds,
            _ => f64::INFINITY,
        }
    }

    /// The best of several runs, from each of which `read` takes the seconds and the population.
    pub(super) fn of(
        command: &mut Command,
        limit: impl Into<Limit>,
        read: impl Fn(&Transcript) -> Result<(f64, u64)>,
    ) -> Result<Self> {
        let limit = limit.into();
        let run = || match process::timed(command, limit)? {
            Some(transcript) => {
                read(&transcript).map(|(seconds, population)| Self::Done { seconds, population })
            }
            None => Ok(Self::Unfinished(limit.seconds)),
        };
        best_of_several(limit.seconds.min(1.0), run, Self::seconds)
    }
}

/// A number that may have separators between its digits.
fn number(text: &str) -> Result<u64> {
    let digits = text.trim().replace([',', '_'], "");
    (digits.parse()).with_context(|| format!("`{text}` is not a number"))
}

pub(super) struct Golly(Bgolly);

impl Golly {
    pub(super) fn name(&self) -> String {
        format!("Golly {}", self.0.version())
    }

    fn command(&self, algorithm: &str, arguments: &str) -> Command {
        let mut command = self.0.command();
        command.args(["-M", "2048", "-a", algorithm]).args(arguments.split(' '));
        command
    }

    fn population(run: &Transcript) -> Result<u64> {
        number(run.find("")?.1.rsplit(':').next().unwrap_or_default())
    }

    /// Load and run, in one step.
    pub(super) fn run(
        &self,
        algorithm: &str,
        file: &Path,
        turns: u64,
        limit: f64,
    ) -> Result<Outcome> {
        let mut command = self.command(algorithm, &format!("-m {turns} -i {turns}"));
        Outcome::of(command.arg(file), limit, |run| Ok((run.seconds, Self::population(run)?)))
    }

    pub(super) fn load_seconds(&self, algorithm: &str, file: &Path) -> Result<f64> {
        Ok(time_process(self.command(algorithm, "-q -q -m 0").arg(file))?.seconds)
    }

    /// The seconds without counting at each turn, and the population. Rule files are in `rules`.
    pub(super) fn run_quietly(
        &self,
        algorithm: &str,
        rules: &Path,
        file: &Path,
        turns: u64,
    ) -> Result<(f64, u64)> {
        let run = |quiet: &str| {
            let mut command = self.command(algorithm, &format!("{quiet}-m {turns} -s"));
            time_process(command.arg(rules.join("")).arg(file))
        };
        Ok((run("-q -q ")?.seconds, Self::population(&run("")?)?))
    }

    /// The same without loading, under a rule that needs no file.
    pub(super) fn run_bounded(
        &self,
        algorithm: &str,
        file: &Path,
        turns: u64,
    ) -> Result<(f64, u64)> {
        let (seconds, population) = self.run_quietly(algorithm, Path::new("."), file, turns)?;
        Ok((seconds - self.load_seconds(algorithm, file)?, population))
    }
}

pub(super) struct Lifelib(PathBuf);

impl Lifelib {
    /// Load and run, without starting Python or compiling the rule.
    pub(super) fn run(
        &self,
        file: &Path,
        turns: u64,
        limit: f64,
        scratch: &Path,
    ) -> Result<Outcome> {
        const SCRIPT: &str = "
import sys, time, lifelib
tree = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=2048)
start = time.perf_counter()
population = tree.load(sys.argv[1], tempfile=sys.argv[3])[int(sys.argv[2])].population
print('seconds', time.perf_counter() - start)
print('population', population)";
        let mut command = Command::new(&self.0);
        command.args(["-c", SCRIPT]).arg(file).arg(turns.to_string());
        command.arg(scratch.join("unzipped")).stderr(Stdio::null());
        Outcome::of(&mut command, limit, |run| {
            let seconds = run.find("seconds ")?.1.parse()?;
            Ok((seconds, number(run.find("population ")?.1)?))
        })
    }
}

pub(super) struct GolEngines(PathBuf);

impl GolEngines {
    /// The run alone, on two threads. Its loading includes clearing a 2 GB table, and is left out.
    pub(super) fn run(
        &self,
        engine: &str,
        file: &Path,
        turns: u64,
        limit: f64,
        scratch: &Path,
    ) -> Result<Outcome> {
        let arguments = format!("update -m 2 -w 2 -p -e {engine} -g {} -o", turns.ilog2());
        let mut command = Command::new(&self.0);
        command.args(arguments.split(' '));
        command.arg(scratch.join("end.mc")).arg(file);
        let limit = Limit { seconds: limit, from_line: Some("Loaded pattern") };
        Outcome::of(&mut command, limit, |run| {
            let seconds = run.find("Updated pattern")?.0 - run.find("Loaded pattern")?.0;
            Ok((seconds, number(run.find("Population:")?.1)?))
        })
    }
}

pub(super) struct Avx23(PathBuf);

impl Avx23 {
    /// The seconds that it reports for the run alone, and the population.
    pub(super) fn run(&self, file: &Path, side: usize, turns: u64) -> Result<(f64, u64)> {
        let arguments = format!("-w {side} -h {side} -i {turns} -m {turns} -f");
        let mut command = Command::new(&self.0);
        command.args(arguments.split(' ')).arg(file).arg("avx23");
        let run = time_process(&mut command)?;
        let words: Vec<_> = run.find("Final pop is ")?.1.split(' ').collect();
        match words[..] {
            [population, "time", seconds, ..] => Ok((seconds.parse()?, number(population)?)),
            _ => anyhow::bail!("avx23 did not give its time"),
        }
    }
}
